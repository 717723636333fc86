use cna_core::{Presentation, Vector2};

use super::buttons::ButtonTracker;
use super::{
    GamePadButton, GamePadState, Input, Key, MouseButton, MouseState, PLAYERS, Touch, TouchState,
};
use crate::Event;

const MAX_TOUCHES: usize = 8;
const WHEEL_NOTCH: f64 = 120.0;

/// Gathers events between updates. Each change shows in exactly one snapshot, however many events
/// or updates a frame has.
#[derive(Debug, Default)]
pub(crate) struct Collector {
    keys: ButtonTracker<Key>,
    text: String,
    mouse: Mouse,
    fingers: Vec<Finger>,
    pads: [Pad; PLAYERS],
}

impl Collector {
    pub(crate) fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key, down) => _ = self.keys.set(key, down),
            Event::Text('\r') => self.text.push('\n'),
            Event::Text(typed) if !typed.is_control() || "\u{8}\t\n".contains(typed) => {
                self.text.push(typed);
            }
            Event::MouseMoved(position) if position.is_finite() => {
                (self.mouse.position, self.mouse.in_window) = (position, true);
            }
            Event::MouseLeft => self.mouse.in_window = false,
            Event::MouseButton(button, down) => self.mouse.set_button(button, down),
            Event::Wheel(notches) if notches.is_finite() => self.mouse.wheel += notches,
            Event::Touch(id, state, position) if position.is_finite() => {
                self.touch(id, state, position);
            }
            Event::GamePadConnected(player, connected) => {
                self.change_pad(player, |pad| pad.connect(connected));
            }
            Event::GamePadButton(player, button, down) => {
                self.change_pad(player, |pad| {
                    pad.connect(true) | pad.buttons.set(button, down)
                });
            }
            Event::GamePadAxis(player, axis, value) => {
                self.change_pad(player, |pad| {
                    pad.connect(true) | pad.state.set_axis(axis, value)
                });
            }
            // The matching releases go to whoever has the focus now.
            Event::Focused(false) => {
                self.keys.release_all();
                self.mouse.buttons.release_all();
                self.fingers
                    .iter_mut()
                    .for_each(|finger| finger.lifted = true);
            }
            _ => {}
        }
    }

    /// Writes the next update's input.
    pub(crate) fn snapshot(&mut self, presentation: Presentation, input: &mut Input) {
        input.keyboard = self.keys.snapshot();
        std::mem::swap(&mut input.text, &mut self.text);
        self.text.clear();
        input.mouse = self.mouse.snapshot(presentation);
        input.touches.clear();
        self.fingers.retain_mut(|finger| {
            let touch = finger.snapshot(presentation);
            input.touches.push(touch);
            touch.state != TouchState::Released
        });
        input.gamepads = self.pads.each_mut().map(|pad| GamePadState {
            buttons: pad.buttons.snapshot(),
            ..pad.state
        });
    }

    fn touch(&mut self, id: u64, state: TouchState, position: Vector2) {
        let is_it = |finger: &&mut Finger| finger.id == id && !finger.lifted;
        if let Some(finger) = self.fingers.iter_mut().find(is_it) {
            finger.position = position;
            finger.lifted = state == TouchState::Released;
        } else if state == TouchState::Pressed && self.fingers.len() < MAX_TOUCHES {
            self.fingers.push(Finger {
                id,
                position,
                landed_at: Some(position),
                lifted: false,
            });
        }
    }

    fn change_pad(&mut self, player: usize, change: impl FnOnce(&mut Pad) -> bool) {
        if let Some(pad) = self.pads.get_mut(player)
            && change(pad)
        {
            pad.state.packet_number = pad.state.packet_number.wrapping_add(1);
        }
    }
}

/// Positions are kept in window pixels, so that they stay right when the presentation changes.
#[derive(Debug, Default)]
struct Mouse {
    position: Vector2,
    pressed_at: Option<Vector2>,
    in_window: bool,
    buttons: ButtonTracker<MouseButton>,
    wheel: Vector2,
    wheel_total: f64,
}

impl Mouse {
    fn set_button(&mut self, button: MouseButton, down: bool) {
        if self.buttons.set(button, down) && down {
            self.pressed_at.get_or_insert(self.position);
        }
    }

    fn snapshot(&mut self, presentation: Presentation) -> MouseState {
        let in_window = self.in_window || self.pressed_at.is_some();
        let position = self.pressed_at.take().unwrap_or(self.position);
        self.wheel_total += f64::from(self.wheel.y);
        MouseState {
            position: presentation.window_to_logical_unbounded(position),
            is_inside: in_window && presentation.window_to_logical(position).is_some(),
            buttons: self.buttons.snapshot(),
            wheel: std::mem::take(&mut self.wheel),
            scroll_wheel_value: (self.wheel_total * WHEEL_NOTCH).round() as i32,
        }
    }
}

#[derive(Debug)]
struct Finger {
    id: u64,
    position: Vector2,
    /// Set until an update has seen the finger.
    landed_at: Option<Vector2>,
    lifted: bool,
}

impl Finger {
    fn snapshot(&mut self, presentation: Presentation) -> Touch {
        let (state, position) = match self.landed_at.take() {
            Some(position) => (TouchState::Pressed, position),
            None if self.lifted => (TouchState::Released, self.position),
            None => (TouchState::Moved, self.position),
        };
        Touch {
            id: self.id,
            position: presentation.window_to_logical_unbounded(position),
            state,
        }
    }
}

#[derive(Debug, Default)]
struct Pad {
    state: GamePadState,
    buttons: ButtonTracker<GamePadButton>,
}

impl Pad {
    /// Returns whether this changed anything.
    fn connect(&mut self, is_connected: bool) -> bool {
        let changed = self.state.is_connected != is_connected;
        if changed {
            self.buttons.release_all();
            self.state = GamePadState {
                is_connected,
                packet_number: self.state.packet_number,
                ..GamePadState::default()
            };
        }
        changed
    }
}
