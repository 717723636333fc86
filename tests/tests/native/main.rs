//! The tests that need the host: the suite on the software renderer, and checks of the suite itself.

#![cfg(not(target_family = "wasm"))]

mod allocation;
mod determinism;
mod oracle;
mod runner;
mod scene_file;

use cna_core::GraphicsDevice;
use cna_software::SoftwareRenderer;
use cna_tests::{Backend, Runner, View, all_cases};

fn software_device((width, height): (u32, u32)) -> GraphicsDevice {
    GraphicsDevice::new(SoftwareRenderer::new(), width, height).unwrap()
}

#[test]
fn whole_conformance_suite() -> anyhow::Result<()> {
    let runner = Runner::new(View::stored(Backend::Software));
    runner.run(&all_cases(), |case| {
        case.capture(Box::new(SoftwareRenderer::new()))
    })
}
