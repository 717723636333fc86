//! Sprites whose colour and alpha have to be filtered apart.
//!
//! NonPremultiplied and Additive multiply the two after filtering, and a canvas before. Such a sprite
//! is first drawn off screen for its alpha, and then coloured by an opaque copy with `source-atop`.
//! Reading a canvas that has just changed is slow, so a run of sprites is staged side by side.

use cna_assist::Shelves;
use cna_core::Rectangle;

use crate::commands::{Commands, Composite, Ink, Pen, STAGE};
use crate::footprint::Footprint;
use crate::pages::Image;
use crate::stroke::Stroke;
use crate::texels::Texels;

const SIDE: i32 = 512;

pub(crate) struct Stage {
    pen: Pen,
    shelves: Shelves,
    used: Rectangle,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            pen: Pen::new(STAGE),
            shelves: Shelves::new(SIDE as u32, SIDE as u32),
            used: Rectangle::EMPTY,
        }
    }
}

impl Stage {
    /// Room for a sprite's pixels. An empty stage has room for any.
    pub(crate) fn reserve(&mut self, pixels: Rectangle) -> Option<Rectangle> {
        let (width, height) = (pixels.width as u32, pixels.height as u32);
        if self.used.is_empty() {
            self.shelves = Shelves::new(width.max(SIDE as u32), height.max(SIDE as u32));
        }
        let cell = self.shelves.place(width, height)?;
        self.used = self.used.union(cell);
        Some(cell)
    }

    /// Draws a sprite into its cell, from a copy with its alpha and an opaque one.
    pub(crate) fn draw(
        &mut self,
        cell: Rectangle,
        footprint: &Footprint,
        texels: &Texels,
        images: [Image; 2],
    ) {
        let moved = footprint.moved_to(cell.x, cell.y);
        for (image, composite) in images
            .iter()
            .zip([Composite::SourceOver, Composite::SourceAtop])
        {
            let ink = Ink {
                composite,
                alpha: 1.0,
            };
            self.pen
                .draw(&Stroke::textured(&moved, texels, image), ink, cell);
        }
    }

    /// Moves what was staged to the end of `commands`, and starts again.
    pub(crate) fn hand_over(&mut self, commands: &mut Commands) {
        if !self.used.is_empty() {
            commands.size(STAGE, self.used.width as u32, self.used.height as u32);
            self.pen.hand_over(commands);
            self.pen.forget_state();
            self.used = Rectangle::EMPTY;
        }
    }
}
