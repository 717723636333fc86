//! Waves and noise from plain arithmetic, which is the same on every platform where `sin` is not.

use cna::{Vector2, vec2};

/// Close to the sine of `turns` whole turns.
pub(super) fn wave(turns: f32) -> f32 {
    let x = 2.0 * (turns - turns.round());
    let parabola = 4.0 * x * (1.0 - x.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// The point `turns` of the way round the unit circle.
pub(super) fn around(turns: f32) -> Vector2 {
    vec2(wave(turns + 0.25), wave(turns))
}

/// A number from 0 to 1 that looks random, and is always the same for the same two.
pub(super) fn random(index: i32, seed: i32) -> f32 {
    let mut bits =
        (index as u32).wrapping_mul(0x9e37_79b1) ^ (seed as u32).wrapping_mul(0x85eb_ca77);
    for _ in 0..2 {
        bits = (bits ^ bits >> 15)
            .wrapping_add(0x68e3_1da4)
            .wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Straight lines between `knots` random heights, repeating as `turns` passes each whole number.
pub(super) fn zigzag(turns: f32, knots: i32, seed: i32) -> f32 {
    let x = turns * knots as f32;
    let [left, right] =
        [0, 1].map(|step| random((x.floor() as i32 + step).rem_euclid(knots), seed));
    left + (right - left) * (x - x.floor())
}
