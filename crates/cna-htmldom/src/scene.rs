//! A model of the page. It turns clears, batches and presents into the fewest changes to it.

use cna_assist::{Damage, Planner, Preset, ShadowBuffer};
use cna_core::render::{Batch, DAffine2, TextureSnapshot};
use cna_core::{Color, Matrix, Rectangle, Result};

use crate::commands::{Change, Commands, Pixels, SCREEN, STAGE};
use crate::geometry::{Display, Space};
use crate::images::Images;
use crate::layer::{Layer, LayerState};
use crate::slot::Painter;
use crate::sprite::{Outcome, Picture, Sprite, Translator, size_of};

/// Batches below this size share a layer with their like. Larger ones get their own, so that a
/// camera which happens to start at the origin finds its batch apart from the others.
const SHARED_QUADS: usize = 16;
/// How many unused layers are passed over to reach one that suits a batch.
const LAYER_LOOKAHEAD: usize = 4;
/// Each compositor layer holds a screen or more of pixels.
const PROMOTED_LAYERS: usize = 8;
/// So many pixels burden the browser as much as one more element.
const PIXELS_PER_ELEMENT: f64 = 4096.0;
/// The burden, in elements, that frames without a clear may pile up, and that one frame may.
const CARRIED_LOAD: f64 = 1024.0;
const FRAME_LOAD: f64 = 262_144.0;

/// What differs between browsers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Browser {
    pub(crate) has_plus_lighter: bool,
    /// Whether CSS can name a canvas as an image. Those that can show a data URL a frame late.
    pub(crate) has_named_canvases: bool,
}

pub(crate) struct Scene {
    has_plus_lighter: bool,
    commands: Commands,
    shadow: ShadowBuffer,
    planner: Planner,
    images: Images,
    bounds: Rectangle,
    background: Color,
    /// What the elements are laid out for, and what they will be after the next clear.
    display: Display,
    next_display: Display,
    /// In paint order. The first `opened` have been used or passed over since the last clear.
    layers: Vec<Layer>,
    opened: usize,
    promoted: usize,
    last_layer_is_shared: bool,
    /// The burden of all sprites since the last clear, and the part of it from earlier frames.
    load: f64,
    carried_load: f64,
    sprites: Vec<Sprite>,
    damage: Damage,
}

impl Scene {
    pub(crate) fn new(browser: Browser) -> Self {
        Self {
            has_plus_lighter: browser.has_plus_lighter,
            commands: Commands::default(),
            shadow: ShadowBuffer::default(),
            planner: Planner::default(),
            images: Images::new(browser.has_named_canvases),
            bounds: Rectangle::EMPTY,
            background: Color::TRANSPARENT,
            display: Display::UNSCALED,
            next_display: Display::UNSCALED,
            layers: Vec::new(),
            opened: 0,
            promoted: 0,
            last_layer_is_shared: false,
            load: 0.0,
            carried_load: 0.0,
            sprites: Vec::new(),
            damage: Damage::default(),
        }
    }

    pub(crate) fn commands(&mut self) -> &mut Commands {
        &mut self.commands
    }

    pub(crate) fn shadow(&mut self) -> &mut ShadowBuffer {
        &mut self.shadow
    }

    pub(crate) fn cache_bytes(&self) -> usize {
        self.images.cache.bytes()
    }

    pub(crate) fn set_cache_limit(&mut self, bytes: usize) {
        self.images.cache.set_limit(bytes);
    }

    pub(crate) fn set_display(&mut self, display: Display) {
        self.next_display = display;
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        self.bounds = Rectangle::new(0, 0, width as i32, height as i32);
        self.commands
            .push(SCREEN, Change::Size(size_of(self.bounds)));
        self.shadow.resize(width, height);
        self.clear(Color::TRANSPARENT);
    }

    pub(crate) fn clear(&mut self, color: Color) {
        self.shadow.clear(color);
        let shown = Color { a: 255, ..color };
        self.commands
            .set(SCREEN, &mut self.background, shown, Change::Color);
        self.restart();
    }

    /// Returns how many quads were assisted.
    pub(crate) fn draw(&mut self, batch: &Batch<'_>) -> Result<usize> {
        if self.carried_load > CARRIED_LOAD || self.load > FRAME_LOAD {
            self.flatten()?;
        }
        if self.opened == 0 {
            self.lay_out_stage();
        }
        self.shadow.record(batch)?;
        self.damage.clear();
        let is_available = |preset: &Preset| self.has_plus_lighter || *preset != Preset::Additive;
        let assisted = match Preset::of(batch).filter(is_available) {
            Some(preset) => self.draw_native(batch, preset),
            None => {
                for quad in batch.quads {
                    self.damage.add(batch.place(quad).pixel_bounds(batch.clip));
                }
                batch.quads.len()
            }
        };
        self.patch()?;
        Ok(assisted)
    }

    pub(crate) fn present(&mut self) -> Result<()> {
        let (opened, mut index) = (self.opened, 0);
        self.layers.retain_mut(|layer| {
            let stays = layer.present(&mut self.commands);
            if !stays && index < opened {
                self.opened -= 1;
                self.last_layer_is_shared = false;
            }
            index += 1;
            stays
        });
        self.carried_load = self.load;
        self.planner.sweep();
        self.images.sweep(&mut self.commands);
        self.shadow.present()
    }

    fn restart(&mut self) {
        self.layers.iter_mut().for_each(Layer::restart);
        (self.opened, self.promoted, self.last_layer_is_shared) = (0, 0, false);
        (self.load, self.carried_load) = (0.0, 0.0);
    }

    /// Replaces every element with one picture of them all.
    fn flatten(&mut self) -> Result<()> {
        self.shadow.pixels()?;
        self.restart();
        self.lay_out_stage();
        self.damage.clear();
        self.damage.add(self.bounds);
        self.patch()?;
        self.load = 0.0;
        Ok(())
    }

    /// Zoom makes a CSS pixel one device pixel, so that layout rounds no size. The transform then
    /// undoes the host's, which leaves compositor layers unscaled.
    fn lay_out_stage(&mut self) {
        if self.display != self.next_display {
            self.display = self.next_display;
            let scale = self.display.pixel_ratio / self.display.density;
            let transform = DAffine2::from_scale(scale).to_cols_array();
            self.commands
                .push(STAGE, Change::Zoom(self.display.pixel_ratio.recip()));
            self.commands.push(STAGE, Change::Transform(transform));
        }
    }

    /// Shows the quads that CSS can, and returns how many others it has added to the damage.
    fn draw_native(&mut self, batch: &Batch<'_>, preset: Preset) -> usize {
        let state = LayerState {
            clip: self.display.cover(batch.clip),
            additive: preset == Preset::Additive,
            view: self.display.view(batch),
        };
        let first_quad = batch.quads.first().map(|quad| quad.transform);
        let space = self.open_layer(state, first_quad, batch.quads.len() < SHARED_QUADS);
        let mut translator = Translator {
            batch,
            preset,
            planner: &mut self.planner,
            display: self.display,
            space,
            clip: state.clip,
        };
        let mut assisted = 0;
        self.sprites.clear();
        for quad in batch.quads {
            match translator.translate(quad) {
                Outcome::Native(sprite) => self.sprites.push(sprite),
                Outcome::Unseen => {}
                Outcome::Assisted => {
                    self.damage.add(batch.place(quad).pixel_bounds(batch.clip));
                    assisted += 1;
                }
            }
        }
        self.show_sprites(batch.textures);
        assisted
    }

    /// Covers the damage with the shadow buffer's pixels.
    fn patch(&mut self) -> Result<()> {
        if self.damage.areas().is_empty() {
            return Ok(());
        }
        self.sprites.clear();
        for &area in self.damage.areas() {
            let (start, size) = (self.commands.pixels.len(), size_of(area));
            self.shadow.shown(area, &mut self.commands.pixels)?;
            let covered = self.display.cover(area);
            let (corner, span) = (covered.position(), covered.size());
            let located = Matrix::new(span.x, 0.0, 0.0, span.y, corner.x, corner.y);
            self.sprites.push(Sprite {
                picture: Picture::Patch(Pixels { start, size }),
                transform: Space::IDENTITY.fit(located.into(), size),
                opacity: 1.0,
                pixelated: self.display.pixelated,
                texture: 0,
            });
        }
        let state = LayerState {
            clip: self.display.cover(self.bounds),
            additive: false,
            view: DAffine2::from_scale(self.display.density),
        };
        // A shared layer that has scrolled back to the origin may have another anchor.
        let anchor = self.open_layer(state, None, true).outer.translation;
        for sprite in &mut self.sprites {
            sprite.transform[4] -= anchor.x;
            sprite.transform[5] -= anchor.y;
        }
        self.show_sprites(&[]);
        Ok(())
    }

    /// Makes the last opened layer one with this state.
    fn open_layer(&mut self, state: LayerState, first_quad: Option<Matrix>, shared: bool) -> Space {
        let may_share = std::mem::replace(&mut self.last_layer_is_shared, shared) && shared;
        if may_share && self.layers[self.opened - 1].state == state {
            return self.layers[self.opened - 1].space;
        }
        let mut ahead = self.layers[self.opened..].iter().take(LAYER_LOOKAHEAD);
        let index = self.opened + ahead.position(|layer| layer.resembles(&state)).unwrap_or(0);
        if index == self.layers.len() {
            self.layers.push(Layer::new(&mut self.commands));
        }
        let layer = &mut self.layers[index];
        let may_promote = self.promoted < PROMOTED_LAYERS;
        layer.open(state, first_quad, may_promote, &mut self.commands);
        self.promoted += usize::from(layer.is_promoted());
        self.opened = index + 1;
        layer.space
    }

    fn show_sprites(&mut self, textures: &[TextureSnapshot]) {
        let screen = self.display.cover(self.bounds).size().as_dvec2();
        let burden = |sprite: &Sprite| {
            1.0 + sprite.area().min(screen.element_product()) / PIXELS_PER_ELEMENT
        };
        self.load += self.sprites.iter().map(burden).sum::<f64>();
        let mut painter = Painter {
            commands: &mut self.commands,
            images: &mut self.images,
            textures,
        };
        self.layers[self.opened - 1].add(&self.sprites, &mut painter);
    }
}
