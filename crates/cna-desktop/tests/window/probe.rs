//! A game that prints what it sees, draws four coloured quarters, and takes orders from F keys.

use cna_core::{Color, PresentationMode, Rectangle, SpriteBatch, Texture2D};
use cna_game::{Context, Game, GameError, GameResult, Key, MouseButton, Settings};
use cna_software::SoftwareRenderer;

struct Probe {
    white: Texture2D,
    frames: u32,
    updates: u32,
}

impl Game for Probe {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.updates += 1;
        let input = context.input().clone();
        if input.mouse.buttons.just_pressed(MouseButton::Left) {
            let at = input.mouse.position;
            println!("click {} {} {}", at.x, at.y, input.mouse.is_inside);
        }
        if input.mouse.wheel.y != 0.0 {
            println!("wheel {}", input.mouse.scroll_wheel_value);
        }
        for character in input.text.chars() {
            println!("typed {character:?}");
        }
        if input.keyboard.just_released(Key::Left) {
            println!("released Left");
        }
        for key in input.keyboard.all_just_pressed() {
            match key {
                Key::F1 => {
                    let now = context.presentation().mode();
                    let mut modes = PresentationMode::ALL.into_iter().cycle();
                    modes.find(|&mode| mode == now);
                    context.set_presentation_mode(modes.next().unwrap_or(now))?;
                }
                Key::F2 => context.set_title("renamed ✓"),
                Key::F3 => context.set_window_size(500, 250)?,
                Key::F4 => context.set_fullscreen(!context.is_fullscreen()),
                Key::F5 => context.minimize(),
                Key::F6 => return Err(GameError::new("the probe was told to fail")),
                Key::Escape => context.exit(),
                _ => {}
            }
            println!("pressed {key:?}");
        }
        if self.updates.is_multiple_of(10) {
            println!("drawn {}", std::mem::take(&mut self.frames));
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.frames += 1;
        let Rectangle { width, height, .. } = context.device().back_buffer_bounds();
        let (x, y) = (width / 2, height / 2);
        let mut batch = SpriteBatch::begin(context.device());
        for (left, top, color) in [
            (0, 0, Color::RED),
            (x, 0, Color::LIME),
            (0, y, Color::BLUE),
            (x, y, Color::WHITE),
        ] {
            let quarter = cna_core::DrawParams::to(Rectangle::new(left, top, x + 1, y + 1));
            batch.draw(&self.white, quarter.color(color));
        }
        Ok(batch.end()?)
    }

    fn activated(&mut self, _: &mut Context) -> GameResult {
        println!("activated");
        Ok(())
    }

    fn deactivated(&mut self, _: &mut Context) -> GameResult {
        println!("deactivated");
        Ok(())
    }

    fn resized(&mut self, context: &mut Context) -> GameResult {
        println!("resized {:?}", context.window_size());
        Ok(())
    }

    fn exiting(&mut self, context: &mut Context) -> GameResult {
        println!("exiting at scale {}", context.scale_factor());
        Ok(())
    }
}

fn main() -> GameResult {
    let settings = Settings::new("probe").size(200, 100);
    cna_desktop::run(SoftwareRenderer::new(), settings, |_| {
        Ok(Probe {
            white: Texture2D::from_colors(1, 1, [Color::WHITE])?,
            frames: 0,
            updates: 0,
        })
    })
}
