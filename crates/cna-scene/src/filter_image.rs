use cna_core::render::{DAffine2, DVec2, Placement};
use cna_core::{Color, Matrix, Rectangle, Texture2D, Vector2, vec2};
use cna_raster::Surface;

use crate::SceneResult;
use crate::bounds::Bounds;

/// The premultiplied pixels that a [`Filter`](crate::Filter) changes in place.
#[derive(Debug)]
pub struct FilterImage<'a> {
    texels: &'a mut [Color],
    texture_bounds: Rectangle,
    area: Rectangle,
    world_to_texture: Matrix,
}

impl FilterImage<'_> {
    /// Lends `area` of a texture, which must lie inside it.
    pub(crate) fn edit<T>(
        texture: &Texture2D,
        area: Rectangle,
        world_to_texture: Matrix,
        change: impl FnOnce(&mut FilterImage<'_>) -> T,
    ) -> T {
        texture.edit_pixels(|texels| {
            change(&mut FilterImage {
                texels,
                texture_bounds: texture.bounds(),
                area,
                world_to_texture,
            })
        })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.area.width as u32
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.area.height as u32
    }

    /// How many pixels there are to one world unit, across and down.
    pub fn scale(&self) -> Vector2 {
        pixels_per_unit(self.world_to_texture)
    }

    /// Takes the world to this image's pixels. The image holds only the part of a node that is
    /// needed, so a pattern must be anchored through this.
    pub fn world_to_image(&self) -> Matrix {
        self.world_to_texture * Matrix::translation(-self.area.position())
    }

    /// The rows, from the top.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Color]> {
        let columns = self.area.x as usize..self.area.right() as usize;
        self.texels
            .chunks_exact_mut(self.texture_bounds.width as usize)
            .skip(self.area.y as usize)
            .take(self.area.height as usize)
            .map(move |row| &mut row[columns.clone()])
    }

    pub(crate) fn run_kernel(
        &mut self,
        kernel: impl FnOnce(Surface<'_>, Rectangle),
    ) -> SceneResult {
        let Rectangle { width, height, .. } = self.texture_bounds;
        let surface = Surface::new(self.texels, width as u32, height as u32)?;
        kernel(surface, self.area);
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.rows_mut().for_each(clear);
    }

    /// Clears each pixel whose centre is outside `kept`, a box that `to_world` places.
    pub(crate) fn clear_outside(&mut self, kept: Bounds, to_world: Matrix) {
        let to_box = (DAffine2::from(self.world_to_image()) * DAffine2::from(to_world)).inverse();
        let (min, max) = (kept.min.as_dvec2(), kept.max.as_dvec2());
        for (y, row) in self.rows_mut().enumerate() {
            let first_centre = DVec2::new(0.0, y as f64) + (0.5 + Placement::TIE_BREAK);
            let start = to_box.transform_point2(first_centre);
            // A row that runs along two edges divides by zero, into the right infinities.
            let to_min = (min - start) / to_box.matrix2.x_axis;
            let to_max = (max - start) / to_box.matrix2.x_axis;
            let left = (to_min.min(to_max).max_element().ceil() as usize).min(row.len());
            let right = (to_min.max(to_max).min_element().ceil() as usize).clamp(left, row.len());
            clear(&mut row[..left]);
            clear(&mut row[right..]);
        }
    }
}

fn clear(pixels: &mut [Color]) {
    bytemuck::fill_zeroes(pixels);
}

/// How far a circle of radius 1 reaches after `matrix`, across and down.
pub(crate) fn pixels_per_unit(matrix: Matrix) -> Vector2 {
    vec2(
        vec2(matrix.m11, matrix.m21).length(),
        vec2(matrix.m12, matrix.m22).length(),
    )
}
