use std::sync::Arc;
use std::time::Duration;

use cna_core::{Result, SpriteFrame};

use super::SHEET;

/// Frames, each shown for a time. It loops unless told otherwise.
///
/// It holds no clock, so any number of sprites can share one: each asks for the frame at its own time.
#[derive(Clone, Debug)]
#[must_use]
pub struct Animation {
    /// Never empty.
    frames: Arc<[(SpriteFrame, Duration)]>,
    bounces: bool,
    passes: Option<u32>,
}

impl Animation {
    /// An animation of frames and their durations.
    ///
    /// # Errors
    /// If there are no frames.
    pub fn new(frames: impl IntoIterator<Item = (SpriteFrame, Duration)>) -> Result<Self> {
        let frames: Arc<[_]> = frames.into_iter().collect();
        if frames.is_empty() {
            return SHEET.fail("an animation needs at least one frame");
        }
        Ok(Self {
            frames,
            bounces: false,
            passes: None,
        })
    }

    /// Shows every frame for the same time.
    pub fn frame_duration(self, duration: Duration) -> Self {
        Self {
            frames: self
                .frames
                .iter()
                .map(|(frame, _)| (frame.clone(), duration))
                .collect(),
            ..self
        }
    }

    /// Plays every other pass backwards, and shows the frame at each turn once.
    pub fn ping_pong(self) -> Self {
        Self {
            bounces: self.frames.len() > 1,
            ..self
        }
    }

    /// Plays one pass, and stays on the last frame.
    pub fn once(self) -> Self {
        self.repeat(1)
    }

    /// Plays this many passes, and stays on the last frame. As in Aseprite, 0 loops for ever.
    pub fn repeat(self, passes: u32) -> Self {
        Self {
            passes: (passes > 0).then_some(passes),
            ..self
        }
    }

    /// The frame to show, `elapsed` after the start.
    pub fn frame_at(&self, elapsed: Duration) -> &SpriteFrame {
        &self.frames[self.index_at(elapsed)].0
    }

    /// The number of that frame within the animation, from 0.
    pub fn index_at(&self, elapsed: Duration) -> usize {
        let last = self.frames.len() - 1;
        if self.is_finished(elapsed) {
            let ends_backwards = self.bounces && self.passes.is_some_and(|passes| passes % 2 == 0);
            return if ends_backwards { 0 } else { last };
        }
        let mut left = elapsed
            .as_nanos()
            .checked_rem(self.duration().as_nanos())
            .unwrap_or(0);
        for index in self.cycle() {
            match left.checked_sub(self.frames[index].1.as_nanos()) {
                Some(rest) => left = rest,
                None => return index,
            }
        }
        last
    }

    /// The time from the first frame until it comes again.
    pub fn duration(&self) -> Duration {
        self.time_of(self.cycle())
    }

    /// Whether the last pass is over. A looping animation never finishes.
    pub fn is_finished(&self, elapsed: Duration) -> bool {
        self.passes.is_some_and(|passes| {
            let (cycles, further_frames) = match passes % 2 {
                _ if !self.bounces => (passes, 0),
                0 => (passes / 2, 1),
                _ => (passes / 2, self.frames.len()),
            };
            elapsed
                >= self
                    .duration()
                    .saturating_mul(cycles)
                    .saturating_add(self.time_of(0..further_frames))
        })
    }

    fn cycle(&self) -> impl Iterator<Item = usize> {
        let count = self.frames.len();
        (0..count).chain((1..if self.bounces { count - 1 } else { 1 }).rev())
    }

    fn time_of(&self, indices: impl Iterator<Item = usize>) -> Duration {
        indices.fold(Duration::ZERO, |sum, index| {
            sum.saturating_add(self.frames[index].1)
        })
    }
}
