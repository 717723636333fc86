use cna_core::{Color, Glyph, GlyphImage, GlyphSource, Pixmap, Result, vec2};
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::shape::ShapeContext;
use swash::text::{Category, Codepoint, Script};
use swash::zeno::{Angle, Transform};
use swash::{FontRef, GlyphId, Weight};

use super::{Face, TTF};

const SOURCES: &[Source] = &[
    Source::ColorOutline(0),
    Source::ColorBitmap(StrikeWith::BestFit),
    Source::Outline,
    Source::Bitmap(StrikeWith::BestFit),
];

/// No real glyph is larger than this many ems. A damaged one could ask for gigabytes.
const LARGEST_GLYPH: f32 = 12.0;
const SPACES_IN_A_TAB: f32 = 4.0;

/// What a `.spritefont` file can ask of a face.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub(crate) bold: bool,
    pub(crate) italic: bool,
    /// Sets each glyph's ink against the last one's.
    pub(crate) without_bearings: bool,
}

/// Makes the glyphs of one size. Every metric is a whole number, which keeps text sharp.
pub(super) struct Rasterizer {
    faces: Vec<Face>,
    size: f32,
    baseline: f32,
    style: Style,
    scaling: ScaleContext,
    shaping: ShapeContext,
}

impl Rasterizer {
    pub(super) fn new(faces: Vec<Face>, size: f32, baseline: f32, style: Style) -> Self {
        Self {
            faces,
            size,
            baseline,
            style,
            scaling: ScaleContext::new(),
            shaping: ShapeContext::new(),
        }
    }

    /// The first face that has a character, and its glyph there.
    fn find(&self, character: char) -> Option<(usize, GlyphId)> {
        let glyphs = self
            .faces
            .iter()
            .map(|face| face.font().charmap().map(character));
        glyphs.enumerate().find(|&(_, id)| id != 0)
    }

    fn make(&mut self, character: char) -> Result<Option<GlyphImage>> {
        let blank = |width| GlyphImage {
            glyph: Glyph {
                width,
                ..Glyph::default()
            },
            picture: None,
        };
        let (face, id) = match self.find(character) {
            _ if character == '\t' => {
                return Ok(self
                    .make(' ')?
                    .map(|space| blank(space.glyph.width * SPACES_IN_A_TAB)));
            }
            _ if is_invisible(character) => return Ok(Some(blank(0.0))),
            Some(found) => found,
            None if character == char::REPLACEMENT_CHARACTER => (0, 0),
            None if character.is_whitespace() && character != ' ' => return self.make(' '),
            None => return Ok(None),
        };
        let font = self.faces[face].font();
        let attributes = font.attributes();
        let thickening = if self.style.bold && attributes.weight() < Weight::SEMI_BOLD {
            self.size / 48.0
        } else {
            0.0
        };
        let slant = (self.style.italic && attributes.style() == swash::Style::Normal)
            .then(|| Transform::skew(Angle::from_degrees(12.0), Angle::ZERO));
        let advance = (advance(font, id, self.size) + 2.0 * thickening).round();

        let mut scaler = self
            .scaling
            .builder(font)
            .size(self.size)
            .hint(true)
            .build();
        let outlines = [scaler.scale_outline(id), scaler.scale_color_outline(id)];
        for bounds in outlines.iter().flatten().map(|outline| outline.bounds()) {
            if bounds.width().max(bounds.height()) > (self.size * LARGEST_GLYPH).clamp(64.0, 8192.0)
            {
                return TTF.fail(format!(
                    "the glyph for {character:?} measures {}x{} px at a size of {} px",
                    bounds.width(),
                    bounds.height(),
                    self.size
                ));
            }
        }
        let image = Render::new(SOURCES)
            .default_color([255; 4])
            .embolden(thickening)
            .transform(slant)
            .render(&mut scaler, id);
        let Some(image) = image.filter(|image| image.data.iter().any(|&byte| byte != 0)) else {
            return Ok(Some(blank(advance)));
        };
        let (left, width) = (image.placement.left as f32, image.placement.width as f32);
        let [left_bearing, right_bearing] = if self.style.without_bearings {
            [0.0; 2]
        } else {
            [left, advance - left - width]
        };
        let offset = vec2(0.0, self.baseline - image.placement.top as f32);
        let glyph = Glyph {
            offset,
            left_bearing,
            width,
            right_bearing,
            ..Glyph::default()
        };
        Ok(Some(GlyphImage {
            glyph,
            picture: Some(picture(&image)?),
        }))
    }

    /// Shapes the two characters on their own, which covers both GPOS and `kern` tables.
    fn kern(&mut self, left: char, right: char) -> Option<f32> {
        let ((face, left_id), (right_face, right_id)) = (self.find(left)?, self.find(right)?);
        if face != right_face {
            return None;
        }
        let font = self.faces[face].font();
        let mut scripts = [left, right].into_iter().map(Codepoint::script);
        let script = scripts.find(|script| !matches!(script, Script::Common | Script::Inherited));
        let mut shaper = self
            .shaping
            .builder(font)
            .script(script.unwrap_or(Script::Latin))
            .size(self.size)
            .features([("liga", 0), ("clig", 0), ("calt", 0)])
            .build();
        shaper.add_str(&String::from_iter([left, right]));
        let mut shaped = Vec::new();
        shaper.shape_with(|cluster| shaped.extend_from_slice(cluster.glyphs));
        match shaped[..] {
            [first, second] if (first.id, second.id) == (left_id, right_id) => Some(
                (first.advance + second.x - first.x - advance(font, left_id, self.size)).round(),
            ),
            _ => None,
        }
    }
}

impl GlyphSource for Rasterizer {
    fn glyph(&mut self, character: char) -> Result<Option<GlyphImage>> {
        TTF.guard(|| self.make(character))?
    }

    fn kerning(&mut self, left: char, right: char) -> f32 {
        TTF.guard(|| self.kern(left, right))
            .ok()
            .flatten()
            .unwrap_or(0.0)
    }
}

fn advance(font: FontRef<'_>, id: GlyphId, size: f32) -> f32 {
    font.glyph_metrics(&[]).scale(size).advance_width(id)
}

/// Joiners, direction marks, soft hyphens and variation selectors.
fn is_invisible(character: char) -> bool {
    character.category() == Category::Format || matches!(character, '\u{fe00}'..='\u{fe0f}')
}

fn picture(image: &Image) -> Result<Pixmap> {
    let colors = match (image.content, image.source) {
        (Content::Mask, _) => image
            .data
            .iter()
            .map(|&coverage| [coverage; 4].into())
            .collect(),
        // Layers are composed premultiplied, but bitmaps come straight from a PNG.
        (_, source) => {
            let colors = image
                .data
                .as_chunks()
                .0
                .iter()
                .map(|&texel| Color::from(texel));
            match source {
                Source::ColorOutline(_) => colors.collect(),
                _ => colors.map(Color::premultiplied).collect(),
            }
        }
    };
    Pixmap::from_colors(image.placement.width, image.placement.height, colors)
}
