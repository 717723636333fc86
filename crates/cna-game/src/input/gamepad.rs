use cna_core::Vector2;

use super::{Button, ButtonStates};

const LEFT_STICK_DEAD_ZONE: f32 = 7849.0 / 32768.0;
const RIGHT_STICK_DEAD_ZONE: f32 = 8689.0 / 32768.0;
const TRIGGER_DEAD_ZONE: f32 = 30.0 / 255.0;

/// A button of a pad, named for its place on an Xbox controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GamePadButton {
    /// The bottom face button.
    A,
    /// The right face button.
    B,
    /// The left face button.
    X,
    /// The top face button.
    Y,
    /// The left bumper.
    LeftShoulder,
    /// The right bumper.
    RightShoulder,
    /// The left stick, pressed.
    LeftStick,
    /// The right stick, pressed.
    RightStick,
    /// Start, or Menu.
    Start,
    /// Back, or Select.
    Back,
    /// The maker's logo.
    BigButton,
    /// Up on the D-pad.
    DPadUp,
    /// Down on the D-pad.
    DPadDown,
    /// Left on the D-pad.
    DPadLeft,
    /// Right on the D-pad.
    DPadRight,
}

impl Button for GamePadButton {
    const ALL: &[Self] = &[
        Self::A,
        Self::B,
        Self::X,
        Self::Y,
        Self::LeftShoulder,
        Self::RightShoulder,
        Self::LeftStick,
        Self::RightStick,
        Self::Start,
        Self::Back,
        Self::BigButton,
        Self::DPadUp,
        Self::DPadDown,
        Self::DPadLeft,
        Self::DPadRight,
    ];
}

/// An axis of a pad. Sticks run from -1 to 1 and triggers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GamePadAxis {
    /// The left stick, to the right.
    LeftX,
    /// The left stick, up.
    LeftY,
    /// The right stick, to the right.
    RightX,
    /// The right stick, up.
    RightY,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

/// How the play of a resting stick is taken out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GamePadDeadZone {
    /// Not at all, on triggers too.
    None,
    /// On each axis alone, which favours straight lines.
    #[default]
    IndependentAxes,
    /// On the distance from the centre, which keeps the angle.
    Circular,
}

/// One player's pad, as one update sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GamePadState {
    /// Whether the player has a pad.
    pub is_connected: bool,
    /// Grows whenever the pad changes.
    pub packet_number: u32,
    /// Its buttons.
    pub buttons: ButtonStates<GamePadButton>,
    /// The left and right sticks before any dead zone, with y up.
    pub raw_sticks: [Vector2; 2],
    /// The left and right triggers before any dead zone.
    pub raw_triggers: [f32; 2],
    /// The dead zone that the methods apply.
    pub dead_zone: GamePadDeadZone,
}

impl GamePadState {
    /// The same pad, read through another dead zone.
    #[must_use]
    pub fn with_dead_zone(self, dead_zone: GamePadDeadZone) -> Self {
        Self { dead_zone, ..self }
    }

    /// The left stick: each axis from -1 to 1, with **y up**.
    pub fn left_stick(&self) -> Vector2 {
        self.stick(self.raw_sticks[0], LEFT_STICK_DEAD_ZONE)
    }

    /// The right stick: each axis from -1 to 1, with **y up**.
    pub fn right_stick(&self) -> Vector2 {
        self.stick(self.raw_sticks[1], RIGHT_STICK_DEAD_ZONE)
    }

    /// The left trigger, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        self.trigger(self.raw_triggers[0])
    }

    /// The right trigger, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        self.trigger(self.raw_triggers[1])
    }

    /// Returns whether this changed anything.
    pub(super) fn set_axis(&mut self, axis: GamePadAxis, value: f32) -> bool {
        let (slot, least) = match axis {
            GamePadAxis::LeftX => (&mut self.raw_sticks[0].x, -1.0),
            GamePadAxis::LeftY => (&mut self.raw_sticks[0].y, -1.0),
            GamePadAxis::RightX => (&mut self.raw_sticks[1].x, -1.0),
            GamePadAxis::RightY => (&mut self.raw_sticks[1].y, -1.0),
            GamePadAxis::LeftTrigger => (&mut self.raw_triggers[0], 0.0),
            GamePadAxis::RightTrigger => (&mut self.raw_triggers[1], 0.0),
        };
        let value = if value.is_nan() {
            0.0
        } else {
            value.clamp(least, 1.0)
        };
        std::mem::replace(slot, value) != value
    }

    fn stick(&self, raw: Vector2, zone: f32) -> Vector2 {
        match self.dead_zone {
            GamePadDeadZone::None => raw,
            GamePadDeadZone::IndependentAxes => raw.map(|axis| beyond(zone, axis)),
            GamePadDeadZone::Circular => {
                raw.normalize_or_zero() * beyond(zone, raw.length().min(1.0))
            }
        }
    }

    fn trigger(&self, raw: f32) -> f32 {
        match self.dead_zone {
            GamePadDeadZone::None => raw,
            _ => beyond(TRIGGER_DEAD_ZONE, raw),
        }
    }
}

/// Stretches the travel outside the dead zone over the whole range.
fn beyond(zone: f32, value: f32) -> f32 {
    (value - value.clamp(-zone, zone)) / (1.0 - zone)
}
