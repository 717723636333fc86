//! Compares two PNG files from the command line, and leaves a diff image if they differ.

use cna_core::{ImageAlpha, Pixmap};
use cna_game::{GameError, GameResult, check_screenshot};

fn main() -> GameResult {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [actual, reference, tolerance] = &arguments[..] else {
        return Err(GameError::new(
            "usage: compare ACTUAL.png REFERENCE.png TOLERANCE",
        ));
    };
    check_screenshot(
        &Pixmap::load(actual, ImageAlpha::Raw)?,
        reference,
        tolerance.parse()?,
    )?;
    println!("{actual} is within {tolerance} of {reference}");
    Ok(())
}
