//! The conformance suite and the page tests, at scale 1 and 2.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use cna_browser::BrowserKind;
use cna_core::Pixmap;
use cna_software::SoftwareRenderer;
use cna_tests::{Backend, Case, Runner, SceneFile, View};
use cna_web_tests::protocol::digest;

use crate::page_tests::{self, Verdict};
use crate::session::{TestSite, build_page};
use crate::sheets::{self, Shot, Tile};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(long)]
    long: bool,
    #[arg(long)]
    scenes: Option<PathBuf>,
    /// Use the page as it was last built.
    #[arg(long)]
    no_build: bool,
    filter: Option<String>,
}

pub(crate) fn run(backend: Backend, kind: BrowserKind, options: &Options) -> Result<()> {
    let scenes = options.scenes.as_deref().map(SceneFile::load).transpose()?;
    let mut cases = cna_tests::all_cases();
    cases.extend(scenes.iter().flat_map(SceneFile::cases));
    let filter = options.filter.as_deref();
    cases.retain(|case| case.is_selected(backend, filter, options.long));
    let tiles: Vec<_> = cases
        .iter()
        .map(|c| Tile::new(c.name(), c.size()))
        .collect();
    if !options.no_build {
        build_page(backend, false)?;
    }
    let site = TestSite::serve(backend, options.scenes.as_deref().zip(scenes.as_ref()))?;

    let visit = |scale| -> Result<_> {
        let browser = site.visit(kind, scale, false)?;
        let shots = sheets::capture(&browser, scale, &tiles)?;
        let verdicts = page_tests::run(&site, &browser, kind, scale, filter.unwrap_or_default())?;
        Ok((shots, verdicts))
    };
    let mut failures = Vec::new();
    thread::scope(|scope| {
        for (scale, visit) in [1, 2].map(|scale| (scale, scope.spawn(move || visit(scale)))) {
            let (mut shots, verdicts) = visit.join().map_err(|_| anyhow!("a visit panicked"))??;
            let view = View::screenshot(backend, kind.name(), scale);
            let runner = Runner {
                long: options.long,
                ..Runner::new(view.clone())
            };
            let capture = |case: &Case| {
                let shot = shots
                    .remove(case.name())
                    .context("two cases have this name")?;
                same_as_native(case, shot?)
            };
            failures.extend(runner.run(&cases, capture).err());
            failures.extend(report(&view, &verdicts).err());
        }
        anyhow::Ok(())
    })?;
    let failures: Vec<_> = failures.iter().map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

/// The software renderer must store the same bytes on wasm as here.
fn same_as_native(case: &Case, shot: Shot) -> Result<Pixmap> {
    if let Some(on_wasm) = shot.digest {
        let is_same = digest(&case.capture(Box::new(SoftwareRenderer::new()))?) == on_wasm;
        ensure!(is_same, "wasm stored other bytes than native code does");
    }
    Ok(shot.picture)
}

fn report(view: &View, verdicts: &[(String, Verdict)]) -> Result<()> {
    let (mut passed, mut failed) = (0, Vec::new());
    for (name, verdict) in verdicts {
        match verdict {
            Verdict::Passed => {
                println!("ok      {name}");
                passed += 1;
            }
            Verdict::LeftOut(reason) => println!("not run {name}: {reason}"),
            Verdict::Failed(error) => {
                println!("FAILED  {name}: {error:#}");
                failed.push(name.as_str());
            }
        }
    }
    let (count, left_out) = (failed.len(), verdicts.len() - passed - failed.len());
    println!("{view} page tests: {passed} passed, {count} failed, {left_out} not run");
    ensure!(failed.is_empty(), "{view} failed {}", failed.join(", "));
    Ok(())
}
