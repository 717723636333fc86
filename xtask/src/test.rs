//! `cargo xtask test`.

use anyhow::{Result, ensure};

use crate::args::TestArgs;
use crate::backend::Backend;
use crate::shell::Run;
use crate::{engines, game, native, web};

/// Tests every renderer that was asked for, also after one has failed.
pub(crate) fn run(args: &TestArgs, install: bool) -> Result<()> {
    let mut failed = Vec::new();
    for backend in args.backend.to_vec() {
        if let Err(error) = test(backend, args, install) {
            eprintln!("{backend}: {error:#}");
            failed.push(backend.name());
        }
    }
    ensure!(failed.is_empty(), "tests failed for {}", failed.join(", "));
    Ok(())
}

fn test(backend: Backend, args: &TestArgs, install: bool) -> Result<()> {
    let filter = args.filter.as_deref();
    if filter != Some(game::PLATFORMER) {
        test_library(backend, args, install)?;
    }
    if args.window && backend == Backend::Software {
        game::test_windows(install)?;
    }
    if filter.is_none_or(|filter| filter == game::PLATFORMER) {
        game::test_picture(backend, args.browser, install)?;
    }
    Ok(())
}

fn test_library(backend: Backend, args: &TestArgs, install: bool) -> Result<()> {
    // Software's unit tests belong to its native run.
    if backend != Backend::Software || args.browser.is_none() {
        unit_tests(backend, args, install)?;
    }
    match backend.browser(args.browser) {
        Some(browser) => web::test(backend, browser, args, install),
        None => conformance(backend, args, install),
    }
}

/// Software stands for the default members; every other renderer adds its own crate.
fn unit_tests(backend: Backend, args: &TestArgs, install: bool) -> Result<()> {
    let mut cargo = native::cargo(&[backend], install)?;
    cargo.args(["test", "--quiet", "--no-fail-fast"]);
    if backend != Backend::Software {
        cargo.arg(format!("--package=cna-{backend}"));
    }
    // The suite's own program runs these next, and reports each case.
    cargo.args(["--", "--skip=whole_conformance_suite"]);
    cargo.args(&args.filter).run()
}

fn conformance(backend: Backend, args: &TestArgs, install: bool) -> Result<()> {
    let mut suite = native::suite(backend, false, install)?;
    suite.args(["check", "--capped"]);
    suite.args(args.long.then_some("--long"));
    if let Some(scenes) = &args.scenes {
        suite.arg("--scenes").arg(scenes);
    }
    suite.args(&args.filter).run()?;
    if args.valgrind && backend.has_engine() {
        engines::check_memory(backend, install)?;
    }
    Ok(())
}
