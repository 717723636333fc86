//! How the fox runs, jumps and lands.

use cna::{RectangleF, Vector2};

use super::controls::{Action, Controls};
use super::level::{Level, TILE, cells_in, corner, standing};

const WIDTH: f32 = 44.0;
const HEIGHT: f32 = 44.0;
const RUN_SPEED: f32 = 400.0;
const ACCELERATION: f32 = 3200.0;
const JUMP_SPEED: f32 = 990.0;
const GRAVITY: f32 = 2500.0;
const FASTEST_FALL: f32 = 1100.0;
/// A jump still works this long after leaving a ledge, or if pressed this long before landing.
const GRACE: f32 = 0.1;

#[derive(Clone, Default)]
pub(super) struct Fox {
    pub(super) feet: Vector2,
    pub(super) velocity: Vector2,
    pub(super) faces_left: bool,
    pub(super) on_ground: bool,
    ledge_grace: f32,
    press_grace: f32,
    /// Letting go of the key cuts a jump short, but not a bounce.
    jumping: bool,
}

impl Fox {
    pub(super) fn at(feet: Vector2) -> Self {
        Self {
            feet,
            on_ground: true,
            ..Self::default()
        }
    }

    pub(super) fn bounds(&self) -> RectangleF {
        standing(self.feet, WIDTH, HEIGHT)
    }

    pub(super) fn bounce(&mut self, speed: f32) {
        self.velocity.y = -speed;
        (self.on_ground, self.jumping, self.ledge_grace) = (false, false, 0.0);
    }

    /// Returns whether a jump began.
    pub(super) fn steer(&mut self, controls: &Controls, seconds: f32) -> bool {
        let held = |action| f32::from(controls.is_down(action));
        let direction = held(Action::Right) - held(Action::Left);
        let most = ACCELERATION * seconds;
        self.velocity.x += (direction * RUN_SPEED - self.velocity.x).clamp(-most, most);
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }

        let renew = |now: bool, left: f32| if now { GRACE } else { left - seconds };
        self.ledge_grace = renew(self.on_ground, self.ledge_grace);
        self.press_grace = renew(controls.just_pressed(Action::Jump), self.press_grace);
        let jumps = self.ledge_grace > 0.0 && self.press_grace > 0.0;
        if jumps {
            self.bounce(JUMP_SPEED);
            (self.jumping, self.press_grace) = (true, 0.0);
        }
        let cut_short = self.jumping && self.velocity.y < 0.0 && !controls.is_down(Action::Jump);
        let gravity = if cut_short { 2.5 * GRAVITY } else { GRAVITY };
        self.velocity.y = (self.velocity.y + gravity * seconds).min(FASTEST_FALL);
        jumps
    }

    /// Moves along one axis at a time, so that it slides along what it hits.
    pub(super) fn travel(&mut self, level: &Level, seconds: f32) {
        let last_x = level.columns as f32 * TILE - WIDTH;
        self.feet.x = (self.feet.x + self.velocity.x * seconds).clamp(WIDTH, last_x);
        if let Some(wall) = cells_in(self.bounds()).find(|&cell| level.is_rock(cell)) {
            let offset = if self.velocity.x > 0.0 {
                -WIDTH / 2.0
            } else {
                TILE + WIDTH / 2.0
            };
            (self.feet.x, self.velocity.x) = (corner(wall).x + offset, 0.0);
        }

        let earlier = self.feet.y;
        self.feet.y += self.velocity.y * seconds;
        let obstacle = cells_in(self.bounds()).find(|&cell| {
            level.is_rock(cell) || (level.tile(cell) == b'=' && earlier <= corner(cell).y)
        });
        self.on_ground = obstacle.is_some() && self.velocity.y > 0.0;
        if let Some(cell) = obstacle {
            let offset = if self.on_ground { 0.0 } else { TILE + HEIGHT };
            (self.feet.y, self.velocity.y) = (corner(cell).y + offset, 0.0);
        }
    }
}
