use cna_core::{Color, Error, Pixmap, Rectangle, Result};

/// Borrowed pixels to draw into: RGBA8, top row first, with no padding.
#[derive(Debug)]
pub struct Surface<'a> {
    pub(crate) pixels: &'a mut [u32],
    pub(crate) bounds: Rectangle,
}

impl<'a> Surface<'a> {
    /// A surface over exactly `width * height` colours.
    pub fn new(pixels: &'a mut [Color], width: u32, height: u32) -> Result<Self> {
        Pixmap::check_size(width, height)?;
        let (needed, actual) = (width as usize * height as usize, pixels.len());
        if actual != needed {
            return Err(Error::BufferLength {
                width,
                height,
                needed,
                actual,
                unit: "colours",
            });
        }
        let bounds = Rectangle::new(0, 0, width as i32, height as i32);
        Ok(Self {
            pixels: bytemuck::cast_slice_mut(pixels),
            bounds,
        })
    }
}

impl<'a> From<&'a mut Pixmap> for Surface<'a> {
    #[inline]
    fn from(pixmap: &'a mut Pixmap) -> Self {
        Self {
            bounds: pixmap.bounds(),
            pixels: bytemuck::cast_slice_mut(pixmap.pixels_mut()),
        }
    }
}
