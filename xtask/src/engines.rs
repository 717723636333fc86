//! What the C++ engines need of the system, and their run under valgrind.

use std::env::consts::ARCH;
use std::process::Command;

use anyhow::Result;

use crate::backend::Backend;
use crate::native;
use crate::shell::Run;
use crate::tools::{install_or_explain, require_program};

#[derive(Clone, Copy)]
pub(crate) enum Need {
    Cxx,
    Clang,
    LibClang,
    FontLibraries,
    Codecs,
}

impl Need {
    fn packages(self) -> &'static [&'static str] {
        match self {
            Self::Cxx => &["g++"],
            Self::Clang => &["clang"],
            Self::LibClang => &["libclang-dev"],
            Self::FontLibraries => &["pkg-config", "libfontconfig-dev", "libfreetype-dev"],
            Self::Codecs => &["libexpat1-dev", "libjpeg-dev", "libpng-dev"],
        }
    }
}

/// Checks for the packages behind `needs`. Without dpkg, the engine's build names what it lacks.
pub(crate) fn require(needs: &[Need], install: bool) -> Result<()> {
    if which::which("dpkg-query").is_err() {
        return Ok(());
    }
    let packages = needs.iter().flat_map(|need| need.packages()).copied();
    let missing: Vec<_> = packages.filter(|name| !is_installed(name)).collect();
    match missing.first() {
        Some(first) => install_or_explain(first, &missing, install),
        None => Ok(()),
    }
}

fn is_installed(package: &str) -> bool {
    let query = Command::new("dpkg-query")
        .args(["--show", "--showformat=${db:Status-Status}", package])
        .output();
    query.is_ok_and(|output| output.stdout.starts_with(b"installed"))
}

pub(crate) fn prepare_blend2d(install: bool) -> Result<()> {
    require(&[Need::Cxx, Need::LibClang], install)
}

/// Runs the suite's `memory/` cases under valgrind, and fails on any finding.
pub(crate) fn check_memory(backend: Backend, install: bool) -> Result<()> {
    require_program("valgrind", &["valgrind"], install)?;
    let runner = format!(
        "CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_RUNNER",
        ARCH.to_uppercase()
    );
    let valgrind = "valgrind --error-exitcode=1 --leak-check=full \
        --show-leak-kinds=definite --errors-for-leak-kinds=definite";
    native::suite(backend, false, install)?
        .env(runner, valgrind)
        .args(["check", "memory/"])
        .run()
}
