//! One fill or stroke, and all that tiny-skia does with it.

use std::borrow::Cow;

use cna_core::{Color, Matrix, Texture2D, Vector2, vec2};
use tiny_skia as skia;

use crate::bounds::Bounds;
use crate::error::check_length;
use crate::{FillRule, LineCap, LineJoin, Path, SceneResult, Stroke};

/// Bounds and hit tests treat a shape as if it were shown this many pixels across.
const PROBE_SIZE: f32 = 4096.0;

#[derive(Debug)]
pub(crate) struct Shape {
    path: skia::Path,
    fill_rule: skia::FillRule,
    stroke: Option<skia::Stroke>,
    color: Color,
}

impl Shape {
    /// `None` if there is nothing to draw.
    pub(crate) fn new(
        path: &Path,
        stroke: Option<Stroke>,
        color: Color,
    ) -> SceneResult<Option<Self>> {
        if let Some(stroke) = stroke {
            check_length("a stroke's width", stroke.width)?;
        }
        let fill_rule = match (path.fill_rule, stroke) {
            (FillRule::EvenOdd, None) => skia::FillRule::EvenOdd,
            _ => skia::FillRule::Winding,
        };
        Ok(path.finish()?.map(|path| Self {
            path,
            fill_rule,
            stroke: stroke.map(skia_stroke),
            color,
        }))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.outline(self.probe_scale())
            .and_then(|outline| outline.compute_tight_bounds())
            .map_or(Bounds::EMPTY, |area| Bounds {
                min: vec2(area.left(), area.top()),
                max: vec2(area.right(), area.bottom()),
            })
    }

    pub(crate) fn contains(&self, point: Vector2) -> bool {
        let scale = self.probe_scale();
        let (Some(outline), Some(mut pixel)) = (self.outline(scale), skia::Mask::new(1, 1)) else {
            return false;
        };
        let to_pixel = skia_transform(Matrix::translation(-point) * Matrix::scale(scale));
        pixel.fill_path(&outline, self.fill_rule, false, to_pixel);
        pixel.data()[0] != 0
    }

    /// The area to fill, with curves good enough for `scale` pixels to a unit.
    fn outline(&self, scale: f32) -> Option<Cow<'_, skia::Path>> {
        match &self.stroke {
            Some(stroke) => self.path.stroke(stroke, scale).map(Cow::Owned),
            None => Some(Cow::Borrowed(&self.path)),
        }
    }

    fn probe_scale(&self) -> f32 {
        let area = self.path.bounds();
        let stroke_width = self.stroke.as_ref().map_or(0.0, |stroke| stroke.width);
        PROBE_SIZE / (area.width().max(area.height()) + stroke_width).max(1e-6)
    }

    fn paint(&self, canvas: &mut skia::PixmapMut<'_>, transform: skia::Transform) {
        let Some(outline) = self.outline(skia::PathStroker::compute_resolution_scale(&transform))
        else {
            return;
        };
        let texel = self.color.to_array();
        let paint = skia::Paint {
            shader: shader(&texel),
            ..skia::Paint::default()
        };
        canvas.fill_path(&outline, &paint, self.fill_rule, transform, None);
    }
}

/// Paints the shapes over what the texture holds.
pub(crate) fn rasterize(shapes: &[Shape], to_texture: Matrix, texture: &Texture2D) {
    texture.edit_pixels(|texels| {
        let bytes = bytemuck::cast_slice_mut(texels);
        let mut canvas = skia::PixmapMut::from_bytes(bytes, texture.width(), texture.height())
            .expect("a texture has as many texels as its size says");
        for shape in shapes {
            shape.paint(&mut canvas, skia_transform(to_texture));
        }
    });
}

/// tiny-skia's colours have straight alpha and cannot glow, but its patterns are taken as they are.
fn shader(texel: &[u8; 4]) -> skia::Shader<'_> {
    let [red, green, blue, alpha] = texel.map(f32::from);
    let [red, green, blue] = [red, green, blue].map(|channel| channel / alpha.max(f32::EPSILON));
    match skia::Color::from_rgba(red, green, blue, alpha / 255.0) {
        Some(color) => skia::Shader::SolidColor(color),
        None => skia::Pattern::new(
            skia::PixmapRef::from_bytes(texel, 1, 1).expect("four bytes are one pixel"),
            skia::SpreadMode::Pad,
            skia::FilterQuality::Nearest,
            1.0,
            skia::Transform::identity(),
        ),
    }
}

fn skia_transform(matrix: Matrix) -> skia::Transform {
    let [m11, m12, m21, m22, m41, m42] = matrix.to_array();
    skia::Transform::from_row(m11, m12, m21, m22, m41, m42)
}

fn skia_stroke(stroke: Stroke) -> skia::Stroke {
    skia::Stroke {
        width: stroke.width,
        line_cap: match stroke.cap {
            LineCap::Butt => skia::LineCap::Butt,
            LineCap::Round => skia::LineCap::Round,
            LineCap::Square => skia::LineCap::Square,
        },
        line_join: match stroke.join {
            LineJoin::Miter => skia::LineJoin::Miter,
            LineJoin::Round => skia::LineJoin::Round,
            LineJoin::Bevel => skia::LineJoin::Bevel,
        },
        ..skia::Stroke::default()
    }
}
