//! `cargo xtask lint`.

use anyhow::Result;

use crate::args::LintArgs;
use crate::backend::Backend;
use crate::shell::{self, Run};
use crate::{lint_web, native};

pub(crate) fn run(args: &LintArgs, install: bool) -> Result<()> {
    shell::cargo().args(["fmt", "--all", "--check"]).run()?;
    lint_host(&args.backend.to_vec(), install)?;
    lint_web::clippy(install)?;
    crate::bench_web::install_peers(install)?;
    lint_web::javascript(install)
}

/// Clippy and rustdoc on every crate but those of the engines that were not asked for.
fn lint_host(backends: &[Backend], install: bool) -> Result<()> {
    let mut selection = vec!["--workspace".to_owned()];
    for engine in [Backend::Blend2d, Backend::Skia] {
        if !backends.contains(&engine) {
            selection.push(format!("--exclude=cna-{engine}"));
        }
    }
    selection.extend(native::features(backends));
    native::cargo(backends, install)?
        .args(["clippy", "--all-targets"])
        .args(&selection)
        .args(["--", "--deny=warnings"])
        .run()?;
    native::cargo(backends, install)?
        .args(["doc", "--no-deps", "--lib"])
        .args(&selection)
        .env("RUSTDOCFLAGS", "--deny=warnings")
        .run()
}
