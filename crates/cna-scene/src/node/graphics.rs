use cna_core::{Color, Vector2};

use super::{Content, Node};
use crate::bounds::Bounds;
use crate::paint::Bitmap;
use crate::shape::Shape;
use crate::{Path, SceneResult, Stroke};

handle! {
    /// A node of anti-aliased fills and strokes, sharp at the scale at which it is shown.
    ///
    /// Its paths are turned into pixels again when they, the scale or the angle change. While the
    /// node only moves, it is drawn as a sprite is.
    Graphics
}

pub(crate) struct Drawing {
    pub(crate) shapes: Vec<Shape>,
    pub(super) area: Bounds,
    /// Kept after a change too, for its target.
    pub(crate) bitmap: Option<Bitmap>,
    pub(crate) bitmap_is_current: bool,
    /// How far from where it was made the bitmap was last shown.
    pub(crate) last_shift: Vector2,
}

impl Graphics {
    /// A node with nothing in it.
    pub fn new() -> Self {
        Self(Node::new(Content::Graphics(Box::new(Drawing {
            shapes: Vec::new(),
            area: Bounds::EMPTY,
            bitmap: None,
            bitmap_is_current: false,
            last_shift: Vector2::ZERO,
        }))))
    }

    /// Fills a path on top of what is there, with a premultiplied colour.
    ///
    /// # Errors
    /// If the path holds NaN or infinity.
    pub fn fill(&self, path: &Path, color: Color) -> SceneResult {
        self.add(path, None, color)
    }

    /// Outlines a path on top of what is there, with a premultiplied colour.
    ///
    /// # Errors
    /// If the path holds NaN or infinity, or the width is negative or not finite.
    pub fn stroke(&self, path: &Path, stroke: impl Into<Stroke>, color: Color) -> SceneResult {
        self.add(path, Some(stroke.into()), color)
    }

    /// Removes every fill and stroke.
    pub fn clear(&self) {
        self.change(|drawing| {
            drawing.shapes.clear();
            drawing.area = Bounds::EMPTY;
        });
    }

    fn add(&self, path: &Path, stroke: Option<Stroke>, color: Color) -> SceneResult {
        if let Some(shape) = Shape::new(path, stroke, color)? {
            self.change(|drawing| {
                drawing.area = drawing.area.union(shape.bounds());
                drawing.shapes.push(shape);
            });
        }
        Ok(())
    }

    fn change(&self, change: impl FnOnce(&mut Drawing)) {
        self.change_picture(|state| {
            if let Content::Graphics(drawing) = &mut state.content {
                drawing.bitmap_is_current = false;
                change(drawing);
            }
        });
    }
}

impl Default for Graphics {
    fn default() -> Self {
        Self::new()
    }
}
