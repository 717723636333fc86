use std::collections::BTreeMap;
use std::sync::Arc;

use crate::render::TextureSnapshot;
use crate::{Color, Matrix, SamplerState, Texture2D, Vector2};

/// A fragment shader in SkSL that colours every sprite of a batch.
///
/// The source defines one function, whose result is blended in place of `texel * tint`. `uv` runs
/// from 0 to 1 across the sprite's whole texture, and `pixel` is the position in the target.
///
/// ```
/// # use cna_core::Effect;
/// let mut grey = Effect::new(
///     "uniform half amount;
///      half4 effect(half4 texel, half4 tint, float2 uv, float2 pixel) {
///          half light = dot(texel.rgb, half3(0.3, 0.59, 0.11));
///          return half4(mix(texel.rgb, half3(light), amount), texel.a) * tint;
///      }",
/// );
/// grey.set("amount", 0.8);
/// ```
///
/// To read the sprite's texture elsewhere, declare `uniform shader sprite;` and call
/// `sprite.eval(uv)`.
///
/// An effect is a plain value, and a batch keeps the uniforms that it began with. Only renderers
/// with [`Capabilities::effects`](crate::Capabilities::effects) can draw one. They check the source
/// and the names when the batch is drawn, so a mistake is an [`Error::Effect`](crate::Error::Effect)
/// from [`SpriteBatch::end`](crate::SpriteBatch::end).
#[derive(Clone, Debug)]
pub struct Effect {
    source: Arc<str>,
    uniforms: BTreeMap<Arc<str>, Uniform>,
    textures: BTreeMap<Arc<str>, (Texels, SamplerState)>,
}

#[derive(Clone, Debug)]
enum Texels {
    Current(Texture2D),
    Fixed(TextureSnapshot),
}

impl Texels {
    fn snapshot(&self) -> TextureSnapshot {
        match self {
            Self::Current(texture) => texture.snapshot(),
            Self::Fixed(snapshot) => snapshot.clone(),
        }
    }
}

impl Effect {
    /// An effect from its source, which the renderer compiles when a batch first uses it.
    pub fn new(source: impl Into<Arc<str>>) -> Self {
        Self {
            source: source.into(),
            uniforms: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    /// The SkSL source.
    pub fn source(&self) -> &Arc<str> {
        &self.source
    }

    /// Gives a uniform its value. One that is never set is zero.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) -> &mut Self {
        self.uniforms.insert(name.into(), value.into());
        self
    }

    /// Gives a `uniform shader` its texture, which `eval` reads at 0 to 1 on both axes.
    ///
    /// Its texels are read when a batch is drawn, as a sprite's are, and it may be the bound render
    /// target. Of the sampler's filter, the part for enlarging applies.
    pub fn set_texture(
        &mut self,
        name: &str,
        texture: &Texture2D,
        sampler: SamplerState,
    ) -> &mut Self {
        self.textures
            .insert(name.into(), (Texels::Current(texture.clone()), sampler));
        self
    }

    /// The uniforms that were set, by name.
    pub fn uniforms(&self) -> impl Iterator<Item = (&str, &Uniform)> {
        self.uniforms.iter().map(|(name, value)| (&**name, value))
    }

    /// The textures that were set, by name.
    pub fn textures(&self) -> impl Iterator<Item = (&str, TextureSnapshot, SamplerState)> {
        self.textures
            .iter()
            .map(|(name, (texels, sampler))| (&**name, texels.snapshot(), *sampler))
    }

    /// A copy whose textures stay as they are now. The device hands this to its renderer, which
    /// could not read a bound target while drawing into it.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        let mut copy = self.clone();
        for (texels, _) in copy.textures.values_mut() {
            *texels = Texels::Fixed(texels.snapshot());
        }
        copy
    }
}

/// The value of one of an [`Effect`]'s uniforms: as many numbers as its type holds.
///
/// A [`Color`] is a `half4` in 0..=1, a [`Matrix`] is a `float3x3`, and a Rust array or slice fills
/// a vector, a matrix column by column, or an array.
#[derive(Clone, Debug, PartialEq)]
pub enum Uniform {
    /// For `float`, `half` and what is made of them.
    Floats(Arc<[f32]>),
    /// For `int` and what is made of it.
    Ints(Arc<[i32]>),
}

macro_rules! uniform_from_numbers {
    ($number:ty, $variant:ident) => {
        impl From<$number> for Uniform {
            fn from(number: $number) -> Self {
                [number].into()
            }
        }

        impl<const N: usize> From<[$number; N]> for Uniform {
            fn from(numbers: [$number; N]) -> Self {
                Self::$variant(numbers.into())
            }
        }

        impl From<&[$number]> for Uniform {
            fn from(numbers: &[$number]) -> Self {
                Self::$variant(numbers.into())
            }
        }
    };
}

uniform_from_numbers!(f32, Floats);
uniform_from_numbers!(i32, Ints);

impl From<Vector2> for Uniform {
    fn from(vector: Vector2) -> Self {
        vector.to_array().into()
    }
}

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        color.to_floats().into()
    }
}

impl From<Matrix> for Uniform {
    fn from(m: Matrix) -> Self {
        [m.m11, m.m12, 0.0, m.m21, m.m22, 0.0, m.m41, m.m42, 1.0].into()
    }
}
