use cna_core::render::{Batch, Renderer, Target};
use cna_core::{Capabilities, Color, Pixmap, Result};
use cna_raster::Rasterizer;

/// Draws into memory with `cna-raster`.
#[derive(Debug)]
pub struct SoftwareRenderer {
    rasterizer: Rasterizer,
    back_buffer: Pixmap,
    /// A clear waits for the next batch, which does it band by band while each is in cache.
    pending_clear: Option<Color>,
}

impl SoftwareRenderer {
    /// A renderer with the CPU's best SIMD, which spreads large batches over its cores.
    pub fn new() -> Self {
        Self::with_rasterizer(Rasterizer::new())
    }

    /// A renderer with a chosen thread count or SIMD level.
    pub fn with_rasterizer(rasterizer: Rasterizer) -> Self {
        Self {
            rasterizer,
            back_buffer: Pixmap::default(),
            pending_clear: None,
        }
    }

    fn finish_clear(&mut self) {
        if let Some(color) = self.pending_clear.take() {
            self.rasterizer.clear(&mut self.back_buffer, color);
        }
    }
}

impl Default for SoftwareRenderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer for SoftwareRenderer {
    fn capabilities(&self) -> Capabilities {
        Capabilities::new("software")
    }

    fn resize(&mut self, width: u32, height: u32) -> Result<()> {
        self.back_buffer = Pixmap::new(width, height)?;
        self.pending_clear = None;
        Ok(())
    }

    fn clear(&mut self, color: Color) -> Result<()> {
        self.pending_clear = Some(color);
        Ok(())
    }

    fn draw(&mut self, target: Target<'_>, batch: &Batch<'_>) -> Result<usize> {
        match target {
            Target::Texture(pixmap) => self.rasterizer.draw(pixmap, batch),
            Target::BackBuffer => match self.pending_clear.take() {
                Some(color) => self
                    .rasterizer
                    .clear_and_draw(&mut self.back_buffer, color, batch),
                None => self.rasterizer.draw(&mut self.back_buffer, batch),
            },
        }
        Ok(0)
    }

    fn read(&mut self) -> Result<&Pixmap> {
        self.finish_clear();
        Ok(&self.back_buffer)
    }

    fn present(&mut self) -> Result<()> {
        self.finish_clear();
        Ok(())
    }
}
