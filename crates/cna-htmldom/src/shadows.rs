//! The exact pixels behind the elements.

use cna_assist::ShadowBuffer;
use cna_core::render::{Batch, DVec2};
use cna_core::{Color, Rectangle, Result};

use crate::geometry::Display;

/// The back buffer's shadow, and on a scaled screen a second one of the stage's size. A patch from
/// the first would blur the sharper elements that it covers. Each only logs until it is read.
#[derive(Default)]
pub(crate) struct Shadows {
    pub(crate) back_buffer: ShadowBuffer,
    scaled: Option<ShadowBuffer>,
    cleared: Color,
}

impl Shadows {
    pub(crate) fn clear(&mut self, color: Color) {
        self.cleared = color;
        self.each().for_each(|shadow| shadow.clear(color));
    }

    /// Follows a change of size or scale. Nothing may have been drawn since the last clear.
    pub(crate) fn set_stage(&mut self, display: &Display, stage: Rectangle) {
        self.scaled = (display.density != DVec2::ONE).then(|| {
            let mut shadow = ShadowBuffer::default();
            shadow.resize(stage.width as u32, stage.height as u32);
            shadow.clear(self.cleared);
            shadow
        });
    }

    /// Logs a batch, and its twin in stage pixels.
    pub(crate) fn record(&mut self, batch: &Batch<'_>, on_stage: &Batch<'_>) -> Result<()> {
        self.back_buffer.record(batch)?;
        self.scaled
            .as_mut()
            .map_or(Ok(()), |shadow| shadow.record(on_stage))
    }

    pub(crate) fn present(&mut self) -> Result<()> {
        self.each().try_for_each(ShadowBuffer::present)
    }

    /// The one whose pixels are the stage's.
    pub(crate) fn stage(&mut self) -> &mut ShadowBuffer {
        self.scaled.as_mut().unwrap_or(&mut self.back_buffer)
    }

    fn each(&mut self) -> impl Iterator<Item = &mut ShadowBuffer> {
        std::iter::once(&mut self.back_buffer).chain(&mut self.scaled)
    }
}
