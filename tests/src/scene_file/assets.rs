//! The textures and fonts that a scene file names, from disk or from memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cna_content::ContentManager;
use cna_core::{SpriteFont, Texture2D};

/// Files by their paths from the scene file's folder.
pub type Files = BTreeMap<String, Vec<u8>>;

pub(super) enum Origin {
    Folder(PathBuf),
    Memory(Files),
}

pub(super) struct Assets {
    origin: Origin,
    /// One for each folder, because a scene's paths may lead upwards and a manager's may not.
    managers: BTreeMap<String, ContentManager>,
}

impl Assets {
    pub(super) fn new(origin: Origin) -> Self {
        let managers = BTreeMap::new();
        Self { origin, managers }
    }

    pub(super) fn texture(&mut self, path: &str) -> Result<Texture2D> {
        let (content, name) = self.manager(path);
        Ok(content.texture(name)?)
    }

    pub(super) fn font(&mut self, path: &str, size: Option<f32>) -> Result<SpriteFont> {
        let (content, name) = self.manager(path);
        Ok(size.map_or_else(|| content.font(name), |size| content.font_at(name, size))?)
    }

    pub(super) fn exists(&self, path: &str) -> bool {
        match &self.origin {
            Origin::Folder(folder) => folder.join(path).exists(),
            Origin::Memory(files) => files.contains_key(path),
        }
    }

    pub(super) fn read(&self, path: &str) -> Result<Vec<u8>> {
        match &self.origin {
            Origin::Folder(folder) => std::fs::read(folder.join(path)).map_err(Into::into),
            Origin::Memory(files) => files.get(path).cloned().context("it was not given"),
        }
        .with_context(|| format!("cannot read {path}"))
    }

    /// Every file that a texture or font has needed so far.
    pub(super) fn paths_read(&self) -> impl Iterator<Item = String> {
        self.managers.iter().flat_map(|(folder, content)| {
            let paths = content.paths_read().into_iter();
            paths.map(move |path| format!("{folder}{path}"))
        })
    }

    fn manager<'a>(&mut self, path: &'a str) -> (&ContentManager, &'a str) {
        let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let content = self.managers.entry(folder.to_owned());
        let content = content.or_insert_with(|| match &self.origin {
            Origin::Folder(root) => ContentManager::new(root.join(folder.replace('\\', "/"))),
            Origin::Memory(files) => ContentManager::embedded(
                (files.iter())
                    .filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, bytes.clone()))),
            ),
        });
        (content, name)
    }
}
