//! Input, as one snapshot for each update.

mod buttons;
mod collector;
mod gamepad;
mod keyboard;
mod pointer;

pub use buttons::{Button, ButtonStates};
pub(crate) use collector::Collector;
pub use gamepad::{GamePadAxis, GamePadButton, GamePadDeadZone, GamePadState};
pub use keyboard::{Key, KeyboardState};
pub use pointer::{MouseButton, MouseState, Touch, TouchState};

const PLAYERS: usize = 4;

/// All input, as one update sees it. It is plain data, so a test can build one by hand.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The keys.
    pub keyboard: KeyboardState,
    /// What was typed since the last update, under the player's layout and with key repeat.
    /// Backspace is `'\u{8}'`, Enter `'\n'` and Tab `'\t'`.
    pub text: String,
    /// The mouse.
    pub mouse: MouseState,
    /// Up to eight fingers, in the order in which they landed.
    pub touches: Vec<Touch>,
    /// The pads of four players.
    pub gamepads: [GamePadState; PLAYERS],
}
