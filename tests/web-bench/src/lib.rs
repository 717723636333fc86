//! The frames of the browser benchmark. `cargo xtask bench` runs it.

#[cfg(target_family = "wasm")]
mod page;

use anyhow::{Context, Result};
use cna_core::{Color, GraphicsDevice, SpriteBatch, SpriteSortMode};
use cna_tests::workloads::{Animation, Settings, Workload};

/// How a row departs from its workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Not at all.
    Standard,
    /// The sprites share 16 tints.
    FewTints,
    /// Every sprite has a new tint in every frame.
    Churn,
    /// Every sprite has a batch of its own.
    BatchEach,
    /// The batch is Immediate.
    Immediate,
}

/// One line of the tables.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What is drawn.
    pub workload: Workload,
    /// How that is changed.
    pub variant: Variant,
    /// `None` for the workloads that fill the screen whatever the count.
    pub sprites: Option<usize>,
}

impl Row {
    /// Every row. Those that differ only in size follow one another, smallest first.
    pub fn all() -> Vec<Self> {
        let standard = Workload::ALL.map(|workload| (workload, Variant::Standard));
        let varied = [
            (Workload::Tinted, Variant::FewTints),
            (Workload::Tinted, Variant::Churn),
            (Workload::Plain, Variant::BatchEach),
            (Workload::Plain, Variant::Immediate),
        ];
        let mut rows = Vec::new();
        for (workload, variant) in standard.into_iter().chain(varied) {
            let counts: &[_] = match workload {
                Workload::Tiles | Workload::Text | Workload::Parallax => &[None],
                // It draws a twentieth of its count.
                Workload::Sparse => &[None],
                _ => &[Some(500), Some(2000), Some(10_000)],
            };
            rows.extend(counts.iter().map(|&sprites| Self {
                workload,
                variant,
                sprites,
            }));
        }
        rows
    }

    /// Its name in tables, such as `churn 2000`.
    pub fn name(&self) -> String {
        let kind = match self.variant {
            Variant::Standard => self.workload.name(),
            Variant::FewTints => "16-tints",
            Variant::Churn => "churn",
            Variant::BatchEach => "batch-each",
            Variant::Immediate => "immediate",
        };
        self.sprites
            .map_or(kind.into(), |count| format!("{kind} {count}"))
    }
}

/// The current frame of a row.
#[derive(Debug)]
pub struct Frames {
    animation: Animation,
    variant: Variant,
}

impl Frames {
    /// The first frame of the row with this name.
    pub fn new(name: &str, seed: u64) -> Result<Self> {
        let row = Row::all().into_iter().find(|row| row.name() == name);
        let row = row.with_context(|| format!("there is no row called {name:?}"))?;
        let mut settings = Settings {
            seed,
            ..Settings::default()
        };
        settings.sprites = row.sprites.unwrap_or(settings.sprites);
        let mut animation = Animation::new(row.workload, settings);
        let layer = &mut animation.layers[0];
        if row.variant == Variant::Immediate {
            layer.options.sort = SpriteSortMode::Immediate;
        } else if row.variant == Variant::FewTints {
            for index in 16..layer.sprites.len() {
                layer.sprites[index].color = layer.sprites[index % 16].color;
            }
        }
        Ok(Self {
            animation,
            variant: row.variant,
        })
    }

    /// Moves on by one frame.
    pub fn advance(&mut self) {
        self.animation.advance();
        if self.variant == Variant::Churn {
            for sprite in &mut self.animation.layers[0].sprites {
                // An odd step visits all 2^24 colours before one comes back.
                let next = Color::from_packed(sprite.color.packed().wrapping_add(0x03_0507));
                sprite.color = Color { a: 255, ..next };
            }
        }
    }

    /// Clears, draws and presents.
    pub fn draw(&self, device: &GraphicsDevice) -> Result<()> {
        let animation = &self.animation;
        if self.variant == Variant::BatchEach {
            device.clear(animation.clear)?;
            let layer = &animation.layers[0];
            for sprite in &layer.sprites {
                let mut batch = SpriteBatch::begin_with(device, layer.options.into())?;
                batch.draw(&animation.textures[sprite.texture], sprite.params());
                batch.end()?;
            }
        } else {
            animation.draw(device)?;
        }
        Ok(device.present()?)
    }
}
