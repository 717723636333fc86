//! Whatever can draw a workload: cna on any renderer, or another library called directly.

#[cfg(feature = "blend2d")]
pub(crate) mod blend2d;
#[cfg(feature = "skia")]
pub(crate) mod skia;
pub(crate) mod tiny_skia;
pub(crate) mod vello;

use anyhow::Result;
use cna_core::render::Renderer;
use cna_core::{BlendState, Color, GraphicsDevice, Pixmap, Rectangle};
use cna_tests::workloads::{Animation, Instance};
use rustc_hash::FxHashMap;

/// One way to draw an animation. What does not change between frames is prepared ahead.
pub(crate) trait Peer {
    /// Clears and draws a frame, to the last pixel. Only positions and matrices have changed.
    fn draw(&mut self, frame: &Animation) -> Result<()>;

    /// The last frame, as RGBA.
    fn picture(&mut self) -> Result<Pixmap>;
}

/// The ways to call one library. Each is tried, and the fastest is timed.
pub(crate) type Ways = Vec<Box<dyn Peer>>;

pub(crate) fn through_sprite_batch(renderer: impl Renderer, frame: &Animation) -> Result<Ways> {
    let device = GraphicsDevice::new(renderer, frame.size.0, frame.size.1)?;
    Ok(vec![Box::new(device)])
}

impl Peer for GraphicsDevice {
    fn draw(&mut self, frame: &Animation) -> Result<()> {
        frame.draw(self)?;
        self.present()?;
        Ok(self.with_back_buffer(|_| ())?)
    }

    fn picture(&mut self) -> Result<Pixmap> {
        Ok(self.read_back_buffer()?)
    }
}

/// Each source rectangle of an animation as an image of its own, in a library's type.
pub(crate) struct Cells<T>(FxHashMap<(usize, Rectangle), T>);

impl<T> Cells<T> {
    /// A source that repeats gives its whole texture. Additive cells come multiplied by their alpha
    /// once more, so that a plain sum of them is XNA's blend.
    pub(crate) fn new(frame: &Animation, convert: impl Fn(Pixmap) -> Result<T>) -> Result<Self> {
        let mut cells = FxHashMap::default();
        for layer in &frame.layers {
            for sprite in &layer.sprites {
                if cells.contains_key(&(sprite.texture, sprite.source)) {
                    continue;
                }
                let texture = &frame.textures[sprite.texture];
                let area = sprite.source.intersect(texture.bounds());
                let mut cell = Pixmap::new(area.width as u32, area.height as u32)?;
                texture.get_data(Some(area), cell.pixels_mut())?;
                if layer.options.blend == BlendState::ADDITIVE {
                    cell = weighted_by_alpha(cell);
                }
                cells.insert((sprite.texture, sprite.source), convert(cell)?);
            }
        }
        Ok(Self(cells))
    }

    pub(crate) fn of(&self, sprite: &Instance) -> &T {
        &self.0[&(sprite.texture, sprite.source)]
    }
}

pub(crate) fn weighted_by_alpha(mut pixmap: Pixmap) -> Pixmap {
    for texel in pixmap.pixels_mut() {
        *texel = *texel * Color::from([texel.a; 4]);
    }
    pixmap
}

pub(crate) fn is_opaque(cell: &Pixmap) -> bool {
    cell.pixels().iter().all(|texel| texel.a == 255)
}

/// Whether a sprite shows the one white texel, and so can be drawn as a plain fill.
pub(crate) fn is_solid(sprite: &Instance) -> bool {
    (sprite.source.width, sprite.source.height) == (1, 1)
}
