//! The registry of cases. Each module has a `cases()` that only describes, and draws nothing.

mod clear;

use anyhow::{Context, Result};

use crate::Case;

/// Every case of the suite.
pub fn all_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    cases.extend(clear::cases());
    cases
}

/// The case with this full name.
pub fn find_case(name: &str) -> Result<Case> {
    let case = all_cases().into_iter().find(|case| case.name() == name);
    case.with_context(|| format!("there is no case called {name:?}"))
}
