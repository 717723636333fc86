//! The test page, built and served, and a browser on it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cna_browser::{Browser, BrowserKind, Launch, STRICT_POLICY, Server, Site, Wasm};
use cna_tests::{Backend, SceneFile};
use serde_json::json;

/// The window, in CSS pixels.
pub(crate) const VIEWPORT: (u32, u32) = (1280, 720);

pub(crate) struct TestSite {
    server: Server,
    /// The names of the files that the scenes use, if there are scenes.
    scene_files: Option<Vec<String>>,
}

fn page_folder(backend: Backend) -> PathBuf {
    cna_browser::target_dir()
        .join("web/tests")
        .join(backend.name())
}

pub(crate) fn build_page(backend: Backend, release: bool) -> Result<()> {
    let mut wasm = Wasm::package("cna-web-tests");
    if backend != Backend::Software {
        wasm = wasm.feature(backend.name());
    }
    let folder = page_folder(backend);
    if release { wasm.release() } else { wasm }.build(&folder)?;
    cna_browser::write_watcher(&folder)
}

impl TestSite {
    /// Serves what [`build_page`] last built.
    pub(crate) fn serve(backend: Backend, scenes: Option<(&Path, &SceneFile)>) -> Result<Self> {
        let folder = page_folder(backend);
        let mut scene_files = None;
        if let Some((path, file)) = scenes {
            let files = file.files()?;
            scene_files = Some(files.keys().cloned().collect());
            let folder = folder.join("scenes");
            fs::create_dir_all(&folder)?;
            fs::write(folder.join("scenes.json"), fs::read(path)?)?;
            // By number, because a name may lead out of the folder.
            for (index, bytes) in files.values().enumerate() {
                fs::write(folder.join(index.to_string()), bytes)?;
            }
        }
        let site = Site::new(folder)
            .folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("page"))
            .header("Content-Security-Policy", STRICT_POLICY);
        Ok(Self {
            server: site.serve(0)?,
            scene_files,
        })
    }

    /// Loads the page afresh, without scenes.
    pub(crate) fn open(&self, browser: &Browser) -> Result<()> {
        browser.goto(&self.server.url(""))
    }

    /// Starts a browser on the page, with the scenes loaded.
    pub(crate) fn visit(&self, kind: BrowserKind, scale: u32, timed: bool) -> Result<Browser> {
        let launch = Launch {
            scale,
            viewport: VIEWPORT,
            unlimited_frame_rate: timed,
            ..Launch::new(kind)
        };
        let browser = launch.start()?;
        self.open(&browser)?;
        if let Some(names) = &self.scene_files {
            browser.call("loadScenes", &[json!(names)])?;
        }
        Ok(browser)
    }
}
