use cna_core::{
    Blend, BlendEquation, BlendState, Color, DrawParams, Matrix, Rectangle, SamplerState,
    Texture2D, TextureAddressMode, Vector2, vec2,
};

use super::{Look, Painter, Step, Visit};
use crate::bounds::Bounds;
use crate::{Mask, Node, SceneResult};

/// Multiplies all four channels of the target by the source's alpha.
const KEEP_WHERE_DRAWN: BlendState =
    BlendState::new(BlendEquation::add(Blend::Zero, Blend::SourceAlpha));

/// A mask that needs the node's picture in a target of its own.
pub(super) enum Stencil {
    /// A box in the world, which the view turns.
    Slanted(Bounds),
    /// A texture over a box in the node's own space.
    Texture(Texture2D, Bounds, Look),
    Node(Node, Look),
}

impl Painter<'_> {
    pub(super) fn draw_masked(&mut self, mut visit: Visit) -> SceneResult {
        let to_pixels = self.canvas.surface().to_pixels;
        let (stencil, limit) = match visit.node.mask() {
            Mask::None => return self.draw_cached(visit),
            Mask::Rectangle(area) => {
                self.note_world_rectangle();
                let area = Bounds::from(area);
                let limit = area.transformed(to_pixels);
                if to_pixels.is_axis_aligned() {
                    return self.draw_clipped(visit, limit.touched_pixels());
                }
                (Stencil::Slanted(area), limit)
            }
            Mask::Texture(texture) => {
                self.note_texture(&texture);
                let area = visit.node.state().area;
                let limit = area.transformed(visit.look.to_world * to_pixels);
                (Stencil::Texture(texture, area, visit.look), limit)
            }
            Mask::Node(mask) => {
                mask.refresh();
                self.note_mask(&mask);
                let look = Look::above(&mask);
                let state = mask.state();
                let to_world = state.matrix * look.to_world;
                let limit = self
                    .canvas
                    .surface()
                    .locate(state.area, to_world, state.spread());
                drop(state);
                (Stencil::Node(mask, look), limit)
            }
        };
        let footprint = self.footprint(&visit);
        let shown = footprint.shown.intersect(limit.touched_pixels());
        if shown.is_empty() {
            return Ok(());
        }
        let shared = footprint
            .shared_with_filters(shown)
            .filter(|_| !visit.node.cache_as_bitmap());
        let area = shared.unwrap_or(shown);
        self.open_layer(area, 1, shown, visit.look.tint, visit.look.blend)?;
        self.steps
            .push(Step::Mask(stencil, shown.offset(-area.x, -area.y)));
        visit.look = visit.look.isolated();
        visit.has_filter_target = shared.is_some();
        self.draw_cached(visit)
    }

    fn draw_clipped(&mut self, visit: Visit, scissor: Rectangle) -> SceneResult {
        let outer = self.canvas.surface().clip;
        let clip = outer.intersect(scissor);
        if clip.is_empty() {
            return Ok(());
        }
        self.canvas.set_clip(clip)?;
        self.steps.push(Step::RestoreClip(outer));
        self.draw_cached(visit)
    }

    /// Masks `area` of the open layer, which holds the node's finished picture.
    pub(super) fn apply_stencil(&mut self, stencil: Stencil, area: Rectangle) -> SceneResult {
        self.canvas.set_clip(area)?;
        match stencil {
            Stencil::Slanted(kept) => self
                .canvas
                .edit(|image| image.clear_outside(kept, Matrix::IDENTITY)),
            Stencil::Texture(texture, kept, look) => {
                self.multiply_by_texture(&texture, kept, look)?;
                self.canvas
                    .edit(|image| image.clear_outside(kept, look.to_world))
            }
            Stencil::Node(mask, look) => {
                self.open_layer(area, 1, area, Color::WHITE, KEEP_WHERE_DRAWN)?;
                self.steps.push(Step::Enter(mask, look));
                Ok(())
            }
        }
    }

    fn multiply_by_texture(
        &mut self,
        texture: &Texture2D,
        over: Bounds,
        look: Look,
    ) -> SceneResult {
        let texel_size = (over.max - over.min) / texture.size();
        let to_pixels = Matrix::scale_xy(texel_size.x, texel_size.y)
            * Matrix::translation(over.min)
            * look.to_world
            * self.canvas.surface().to_pixels;
        // The quad overshoots by two pixels, so that how a renderer treats its edges does not matter.
        let far_sides = vec2(to_pixels.y_axis().length(), to_pixels.x_axis().length());
        let overshoot = (2.0 * far_sides / to_pixels.determinant().abs())
            .ceil()
            .min(Vector2::splat(65_536.0));
        let source = texture
            .bounds()
            .inflate(overshoot.x as i32, overshoot.y as i32);
        let sampler = SamplerState::new(look.sampler.filter, TextureAddressMode::Clamp);
        let params = DrawParams::at(source.position()).source(source);
        let batch = self.canvas.pixel_batch(KEEP_WHERE_DRAWN, sampler)?;
        batch.draw(texture, params.transform(to_pixels));
        Ok(())
    }
}
