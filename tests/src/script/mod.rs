//! API calls as data, which a device and the oracle can both follow.

mod player;
mod sprite;

use std::rc::Rc;

use anyhow::Result;
use cna_core::{BlendState, Color, Pixmap, Rectangle, RenderTargetUsage, SamplerState, SpriteFont};

pub use player::Stage;
pub use sprite::{Options, Sprite};

use crate::oracle::Oracle;
use crate::{Case, Expectation, View};

/// One of a script's textures or render targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureRef(pub(crate) usize);

/// One of a script's batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchRef(pub(crate) usize);

type Call = dyn Fn(&Stage) -> Result<()>;

/// One call of the public API.
#[derive(Clone)]
pub enum Step {
    /// Clears the current target.
    Clear(Color),
    /// Resizes the back buffer.
    Resize(u32, u32),
    /// Binds a render target, or the back buffer.
    Target(Option<TextureRef>),
    /// Sets the viewport.
    Viewport(Rectangle),
    /// Sets the scissor rectangle.
    Scissor(Rectangle),
    /// Turns the scissor test on or off.
    ScissorTest(bool),
    /// Sets the device's blend state.
    Blend(BlendState),
    /// Sets the device's blend constant.
    BlendFactor(Color),
    /// Sets the device's sampler.
    Sampler(SamplerState),
    /// Writes a picture into a texture at (x, y).
    SetData(TextureRef, [i32; 2], Pixmap),
    /// Drops the handle of a texture, which later steps must not name.
    DropTexture(TextureRef),
    /// Opens a batch.
    Begin(BatchRef, Options),
    /// Draws a sprite.
    Draw(BatchRef, TextureRef, Sprite),
    /// Draws text.
    Text(BatchRef, SpriteFont, String, Sprite),
    /// Draws text that the font must refuse.
    RefusedText(BatchRef, SpriteFont, String),
    /// Ends a batch.
    End(BatchRef),
    /// Drops a batch without ending it.
    DropBatch(BatchRef),
    /// Ends the frame.
    Present,
    /// Reads back a texture, or the back buffer, and holds all four channels to the oracle.
    Check(Option<TextureRef>),
    /// Runs code that must change no pixel and no state.
    Call(Rc<Call>),
}

/// A sequence of API calls on a back buffer of one size.
#[derive(Clone)]
pub struct Script {
    pub(crate) size: (u32, u32),
    /// The first pixels of each texture, and its usage if it is a render target.
    pub(crate) textures: Vec<(Pixmap, Option<RenderTargetUsage>)>,
    pub(crate) steps: Vec<Step>,
    pub(crate) is_unruly: bool,
    batches: usize,
}

impl Script {
    /// An empty script.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: (width, height),
            textures: Vec::new(),
            steps: Vec::new(),
            is_unruly: false,
            batches: 0,
        }
    }

    /// A script that starts with a clear.
    pub fn cleared(width: u32, height: u32, color: Color) -> Self {
        let mut script = Self::new(width, height);
        script.push(Step::Clear(color));
        script
    }

    /// Says that its numbers are large enough for `f32` to round them visibly, and that its blends
    /// may magnify an earlier draw's error. The oracle then carries both along, draw by draw.
    pub fn set_unruly(&mut self) {
        self.is_unruly = true;
    }

    /// Adds a texture.
    pub fn texture(&mut self, pixels: Pixmap) -> TextureRef {
        self.textures.push((pixels, None));
        TextureRef(self.textures.len() - 1)
    }

    /// Adds a transparent render target.
    pub fn target(&mut self, width: u32, height: u32, usage: RenderTargetUsage) -> TextureRef {
        let pixels = Pixmap::new(width, height).expect("a script's targets are small");
        self.textures.push((pixels, Some(usage)));
        TextureRef(self.textures.len() - 1)
    }

    /// Adds a step.
    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
    }

    /// Opens a batch.
    pub fn begin(&mut self, options: Options) -> BatchRef {
        let batch = BatchRef(self.batches);
        self.batches += 1;
        self.push(Step::Begin(batch, options));
        batch
    }

    /// Draws into an open batch.
    pub fn draw(&mut self, batch: BatchRef, texture: TextureRef, sprite: Sprite) {
        self.push(Step::Draw(batch, texture, sprite));
    }

    /// Draws text into an open batch.
    pub fn text(&mut self, batch: BatchRef, font: &SpriteFont, text: &str, sprite: Sprite) {
        self.push(Step::Text(batch, font.clone(), text.to_owned(), sprite));
    }

    /// Ends a batch.
    pub fn end(&mut self, batch: BatchRef) {
        self.push(Step::End(batch));
    }

    /// One whole batch of one texture.
    pub fn batch(
        &mut self,
        options: Options,
        texture: TextureRef,
        sprites: impl IntoIterator<Item = Sprite>,
    ) {
        let batch = self.begin(options);
        for sprite in sprites {
            self.draw(batch, texture, sprite);
        }
        self.end(batch);
    }

    /// Adds a [`Step::Call`].
    pub fn call(&mut self, call: impl Fn(&Stage) -> Result<()> + 'static) {
        self.push(Step::Call(Rc::new(call)));
    }

    /// The oracle's back buffer after the last step, with the exemptions of the view's renderer.
    pub fn expect(&self, view: &View) -> Expectation {
        let mut oracle = Oracle::new(self, view);
        for step in &self.steps {
            oracle.follow(step);
        }
        oracle.expectation(None)
    }

    /// The case that plays it and expects the oracle's picture.
    pub fn into_case(self, name: impl Into<String>) -> Case {
        let script = Rc::new(self);
        let played = script.clone();
        Case::new(
            name,
            script.size,
            move |device| played.play(device),
            move |view| Ok(script.expect(view)),
        )
    }
}
