//! The registry of cases. Each module has a `cases()` that only describes, and draws nothing.

mod batches;
mod blending;
mod device;
mod drawing;
mod engines;
mod kit;
mod limits;
mod reports;
mod sampling;
mod scene;
mod soak;
mod sprites;
mod stress;
mod support_table;
mod targets;
mod text;

use anyhow::{Context, Result};

pub use limits::out_of_memory_case;
pub use soak::Soak;

use crate::Case;

/// Every case of the suite.
pub fn all_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    cases.extend(device::cases());
    cases.extend(sprites::cases());
    cases.extend(sampling::cases());
    cases.extend(blending::cases());
    cases.extend(batches::cases());
    cases.extend(targets::cases());
    cases.extend(text::cases());
    cases.extend(limits::cases());
    cases.extend(stress::cases());
    cases.extend(soak::cases());
    cases.extend(drawing::cases());
    cases.extend(reports::cases());
    cases.extend(scene::cases());
    cases.extend(engines::cases());
    cases.extend(support_table::cases());
    cases
}

/// The case with this full name.
pub fn find_case(name: &str) -> Result<Case> {
    let case = all_cases().into_iter().find(|case| case.name() == name);
    case.with_context(|| format!("there is no case called {name:?}"))
}
