//! Text layout, which measuring and drawing share.

use crate::render::Quad;
use crate::{DrawParams, Glyph, Matrix, Result, SpriteBatch, SpriteFont, Vector2, vec2};

impl SpriteFont {
    /// The size that `text` takes, as XNA measures it. `\n` starts a line and `\r` is skipped.
    ///
    /// # Errors
    /// If a character has no glyph and the font has no default character.
    pub fn measure_string(&self, text: &str) -> Result<Vector2> {
        self.lay_out(text, |_, _| {})
    }

    /// Calls `place` with each glyph and its top-left corner, and returns the measured size.
    #[inline]
    fn lay_out(&self, text: &str, mut place: impl FnMut(&Glyph, Vector2)) -> Result<Vector2> {
        if text.is_empty() {
            return Ok(Vector2::ZERO);
        }
        let (mut pen, mut starts_line) = (Vector2::ZERO, true);
        let (mut width, mut line_height) = (0.0_f32, self.line_spacing());
        for character in text.chars() {
            match character {
                '\r' => {}
                '\n' => {
                    pen = vec2(0.0, pen.y + self.line_spacing());
                    (starts_line, line_height) = (true, self.line_spacing());
                }
                _ => {
                    let glyph = self.glyph_or_default(character)?;
                    pen.x += if starts_line {
                        glyph.left_bearing.max(0.0)
                    } else {
                        self.spacing() + glyph.left_bearing
                    };
                    starts_line = false;
                    place(glyph, pen + glyph.offset);
                    width = width.max(pen.x + glyph.width + glyph.right_bearing.max(0.0));
                    line_height = line_height.max(glyph.height);
                    pen.x += glyph.width + glyph.right_bearing;
                }
            }
        }
        Ok(vec2(width, pen.y + line_height))
    }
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
        self.queue_text(font, text, &params.into())
    }

    fn queue_text(&mut self, font: &SpriteFont, text: &str, params: &DrawParams) -> Result<()> {
        let needs_size = params.destination_size.is_some() || !params.effects.is_empty();
        let size = if needs_size {
            font.measure_string(text)?
        } else {
            Vector2::ZERO
        };
        let to_batch = params.place_pixels(size);
        let queued = self.queue.len();
        let laid_out = font.lay_out(text, |glyph, corner| {
            if glyph.bounds.is_empty() {
                return;
            }
            let size = glyph.bounds.size();
            let transform = Matrix::from_axes(
                to_batch.x_axis() * size.x,
                to_batch.y_axis() * size.y,
                to_batch.transform_point(corner),
            );
            let texture = self.queue.texture_index(&font.pages()[glyph.page as usize]);
            self.push(
                Quad {
                    transform,
                    source: glyph.bounds,
                    tint: params.color,
                    texture,
                },
                params.depth,
            );
        });
        if laid_out.is_err() {
            self.queue.truncate(queued);
        }
        self.finish_draw();
        laid_out.map(drop)
    }
}
