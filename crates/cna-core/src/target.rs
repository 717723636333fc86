use std::ops::Deref;

use crate::{Result, Texture2D};

/// What binding a render target does to its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderTargetUsage {
    /// They stay.
    #[default]
    PreserveContents,
    /// They become opaque black.
    DiscardContents,
}

/// A texture that can be drawn into. It dereferences to [`Texture2D`], so it draws and reads as one.
///
/// Drawing a target into itself samples it as it was when the batch was submitted. Dropping a bound
/// target is harmless: the device keeps it until another is bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenderTarget2D {
    texture: Texture2D,
    usage: RenderTargetUsage,
}

impl RenderTarget2D {
    /// A transparent target that keeps its contents.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::with_usage(width, height, RenderTargetUsage::default())
    }

    /// A transparent target with the given usage.
    pub fn with_usage(width: u32, height: u32, usage: RenderTargetUsage) -> Result<Self> {
        Ok(Self {
            texture: Texture2D::new(width, height)?,
            usage,
        })
    }

    /// What binding it does.
    pub fn usage(&self) -> RenderTargetUsage {
        self.usage
    }

    /// The texture that holds its pixels.
    pub fn texture(&self) -> &Texture2D {
        &self.texture
    }
}

impl Deref for RenderTarget2D {
    type Target = Texture2D;

    #[inline]
    fn deref(&self) -> &Texture2D {
        &self.texture
    }
}
