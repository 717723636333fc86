//! The loop and its input, on a fake clock.

mod input;
mod lifecycle;
mod screenshots;
mod timing;

use cna_game::{Context, Game, GameResult, GameTime, Headless, Input, Settings};
use cna_software::SoftwareRenderer;

/// Writes down what it is shown.
#[derive(Debug, Default)]
struct Recorder {
    updates: Vec<(GameTime, Input)>,
    draws: Vec<GameTime>,
    events: Vec<&'static str>,
    /// Runs in the next update.
    order: Option<fn(&mut Context) -> GameResult>,
}

impl Recorder {
    fn note(&mut self, event: &'static str) -> GameResult {
        self.events.push(event);
        Ok(())
    }
}

impl Game for Recorder {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.updates.push((context.time(), context.input().clone()));
        self.order.take().map_or(Ok(()), |order| order(context))
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.draws.push(context.time());
        Ok(())
    }

    fn activated(&mut self, _: &mut Context) -> GameResult {
        self.note("activated")
    }

    fn deactivated(&mut self, _: &mut Context) -> GameResult {
        self.note("deactivated")
    }

    fn resized(&mut self, _: &mut Context) -> GameResult {
        self.note("resized")
    }

    fn exiting(&mut self, _: &mut Context) -> GameResult {
        self.note("exiting")
    }
}

fn start(settings: Settings) -> Headless<Recorder> {
    Headless::new(SoftwareRenderer::new(), settings, |_| {
        Ok(Recorder::default())
    })
    .unwrap()
}
