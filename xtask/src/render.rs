//! `cargo xtask render`.

use anyhow::Result;

use crate::args::RenderArgs;
use crate::shell::Run;
use crate::{native, web};

pub(crate) fn run(args: &RenderArgs, install: bool) -> Result<()> {
    match args.backend.browser(args.browser) {
        Some(browser) => web::render(browser, args, install),
        None => render_natively(args, install),
    }
}

fn render_natively(args: &RenderArgs, install: bool) -> Result<()> {
    // Only timing is worth the wait for a release build; the pictures are the same.
    native::suite(args.backend, args.repeat.is_some(), install)?
        .arg("render")
        .args([&args.scenes, &args.out])
        .args(args.threads.map(|threads| format!("--threads={threads}")))
        .args(args.repeat.map(|repeat| format!("--repeat={repeat}")))
        .run()
}
