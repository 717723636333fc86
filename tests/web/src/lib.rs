//! The half of the browser tests that runs in the page. `driver/` is the other half.

#[cfg(target_family = "wasm")]
mod harness;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg(target_family = "wasm")]
mod page_tests;
pub mod protocol;
