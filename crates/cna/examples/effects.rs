//! Render nodes: a scrolling clipped list, a spotlight, bloom and a blurred pause screen.
//!
//! The mouse wheel scrolls the list, the spotlight follows the mouse, and P pauses and resumes.

use std::f32::consts::TAU;

use cna::scene::*;
use cna::*;

const PANEL: Vector2 = vec2(376.0, 192.0);
const ROW_HEIGHT: f32 = 40.0;
const ITEMS: [&str; 12] = [
    "Carrot",
    "Clover",
    "Dandelion",
    "Apple",
    "Parsley",
    "Radish",
    "Kale",
    "Basil",
    "Turnip",
    "Mint",
    "Fennel",
    "Hay",
];

fn main() -> GameResult {
    run(Settings::new("Effects"), Effects::new)
}

struct Effects {
    compositor: Compositor,
    stage: Container,
    list: ScrollingList,
    spotlight: Spotlight,
    bloom: Bloom,
    pause: PauseScreen,
}

impl Effects {
    fn new(context: &mut Context) -> GameResult<Self> {
        let bunny = Texture2D::from_bytes(include_bytes!("art/bunny.png"))?;
        let stage = Container::new();
        let panel = |title: &str, x: f32, y: f32| -> GameResult<Container> {
            let panel = Container::new();
            panel.set_position((x, y));
            panel.add_child(&*label(title, (0.0, -28.0))?)?;
            let backing = Path::rectangle(panel_area());
            panel.add_child(&*filled(&backing, Color::rgb(10, 12, 22))?)?;
            stage.add_child(&panel)?;
            Ok(panel)
        };
        Ok(Self {
            compositor: Compositor::new(context.device()),
            list: ScrollingList::new(&panel("Rectangle mask, cache", 16.0, 40.0)?)?,
            spotlight: Spotlight::new(&panel("Node mask", 408.0, 40.0)?, &bunny)?,
            bloom: Bloom::new(&panel("Pass and filters: bloom", 16.0, 272.0)?)?,
            pause: PauseScreen::new(&panel("Blur, texture mask", 408.0, 272.0)?, &bunny)?,
            stage,
        })
    }
}

impl Game for Effects {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let (input, time) = (context.input(), context.time());
        let seconds = time.total_seconds();
        self.list
            .scroll(seconds, input.mouse.scroll_wheel_value as f32 / 120.0);
        self.spotlight.update(seconds, input.mouse.position);
        self.bloom.update(seconds);
        if input.keyboard.just_pressed(Key::P) {
            self.pause.toggle()?;
        }
        self.pause.update(time.elapsed_seconds());
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.bloom.render(&mut self.compositor)?;
        context.device().clear(Color::rgb(30, 34, 52))?;
        Ok(self.compositor.draw(&self.stage)?)
    }
}

/// The rows are one cached bitmap, which scrolling only moves, behind a scissor.
struct ScrollingList(Container);

impl ScrollingList {
    fn new(panel: &Container) -> GameResult<Self> {
        let rows = Container::new();
        for (index, name) in ITEMS.into_iter().enumerate() {
            let card = Path::rounded_rectangle([8.0, 3.0, PANEL.x - 16.0, 34.0], 9.0);
            let art = filled(&card, Color::rgb(44, 54, 88))?;
            art.fill(&Path::circle((30.0, 20.0), 10.0), hue(index as f32 / 12.0))?;
            let row = Container::new();
            row.set_position((0.0, index as f32 * ROW_HEIGHT));
            row.add_child(&art)?;
            row.add_child(&*label(name, (52.0, 8.0))?)?;
            rows.add_child(&row)?;
        }
        rows.set_cache_as_bitmap(true);
        rows.set_mask(panel_area().transformed(panel.world_matrix()))?;
        panel.add_child(&rows)?;
        Ok(Self(rows))
    }

    fn scroll(&self, seconds: f32, notches: f32) {
        let travel = ITEMS.len() as f32 * ROW_HEIGHT - PANEL.y;
        let phase = seconds * 0.6 - notches * 0.2;
        self.0
            .set_position((0.0, (travel * (phase.cos() - 1.0) / 2.0).round()));
    }
}

/// A dim meadow, under a lit one that shows through a blurred disc.
struct Spotlight {
    panel: Container,
    light: Graphics,
    meadows: [Meadow; 2],
}

impl Spotlight {
    fn new(panel: &Container, bunny: &Texture2D) -> GameResult<Self> {
        let light = filled(&Path::circle((0.0, 0.0), 66.0), Color::WHITE)?;
        light.add_filter(BlurFilter::new(14.0))?;
        light.set_cache_as_bitmap(true);
        let (dim, lit) = (Meadow::new(bunny)?, Meadow::new(bunny)?);
        dim.root.set_tint(Color::rgb(36, 40, 76));
        lit.root.set_mask(&light)?;
        panel.add_child(&dim.root)?;
        panel.add_child(&lit.root)?;
        Ok(Self {
            panel: panel.clone(),
            light,
            meadows: [dim, lit],
        })
    }

    fn update(&self, seconds: f32, mouse: Vector2) {
        let wandering = PANEL / 2.0 + vec2(110.0 * seconds.sin(), 24.0 * (seconds * 1.7).cos());
        let is_pointed_at = panel_area().contains(mouse - self.panel.position());
        self.light.set_position(if is_pointed_at {
            mouse
        } else {
            self.panel.position() + wandering
        });
        for meadow in &self.meadows {
            meadow.hop(seconds);
        }
    }
}

/// A scene is drawn once into a target. That is shown twice: as it is, and as blurred highlights.
struct Bloom {
    stars: Container,
    target: RenderTarget2D,
}

impl Bloom {
    fn new(panel: &Container) -> GameResult<Self> {
        let stars = Container::new();
        let outline = Path::polygon((0..10).map(|corner| {
            let radius = if corner % 2 == 0 { 24.0 } else { 11.0 };
            Vector2::from_angle(corner as f32 / 10.0 * TAU) * radius
        }));
        for index in 0..7 {
            let star = Graphics::new();
            let stroke = Stroke::new(4.0).with_join(LineJoin::Round);
            star.stroke(&outline, stroke, hue(index as f32 / 7.0))?;
            stars.add_child(&star)?;
        }
        let target = RenderTarget2D::new(PANEL.x as u32, PANEL.y as u32)?;
        let glow = Sprite::new(&target);
        glow.add_filter(ColorFilter::levels(0.3, 0.8))?;
        glow.add_filter(BlurFilter::new(14.0).with_quality(BlurQuality::Low))?;
        // The blurred picture is premultiplied, so it is added as it is.
        glow.set_blend(BlendState::new(BlendEquation::add(Blend::One, Blend::One)));
        panel.add_child(&Sprite::new(&target))?;
        panel.add_child(&glow)?;
        Ok(Self { stars, target })
    }

    fn update(&self, seconds: f32) {
        for (index, star) in self.stars.children().iter().enumerate() {
            let angle = index as f32 / 7.0 * TAU + seconds * 0.4;
            star.set_position(Vector2::from_angle(angle) * vec2(130.0, 48.0));
            star.set_rotation(angle * 2.0);
        }
    }

    fn render(&self, compositor: &mut Compositor) -> SceneResult {
        RenderTargetPass::new(&self.target, |pass| pass.draw(&self.stars))
            .with_view(View::new((0.0, 0.0), PANEL))
            .with_clear(Color::TRANSPARENT)
            .execute(compositor)
    }
}

/// While the game stands still, its blurred picture comes from the cache.
struct PauseScreen {
    meadow: Meadow,
    banner: Container,
    played_seconds: f32,
}

impl PauseScreen {
    fn new(panel: &Container, bunny: &Texture2D) -> GameResult<Self> {
        let (meadow, banner) = (Meadow::new(bunny)?, Container::new());
        let band = Path::rectangle([0.0, 64.0, PANEL.x, 64.0]);
        banner.add_child(&*filled(&band, Color::BLACK * 0.8)?)?;
        let words = label("Paused (P)", PANEL / 2.0)?;
        words.set_origin(words.local_bounds().center().round());
        banner.add_child(&words)?;
        let fading_ends = [0.0, 1.0, 1.0, 1.0, 0.0].map(|alpha| Color::WHITE * alpha);
        banner.set_mask(&Texture2D::from_colors(5, 1, fading_ends)?)?;
        banner.set_visible(false);
        panel.add_child(&meadow.root)?;
        panel.add_child(&banner)?;
        let screen = Self {
            meadow,
            banner,
            played_seconds: 0.0,
        };
        screen.toggle()?;
        Ok(screen)
    }

    fn toggle(&self) -> SceneResult {
        let (pauses, game) = (!self.banner.is_visible(), &self.meadow.root);
        self.banner.set_visible(pauses);
        game.set_cache_as_bitmap(pauses);
        game.clear_filters();
        if pauses {
            game.add_filter(ColorFilter::saturation(0.5))?;
            game.add_filter(BlurFilter::new(8.0).repeating_edges())?;
        }
        Ok(())
    }

    fn update(&mut self, elapsed_seconds: f32) {
        if !self.banner.is_visible() {
            self.played_seconds += elapsed_seconds;
        }
        self.meadow.hop(self.played_seconds);
    }
}

struct Meadow {
    root: Container,
    bunnies: Container,
}

impl Meadow {
    fn new(bunny: &Texture2D) -> GameResult<Self> {
        let land = filled(&Path::rectangle(panel_area()), Color::rgb(120, 190, 250))?;
        land.fill(&Path::circle((316.0, 40.0), 22.0), Color::GOLD)?;
        let hills = Path::new()
            .move_to((0.0, 110.0))
            .cubic_to((110.0, 30.0), (230.0, 170.0), (PANEL.x, 90.0))
            .line_to(PANEL)
            .line_to((0.0, PANEL.y));
        land.fill(&hills, Color::rgb(70, 170, 80))?;
        let (root, bunnies) = (Container::new(), Container::new());
        bunnies.set_sampler(SamplerState::POINT_CLAMP);
        for _ in 0..7 {
            let sprite = Sprite::new(bunny);
            sprite.set_origin(bunny.size() * vec2(0.5, 1.0));
            sprite.set_scale(2.0);
            bunnies.add_child(&sprite)?;
        }
        root.add_child(&land)?;
        root.add_child(&bunnies)?;
        Ok(Self { root, bunnies })
    }

    fn hop(&self, seconds: f32) {
        for (index, bunny) in self.bunnies.children().iter().enumerate() {
            let height = 44.0 * (seconds * 3.0 + index as f32 * 0.9).sin().abs();
            bunny.set_position((38.0 + index as f32 * 50.0, 180.0 - height.round()));
        }
    }
}

fn panel_area() -> RectangleF {
    RectangleF::from_corners(Vector2::ZERO, PANEL)
}

fn filled(path: &Path, color: Color) -> SceneResult<Graphics> {
    let graphics = Graphics::new();
    graphics.fill(path, color)?;
    Ok(graphics)
}

fn label(text: &str, position: impl Into<Vector2>) -> SceneResult<Text> {
    let label = Text::new(&built_in_font(), text)?;
    label.set_position(position);
    Ok(label)
}

/// A bright colour, a fraction of the way round the colour wheel.
fn hue(turns: f32) -> Color {
    let [red, green, blue] =
        [0.0, 1.0, 2.0].map(|third| 0.7 + 0.5 * ((turns - third / 3.0) * TAU).cos());
    Color::from_floats(red, green, blue, 1.0)
}
