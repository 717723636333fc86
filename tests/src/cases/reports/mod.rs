//! Twenty-five complaints from users of other sprite libraries, each as its scene and right result.

#[path = "../../../../crates/cna-content/tests/content/fixtures.rs"]
mod fixtures;
mod sprites;
mod targets;
mod text;

use crate::Case;

pub(super) fn cases() -> Vec<Case> {
    let groups = [sprites::cases(), targets::cases(), text::cases()];
    let mut cases: Vec<_> = groups.into_iter().flatten().collect();
    cases.sort_by(|a, b| a.name().cmp(b.name()));
    cases
}
