//! Measuring and drawing text.

use crate::render::Quad;
use crate::typesetter::{Place, snap};
use crate::{
    Color, DrawParams, Glyph, Matrix, Pixmap, Rectangle, RectangleF, Result, SpriteBatch,
    SpriteFont, TextLayout, Texture2D, Vector2,
};

impl SpriteFont {
    /// The size that `text` takes, as XNA measures it. `\n` starts a line and `\r` is skipped.
    ///
    /// # Errors
    /// If a character has no glyph and the font has no default character.
    pub fn measure_string(&self, text: &str) -> Result<Vector2> {
        self.set_plain(text, ignore)
    }

    /// The size of the block that [`SpriteBatch::draw_text`] draws. Centred and right-aligned text
    /// takes up its whole wrap width.
    ///
    /// # Errors
    /// If a character has no glyph and the font has no default character.
    pub fn measure_text(&self, text: &str, layout: TextLayout) -> Result<Vector2> {
        self.set_block(text, layout, ignore)
    }

    /// The tight box round the text's visible texels, from the block's top-left corner. It is empty
    /// for blank text.
    ///
    /// # Errors
    /// If a character has no glyph and the font has no default character.
    pub fn ink_bounds(&self, text: &str, layout: TextLayout) -> Result<RectangleF> {
        let mut bounds = RectangleF::default();
        self.set_block(
            text,
            layout,
            |glyph: &Glyph, page: &Texture2D, corner: Vector2| {
                // Most glyphs lie within the ink before them, and their texels need no look.
                if bounds.union(RectangleF::from_corners(
                    corner,
                    corner + glyph.bounds.size(),
                )) != bounds
                {
                    let ink = inked_part(page.snapshot().pixmap(), glyph.bounds);
                    let corner = corner + ink.position() - glyph.bounds.position();
                    bounds = bounds.union(RectangleF::new(
                        corner.x,
                        corner.y,
                        ink.width as f32,
                        ink.height as f32,
                    ));
                }
            },
        )?;
        Ok(if bounds.is_empty() {
            RectangleF::default()
        } else {
            bounds
        })
    }
}

fn ignore(_: &Glyph, _: &Texture2D, _: Vector2) {}

fn inked_part(page: &Pixmap, area: Rectangle) -> Rectangle {
    let area = area.intersect(page.bounds());
    let is_ink = |texel: &Color| *texel != Color::TRANSPARENT;
    let rows = (area.y..area.bottom()).filter_map(|y| {
        let row =
            &page.pixels()[(y * page.width() as i32 + area.x) as usize..][..area.width as usize];
        let (first, last) = (row.iter().position(is_ink)?, row.iter().rposition(is_ink)?);
        Some(Rectangle::new(
            area.x + first as i32,
            y,
            (last - first + 1) as i32,
            1,
        ))
    });
    rows.fold(Rectangle::EMPTY, Rectangle::union)
}

impl SpriteBatch {
    /// Draws text as one sprite of its measured size would be drawn.
    ///
    /// # Errors
    /// If a character has no glyph and the font has no default character. None of the text is
    /// drawn then, and the batch stays open.
    pub fn draw_string(
        &mut self,
        font: &SpriteFont,
        text: &str,
        params: impl Into<DrawParams>,
    ) -> Result<()> {
        self.queue_string(font, text, &params.into())
    }

    /// Draws text that is wrapped, aligned or snapped, as one sprite of the size that
    /// [`SpriteFont::measure_text`] gives would be drawn.
    ///
    /// # Errors
    /// As for [`draw_string`](Self::draw_string).
    pub fn draw_text(
        &mut self,
        font: &SpriteFont,
        text: &str,
        layout: TextLayout,
        params: impl Into<DrawParams>,
    ) -> Result<()> {
        self.queue_block(font, text, layout, &params.into())
    }

    fn queue_string(&mut self, font: &SpriteFont, text: &str, params: &DrawParams) -> Result<()> {
        let to_batch = place_text(params, || font.measure_string(text))?;
        let (first, mut probe) = (self.queue.len(), Vector2::ZERO);
        let set = font.set_plain(
            text,
            self.glyph_recorder(to_batch, params.color, &mut probe),
        );
        self.finish_text(first, set.map(|_| probe), params.depth)
    }

    fn queue_block(
        &mut self,
        font: &SpriteFont,
        text: &str,
        layout: TextLayout,
        params: &DrawParams,
    ) -> Result<()> {
        let mut to_batch = place_text(params, || font.measure_text(text, layout))?;
        if layout.snap
            && let Some(from_target) = self.options.transform.inverse()
        {
            let corner = snap(self.options.transform.transform_point(to_batch.origin()));
            to_batch = Matrix::from_axes(
                to_batch.x_axis(),
                to_batch.y_axis(),
                from_target.transform_point(corner),
            );
        }
        let (first, mut probe) = (self.queue.len(), Vector2::ZERO);
        let set = font.set_block(
            text,
            layout,
            self.glyph_recorder(to_batch, params.color, &mut probe),
        );
        self.finish_text(first, set.map(|_| probe), params.depth)
    }

    /// Queues glyphs unchecked. `probe` sums their numbers, so it is only finite if they all are.
    #[inline(always)]
    fn glyph_recorder(&mut self, to_batch: Matrix, tint: Color, probe: &mut Vector2) -> impl Place {
        #[inline(always)]
        move |glyph: &Glyph, page: &Texture2D, corner: Vector2| {
            let size = glyph.bounds.size();
            let (across, down) = (to_batch.x_axis() * size.x, to_batch.y_axis() * size.y);
            let corner = to_batch.transform_point(corner);
            *probe += across + down + corner;
            let texture = self.queue.texture_index(page);
            self.queue.push_unsettled(Quad {
                transform: Matrix::from_axes(across, down, corner),
                source: glyph.bounds,
                tint,
                texture,
            });
        }
    }

    #[inline]
    fn finish_text(&mut self, first: usize, probe: Result<Vector2>, depth: f32) -> Result<()> {
        match probe {
            Ok(probe) if probe.is_finite() && depth.is_finite() => {
                self.queue.settle(first, self.options.sort, depth)
            }
            Ok(_) => {
                for quad in self.queue.split_off(first) {
                    self.push(quad, depth);
                }
            }
            Err(_) => self.queue.truncate(first),
        }
        self.finish_draw();
        probe.map(drop)
    }
}

/// Takes the text's own pixels to batch space, measuring it only if that matters.
#[inline]
fn place_text(params: &DrawParams, measure: impl FnOnce() -> Result<Vector2>) -> Result<Matrix> {
    let needs_size = params.destination_size.is_some() || !params.effects.is_empty();
    Ok(params.place_pixels(if needs_size {
        measure()?
    } else {
        Vector2::ZERO
    }))
}
