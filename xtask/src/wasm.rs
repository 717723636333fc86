//! A Rust toolchain that can build for wasm.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Run};
use crate::tools::cache_dir;

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has no wasm library for the version that the workspace pins.
const CONDA_RUST: &str = "1.96.0";

/// The `PATH` whose Cargo builds for wasm, or `None` if the active toolchain does.
pub(crate) fn fallback_path(install: bool) -> Result<Option<OsString>> {
    let libraries = Command::new("rustc")
        .args(["--print=target-libdir", "--target", TARGET])
        .read()?;
    if Path::new(&libraries).is_dir() {
        return Ok(None);
    }
    let prefix = cache_dir()?.join("wasm-rust");
    if !prefix.join("lib/rustlib").join(TARGET).is_dir() {
        if !install {
            bail!(
                "Rust's wasm target is missing. Pass --install, or run: rustup target add {TARGET}"
            );
        }
        let mut rustup = Command::new("rustup");
        if rustup.args(["target", "add", TARGET]).run().is_ok() {
            return Ok(None);
        }
        let std = format!("rust-std-{TARGET}={CONDA_RUST}");
        conda_install(&prefix, &[&format!("rust={CONDA_RUST}"), &std])
            .context("neither rustup nor micromamba could get Rust's wasm target")?;
    }
    path_with(prefix.join("bin")).map(Some)
}

/// A Cargo subcommand that builds for wasm.
pub(crate) fn cargo(subcommand: &str, install: bool) -> Result<Command> {
    let mut cargo = shell::cargo();
    if let Some(path) = fallback_path(install)? {
        // Two toolchains in one folder would keep rebuilding one another's work.
        let target = env::var_os("CARGO_TARGET_DIR").map(PathBuf::from);
        let folder = target.unwrap_or_else(|| shell::root().join("target"));
        cargo = Command::new("cargo");
        cargo.env("PATH", path).env_remove("CARGO").arg(subcommand);
        cargo.arg("--target-dir").arg(folder.join("wasm-rust"));
    } else {
        cargo.arg(subcommand);
    }
    cargo.args(["--target", TARGET]);
    Ok(cargo)
}

/// Installs packages from conda-forge into a folder of their own.
pub(crate) fn conda_install(prefix: &Path, packages: &[&str]) -> Result<()> {
    Command::new("micromamba")
        .args(["create", "--yes", "--quiet", "--channel=conda-forge"])
        .arg("--prefix")
        .arg(prefix)
        .args(packages)
        .run()
}

/// `PATH` with a folder put first.
pub(crate) fn path_with(folder: PathBuf) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [folder].into_iter().chain(env::split_paths(&path));
    Ok(env::join_paths(folders)?)
}
