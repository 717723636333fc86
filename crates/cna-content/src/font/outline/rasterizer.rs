use cna_core::{Color, Glyph, GlyphImage, GlyphSource, Pixmap, Result, vec2};
use skrifa::attribute::Weight;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{GlyphId16, MetadataProvider};
use swash::scale::image::{Content, Image};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Angle, Transform};

use super::kerning::Kerning;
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
    /// One for each face.
    kerning: Vec<Kerning>,
}

impl Rasterizer {
    pub(super) fn new(faces: Vec<Face>, size: f32, baseline: f32, style: Style) -> Result<Self> {
        let kerning = faces
            .iter()
            .map(|face| Ok(Kerning::new(&face.tables()?)))
            .collect::<Result<_>>()?;
        Ok(Self {
            faces,
            size,
            baseline,
            style,
            scaling: ScaleContext::new(),
            kerning,
        })
    }

    /// The first face that has a character, and its glyph there.
    fn find(&self, character: char) -> Option<(usize, GlyphId16)> {
        self.faces.iter().enumerate().find_map(|(index, face)| {
            let id = face
                .tables()
                .ok()?
                .charmap()
                .map(character)?
                .try_into()
                .ok()?;
            (id != GlyphId16::NOTDEF).then_some((index, id))
        })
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
            None if character == char::REPLACEMENT_CHARACTER => (0, GlyphId16::NOTDEF),
            None if character.is_whitespace() && character != ' ' => return self.make(' '),
            None => return Ok(None),
        };
        let (font, tables) = (self.faces[face].font(), self.faces[face].tables()?);
        let attributes = tables.attributes();
        let thickening = if self.style.bold && attributes.weight < Weight::SEMI_BOLD {
            self.size / 48.0
        } else {
            0.0
        };
        let slant = (self.style.italic && attributes.style == skrifa::attribute::Style::Normal)
            .then(|| Transform::skew(Angle::from_degrees(12.0), Angle::ZERO));
        let metrics = tables.glyph_metrics(Size::new(self.size), LocationRef::default());
        let advance = (metrics.advance_width(id.into()).unwrap_or(0.0) + 2.0 * thickening).round();
        let id = id.to_u16();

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

    fn kern(&self, left: char, right: char) -> Option<f32> {
        let ((face, left), (right_face, right)) = (self.find(left)?, self.find(right)?);
        let tables = self.faces[face]
            .tables()
            .ok()
            .filter(|_| face == right_face)?;
        let units = self.kerning[face].between(&tables, left, right)?;
        Some((units * self.size / f32::from(tables.head().ok()?.units_per_em())).round())
    }
}

impl GlyphSource for Rasterizer {
    fn glyph(&mut self, character: char) -> Result<Option<GlyphImage>> {
        TTF.guard(|| self.make(character))?
    }

    fn kerning(&mut self, left: char, right: char) -> f32 {
        self.kern(left, right).unwrap_or(0.0)
    }
}

/// Soft hyphens, joiners, direction marks, variation selectors and tags.
fn is_invisible(character: char) -> bool {
    matches!(u32::from(character), 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xfe00..=0xfe0f | 0xfeff | 0xe_0000..=0xe_01ef)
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
