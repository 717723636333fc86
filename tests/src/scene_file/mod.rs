//! Scene files: drawings as JSON, with optional reference images. `tests/README.md` has the format.

mod assets;
mod format;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use cna_core::{Color, GraphicsDevice, ImageAlpha, Pixmap, Rectangle};
use serde::de::DeserializeOwned;

pub use assets::Files;

use crate::{Backend, Case, Expectation, Script, Stage, Step, View};
use assets::{Assets, Origin};
use format::{MeasureJson, SceneJson};

const MEASUREMENTS: &str = "measure.json";

/// A scene file with its textures and fonts loaded.
pub struct SceneFile {
    scenes: Vec<Scene>,
    measurements: Vec<(MeasureJson, cna_core::SpriteFont)>,
    assets: Rc<Assets>,
}

/// One picture of a scene file.
#[derive(Clone)]
pub struct Scene {
    json: Rc<SceneJson>,
    script: Rc<Script>,
}

impl SceneFile {
    /// Loads a scene file, and any `measure.json` beside it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let load = |path: &Path| {
            let folder = std::path::absolute(path)?.with_file_name("");
            Self::new(&std::fs::read(path)?, Origin::Folder(folder))
        };
        load(path.as_ref()).with_context(|| path.as_ref().display().to_string())
    }

    /// Loads from memory, given what [`files`](Self::files) returned for the same JSON.
    pub fn from_bytes(json: &[u8], files: &Files) -> Result<Self> {
        Self::new(json, Origin::Memory(files.clone()))
    }

    fn new(json: &[u8], origin: Origin) -> Result<Self> {
        let mut assets = Assets::new(origin);
        let mut scenes: Vec<Scene> = Vec::new();
        for json in parse::<SceneJson>(json)? {
            let name = &json.name;
            // The name becomes a file's.
            let is_plain = Path::new(name).file_name() == Some(name.as_ref());
            ensure!(is_plain, "the scene name {name:?} is not a plain file name");
            let is_new = scenes.iter().all(|scene| scene.name() != name);
            ensure!(is_new, "two scenes are called {name:?}");
            let script = script(&json, &mut assets).with_context(|| format!("scene {name:?}"))?;
            scenes.push(Scene {
                json: json.into(),
                script: script.into(),
            });
        }
        let mut measurements = Vec::new();
        if assets.exists(MEASUREMENTS) {
            for json in parse::<MeasureJson>(&assets.read(MEASUREMENTS)?).context(MEASUREMENTS)? {
                let font = assets.font(&json.font, None)?;
                measurements.push((json, font));
            }
        }
        Ok(Self {
            scenes,
            measurements,
            assets: assets.into(),
        })
    }

    /// The files that drawing needs, beside the JSON. Reference images are not among them.
    pub fn files(&self) -> Result<Files> {
        let measurements = (self.assets.exists(MEASUREMENTS)).then(|| MEASUREMENTS.to_owned());
        let paths = self.assets.paths_read().chain(measurements);
        paths
            .map(|path| self.assets.read(&path).map(|bytes| (path, bytes)))
            .collect()
    }

    /// The scenes, in the file's order.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// A case `scene/<name>` for each scene, and one for all measurements.
    pub fn cases(&self) -> Vec<Case> {
        let scenes = self.scenes.iter().map(|scene| {
            let (drawn, expected, assets) = (scene.clone(), scene.clone(), self.assets.clone());
            Case::new(
                format!("scene/{}", scene.name()),
                scene.size(),
                move |device| drawn.draw(device),
                move |view| expected.expect(view, &assets),
            )
        });
        let has_measurements = !self.measurements.is_empty();
        scenes
            .chain(has_measurements.then(|| self.measuring_case()))
            .collect()
    }

    fn measuring_case(&self) -> Case {
        let measurements = self.measurements.iter();
        let measurements: Vec<_> = measurements
            .map(|(json, font)| {
                (
                    json.font.clone(),
                    font.clone(),
                    json.text.clone(),
                    json.size,
                )
            })
            .collect();
        let mut script = Script::cleared(8, 8, Color::BLACK);
        script.call(move |_| {
            for (path, font, text, expected) in &measurements {
                let size = font.measure_string(text)?.to_array();
                ensure!(
                    size == *expected,
                    "{text:?} in {path} measures {size:?}, not {expected:?}"
                );
            }
            Ok(())
        });
        script.into_case(format!("scene/{}_measurements", self.measurements.len()))
    }
}

impl Scene {
    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.json.name
    }

    /// The size of the back buffer.
    pub fn size(&self) -> (u32, u32) {
        self.json.size
    }

    /// Clears and draws it on a device of its size, without presenting.
    pub fn draw(&self, device: &GraphicsDevice) -> Result<()> {
        self.script.play(device)
    }

    /// Makes its textures once, and returns what draws the frame again and again, for timing.
    pub fn prepare(&self, device: &GraphicsDevice) -> Result<impl FnMut() -> Result<()> + use<>> {
        let (mut stage, script) = (Stage::new(&self.script, device)?, self.script.clone());
        Ok(move || stage.play(&script))
    }

    fn expect(&self, view: &View, assets: &Assets) -> Result<Expectation> {
        let json = &self.json;
        // No reference is drawn at the DOM's other scales.
        let is_redrawn = view.backend == Backend::HtmlDom && view.scale > 1;
        let Some(reference) = json.reference.as_ref().filter(|_| !is_redrawn) else {
            return Ok(self.script.expect(view));
        };
        let picture = Pixmap::decode(&assets.read(reference)?, ImageAlpha::Raw)?;
        let size = (picture.width(), picture.height());
        ensure!(
            size == json.size,
            "{reference} measures {size:?}, not {:?}",
            json.size
        );
        let tolerance = json.tolerance.unwrap_or(0);
        let expectation = match view.backend {
            Backend::Software => Expectation::from_pixmap(&picture, tolerance),
            _ => Expectation::from_pixmap(&picture, tolerance.saturating_add(1))
                .with_exemptions_of(&self.script.expect(view)),
        };
        let ignored = json.ignore.iter().copied().map(Rectangle::from);
        Ok(ignored
            .fold(expectation, Expectation::ignore)
            .with_outliers(json.outliers))
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<Vec<T>> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    Ok(serde_json::from_slice(json)?)
}

fn script(json: &SceneJson, assets: &mut Assets) -> Result<Script> {
    let (width, height) = json.size;
    Pixmap::check_size(width, height)?;
    let whole = [0, 0, width as i32, height as i32];
    let mut script = Script::cleared(width, height, json.clear.into());
    let mut textures = HashMap::new();
    for batch_json in &json.batches {
        script.push(Step::Viewport(batch_json.viewport.unwrap_or(whole).into()));
        script.push(Step::Scissor(batch_json.scissor.unwrap_or(whole).into()));
        script.push(Step::ScissorTest(batch_json.scissor.is_some()));
        let batch = script.begin(batch_json.options()?);
        for draw in &batch_json.draws {
            match (&draw.texture, &draw.font, &draw.text) {
                (Some(path), None, None) => {
                    let loaded = assets.texture(path)?;
                    let texture = textures.entry(loaded.id());
                    let texture = *texture.or_insert_with(|| script.texture(loaded.to_pixmap()));
                    script.draw(batch, texture, draw.sprite()?);
                }
                (None, Some(path), Some(text)) => {
                    let font = assets.font(path, draw.font_size)?;
                    font.measure_string(text)?;
                    script.text(batch, &font, text, draw.sprite()?);
                }
                _ => bail!("a draw needs either a texture, or a font and text"),
            }
        }
        script.end(batch);
    }
    Ok(script)
}
