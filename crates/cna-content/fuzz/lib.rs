//! What the fuzzers share with the tests.

#[path = "../tests/content/exercise.rs"]
mod exercise;
#[path = "../tests/content/fixtures.rs"]
mod fixtures;

/// What bytes are loaded as.
pub enum Use {
    /// A texture.
    Texture,
    /// A font.
    Font,
    /// A sprite sheet.
    Sheet,
}

/// Loads `bytes` in each way. An error is fine; a panic, a hang or a large allocation is a finding.
pub fn load(bytes: &[u8], uses: &[Use]) {
    let content = exercise::content_with(bytes);
    for kind in uses {
        _ = match kind {
            Use::Texture => exercise::as_texture(&content),
            Use::Font => exercise::as_font(&content),
            Use::Sheet => exercise::as_sheet(&content),
        };
    }
}
