//! One test that any renderer can run.

use anyhow::{Result, ensure};
use cna_core::render::Renderer;
use cna_core::{GraphicsDevice, Pixmap};

use crate::{Backend, Expectation, View};

type Draw = dyn Fn(&GraphicsDevice) -> Result<()>;
type Expect = dyn Fn(&View) -> Result<Expectation>;

/// A drawing, and the picture that it must give.
pub struct Case {
    name: String,
    size: (u32, u32),
    draw: Box<Draw>,
    expect: Box<Expect>,
    backends: &'static [Backend],
    native_on: &'static [Backend],
    is_long: bool,
    pub(crate) is_scaled_too: bool,
}

impl Case {
    /// `draw` gets a new device of `size`, and must leave it at that size with no target bound. It
    /// reports with `ensure!`, because a panic ends a wasm module. `expect` must not draw with cna.
    /// It may ignore the view's scale: a picture of the back buffer's size is enlarged for it.
    pub fn new(
        name: impl Into<String>,
        size: (u32, u32),
        draw: impl Fn(&GraphicsDevice) -> Result<()> + 'static,
        expect: impl Fn(&View) -> Result<Expectation> + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            size,
            draw: Box::new(draw),
            expect: Box::new(expect),
            backends: &Backend::ALL,
            native_on: &[],
            is_long: false,
            is_scaled_too: true,
        }
    }

    /// Every renderer's own engine must draw all of it.
    #[must_use]
    pub fn ordinary(self) -> Self {
        self.native_on(&Backend::ALL)
    }

    /// These renderers' own engines must draw all of it, as software and Skia always must.
    #[must_use]
    pub fn native_on(self, native_on: &'static [Backend]) -> Self {
        Self { native_on, ..self }
    }

    /// It tests something that only these renderers have.
    #[must_use]
    pub fn only_on(self, backends: &'static [Backend]) -> Self {
        Self { backends, ..self }
    }

    /// It runs only under `--long`.
    #[must_use]
    pub fn long(self) -> Self {
        Self {
            is_long: true,
            ..self
        }
    }

    /// It tests robustness and not drawing, so a second screenshot at another scale adds nothing.
    #[must_use]
    pub fn at_scale_one(self) -> Self {
        Self {
            is_scaled_too: false,
            ..self
        }
    }

    /// Its name, `group/case`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of the back buffer.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Whether a run with these settings includes it.
    pub fn is_selected(&self, backend: Backend, filter: Option<&str>, long: bool) -> bool {
        self.backends.contains(&backend)
            && (long || !self.is_long)
            && filter.is_none_or(|filter| self.name.contains(filter))
    }

    /// The first half: draws on a new device of [`size`](Self::size), and presents.
    pub fn draw(&self, device: &GraphicsDevice) -> Result<()> {
        (self.draw)(device)?;
        device.present()?;
        let (backend, stats) = (Backend::of(device)?, device.stats());
        let is_listed = self.native_on.contains(&backend);
        let never_assisted = matches!(backend, Backend::Software | Backend::Skia);
        ensure!(
            !(is_listed || never_assisted) || stats.assisted == 0,
            "the engine must draw every sprite itself, but {stats:?}"
        );
        ensure!(!is_listed || stats.native > 0, "nothing was drawn natively");
        Ok(())
    }

    /// Draws with a native renderer, and returns the stored bytes.
    pub fn capture(&self, renderer: Box<dyn Renderer>) -> Result<Pixmap> {
        let device = GraphicsDevice::from_boxed(renderer, self.size.0, self.size.1)?;
        self.draw(&device)?;
        Ok(device.read_back_buffer()?)
    }

    /// The second half: what `view` must show afterwards.
    pub fn expect(&self, view: &View) -> Result<Expectation> {
        let mut expectation = (self.expect)(view)?;
        if view.scale > 1 && expectation.size() == self.size {
            expectation = expectation.enlarged(view.scale, view.backend == Backend::HtmlDom);
        }
        Ok(match view.browser {
            Some(_) => expectation.without_alpha(),
            None => expectation,
        })
    }
}
