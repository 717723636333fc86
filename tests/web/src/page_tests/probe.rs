//! A picture and a game that show what the host did to them.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use cna_core::{Color, DrawParams, GraphicsDevice, Pixmap, Rectangle, SpriteBatch, Texture2D};
use cna_game::{Context, Game, GameResult, Input, Settings};
use cna_web::Running;
use serde_json::{Value, json};
use web_sys::HtmlElement;

use crate::page::{Page, renderer};

/// The colour of the page behind every test.
pub(super) const PAGE: Color = Color::rgb(255, 0, 255);
/// In reading order.
pub(super) const QUARTERS: [Color; 4] = [
    Color::rgb(255, 0, 0),
    Color::rgb(0, 255, 0),
    Color::rgb(0, 0, 255),
    Color::rgb(255, 255, 0),
];

pub(super) fn draw_quarters(device: &GraphicsDevice) -> cna_core::Result<()> {
    let white = Texture2D::from_colors(1, 1, [Color::WHITE])?;
    let bounds = device.back_buffer_bounds();
    let (width, height) = (bounds.width / 2, bounds.height / 2);
    device.clear(Color::GRAY)?;
    let mut batch = SpriteBatch::begin(device);
    for (index, color) in (0..).zip(QUARTERS) {
        let area = Rectangle::new(index % 2 * width, index / 2 * height, width, height);
        batch.draw(&white, DrawParams::to(area).color(color));
    }
    batch.end()
}

/// Checks a screenshot at points in CSS pixels.
pub(super) fn expect_colors(
    page: &Page,
    shot: &Pixmap,
    points: &[(f32, f32, Color)],
) -> Result<()> {
    let scale = page.scale() as f32;
    for &(x, y, wanted) in points {
        let found = shot.pixel((x * scale) as u32, (y * scale) as u32);
        let found = found.context("outside the window")?;
        let channels = |color: Color| color.packed().to_le_bytes().into_iter();
        let mut pairs = channels(found).zip(channels(wanted));
        let is_close = pairs.all(|(a, b)| a.abs_diff(b) <= 3);
        ensure!(is_close, "({x}, {y}) is {found:?}, not {wanted:?}");
    }
    Ok(())
}

type Order = Box<dyn FnOnce(&mut Context) -> GameResult>;

/// What the game saw.
#[derive(Default)]
pub(super) struct Record {
    /// One for each update.
    pub(super) inputs: Vec<Input>,
    pub(super) events: Vec<&'static str>,
    pub(super) window_size: (u32, u32),
    pub(super) scale_factor: f32,
    pub(super) is_fullscreen: bool,
    order: Option<Order>,
}

/// Draws the quarters, with a white square where the mouse was last pressed.
#[derive(Clone, Default)]
pub(super) struct Probe(Rc<RefCell<Record>>);

impl Probe {
    /// Starts a 200x100 game.
    pub(super) async fn start(page: &Page, host: &HtmlElement) -> Result<(Self, Running<Self>)> {
        let probe = Self::default();
        let game = probe.clone();
        let running = cna_web::run_in(renderer()?, host, Self::settings(), |_| Ok(game));
        let running = running.map_err(|error| anyhow!("{error}"))?;
        probe.settle(page).await?;
        Ok((probe, running))
    }

    pub(super) fn settings() -> Settings {
        Settings::new("<b>probe</b>").size(200, 100)
    }

    pub(super) fn record(&self) -> Ref<'_, Record> {
        self.0.borrow()
    }

    /// Whether the loop still has its copy.
    pub(super) fn is_held(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// Has the next update do something.
    pub(super) fn order(&self, order: impl FnOnce(&mut Context) -> GameResult + 'static) {
        self.0.borrow_mut().order = Some(Box::new(order));
    }

    pub(super) async fn until(
        &self,
        page: &Page,
        what: &str,
        is_so: impl Fn(&Record) -> bool,
    ) -> Result<()> {
        for _ in 0..600 {
            if is_so(&self.record()) {
                return Ok(());
            }
            page.frame().await;
        }
        let record = self.record();
        bail!(
            "never saw {what}: {:?} {:?}",
            record.events,
            record.inputs.last()
        )
    }

    /// Waits until what has happened so far has been through an update, and gives the last input.
    pub(super) async fn settle(&self, page: &Page) -> Result<Input> {
        for _ in 0..3 {
            let count = self.record().inputs.len();
            self.until(page, "an update", |r| r.inputs.len() > count)
                .await?;
        }
        self.record().inputs.last().cloned().context("no update")
    }

    /// Performs WebDriver actions with a real `key`board, `mouse`, `wheel` or `touch` screen.
    pub(super) async fn act(&self, page: &Page, source: &str, actions: Value) -> Result<Input> {
        let mut sequence = json!({ "id": source, "type": source, "actions": actions });
        if source == "wheel" {
            // WebKit's driver drops a turn that equals the same wheel's last.
            sequence["id"] = format!("wheel {}", js_sys::Date::now()).into();
        } else if source != "key" {
            sequence["type"] = "pointer".into();
            sequence["parameters"] = json!({ "pointerType": source });
        }
        page.post("actions", json!({ "actions": [sequence] }))
            .await?;
        self.settle(page).await
    }

    pub(super) async fn click(&self, page: &Page, x: i32, y: i32) -> Result<Input> {
        let actions = json!([move_to(x, y), press(0), release(0)]);
        self.act(page, "mouse", actions).await
    }

    fn note(&self, event: &'static str) -> GameResult {
        self.0.borrow_mut().events.push(event);
        Ok(())
    }
}

pub(super) fn move_to(x: i32, y: i32) -> Value {
    json!({ "type": "pointerMove", "x": x, "y": y, "duration": 0 })
}

pub(super) fn press(button: u32) -> Value {
    json!({ "type": "pointerDown", "button": button })
}

pub(super) fn release(button: u32) -> Value {
    json!({ "type": "pointerUp", "button": button })
}

impl Game for Probe {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let mut record = self.0.borrow_mut();
        record.inputs.push(context.input().clone());
        record.window_size = context.window_size();
        record.scale_factor = context.scale_factor();
        record.is_fullscreen = context.is_fullscreen();
        record.order.take().map_or(Ok(()), |order| order(context))
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        draw_quarters(context.device())?;
        let record = self.record();
        let mut mice = record.inputs.iter().map(|input| input.mouse);
        if let Some(mouse) = mice.rfind(|m| m.buttons.just_pressed(cna_game::MouseButton::Left)) {
            let square = Texture2D::from_colors(6, 6, [Color::WHITE; 36])?;
            let mut batch = SpriteBatch::begin(context.device());
            batch.draw(&square, mouse.position.round() - 3.0);
            batch.end()?;
        }
        Ok(())
    }

    fn activated(&mut self, _: &mut Context) -> GameResult {
        self.note("activated")
    }

    fn deactivated(&mut self, _: &mut Context) -> GameResult {
        self.note("deactivated")
    }

    fn resized(&mut self, _: &mut Context) -> GameResult {
        self.note("resized")
    }

    fn exiting(&mut self, _: &mut Context) -> GameResult {
        self.note("exiting")
    }
}
