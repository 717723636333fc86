//! Many small frames with ever new textures and tints, under which nothing may keep growing.

use anyhow::{Result, ensure};
use cna_core::{Color, DrawParams, GraphicsDevice, RenderTarget2D, SpriteBatch, Texture2D};
use fastrand::Rng;

use super::kit::{BACKDROP, VEIL, small_script};
use crate::{Case, Options, Sprite, art};

const CACHE_LIMIT: usize = 2 << 20;
/// For what the current frame uses, which a renderer may keep in whole pages.
const CACHE_SLACK: usize = 6 << 20;
const MEMORY_SLACK: usize = 4 << 20;

/// The frames of a soak, for a test that watches more than the device can tell, such as DOM nodes.
pub struct Soak {
    rng: Rng,
    lasting: Texture2D,
    passing: Vec<Texture2D>,
    target: RenderTarget2D,
}

impl Soak {
    /// Sets a low cache limit, so that a short run passes it many times over.
    pub fn new(device: &GraphicsDevice) -> Result<Self> {
        device.set_cache_limit(CACHE_LIMIT);
        Ok(Self {
            rng: Rng::with_seed(1),
            lasting: art::translucent_noise(48, 48, 1).into(),
            passing: (0..4)
                .map(|seed| art::opaque_noise(8, 8, seed).into())
                .collect(),
            target: RenderTarget2D::new(16, 16)?,
        })
    }

    /// Replaces one texture, changes another, redraws a target, draws them all and presents.
    pub fn frame(&mut self, device: &GraphicsDevice) -> Result<()> {
        let rng = &mut self.rng;
        self.passing.rotate_left(1);
        self.passing[0] =
            art::translucent_noise(rng.u32(1..24), rng.u32(1..24), rng.u64(..)).into();
        self.passing[1].set_data(Some([0, 0, 1, 1].into()), &[Color::BLACK])?;
        device.with_render_target(Some(&self.target), || {
            let mut batch = SpriteBatch::begin(device);
            batch.draw(&self.passing[0], (0.0, 0.0));
            batch.end()
        })?;
        device.clear(BACKDROP)?;
        let mut batch = SpriteBatch::begin(device);
        let textures = [&self.lasting, self.target.texture(), &self.lasting].into_iter();
        for texture in textures
            .chain(&self.passing)
            .cycle()
            .take(rng.u8(6..14).into())
        {
            let tint = art::random_color(rng).premultiplied();
            batch.draw(
                texture,
                DrawParams::at((rng.f32() * 80.0, rng.f32() * 50.0)).color(tint),
            );
        }
        batch.end()?;
        Ok(device.present()?)
    }
}

pub(super) fn cases() -> Vec<Case> {
    let long = if cfg!(target_family = "wasm") {
        10_000
    } else {
        100_000
    };
    vec![
        // Other tests may share the process, so only the long soak watches its memory.
        case("soak/short", 400, || None),
        case("soak/long", long, process_memory).long(),
    ]
}

fn case(name: &str, frames: usize, memory: fn() -> Option<usize>) -> Case {
    let (mut last_frame, texture) = small_script();
    last_frame.batch(
        Options::POINT,
        texture,
        [Sprite::at(9.0, 9.0).scale(3.0).color(VEIL)],
    );
    let drawn = last_frame.clone();
    let draw = move |device: &GraphicsDevice| {
        let mut soak = Soak::new(device)?;
        let mut settled = None;
        for frame in 0..frames {
            soak.frame(device)?;
            let cached = device.stats().cache_bytes;
            ensure!(
                cached <= CACHE_LIMIT + CACHE_SLACK,
                "{cached} bytes are cached at frame {frame}"
            );
            if frame == frames / 5 {
                settled = memory();
            }
        }
        if let Some((before, after)) = settled.zip(memory()) {
            ensure!(
                after <= before + MEMORY_SLACK,
                "memory grew from {before} to {after} bytes"
            );
        }
        drawn.play(device)
    };
    Case::new(name, last_frame.size, draw, move |view| {
        Ok(last_frame.expect(view))
    })
    .at_scale_one()
}

#[cfg(target_arch = "wasm32")]
fn process_memory() -> Option<usize> {
    Some(std::arch::wasm32::memory_size::<0>() << 16)
}

/// The resident size, which counts an engine's own allocations too. Only Linux tells it this way.
#[cfg(not(target_arch = "wasm32"))]
fn process_memory() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<usize>().ok()? << 10)
}
