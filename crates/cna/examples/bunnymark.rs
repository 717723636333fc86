//! As many bouncing sprites as you dare, with the frame time on screen.
//!
//! Hold a mouse button, a finger or Space for more. R spins them, T tints them and Backspace starts
//! again.

use cna::*;

const GRAVITY: f32 = 1200.0;
const FIRST_BUNNIES: usize = 500;
const BUNNIES_PER_UPDATE: usize = 100;
const TINTS: [Color; 4] = [
    Color::WHITE,
    Color::KHAKI,
    Color::LIGHT_PINK,
    Color::AQUAMARINE,
];

struct Bunny {
    position: Vector2,
    velocity: Vector2,
}

struct Bunnymark {
    texture: Texture2D,
    font: SpriteFont,
    bunnies: Vec<Bunny>,
    spinning: bool,
    tinted: bool,
    /// A running mean, in milliseconds.
    frame_time: f32,
}

impl Bunnymark {
    fn add(&mut self, count: usize, position: Vector2) {
        for index in self.bunnies.len()..self.bunnies.len() + count {
            // Multiples of irrational numbers spread evenly, with no need for chance.
            let spread = |factor: f64| (index as f64 * factor).fract() as f32 * 2.0 - 1.0;
            let velocity = vec2(
                spread(0.754_877_666) * 400.0,
                spread(0.569_840_291) * 1100.0,
            );
            self.bunnies.push(Bunny { position, velocity });
        }
    }
}

impl Game for Bunnymark {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let Input {
            keyboard,
            mouse,
            touches,
            ..
        } = context.input();
        let room = context.device().back_buffer_bounds().size();
        let pointer = mouse
            .buttons
            .is_down(MouseButton::Left)
            .then_some(mouse.position);
        let key = keyboard.is_down(Key::Space).then_some(room / 2.0);
        if let Some(position) = pointer
            .or(key)
            .or(touches.first().map(|touch| touch.position))
        {
            self.add(BUNNIES_PER_UPDATE, position);
        }
        if self.bunnies.is_empty() || keyboard.just_pressed(Key::Back) {
            self.bunnies.clear();
            self.add(FIRST_BUNNIES, room / 2.0);
        }
        self.spinning ^= keyboard.just_pressed(Key::R);
        self.tinted ^= keyboard.just_pressed(Key::T);

        let seconds = context.time().elapsed_seconds().min(0.05);
        for Bunny { position, velocity } in &mut self.bunnies {
            *position += *velocity * seconds;
            if position.x < 0.0 || position.x > room.x {
                velocity.x = velocity.x.copysign(room.x / 2.0 - position.x);
            }
            if position.y > room.y {
                velocity.y = -velocity.y.abs();
            } else {
                velocity.y += GRAVITY * seconds;
            }
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let device = context.device();
        device.clear(Color::CORNFLOWER_BLUE)?;
        let options = BatchOptions::new().sampler(SamplerState::POINT_CLAMP);
        let mut batch = SpriteBatch::begin_with(device, options)?;
        let middle = (self.texture.size() / 2.0).floor();
        for (bunny, &tint) in self.bunnies.iter().zip(TINTS.iter().cycle()) {
            let params = DrawParams::at(bunny.position)
                .origin(middle)
                .rotation(if self.spinning {
                    bunny.position.x / 40.0
                } else {
                    0.0
                })
                .color(if self.tinted { tint } else { Color::WHITE });
            batch.draw(&self.texture, params);
        }

        self.frame_time += (context.frame_time().as_secs_f32() * 1e3 - self.frame_time) * 0.1;
        let renderer = device.capabilities().name;
        let mut status = format!("{} bunnies on {renderer}", self.bunnies.len());
        if self.frame_time > 0.0 {
            status += &format!(": {:.1} ms a frame", self.frame_time);
        }
        status += "\nHold Space for more. R spins, T tints.";
        batch.fill_rectangle(Rectangle::new(0, 0, 520, 64), Color::BLACK * 0.7);
        batch.draw_string(&self.font, &status, (12.0, 8.0))?;
        Ok(batch.end()?)
    }
}

fn main() -> GameResult {
    let settings = Settings::new("Bunnymark")
        .size(1280, 720)
        .timestep(Timestep::Variable);
    run(settings.cursor_visible(true), |_| {
        Ok(Bunnymark {
            texture: Texture2D::from_bytes(include_bytes!("art/bunny.png"))?,
            font: built_in_font(),
            bunnies: Vec::new(),
            spinning: false,
            tinted: false,
            frame_time: 0.0,
        })
    })
}
