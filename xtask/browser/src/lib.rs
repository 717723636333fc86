//! Builds wasm pages, serves them on loopback and drives real browsers over W3C WebDriver.
//!
//! `cargo xtask` finds or installs the programs that this needs, then starts a binary that uses it.
//! It is a crate of its own so that native work never waits for wasm-bindgen to compile.

mod launch;
mod server;
mod step;
mod wasm;
mod webdriver;

pub use launch::{BrowserKind, Launch};
pub use server::{STRICT_POLICY, Server, Site};
pub use step::step_game;
pub use wasm::{Wasm, target_dir, write_watcher};
pub use webdriver::Browser;
