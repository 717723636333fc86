//! The workloads' pictures, and atlases of them.

use cna_core::{Color, Pixmap, Rectangle, Texture2D, vec2};
use fastrand::Rng;

use crate::art::picture;

/// Equal cells in one texture. Each has a gutter of one texel that repeats its edge.
pub(super) struct Atlas {
    pub(super) texture: Texture2D,
    cells: Vec<Rectangle>,
}

impl Atlas {
    pub(super) fn new(columns: u32, rows: u32, mut cell: impl FnMut() -> Pixmap) -> Self {
        let pictures: Vec<Pixmap> = (0..columns * rows).map(|_| cell()).collect();
        let (width, height) = (pictures[0].width(), pictures[0].height());
        let (pitch_x, pitch_y) = (width + 2, height + 2);
        let sheet = picture(columns * pitch_x, rows * pitch_y, |x, y| {
            let cell = &pictures[(y / pitch_y * columns + x / pitch_x) as usize];
            let (x, y) = (
                (x % pitch_x).clamp(1, width),
                (y % pitch_y).clamp(1, height),
            );
            cell.pixels()[((y - 1) * width + x - 1) as usize]
        });
        let cells = (0..columns * rows).map(|index| {
            let (x, y) = (index % columns * pitch_x, index / columns * pitch_y);
            pictures[0].bounds().offset(x as i32 + 1, y as i32 + 1)
        });
        Self {
            cells: cells.collect(),
            texture: sheet.into(),
        }
    }

    pub(super) fn any_cell(&self, rng: &mut Rng) -> Rectangle {
        self.cells[rng.u32(..self.cells.len() as u32) as usize]
    }
}

pub(super) fn bright(rng: &mut Rng) -> Color {
    Color::rgb(rng.u8(64..), rng.u8(64..), rng.u8(64..))
}

/// A shaded disc whose rim fades over two texels.
pub(super) fn disc(side: u32, rng: &mut Rng) -> Pixmap {
    let (top, bottom) = (bright(rng), bright(rng));
    picture(side, side, |x, y| {
        let inside = (1.0 - radius(x, y, side, side)) * side as f32 / 2.0;
        let shade = top.lerp(bottom, (x + 2 * y) as f32 / (3 * side) as f32);
        shade * (inside / 2.0).clamp(0.0, 1.0)
    })
}

/// A glow that fades all the way from its centre.
pub(super) fn glow(width: u32, height: u32, rng: &mut Rng) -> Pixmap {
    let color = bright(rng);
    picture(width, height, |x, y| {
        color * (1.0 - radius(x, y, width, height)).max(0.0)
    })
}

/// An opaque, speckled tile.
pub(super) fn ground(side: u32, rng: &mut Rng) -> Pixmap {
    let color = bright(rng);
    picture(side, side, |_, _| color.lerp(Color::BLACK, rng.f32() * 0.3))
}

/// A tile with a hard, ragged outline, of which about half is transparent.
pub(super) fn decoration(side: u32, rng: &mut Rng) -> Pixmap {
    let fill = ground(side, rng);
    picture(side, side, |x, y| {
        let is_inside = radius(x, y, side, side) < 0.7 + 0.2 * rng.f32();
        fill.pixel(x, y).filter(|_| is_inside).unwrap_or_default()
    })
}

/// Three white, anti-aliased strokes, about as much ink as a letter has.
pub(super) fn glyph(width: u32, height: u32, rng: &mut Rng) -> Pixmap {
    let size = vec2(width as f32, height as f32);
    let points = [(); 4].map(|()| size * (vec2(rng.f32(), rng.f32()) * 0.76 + 0.12));
    picture(width, height, |x, y| {
        let centre = vec2(x as f32, y as f32) + 0.5;
        let distances = points.windows(2).map(|ends| {
            let stroke = ends[1] - ends[0];
            let along = (centre - ends[0]).dot(stroke) / stroke.length_squared();
            centre.distance(ends[0] + stroke * along.clamp(0.0, 1.0))
        });
        let nearest = distances.fold(f32::MAX, f32::min);
        Color::WHITE * (size.x / 10.0 + 0.5 - nearest).clamp(0.0, 1.0)
    })
}

/// Haze that repeats without a seam, and is nowhere opaque or transparent.
pub(super) fn haze(side: u32, rng: &mut Rng) -> Pixmap {
    let knots = picture(8, 8, |_, _| bright(rng) * (0.15 + 0.6 * rng.f32()));
    let step = side / 8;
    picture(side, side, |x, y| {
        let knot =
            |dx, dy| knots.pixels()[((y / step + dy) % 8 * 8 + (x / step + dx) % 8) as usize];
        let [across, down] = [x, y].map(|at| (at % step) as f32 / step as f32);
        let [upper, lower] = [0, 1].map(|dy| knot(0, dy).lerp(knot(1, dy), across));
        upper.lerp(lower, down)
    })
}

/// 0 at the centre of a picture, and 1 on the ellipse that fills it.
fn radius(x: u32, y: u32, width: u32, height: u32) -> f32 {
    let unit = (vec2(x as f32, y as f32) + 0.5) / vec2(width as f32, height as f32);
    (unit * 2.0 - 1.0).length()
}
