//! Draws what a node itself shows.

use cna_core::{Color, DrawParams, Matrix, SpriteBatch, Vector2};

use super::bitmap::{Bitmap, is_whole};
use super::keeper::Role;
use super::layer::Footprint;
use super::{Look, Painter, Step, Visit};
use crate::bounds::Bounds;
use crate::node::{Content, Drawing, Picture, State};
use crate::{Node, SceneResult, shape};

impl Painter<'_> {
    pub(super) fn draw_content(&mut self, Visit { node, mut look, .. }: Visit) -> SceneResult {
        let mut state = node.state_mut();
        look.tint = look.tint * state.tint;
        let area = state.area;
        match &mut state.content {
            Content::Sprite(picture) => {
                self.note_texture(&picture.texture);
                let batch = self.canvas.world_batch(look.blend, look.sampler)?;
                draw_picture(batch, picture, look.to_world, look.tint);
            }
            Content::Text(label) => {
                let params = DrawParams::default()
                    .color(look.tint)
                    .transform(look.to_world);
                let batch = self.canvas.world_batch(look.blend, look.sampler)?;
                batch.draw_text(&label.font, &label.text, label.layout, params)?;
                for page in label.font.pages() {
                    self.note_texture(page);
                }
            }
            Content::Graphics(drawing) => {
                self.draw_graphics(drawing, area, look)?;
                if let Some(bitmap) = &drawing.bitmap {
                    self.pool.keep(&node, Role::Paths, bitmap);
                }
            }
            Content::Container(_) => self.steps.push(Step::Children(node.clone(), 0, look)),
        }
        Ok(())
    }

    /// Draws plain sprites from `first` on, until a child needs more than that.
    pub(super) fn draw_children(&mut self, node: Node, first: usize, look: Look) -> SceneResult {
        let surface = self.canvas.surface();
        let Some(to_local) = (look.to_world * surface.to_pixels).inverse() else {
            return Ok(());
        };
        let in_view = Bounds::from(surface.clip.inflate(1, 1)).transformed(to_local);
        let is_skipped = |child: &State| {
            !child.visible || (child.placed.misses(in_view) && child.spread() == 0.0)
        };
        let state = node.state();
        let children = state.children();
        let mut next = first;
        while children.get(next).is_some_and(|it| is_skipped(&it.state())) {
            next += 1;
        }
        // Asking for the batch may end the open one, so only do that for a sprite.
        if children
            .get(next)
            .is_some_and(|it| plain_picture(&it.state()).is_some())
        {
            let batch = self.canvas.world_batch(look.blend, look.sampler)?;
            let mut sources = self.sources.last_mut();
            for child in &children[next..] {
                let child = child.state();
                if !is_skipped(&child) {
                    let Some(picture) = plain_picture(&child) else {
                        break;
                    };
                    if let Some(sources) = &mut sources {
                        sources.add_texture(&picture.texture);
                    }
                    let tint = match look.tint {
                        Color::WHITE => child.tint,
                        inherited => inherited * child.tint,
                    };
                    draw_picture(batch, picture, child.matrix * look.to_world, tint);
                }
                next += 1;
            }
        }
        let Some(child) = children.get(next).cloned() else {
            return Ok(());
        };
        drop(state);
        self.steps.push(Step::Children(node, next + 1, look));
        self.enter(child, look)
    }

    fn draw_graphics(&mut self, drawing: &mut Drawing, area: Bounds, look: Look) -> SceneResult {
        let surface = self.canvas.surface();
        let to_pixels = look.to_world * surface.to_pixels;
        let footprint = Footprint::unfiltered(area.transformed(to_pixels), surface.clip);
        let Some(to_world) = surface.to_pixels.inverse() else {
            return Ok(());
        };
        if footprint.shown.is_empty() {
            return Ok(());
        }
        let reusable = drawing
            .bitmap
            .as_ref()
            .filter(|_| drawing.bitmap_is_current);
        // Between pixels the bitmap is a little soft. That does for a node in motion, but not for one
        // that has come to rest.
        let shift = reusable
            .and_then(|bitmap| bitmap.shift(to_pixels, footprint.shown))
            .filter(|&shift| is_whole(shift) || shift != drawing.last_shift);
        if shift.is_none() {
            let kept = Bitmap::area_to_keep(&footprint);
            let earlier = drawing.bitmap.take();
            let bitmap = Bitmap::new(earlier, to_pixels, &footprint, kept, kept, self.stats)?;
            shape::rasterize(
                &drawing.shapes,
                to_pixels * bitmap.to_texels(),
                &bitmap.target,
            );
            self.stats.graphics_rasterized += 1;
            (drawing.bitmap, drawing.bitmap_is_current) = (Some(bitmap), true);
        }
        drawing.last_shift = shift.unwrap_or(Vector2::ZERO);
        if let Some(bitmap) = &drawing.bitmap {
            // Through the world, so that it joins the batch of the sprites around it.
            let params = bitmap.params(drawing.last_shift).color(look.tint);
            let batch = self.canvas.world_batch(look.blend, look.sampler)?;
            batch.draw(&bitmap.target, params.transform(to_world));
        }
        Ok(())
    }
}

#[inline]
fn plain_picture(node: &State) -> Option<&Picture> {
    match (&node.content, &node.effects) {
        (Content::Sprite(picture), None) => Some(picture),
        _ => None,
    }
}

#[inline(always)]
fn draw_picture(batch: &mut SpriteBatch, picture: &Picture, to_world: Matrix, tint: Color) {
    batch.draw(
        &picture.texture,
        picture.params().color(tint).transform(to_world),
    );
}
