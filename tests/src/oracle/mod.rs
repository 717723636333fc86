//! XNA's 2D pipeline as a slow, plain model in doubles.
//!
//! It takes only data from cna: colours, states, rectangles and glyph metrics. Corners, order,
//! layout, coverage, sampling and blending are all worked out here from XNA's formulas. Each pixel
//! holds what XNA gives, and the range that a renderer's exemptions open round it.

mod blend;
mod geometry;
mod paint;
mod sample;
mod text;

use std::collections::HashMap;
use std::rc::Rc;

use cna_core::{
    BlendState, Color, Pixmap, Rectangle, RenderTargetUsage, SamplerState, SpriteSortMode,
};

use crate::expectation::Allowed;
use crate::{Backend, BatchRef, Expectation, Options, Script, Sprite, Step, TextureRef, View};
use geometry::Draw;
use paint::Painter;

/// A texture, a render target or the back buffer.
#[derive(Clone)]
struct Surface {
    width: u32,
    height: u32,
    pixels: Vec<Pixel>,
}

#[derive(Clone, Copy)]
struct Pixel {
    allowed: Allowed,
    /// Whether a draw has computed it, so that the next one overlaps.
    is_computed: bool,
}

impl Pixel {
    fn new(color: Color) -> Self {
        Self {
            allowed: Allowed::exactly(color.into()),
            is_computed: false,
        }
    }
}

impl Surface {
    fn filled(width: u32, height: u32, color: Color) -> Self {
        Self {
            width,
            height,
            pixels: vec![Pixel::new(color); (width * height) as usize],
        }
    }

    fn new(picture: &Pixmap) -> Self {
        Self {
            width: picture.width(),
            height: picture.height(),
            pixels: picture.pixels().iter().copied().map(Pixel::new).collect(),
        }
    }
}

struct OpenBatch {
    options: Options,
    /// Indices into the oracle's textures, in call order.
    draws: Vec<(usize, Draw)>,
}

/// A model of one device.
pub(crate) struct Oracle {
    backend: Backend,
    is_unruly: bool,
    /// Only the DOM draws its back buffer at the screen's density.
    scale: u32,
    back_buffer: Rc<Surface>,
    /// The script's textures, then the pages of its fonts.
    textures: Vec<Rc<Surface>>,
    usages: Vec<Option<RenderTargetUsage>>,
    font_pages: text::PageIndices,
    target: Option<TextureRef>,
    viewport: Rectangle,
    scissor: Rectangle,
    scissor_test: bool,
    blend: BlendState,
    sampler: SamplerState,
    batches: HashMap<usize, OpenBatch>,
}

impl Oracle {
    pub(crate) fn new(script: &Script, view: &View) -> Self {
        let is_dom = view.backend == Backend::HtmlDom;
        let scale = if is_dom { view.scale } else { 1 };
        let (width, height) = script.size;
        let whole = Rectangle::new(0, 0, width as i32, height as i32);
        let back_buffer = Surface::filled(width * scale, height * scale, Color::TRANSPARENT);
        let textures = script.textures.iter();
        Self {
            backend: view.backend,
            is_unruly: script.is_unruly,
            scale,
            back_buffer: back_buffer.into(),
            textures: textures
                .clone()
                .map(|t| Surface::new(&t.0).into())
                .collect(),
            usages: textures.map(|texture| texture.1).collect(),
            font_pages: HashMap::new(),
            target: None,
            viewport: whole,
            scissor: whole,
            scissor_test: false,
            blend: BlendState::ALPHA_BLEND,
            sampler: SamplerState::LINEAR_CLAMP,
            batches: HashMap::new(),
        }
    }

    /// What a texture, or the back buffer, may hold now.
    pub(crate) fn expectation(&self, texture: Option<TextureRef>) -> Expectation {
        let surface = texture.map_or(&self.back_buffer, |texture| &self.textures[texture.0]);
        let pixels = surface.pixels.iter().map(|pixel| pixel.allowed).collect();
        Expectation::new(surface.width, surface.height, pixels)
    }

    pub(crate) fn follow(&mut self, step: &Step) {
        match step {
            Step::Clear(color) => self.clear(*color),
            Step::Resize(width, height) => self.resize(*width, *height),
            Step::Target(target) => self.bind(*target),
            Step::Viewport(viewport) => self.viewport = *viewport,
            Step::Scissor(scissor) => self.scissor = *scissor,
            Step::ScissorTest(enabled) => self.scissor_test = *enabled,
            Step::Blend(blend) => self.blend = *blend,
            Step::BlendFactor(factor) => self.blend.factor = *factor,
            Step::Sampler(sampler) => self.sampler = *sampler,
            Step::SetData(texture, corner, picture) => self.set_data(*texture, *corner, picture),
            Step::Begin(batch, options) => self.begin(*batch, *options),
            Step::Draw(batch, texture, sprite) => self.draw(*batch, *texture, sprite),
            Step::Text(batch, font, text, sprite) => {
                for (page, draw) in text::glyph_draws(font, text, sprite) {
                    let texture = self.font_page(&page);
                    self.submit(*batch, texture, draw);
                }
            }
            Step::End(batch) | Step::DropBatch(batch) => self.end(*batch),
            Step::DropTexture(_)
            | Step::RefusedText(..)
            | Step::Present
            | Step::Check(_)
            | Step::Call(_) => {}
        }
    }

    fn current(&mut self) -> &mut Surface {
        Rc::make_mut(match self.target {
            Some(target) => &mut self.textures[target.0],
            None => &mut self.back_buffer,
        })
    }

    fn current_scale(&self) -> u32 {
        self.target.map_or(self.scale, |_| 1)
    }

    fn clear(&mut self, color: Color) {
        self.current().pixels.fill(Pixel::new(color));
    }

    fn resize(&mut self, width: u32, height: u32) {
        let (width, height) = (width * self.scale, height * self.scale);
        if (width, height) != (self.back_buffer.width, self.back_buffer.height) {
            self.back_buffer = Surface::filled(width, height, Color::TRANSPARENT).into();
            if self.target.is_none() {
                self.reset_viewport_and_scissor();
            }
        }
    }

    fn bind(&mut self, target: Option<TextureRef>) {
        if std::mem::replace(&mut self.target, target) == target {
            return;
        }
        self.reset_viewport_and_scissor();
        if target.and_then(|t| self.usages[t.0]) == Some(RenderTargetUsage::DiscardContents) {
            self.clear(Color::new(0, 0, 0, 255));
        }
    }

    fn reset_viewport_and_scissor(&mut self) {
        let scale = self.current_scale();
        let Surface { width, height, .. } = *self.current();
        self.viewport = Rectangle::new(0, 0, (width / scale) as i32, (height / scale) as i32);
        self.scissor = self.viewport;
    }

    fn set_data(&mut self, texture: TextureRef, [left, top]: [i32; 2], picture: &Pixmap) {
        let surface = Rc::make_mut(&mut self.textures[texture.0]);
        for (index, color) in (0..).zip(picture.pixels()) {
            let x = left as u32 + index % picture.width();
            let y = top as u32 + index / picture.width();
            surface.pixels[(y * surface.width + x) as usize] = Pixel::new(*color);
        }
    }

    fn begin(&mut self, batch: BatchRef, options: Options) {
        if options.sort == SpriteSortMode::Immediate {
            (self.blend, self.sampler) = (options.blend, options.sampler);
        }
        let draws = Vec::new();
        self.batches.insert(batch.0, OpenBatch { options, draws });
    }

    fn draw(&mut self, batch: BatchRef, texture: TextureRef, sprite: &Sprite) {
        let Surface { width, height, .. } = *self.textures[texture.0];
        let whole = Rectangle::new(0, 0, width as i32, height as i32);
        let draw = Draw::new(sprite, sprite.source.unwrap_or(whole));
        self.submit(batch, texture.0, draw);
    }

    fn submit(&mut self, batch: BatchRef, texture: usize, draw: Draw) {
        let batch = self.batches.get_mut(&batch.0).expect("an open batch");
        if batch.options.sort == SpriteSortMode::Immediate {
            let options = batch.options;
            self.paint(&options, &[(texture, draw)]);
        } else {
            batch.draws.push((texture, draw));
        }
    }

    fn end(&mut self, batch: BatchRef) {
        let OpenBatch { options, mut draws } =
            self.batches.remove(&batch.0).expect("an open batch");
        let calls: Vec<usize> = draws.iter().map(|draw| draw.0).collect();
        draws.retain(|draw| draw.1.is_finite());
        let by_depth = |a: &Draw, b: &Draw| a.depth.partial_cmp(&b.depth).expect("finite depths");
        match options.sort {
            SpriteSortMode::Immediate => return,
            SpriteSortMode::Deferred => {}
            SpriteSortMode::Texture => {
                draws.sort_by_key(|draw| calls.iter().position(|texture| *texture == draw.0));
            }
            SpriteSortMode::BackToFront => draws.sort_by(|a, b| by_depth(&b.1, &a.1)),
            SpriteSortMode::FrontToBack => draws.sort_by(|a, b| by_depth(&a.1, &b.1)),
        }
        (self.blend, self.sampler) = (options.blend, options.sampler);
        self.paint(&options, &draws);
    }

    fn paint(&mut self, options: &Options, draws: &[(usize, Draw)]) {
        // Holding these makes a target that draws into itself read its earlier pixels.
        let snapshots = self.textures.clone();
        let painter = Painter {
            backend: match self.target {
                Some(_) => self.backend.storage(),
                None => self.backend,
            },
            is_unruly: self.is_unruly,
            scale: self.current_scale(),
            blend: self.blend,
            sampler: self.sampler,
            transform: options.transform,
            viewport: self.viewport,
            scissor: self.scissor_test.then_some(self.scissor),
        };
        for (texture, draw) in draws.iter().filter(|draw| draw.1.is_finite()) {
            painter.paint(self.current(), &snapshots[*texture], draw);
        }
    }
}
