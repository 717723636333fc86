//! One conformance suite for every renderer.
//!
//! A [`Case`] has two halves. [`Case::draw`] runs wherever the device is, wasm included.
//! [`Case::expect`] computes the right picture without the code under test, and runs wherever the
//! stored bytes or the screenshot are. [`Runner`] joins the two and reports.

pub mod art;
mod case;
mod cases;
mod expectation;
mod expected_failures;
pub mod features;
mod oracle;
mod runner;
mod scene_file;
mod script;
pub mod table;
mod view;
pub mod workloads;

pub use case::Case;
pub use cases::{Soak, all_cases, find_case, out_of_memory_case};
pub use expectation::{Expectation, Mismatch};
pub use expected_failures::{EXPECTED_FAILURES, ExpectedFailure, NEAR_MISS, SNAPPED_CORNERS};
pub use runner::Runner;
pub use scene_file::{Files, Scene, SceneFile};
pub use script::{BatchRef, Options, Script, Sprite, Stage, Step, TextureRef};
pub use view::{Backend, View};
