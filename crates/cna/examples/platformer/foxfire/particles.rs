//! Sparks. Their colours are painted in and they fade by alpha alone, which every renderer does cheaply.

use cna::{Vector2, vec2};

use super::maths::{around, random};

#[derive(Clone, Copy)]
pub(super) enum Hue {
    Gold,
    Teal,
    Pink,
}

#[derive(Clone)]
pub(super) struct Spark {
    pub(super) position: Vector2,
    velocity: Vector2,
    /// Seconds left.
    pub(super) life: f32,
    pub(super) hue: Hue,
}

#[derive(Clone, Default)]
pub(super) struct Particles {
    pub(super) sparks: Vec<Spark>,
    made: i32,
}

impl Particles {
    pub(super) fn burst(&mut self, position: Vector2, hue: Hue, count: usize, speed: f32) {
        for _ in 0..count {
            self.made = self.made.wrapping_add(1);
            let roll = |seed| random(self.made, seed);
            self.sparks.push(Spark {
                position,
                velocity: around(roll(1)) * speed * (0.3 + 0.7 * roll(2)),
                life: 0.45 + 0.45 * roll(3),
                hue,
            });
        }
    }

    pub(super) fn update(&mut self, seconds: f32) {
        self.sparks.retain_mut(|spark| {
            spark.velocity += (vec2(0.0, -90.0) - spark.velocity * 3.0) * seconds;
            spark.position += spark.velocity * seconds;
            spark.life -= seconds;
            spark.life > 0.0
        });
    }
}
