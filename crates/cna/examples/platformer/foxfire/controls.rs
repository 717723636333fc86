//! Keyboard, pad, mouse and touch as three actions.

use cna::{Button, ButtonStates, GamePadButton, Input, Key, MouseButton};

use super::SCREEN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Left,
    Right,
    Jump,
}

impl Button for Action {
    const ALL: &[Self] = &[Self::Left, Self::Right, Self::Jump];
}

pub(super) type Controls = ButtonStates<Action>;

/// The actions that the player holds. A touch screen is split: left, right, and a half to jump.
pub(super) fn held(input: &Input) -> impl Iterator<Item = Action> {
    let pad = &input.gamepads[0];
    let any = move |keys: &[Key], button| {
        keys.iter().any(|&key| input.keyboard.is_down(key)) || pad.buttons.is_down(button)
    };
    let touched = move |quarters: std::ops::Range<f32>| {
        let mut touches = input.touches.iter();
        touches.any(|touch| quarters.contains(&(touch.position.x / SCREEN.x * 4.0)))
    };
    Action::ALL
        .iter()
        .copied()
        .filter(move |action| match action {
            Action::Left => {
                any(&[Key::Left, Key::A], GamePadButton::DPadLeft)
                    || pad.left_stick().x < -0.2
                    || touched(f32::MIN..1.0)
            }
            Action::Right => {
                any(&[Key::Right, Key::D], GamePadButton::DPadRight)
                    || pad.left_stick().x > 0.2
                    || touched(1.0..2.0)
            }
            Action::Jump => {
                any(&[Key::Space, Key::Up, Key::W, Key::Enter], GamePadButton::A)
                    || input.mouse.buttons.is_down(MouseButton::Left)
                    || touched(2.0..f32::MAX)
            }
        })
}
