use cna_core::Vector2;

use super::{Button, ButtonStates};

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The button that opens menus.
    Right,
    /// The side button that goes back.
    X1,
    /// The side button that goes forward.
    X2,
}

impl Button for MouseButton {
    const ALL: &[Self] = &[Self::Left, Self::Middle, Self::Right, Self::X1, Self::X2];
}

/// The mouse, as one update sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MouseState {
    /// Where it is in logical pixels, which may be outside the picture. In the update that sees a
    /// button pressed, it is where that happened.
    pub position: Vector2,
    /// Whether it is over the picture: not in a letterbox bar or outside the window.
    pub is_inside: bool,
    /// Its buttons.
    pub buttons: ButtonStates<MouseButton>,
    /// The notches that the wheel turned since the last update: x to the right, y away from the player.
    pub wheel: Vector2,
    /// XNA's running total of the vertical wheel: 120 for each notch.
    pub scroll_wheel_value: i32,
}

/// Where a finger is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TouchState {
    /// It has landed. This lasts one update.
    Pressed,
    /// It is still down, moving or not.
    Moved,
    /// It has lifted. This lasts one update.
    Released,
}

/// One finger, as one update sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The same from landing to lifting.
    pub id: u64,
    /// Where it is in logical pixels, which may be outside the picture.
    pub position: Vector2,
    /// Where it is in its life.
    pub state: TouchState,
}
