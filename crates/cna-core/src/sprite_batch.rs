use crate::draw_params::flip;
use crate::queue::Queue;
use crate::render::Quad;
use crate::{
    BlendState, DrawParams, Effect, Error, GraphicsDevice, Matrix, Rectangle, RectangleF, Result,
    SamplerState, SpriteEffects, SpriteSortMode, Texture2D, Vector2,
};

/// The arguments of XNA's `Begin`: Deferred, AlphaBlend and LinearClamp unless changed.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BatchOptions {
    pub(crate) sort: SpriteSortMode,
    pub(crate) blend: BlendState,
    pub(crate) sampler: SamplerState,
    pub(crate) transform: Matrix,
    pub(crate) effect: Option<Effect>,
}

impl BatchOptions {
    /// XNA's defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// When sprites are drawn, and in what order.
    pub fn sort(self, sort: SpriteSortMode) -> Self {
        Self { sort, ..self }
    }

    /// How sprites are combined with what is under them.
    pub fn blend(self, blend: BlendState) -> Self {
        Self { blend, ..self }
    }

    /// How textures are read.
    pub fn sampler(self, sampler: SamplerState) -> Self {
        Self { sampler, ..self }
    }

    /// A matrix for every sprite, such as a camera.
    pub fn transform(self, transform: impl Into<Matrix>) -> Self {
        Self {
            transform: transform.into(),
            ..self
        }
    }

    /// A shader for every sprite, with its uniforms as they are now.
    pub fn effect(self, effect: &Effect) -> Self {
        Self {
            effect: Some(effect.clone()),
            ..self
        }
    }
}

/// An open batch of sprites: XNA's `SpriteBatch` between `Begin` and `End`.
///
/// It shares its device and does not borrow it, so several can be open at once; they paint in the
/// order in which they end. Target, viewport, scissor and texels are read at [`end`](Self::end), or
/// at each draw in Immediate mode. Dropping a batch ends it, and an error from that comes out of the
/// next [`present`](GraphicsDevice::present).
pub struct SpriteBatch {
    device: GraphicsDevice,
    pub(crate) options: BatchOptions,
    pub(crate) queue: Queue,
    /// The first failure of an Immediate draw.
    error: Option<Error>,
    ended: bool,
}

impl SpriteBatch {
    /// Opens a batch with XNA's defaults.
    pub fn begin(device: &GraphicsDevice) -> Self {
        Self::open(device, BatchOptions::new())
    }

    /// Opens a batch.
    ///
    /// # Errors
    /// If the matrix is not finite, or there is an effect and the renderer has none.
    pub fn begin_with(device: &GraphicsDevice, options: BatchOptions) -> Result<Self> {
        if !options.transform.is_finite() {
            return Err(Error::NonFiniteMatrix(options.transform));
        }
        if options.effect.is_some() && !device.capabilities().effects {
            return Err(Error::Unsupported {
                renderer: device.capabilities().name,
                feature: "effects",
            });
        }
        Ok(Self::open(device, options))
    }

    fn open(device: &GraphicsDevice, options: BatchOptions) -> Self {
        let queue = device.0.borrow_mut().spare_queues.pop().unwrap_or_default();
        let batch = Self {
            device: device.clone(),
            options,
            queue,
            error: None,
            ended: false,
        };
        if batch.options.sort == SpriteSortMode::Immediate {
            batch.load_states();
        }
        batch
    }

    /// The device that it draws on.
    pub fn device(&self) -> &GraphicsDevice {
        &self.device
    }

    /// Draws a texture at a position, into a rectangle, or as [`DrawParams`] say.
    ///
    /// A sprite with a NaN or infinite number is left out, as a GPU leaves it out, and counted in
    /// [`Stats::dropped`](crate::Stats::dropped).
    #[inline(always)]
    pub fn draw(&mut self, texture: &Texture2D, params: impl Into<DrawParams>) {
        let params = params.into();
        let mut source = params.source.unwrap_or(texture.bounds());
        let (mut content, mut effects) = (source.size(), params.effects);
        if source.is_empty() {
            let Some(usable) = usable_source(source, params.destination_size.is_some()) else {
                return;
            };
            (source, content) = (usable.rectangle, usable.signed_size);
            effects ^= usable.flips;
        }
        let transform = flip(params.place(content), effects, Vector2::ONE);
        let texture = self.queue.texture_index(texture);
        self.push(
            Quad {
                transform,
                source,
                tint: params.color,
                texture,
            },
            params.depth,
        );
        self.finish_draw();
    }

    /// Limits later draws to `area`, and to the clips already pushed, until the matching
    /// [`pop_clip`](Self::pop_clip). It works in every sort mode.
    ///
    /// The area is in batch space, so it moves, scales and turns with the batch's matrix, and it lets
    /// through the pixels that a sprite in its place would cover. One that is not finite hides all.
    pub fn push_clip(&mut self, area: impl Into<RectangleF>) {
        let area = area.into();
        if area.right().is_finite() && area.bottom().is_finite() {
            self.queue.push_clip(area);
        } else {
            self.drop_sprite();
            self.queue.push_clip(RectangleF::default());
        }
    }

    /// Removes the clip pushed last, if there is one. Ending the batch removes them all.
    pub fn pop_clip(&mut self) {
        self.queue.pop_clip();
    }

    /// The part of batch space that all clips let through, or `None` if no clip is pushed.
    pub fn clip(&self) -> Option<RectangleF> {
        self.queue.scope().clip
    }

    /// Draws what is queued.
    ///
    /// # Errors
    /// If the renderer failed, here or in an earlier Immediate draw. The device stays usable.
    pub fn end(mut self) -> Result<()> {
        self.close()
    }

    #[inline]
    pub(crate) fn push(&mut self, quad: Quad, depth: f32) {
        if quad.transform.is_finite() & depth.is_finite() {
            self.queue.push(quad, self.options.sort, depth);
        } else {
            self.drop_sprite();
        }
    }

    /// Ends one public draw call, which may have pushed any number of quads.
    #[inline]
    pub(crate) fn finish_draw(&mut self) {
        if self.options.sort == SpriteSortMode::Immediate {
            self.flush();
        }
    }

    #[cold]
    pub(crate) fn drop_sprite(&self) {
        self.device.0.borrow_mut().count_dropped();
    }

    fn flush(&mut self) {
        if let Err(error) = self
            .queue
            .flush(&mut self.device.0.borrow_mut(), &self.options)
        {
            self.error.get_or_insert(error);
        }
    }

    fn load_states(&self) {
        let mut device = self.device.0.borrow_mut();
        device.blend = self.options.blend;
        device.sampler = self.options.sampler;
    }

    fn close(&mut self) -> Result<()> {
        self.ended = true;
        if self.options.sort != SpriteSortMode::Immediate {
            self.load_states();
        }
        self.flush();
        self.device
            .0
            .borrow_mut()
            .spare_queues
            .push(self.queue.recycle());
        self.error.take().map_or(Ok(()), Err)
    }
}

impl Drop for SpriteBatch {
    fn drop(&mut self) {
        if !self.ended
            && !std::thread::panicking()
            && let Err(error) = self.close()
        {
            self.device.0.borrow_mut().late_error.get_or_insert(error);
        }
    }
}

impl std::fmt::Debug for SpriteBatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpriteBatch")
            .field("options", &self.options)
            .field("queued", &self.queue.len())
            .finish()
    }
}

struct UsableSource {
    rectangle: Rectangle,
    signed_size: Vector2,
    flips: SpriteEffects,
}

/// Restates a source with a side of zero or less. A negative side becomes a flip. A side of zero
/// draws nothing, unless a destination stretches that one row or column of texels.
#[cold]
fn usable_source(mut source: Rectangle, stretched: bool) -> Option<UsableSource> {
    for side in [&mut source.width, &mut source.height] {
        if *side == 0 {
            *side = stretched.then_some(1)?;
        }
    }
    let mut flips = SpriteEffects::NONE;
    flips.set(SpriteEffects::FLIP_HORIZONTALLY, source.width < 0);
    flips.set(SpriteEffects::FLIP_VERTICALLY, source.height < 0);
    let rectangle = Rectangle::new(
        source.x.min(source.right()),
        source.y.min(source.bottom()),
        source.width.saturating_abs(),
        source.height.saturating_abs(),
    );
    Some(UsableSource {
        rectangle,
        signed_size: source.size(),
        flips,
    })
}
