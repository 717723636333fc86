//! Runs of a set number of frames, which the environment asks for.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cna_core::render::Renderer;
use cna_game::{Context, Event, Game, GameError, GameResult, Headless, Settings};

pub(crate) fn frames_from_environment() -> GameResult<Option<u32>> {
    let Some(value) = std::env::var_os("CNA_FRAMES").filter(|value| !value.is_empty()) else {
        return Ok(None);
    };
    match value.to_string_lossy().trim().parse::<NonZeroU32>() {
        Ok(frames) => Ok(Some(frames.get())),
        Err(_) => Err(GameError::new(format!(
            "CNA_FRAMES must be a whole number above zero, not {value:?}"
        ))),
    }
}

pub(crate) fn screenshot_from_environment() -> Option<PathBuf> {
    let path = std::env::var_os("CNA_SCREENSHOT")?;
    (!path.is_empty()).then(|| path.into())
}

pub(crate) fn save_screenshot<G: Game>(
    renderer: impl Renderer,
    settings: Settings,
    create: impl FnOnce(&mut Context) -> GameResult<G>,
    frames: u32,
    path: &Path,
) -> GameResult {
    let mut run = Headless::new(renderer, settings, create)?;
    run.step(frames)?.screenshot()?.save_png(path)?;
    run.send(Event::CloseRequested).step(1).map(drop)
}

/// The times of a stepped run in a window.
pub(crate) struct FrameTimes {
    wanted: usize,
    times: Vec<Duration>,
}

impl FrameTimes {
    pub(crate) fn new(frames: u32) -> Self {
        Self {
            wanted: frames as usize,
            times: Vec::new(),
        }
    }

    /// Returns whether that was the last frame, and prints the summary if so.
    pub(crate) fn record(&mut self, time: Duration) -> bool {
        self.times.push(time);
        if self.times.len() < self.wanted {
            return false;
        }
        self.times.sort_unstable();
        let percentile = |rank: usize| self.times[self.wanted * rank / 100].as_secs_f64() * 1e3;
        println!(
            "{} frames: median {:.2} ms, 95th percentile {:.2} ms",
            self.wanted,
            percentile(50),
            percentile(95)
        );
        true
    }
}
