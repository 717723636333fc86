use crate::queue::Scope;
use crate::render::Quad;
use crate::shapes::unit_square_to;
use crate::{DrawParams, Rectangle, RectangleF, SpriteBatch, Texture2D, Vector2, vec2};

/// The borders of a picture that keep their size while its middle stretches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct NineSlice {
    horizontal: [u32; 2],
    vertical: [u32; 2],
    scale: f32,
}

impl NineSlice {
    /// Borders of these widths, in texels.
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self {
            horizontal: [left, right],
            vertical: [top, bottom],
            scale: 1.0,
        }
    }

    /// The same border on all four sides.
    pub const fn uniform(border: u32) -> Self {
        Self::new(border, border, border, border)
    }

    /// Draws each texel of the borders this many pixels wide, as pixel art needs.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl SpriteBatch {
    /// Draws a panel where [`draw`](Self::draw) would draw a sprite, without stretching its borders.
    ///
    /// Borders shrink in proportion when the panel is too small for them. Each of the nine pieces
    /// is filtered within itself, so none smears into the next.
    pub fn draw_nine_slice(
        &mut self,
        texture: &Texture2D,
        borders: NineSlice,
        params: impl Into<DrawParams>,
    ) {
        self.queue_nine_slice(texture, borders, &params.into());
    }

    fn queue_nine_slice(&mut self, texture: &Texture2D, borders: NineSlice, params: &DrawParams) {
        let source = params.source.unwrap_or(texture.bounds());
        if source.is_empty() {
            return;
        }
        let signed_size = params
            .destination_size
            .unwrap_or(source.size() * params.scale);
        let size = signed_size.abs();
        let unscaled = DrawParams {
            destination_size: None,
            scale: signed_size.signum(),
            origin: params.origin * size / source.size(),
            ..*params
        };
        let to_batch = unscaled.place_pixels(size);
        let columns = cut(
            source.x,
            source.width,
            borders.horizontal,
            borders.scale,
            size.x,
        );
        let rows = cut(
            source.y,
            source.height,
            borders.vertical,
            borders.scale,
            size.y,
        );

        let outer = self.queue.scope();
        self.queue.set_scope(Scope {
            inside_source: true,
            ..outer
        });
        let texture = self.queue.texture_index(texture);
        for (row, column) in (0..9).map(|piece| (piece / 3, piece % 3)) {
            let (left, right, top, bottom) = (
                columns[column],
                columns[column + 1],
                rows[row],
                rows[row + 1],
            );
            let source = Rectangle::from_edges(left.texel, top.texel, right.texel, bottom.texel);
            let area = RectangleF::from_corners(
                vec2(left.pixel, top.pixel),
                vec2(right.pixel, bottom.pixel),
            );
            if !source.is_empty() && !area.size().cmpeq(Vector2::ZERO).any() {
                let transform = unit_square_to(area) * to_batch;
                self.push(
                    Quad {
                        transform,
                        source,
                        tint: params.color,
                        texture,
                    },
                    params.depth,
                );
            }
        }
        self.finish_draw();
        self.queue.set_scope(outer);
    }
}

/// Where one cut runs, in the source and in the panel.
#[derive(Clone, Copy)]
struct Cut {
    texel: i32,
    pixel: f32,
}

fn cut(start: i32, texels: i32, [before, after]: [u32; 2], scale: f32, pixels: f32) -> [Cut; 4] {
    // The middle keeps a texel, or a stretched panel would have a hole.
    let before = before.min(texels as u32 - 1) as i32;
    let after = after.min((texels - 1 - before) as u32) as i32;
    let scale = scale.max(0.0).min(pixels / (before + after).max(1) as f32);
    let first = before as f32 * scale;
    [
        (0, 0.0),
        (before, first),
        (texels - after, first.max(pixels - after as f32 * scale)),
        (texels, pixels),
    ]
    .map(|(texel, pixel)| Cut {
        texel: start.saturating_add(texel),
        pixel,
    })
}
