//! What a host drives. Games do not need this module.
//!
//! A host makes a [`GameLoop`] and passes it [`Event`]s as they come. For each frame it calls
//! [`tick`](GameLoop::tick), carries out the [window requests](GameLoop::take_requests), and shows
//! the back buffer if it was drawn. It stops at the first error, or once the loop
//! [has ended](GameLoop::has_ended).

use std::time::Duration;

use cna_core::render::Renderer;

use crate::input::Collector;
use crate::{Context, Event, Game, GameResult, Settings};

/// XNA's pause between the ticks of a game that does not have the focus.
const INACTIVE_SLEEP: Duration = Duration::from_millis(20);

/// A change that the game wants of its window. The first state is in its [`Settings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    /// Show this title.
    Title(String),
    /// Take this width and height, in points.
    Size(u32, u32),
    /// Fill the screen, or stop.
    Fullscreen(bool),
    /// Show or hide the cursor.
    CursorVisible(bool),
    /// Minimise.
    Minimize,
}

/// A game with its clock and input.
#[derive(Debug)]
pub struct GameLoop<G> {
    game: G,
    context: Context,
    collector: Collector,
    minimized: bool,
    /// The window was resized since the last draw, which may have emptied the back buffer.
    stale: bool,
    /// As in XNA, no draw comes before the first update.
    updated: bool,
    ended: bool,
}

impl<G: Game> GameLoop<G> {
    /// Makes the device for a window of the given size in device pixels, then the game.
    pub fn new(
        renderer: Box<dyn Renderer>,
        settings: &Settings,
        window_size: (u32, u32),
        create: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> GameResult<Self> {
        let mut context = Context::new(renderer, settings, window_size)?;
        Ok(Self {
            game: create(&mut context)?,
            context,
            collector: Collector::default(),
            minimized: false,
            stale: false,
            updated: false,
            ended: false,
        })
    }

    /// Takes in an event. Input waits for the next update; the rest reaches the game now.
    pub fn handle(&mut self, event: Event) -> GameResult {
        self.run(|this| {
            this.collector.handle(event);
            let Self { game, context, .. } = this;
            match event {
                Event::Focused(active) if active != context.active => {
                    context.active = active;
                    if active {
                        game.activated(context)?;
                    } else {
                        game.deactivated(context)?;
                    }
                }
                Event::Resized(width, height) => {
                    this.minimized = width == 0 || height == 0;
                    this.stale = true;
                    if !this.minimized && (width, height) != context.window_size {
                        context.resize_window((width, height))?;
                        game.resized(context)?;
                    }
                }
                Event::ScaleFactor(factor) => context.scale_factor = factor,
                Event::Fullscreen(fullscreen) => context.fullscreen = fullscreen,
                Event::CloseRequested => context.exit(),
                _ => {}
            }
            Ok(())
        })
    }

    /// Runs the updates that are due, given the real time since the last tick, then draws and
    /// presents. Returns whether it drew: a tick that is too early for an update only draws after a
    /// resize.
    pub fn tick(&mut self, real_elapsed: Duration) -> GameResult<bool> {
        self.run(|this| {
            this.context.clock.add(real_elapsed);
            let (mut updates, mut covered) = (0, Duration::ZERO);
            while !this.context.exiting
                && let Some(elapsed) = this.context.clock.take_update(updates == 0)
            {
                this.update(elapsed)?;
                updates += 1;
                covered += elapsed;
            }
            if updates > 0 {
                this.context.clock.count_updates(updates);
            } else if !(this.stale && this.updated) {
                return Ok(false);
            }
            this.draw(covered)
        })
    }

    /// Runs exactly one update and one draw, whatever the real time, so that a run repeats. A
    /// variable timestep takes 1/60 s. Returns whether it drew.
    pub fn step(&mut self) -> GameResult<bool> {
        self.run(|this| {
            let elapsed = this.context.clock.step();
            this.update(elapsed)?;
            this.draw(elapsed)
        })
    }

    /// How long after the last tick the next is due, on a display with this refresh period.
    pub fn tick_interval(&self, refresh: Duration) -> Duration {
        let due = self.context.clock.until_update().unwrap_or(refresh);
        if self.context.active {
            due
        } else {
            due.max(INACTIVE_SLEEP)
        }
    }

    /// Sets what [`Context::frame_time`] reports.
    pub fn set_frame_time(&mut self, frame_time: Duration) {
        self.context.frame_time = frame_time;
    }

    /// The changes that the game has asked of its window since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.context.requests)
    }

    /// Whether the game has exited or failed. Further events and ticks do nothing.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// The game's context, with its device and presentation.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// Runs game code unless the game is over, and ends the game if that fails or asks to exit.
    fn run<T: Default>(&mut self, call: impl FnOnce(&mut Self) -> GameResult<T>) -> GameResult<T> {
        if self.ended {
            return Ok(T::default());
        }
        let result = call(self);
        self.ended = result.is_err() || self.context.exiting;
        if self.ended && result.is_ok() {
            self.game.exiting(&mut self.context)?;
        }
        result
    }

    fn update(&mut self, elapsed: Duration) -> GameResult {
        let context = &mut self.context;
        context.clock.time.elapsed = elapsed;
        context.clock.time.total += elapsed;
        self.collector
            .snapshot(context.presentation(), &mut context.input);
        self.updated = true;
        self.game.update(context)
    }

    fn draw(&mut self, covered: Duration) -> GameResult<bool> {
        let context = &mut self.context;
        let suppressed = std::mem::take(&mut context.draw_suppressed) && !self.stale;
        if suppressed || self.minimized || context.exiting {
            return Ok(false);
        }
        self.stale = false;
        context.clock.time.elapsed = covered;
        self.game.draw(context)?;
        context.device().present()?;
        Ok(true)
    }
}

/// Gives a renderer crate its `run` function: `$host` called on `$renderer`, which may use `?`.
#[macro_export]
#[doc(hidden)]
macro_rules! define_run {
    ($host:path, $renderer:expr) => {
        /// Makes a game with `create`, and runs it on this renderer.
        ///
        /// On the desktop this opens a window and returns when the game exits. In a browser it
        /// returns at once, and the game runs on in the element `#cna`, or else fills the page.
        ///
        /// # Errors
        /// If the game cannot start. On the desktop, also the error that ends it.
        pub fn run<G: $crate::Game + 'static>(
            settings: $crate::Settings,
            create: impl FnOnce(&mut $crate::Context) -> $crate::GameResult<G> + 'static,
        ) -> $crate::GameResult {
            $host($renderer, settings, create)
        }
    };
}
