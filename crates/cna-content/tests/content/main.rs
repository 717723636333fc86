//! Loading, as a game does it.

mod allocation;
mod bad_input;
mod bmfont;
mod exercise;
mod fixtures;
mod layout;
mod loader;
mod outline;
mod real_files;
mod sheet;
mod textures;

use cna_core::{GraphicsDevice, Pixmap, Result, SpriteBatch};
use cna_software::SoftwareRenderer;

/// What one batch draws on a transparent back buffer.
fn picture(width: u32, height: u32, draw: impl FnOnce(&mut SpriteBatch) -> Result<()>) -> Pixmap {
    let device = GraphicsDevice::new(SoftwareRenderer::new(), width, height).unwrap();
    let mut batch = SpriteBatch::begin(&device);
    draw(&mut batch).unwrap();
    batch.end().unwrap();
    device.read_back_buffer().unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}
