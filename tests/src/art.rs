//! Generated pictures for cases and workloads. They come out the same on every platform.

use cna_core::{Color, Glyph, Pixmap, Rectangle, SpriteFont, vec2};
use fastrand::Rng;

/// A picture from a formula for the pixel at (x, y).
pub fn picture(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Pixmap {
    let colors = (0..width * height).map(|index| color(index % width, index / width));
    Pixmap::from_colors(width, height, colors.collect()).expect("a legal size")
}

/// A picture of one colour.
pub fn solid(width: u32, height: u32, color: Color) -> Pixmap {
    picture(width, height, |_, _| color)
}

/// Any four bytes, so often colour above alpha.
pub fn random_color(rng: &mut Rng) -> Color {
    Color::from_packed(rng.u32(..))
}

/// Random bytes in all four channels.
pub fn raw_noise(width: u32, height: u32, seed: u64) -> Pixmap {
    let mut rng = Rng::with_seed(seed);
    picture(width, height, |_, _| random_color(&mut rng))
}

/// Random opaque colours, so that no texel can pass for its neighbour.
pub fn opaque_noise(width: u32, height: u32, seed: u64) -> Pixmap {
    let mut noise = raw_noise(width, height, seed);
    noise
        .pixels_mut()
        .iter_mut()
        .for_each(|texel| texel.a = 255);
    noise
}

/// Random premultiplied colours: a quarter opaque, an eighth transparent, the rest between.
pub fn translucent_noise(width: u32, height: u32, seed: u64) -> Pixmap {
    let mut rng = Rng::with_seed(seed);
    picture(width, height, |_, _| {
        let a = match rng.u8(..8) {
            0 => 0,
            1 | 2 => 255,
            _ => rng.u8(..),
        };
        Color::new(rng.u8(..=a), rng.u8(..=a), rng.u8(..=a), a)
    })
}

/// An opaque picture that changes slowly, and differently along each axis.
pub fn gradient(width: u32, height: u32) -> Pixmap {
    picture(width, height, |x, y| {
        let (across, down) = (255 * x / width, 255 * y / height);
        Color::rgb(across as u8, down as u8, (255 - (across + down) / 2) as u8)
    })
}

/// A font of `A`, `j`, `é`, `?` and space on two pages, whose metrics all differ: negative bearings
/// on both sides, offsets, and a glyph taller than the line.
pub fn font() -> SpriteFont {
    let glyph = |character, page, bounds: [i32; 4], offset: [f32; 2], [a, b, c]: [f32; 3]| Glyph {
        character,
        page,
        bounds: Rectangle::from(bounds),
        offset: vec2(offset[0], offset[1]),
        height: if character == 'é' { 15.0 } else { 12.0 },
        left_bearing: a,
        width: b,
        right_bearing: c,
    };
    let glyphs = [
        glyph('A', 0, [1, 1, 6, 8], [0.0, 2.0], [1.0, 6.0, 1.0]),
        glyph('j', 0, [9, 1, 4, 11], [0.0, 1.0], [-2.0, 4.0, -1.0]),
        glyph('?', 0, [15, 2, 3, 7], [1.0, 3.0], [0.0, 5.0, 2.0]),
        glyph('é', 1, [2, 1, 5, 9], [-1.0, 0.0], [3.0, 5.0, -3.0]),
        glyph(' ', 0, [0, 0, 0, 0], [0.0, 0.0], [0.0, 3.0, 0.0]),
    ];
    let pages = [(0, 20), (1, 8)].map(|(page, width)| {
        let noise = translucent_noise(width, 13, page.into());
        let inked = |x: u32, y: u32| {
            let mut on_page = glyphs.iter().filter(|glyph| glyph.page == page);
            let is_ink = on_page.any(|glyph| glyph.bounds.contains((x as f32, y as f32)));
            noise.pixel(x, y).filter(|_| is_ink).unwrap_or_default()
        };
        picture(width, 13, inked).into()
    });
    let mut font = SpriteFont::new(pages.into(), glyphs, 10.0).expect("two pages");
    font.set_spacing(1.0);
    font
}
