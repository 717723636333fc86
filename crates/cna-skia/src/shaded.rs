//! The general way to draw a sprite: its pixels, filled with a shader of its own.

use cna_core::render::{Batch, DAffine2, DVec2, Filter};
use cna_core::{Rectangle, Result, TextureAddressMode};
use skia_safe::{
    BlendMode, Canvas, Color, ColorType, Matrix, Rect, Shader, color_filters, shaders,
};

use crate::atlas::MAX_REACH;
use crate::blend::{Paints, split_tint};
use crate::coverage::outline;
use crate::effects::BoundEffect;
use crate::made;
use crate::pixels::{self, Order};
use crate::sprite::{Sprite, position, size};

/// Skia inverts a shader's matrix in floats. Steps outside this range, in texels a pixel, would
/// overflow there, and show one texel or mere noise whatever their size.
const STEP_RANGE: (f64, f64) = (1e-12, 1e5);

/// Skia wraps a filter tap that is a rounding error short of the texture's end. A half turn puts whole
/// columns there, so filtered samples are moved on by this many texels.
const SEAM_CLEARANCE: f64 = 1.0 / 1024.0;

pub(crate) fn draw(
    canvas: &Canvas,
    batch: &Batch<'_>,
    sprite: &Sprite<'_>,
    paints: &mut Paints,
    effect: Option<&mut BoundEffect>,
) -> Result<()> {
    let Some(mut to_texel) = sprite.placement.target_to_source(sprite.quad.source) else {
        return Ok(());
    };
    to_texel.translation =
        to_texel.transform_point2(sprite.sample_offset()) + position(sprite.quad.source);
    let (samples, reach) = samples(batch, sprite, to_texel)?;
    let mut paint;
    if let Some(effect) = effect {
        paint = paints.with_gain(u8::MAX)?;
        paint.set_shader(effect.shader(batch, sprite, samples, to_texel)?);
    } else {
        let (color, alpha_gain) = split_tint(sprite.quad.tint);
        paint = if reach <= MAX_REACH {
            paints.with_gain(alpha_gain)?
        } else {
            paints.in_floats(alpha_gain)?
        };
        paint.set_shader(samples);
        // In its native order, only a filter keeps Skia from its older bilinear code with 16 steps.
        if color != Color::WHITE || pixels::native_color_type() == ColorType::RGBA8888 {
            paint.set_color_filter(color_filters::blend(color, BlendMode::Modulate));
        }
    }
    if sprite.placement.is_axis_aligned() {
        canvas.draw_irect(pixels::irect(sprite.bounds), &paint);
    } else {
        canvas.draw_path(&outline(&sprite.placement, sprite.bounds), &paint);
    }
    Ok(())
}

/// The sprite's samples at target positions, and the largest texel coordinate that Skia will meet.
fn samples(batch: &Batch<'_>, sprite: &Sprite<'_>, to_texel: DAffine2) -> Result<(Shader, f64)> {
    let source = sprite.quad.source;
    let fenced = sprite.is_fenced(batch);
    let (window, modes) = if fenced && sprite.is_inside_texture() {
        (source, [TextureAddressMode::Clamp; 2])
    } else {
        (sprite.texture_bounds, sprite.address_modes(batch))
    };
    let anchor = position(sprite.bounds) + 0.5 * size(sprite.bounds);
    let origin = position(window) + whole_periods(to_texel.transform_point2(anchor), window, modes);
    let mut to_window = DAffine2::from_translation(-origin) * to_texel;
    if sprite.filter == Filter::Point {
        to_window = steepened(to_window, anchor, size(sprite.bounds));
    } else {
        to_window.translation += SEAM_CLEARANCE * repeats(modes);
    }
    let to_window = tamed(to_window, anchor);
    let reach = to_window.transform_point2(anchor).abs()
        + to_window.matrix2.abs() * (0.5 * size(sprite.bounds));

    // SAFETY: the shader is drawn only for this sprite, and the batch holds the texture.
    let image = unsafe { pixels::image(batch.texture(sprite.quad), window, Order::Rgba) }?;
    let sampling = pixels::sampling(sprite.filter);
    let mut shader = image.to_shader(pixels::tile_modes(modes), sampling, None);
    if fenced && window != source {
        let first = (position(source) - origin + 0.5).as_vec2();
        let last = (position(source) + size(source) - origin - 0.5).as_vec2();
        let centres = Rect::new(first.x, first.y, last.x, last.y);
        shader = shader.and_then(|shader| shaders::coord_clamp(shader, centres));
    }
    let [a, b, c, d, x, y] = to_window.inverse().as_affine2().to_cols_array();
    let to_target = Matrix::from_affine(&[a, b, c, d, x, y]);
    let shader = made(shader, "an image shader")?.with_local_matrix(&to_target);
    Ok((shader, reach.max_element()))
}

/// The start of the repetition that `texel` is in. Leaving it out keeps far scrolling precise.
fn whole_periods(texel: DVec2, window: Rectangle, modes: [TextureAddressMode; 2]) -> DVec2 {
    let period = 2.0 * size(window);
    (texel / period).floor() * period * repeats(modes)
}

/// 1 on each axis that wraps or mirrors, else 0.
fn repeats(modes: [TextureAddressMode; 2]) -> DVec2 {
    modes
        .map(|mode| f64::from(mode != TextureAddressMode::Clamp))
        .into()
}

/// Where `pixels` round `anchor` show only a sliver of a texel or two, a float cannot tell on which
/// side of their boundary a sample is. This map picks the same texels as `map`, in longer steps.
fn steepened(map: DAffine2, anchor: DVec2, pixels: DVec2) -> DAffine2 {
    let centre = map.transform_point2(anchor);
    let boundary = centre.round();
    let reach = (centre - boundary).abs() + map.matrix2.abs() * pixels;
    let gain = (0.5 / reach).max(DVec2::ONE);
    let mut steep = DAffine2::from_scale(gain) * map;
    steep.translation = boundary + (centre - boundary) * gain - steep.matrix2 * anchor;
    steep
}

/// `map` with each texel coordinate's step brought into [`STEP_RANGE`], and the same at `anchor`.
fn tamed(map: DAffine2, anchor: DVec2) -> DAffine2 {
    let step = map.matrix2.x_axis.abs().max(map.matrix2.y_axis.abs());
    let allowed = step.clamp(DVec2::splat(STEP_RANGE.0), DVec2::splat(STEP_RANGE.1));
    let mut tamed = DAffine2::from_scale(allowed / step) * map;
    tamed.translation = map.transform_point2(anchor) - tamed.matrix2 * anchor;
    tamed
}
