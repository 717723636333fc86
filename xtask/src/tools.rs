//! Programs and packages that a command needs: found, named when missing, or installed.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::Run;

/// Finds `program` on `PATH`. If it is missing, `--install` gets the Debian `packages`.
pub(crate) fn require_program(program: &str, packages: &[&str], install: bool) -> Result<PathBuf> {
    if let Ok(path) = which::which(program) {
        return Ok(path);
    }
    install_or_explain(program, packages, install)?;
    which::which(program).with_context(|| format!("{program} is still not on PATH"))
}

/// Gets the Debian `packages` that hold the missing thing `what`, or else says how to.
pub(crate) fn install_or_explain(what: &str, packages: &[&str], install: bool) -> Result<()> {
    let names = packages.join(" ");
    if which::which("apt-get").is_err() {
        bail!("{what} is missing. Install your system's equivalent of Debian's {names}.");
    }
    if !install {
        bail!("{what} is missing. Pass --install, or run: sudo apt-get install {names}");
    }
    apt_get()?.args(["update", "-qq"]).run()?;
    apt_get()?
        .args(["install", "-qq", "--no-install-recommends"])
        .args(packages)
        .run()
}

/// Where downloads are kept, outside the checkout: `~/.cache/cna`.
pub(crate) fn cache_dir() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let base = base.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(base.context("there is no home folder")?.join("cna"))
}

fn apt_get() -> Result<Command> {
    let is_root = Command::new("id").arg("-u").read()? == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]);
    Ok(command)
}
