//! A node's transform and look. Setting a value that it already has leaves every cache good.

use cna_core::{BlendState, Color, Matrix, SamplerState, Vector2};

use super::{Node, State};

impl Node {
    /// Where its origin is in its parent's space.
    #[inline]
    pub fn position(&self) -> Vector2 {
        self.state().position
    }

    /// Moves it. This never rebuilds its own cache.
    #[inline]
    pub fn set_position(&self, position: impl Into<Vector2>) {
        let position = position.into();
        if position != self.position() {
            self.change_placement(|state| {
                state.position = position;
                state.update_translation();
            });
        }
    }

    /// The point of its own space that lands on the position, and that it turns and scales about.
    pub fn origin(&self) -> Vector2 {
        self.state().origin
    }

    /// Sets the origin.
    pub fn set_origin(&self, origin: impl Into<Vector2>) {
        let origin = origin.into();
        if origin != self.origin() {
            self.change_transform(|state| state.origin = origin);
        }
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.state().rotation
    }

    /// Sets the rotation.
    pub fn set_rotation(&self, radians: f32) {
        if radians != self.rotation() {
            self.change_transform(|state| state.rotation = radians);
        }
    }

    /// Its scale on each axis.
    pub fn scale(&self) -> Vector2 {
        self.state().scale
    }

    /// Sets the scale of both axes.
    pub fn set_scale(&self, factor: f32) {
        self.set_scale_xy(Vector2::splat(factor));
    }

    /// Sets the scale of each axis; a negative factor mirrors.
    pub fn set_scale_xy(&self, factors: impl Into<Vector2>) {
        let factors = factors.into();
        if factors != self.scale() {
            self.change_transform(|state| state.scale = factors);
        }
    }

    /// Takes its own space to its parent's.
    pub fn local_matrix(&self) -> Matrix {
        self.state().matrix
    }

    /// Takes its own space to the world.
    pub fn world_matrix(&self) -> Matrix {
        self.local_matrix() * self.parent_matrix()
    }

    /// Takes its parent's space to the world.
    pub(crate) fn parent_matrix(&self) -> Matrix {
        self.lineage()
            .skip(1)
            .fold(Matrix::IDENTITY, |below, node| below * node.local_matrix())
    }

    /// Its own tint.
    pub fn tint(&self) -> Color {
        self.state().tint
    }

    /// Multiplies it and its descendants by a colour, as a sprite's tint does: fade with
    /// `Color::WHITE * 0.5`.
    #[inline]
    pub fn set_tint(&self, tint: Color) {
        if tint != self.tint() {
            self.change_picture(|state| state.tint = tint);
        }
    }

    /// Whether it is shown, as far as its own flag goes.
    pub fn is_visible(&self) -> bool {
        self.state().visible
    }

    /// Shows or hides it and its descendants. A hidden node is not hit, and adds nothing to its
    /// parent's bounds.
    pub fn set_visible(&self, visible: bool) {
        if visible != self.is_visible() {
            self.change_placement(|state| state.visible = visible);
        }
    }

    /// Its blend, or `None` if it takes its parent's.
    pub fn blend(&self) -> Option<BlendState> {
        self.state().effects.as_ref()?.blend
    }

    /// Sets the blend for it and for descendants that have none. The root's default is `ALPHA_BLEND`.
    ///
    /// A node that goes through an intermediate target or a cache is blended as one picture.
    pub fn set_blend(&self, blend: impl Into<Option<BlendState>>) {
        let blend = blend.into();
        if blend != self.blend() {
            self.change_placement(|state| state.effects_mut().blend = blend);
        }
    }

    /// Its sampler, or `None` if it takes its parent's.
    pub fn sampler(&self) -> Option<SamplerState> {
        self.state().effects.as_ref()?.sampler
    }

    /// Sets the sampler for it and for descendants that have none. The root's default is
    /// `LINEAR_CLAMP`.
    pub fn set_sampler(&self, sampler: impl Into<Option<SamplerState>>) {
        let sampler = sampler.into();
        if sampler != self.sampler() {
            self.change_picture(|state| state.effects_mut().sampler = sampler);
        }
    }

    fn change_transform(&self, change: impl FnOnce(&mut State)) {
        self.change_placement(|state| {
            change(state);
            state.matrix =
                Matrix::scale_xy(state.scale.x, state.scale.y) * Matrix::rotation(state.rotation);
            state.update_translation();
        });
    }
}

impl State {
    #[inline]
    fn update_translation(&mut self) {
        let corner = self.position - self.matrix.transform_vector(self.origin);
        (self.matrix.m41, self.matrix.m42) = (corner.x, corner.y);
    }
}
