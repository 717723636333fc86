//! A whole game with no assets: shapes, the built-in font, mouse and keys.

use cna::*;

const FIELD: Vector2 = vec2(640.0, 480.0);
const PADDLE: Vector2 = vec2(88.0, 12.0);
const BALL_RADIUS: f32 = 7.0;
const BALL_SPEED: f32 = 340.0;
const PADDLE_SPEED: f32 = 520.0;
const ROW_COLORS: [Color; 5] = [
    Color::TOMATO,
    Color::ORANGE,
    Color::GOLD,
    Color::LIME_GREEN,
    Color::DODGER_BLUE,
];

struct Bricks {
    font: SpriteFont,
    bricks: Vec<(RectangleF, Color)>,
    paddle_x: f32,
    last_pointer: Option<Vector2>,
    ball: Vector2,
    /// `None` while the ball rests on the paddle.
    velocity: Option<Vector2>,
    lives: u32,
}

impl Bricks {
    fn new() -> Self {
        let row = |(row, color)| {
            (0..10).map(move |column| {
                (
                    RectangleF::new(
                        22.0 + 60.0 * column as f32,
                        64.0 + 24.0 * row as f32,
                        56.0,
                        20.0,
                    ),
                    color,
                )
            })
        };
        Self {
            font: built_in_font(),
            bricks: ROW_COLORS.into_iter().enumerate().flat_map(row).collect(),
            paddle_x: FIELD.x / 2.0,
            last_pointer: None,
            ball: Vector2::ZERO,
            velocity: None,
            lives: 3,
        }
    }

    fn paddle(&self) -> RectangleF {
        RectangleF::new(
            self.paddle_x - PADDLE.x / 2.0,
            FIELD.y - 36.0,
            PADDLE.x,
            PADDLE.y,
        )
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.bricks.is_empty()
    }

    fn steer(&mut self, input: &Input, seconds: f32) {
        let held = |key| f32::from(input.keyboard.is_down(key));
        self.paddle_x += (held(Key::Right) - held(Key::Left)) * PADDLE_SPEED * seconds;
        let pointer = input.mouse.position;
        if self
            .last_pointer
            .replace(pointer)
            .is_some_and(|last| last != pointer)
        {
            self.paddle_x = pointer.x;
        }
        self.paddle_x = self
            .paddle_x
            .clamp(PADDLE.x / 2.0, FIELD.x - PADDLE.x / 2.0);
    }

    /// Moves the ball, and returns its new velocity unless it has fallen out.
    fn fly(&mut self, mut velocity: Vector2, seconds: f32) -> Option<Vector2> {
        // One axis at a time, so that a hit tells which way to bounce.
        for axis in [Vector2::X, Vector2::Y] {
            let next = self.ball + velocity * axis * seconds;
            let touches = |area: RectangleF| area.inflate(BALL_RADIUS, BALL_RADIUS).contains(next);
            let brick = self.bricks.iter().position(|(area, _)| touches(*area));
            let hits_wall = next.min_element() < BALL_RADIUS || next.x > FIELD.x - BALL_RADIUS;
            if velocity.y > 0.0 && touches(self.paddle()) {
                velocity =
                    vec2((next.x - self.paddle_x) / PADDLE.x * 2.5, -1.0).normalize() * BALL_SPEED;
            } else if brick.map(|index| self.bricks.swap_remove(index)).is_some() || hits_wall {
                velocity -= 2.0 * velocity * axis;
            } else {
                self.ball = next;
            }
        }
        (self.ball.y < FIELD.y + BALL_RADIUS).then_some(velocity)
    }
}

impl Game for Bricks {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let (input, seconds) = (context.input(), context.time().elapsed_seconds());
        let serves = input.keyboard.just_pressed(Key::Space)
            || input.mouse.buttons.just_pressed(MouseButton::Left);
        self.steer(input, seconds);
        if self.is_over() {
            if serves {
                *self = Self::new();
            }
        } else if let Some(velocity) = self.velocity {
            self.velocity = self.fly(velocity, seconds);
            self.lives -= u32::from(self.velocity.is_none());
        } else if serves {
            self.velocity = Some(vec2(0.6, -0.8) * BALL_SPEED);
        }
        if self.velocity.is_none() {
            self.ball = vec2(self.paddle_x, self.paddle().y - BALL_RADIUS - 1.0);
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        context.device().clear(Color::rgb(16, 18, 32))?;
        let mut batch = SpriteBatch::begin(context.device());
        for &(area, color) in &self.bricks {
            batch.fill_rectangle(area, color);
            batch.draw_rectangle(area, 2.0, Color::WHITE * 0.3);
        }
        batch.fill_rectangle(self.paddle(), Color::GAINSBORO);
        batch.fill_circle(self.ball, BALL_RADIUS, Color::WHITE);
        let status = format!("Lives {}   Bricks {}", self.lives, self.bricks.len());
        batch.draw_string(&self.font, &status, (22.0, 18.0))?;

        let message = match self.velocity {
            _ if self.bricks.is_empty() => "You win!\nSpace or click plays again",
            _ if self.lives == 0 => "Game over\nSpace or click plays again",
            None => "Space or click serves",
            Some(_) => "",
        };
        let layout = TextLayout::new().align(TextAlign::Center).snap();
        let size = self.font.measure_text(message, layout)?;
        batch.draw_text(
            &self.font,
            message,
            layout,
            DrawParams::at(FIELD * vec2(0.5, 0.6)).origin(size / 2.0),
        )?;
        Ok(batch.end()?)
    }
}

fn main() -> GameResult {
    run(
        Settings::new("Bricks").size(FIELD.x as u32, FIELD.y as u32),
        |_| Ok(Bricks::new()),
    )
}

#[test]
fn a_served_ball_breaks_bricks_and_a_missed_one_costs_a_life() -> GameResult {
    let settings = Settings::default().size(FIELD.x as u32, FIELD.y as u32);
    let mut run = Headless::new(SoftwareRenderer::new(), settings, |_| Ok(Bricks::new()))?;
    run.step(1)?
        .tap(Key::Space)
        .step(1)?
        .press(Key::Left)
        .step(90)?;
    assert!(run.game().bricks.len() < 50);
    assert_eq!(run.game().lives, 3);
    assert_eq!(run.screenshot()?.pixel(10, 450), Some(Color::GAINSBORO));
    run.step(600)?;
    assert_eq!(run.game().lives, 2);
    Ok(())
}
