//! The first frame of each workload.

use std::f32::consts::TAU;

use cna_core::{
    BlendState, Color, Matrix, Rectangle, SamplerState, SpriteSortMode, Texture2D, Vector2, vec2,
};
use fastrand::Rng;

use super::art::{self, Atlas};
use super::{Drift, Instance, Layer, Motion, Settings, Workload};
use crate::Options;

const ADDITIVE: Options = Options::LINEAR.blend(BlendState::ADDITIVE);

type Frame = (Vec<Texture2D>, Vec<Layer>);

pub(super) fn generate(workload: Workload, settings: Settings) -> Frame {
    let mut generator = Generator {
        rng: Rng::with_seed(settings.seed),
        screen: vec2(settings.size.0 as f32, settings.size.1 as f32),
        count: settings.sprites,
    };
    match workload {
        Workload::Plain | Workload::Tinted | Workload::Rotated | Workload::Particles => {
            generator.swarm(workload)
        }
        Workload::Tiles => generator.tiles(),
        Workload::Text => generator.text(),
        Workload::Sparse => generator.sparse(),
        Workload::Lines => generator.lines(),
        Workload::Parallax => generator.parallax(),
    }
}

struct Generator {
    rng: Rng,
    screen: Vector2,
    count: usize,
}

impl Generator {
    fn swarm(&mut self, kind: Workload) -> Frame {
        let atlas = Atlas::new(8, 8, || match kind {
            Workload::Particles => art::glow(32, 32, &mut self.rng),
            _ => art::disc(32, &mut self.rng),
        });
        let options = match kind {
            Workload::Plain => Options::POINT,
            Workload::Particles => ADDITIVE,
            _ => Options::LINEAR,
        };
        let sprites = (0..self.count).map(|_| self.wanderer(kind, 0, &atlas));
        let layer = layer(options, sprites);
        (vec![atlas.texture], vec![layer])
    }

    fn tiles(&mut self) -> Frame {
        const ZOOM: f32 = 2.5;
        let ground = Atlas::new(8, 4, || art::ground(16, &mut self.rng));
        let decorations = Atlas::new(8, 4, || art::decoration(16, &mut self.rng));
        let pitch = Vector2::splat(16.0 * ZOOM);
        let [columns, rows] = ((self.screen / pitch).ceil() + 1.0)
            .to_array()
            .map(|n| n as u32);
        let mut sprites = Vec::new();
        for (texture, atlas) in [(0, &ground), (1, &decorations), (1, &decorations)] {
            for cell in 0..columns * rows {
                if texture == 0 || self.rng.bool() {
                    let position = vec2((cell % columns) as f32, (cell / columns) as f32) * 16.0;
                    sprites.push(upright(texture, atlas.any_cell(&mut self.rng), position));
                }
            }
        }
        let camera = Matrix::scale(ZOOM) * Matrix::translation(-pitch * self.unit());
        let motion = Motion::Camera(Drift {
            velocity: vec2(-1.37, -0.61),
            corner: -pitch,
            room: pitch,
        });
        let layer = Layer {
            options: Options::POINT.transform(camera),
            sprites,
            motion,
        };
        (vec![ground.texture, decorations.texture], vec![layer])
    }

    fn text(&mut self) -> Frame {
        let atlas = Atlas::new(16, 6, || art::glyph(8, 14, &mut self.rng));
        let pitch = vec2(8.0, 15.0);
        let grid = (self.screen / pitch).floor().max(Vector2::ONE);
        let drift = Drift {
            velocity: vec2(0.0, -1.0),
            corner: Vector2::ZERO,
            room: grid * pitch,
        };
        let mut glyphs = Vec::new();
        for row in 0..grid.y as u32 {
            let color = art::bright(&mut self.rng);
            for column in 0..grid.x as u32 {
                let position = vec2(column as f32, row as f32) * pitch;
                let glyph = upright(0, atlas.any_cell(&mut self.rng), position);
                glyphs.push((Instance { color, ..glyph }, drift));
            }
        }
        (vec![atlas.texture], vec![layer(Options::LINEAR, glyphs)])
    }

    fn sparse(&mut self) -> Frame {
        use Workload::{Particles, Plain, Rotated, Text, Tiles, Tinted};
        const SHEETS: [(Workload, u32); 16] = [
            (Plain, 8),
            (Plain, 48),
            (Plain, 256),
            (Tinted, 16),
            (Tinted, 64),
            (Tinted, 192),
            (Rotated, 24),
            (Rotated, 56),
            (Rotated, 160),
            (Particles, 16),
            (Particles, 40),
            (Particles, 128),
            (Tiles, 32),
            (Tiles, 96),
            (Text, 12),
            (Text, 28),
        ];
        let atlases = SHEETS.map(|(kind, side)| {
            Atlas::new(2, 2, || match kind {
                Particles => art::glow(side, side, &mut self.rng),
                Tiles => art::decoration(side, &mut self.rng),
                Text => art::glyph(side, side, &mut self.rng),
                _ => art::disc(side, &mut self.rng),
            })
        });
        let sprites = (0..self.count.div_ceil(20)).map(|index| {
            let texture = index % SHEETS.len();
            let (mut sprite, drift) = self.wanderer(SHEETS[texture].0, texture, &atlases[texture]);
            sprite.depth = self.rng.f32();
            (sprite, drift)
        });
        let (glows, solids): (Vec<_>, Vec<_>) =
            sprites.partition(|(sprite, _)| SHEETS[sprite.texture].0 == Particles);
        let layers = [(Options::LINEAR, solids), (ADDITIVE, glows)]
            .map(|(options, sprites)| layer(options.sort(SpriteSortMode::BackToFront), sprites));
        (atlases.map(|atlas| atlas.texture).into(), layers.into())
    }

    fn lines(&mut self) -> Frame {
        let atlas = Atlas::new(4, 4, || art::glow(16, 4, &mut self.rng));
        let pixel = Texture2D::from(crate::art::solid(1, 1, Color::WHITE));
        let lines = (0..self.count * 6 / 10).map(|_| {
            let (sprite, drift) = self.wanderer(Workload::Rotated, 0, &atlas);
            let line = Instance {
                source: pixel.bounds(),
                origin: vec2(0.0, 0.5),
                scale: vec2(10.0, 1.0) + vec2(30.0, 2.0) * self.unit(),
                ..sprite
            };
            (line, drift)
        });
        let lines = layer(Options::LINEAR, lines);
        let sparks = (0..self.count).map(|_| self.wanderer(Workload::Rotated, 1, &atlas));
        let sparks = layer(ADDITIVE, sparks);
        (vec![pixel, atlas.texture], vec![lines, sparks])
    }

    fn parallax(&mut self) -> Frame {
        const SIDE: u32 = 256;
        let textures = [(); 4].map(|()| art::haze(SIDE, &mut self.rng).into());
        let sheets = (0..4).map(|texture| {
            let scale = 1.3 + 0.55 * texture as f32;
            let period = Vector2::splat(SIDE as f32 * scale);
            let texels = ((self.screen + period) / scale).ceil();
            let source = Rectangle::new(0, 0, texels.x as i32, texels.y as i32);
            let sheet = Instance {
                scale: Vector2::splat(scale),
                ..upright(texture, source, -period * self.unit())
            };
            let drift = Drift {
                velocity: vec2(-1.1, -0.3) * scale,
                corner: -period,
                room: period,
            };
            (sheet, drift)
        });
        let layer = layer(Options::LINEAR.sampler(SamplerState::LINEAR_WRAP), sheets);
        (textures.into(), vec![layer])
    }

    /// A sprite in the manner of one workload, anywhere on screen, with a speed of its own.
    fn wanderer(&mut self, kind: Workload, texture: usize, atlas: &Atlas) -> (Instance, Drift) {
        let source = atlas.any_cell(&mut self.rng);
        let mut sprite = upright(texture, source, self.screen * self.unit());
        sprite.origin = source.size() / 2.0;
        let direction = (self.unit() - 0.5).signum();
        let mut velocity = direction * (self.unit() * 3.0 + 1.0);
        if matches!(kind, Workload::Plain | Workload::Text) {
            (sprite.position, velocity) = (sprite.position.floor(), velocity.trunc());
        }
        if !matches!(kind, Workload::Plain | Workload::Tiles) {
            sprite.color = art::bright(&mut self.rng);
        }
        match kind {
            Workload::Tiles => sprite.scale = Vector2::splat(2.5),
            Workload::Rotated | Workload::Particles => {
                sprite.scale = Vector2::splat(0.5 + self.rng.f32());
            }
            _ => {}
        }
        if kind == Workload::Rotated {
            sprite.rotation = TAU * self.rng.f32();
        }
        let drift = Drift {
            velocity,
            corner: Vector2::ZERO,
            room: self.screen,
        };
        (sprite, drift)
    }

    fn unit(&mut self) -> Vector2 {
        vec2(self.rng.f32(), self.rng.f32())
    }
}

fn upright(texture: usize, source: Rectangle, position: Vector2) -> Instance {
    Instance {
        texture,
        source,
        position,
        origin: Vector2::ZERO,
        scale: Vector2::ONE,
        rotation: 0.0,
        color: Color::WHITE,
        depth: 0.0,
    }
}

fn layer(options: Options, sprites: impl IntoIterator<Item = (Instance, Drift)>) -> Layer {
    let (sprites, drifts) = sprites.into_iter().unzip();
    Layer {
        options,
        sprites,
        motion: Motion::Sprites(drifts),
    }
}
