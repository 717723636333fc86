//! Pictures as formulas: a premultiplied colour for every point of the plane.

use std::rc::Rc;

use cna_core::{Color, Vector2, vec2};

/// Red, green, blue and alpha, from 0 to 1.
pub(super) type Rgba = [f32; 4];

#[derive(Clone)]
pub(super) struct Formula(Rc<dyn Fn(Vector2) -> Rgba>);

impl Formula {
    pub(super) fn new(color_at: impl Fn(Vector2) -> Rgba + 'static) -> Self {
        Self(Rc::new(color_at))
    }

    pub(super) fn flat(color: Color) -> Self {
        Self::new(move |_| color.to_floats())
    }

    pub(super) fn block(area: [f32; 4], color: Color) -> Self {
        Self::flat(color).inside(area)
    }

    pub(super) fn at(&self, point: Vector2) -> Rgba {
        self.0(point)
    }

    pub(super) fn inside(self, [x, y, width, height]: [f32; 4]) -> Self {
        Self::new(move |point| {
            let is_inside = (x..x + width).contains(&point.x) && (y..y + height).contains(&point.y);
            if is_inside { self.at(point) } else { [0.0; 4] }
        })
    }

    /// Scaled, then turned clockwise, both about (0, 0), then moved.
    pub(super) fn placed(self, scale: f32, radians: f32, position: (f32, f32)) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self::new(move |point| {
            let Vector2 { x, y } = point - Vector2::from(position);
            self.at(vec2(x * cos + y * sin, y * cos - x * sin) / scale)
        })
    }

    pub(super) fn moved(self, x: f32, y: f32) -> Self {
        self.placed(1.0, 0.0, (x, y))
    }

    pub(super) fn map(self, change: impl Fn(Rgba) -> Rgba + 'static) -> Self {
        Self::new(move |point| change(self.at(point)))
    }

    pub(super) fn tinted(self, tint: Color) -> Self {
        self.combine(Self::flat(tint), |own, tint, c| own[c] * tint[c])
    }

    pub(super) fn masked_by(self, mask: Self) -> Self {
        self.combine(mask, |own, mask, c| own[c] * mask[3])
    }

    pub(super) fn under(self, top: Self) -> Self {
        self.combine(top, |own, top, c| top[c] + own[c] * (1.0 - top[3]))
    }

    /// Under XNA's Additive blend.
    pub(super) fn lit_by(self, top: Self) -> Self {
        self.combine(top, |own, top, c| (top[c] * top[3] + own[c]).min(1.0))
    }

    /// The exact Gaussian over whole pixels, out to four sigmas.
    pub(super) fn blurred(self, sigma: f32) -> Self {
        self.blurred_along(Vector2::X, sigma)
            .blurred_along(Vector2::Y, sigma)
    }

    /// The mean over each pixel, from a grid of 16x16 points.
    pub(super) fn anti_aliased(self) -> Self {
        let offset = |index: i32| (index as f32 + 0.5) / 16.0 - 0.5;
        self.averaged((0..256).map(|i| (vec2(offset(i % 16), offset(i / 16)), 1.0)))
    }

    fn blurred_along(self, direction: Vector2, sigma: f32) -> Self {
        let reach = (4.0 * sigma).ceil() as i32;
        let distances = (-reach..=reach).map(|distance| distance as f32);
        self.averaged(distances.map(|d| (direction * d, (-0.5 * (d / sigma).powi(2)).exp())))
    }

    fn averaged(self, taps: impl Iterator<Item = (Vector2, f32)>) -> Self {
        let taps: Vec<_> = taps.collect();
        let total: f32 = taps.iter().map(|tap| tap.1).sum();
        Self::new(move |point| {
            taps.iter().fold([0.0; 4], |sum, &(offset, weight)| {
                let color = self.at(point + offset);
                std::array::from_fn(|c| sum[c] + color[c] * weight / total)
            })
        })
    }

    fn combine(self, other: Self, channel: fn(Rgba, Rgba, usize) -> f32) -> Self {
        Self::new(move |point| {
            let (own, other) = (self.at(point), other.at(point));
            std::array::from_fn(|c| channel(own, other, c))
        })
    }
}
