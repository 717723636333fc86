//! Runs cases, and reports on them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use cna_core::Pixmap;

use crate::{Case, EXPECTED_FAILURES, ExpectedFailure, Mismatch, View};

/// One run of the suite on one renderer.
#[derive(Clone, Debug)]
pub struct Runner {
    /// How the pictures are taken.
    pub view: View,
    /// Only cases whose names contain this are run.
    pub filter: Option<String>,
    /// Whether the long soaks are run too.
    pub long: bool,
    /// The cases that must fail.
    pub expected_failures: &'static [ExpectedFailure],
    /// A failure leaves its pictures in `<view>/<case>/` under this folder.
    pub failure_folder: PathBuf,
}

impl Runner {
    /// A run of every quick case, which leaves failures in `target/failures`.
    pub fn new(view: View) -> Self {
        let workspace = PathBuf::from(env!("CARGO_MANIFEST_DIR")).with_file_name("");
        Self {
            view,
            filter: None,
            long: false,
            expected_failures: EXPECTED_FAILURES,
            failure_folder: workspace.join("target/failures"),
        }
    }

    /// Has `capture` draw each selected case and take its picture, and prints a line for each.
    pub fn run(
        &self,
        cases: &[Case],
        mut capture: impl FnMut(&Case) -> Result<Pixmap>,
    ) -> Result<()> {
        let (mut passed, mut known, mut failed) = (0, 0, Vec::new());
        for case in cases {
            if !case.is_selected(self.view.backend, self.filter.as_deref(), self.long)
                || (self.view.scale > 1 && !case.is_scaled_too)
            {
                continue;
            }
            let name = case.name();
            let attempt = || self.judge(case, &capture(case)?);
            let outcome = catch_unwind(AssertUnwindSafe(attempt))
                .unwrap_or_else(|_| Err(anyhow!("it panicked")));
            let excuse = (self.expected_failures.iter()).find(|e| e.applies(name, &self.view));
            match (outcome, excuse) {
                (Ok(()), None) => {
                    println!("ok      {name}");
                    passed += 1;
                }
                (Err(error), Some(excuse)) if excuse.explains(&error) => {
                    println!("known   {name}: {}", excuse.reason);
                    known += 1;
                }
                (Ok(()), Some(_)) => {
                    println!("FAILED  {name}: it passes now; remove its expected failure");
                    failed.push(name);
                }
                (Err(error), _) => {
                    self.report(name, &error)?;
                    failed.push(name);
                }
            }
        }
        let (view, count) = (&self.view, failed.len());
        println!("{view}: {passed} passed, {count} failed, {known} expected failures");
        ensure!(failed.is_empty(), "{view} failed {}", failed.join(", "));
        Ok(())
    }

    fn judge(&self, case: &Case, picture: &Pixmap) -> Result<()> {
        case.expect(&self.view)?.check(picture)?;
        #[cfg(not(target_family = "wasm"))]
        if self.view.backend == crate::Backend::Software && self.view.browser.is_some() {
            let native = case.capture(Box::new(cna_software::SoftwareRenderer::new()))?;
            let same = crate::Expectation::from_pixmap(&native, 0).enlarged(self.view.scale, false);
            let verdict = same.without_alpha().check(picture);
            verdict.map_err(|error| error.context("wasm must give the host's very bytes"))?;
        }
        Ok(())
    }

    fn report(&self, name: &str, error: &anyhow::Error) -> Result<()> {
        println!("FAILED  {name}: {error:#}");
        if let Some(mismatch) = error.downcast_ref::<Mismatch>() {
            let folder = self.failure_folder.join(self.view.to_string()).join(name);
            mismatch.save(&folder)?;
            println!("        see {}", folder.display());
        }
        Ok(())
    }
}
