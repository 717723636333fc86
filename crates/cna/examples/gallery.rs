//! Blends, samplers, render targets and split screen, side by side. Space tries the presentation modes.
//!
//! Given a file name, it saves a PNG instead of opening a window.

use std::f32::consts::TAU;

use cna::*;

const PANEL: Vector2 = vec2(400.0, 304.0);
const PAGE: Color = Color::rgb(18, 16, 38);
const CARD: Color = Color::rgb(36, 32, 70);
const INK: Color = Color::rgb(226, 220, 255);
const HUES: [Color; 3] = [
    Color::rgb(255, 84, 112),
    Color::rgb(72, 220, 160),
    Color::rgb(84, 140, 255),
];

/// Draws one panel into the viewport, at a time in seconds.
type Panel = fn(&Gallery, &GraphicsDevice, f32) -> Result<()>;

const PANELS: [(&str, Panel); 6] = [
    ("Sprites", Gallery::sprites),
    ("Blends", Gallery::blends),
    ("Samplers", Gallery::samplers),
    ("A render target", Gallery::target),
    ("Split screen", Gallery::split_screen),
    ("Shapes and text", Gallery::shapes),
];

struct Gallery {
    bunny: Texture2D,
    disc: Texture2D,
    pattern: Texture2D,
    trails: RenderTarget2D,
    font: SpriteFont,
}

impl Gallery {
    fn new(_: &mut Context) -> GameResult<Self> {
        let disc = (0..64 * 64).map(|index| {
            let from_center = vec2((index % 64) as f32, (index / 64) as f32) - 31.5;
            Color::WHITE * (31.5 - from_center.length()).clamp(0.0, 1.0)
        });
        let pattern = [
            HUES[0],
            Color::GOLD,
            INK,
            HUES[2],
            HUES[1],
            Color::GOLD,
            CARD,
            HUES[2],
            HUES[0],
        ];
        Ok(Self {
            bunny: Texture2D::from_bytes(include_bytes!("art/bunny.png"))?,
            disc: Texture2D::from_colors(64, 64, disc.collect::<Vec<_>>())?,
            pattern: Texture2D::from_colors(3, 3, pattern)?,
            trails: RenderTarget2D::new(PANEL.x as u32, PANEL.y as u32)?,
            font: built_in_font(),
        })
    }

    fn sprites(&self, device: &GraphicsDevice, time: f32) -> Result<()> {
        let mut batch = SpriteBatch::begin_with(device, pixelated())?;
        let centered = |position| DrawParams::at(position).origin(self.bunny.size() / 2.0);
        for (index, hue) in (0..12).zip(HUES.into_iter().cycle()) {
            let angle = index as f32 / 12.0 * TAU + time * 0.4;
            let position = PANEL / 2.0 + Vector2::from_angle(angle) * vec2(160.0, 114.0);
            let tint = hue.lerp(Color::WHITE, 0.4);
            batch.draw(
                &self.bunny,
                centered(position)
                    .scale(2.0)
                    .rotation(angle + TAU / 4.0)
                    .color(tint),
            );
        }
        let pair = |x| centered(PANEL / 2.0 + vec2(x, 0.0)).scale(4.0);
        batch.draw(&self.bunny, pair(-42.0));
        batch.draw(
            &self.bunny,
            pair(42.0)
                .effects(SpriteEffects::FLIP_VERTICALLY)
                .color(Color::WHITE * 0.5),
        );
        batch.end()
    }

    fn blends(&self, device: &GraphicsDevice, time: f32) -> Result<()> {
        let multiply = BlendEquation::add(Blend::DestinationColor, Blend::InverseSourceAlpha);
        let subtract = BlendEquation::new(Blend::One, Blend::One, BlendFunction::ReverseSubtract);
        let keeping_alpha =
            |color| BlendState::new(color).with_alpha(BlendEquation::add(Blend::Zero, Blend::One));
        let samples = [
            ("AlphaBlend", BlendState::ALPHA_BLEND, PAGE, 0.75),
            ("Additive", BlendState::ADDITIVE, PAGE, 1.0),
            ("Multiply", keeping_alpha(multiply), Color::WHITE, 0.7),
            ("Subtract", keeping_alpha(subtract), Color::WHITE, 0.7),
        ];
        for (index, (name, blend, ground, opacity)) in (0..).zip(samples) {
            let corner = vec2(
                10.0 + (index % 2) as f32 * 195.0,
                10.0 + (index / 2) as f32 * 148.0,
            );
            let mut batch = SpriteBatch::begin(device);
            batch.fill_rectangle(RectangleF::new(corner.x, corner.y, 185.0, 112.0), ground);
            self.caption(&mut batch, name, corner + vec2(0.0, 114.0))?;
            batch.end()?;
            let mut batch = SpriteBatch::begin_with(device, BatchOptions::new().blend(blend))?;
            for (third, hue) in (0..).zip(HUES) {
                let offset = Vector2::from_angle(third as f32 / 3.0 * TAU + time) * 20.0;
                let position = (corner + vec2(60.0, 24.0) + offset).round();
                batch.draw(&self.disc, DrawParams::at(position).color(hue * opacity));
            }
            batch.end()?;
        }
        Ok(())
    }

    fn samplers(&self, device: &GraphicsDevice, _: f32) -> Result<()> {
        use TextureAddressMode::{Clamp, Mirror, Wrap};
        for (row, filter) in (0..).zip([TextureFilter::Point, TextureFilter::Linear]) {
            for (column, address) in (0..).zip([Clamp, Wrap, Mirror]) {
                let area = Rectangle::new(19 + column * 127, 12 + row * 148, 108, 108);
                let options = BatchOptions::new().sampler(SamplerState::new(filter, address));
                let mut batch = SpriteBatch::begin_with(device, options)?;
                batch.draw(
                    &self.pattern,
                    DrawParams::to(area).source(Rectangle::new(-3, -3, 9, 9)),
                );
                batch.end()?;
                let name = format!("{address:?}");
                self.caption(
                    &mut SpriteBatch::begin(device),
                    &name,
                    area.position() + vec2(0.0, 112.0),
                )?;
            }
        }
        Ok(())
    }

    /// The target keeps its pixels, so dimming it a little each frame leaves trails.
    fn target(&self, device: &GraphicsDevice, time: f32) -> Result<()> {
        device.with_render_target(Some(&self.trails), || {
            let mut batch = SpriteBatch::begin(device);
            batch.fill_rectangle(self.trails.bounds(), Color::BLACK * 0.03);
            for (third, hue) in (0..).zip(HUES) {
                for substep in 0..4 {
                    let phase = (time + substep as f32 / 240.0) * 1.3 + third as f32 / 3.0 * TAU;
                    let orbit =
                        Vector2::from_angle(phase) + Vector2::from_angle(phase * -4.0) * 0.5;
                    let dot = DrawParams::at(PANEL / 2.0 + orbit * vec2(118.0, 88.0));
                    batch.draw(&self.disc, dot.origin((32.0, 32.0)).scale(0.2).color(hue));
                }
            }
            batch.end()
        })?;
        let mut batch = SpriteBatch::begin(device);
        batch.draw(&self.trails, Vector2::ZERO);
        batch.end()
    }

    /// One world, through two viewports with a camera each.
    fn split_screen(&self, device: &GraphicsDevice, time: f32) -> Result<()> {
        let whole = device.viewport();
        let players = [0.0, 0.9].map(|lead| Vector2::from_angle(time * 0.6 + lead) * 60.0);
        for (side, (zoom, rotation)) in (0..).zip([(1.0, 0.0), (2.0, 0.35)]) {
            let view = Rectangle::new(whole.x + side * 203, whole.y, 197, whole.height);
            let position = players[side as usize].round();
            device.set_viewport(view);
            let camera = Camera2D {
                position,
                zoom,
                rotation,
                ..Camera2D::new(view.size())
            };
            let mut batch = SpriteBatch::begin_with(device, pixelated().transform(camera))?;
            for (x, y) in (-6..6).flat_map(|x| (-6..6).map(move |y| (x, y))) {
                let shade = if (x + y) % 2 == 0 {
                    Color::rgb(44, 132, 116)
                } else {
                    Color::rgb(36, 112, 108)
                };
                batch.fill_rectangle(Rectangle::new(x * 40, y * 40, 40, 40), shade);
            }
            for (player, tint) in players.into_iter().zip([Color::WHITE, Color::GOLD]) {
                batch.draw(
                    &self.bunny,
                    DrawParams::at(player.round())
                        .origin((9.0, 12.0))
                        .scale(2.0)
                        .color(tint),
                );
            }
            batch.end()?;
        }
        Ok(())
    }

    fn shapes(&self, device: &GraphicsDevice, time: f32) -> Result<()> {
        let mut batch = SpriteBatch::begin(device);
        let clock = vec2(84.0, 88.0);
        batch.fill_circle(clock, 62.0, PAGE);
        batch.draw_circle(clock, 64.0, 5.0, HUES[2]);
        batch.draw_line(
            clock,
            clock + Vector2::from_angle(time * 2.0) * 50.0,
            4.0,
            Color::GOLD,
        );
        batch.draw_rectangle(Rectangle::new(172, 24, 208, 128), 2.0, INK);
        for (bar, hue) in (0..8).zip(HUES.into_iter().cycle()) {
            let height = (62.0 + 44.0 * (time * 2.0 + bar as f32 * 0.8).sin()) as i32;
            batch.fill_rectangle(
                Rectangle::new(183 + bar * 24, 142 - height, 18, height),
                hue,
            );
        }
        let text = "Text is measured, wrapped and aligned in the core, so it lies alike on every renderer. Voilà!";
        let layout = TextLayout::new()
            .wrap(PANEL.x - 40.0)
            .align(TextAlign::Center)
            .snap();
        batch.draw_text(
            &self.font,
            text,
            layout,
            DrawParams::at((20.0, 184.0)).color(INK),
        )?;
        batch.end()
    }

    fn caption(&self, batch: &mut SpriteBatch, text: &str, position: Vector2) -> Result<()> {
        batch.draw_string(&self.font, text, DrawParams::at(position).color(INK))
    }
}

impl Game for Gallery {
    fn update(&mut self, context: &mut Context) -> GameResult {
        if context.input().keyboard.just_pressed(Key::Space) {
            let now = context.presentation().mode();
            let mut later = PresentationMode::ALL
                .into_iter()
                .skip_while(|&mode| mode != now);
            let next = later.nth(1).unwrap_or_default();
            context.set_title(format!("Gallery: {next:?}"));
            context.set_presentation_mode(next)?;
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let device = context.device();
        device.clear(PAGE)?;
        for (index, (name, panel)) in (0..).zip(PANELS) {
            let (x, y) = (20 + index % 3 * 420, 42 + index / 3 * 352);
            let area = Rectangle::new(x, y, PANEL.x as i32, PANEL.y as i32);
            let mut batch = SpriteBatch::begin(device);
            batch.fill_rectangle(area, CARD);
            self.caption(&mut batch, name, area.position() - vec2(0.0, 28.0))?;
            batch.end()?;
            device.set_viewport(area);
            panel(self, device, context.time().total_seconds())?;
            device.set_viewport(device.back_buffer_bounds());
        }
        Ok(())
    }
}

fn pixelated() -> BatchOptions {
    BatchOptions::new().sampler(SamplerState::POINT_CLAMP)
}

fn main() -> GameResult {
    let settings = Settings::new("Gallery")
        .size(1280, 720)
        .cursor_visible(true);
    let Some(path) = std::env::args_os().nth(1) else {
        return run(settings, Gallery::new);
    };
    let mut gallery = Headless::new(SoftwareRenderer::new(), settings, Gallery::new)?;
    gallery.step(120)?.screenshot()?.save_png(&path)?;
    println!("Saved {}", path.display());
    Ok(())
}
