//! The JSON of a scene file, and its meaning in cna's types.

use std::fmt::Debug;

use anyhow::{Context, Result, bail};
use cna_core::{
    Blend, BlendEquation, BlendFunction, BlendState, ColorWriteChannels, Matrix, SamplerState,
    SpriteEffects, SpriteSortMode, TextureAddressMode, TextureFilter,
};
use serde::Deserialize;

use crate::{Options, Sprite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneJson {
    pub(super) name: String,
    pub(super) size: (u32, u32),
    pub(super) clear: [u8; 4],
    pub(super) batches: Vec<BatchJson>,
    pub(super) reference: Option<String>,
    pub(super) tolerance: Option<u8>,
    #[serde(default)]
    pub(super) outliers: usize,
    #[serde(default)]
    pub(super) ignore: Vec<[i32; 4]>,
    #[serde(rename = "note")]
    _note: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BatchJson {
    sort: Option<String>,
    blend: Option<NamedOr<BlendJson>>,
    sampler: Option<NamedOr<SamplerJson>>,
    pub(super) viewport: Option<[i32; 4]>,
    pub(super) scissor: Option<[i32; 4]>,
    transform: Option<[f32; 6]>,
    pub(super) draws: Vec<DrawJson>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a preset's name, or an object with the parts of the state"
)]
enum NamedOr<T> {
    Preset(String),
    Custom(T),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlendJson {
    color: [String; 3],
    alpha: [String; 3],
    factor: Option<[u8; 4]>,
    write: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SamplerJson {
    filter: String,
    address_u: String,
    address_v: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DrawJson {
    pub(super) texture: Option<String>,
    pub(super) font: Option<String>,
    pub(super) font_size: Option<f32>,
    pub(super) text: Option<String>,
    position: Option<[f32; 2]>,
    destination: Option<[f32; 4]>,
    source: Option<[i32; 4]>,
    color: Option<[u8; 4]>,
    #[serde(default)]
    rotation: f32,
    #[serde(default)]
    origin: [f32; 2],
    scale: Option<[f32; 2]>,
    #[serde(default)]
    effects: Vec<String>,
    #[serde(default)]
    depth: f32,
}

/// One line of `measure.json`.
#[derive(Deserialize)]
pub(super) struct MeasureJson {
    pub(super) font: String,
    pub(super) text: String,
    pub(super) size: [f32; 2],
}

impl BatchJson {
    pub(super) fn options(&self) -> Result<Options> {
        let mut options = Options::LINEAR;
        if let Some(sort) = &self.sort {
            options.sort = variant(sort, SpriteSortMode::ALL)?;
        }
        if let Some(blend) = &self.blend {
            options.blend = blend_state(blend)?;
        }
        if let Some(sampler) = &self.sampler {
            options.sampler = sampler_state(sampler)?;
        }
        Ok(options.transform(self.transform.map(Matrix::from).unwrap_or_default()))
    }
}

impl DrawJson {
    pub(super) fn sprite(&self) -> Result<Sprite> {
        let mut sprite = match (self.position, self.destination) {
            (Some([x, y]), None) => Sprite::at(x, y),
            (None, Some([x, y, width, height])) => Sprite::to(x, y, width, height),
            _ => bail!("a draw needs either a position or a destination"),
        };
        let flips = [
            ("FlipHorizontally", SpriteEffects::FLIP_HORIZONTALLY),
            ("FlipVertically", SpriteEffects::FLIP_VERTICALLY),
        ];
        for name in &self.effects {
            sprite.effects |= look_up(name, &flips)?;
        }
        Ok(Sprite {
            source: self.source.map(Into::into),
            color: self.color.map_or(sprite.color, Into::into),
            rotation: self.rotation,
            origin: self.origin,
            scale: self.scale.unwrap_or(sprite.scale),
            depth: self.depth,
            ..sprite
        })
    }
}

fn blend_state(json: &NamedOr<BlendJson>) -> Result<BlendState> {
    let presets = [
        ("AlphaBlend", BlendState::ALPHA_BLEND),
        ("Opaque", BlendState::OPAQUE),
        ("Additive", BlendState::ADDITIVE),
        ("NonPremultiplied", BlendState::NON_PREMULTIPLIED),
    ];
    let channels = [
        ("R", ColorWriteChannels::RED),
        ("G", ColorWriteChannels::GREEN),
        ("B", ColorWriteChannels::BLUE),
        ("A", ColorWriteChannels::ALPHA),
    ];
    let custom = match json {
        NamedOr::Preset(name) => return look_up(name, &presets),
        NamedOr::Custom(custom) => custom,
    };
    let equation = |[source, destination, function]: &[String; 3]| -> Result<_> {
        Ok(BlendEquation::new(
            variant(source, Blend::ALL)?,
            variant(destination, Blend::ALL)?,
            variant(function, BlendFunction::ALL)?,
        ))
    };
    let letters = custom.write.as_deref().unwrap_or("RGBA").chars();
    let write = letters.map(|letter| look_up(&letter.to_string(), &channels));
    Ok(BlendState {
        color: equation(&custom.color)?,
        alpha: equation(&custom.alpha)?,
        factor: custom.factor.unwrap_or([255; 4]).into(),
        write: write.collect::<Result<_>>()?,
    })
}

fn sampler_state(json: &NamedOr<SamplerJson>) -> Result<SamplerState> {
    use TextureAddressMode::{Clamp, Mirror, Wrap};
    let presets = [
        ("LinearClamp", SamplerState::LINEAR_CLAMP),
        ("LinearWrap", SamplerState::LINEAR_WRAP),
        ("PointClamp", SamplerState::POINT_CLAMP),
        ("PointWrap", SamplerState::POINT_WRAP),
        ("AnisotropicClamp", SamplerState::ANISOTROPIC_CLAMP),
        ("AnisotropicWrap", SamplerState::ANISOTROPIC_WRAP),
    ];
    match json {
        NamedOr::Preset(name) => look_up(name, &presets),
        NamedOr::Custom(custom) => Ok(SamplerState {
            filter: variant(&custom.filter, TextureFilter::ALL)?,
            address_u: variant(&custom.address_u, [Wrap, Clamp, Mirror])?,
            address_v: variant(&custom.address_v, [Wrap, Clamp, Mirror])?,
            ..SamplerState::default()
        }),
    }
}

/// cna's enums have XNA's names for their variants.
fn variant<T: Copy + Debug, const N: usize>(name: &str, all: [T; N]) -> Result<T> {
    look_up(name, &all.map(|value| (format!("{value:?}"), value)))
}

fn look_up<T: Copy>(name: &str, table: &[(impl AsRef<str>, T)]) -> Result<T> {
    let found = table.iter().find(|entry| entry.0.as_ref() == name);
    found.map(|entry| entry.1).with_context(|| {
        let names: Vec<_> = table.iter().map(|entry| entry.0.as_ref()).collect();
        format!("{name:?} is none of {}", names.join(", "))
    })
}
