//! The few calls of Blend2D that the renderer needs, made safe.
//!
//! Blend2D takes our RGBA bytes for premultiplied BGRA. Its operators treat the three colours alike,
//! so nothing is converted. It draws on the calling thread, and is done with a source when a call
//! returns. Each drawing call sets all the state that it depends on, so a failure leaves none behind.

use std::marker::PhantomData;
use std::ptr::{self, null_mut};

use blend2d_sys::*;
use cna_assist::clipped_outline;
use cna_core::render::{DAffine2, DVec2, Filter, Placement};
use cna_core::{Color, Error, Pixmap, Rectangle, Result};

use crate::NAME;

/// With longer rows, Blend2D's nearest filter takes a loop that reads outside the image.
pub(crate) const MAX_POINT_STRIDE: u32 = i16::MAX as u32 / 4;

/// Blend2D fills polygons in groups of this many pixels.
pub(crate) const GROUP: i32 = 4;

fn check(call: &str, result: BLResult) -> Result<()> {
    if result == BLResultCode::BL_SUCCESS {
        Ok(())
    } else {
        Err(failure(format!("{call} failed with BLResult {result:#x}")))
    }
}

#[cold]
fn failure(message: String) -> Error {
    Error::Renderer {
        renderer: NAME,
        message,
    }
}

/// Calls a function of Blend2D, and turns a failure into an error that names it.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {
        check(stringify!($function), $function($($argument),*))
    };
}

fn rect(area: Rectangle) -> BLRectI {
    BLRectI {
        x: area.x,
        y: area.y,
        w: area.width,
        h: area.height,
    }
}

/// Borrowed pixels.
pub(crate) struct Image<'a> {
    core: BLImageCore,
    top_row: *mut Color,
    bounds: Rectangle,
    /// From one row to the next, in pixels.
    stride: u32,
    pixels: PhantomData<&'a [Color]>,
}

impl<'a> Image<'a> {
    pub(crate) fn new(pixmap: &'a Pixmap) -> Result<Self> {
        let pixels = pixmap.pixels().as_ptr().cast_mut();
        // SAFETY: the pixmap has that size and is borrowed; only a `Context` writes to its image.
        unsafe { Self::from_raw(pixels, (pixmap.width(), pixmap.height()), pixmap.width()) }
    }

    /// A rectangle of it as an image. Blend2D's own check of a pattern's area is wrong both ways.
    fn window(&self, window: Rectangle) -> Result<Image<'_>> {
        if window.is_empty() || !self.bounds.contains_rectangle(window) {
            return Err(failure(format!("{window} is not inside {}", self.bounds)));
        }
        let start = window.y as usize * self.stride as usize + window.x as usize;
        let size = (window.width as u32, window.height as u32);
        // SAFETY: these rows are inside this image, which the new one borrows.
        unsafe { Image::from_raw(self.top_row.add(start), size, self.stride) }
    }

    /// # Safety
    /// `height` rows of `width` colours, `stride` apart, must be there whenever the image is drawn
    /// or drawn into.
    unsafe fn from_raw(
        top_row: *mut Color,
        (width, height): (u32, u32),
        stride: u32,
    ) -> Result<Self> {
        let (width, height) = (width as i32, height as i32);
        let mut core = BLImageCore { impl_: null_mut() };
        // SAFETY: this only writes to `core`.
        unsafe { call!(blImageInit(&mut core)) }?;
        let mut image = Self {
            core,
            top_row,
            bounds: Rectangle::new(0, 0, width, height),
            stride,
            pixels: PhantomData,
        };
        // SAFETY: the image is initialised, and the caller vouches for the pixels.
        unsafe {
            call!(blImageCreateFromData(
                &mut image.core,
                width,
                height,
                BLFormat::BL_FORMAT_PRGB32,
                top_row.cast(),
                stride as isize * size_of::<Color>() as isize,
                None,
                null_mut(),
            ))
        }?;
        Ok(image)
    }
}

impl Drop for Image<'_> {
    fn drop(&mut self) {
        // SAFETY: the image is initialised, and is not used again.
        unsafe { blImageReset(&mut self.core) };
    }
}

/// An image with pixels of its own, to be written again and again.
#[derive(Default)]
pub(crate) struct Scratch {
    pixels: Vec<Color>,
    image: Option<((u32, u32), Image<'static>)>,
}

impl Scratch {
    /// Gives it a size, and lends the pixels to `write`.
    #[inline]
    pub(crate) fn write(
        &mut self,
        (width, height): (u32, u32),
        write: impl FnOnce(&mut [Color]) -> Result<()>,
    ) -> Result<()> {
        let area = width as usize * height as usize;
        if self.image.as_ref().map(|(size, _)| *size) != Some((width, height)) {
            self.image = None;
            if self.pixels.len() < area {
                self.pixels.resize(area, Color::default());
            }
            // SAFETY: the pixels are enough, and only move after the image has been dropped.
            let image =
                unsafe { Image::from_raw(self.pixels.as_mut_ptr(), (width, height), width) }?;
            self.image = Some(((width, height), image));
        }
        write(&mut self.pixels[..area])
    }

    /// What was written last.
    pub(crate) fn image(&self) -> Option<&Image<'_>> {
        self.image.as_ref().map(|(_, image)| image)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pixels.capacity() * size_of::<Color>()
    }
}

/// How a source is combined with the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Copy,
    /// Wraps round where the source has colour above alpha.
    Over,
}

/// The pixels to fill. Its rectangle is inside the target.
pub(crate) enum Shape {
    Pixels(Rectangle),
    /// The part of a quad inside a rectangle. The quad's edges are anti-aliased.
    Slanted(Placement, Rectangle),
}

/// A rectangle of an image, whose edge texels repeat for ever.
pub(crate) struct Pattern<'a> {
    pub(crate) image: &'a Image<'a>,
    pub(crate) window: Rectangle,
    /// Takes texels, counted from the window's corner, to pixels.
    pub(crate) to_target: DAffine2,
    pub(crate) filter: Filter,
}

/// Draws into a pixmap with one operator.
pub(crate) struct Context<'a> {
    core: BLContextCore,
    target: Image<'a>,
    operator: Operator,
    opacity: u8,
}

impl<'a> Context<'a> {
    pub(crate) fn new(pixmap: &'a mut Pixmap, operator: Operator) -> Result<Self> {
        let (width, height) = (pixmap.width(), pixmap.height());
        // SAFETY: the pixmap has that size, and is borrowed mutably for as long as the context.
        let target =
            unsafe { Image::from_raw(pixmap.pixels_mut().as_mut_ptr(), (width, height), width) }?;
        Self::on(target, operator)
    }

    /// `target` must come from pixels that are borrowed mutably.
    fn on(target: Image<'a>, operator: Operator) -> Result<Self> {
        let mut core = BLContextCore { impl_: null_mut() };
        // SAFETY: this only writes to `core`.
        unsafe { call!(blContextInit(&mut core)) }?;
        let mut context = Self {
            core,
            target,
            operator,
            opacity: u8::MAX,
        };
        let operator = match operator {
            Operator::Copy => BLCompOp::BL_COMP_OP_SRC_COPY,
            Operator::Over => BLCompOp::BL_COMP_OP_SRC_OVER,
        };
        let core = &mut context.core;
        // SAFETY: context and image are initialised, and null asks for the default options.
        unsafe {
            call!(blContextBegin(core, &mut context.target.core, ptr::null()))?;
            call!(blContextSetCompOp(core, operator))?;
        }
        Ok(context)
    }

    /// Puts the texels of `source` on the pixels that start at `corner`.
    #[inline]
    pub(crate) fn blit(
        &mut self,
        image: &Image<'_>,
        source: Rectangle,
        [x, y]: [i32; 2],
        opacity: u8,
    ) -> Result<()> {
        self.set_opacity(opacity)?;
        // SAFETY: the image's pixels are borrowed, and Blend2D refuses an area that leaves them.
        unsafe {
            call!(blContextBlitImageI(
                &mut self.core,
                &BLPointI { x, y },
                &image.core,
                &rect(source)
            ))
        }
    }

    /// Fills with a colour that is not above its alpha.
    pub(crate) fn fill_color(&mut self, shape: &Shape, color: Color) -> Result<()> {
        self.set_opacity(u8::MAX)?;
        // Blend2D multiplies this by alpha again, which gives back the same bytes.
        let straight = color.unpremultiplied().packed();
        // SAFETY: the context is initialised.
        unsafe { call!(blContextSetFillStyleRgba32(&mut self.core, straight)) }?;
        self.fill(shape)
    }

    /// Fills with a pattern, and steers round three faults in this version's generated code.
    pub(crate) fn fill_pattern(
        &mut self,
        shape: &Shape,
        pattern: &Pattern<'_>,
        opacity: u8,
    ) -> Result<()> {
        self.set_opacity(opacity)?;
        let is_unscaled =
            (pattern.to_target.matrix2).abs_diff_eq(DAffine2::IDENTITY.matrix2, 1e-13);
        match (shape, pattern.filter) {
            // The loop for rectangles takes wrong nearest texels at the end of a row, and in a
            // narrow one reads from a stray address. The loop for polygons does neither.
            (&Shape::Pixels(area), Filter::Point) => {
                let (min, max) = (
                    area.position().as_dvec2(),
                    (area.position() + area.size()).as_dvec2(),
                );
                self.set_pattern(pattern, pattern.to_target)?;
                self.fill_polygon(&[min, min.with_x(max.x), max, min.with_y(max.y)])
            }
            (&Shape::Pixels(area), Filter::Linear) if is_unscaled => {
                self.fill_unscaled(area, pattern)
            }
            (&Shape::Slanted(placement, area), Filter::Linear)
                if self.target.bounds.width % GROUP != 0
                    && area.right() > self.target.bounds.width - 2 * GROUP =>
            {
                self.fill_at_ragged_edge(placement, area, pattern)
            }
            _ => {
                self.set_pattern(pattern, pattern.to_target)?;
                self.fill(shape)
            }
        }
    }

    /// The bilinear loop misplaces coverage when a row ends in part of a group. So the quad is drawn
    /// into two windows of whole groups: all that fit, and one that ends at the target's edge.
    fn fill_at_ragged_edge(
        &mut self,
        placement: Placement,
        area: Rectangle,
        pattern: &Pattern<'_>,
    ) -> Result<()> {
        let Rectangle { width, height, .. } = self.target.bounds;
        let whole = width - width % GROUP;
        let columns = |left, right| Rectangle::from_edges(left, 0, right, height);
        for (window, drawn) in [
            (columns(0, whole), columns(0, whole)),
            (columns(width - GROUP, width), columns(whole, width)),
        ] {
            let part = area.intersect(drawn).offset(-window.x, 0);
            if part.is_empty() {
                continue;
            }
            let shift = DAffine2::from_translation(DVec2::new((-window.x).into(), 0.0));
            let mut context = Context::on(self.target.window(window)?, self.operator)?;
            context.set_opacity(self.opacity)?;
            context.set_pattern(pattern, shift * pattern.to_target)?;
            context.fill(&Shape::Slanted(Placement(shift * placement.0), part))?;
        }
        Ok(())
    }

    /// The fast filter for unscaled patterns leaves the left texel out of a row's first pixel. So a
    /// row starts a pixel early, with so little coverage that Over changes nothing there. Where that
    /// is not possible, a trace of scaling brings in the general filter.
    fn fill_unscaled(&mut self, area: Rectangle, pattern: &Pattern<'_>) -> Result<()> {
        const SLIVER: f64 = 1.0 / 256.0;
        let slow_width = match self.operator {
            // Blend2D's masks are wrong for a rectangle with no whole pixels between its sides.
            Operator::Over if area.width > GROUP => i32::from(area.x == 0),
            _ => area.width,
        };
        if slow_width > 0 {
            let trace = DAffine2::from_scale(DVec2::splat(1.0 + 1e-12));
            self.set_pattern(pattern, pattern.to_target * trace)?;
            self.fill(&Shape::Pixels(Rectangle {
                width: slow_width,
                ..area
            }))?;
        }
        if slow_width == area.width {
            return Ok(());
        }
        self.set_pattern(pattern, pattern.to_target)?;
        let rest = BLRect {
            x: f64::from(area.x + slow_width) - SLIVER,
            y: area.y.into(),
            w: f64::from(area.width - slow_width) + SLIVER,
            h: area.height.into(),
        };
        // SAFETY: the style's pixels are still borrowed.
        unsafe { call!(blContextFillRectD(&mut self.core, &rest)) }
    }

    /// The context holds on to the style afterwards, but the next drawing call replaces it unread.
    fn set_pattern(&mut self, pattern: &Pattern<'_>, to_target: DAffine2) -> Result<()> {
        let image = pattern.image.window(pattern.window)?;
        let quality = match pattern.filter {
            Filter::Linear => BLPatternQuality::BL_PATTERN_QUALITY_BILINEAR,
            Filter::Point if image.stride <= MAX_POINT_STRIDE => {
                BLPatternQuality::BL_PATTERN_QUALITY_NEAREST
            }
            Filter::Point => {
                return Err(failure(format!(
                    "rows of {} texels are too long for Point",
                    image.stride
                )));
            }
        };
        let matrix = to_target.to_cols_array();
        let mut style = BLPatternCore { impl_: null_mut() };
        // SAFETY: a BLMatrix2D is these six doubles, and padding keeps every read inside the image.
        unsafe {
            let hint = BLContextHint::BL_CONTEXT_HINT_PATTERN_QUALITY;
            call!(blContextSetHint(&mut self.core, hint, quality))?;
            call!(blPatternInitAs(
                &mut style,
                &image.core,
                ptr::null(),
                BLExtendMode::BL_EXTEND_MODE_PAD,
                matrix.as_ptr().cast(),
            ))?;
            let outcome = call!(blContextSetFillStyle(
                &mut self.core,
                (&raw const style).cast()
            ));
            blPatternReset(&mut style);
            outcome
        }
    }

    fn fill(&mut self, shape: &Shape) -> Result<()> {
        match shape {
            // SAFETY: the caller has just set a style whose pixels are still borrowed.
            Shape::Pixels(area) => unsafe {
                call!(blContextFillRectI(&mut self.core, &rect(*area)))
            },
            Shape::Slanted(placement, area) => {
                // Blend2D rounds corners down to 1/256 px. Half of that more rounds them to nearest.
                let nudge = DAffine2::from_translation(DVec2::splat(1.0 / 512.0));
                self.fill_polygon(&clipped_outline(&Placement(nudge * placement.0), *area))
            }
        }
    }

    fn fill_polygon(&mut self, corners: &[DVec2]) -> Result<()> {
        /// Blend2D's `BLArrayView<BLPoint>`. A `DVec2` is laid out as a `BLPoint` is.
        #[repr(C)]
        struct Points(*const DVec2, usize);

        if corners.len() < 3 {
            return Ok(());
        }
        let points = Points(corners.as_ptr(), corners.len());
        // SAFETY: the style's pixels are still borrowed, and that kind of geometry is such a view.
        unsafe {
            call!(blContextFillGeometry(
                &mut self.core,
                BLGeometryType::BL_GEOMETRY_TYPE_POLYGOND,
                (&raw const points).cast(),
            ))
        }
    }

    #[inline]
    fn set_opacity(&mut self, opacity: u8) -> Result<()> {
        if opacity != self.opacity {
            let alpha = f64::from(opacity) / 255.0;
            // SAFETY: the context is initialised.
            unsafe { call!(blContextSetGlobalAlpha(&mut self.core, alpha)) }?;
            self.opacity = opacity;
        }
        Ok(())
    }
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is initialised, and is not used again. Its target is dropped after it.
        unsafe { blContextReset(&mut self.core) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_call_is_an_error_and_the_next_one_draws() {
        let texels = Pixmap::from_colors(1, 1, vec![Color::RED]).unwrap();
        let image = Image::new(&texels).unwrap();
        let mut target = Pixmap::new(1, 1).unwrap();
        let mut context = Context::new(&mut target, Operator::Over).unwrap();
        let too_wide = Rectangle::new(0, 0, 2, 1);
        let error = context.blit(&image, too_wide, [0, 0], 9).unwrap_err();
        assert!(error.to_string().contains("blContextBlitImageI"), "{error}");
        context.blit(&image, texels.bounds(), [0, 0], 255).unwrap();
        drop(context);
        assert_eq!(target, texels);
    }
}
