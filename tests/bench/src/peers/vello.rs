//! vello_cpu, on its 8-bit pipeline.

use std::sync::Arc;

use anyhow::Result;
use cna_core::{BlendState, Color, Pixmap, SamplerState};
use cna_tests::workloads::Animation;
use vello_cpu::kurbo::{Affine, Rect};
use vello_cpu::peniko::{self, BlendMode, Compose, Extend, ImageQuality, ImageSampler, Mix};
use vello_cpu::{
    Image, ImageSource, RasterizerSettings, RenderContext, Resources, TargetInit, Tint, TintMode,
};

use super::{Cells, Peer, Ways, is_solid};

struct Vello {
    context: RenderContext,
    resources: Resources,
    target: vello_cpu::Pixmap,
    cells: Cells<Arc<vello_cpu::Pixmap>>,
    aliasing_threshold: Option<u8>,
}

/// With hard edges, as XNA has them, and with smooth ones, for which it has a fast path.
pub(crate) fn ways(frame: &Animation) -> Result<Ways> {
    let (width, height) = (frame.size.0.try_into()?, frame.size.1.try_into()?);
    let way = |aliasing_threshold| -> Result<Box<dyn Peer>> {
        let cells = Cells::new(frame, |cell| {
            let mut image =
                vello_cpu::Pixmap::new(cell.width().try_into()?, cell.height().try_into()?);
            image.data_as_u8_slice_mut().copy_from_slice(cell.bytes());
            image.recompute_may_have_transparency();
            Ok(Arc::new(image))
        })?;
        Ok(Box::new(Vello {
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            target: vello_cpu::Pixmap::new(width, height),
            cells,
            aliasing_threshold,
        }))
    };
    [Some(128), None].into_iter().map(way).collect()
}

impl Peer for Vello {
    fn draw(&mut self, frame: &Animation) -> Result<()> {
        let context = &mut self.context;
        context.reset();
        context.set_aliasing_threshold(self.aliasing_threshold);
        for layer in &frame.layers {
            let sampler = ImageSampler::new();
            let sampler = match layer.options.sampler {
                SamplerState::POINT_CLAMP => sampler.with_quality(ImageQuality::Low),
                SamplerState::LINEAR_WRAP => sampler.with_extend(Extend::Repeat),
                _ => sampler,
            };
            context.set_blend_mode(match layer.options.blend {
                BlendState::ADDITIVE => BlendMode::new(Mix::Normal, Compose::Plus),
                _ => BlendMode::default(),
            });
            for sprite in layer.paint_order() {
                let matrix = sprite.matrix() * layer.options.transform;
                context.set_transform(Affine::new(matrix.to_array().map(f64::from)));
                if is_solid(sprite) {
                    context.reset_tint();
                    context.set_paint(color(sprite.color));
                } else {
                    let image = ImageSource::Pixmap(self.cells.of(sprite).clone());
                    context.set_paint(Image { image, sampler });
                    context.set_tint((sprite.color != Color::WHITE).then(|| Tint {
                        color: color(sprite.color),
                        mode: TintMode::Multiply,
                    }));
                }
                let size = sprite.source.size().as_dvec2();
                context.fill_rect(&Rect::new(0.0, 0.0, size.x, size.y));
            }
        }
        context.flush();
        let settings = RasterizerSettings {
            target_init: TargetInit::Clear(color(frame.clear)),
            ..RasterizerSettings::default()
        };
        context.render_with(&mut self.target, &mut self.resources, settings);
        Ok(())
    }

    fn picture(&mut self) -> Result<Pixmap> {
        let (width, height) = (self.target.width(), self.target.height());
        let (bytes, stride) = (self.target.data_as_u8_slice(), usize::from(width) * 4);
        Ok(Pixmap::from_bytes(
            width.into(),
            height.into(),
            bytes,
            stride,
        )?)
    }
}

fn color(Color { r, g, b, a }: Color) -> peniko::Color {
    peniko::Color::from_rgba8(r, g, b, a)
}
