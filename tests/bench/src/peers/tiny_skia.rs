//! tiny-skia. It cannot tint an image, so it is spared that work.

use anyhow::{Context, Result};
use cna_core::{BlendState, Color, Pixmap, SamplerState};
use cna_tests::workloads::Animation;
use tiny_skia::{BlendMode, FilterQuality, Paint, Pattern, Rect, Shader, SpreadMode, Transform};

use super::{Cells, Peer, Ways, is_opaque, is_solid};

struct TinySkia {
    target: tiny_skia::Pixmap,
    /// With whether each is opaque.
    cells: Cells<(tiny_skia::Pixmap, bool)>,
}

pub(crate) fn ways(frame: &Animation) -> Result<Ways> {
    let target = blank(frame.size.0, frame.size.1)?;
    let cells = Cells::new(frame, |cell| {
        let mut image = blank(cell.width(), cell.height())?;
        image.data_mut().copy_from_slice(cell.bytes());
        Ok((image, is_opaque(&cell)))
    })?;
    Ok(vec![Box::new(TinySkia { target, cells })])
}

impl Peer for TinySkia {
    fn draw(&mut self, frame: &Animation) -> Result<()> {
        self.target.fill(color(frame.clear));
        for layer in &frame.layers {
            let (spread, quality) = match layer.options.sampler {
                SamplerState::POINT_CLAMP => (SpreadMode::Pad, FilterQuality::Nearest),
                SamplerState::LINEAR_WRAP => (SpreadMode::Repeat, FilterQuality::Bilinear),
                _ => (SpreadMode::Pad, FilterQuality::Bilinear),
            };
            for sprite in layer.paint_order() {
                let (image, is_opaque) = self.cells.of(sprite);
                let matrix = sprite.matrix() * layer.options.transform;
                let [a, b, c, d, e, f] = matrix.to_array();
                let mut transform = Transform::from_row(a, b, c, d, e, f);
                let size = sprite.source.size();
                let mut area =
                    Rect::from_xywh(0.0, 0.0, size.x, size.y).context("an empty source")?;
                let mut pattern_transform = Transform::identity();
                // Only without a transform does it fill a rectangle and not a path.
                if matrix.is_axis_aligned() {
                    area = area.transform(transform).context("an empty sprite")?;
                    std::mem::swap(&mut transform, &mut pattern_transform);
                }
                let paint = Paint {
                    shader: match is_solid(sprite) {
                        true => Shader::SolidColor(color(sprite.color)),
                        false => {
                            Pattern::new(image.as_ref(), spread, quality, 1.0, pattern_transform)
                        }
                    },
                    blend_mode: match layer.options.blend {
                        BlendState::ADDITIVE => BlendMode::Plus,
                        _ if *is_opaque => BlendMode::Source,
                        _ => BlendMode::SourceOver,
                    },
                    anti_alias: false,
                    ..Paint::default()
                };
                self.target.fill_rect(area, &paint, transform, None);
            }
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<Pixmap> {
        let (width, height) = (self.target.width(), self.target.height());
        Ok(Pixmap::from_bytes(
            width,
            height,
            self.target.data(),
            width as usize * 4,
        )?)
    }
}

fn blank(width: u32, height: u32) -> Result<tiny_skia::Pixmap> {
    tiny_skia::Pixmap::new(width, height).context("an empty image")
}

fn color(Color { r, g, b, a }: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(r, g, b, a)
}
