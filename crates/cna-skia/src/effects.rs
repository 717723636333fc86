//! Users' effects: compiled once, checked against their uniforms, and wrapped round each sprite.

use std::sync::Arc;

use cna_core::render::{Batch, DAffine2, TextureSnapshot};
use cna_core::{Effect, Error, Result, SamplerState, Uniform};
use skia_safe::runtime_effect::uniform::Type;
use skia_safe::runtime_effect::{ChildPtr, ChildType};
use skia_safe::{Data, Matrix, RuntimeEffect, Shader, shaders};

use crate::made;
use crate::pixels::{self, Order};
use crate::sprite::{Sprite, size};

const SIGNATURE: &str = "half4 effect(half4 texel, half4 tint, float2 uv, float2 pixel)";

/// Follows the user's source, so that Skia's line numbers are theirs, and so that these uniforms and
/// this shader come last in their lists.
const ENTRY_POINT: &str = "
uniform shader cna_samples;
uniform half4 cna_tint;
uniform float2 cna_to_uv[3];
half4 main(float2 pixel) {
    float2 uv = cna_to_uv[0] * pixel.x + cna_to_uv[1] * pixel.y + cna_to_uv[2];
    return saturate(effect(cna_samples.eval(pixel), cna_tint, uv, pixel));
}";

/// The name under which an effect may ask for the sprite's own texture.
const SPRITE: &str = "sprite";

/// Bounds the programs kept, for a game that generates sources or reloads them as they are edited.
const MAX_PROGRAMS: usize = 256;

/// The outcome of compiling each source, the most recently used last.
#[derive(Debug, Default)]
pub(crate) struct Programs(Vec<(Arc<str>, Result<RuntimeEffect, String>)>);

impl Programs {
    /// An effect's program with its uniforms and textures, ready for one batch.
    pub(crate) fn bind(&mut self, effect: &Effect) -> Result<BoundEffect> {
        let program = self.compiled(effect.source()).map_err(Error::Effect)?;
        let uniforms = uniform_bytes(&program, effect).map_err(Error::Effect)?;
        let textures: Vec<_> = effect.textures().collect();
        let children = children(&program, &textures)?;
        Ok(BoundEffect {
            sprite_slot: program.find_child(SPRITE).map(|child| child.index()),
            program,
            uniforms,
            children,
            _textures: textures.into_iter().map(|(_, texels, _)| texels).collect(),
        })
    }

    fn compiled(&mut self, source: &Arc<str>) -> Result<RuntimeEffect, String> {
        let is_same = |known: &Arc<str>| Arc::ptr_eq(known, source) || known == source;
        let outcome = match self.0.iter().rposition(|(known, _)| is_same(known)) {
            Some(index) => self.0.remove(index).1,
            None => compile(source),
        };
        if self.0.len() == MAX_PROGRAMS {
            drop(self.0.remove(0));
        }
        self.0.push((source.clone(), outcome.clone()));
        outcome
    }
}

fn compile(source: &str) -> Result<RuntimeEffect, String> {
    let source = source.trim_start_matches('\u{feff}');
    RuntimeEffect::make_for_shader(format!("{source}{ENTRY_POINT}"), None).map_err(|_| {
        // The message may be about the entry point, which the user has never seen.
        match RuntimeEffect::make_for_shader(source, None) {
            Err(message) if !message.contains("missing 'main'") => message.trim_end().to_owned(),
            _ => format!(
                "the source must define `{SIGNATURE}`, and neither `main` nor a name that starts with `cna_`"
            ),
        }
    })
}

fn uniform_bytes(program: &RuntimeEffect, effect: &Effect) -> Result<Vec<u8>, String> {
    let declared = || {
        let all = program.uniforms().iter();
        all.filter(|uniform| !uniform.name().starts_with("cna_"))
    };
    let mut bytes = vec![0; program.uniform_size()];
    for (name, value) in effect.uniforms() {
        let uniform = declared()
            .find(|uniform| uniform.name() == name)
            .ok_or_else(|| unknown("uniform", name, declared().map(|it| it.name())))?;
        let (given, given_kind): (&[u8], _) = match value {
            Uniform::Floats(numbers) => (bytemuck::cast_slice(numbers), "float"),
            Uniform::Ints(numbers) => (bytemuck::cast_slice(numbers), "int"),
        };
        let kind = match uniform.ty() {
            Type::Int | Type::Int2 | Type::Int3 | Type::Int4 => "int",
            _ => "float",
        };
        if given_kind != kind || given.len() != uniform.size_in_bytes() {
            return Err(format!(
                "uniform `{name}`{} takes {}, but was given {}",
                on_line(effect.source(), name),
                count(uniform.size_in_bytes(), kind),
                count(given.len(), given_kind),
            ));
        }
        bytes[uniform.offset()..][..given.len()].copy_from_slice(given);
    }
    Ok(bytes)
}

fn count(bytes: usize, kind: &str) -> String {
    match bytes / size_of::<f32>() {
        1 => format!("1 {kind}"),
        numbers => format!("{numbers} {kind}s"),
    }
}

/// Where a uniform is declared, for a message. Skia keeps no positions.
fn on_line(source: &str, name: &str) -> String {
    let declares = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        let mut words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word == "uniform") && words.any(|word| word == name)
    };
    let line = source.lines().position(declares);
    line.map_or_else(String::new, |line| format!(" on line {}", line + 1))
}

fn unknown<'a>(what: &str, name: &str, declared: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = declared.map(|name| format!("`{name}`")).collect();
    let names = match names.is_empty() {
        true => "none".to_owned(),
        false => names.join(", "),
    };
    format!("there is no {what} `{name}` to set; the source declares {names}")
}

/// A shader for each that the program declares, with stand-ins for those that follow the sprite.
fn children(
    program: &RuntimeEffect,
    textures: &[(&str, TextureSnapshot, SamplerState)],
) -> Result<Vec<ChildPtr>> {
    let is_automatic = |name: &str| name == SPRITE || name.starts_with("cna_");
    let names = || program.children().iter().map(|child| child.name());
    let settable = || names().filter(|name| !is_automatic(name));
    for (name, ..) in textures {
        if !settable().any(|declared| declared == *name) {
            return Err(Error::Effect(unknown("texture", name, settable())));
        }
    }
    let children = program.children().iter().map(|child| {
        let name = child.name();
        if child.ty() != ChildType::Shader {
            let message = format!("`{name}` must be a `uniform shader`");
            return Err(Error::Effect(message));
        }
        match textures.iter().find(|(given, ..)| *given == name) {
            // SAFETY: the shader goes into a `BoundEffect`, which holds the texture too.
            Some((_, texture, sampler)) => Ok(unsafe { unit_shader(texture, sampler) }?.into()),
            None if is_automatic(name) => Ok(shaders::empty().into()),
            None => Err(Error::Effect(format!(
                "shader `{name}` has no texture; give it one with set_texture"
            ))),
        }
    });
    children.collect()
}

/// A whole texture, spread over 0 to 1.
///
/// # Safety
/// The shader must not be drawn once `texture` and its clones are gone.
unsafe fn unit_shader(texture: &TextureSnapshot, sampler: &SamplerState) -> Result<Shader> {
    let bounds = texture.pixmap().bounds();
    // SAFETY: the caller's promise.
    let image = unsafe { pixels::image(texture, bounds, Order::Rgba) }?;
    let texel = bounds.size().recip();
    let shader = image.to_shader(
        pixels::tile_modes([sampler.address_u, sampler.address_v]),
        pixels::sampling(sampler.filter.min_mag().1),
        &Matrix::scale((texel.x, texel.y)),
    );
    made(shader, "an image shader")
}

/// An effect for the length of one batch.
pub(crate) struct BoundEffect {
    program: RuntimeEffect,
    uniforms: Vec<u8>,
    children: Vec<ChildPtr>,
    sprite_slot: Option<usize>,
    /// The memory that `children` read.
    _textures: Vec<TextureSnapshot>,
}

impl BoundEffect {
    /// The effect's colours for one sprite, at target positions.
    pub(crate) fn shader(
        &mut self,
        batch: &Batch<'_>,
        sprite: &Sprite<'_>,
        samples: Shader,
        to_texel: DAffine2,
    ) -> Result<Shader> {
        let to_uv = DAffine2::from_scale(size(sprite.texture_bounds).recip()) * to_texel;
        let mut numbers = [0.0; 10];
        numbers[..4].copy_from_slice(&sprite.quad.tint.to_floats());
        numbers[4..].copy_from_slice(&to_uv.as_affine2().to_cols_array());
        let start = self.uniforms.len() - size_of_val(&numbers);
        self.uniforms[start..].copy_from_slice(bytemuck::bytes_of(&numbers));

        self.children.pop();
        self.children.push(samples.into());
        if let Some(slot) = self.sprite_slot {
            // SAFETY: it is drawn only for this sprite, and the batch holds the texture.
            let texture = unsafe { unit_shader(batch.texture(sprite.quad), &batch.sampler) }?;
            self.children[slot] = texture.into();
        }
        let uniforms = Data::new_copy(&self.uniforms);
        let shader = self.program.make_shader(uniforms, &self.children, None);
        made(shader, "the effect's shader")
    }
}
