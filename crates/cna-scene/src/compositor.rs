use cna_core::{BatchOptions, Error, GraphicsDevice, Matrix, Rectangle, SpriteBatch};

use crate::paint::{Painter, Pool};
use crate::{Node, SceneResult, View};

/// Draws nodes on a device, through a view. Keep one for the life of a game: it owns the pool of
/// intermediate targets.
#[derive(Debug)]
pub struct Compositor {
    device: GraphicsDevice,
    pub(crate) view: Option<View>,
    pool: Pool,
    stats: SceneStats,
}

/// What a compositor has done since it was made, or since [`Compositor::reset_stats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneStats {
    /// Intermediate targets that filters and masks were drawn through.
    pub intermediate_targets: u64,
    /// Targets that had to be made: for the pool, for a cache or for a `Graphics` node.
    pub targets_allocated: u64,
    /// Bitmap caches that were built or rebuilt.
    pub cache_builds: u64,
    /// Times that a `Graphics` node's paths were turned into pixels.
    pub graphics_rasterized: u64,
    /// The bytes that the pool holds now.
    pub pool_bytes: usize,
}

impl Compositor {
    /// A compositor with the default view: one world unit to a pixel, and (0, 0) at the top left.
    pub fn new(device: &GraphicsDevice) -> Self {
        Self {
            device: device.clone(),
            view: None,
            pool: Pool::default(),
            stats: SceneStats::default(),
        }
    }

    /// The device that it draws on.
    pub fn device(&self) -> &GraphicsDevice {
        &self.device
    }

    /// The view, or `None` for the default one.
    pub fn view(&self) -> Option<View> {
        self.view
    }

    /// Sets the view for later draws, or with `None` the default one.
    ///
    /// # Errors
    /// If the view has a side of zero or a number that is not finite.
    pub fn set_view(&mut self, view: impl Into<Option<View>>) -> SceneResult {
        let view = view.into();
        view.as_ref().map_or(Ok(()), View::check)?;
        self.view = view;
        Ok(())
    }

    /// Takes the world to the pixels of the device's viewport, as a batch matrix does.
    pub fn view_matrix(&self) -> Matrix {
        let size = self.device.viewport().size();
        self.view.map_or(Matrix::IDENTITY, |view| view.matrix(size))
    }

    /// Draws a node and all below it, now, within the device's target, viewport and scissor.
    ///
    /// If the node has ancestors, only their transforms apply.
    pub fn draw(&mut self, node: &Node) -> SceneResult {
        self.draw_with_camera(node, Matrix::IDENTITY)
    }

    /// As [`draw`](Self::draw), with a matrix such as `Camera2D::matrix` between world and view.
    pub fn draw_with_camera(&mut self, node: &Node, camera: impl Into<Matrix>) -> SceneResult {
        let corner = Matrix::translation(self.device.viewport().position());
        let to_pixels = camera.into() * self.view_matrix() * corner;
        if !to_pixels.is_finite() {
            return Err(Error::NonFiniteMatrix(to_pixels).into());
        }
        let clip = self.clip();
        self.pool.start_drawing(self.device.stats());
        let painter = Painter::new(
            &self.device,
            &mut self.pool,
            &mut self.stats,
            clip,
            to_pixels,
        );
        let painted = painter.paint(node);
        self.pool.stop_drawing(self.device.stats());
        painted
    }

    /// Lends a plain batch that draws in the world: the view replaces the matrix of `options`, and
    /// its viewport clips.
    pub fn draw_sprites(
        &mut self,
        options: BatchOptions,
        draw: impl FnOnce(&mut SpriteBatch) -> SceneResult,
    ) -> SceneResult {
        let device = &self.device;
        device.with_render_target(device.render_target().as_ref(), || {
            device.set_scissor_rectangle(self.clip());
            device.set_scissor_test(true);
            let mut batch = SpriteBatch::begin_with(device, options.transform(self.view_matrix()))?;
            draw(&mut batch)?;
            Ok(batch.end()?)
        })
    }

    /// Counts of what was drawn.
    pub fn stats(&self) -> SceneStats {
        SceneStats {
            pool_bytes: self.pool.bytes(),
            ..self.stats
        }
    }

    /// Starts the counts again from zero.
    pub fn reset_stats(&mut self) {
        self.stats = SceneStats::default();
    }

    /// The target pixels that may change.
    fn clip(&self) -> Rectangle {
        let viewport = self.device.viewport();
        let mut clip = self.device.target_bounds().intersect(viewport);
        if self.device.scissor_test() {
            clip = clip.intersect(self.device.scissor_rectangle());
        }
        if let Some(view) = self.view {
            // Rounding each edge lets two halves of a split screen meet.
            let area = view.viewport_in(viewport.size());
            let [left, top, right, bottom] =
                [area.x, area.y, area.right(), area.bottom()].map(|edge| edge.round() as i32);
            let area = Rectangle::from_edges(left, top, right, bottom);
            clip = clip.intersect(area.offset(viewport.x, viewport.y));
        }
        clip
    }
}
