//! From a package to a wasm module with its JavaScript bindings.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

/// The workspace's folder for build products.
pub fn target_dir() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace().join("target"), PathBuf::from)
}

/// Writes `watch.js`, which keeps a page's errors and policy violations in `window.problems`.
pub fn write_watcher(folder: &Path) -> Result<()> {
    let script = include_str!("../page/watch.js");
    Ok(fs::write(folder.join("watch.js"), script)?)
}

fn workspace() -> &'static Path {
    let manifest_dir = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest_dir.ancestors().nth(2).unwrap_or(manifest_dir)
}

/// A build for the browser.
#[derive(Clone, Debug)]
pub struct Wasm {
    package: String,
    /// The folder of a project that is not part of the workspace.
    project: Option<PathBuf>,
    /// Cargo's argument for a target that has a `main`.
    program: Option<String>,
    default_features: bool,
    features: Vec<String>,
    release: bool,
}

impl Wasm {
    /// A workspace package's library, as a `cdylib` in the dev profile.
    pub fn package(name: &str) -> Self {
        Self {
            package: name.into(),
            project: None,
            program: None,
            default_features: true,
            features: Vec::new(),
            release: false,
        }
    }

    /// Builds an example of the package instead. Its `main` runs when the module starts.
    #[must_use]
    pub fn example(mut self, name: &str) -> Self {
        self.program = Some(format!("--example={name}"));
        self
    }

    /// As [`example`](Self::example), for one of the package's programs.
    #[must_use]
    pub fn program(mut self, name: &str) -> Self {
        self.program = Some(format!("--bin={name}"));
        self
    }

    /// Looks for the package in a project of its own, with that project's settings.
    #[must_use]
    pub fn in_project(mut self, folder: &Path) -> Self {
        self.project = Some(folder.to_owned());
        self
    }

    /// Turns the default features off.
    #[must_use]
    pub fn no_default_features(mut self) -> Self {
        self.default_features = false;
        self
    }

    /// Turns a feature on.
    #[must_use]
    pub fn feature(mut self, name: &str) -> Self {
        self.features.push(name.into());
        self
    }

    /// Uses the release profile, and leaves function names out of the module.
    #[must_use]
    pub fn release(mut self) -> Self {
        self.release = true;
        self
    }

    /// Writes `app.js`, `app_bg.wasm` and `snippets/` into `out`.
    pub fn build(&self, out: &Path) -> Result<()> {
        let module = self.compile()?;
        // Snippets of an earlier build would be shipped with this one.
        fs::remove_dir_all(out.join("snippets")).ok();
        Bindgen::new()
            .input_path(&module)
            .out_name("app")
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(self.release)
            .remove_producers_section(self.release)
            .generate(out)
            .with_context(|| format!("making bindings for {}", module.display()))
    }

    /// As [`build`](Self::build), with an `index.html` that starts the module.
    pub fn build_page(&self, out: &Path) -> Result<()> {
        self.build(out)?;
        fs::write(out.join("index.html"), include_str!("../page/index.html"))?;
        Ok(fs::write(
            out.join("start.js"),
            "import init from \"./app.js\";\nawait init();\n",
        )?)
    }

    fn compile(&self) -> Result<PathBuf> {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(self.project.as_deref().unwrap_or(workspace()));
        match &self.program {
            Some(target) => cargo.args(["build", target]),
            None => cargo.args(["rustc", "--lib", "--crate-type=cdylib"]),
        };
        cargo
            .args(["--package", &self.package])
            .args(["--features", &self.features.join(",")])
            .args((!self.default_features).then_some("--no-default-features"))
            .args(self.release.then_some("--release"))
            .arg("--target=wasm32-unknown-unknown")
            .arg("--message-format=json-render-diagnostics");
        // xtask sets this when the active toolchain lacks the target.
        if let Some(path) = env::var_os("CNA_WASM_PATH") {
            let target =
                (self.project.as_ref()).map_or_else(target_dir, |folder| folder.join("target"));
            cargo
                .env("PATH", path)
                .arg("--target-dir")
                .arg(target.join("wasm-rust"));
        }
        let output = cargo.stderr(Stdio::inherit()).output()?;
        ensure!(
            output.status.success(),
            "{} did not build for wasm",
            self.package
        );
        serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter::<Value>()
            .flatten()
            .filter_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
            .filter(|file| file.extension().is_some_and(|ending| ending == "wasm"))
            .last()
            .with_context(|| format!("building {} made no wasm module", self.package))
    }
}
