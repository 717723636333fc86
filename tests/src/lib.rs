//! One conformance suite for every renderer.
//!
//! A [`Case`] has two halves. [`Case::draw`] runs wherever the device is, wasm included.
//! [`Case::expect`] computes the right picture without the code under test, and runs wherever the
//! stored bytes or the screenshot are. [`Runner`] joins the two and reports.

mod case;
mod cases;
mod expectation;
mod expected_failures;
mod runner;
mod view;

pub use case::Case;
pub use cases::{all_cases, find_case};
pub use expectation::{Expectation, Mismatch};
pub use expected_failures::{EXPECTED_FAILURES, ExpectedFailure};
pub use runner::Runner;
pub use view::{Backend, View};
