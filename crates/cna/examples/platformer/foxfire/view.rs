//! Draws the world, back to front.
//!
//! Everything lands unscaled on whole pixels, and the camera is the batch's matrix. That is the
//! cheapest way on every renderer: the DOM, for one, scrolls a whole batch by moving one element.

use std::time::Duration;

use cna::{
    Animation, BatchOptions, BlendState, Camera2D, Color, DrawParams, GraphicsDevice, Matrix,
    Result, SamplerState, SpriteBatch, SpriteFrame, Vector2, vec2,
};

use super::SCREEN;
use super::art::{Art, Layer};
use super::level::{TILE, floor};
use super::maths::{around, random, wave};
use super::particles::Hue;
use super::world::{Outcome, World};

/// How far outside the screen a thing can stand and still reach into it.
const MARGIN: f32 = 3.0 * TILE;
const FIREFLIES: i32 = 22;

pub(super) fn draw(device: &GraphicsDevice, art: &Art, world: &World) -> Result<()> {
    let view = View {
        device,
        art,
        world,
        camera: world.camera(),
    };
    device.clear(Color::BLACK)?;
    art.backdrop
        .iter()
        .try_for_each(|layer| view.draw_layer(layer))?;
    view.draw_scenery()?;
    view.draw_actors()?;
    view.draw_lights()?;
    view.draw_layer(&art.foreground)
}

pub(super) fn crisp() -> BatchOptions {
    BatchOptions::new().sampler(SamplerState::POINT_CLAMP)
}

/// Puts a frame's pivot on the pixel nearest to `position`.
pub(super) fn place(frame: &SpriteFrame, position: Vector2) -> DrawParams {
    DrawParams::at(position.round()).origin(frame.pivot)
}

pub(super) fn frame_at(animation: &Animation, seconds: f32) -> &SpriteFrame {
    animation.frame_at(Duration::from_secs_f32(seconds))
}

struct View<'a> {
    device: &'a GraphicsDevice,
    art: &'a Art,
    world: &'a World,
    camera: Camera2D,
}

impl View<'_> {
    fn begin(&self, blend: BlendState) -> Result<SpriteBatch> {
        SpriteBatch::begin_with(self.device, crisp().blend(blend).transform(self.camera))
    }

    fn sees(&self, position: Vector2) -> bool {
        (position.x - self.camera.position.x).abs() < SCREEN.x / 2.0 + MARGIN
    }

    fn visible(&self, tile: u8) -> impl Iterator<Item = Vector2> {
        self.world
            .level
            .find(tile)
            .map(floor)
            .filter(|&place| self.sees(place))
    }

    /// The embers in view, bobbing, each with the phase of its flicker.
    fn embers(&self) -> impl Iterator<Item = (Vector2, f32)> {
        self.world
            .embers
            .iter()
            .filter(|&&ember| self.sees(ember))
            .map(|&ember| {
                let phase = self.world.time + ember.x / 400.0;
                (ember + vec2(0.0, 5.0 * wave(phase * 0.7)), phase)
            })
    }

    fn draw_layer(&self, layer: &Layer) -> Result<()> {
        let width = layer.texture.size().x;
        let scroll = (self.camera.visible_area().x * layer.speed).round() % width;
        let options = crisp().transform(Matrix::translation((-scroll, 0.0)));
        let mut batch = SpriteBatch::begin_with(self.device, options)?;
        batch.draw(&layer.texture, (0.0, layer.top));
        if scroll + SCREEN.x > width {
            batch.draw(&layer.texture, (width, layer.top));
        }
        batch.end()
    }

    fn draw_scenery(&self) -> Result<()> {
        let mut batch = self.begin(BlendState::ALPHA_BLEND)?;
        for (frame, position) in &self.art.scenery {
            if self.sees(*position) {
                batch.draw_frame(frame, place(frame, *position));
            }
        }
        batch.end()
    }

    fn draw_actors(&self) -> Result<()> {
        let Self { art, world, .. } = *self;
        let mut batch = self.begin(BlendState::ALPHA_BLEND)?;
        let mut draw = |frame, position, direction: f32, opacity: f32| {
            let params = place(frame, position).scale_xy((direction, 1.0));
            batch.draw_frame(frame, params.color(Color::WHITE * opacity));
        };
        for post in self.visible(b'L') {
            draw(
                &art.lantern[usize::from(post.x <= world.checkpoint.x)],
                post,
                1.0,
                1.0,
            );
        }
        for (ember, phase) in self.embers() {
            draw(frame_at(&art.ember, phase), ember, 1.0, 1.0);
        }
        for beetle in world.beetles.iter().filter(|beetle| self.sees(beetle.feet)) {
            draw(
                frame_at(&art.beetle, world.time),
                beetle.feet,
                beetle.direction,
                1.0,
            );
        }
        let fox = &world.fox;
        let frame = if !fox.on_ground {
            &art.fox.leap
                [usize::from(fox.velocity.y > -200.0) + usize::from(fox.velocity.y > 250.0)]
        } else if fox.velocity.x.abs() > 30.0 {
            frame_at(&art.fox.run, world.time)
        } else {
            frame_at(&art.fox.idle, world.time)
        };
        if world.outcome != Some(Outcome::Lost) {
            let blinks = world.safe > 0.0 && wave(world.safe * 3.0) > 0.0;
            let direction = if fox.faces_left { -1.0 } else { 1.0 };
            draw(frame, fox.feet, direction, if blinks { 0.4 } else { 1.0 });
        }
        batch.end()
    }

    fn draw_lights(&self) -> Result<()> {
        let Self { art, world, .. } = *self;
        let mut batch = self.begin(BlendState::ADDITIVE)?;
        let mut shine = |frame, position, strength: f32| {
            // Additive weighs the colour by alpha, so the tint stays white.
            let fade = Color::from_floats(1.0, 1.0, 1.0, strength);
            batch.draw_frame(frame, place(frame, position).color(fade));
        };
        let flicker = 0.85 + 0.08 * wave(world.time * 1.3) + 0.05 * wave(world.time * 3.7);
        for post in self
            .visible(b'L')
            .filter(|post| post.x <= world.checkpoint.x)
        {
            shine(&art.lamplight, post + vec2(26.0, -84.0), flicker);
        }
        for gate in self.visible(b'G') {
            shine(&art.lamplight, gate + vec2(0.0, -130.0), flicker);
        }
        for (tile, hue) in [(b'M', Hue::Teal), (b'^', Hue::Pink)] {
            for place in self.visible(tile) {
                shine(&art.halos[hue as usize], place - vec2(0.0, 26.0), 0.7);
            }
        }
        for (ember, _) in self.embers() {
            shine(&art.halos[Hue::Gold as usize], ember, 0.55);
        }
        let left = self.camera.visible_area().x - TILE;
        for index in 0..FIREFLIES {
            let roll = |seed| random(index, seed);
            let phase = roll(1) + world.time * (0.08 + 0.1 * roll(2));
            let home = vec2(roll(3) * 4000.0, 330.0 + roll(4) * 300.0) + around(phase) * 36.0;
            let position = vec2(
                left + (home.x - left).rem_euclid(SCREEN.x + 2.0 * TILE),
                home.y,
            );
            shine(
                &art.sparks[Hue::Teal as usize],
                position,
                0.5 + 0.45 * wave(phase * 3.0),
            );
        }
        for spark in &world.particles.sparks {
            shine(
                &art.sparks[spark.hue as usize],
                spark.position,
                spark.life * 2.5,
            );
        }
        batch.end()
    }
}
