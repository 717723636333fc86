//! Loads any bytes as an asset and uses the result. The fuzzers call this too.

#![allow(dead_code, reason = "each fuzzer needs only some")]

use std::sync::LazyLock;
use std::time::Duration;

use cna_content::ContentManager;
use cna_core::{Result, TextAlign, TextLayout};

/// The name that `content_with` gives its bytes.
pub(crate) const NAME: &str = "asset";

/// `bytes`, beside the files that the fixtures name.
pub(crate) fn content_with(bytes: impl AsRef<[u8]>) -> ContentManager {
    static COMPANIONS: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(crate::fixtures::companions);
    ContentManager::embedded(
        COMPANIONS
            .iter()
            .cloned()
            .chain([(NAME, bytes.as_ref().to_vec())]),
    )
}

pub(crate) fn as_texture(content: &ContentManager) -> Result<()> {
    content.texture(NAME).map(drop)
}

pub(crate) fn as_font(content: &ContentManager) -> Result<()> {
    let font = content.font(NAME)?;
    // A font that loads may still lack these characters.
    _ = font.ink_bounds(
        "AV\nAAj€V",
        TextLayout::new().wrap(20.0).align(TextAlign::Center),
    );
    Ok(())
}

pub(crate) fn as_sheet(content: &ContentManager) -> Result<()> {
    let sheet = content.sprite_sheet(NAME)?;
    for animation in sheet
        .animation_names()
        .chain(["run"])
        .flat_map(|name| sheet.animation(name))
    {
        for elapsed in [Duration::ZERO, Duration::from_millis(450), Duration::MAX] {
            let frame = animation.frame_at(elapsed);
            assert!(frame.texture.bounds().contains_rectangle(frame.source));
        }
    }
    Ok(())
}
