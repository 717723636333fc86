//! Seeded random sequences of API calls, held to the oracle.

use cna_core::{
    BlendState, Color, Matrix, Pixmap, Rectangle, RenderTargetUsage, SamplerState, SpriteEffects,
    SpriteFont, SpriteSortMode, TextureFilter,
};
use fastrand::Rng;

use super::blending::{PRESETS, random_state};
use super::limits::{bad_buffers, bad_sizes, bad_state};
use super::sampling::ADDRESS_MODES;
use crate::{BatchRef, Case, Options, Script, Sprite, Step, TextureRef, art};

const SIZE: (u32, u32) = (72, 56);
const QUICK_SEEDS: u64 = 10;
const SEEDS: u64 = 300;
/// Each frame is read back, and the last one is also what a screenshot sees.
const FRAMES: usize = 6;
const CALLS_PER_FRAME: usize = 40;
/// Products of two of these, and of a source's size, are still finite in `f32`.
const EXTREMES: [f32; 9] = [0.0, 1e-30, 1e-7, 0.003, 700.0, 65_536.5, 1.7e7, 3e9, 1e14];

pub(super) fn cases() -> Vec<Case> {
    let cases = (0..SEEDS).map(|seed| {
        let case = Case::new(
            format!("stress/seed_{seed:03}"),
            SIZE,
            move |device| random_script(seed).play(device),
            move |view| Ok(random_script(seed).expect(view)),
        );
        let case = case.at_scale_one();
        if seed < QUICK_SEEDS {
            case
        } else {
            case.long()
        }
    });
    cases.collect()
}

fn random_script(seed: u64) -> Script {
    let mut script = Script::new(SIZE.0, SIZE.1);
    script.set_unruly();
    let mut author = Author {
        rng: Rng::with_seed(seed),
        script,
        font: art::font(),
        textures: Vec::new(),
        batches: Vec::new(),
    };
    author.textures = (0..6).map(|slot| author.new_texture(slot)).collect();
    for _ in 0..FRAMES {
        author.frame();
    }
    author.script
}

struct Author {
    rng: Rng,
    script: Script,
    font: SpriteFont,
    /// The first two are render targets.
    textures: Vec<TextureRef>,
    batches: Vec<BatchRef>,
}

impl Author {
    fn frame(&mut self) {
        self.script.push(Step::Present);
        if self.one_in(4) {
            let (width, height) = (self.rng.u32(1..100), self.rng.u32(1..100));
            self.script.push(Step::Resize(width, height));
        }
        if self.one_in(2) {
            self.calls(CALLS_PER_FRAME / 4);
        }
        self.script.push(Step::Resize(SIZE.0, SIZE.1));
        if !self.one_in(5) {
            let color = self.color();
            self.script.push(Step::Clear(color));
        }
        self.calls(CALLS_PER_FRAME);
    }

    fn calls(&mut self, count: usize) {
        for _ in 0..count {
            match self.rng.u8(..100) {
                0..55 => self.draw(),
                55..67 => self.end_batch(),
                67..72 => self.begin_batch(),
                72..88 => self.change_state(),
                88..96 => self.change_texture(),
                _ => self.bad_call(),
            }
        }
        while !self.batches.is_empty() {
            self.end_batch();
        }
        self.script.push(Step::Target(None));
        for checked in [None, Some(self.textures[0]), Some(self.textures[1])] {
            self.script.push(Step::Check(checked));
        }
    }

    fn begin_batch(&mut self) {
        let options = Options {
            sort: self.pick(&SpriteSortMode::ALL),
            blend: self.blend(),
            sampler: self.sampler(),
            transform: if self.one_in(3) {
                self.matrix()
            } else {
                Matrix::IDENTITY
            },
        };
        self.batches.push(self.script.begin(options));
    }

    fn end_batch(&mut self) {
        if !self.batches.is_empty() {
            let index = self.below(self.batches.len());
            let batch = self.batches.remove(index);
            let step = if self.one_in(5) {
                Step::DropBatch
            } else {
                Step::End
            };
            self.script.push(step(batch));
        }
    }

    fn open_batch(&mut self) -> BatchRef {
        if self.batches.is_empty() {
            self.begin_batch();
        }
        self.pick(&self.batches.clone())
    }

    fn draw(&mut self) {
        let (batch, mut sprite) = (self.open_batch(), self.sprite());
        if self.one_in(12) {
            sprite.destination_size = None;
            return self.script.text(batch, &self.font, "Aj?\nj A", sprite);
        }
        if self.one_in(2) {
            let [x, y] = [(); 2].map(|()| self.rng.i32(-6..12));
            let [width, height] = [(); 2].map(|()| match self.rng.u8(..30) {
                0 => self.pick(&[5000, 1 << 24, 1 << 30]),
                1 => -self.rng.i32(1..9),
                _ => self.rng.i32(1..16),
            });
            sprite = sprite.source([x, y, width, height]);
        }
        let texture = self.pick(&self.textures.clone());
        self.script.draw(batch, texture, sprite);
    }

    fn sprite(&mut self) -> Sprite {
        let mut sprite = Sprite::at(self.number(-8.0, 64.0), self.number(-8.0, 48.0));
        match self.rng.u8(..4) {
            0 => sprite = sprite.size(self.number(-8.0, 40.0), self.number(-8.0, 40.0)),
            1 => sprite = sprite.scale_xy(self.number(-2.0, 5.0), self.number(-2.0, 5.0)),
            _ => {}
        }
        if self.one_in(4) {
            sprite = sprite.rotation(self.number(-7.0, 7.0));
        }
        if self.one_in(3) {
            sprite = sprite.origin(self.number(-2.0, 10.0), self.number(-2.0, 10.0));
        }
        if self.one_in(2) {
            sprite = sprite.color(self.color());
        }
        if self.one_in(15) {
            sprite = sprite.transform(self.matrix());
        }
        if self.one_in(50) {
            sprite = sprite.moved(f32::NAN, 0.0);
        }
        let flips = SpriteEffects::from_bits_retain(self.rng.u8(..4));
        sprite.effects(flips).depth(self.number(-1.0, 3.0))
    }

    fn change_state(&mut self) {
        let step = match self.rng.u8(..10) {
            0 => Step::Viewport(self.area()),
            1 => Step::Scissor(self.area()),
            2 => Step::ScissorTest(self.rng.bool()),
            3 => Step::Blend(self.blend()),
            4 => Step::BlendFactor(self.color()),
            5 => Step::Sampler(self.sampler()),
            6 => Step::Target(Some(self.pick(&[self.textures[0], self.textures[1]]))),
            7 if self.one_in(3) => Step::Clear(self.color()),
            _ => Step::Target(None),
        };
        self.script.push(step);
    }

    fn change_texture(&mut self) {
        let slot = self.below(self.textures.len());
        let texture = self.textures[slot];
        if self.one_in(3) {
            self.script.push(Step::DropTexture(texture));
            self.textures[slot] = self.new_texture(slot);
        } else {
            let Rectangle { width, height, .. } = self.script.textures[texture.0].0.bounds();
            let [x, y] = [width, height].map(|side| self.rng.i32(0..side));
            let patch = self.picture((width - x) as u32, (height - y) as u32);
            self.script.push(Step::SetData(texture, [x, y], patch));
        }
    }

    fn bad_call(&mut self) {
        if self.one_in(4) {
            let batch = self.open_batch();
            self.script
                .push(Step::RefusedText(batch, self.font.clone(), "jAz".into()));
        } else {
            let (calls, texture) = (
                self.pick(&[bad_sizes, bad_buffers, bad_state]),
                self.textures[3],
            );
            self.script.call(move |stage| calls(stage, texture));
        }
    }

    fn new_texture(&mut self, slot: usize) -> TextureRef {
        use RenderTargetUsage::{DiscardContents, PreserveContents};
        let [width, height] = [(); 2].map(|()| self.rng.u32(1..20));
        match [PreserveContents, DiscardContents].get(slot) {
            Some(usage) => self.script.target(width + 16, height + 16, *usage),
            None => {
                let picture = self.picture(width, height);
                self.script.texture(picture)
            }
        }
    }

    fn picture(&mut self, width: u32, height: u32) -> Pixmap {
        let noises = [
            art::opaque_noise,
            art::translucent_noise,
            art::translucent_noise,
            art::raw_noise,
        ];
        self.pick(&noises)(width, height, self.rng.u64(..))
    }

    fn blend(&mut self) -> BlendState {
        match self.rng.u8(..8) {
            0 => random_state(&mut self.rng),
            1..4 => BlendState::ALPHA_BLEND,
            _ => self.pick(&PRESETS),
        }
    }

    fn sampler(&mut self) -> SamplerState {
        SamplerState {
            filter: self.pick(&TextureFilter::ALL),
            address_u: self.pick(&ADDRESS_MODES),
            address_v: self.pick(&ADDRESS_MODES),
            stay_inside_source: self.one_in(4),
        }
    }

    fn matrix(&mut self) -> Matrix {
        let [x, y] = [(); 2].map(|()| self.pick(&[1.0, 1.0, -1.0, 2.0, 0.6, 1.37]));
        let rotation = if self.one_in(3) {
            self.rng.f32() * 6.0
        } else {
            0.0
        };
        let centre = (self.rng.f32() * 16.0 + 28.0, f32::from(self.rng.u8(20..36)));
        Matrix::translation((-36.0, -28.0))
            * Matrix::scale_xy(x, y)
            * Matrix::rotation(rotation)
            * Matrix::translation(centre)
    }

    fn area(&mut self) -> Rectangle {
        let [x, y] = [(); 2].map(|()| self.rng.i32(-10..25));
        Rectangle::new(x, y, self.rng.i32(-2..90), self.rng.i32(-2..70))
    }

    fn color(&mut self) -> Color {
        let color = art::random_color(&mut self.rng);
        match self.rng.u8(..5) {
            0 => color,
            1 | 2 => color.premultiplied(),
            _ => Color { a: 255, ..color },
        }
    }

    /// Whole, fractional, or now and then extreme.
    fn number(&mut self, from: f32, to: f32) -> f32 {
        let ordinary = from + self.rng.f32() * (to - from);
        match self.rng.u8(..30) {
            0 => self.pick(&EXTREMES) * self.pick(&[1.0, -1.0]),
            1..18 => ordinary.round(),
            _ => ordinary,
        }
    }

    fn one_in(&mut self, chances: u8) -> bool {
        self.rng.u8(..chances) == 0
    }

    /// A range of `usize` would draw other numbers on wasm.
    fn below(&mut self, count: usize) -> usize {
        self.rng.u32(..count as u32) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
