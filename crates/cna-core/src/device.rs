use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::queue::Queue;
use crate::render::{Batch, Capabilities, Renderer, Target};
use crate::{
    BlendState, Color, Effect, Error, Pixmap, Rectangle, RenderTarget2D, RenderTargetUsage, Result,
    SamplerState,
};

/// A back buffer, a renderer and the state that batches are drawn under. It needs no window.
///
/// This is a cheap handle: clones and open batches share one device.
#[derive(Clone)]
pub struct GraphicsDevice(pub(crate) Rc<RefCell<DeviceState>>);

/// What a device has done since it was made, or since [`GraphicsDevice::reset_stats`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Frames presented.
    pub frames: u64,
    /// Batches handed to the renderer. Each Immediate draw is one.
    pub batches: u64,
    /// Sprites and glyphs that the renderer's own engine drew.
    pub native: u64,
    /// Sprites and glyphs that its engine cannot draw exactly, and left to our rasteriser.
    pub assisted: u64,
    /// Sprites and glyphs left out because one of their numbers was not finite.
    pub dropped: u64,
    /// The bytes that the renderer's caches hold now.
    pub cache_bytes: usize,
}

pub(crate) struct DeviceState {
    renderer: Box<dyn Renderer>,
    back_buffer: Rectangle,
    target: Option<RenderTarget2D>,
    viewport: Rectangle,
    scissor: Rectangle,
    scissor_test: bool,
    pub(crate) blend: BlendState,
    pub(crate) sampler: SamplerState,
    stats: Stats,
    warned_of_dropped: bool,
    /// From a batch that was dropped and not ended; the next `present` returns it.
    pub(crate) late_error: Option<Error>,
    /// The buffers of ended batches, so that a steady frame allocates nothing.
    pub(crate) spare_queues: Vec<Queue>,
}

impl GraphicsDevice {
    /// A device with a transparent back buffer of the given size.
    pub fn new(renderer: impl Renderer, width: u32, height: u32) -> Result<Self> {
        Self::from_boxed(Box::new(renderer), width, height)
    }

    /// As [`new`](Self::new), for a renderer chosen at run time.
    pub fn from_boxed(renderer: Box<dyn Renderer>, width: u32, height: u32) -> Result<Self> {
        let device = Self(Rc::new(RefCell::new(DeviceState {
            renderer,
            back_buffer: Rectangle::EMPTY,
            target: None,
            viewport: Rectangle::EMPTY,
            scissor: Rectangle::EMPTY,
            scissor_test: false,
            blend: BlendState::default(),
            sampler: SamplerState::default(),
            stats: Stats::default(),
            warned_of_dropped: false,
            late_error: None,
            spare_queues: Vec::new(),
        })));
        device.resize(width, height)?;
        Ok(device)
    }

    /// What the renderer is and can do.
    pub fn capabilities(&self) -> Capabilities {
        self.0.borrow().renderer.capabilities()
    }

    /// Counts of what was drawn.
    pub fn stats(&self) -> Stats {
        let state = self.0.borrow();
        Stats {
            cache_bytes: state.renderer.cache_bytes(),
            ..state.stats
        }
    }

    /// Starts the counts again from zero.
    pub fn reset_stats(&self) {
        self.0.borrow_mut().stats = Stats::default();
    }

    /// Bounds the renderer's caches (64 MiB at first). What the current frame uses always stays.
    pub fn set_cache_limit(&self, bytes: usize) {
        self.0.borrow_mut().renderer.set_cache_limit(bytes);
    }

    /// The rectangle of the whole back buffer.
    pub fn back_buffer_bounds(&self) -> Rectangle {
        self.0.borrow().back_buffer
    }

    /// The rectangle of the bound render target, or else of the back buffer.
    pub fn target_bounds(&self) -> Rectangle {
        self.0.borrow().target_bounds()
    }

    /// Gives the back buffer another size and makes it transparent. Unless a render target is
    /// bound, viewport and scissor become the whole of it. The same size changes nothing.
    pub fn resize(&self, width: u32, height: u32) -> Result<()> {
        Pixmap::check_size(width, height)?;
        let bounds = Rectangle::new(0, 0, width as i32, height as i32);
        let mut state = self.0.borrow_mut();
        if state.back_buffer != bounds {
            state.renderer.resize(width, height)?;
            state.back_buffer = bounds;
            if state.target.is_none() {
                state.reset_viewport_and_scissor();
            }
        }
        Ok(())
    }

    /// Sets every pixel of the current target, whatever the viewport, scissor and blend.
    pub fn clear(&self, color: Color) -> Result<()> {
        let state = &mut *self.0.borrow_mut();
        match &state.target {
            Some(target) => target.edit(|pixmap| pixmap.fill(color)),
            None => state.renderer.clear(color)?,
        }
        Ok(())
    }

    /// The bound render target, or `None` for the back buffer.
    pub fn render_target(&self) -> Option<RenderTarget2D> {
        self.0.borrow().target.clone()
    }

    /// Sends later batches to a render target, or with `None` to the back buffer, and makes viewport
    /// and scissor the whole of it. Binding what is already bound changes nothing.
    pub fn set_render_target(&self, target: Option<&RenderTarget2D>) {
        let mut state = self.0.borrow_mut();
        if state.target.as_ref() == target {
            return;
        }
        if let Some(target) = target
            && target.usage() == RenderTargetUsage::DiscardContents
        {
            target.edit(|pixmap| pixmap.fill(Color::BLACK));
        }
        state.target = target.cloned();
        state.reset_viewport_and_scissor();
    }

    /// Runs `draw` with `target` bound, then puts back the earlier target with its pixels, viewport
    /// and scissor as they were.
    pub fn with_render_target<T>(
        &self,
        target: Option<&RenderTarget2D>,
        draw: impl FnOnce() -> T,
    ) -> T {
        let earlier = {
            let state = self.0.borrow();
            (
                state.target.clone(),
                state.viewport,
                state.scissor,
                state.scissor_test,
            )
        };
        self.set_render_target(target);
        let result = draw();
        let state = &mut *self.0.borrow_mut();
        (
            state.target,
            state.viewport,
            state.scissor,
            state.scissor_test,
        ) = earlier;
        result
    }

    /// The viewport, in target pixels.
    pub fn viewport(&self) -> Rectangle {
        self.0.borrow().viewport
    }

    /// Moves sprites by the rectangle's corner and clips them to it. It never scales, and it may
    /// leave the target.
    pub fn set_viewport(&self, viewport: impl Into<Rectangle>) {
        self.0.borrow_mut().viewport = viewport.into();
    }

    /// The scissor rectangle, in target pixels.
    pub fn scissor_rectangle(&self) -> Rectangle {
        self.0.borrow().scissor
    }

    /// Sets the rectangle that sprites are clipped to while the scissor test is on. Viewport and
    /// batch matrix do not move it.
    pub fn set_scissor_rectangle(&self, scissor: impl Into<Rectangle>) {
        self.0.borrow_mut().scissor = scissor.into();
    }

    /// Whether the scissor test is on.
    pub fn scissor_test(&self) -> bool {
        self.0.borrow().scissor_test
    }

    /// Turns the scissor test on or off. It starts off, and stays as set across batches and targets.
    pub fn set_scissor_test(&self, enabled: bool) {
        self.0.borrow_mut().scissor_test = enabled;
    }

    /// The blend state of the last batch, or the one set since.
    pub fn blend_state(&self) -> BlendState {
        self.0.borrow().blend
    }

    /// Changes the blend for the later draws of an open Immediate batch.
    pub fn set_blend_state(&self, blend: BlendState) {
        self.0.borrow_mut().blend = blend;
    }

    /// The blend constant in force.
    pub fn blend_factor(&self) -> Color {
        self.0.borrow().blend.factor
    }

    /// Overrides the blend constant for the later draws of an open Immediate batch. Every batch
    /// loads [`BlendState::factor`] anew.
    pub fn set_blend_factor(&self, factor: Color) {
        self.0.borrow_mut().blend.factor = factor;
    }

    /// The sampler of the last batch, or the one set since.
    pub fn sampler_state(&self) -> SamplerState {
        self.0.borrow().sampler
    }

    /// Changes the sampler for the later draws of an open Immediate batch.
    pub fn set_sampler_state(&self, sampler: SamplerState) {
        self.0.borrow_mut().sampler = sampler;
    }

    /// A copy of the back buffer's stored bytes.
    pub fn read_back_buffer(&self) -> Result<Pixmap> {
        self.with_back_buffer(Pixmap::clone)
    }

    /// Reads a rectangle of the back buffer, or with `None` all of it. `colors` must have exactly
    /// that area.
    pub fn get_back_buffer_data(
        &self,
        rectangle: Option<Rectangle>,
        colors: &mut [Color],
    ) -> Result<()> {
        self.with_back_buffer(|pixmap| pixmap.read(rectangle.unwrap_or(pixmap.bounds()), colors))?
    }

    /// Lends the back buffer without a copy.
    ///
    /// # Panics
    /// If `look` uses this device.
    pub fn with_back_buffer<T>(&self, look: impl FnOnce(&Pixmap) -> T) -> Result<T> {
        self.0.borrow_mut().renderer.read().map(look)
    }

    /// Lends the renderer, if it is an `R`.
    ///
    /// # Panics
    /// If `action` uses this device.
    pub fn with_renderer<R: Renderer, T>(&self, action: impl FnOnce(&mut R) -> T) -> Option<T> {
        let mut state = self.0.borrow_mut();
        let renderer: &mut dyn Any = &mut *state.renderer;
        renderer.downcast_mut().map(action)
    }

    /// Ends the frame. The back buffer keeps its pixels.
    ///
    /// # Errors
    /// If a render target is bound, or a batch that was dropped without `end` had failed.
    pub fn present(&self) -> Result<()> {
        let mut state = self.0.borrow_mut();
        if state.target.is_some() {
            return Err(Error::PresentWithTarget);
        }
        state.renderer.present()?;
        state.stats.frames += 1;
        state.late_error.take().map_or(Ok(()), Err)
    }
}

impl DeviceState {
    /// An empty batch under the state in force.
    pub(crate) fn empty_batch(&self) -> Batch<'static> {
        let mut clip = self.target_bounds().intersect(self.viewport);
        if self.scissor_test {
            clip = clip.intersect(self.scissor);
        }
        Batch {
            blend: self.blend,
            sampler: self.sampler,
            viewport_offset: [self.viewport.x, self.viewport.y],
            ..Batch::new(clip, &[], &[])
        }
    }

    pub(crate) fn draw(&mut self, batch: &Batch<'_>) -> Result<()> {
        if batch.quads.is_empty() || batch.clip.is_empty() {
            return Ok(());
        }
        // A bound target is locked while it is drawn into, and the effect may sample it.
        let effect = batch.effect.map(Effect::snapshot);
        let batch = &Batch {
            effect: effect.as_ref(),
            ..*batch
        };
        let assisted = match &self.target {
            Some(target) => {
                target.edit(|pixmap| self.renderer.draw(Target::Texture(pixmap), batch))
            }
            None => self.renderer.draw(Target::BackBuffer, batch),
        }?;
        self.stats.batches += 1;
        self.stats.assisted += assisted as u64;
        self.stats.native += batch.quads.len().saturating_sub(assisted) as u64;
        Ok(())
    }

    pub(crate) fn count_dropped(&mut self) {
        self.stats.dropped += 1;
        if !std::mem::replace(&mut self.warned_of_dropped, true) {
            log::warn!(
                "a sprite with a NaN or infinite number was not drawn; stats().dropped counts them"
            );
        }
    }

    fn target_bounds(&self) -> Rectangle {
        self.target
            .as_ref()
            .map_or(self.back_buffer, |target| target.bounds())
    }

    fn reset_viewport_and_scissor(&mut self) {
        self.viewport = self.target_bounds();
        self.scissor = self.viewport;
    }
}

impl fmt::Debug for GraphicsDevice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rectangle { width, height, .. } = self.back_buffer_bounds();
        write!(
            f,
            "GraphicsDevice({}, {width}x{height})",
            self.capabilities().name
        )
    }
}
