use std::path::Path;

use cna_core::{Color, ImageAlpha, Pixmap};
use cna_game::{GameResult, assert_screenshot, check_screenshot};

#[test]
fn a_mismatch_leaves_pictures_that_a_match_removes() -> GameResult {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
    _ = std::fs::remove_dir_all(&folder);
    let [reference, actual, diff] =
        ["a.png", "a.actual.png", "a.diff.png"].map(|name| folder.join(name));
    let mut picture = Pixmap::from_colors(2, 2, vec![Color::BLACK; 4])?;

    let message = check_screenshot(&picture, &reference, 0)
        .unwrap_err()
        .to_string();
    assert!(message.contains("CNA_UPDATE_SCREENSHOTS=1"), "{message}");
    std::fs::rename(&actual, &reference)?;

    picture.pixels_mut()[2].g = 4;
    let message = check_screenshot(&picture, &reference, 3)
        .unwrap_err()
        .to_string();
    assert!(
        message.starts_with("1 of 2x2") && message.contains("(0, 1)"),
        "{message}"
    );
    assert_eq!(Pixmap::load(&actual, ImageAlpha::Raw)?, picture);
    let marked = Pixmap::load(&diff, ImageAlpha::Raw)?;
    assert_eq!(
        marked.pixels(),
        [Color::BLACK, Color::BLACK, Color::RED, Color::BLACK]
    );

    assert_screenshot(&picture, &reference, 4);
    assert!(!actual.exists() && !diff.exists());
    let message = check_screenshot(&Pixmap::new(3, 1)?, &reference, 255)
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("is 2x2, but the picture is 3x1"),
        "{message}"
    );
    Ok(())
}
