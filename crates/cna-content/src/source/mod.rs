//! Where files come from.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;
#[cfg(target_arch = "wasm32")]
mod web;

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use cna_core::{Error, Result};

use crate::preload::{Preloading, check_presence};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use folder::Folder as Root;
pub(crate) use memory::Memory;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::Web as Root;

/// Files by their paths from the root.
pub(crate) trait Source {
    /// The path, as it is really spelt, of the first candidate that exists in any letter case.
    fn find(&self, candidates: &[String]) -> Result<Option<String>>;

    /// The file at a path that `find` gave.
    fn read(&self, path: &str) -> Result<Bytes>;

    /// Where a path leads, for messages.
    fn locate(&self, path: &str) -> String;

    /// Gets the asset at `path` ready to read. Files that are always ready are only looked for.
    fn preload(&self, path: String, preloading: &Rc<Preloading>) {
        preloading.start();
        preloading.finish(check_presence(self, &path));
    }
}

/// A file's contents, which are cheap to clone.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    pub(crate) fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self(Arc::new(bytes))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// The error for a name that none of its `candidates` answers to.
pub(crate) fn not_found(
    source: &(impl Source + ?Sized),
    name: &str,
    candidates: &[String],
) -> Error {
    Error::AssetNotFound {
        name: name.to_owned(),
        searched: candidates.iter().map(|path| source.locate(path)).collect(),
    }
}
