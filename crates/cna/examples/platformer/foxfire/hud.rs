//! Hearts, score and messages.

use cna::{
    Color, Context, DrawParams, RectangleF, Result, SpriteBatch, SpriteFont, TextAlign, TextLayout,
    Vector2, built_in_font_scaled, vec2,
};

use super::art::Art;
use super::maths::{ease, wave};
use super::view::{crisp, frame_at, place};
use super::world::{HEARTS, Outcome, World};
use super::{ENDING_SECONDS, SCREEN, Screen};

const CREAM: Color = Color::rgb(255, 243, 214);
const NIGHT: Color = Color::rgb(24, 16, 56);

pub(super) struct Hud {
    small: SpriteFont,
    medium: SpriteFont,
    large: SpriteFont,
    all_embers: usize,
}

impl Hud {
    pub(super) fn new(all_embers: usize) -> Result<Self> {
        Ok(Self {
            small: built_in_font_scaled(2)?,
            medium: built_in_font_scaled(3)?,
            large: built_in_font_scaled(6)?,
            all_embers,
        })
    }

    pub(super) fn draw(
        &self,
        context: &Context,
        art: &Art,
        world: &World,
        screen: Screen,
        best: u32,
    ) -> Result<()> {
        let batch = &mut SpriteBatch::begin_with(context.device(), crisp())?;
        for heart in 0..HEARTS {
            let frame = &art.heart[usize::from(heart < world.hearts)];
            batch.draw_frame(frame, place(frame, vec2(46.0 + 42.0 * heart as f32, 44.0)));
        }
        let ember = frame_at(&art.ember, world.time);
        batch.draw_frame(ember, place(ember, vec2(SCREEN.x - 176.0, 48.0)));
        let score = format!("{} / {}", world.score, self.all_embers);
        write(
            batch,
            &self.medium,
            &score,
            vec2(SCREEN.x - 88.0, 44.0),
            1.0,
        )?;

        let line = |y| vec2(SCREEN.x / 2.0, y);
        let pulse = 0.9 + 0.1 * wave(world.time * 0.8);
        match screen {
            Screen::Title => {
                batch.draw_frame(&art.logo, place(&art.logo, line(160.0)));
                write(
                    batch,
                    &self.medium,
                    "Press Space to play",
                    line(208.0),
                    pulse,
                )?;
                let help = "Arrows run     Space jumps     F fills the screen";
                write(batch, &self.small, help, line(696.0), 0.8)
            }
            Screen::Playing if context.is_active() => Ok(()),
            Screen::Playing => banner(batch, &self.large, "Paused", 1.0),
            Screen::Ended { seconds } => {
                let shown = ease(0.0, ENDING_SECONDS, seconds);
                let won = world.outcome == Some(Outcome::Won);
                banner(
                    batch,
                    &self.large,
                    if won {
                        "Home by nightfall"
                    } else {
                        "Game over"
                    },
                    shown,
                )?;
                let result = format!("Embers: {}     Best: {best}", world.score);
                write(batch, &self.medium, &result, line(272.0), shown)?;
                write(
                    batch,
                    &self.small,
                    "Press Space to play again",
                    line(320.0),
                    shown * pulse,
                )
            }
        }
    }
}

fn banner(batch: &mut SpriteBatch, font: &SpriteFont, text: &str, opacity: f32) -> Result<()> {
    batch.fill_rectangle(
        RectangleF::new(0.0, 140.0, SCREEN.x, 216.0),
        NIGHT * (0.75 * opacity),
    );
    write(batch, font, text, vec2(SCREEN.x / 2.0, 200.0), opacity)
}

/// One line with a shadow, centred on a point.
fn write(
    batch: &mut SpriteBatch,
    font: &SpriteFont,
    text: &str,
    center: Vector2,
    opacity: f32,
) -> Result<()> {
    let layout = TextLayout::new().align(TextAlign::Center).snap();
    let corner = (center - font.measure_text(text, layout)? / 2.0).round();
    for (drop, color) in [(2.0, NIGHT), (0.0, CREAM)] {
        let params = DrawParams::at(corner + vec2(0.0, drop)).color(color * opacity);
        batch.draw_text(font, text, layout, params)?;
    }
    Ok(())
}
