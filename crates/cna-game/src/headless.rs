use std::time::Duration;

use cna_core::render::Renderer;
use cna_core::{Pixmap, Vector2};

use crate::host::{GameLoop, WindowRequest};
use crate::{Context, Event, Game, GameResult, Key, MouseButton, Settings};

/// Runs a game with no window and no real time, on scripted input.
///
/// Scripted events reach the game at the next [`step`](Self::step) or [`tick`](Self::tick).
#[derive(Debug)]
pub struct Headless<G> {
    game_loop: GameLoop<G>,
    script: Vec<Event>,
}

impl<G: Game> Headless<G> {
    /// Makes the game, as if in a window of the size that `settings` ask for.
    pub fn new(
        renderer: impl Renderer,
        settings: Settings,
        create: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> GameResult<Self> {
        Self::from_boxed(Box::new(renderer), settings, create)
    }

    /// As [`new`](Self::new), for a renderer chosen at run time.
    pub fn from_boxed(
        renderer: Box<dyn Renderer>,
        settings: Settings,
        create: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> GameResult<Self> {
        Ok(Self {
            game_loop: GameLoop::new(renderer, &settings, settings.initial_window_size(), create)?,
            script: Vec::new(),
        })
    }

    /// Scripts any event.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.script.push(event);
        self
    }

    /// Holds a key down until it is released.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send(Event::Key(key, true))
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::Key(key, false))
    }

    /// Holds a key down for one update.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    /// Types characters, without pressing their keys.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.script.extend(text.chars().map(Event::Text));
        self
    }

    /// Moves the mouse to a logical position.
    pub fn move_mouse(&mut self, position: impl Into<Vector2>) -> &mut Self {
        let position = self.context().presentation().logical_to_window(position);
        self.send(Event::MouseMoved(position))
    }

    /// Clicks the left button at a logical position.
    pub fn click(&mut self, position: impl Into<Vector2>) -> &mut Self {
        self.move_mouse(position)
            .send(Event::MouseButton(MouseButton::Left, true))
            .send(Event::MouseButton(MouseButton::Left, false))
    }

    /// Runs frames of one update and one draw each, or fewer if the game exits.
    pub fn step(&mut self, frames: u32) -> GameResult<&mut Self> {
        for _ in 0..frames {
            if self.has_ended() {
                break;
            }
            self.deliver_events()?;
            self.game_loop.step()?;
        }
        Ok(self)
    }

    /// Runs one frame as if this much real time had passed: a stall, for example.
    pub fn tick(&mut self, real_elapsed: Duration) -> GameResult<&mut Self> {
        self.deliver_events()?;
        self.game_loop.tick(real_elapsed)?;
        Ok(self)
    }

    /// The last frame at its logical size, opaque as a window shows it.
    pub fn screenshot(&self) -> GameResult<Pixmap> {
        let mut picture = self.context().device().read_back_buffer()?;
        for pixel in picture.pixels_mut() {
            pixel.a = u8::MAX;
        }
        Ok(picture)
    }

    /// Whether the game has exited or failed.
    pub fn has_ended(&self) -> bool {
        self.game_loop.has_ended()
    }

    /// The game's context.
    pub fn context(&self) -> &Context {
        self.game_loop.context()
    }

    /// The game.
    pub fn game(&self) -> &G {
        self.game_loop.game()
    }

    /// The game, to change.
    pub fn game_mut(&mut self) -> &mut G {
        self.game_loop.game_mut()
    }

    fn deliver_events(&mut self) -> GameResult {
        for request in self.game_loop.take_requests() {
            if let WindowRequest::Size(width, height) = request {
                self.game_loop.handle(Event::Resized(width, height))?;
            }
        }
        self.script
            .drain(..)
            .try_for_each(|event| self.game_loop.handle(event))
    }
}
