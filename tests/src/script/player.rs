//! Plays a script on a real device, through the public API.

use anyhow::{Context, Result, ensure};
use cna_core::{Error, GraphicsDevice, RenderTarget2D, SpriteBatch, Texture2D};

use super::{BatchRef, Script, Step, TextureRef};
use crate::oracle::Oracle;
use crate::{Backend, View};

/// A device with a script's textures and open batches.
pub struct Stage {
    device: GraphicsDevice,
    textures: Vec<Option<(Texture2D, Option<RenderTarget2D>)>>,
    batches: Vec<Option<SpriteBatch>>,
}

impl Script {
    /// Makes its textures and follows its steps.
    pub fn play(&self, device: &GraphicsDevice) -> Result<()> {
        Stage::new(self, device)?.play(self)
    }
}

impl Stage {
    /// Makes the textures of a script.
    pub fn new(script: &Script, device: &GraphicsDevice) -> Result<Self> {
        let textures = script.textures.iter().map(|(pixels, usage)| {
            let Some(usage) = usage else {
                return Ok(Some((pixels.clone().into(), None)));
            };
            let target = RenderTarget2D::with_usage(pixels.width(), pixels.height(), *usage)?;
            Ok(Some((target.texture().clone(), Some(target))))
        });
        Ok(Self {
            device: device.clone(),
            textures: textures.collect::<Result<_>>()?,
            batches: (0..script.batches).map(|_| None).collect(),
        })
    }

    /// The device.
    pub fn device(&self) -> &GraphicsDevice {
        &self.device
    }

    /// The real texture behind a reference.
    pub fn texture(&self, texture: TextureRef) -> Result<&Texture2D> {
        let held = self.textures[texture.0].as_ref();
        Ok(&held.context("the script has dropped this texture")?.0)
    }

    /// Follows the steps of the script that it was made for.
    pub fn play(&mut self, script: &Script) -> Result<()> {
        let last_check = (script.steps.iter()).rposition(|step| matches!(step, Step::Check(_)));
        let view = View::stored(Backend::of(&self.device)?);
        let mut oracle = last_check.map(|_| Oracle::new(script, &view));
        for (index, step) in script.steps.iter().enumerate() {
            let mut oracle = oracle.as_mut().filter(|_| Some(index) <= last_check);
            if let Some(oracle) = &mut oracle {
                oracle.follow(step);
            }
            self.follow(step, oracle.as_deref())
                .with_context(|| format!("at step {index}"))?;
        }
        Ok(())
    }

    fn follow(&mut self, step: &Step, oracle: Option<&Oracle>) -> Result<()> {
        let device = &self.device;
        match step {
            Step::Clear(color) => device.clear(*color)?,
            Step::Resize(width, height) => device.resize(*width, *height)?,
            Step::Target(None) => device.set_render_target(None),
            Step::Target(Some(target)) => {
                let target = self.textures[target.0].as_ref().and_then(|t| t.1.as_ref());
                device.set_render_target(Some(target.context("that is no render target")?));
            }
            Step::Viewport(viewport) => device.set_viewport(*viewport),
            Step::Scissor(scissor) => device.set_scissor_rectangle(*scissor),
            Step::ScissorTest(enabled) => device.set_scissor_test(*enabled),
            Step::Blend(blend) => device.set_blend_state(*blend),
            Step::BlendFactor(factor) => device.set_blend_factor(*factor),
            Step::Sampler(sampler) => device.set_sampler_state(*sampler),
            Step::SetData(texture, [x, y], pixels) => {
                let area = pixels.bounds().offset(*x, *y);
                self.texture(*texture)?
                    .set_data(Some(area), pixels.pixels())?;
            }
            Step::DropTexture(texture) => self.textures[texture.0] = None,
            Step::Begin(batch, options) => {
                self.batches[batch.0] = Some(SpriteBatch::begin_with(device, (*options).into())?);
            }
            Step::Draw(batch, texture, sprite) => {
                let texture = self.texture(*texture)?.clone();
                self.open(*batch)?.draw(&texture, *sprite);
            }
            Step::Text(batch, font, text, sprite) => {
                self.open(*batch)?.draw_string(font, text, *sprite)?;
            }
            Step::RefusedText(batch, font, text) => {
                let result = self.open(*batch)?.draw_string(font, text, (1.0, 1.0));
                let is_refused = matches!(result, Err(Error::MissingGlyph(_)));
                ensure!(is_refused, "drawing {text:?} gave {result:?}");
            }
            Step::End(batch) => self.batches[batch.0].take().context(NOT_OPEN)?.end()?,
            Step::DropBatch(batch) => self.batches[batch.0] = None,
            Step::Present => device.present()?,
            Step::Check(texture) => {
                let actual = match texture {
                    Some(texture) => self.texture(*texture)?.to_pixmap(),
                    None => device.read_back_buffer()?,
                };
                let oracle = oracle.expect("the oracle follows up to the last check");
                let verdict = oracle.expectation(*texture).check(&actual);
                verdict.with_context(|| format!("reading back {texture:?}"))?;
            }
            Step::Call(call) => call(self)?,
        }
        Ok(())
    }

    fn open(&mut self, batch: BatchRef) -> Result<&mut SpriteBatch> {
        self.batches[batch.0].as_mut().context(NOT_OPEN)
    }
}

const NOT_OPEN: &str = "that batch is not open";
