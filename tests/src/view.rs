//! Which renderer is under test, and how its picture is taken.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use cna_core::GraphicsDevice;

/// One of the five renderers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// `cna-software`.
    Software,
    /// `cna-htmldom`.
    HtmlDom,
    /// `cna-canvas`.
    Canvas,
    /// `cna-blend2d`.
    Blend2d,
    /// `cna-skia`.
    Skia,
}

impl Backend {
    /// Every renderer.
    pub const ALL: [Self; 5] = [
        Self::Software,
        Self::HtmlDom,
        Self::Canvas,
        Self::Blend2d,
        Self::Skia,
    ];

    /// The renderer of a device.
    pub fn of(device: &GraphicsDevice) -> Result<Self> {
        device.capabilities().name.parse()
    }

    /// The name that its capabilities give.
    pub fn name(self) -> &'static str {
        match self {
            Self::Software => "software",
            Self::HtmlDom => "htmldom",
            Self::Canvas => "canvas",
            Self::Blend2d => "blend2d",
            Self::Skia => "skia",
        }
    }

    /// The largest difference per channel that one draw may show.
    pub fn bound(self) -> u8 {
        if self == Self::Software { 2 } else { 3 }
    }

    /// What draws the bytes that it stores, in render targets and for read-back.
    pub fn storage(self) -> Self {
        match self {
            Self::HtmlDom | Self::Canvas => Self::Software,
            other => other,
        }
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|known| known.name() == name);
        known.with_context(|| format!("there is no renderer called {name:?}"))
    }
}

/// How a renderer's picture is looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The renderer.
    pub backend: Backend,
    /// The browser whose screenshot it is, which has no alpha; `None` for the stored bytes.
    pub browser: Option<String>,
    /// Screenshot pixels to one back-buffer pixel, on each axis.
    pub scale: u32,
}

impl View {
    /// The bytes that a renderer stores.
    pub fn stored(backend: Backend) -> Self {
        Self {
            backend: backend.storage(),
            browser: None,
            scale: 1,
        }
    }

    /// A screenshot from `chromium`, `firefox` or `webkit`, cropped to the back buffer.
    pub fn screenshot(backend: Backend, browser: &str, scale: u32) -> Self {
        Self {
            backend,
            browser: Some(browser.to_owned()),
            scale,
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.backend.name())?;
        match &self.browser {
            Some(browser) => write!(f, "-{browser}-{}x", self.scale),
            None => Ok(()),
        }
    }
}
