use cna_core::render::{Batch, Filter, Quad, TextureSnapshot};
use cna_core::{BlendState, Color, Pixmap, Rectangle, SamplerState, TextureAddressMode};

use crate::tint::TintSplitter;
use crate::{Form, Gutter, TextureCache};

/// What one remembered answer weighs, and what all of them may.
const ANSWER_BYTES: usize = 64;
const ANSWERS_LIMIT: usize = 4 << 20;

/// The blends that engines have modes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preset {
    /// [`BlendState::OPAQUE`].
    Opaque,
    /// [`BlendState::ALPHA_BLEND`].
    AlphaBlend,
    /// [`BlendState::NON_PREMULTIPLIED`].
    NonPremultiplied,
    /// [`BlendState::ADDITIVE`].
    Additive,
}

impl Preset {
    /// The batch's blend, or `None` if all of it is assisted: it has another blend, a write mask or a
    /// slanted clip.
    #[inline]
    pub fn of(batch: &Batch<'_>) -> Option<Self> {
        [
            (BlendState::ALPHA_BLEND, Self::AlphaBlend),
            (BlendState::ADDITIVE, Self::Additive),
            (BlendState::NON_PREMULTIPLIED, Self::NonPremultiplied),
            (BlendState::OPAQUE, Self::Opaque),
        ]
        .into_iter()
        .find(|(blend, _)| batch.blend.is_like(blend) && batch.slanted_clip.is_none())
        .map(|(_, preset)| preset)
    }

    /// The form of copy for an engine that takes straight alpha and shows no alpha, as browsers do.
    #[inline]
    pub fn straight_form(self) -> Form {
        match self {
            Self::Opaque => Form::Opaque,
            Self::AlphaBlend => Form::Unpremultiplied,
            Self::NonPremultiplied | Self::Additive => Form::Raw,
        }
    }
}

/// How an engine gets a quad's colour right. Under AlphaBlend, alpha comes out right too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The tint of the copy to draw. It is opaque.
    pub color: Color,
    /// The opacity to draw it with, in 0..=1.
    pub fade: f32,
    /// Whether the engine may multiply colour by alpha before it filters. NonPremultiplied and
    /// Additive filter first, which shows where both change sharply. If this is false, the two must
    /// be filtered apart: a [`Form::Opaque`] copy, masked by a [`Form::Mask`] one.
    pub separable: bool,
}

/// Decides which quads an engine can draw, and how. It remembers what it has seen of each texture.
#[derive(Debug)]
pub struct Planner {
    tints: TintSplitter,
    answers: TextureCache<(Flaw, Region), bool>,
}

/// What an engine with premultiplied pixels gets wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flaw {
    ColorAboveAlpha,
    SharpEdge,
}

/// The texels that a draw can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Region {
    area: Rectangle,
    address: [TextureAddressMode; 2],
}

impl Default for Planner {
    fn default() -> Self {
        let mut answers = TextureCache::default();
        answers.set_limit(ANSWERS_LIMIT);
        Self {
            tints: TintSplitter::default(),
            answers,
        }
    }
}

impl Planner {
    /// How to draw a quad that is sampled with `filter`, or `None` if it is assisted: under
    /// AlphaBlend, its tint or a texel that it reads has colour above alpha.
    #[inline]
    pub fn plan(
        &mut self,
        preset: Preset,
        batch: &Batch<'_>,
        quad: &Quad,
        filter: Filter,
    ) -> Option<Plan> {
        let tint = quad.tint;
        let brightest = tint.r.max(tint.g).max(tint.b);
        let unit = |level: u8| f32::from(level) / 255.0;
        let mut has = |flaw| {
            let texture = batch.texture(quad);
            let region = Region::new(
                quad.source,
                texture.pixmap().bounds(),
                filter,
                &batch.sampler,
            );
            has_flaw(&mut self.answers, texture, flaw, region)
        };
        let separable = match preset {
            Preset::AlphaBlend if brightest > tint.a || has(Flaw::ColorAboveAlpha) => return None,
            Preset::AlphaBlend | Preset::Opaque => true,
            _ => filter == Filter::Point || !has(Flaw::SharpEdge),
        };
        let (color, fade) = match preset {
            Preset::Opaque => (Color { a: 255, ..tint }, 1.0),
            Preset::AlphaBlend => (self.tints.color_of(tint), unit(tint.a)),
            Preset::NonPremultiplied => (Color { a: 255, ..tint }, unit(tint.a)),
            // Nothing is covered, so darkening is fading too.
            Preset::Additive => (
                self.tints.color_of(Color {
                    a: brightest,
                    ..tint
                }),
                unit(tint.a) * unit(brightest),
            ),
        };
        Some(Plan {
            color,
            fade,
            separable,
        })
    }

    /// Ends the frame, as [`TextureCache::sweep`] does.
    pub fn sweep(&mut self) {
        self.answers.sweep();
    }
}

fn has_flaw(
    answers: &mut TextureCache<(Flaw, Region), bool>,
    texture: &TextureSnapshot,
    flaw: Flaw,
    region: Region,
) -> bool {
    if let Some(&mut answer) = answers.get(texture, &(flaw, region)) {
        return answer;
    }
    let answer = flaw.is_in(texture.pixmap(), region);
    *answers.insert(texture, (flaw, region), answer, ANSWER_BYTES)
}

impl Region {
    /// The area is cut to at most a period and a texel, so looking costs no more than the texture.
    #[inline]
    fn new(source: Rectangle, texture: Rectangle, filter: Filter, sampler: &SamplerState) -> Self {
        let reach = i64::from(Gutter::of(filter, sampler) == Gutter::Neighbours);
        let axis = |start: i32, length: i32, size: i32, address| {
            let (start, size) = (i64::from(start) - reach, i64::from(size));
            let end = start + i64::from(length) + 2 * reach;
            let (start, end) = match address {
                TextureAddressMode::Clamp => (start.clamp(0, size - 1), end.clamp(1, size)),
                _ if start >= -1 && end <= size + 1 => (start, end),
                TextureAddressMode::Wrap => (0, size + 1),
                TextureAddressMode::Mirror => (0, size),
            };
            (start as i32, end as i32)
        };
        let (left, right) = axis(source.x, source.width, texture.width, sampler.address_u);
        let (top, bottom) = axis(source.y, source.height, texture.height, sampler.address_v);
        Self {
            area: Rectangle::from_edges(left, top, right, bottom),
            address: [sampler.address_u, sampler.address_v],
        }
    }
}

impl Flaw {
    fn is_in(self, pixmap: &Pixmap, Region { area, address }: Region) -> bool {
        let (width, height) = (pixmap.width(), pixmap.height());
        let inside = area.x.max(0) as usize..area.right().min(width as i32) as usize;
        let (mut row, mut above) = (Vec::new(), Vec::new());
        (area.y..area.bottom()).any(|y| {
            let start = (address[1].resolve(y.into(), height) * width) as usize;
            let texels = &pixmap.pixels()[start..][..width as usize];
            let beyond = |x: i32| texels[address[0].resolve(x.into(), width) as usize];
            std::mem::swap(&mut row, &mut above);
            row.clear();
            row.extend((area.x..0).map(beyond));
            row.extend_from_slice(&texels[inside.clone()]);
            row.extend((width as i32..area.right()).map(beyond));
            match self {
                Self::ColorAboveAlpha => row.iter().fold(false, |found, texel| {
                    found | (texel.r > texel.a) | (texel.g > texel.a) | (texel.b > texel.a)
                }),
                Self::SharpEdge => has_sharp_pair(&row, &row[1..]) || has_sharp_pair(&row, &above),
            }
        })
    }
}

/// Halfway between two texels, the two orders differ by a quarter of the step in colour times the
/// step in alpha. Up to one level of that passes.
fn has_sharp_pair(these: &[Color], those: &[Color]) -> bool {
    these.iter().zip(those).fold(false, |found, (a, b)| {
        let color_step =
            a.r.abs_diff(b.r)
                .max(a.g.abs_diff(b.g))
                .max(a.b.abs_diff(b.b));
        found | (u16::from(color_step) * u16::from(a.a.abs_diff(b.a)) > 4 * 255)
    })
}

#[cfg(test)]
mod tests {
    use cna_core::{ColorWriteChannels, Matrix, Texture2D};

    use super::*;

    const GLOW: Color = Color::new(200, 0, 0, 0);

    /// Plans the first two texels of a row.
    fn plan(preset: Preset, texels: [Color; 3], tint: Color, filter: Filter) -> Option<Plan> {
        let textures = [Texture2D::from_colors(3, 1, texels).unwrap().snapshot()];
        let source = Rectangle::new(0, 0, 2, 1);
        let quad = Quad {
            transform: Matrix::IDENTITY,
            source,
            tint,
            texture: 0,
        };
        Planner::default().plan(preset, &Batch::new(source, &textures, &[]), &quad, filter)
    }

    #[test]
    fn a_write_mask_is_no_preset() {
        let batch = |blend| Batch {
            blend,
            ..Batch::new(Rectangle::EMPTY, &[], &[])
        };
        let additive = BlendState::ADDITIVE.with_factor(Color::RED);
        assert_eq!(Preset::of(&batch(additive)), Some(Preset::Additive));
        assert_eq!(
            Preset::of(&batch(additive.with_write(ColorWriteChannels::RED))),
            None
        );
    }

    #[test]
    fn colour_above_alpha_is_assisted_only_where_it_is_read() {
        let texels = [Color::RED, Color::RED, GLOW];
        assert!(plan(Preset::AlphaBlend, texels, Color::WHITE, Filter::Point).is_some());
        assert!(plan(Preset::AlphaBlend, texels, Color::WHITE, Filter::Linear).is_none());
        assert!(plan(Preset::AlphaBlend, texels, GLOW, Filter::Point).is_none());
        assert!(plan(Preset::Additive, texels, GLOW, Filter::Linear).is_some());
    }

    #[test]
    fn each_preset_has_its_own_fade() {
        let grey = Color::new(51, 51, 51, 51);
        for (preset, color, fade) in [
            (Preset::Opaque, Color::rgb(51, 51, 51), 1.0),
            (Preset::AlphaBlend, Color::WHITE, 0.2),
            (Preset::NonPremultiplied, Color::rgb(51, 51, 51), 0.2),
            (Preset::Additive, Color::WHITE, 0.04),
        ] {
            let plan = plan(preset, [Color::RED; 3], grey, Filter::Linear).unwrap();
            assert!(
                plan.color == color && (plan.fade - fade).abs() < 1e-6,
                "{preset:?}"
            );
        }
    }

    #[test]
    fn only_a_filtered_step_in_colour_and_alpha_is_inseparable() {
        let separable = |last, filter| {
            let texels = [Color::RED, Color::RED, last];
            plan(Preset::NonPremultiplied, texels, Color::WHITE, filter)
                .unwrap()
                .separable
        };
        assert!(!separable(Color::TRANSPARENT, Filter::Linear));
        assert!(separable(Color::TRANSPARENT, Filter::Point));
        assert!(separable(Color::new(255, 0, 0, 0), Filter::Linear));
    }
}
