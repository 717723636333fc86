use cna_core::Vector2;

use crate::{GamePadAxis, GamePadButton, Key, MouseButton, TouchState};

/// Something that a host, or a test's script, tells the loop.
///
/// Positions and sizes are in device pixels, from the window's top-left corner. Repeating a state,
/// as key repeat and polled gamepads do, changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key is now down (`true`) or up.
    Key(Key, bool),
    /// A character was typed. Backspace is `'\u{8}'`, Enter `'\n'` and Tab `'\t'`; other control
    /// characters are left out.
    Text(char),
    /// The mouse is at this position.
    MouseMoved(Vector2),
    /// The mouse has left the window.
    MouseLeft,
    /// A mouse button is now down (`true`) or up.
    MouseButton(MouseButton, bool),
    /// The wheel turned by this many notches: x to the right, y away from the player.
    Wheel(Vector2),
    /// The finger with this id landed, moved or lifted at a position.
    Touch(u64, TouchState, Vector2),
    /// The pad of player 0 to 3 is now connected (`true`) or gone.
    GamePadConnected(usize, bool),
    /// A button of a player's pad is now down (`true`) or up.
    GamePadButton(usize, GamePadButton, bool),
    /// An axis of a player's pad has this value, before any dead zone. Up is positive.
    GamePadAxis(usize, GamePadAxis, f32),
    /// The game now has the focus (`true`) or has lost it, which releases keys and mouse buttons.
    Focused(bool),
    /// The window has this width and height. A side of zero means that it is minimised.
    Resized(u32, u32),
    /// The window now has this many device pixels to a point.
    ScaleFactor(f32),
    /// The player or the system made the game fill the screen (`true`), or ended that.
    Fullscreen(bool),
    /// The player closed the window.
    CloseRequested,
}
