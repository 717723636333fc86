//! Skia. Its memory is labelled with its native channel order, for which it has its fastest loops.

use anyhow::{Context, Result};
use cna_core::{BlendState, Matrix, Pixmap, SamplerState};
use cna_tests::workloads::{Animation, Instance, Layer};
use skia_safe::{
    AlphaType, Bitmap, BlendMode, Canvas, Color, ColorType, Data, FilterMode, Image, ImageInfo,
    Paint, RSXform, Rect, TileMode, images,
};

use super::{Cells, Peer, Ways, is_opaque, is_solid, weighted_by_alpha};

/// Which sprites get a call of their own. The others go through `draw_atlas`, the one call that tints.
#[derive(Clone, Copy)]
enum Alone {
    /// Only those that repeat their texture.
    Repeating,
    Untinted,
}

struct Skia {
    alone: Alone,
    info: ImageInfo,
    target: Pixmap,
    /// Each texture as it is, and as Additive needs it.
    atlases: Vec<[Image; 2]>,
    cells: Cells<Image>,
    run: Run,
}

#[derive(Default)]
struct Run {
    texture: usize,
    transforms: Vec<RSXform>,
    sources: Vec<Rect>,
    colors: Vec<Color>,
}

pub(crate) fn ways(frame: &Animation) -> Result<Ways> {
    skia_safe::graphics::init();
    let mut probe = Bitmap::new();
    probe.alloc_n32_pixels((1, 1), false);
    Ok(vec![
        Box::new(Skia::new(frame, Alone::Repeating, ColorType::RGBA8888)?),
        Box::new(Skia::new(frame, Alone::Untinted, probe.color_type())?),
    ])
}

impl Skia {
    fn new(frame: &Animation, alone: Alone, order: ColorType) -> Result<Self> {
        let info = |pixmap: &Pixmap, alpha| {
            let size = (pixmap.width() as i32, pixmap.height() as i32);
            ImageInfo::new(size, order, alpha, None)
        };
        let image = |pixmap: Pixmap| {
            let alpha = match is_opaque(&pixmap) {
                true => AlphaType::Opaque,
                false => AlphaType::Premul,
            };
            let (info, data) = (info(&pixmap, alpha), Data::new_copy(pixmap.bytes()));
            images::raster_from_data(&info, data, info.min_row_bytes()).context("an empty image")
        };
        let atlases = frame.textures.iter().map(|texture| {
            let pixmap = texture.to_pixmap();
            Ok([image(pixmap.clone())?, image(weighted_by_alpha(pixmap))?])
        });
        let target = Pixmap::new(frame.size.0, frame.size.1)?;
        Ok(Self {
            alone,
            info: info(&target, AlphaType::Premul),
            target,
            atlases: atlases.collect::<Result<_>>()?,
            cells: Cells::new(frame, image)?,
            run: Run::default(),
        })
    }
}

impl Peer for Skia {
    fn draw(&mut self, frame: &Animation) -> Result<()> {
        self.target.fill(frame.clear);
        let canvas = Canvas::from_raster_direct(&self.info, self.target.bytes_mut(), None, None);
        let canvas = canvas.context("no canvas")?;
        let swaps = self.info.color_type() == ColorType::BGRA8888;
        for layer in &frame.layers {
            let is_additive = layer.options.blend == BlendState::ADDITIVE;
            let mut paint = Paint::default();
            if is_additive {
                paint.set_blend_mode(BlendMode::Plus);
            }
            let flush = |run: &mut Run| {
                let atlas = &self.atlases[run.texture][usize::from(is_additive)];
                run.flush(&canvas, atlas, filter(layer), &paint);
            };
            for sprite in layer.paint_order() {
                let matrix = sprite.matrix() * layer.options.transform;
                let is_alone = layer.options.sampler == SamplerState::LINEAR_WRAP
                    || matches!(self.alone, Alone::Untinted)
                        && sprite.color == cna_core::Color::WHITE
                        && matrix.is_axis_aligned();
                if is_alone || sprite.texture != self.run.texture {
                    flush(&mut self.run);
                }
                if is_alone {
                    draw_alone(
                        &canvas,
                        self.cells.of(sprite),
                        sprite,
                        matrix,
                        layer,
                        &paint,
                    );
                } else {
                    self.run.push(sprite, matrix, swaps);
                }
            }
            flush(&mut self.run);
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<Pixmap> {
        Ok(self.target.clone())
    }
}

impl Run {
    fn push(&mut self, sprite: &Instance, matrix: Matrix, swaps: bool) {
        let (corner, mut size) = (sprite.source.position(), sprite.source.size());
        let mut step = matrix.x_axis();
        // One clamped texel fills a rectangle of any size, which gives a line its two scales.
        if is_solid(sprite) {
            (size, step) = (sprite.scale, step / sprite.scale.x);
        }
        let cna_core::Color { r, g, b, .. } = sprite.color;
        self.texture = sprite.texture;
        (self.transforms).push(RSXform::new(step.x, step.y, (matrix.m41, matrix.m42)));
        (self.sources).push(Rect::from_xywh(corner.x, corner.y, size.x, size.y));
        self.colors.push(match swaps {
            true => Color::from_rgb(b, g, r),
            false => Color::from_rgb(r, g, b),
        });
    }

    fn flush(&mut self, canvas: &Canvas, atlas: &Image, mut filter: FilterMode, paint: &Paint) {
        if self.transforms.is_empty() {
            return;
        }
        let is_whole = |value: f32| value == value as i32 as f32;
        let is_exact = |it: &RSXform| it.scos == 1.0 && is_whole(it.tx) && is_whole(it.ty);
        if atlas.width() == 1 || self.transforms.iter().all(is_exact) {
            filter = FilterMode::Nearest;
        }
        let is_tinted = self.colors.iter().any(|&color| color != Color::WHITE);
        canvas.draw_atlas(
            atlas,
            &self.transforms,
            &self.sources,
            is_tinted.then_some(&self.colors[..]),
            BlendMode::Modulate,
            filter,
            None,
            paint,
        );
        self.transforms.clear();
        self.sources.clear();
        self.colors.clear();
    }
}

fn draw_alone(
    canvas: &Canvas,
    cell: &Image,
    sprite: &Instance,
    matrix: Matrix,
    layer: &Layer,
    paint: &Paint,
) {
    let size = matrix.transform_vector(sprite.source.size());
    let area = Rect::from_xywh(matrix.m41, matrix.m42, size.x, size.y);
    if layer.options.sampler == SamplerState::LINEAR_WRAP {
        let matrix = skia_safe::Matrix::from_affine(&matrix.to_array());
        let repeat = (TileMode::Repeat, TileMode::Repeat);
        let mut paint = paint.clone();
        paint.set_shader(cell.to_shader(repeat, filter(layer), &matrix));
        canvas.draw_rect(area, &paint);
    } else {
        canvas.draw_image_rect_with_sampling_options(cell, None, area, filter(layer), paint);
    }
}

fn filter(layer: &Layer) -> FilterMode {
    match layer.options.sampler {
        SamplerState::POINT_CLAMP => FilterMode::Nearest,
        _ => FilterMode::Linear,
    }
}
