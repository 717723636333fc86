//! Screenshots of a scene file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cna_browser::BrowserKind;
use cna_tests::{Backend, SceneFile};
use serde_json::json;

use crate::session::{TestSite, build_page};
use crate::sheets::{self, Tile};

pub(crate) fn run(
    backend: Backend,
    kind: BrowserKind,
    path: &Path,
    out: &Path,
    repeat: Option<usize>,
) -> Result<()> {
    let file = SceneFile::load(path)?;
    build_page(backend, repeat.is_some())?;
    let site = TestSite::serve(backend, Some((path, &file)))?;
    let browser = site.visit(kind, 1, repeat.is_some())?;
    let tiles: Vec<_> = (file.scenes().iter())
        .map(|scene| Tile::new(scene.name(), scene.size()))
        .collect();
    let mut shots = sheets::capture(&browser, 1, &tiles)?;
    fs::create_dir_all(out)?;
    for (scene, tile) in file.scenes().iter().zip(&tiles) {
        let name = scene.name();
        let shot = shots.remove(name).context("no shot")?;
        let picture = shot.with_context(|| format!("scene {name:?}"))?.picture;
        picture.save_png(out.join(format!("{name}.png")))?;
        if let Some(count) = repeat {
            browser.call("drawSheet", &[json!([tile])])?;
            let mut times: Vec<f64> =
                serde_json::from_value(browser.call("timeSheet", &[count.into()])?)?;
            times.sort_by(f64::total_cmp);
            println!("{name} {:.3}", times[times.len() / 2]);
        }
    }
    Ok(())
}
