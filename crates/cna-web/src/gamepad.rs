//! The Gamepad API, which has to be polled.

use cna_game::{Event, GamePadAxis, GamePadButton};
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, Navigator};

const PLAYERS: usize = 4;

/// Places in the API's standard mapping.
const BUTTONS: [(u32, GamePadButton); 15] = [
    (0, GamePadButton::A),
    (1, GamePadButton::B),
    (2, GamePadButton::X),
    (3, GamePadButton::Y),
    (4, GamePadButton::LeftShoulder),
    (5, GamePadButton::RightShoulder),
    (8, GamePadButton::Back),
    (9, GamePadButton::Start),
    (10, GamePadButton::LeftStick),
    (11, GamePadButton::RightStick),
    (12, GamePadButton::DPadUp),
    (13, GamePadButton::DPadDown),
    (14, GamePadButton::DPadLeft),
    (15, GamePadButton::DPadRight),
    (16, GamePadButton::BigButton),
];
const TRIGGERS: [(u32, GamePadAxis); 2] = [
    (6, GamePadAxis::LeftTrigger),
    (7, GamePadAxis::RightTrigger),
];
/// With the sign that makes up positive.
const STICKS: [(GamePadAxis, f64); 4] = [
    (GamePadAxis::LeftX, 1.0),
    (GamePadAxis::LeftY, -1.0),
    (GamePadAxis::RightX, 1.0),
    (GamePadAxis::RightY, -1.0),
];

/// Reports the whole state of every player's pad.
pub(crate) fn poll(navigator: &Navigator, mut report: impl FnMut(Event)) {
    // It throws where the page may not use pads, as in a frame from another origin.
    let Ok(pads) = navigator.get_gamepads() else {
        return;
    };
    for player in 0..PLAYERS {
        let pad: Gamepad = pads.get(player as u32).unchecked_into();
        let connected = pad.is_truthy() && pad.connected();
        report(Event::GamePadConnected(player, connected));
        if !connected {
            continue;
        }
        let (buttons, axes) = (pad.buttons(), pad.axes());
        let button = |index| {
            Some(buttons.get(index).unchecked_into::<GamepadButton>()).filter(|b| b.is_truthy())
        };
        for (index, name) in BUTTONS {
            let down = button(index).is_some_and(|button| button.pressed());
            report(Event::GamePadButton(player, name, down));
        }
        for (index, axis) in TRIGGERS {
            let value = button(index).map_or(0.0, |button| button.value());
            report(Event::GamePadAxis(player, axis, value as f32));
        }
        for (index, (axis, sign)) in (0..).zip(STICKS) {
            let value = axes.get(index).as_f64().unwrap_or_default() * sign;
            report(Event::GamePadAxis(player, axis, value as f32));
        }
    }
}
