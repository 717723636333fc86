//! Comparing a picture with a reference file.

use std::path::Path;

use cna_core::{Color, ImageAlpha, Pixmap};

use crate::{GameError, GameResult};

const UPDATE_VARIABLE: &str = "CNA_UPDATE_SCREENSHOTS";

/// As [`check_screenshot`], for a test.
///
/// # Panics
/// With the message of its error.
#[track_caller]
pub fn assert_screenshot(actual: &Pixmap, reference: impl AsRef<Path>, tolerance: u8) {
    if let Err(error) = check_screenshot(actual, reference, tolerance) {
        panic!("{error}");
    }
}

/// Checks that no channel of any pixel is more than `tolerance` from the PNG file `reference`.
///
/// A failure leaves `NAME.actual.png` beside the reference, and `NAME.diff.png` with the wrong pixels
/// in red; the next success removes them. With `CNA_UPDATE_SCREENSHOTS=1` in the environment, a
/// reference that is missing or differs is replaced instead.
///
/// # Errors
/// If the pictures differ or the reference cannot be read.
pub fn check_screenshot(actual: &Pixmap, reference: impl AsRef<Path>, tolerance: u8) -> GameResult {
    let reference = reference.as_ref();
    let actual_path = reference.with_extension("actual.png");
    let diff_path = reference.with_extension("diff.png");
    for leftover in [&actual_path, &diff_path] {
        if leftover.exists() {
            std::fs::remove_file(leftover)?;
        }
    }
    let Err(mismatch) = compare(actual, reference, tolerance) else {
        return Ok(());
    };
    if std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1") {
        return save(actual, reference);
    }
    save(actual, &actual_path)?;
    let mut message = format!("{}\n  actual: {}", mismatch.reason, actual_path.display());
    if let Some(diff) = mismatch.diff {
        save(&diff, &diff_path)?;
        message += &format!("\n  diff:   {}", diff_path.display());
    }
    Err(GameError::new(format!(
        "{message}\nTo accept this picture, run again with {UPDATE_VARIABLE}=1."
    )))
}

struct Mismatch {
    reason: String,
    diff: Option<Pixmap>,
}

fn compare(actual: &Pixmap, reference: &Path, tolerance: u8) -> Result<(), Mismatch> {
    let without_diff = |reason| Mismatch { reason, diff: None };
    let expected = Pixmap::load(reference, ImageAlpha::Raw)
        .map_err(|error| without_diff(error.to_string()))?;
    let name = reference.display();
    let (width, height) = (actual.width(), actual.height());
    if expected.bounds() != actual.bounds() {
        return Err(without_diff(format!(
            "{name} is {}x{}, but the picture is {width}x{height}",
            expected.width(),
            expected.height()
        )));
    }
    let mut diff = expected.clone();
    let (mut wrong, mut worst, mut worst_index) = (0, 0, 0);
    for (index, (pixel, &found)) in diff
        .pixels_mut()
        .iter_mut()
        .zip(actual.pixels())
        .enumerate()
    {
        let distance = distance(*pixel, found);
        if distance > worst {
            (worst, worst_index) = (distance, index);
        }
        *pixel = if distance > tolerance {
            wrong += 1;
            Color::RED
        } else {
            let faint = pixel.r / 12 + pixel.g / 12 + pixel.b / 12;
            Color::rgb(faint, faint, faint)
        };
    }
    if wrong == 0 {
        return Ok(());
    }
    Err(Mismatch {
        reason: format!(
            "{wrong} of {width}x{height} pixels differ from {name} by more than {tolerance}; \
             the worst, at ({}, {}), is {:?} and should be {:?}",
            worst_index % width as usize,
            worst_index / width as usize,
            actual.pixels()[worst_index].to_array(),
            expected.pixels()[worst_index].to_array(),
        ),
        diff: Some(diff),
    })
}

fn distance(a: Color, b: Color) -> u8 {
    std::iter::zip(a.to_array(), b.to_array()).fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
}

fn save(picture: &Pixmap, path: &Path) -> GameResult {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    Ok(picture.save_png_with(path, ImageAlpha::Raw)?)
}
