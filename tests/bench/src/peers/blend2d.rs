//! Blend2D, through its C interface. It cannot tint, so a tinted sprite is drawn from a multiplied
//! copy. A game's tints change from frame to frame, so a copy serves only the frame that made it.

use std::ptr::{null, null_mut};

use anyhow::{Result, ensure};
use blend2d_sys::*;
use cna_core::{BlendState, Color, Matrix, Pixmap, SamplerState};
use cna_tests::workloads::{Animation, Instance, Layer};

use super::{Cells, Peer, Ways, is_opaque, is_solid};

/// A pixmap, and Blend2D's view of it.
struct Image {
    core: BLImageCore,
    pixmap: Pixmap,
}

struct Blend2d {
    context: BLContextCore,
    target: Image,
    cells: Cells<Image>,
    /// One image of each size, for the tinted copies.
    scratch: Vec<Image>,
}

pub(crate) fn ways(frame: &Animation) -> Result<Ways> {
    let mut peer = Blend2d {
        context: BLContextCore { impl_: null_mut() },
        target: Image::new(Pixmap::new(frame.size.0, frame.size.1)?, false)?,
        cells: Cells::new(frame, |cell| {
            let opaque = is_opaque(&cell);
            Image::new(cell, opaque)
        })?,
        scratch: Vec::new(),
    };
    // SAFETY: the target is a valid image, which lives as long as the context.
    check(unsafe { blContextInitAs(&mut peer.context, &mut peer.target.core, null()) })?;
    Ok(vec![Box::new(peer)])
}

impl Peer for Blend2d {
    fn draw(&mut self, frame: &Animation) -> Result<()> {
        self.target.pixmap.fill(frame.clear);
        for layer in &frame.layers {
            let operator = match layer.options.blend {
                BlendState::ADDITIVE => BLCompOp::BL_COMP_OP_PLUS,
                _ => BLCompOp::BL_COMP_OP_SRC_OVER,
            };
            let is_linear = layer.options.sampler != SamplerState::POINT_CLAMP;
            let quality = BLContextHint::BL_CONTEXT_HINT_PATTERN_QUALITY;
            // SAFETY: the context is valid.
            unsafe {
                check(blContextSetCompOp(&mut self.context, operator))?;
                check(blContextSetHint(
                    &mut self.context,
                    quality,
                    is_linear.into(),
                ))?;
            }
            for sprite in layer.paint_order() {
                check(self.draw_sprite(layer, sprite)?)?;
            }
        }
        Ok(())
    }

    fn picture(&mut self) -> Result<Pixmap> {
        Ok(self.target.pixmap.clone())
    }
}

impl Blend2d {
    fn draw_sprite(&mut self, layer: &Layer, sprite: &Instance) -> Result<BLResult> {
        let context = &mut self.context;
        let matrix = sprite.matrix() * layer.options.transform;
        let size = sprite.source.size();
        let mut area = BLRect {
            x: 0.0,
            y: 0.0,
            w: size.x.into(),
            h: size.y.into(),
        };
        if is_solid(sprite) {
            // SAFETY: the context is valid.
            return Ok(with_matrix(context, matrix, |context| unsafe {
                blContextSetFillStyleRgba32(context, sprite.color.packed())
                    | blContextFillRectD(context, &area)
            }));
        }
        let mut image = self.cells.of(sprite);
        if sprite.color != Color::WHITE {
            image = tinted(&mut self.scratch, &image.pixmap, sprite.color)?;
        }
        let image = &image.core;
        // SAFETY: the context and the image are valid, and so are the image's pixels.
        Ok(unsafe {
            if layer.options.sampler == SamplerState::LINEAR_WRAP {
                with_matrix(context, matrix, |context| {
                    let mut pattern = BLPatternCore { impl_: null_mut() };
                    let repeat = BLExtendMode::BL_EXTEND_MODE_REPEAT;
                    match blPatternInitAs(&mut pattern, image, null(), repeat, null()) {
                        BLResultCode::BL_SUCCESS => {
                            blContextSetFillStyle(context, (&raw const pattern).cast())
                                | blContextFillRectD(context, &area)
                                | blPatternReset(&mut pattern)
                        }
                        failure => failure,
                    }
                })
            } else if !matrix.is_axis_aligned() {
                let corner = BLPoint { x: 0.0, y: 0.0 };
                with_matrix(context, matrix, |context| {
                    blContextBlitImageD(context, &corner, image, null())
                })
            } else {
                (area.x, area.y) = (matrix.m41.into(), matrix.m42.into());
                let (x, y) = (area.x as i32, area.y as i32);
                let is_whole = (area.x, area.y) == (x.into(), y.into());
                if (matrix.m11, matrix.m22) != (1.0, 1.0) {
                    area.w *= f64::from(matrix.m11);
                    area.h *= f64::from(matrix.m22);
                    // Whole pixels spare tiles the cost and the seams of anti-aliased edges.
                    if layer.options.sampler == SamplerState::POINT_CLAMP {
                        (area.x, area.y) = (area.x.round(), area.y.round());
                        // On a whole-pixel rectangle under 4 px wide, the nearest filter reads a stray address.
                        if area.x + area.w < 4.0 {
                            area.x += 1.0 / 128.0;
                        }
                    }
                    blContextBlitScaledImageD(context, &area, image, null())
                } else if is_whole {
                    blContextBlitImageI(context, &BLPointI { x, y }, image, null())
                } else {
                    let (x, y) = (area.x, area.y);
                    blContextBlitImageD(context, &BLPoint { x, y }, image, null())
                }
            }
        })
    }
}

fn with_matrix(
    context: &mut BLContextCore,
    matrix: Matrix,
    draw: impl FnOnce(&mut BLContextCore) -> BLResult,
) -> BLResult {
    use BLMatrix2DOp::{BL_MATRIX2D_OP_ASSIGN, BL_MATRIX2D_OP_RESET};
    let terms = matrix.to_array().map(f64::from);
    // SAFETY: the context is valid, and a BLMatrix2D is these six doubles.
    unsafe {
        blContextMatrixOp(context, BL_MATRIX2D_OP_ASSIGN, terms.as_ptr().cast())
            | draw(context)
            | blContextMatrixOp(context, BL_MATRIX2D_OP_RESET, null())
    }
}

fn tinted<'a>(scratch: &'a mut Vec<Image>, cell: &Pixmap, tint: Color) -> Result<&'a Image> {
    let known = (scratch.iter()).position(|image| image.pixmap.bounds() == cell.bounds());
    let index = known.unwrap_or(scratch.len());
    if known.is_none() {
        scratch.push(Image::new(cell.clone(), false)?);
    }
    let copy = scratch[index].pixmap.pixels_mut();
    // Two channels at a time in 16-bit lanes, which the compiler vectorises well.
    let [r, g, b, a] = tint.to_array().map(|channel| u16::from(channel) + 1);
    let from: &[[u16; 2]] = bytemuck::cast_slice(cell.pixels());
    let scale =
        |pair: u16, low: u16, high: u16| ((pair & 255) * low) >> 8 | ((pair >> 8) * high) & 0xff00;
    for (to, from) in bytemuck::cast_slice_mut::<_, [u16; 2]>(copy)
        .iter_mut()
        .zip(from)
    {
        *to = [scale(from[0], r, g), scale(from[1], b, a)];
    }
    Ok(&scratch[index])
}

fn check(result: BLResult) -> Result<()> {
    ensure!(result == BLResultCode::BL_SUCCESS, "BLResult {result:#x}");
    Ok(())
}

impl Image {
    fn new(mut pixmap: Pixmap, is_opaque: bool) -> Result<Self> {
        let mut core = BLImageCore { impl_: null_mut() };
        let (width, height) = (pixmap.width() as i32, pixmap.height() as i32);
        let format = match is_opaque {
            true => BLFormat::BL_FORMAT_XRGB32,
            false => BLFormat::BL_FORMAT_PRGB32,
        };
        let (pixels, stride) = (pixmap.pixels_mut().as_mut_ptr().cast(), 4 * width as isize);
        // SAFETY: the pixels are of that size, stay where they are, and live as long as the image.
        check(unsafe {
            blImageInit(&mut core)
                | blImageCreateFromData(
                    &mut core,
                    width,
                    height,
                    format,
                    pixels,
                    stride,
                    None,
                    null_mut(),
                )
        })?;
        Ok(Self { core, pixmap })
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the image is valid, and is not used again.
        unsafe { blImageReset(&mut self.core) };
    }
}

impl Drop for Blend2d {
    fn drop(&mut self) {
        // SAFETY: `blContextInitAs` leaves a valid context even when it fails.
        unsafe { blContextReset(&mut self.context) };
    }
}
