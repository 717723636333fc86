//! XNA's game loop and input, with no platform code.
//!
//! A [`Game`] is updated and drawn through a [`Context`]. `cna-desktop` runs it in a window,
//! `cna-web` in a page, and [`Headless`] in a test.

#![forbid(unsafe_code)]

mod clock;
mod context;
mod error;
mod event;
mod game;
mod headless;
pub mod host;
mod input;
#[cfg(feature = "png")]
mod screenshot;
mod settings;

pub use clock::{GameTime, Timestep};
pub use context::Context;
pub use error::{GameError, GameResult};
pub use event::Event;
pub use game::Game;
pub use headless::Headless;
pub use input::{
    Button, ButtonStates, GamePadAxis, GamePadButton, GamePadDeadZone, GamePadState, Input, Key,
    KeyboardState, MouseButton, MouseState, Touch, TouchState,
};
#[cfg(feature = "png")]
pub use screenshot::{assert_screenshot, check_screenshot};
pub use settings::Settings;
