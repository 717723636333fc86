use std::collections::HashMap;

use cna_core::{Error, Result};

use super::{Bytes, Source};
use crate::name::fold_case;

/// Files held in memory.
#[derive(Default)]
pub(crate) struct Memory {
    files: HashMap<String, Bytes>,
    /// The real spelling of each case-folded path.
    spellings: HashMap<String, String>,
}

impl Memory {
    pub(crate) fn insert(&mut self, path: String, bytes: Bytes) {
        self.spellings
            .entry(fold_case(&path))
            .or_insert_with(|| path.clone());
        self.files.insert(path, bytes);
    }
}

impl Source for Memory {
    fn find(&self, candidates: &[String]) -> Result<Option<String>> {
        let found = candidates.iter().find_map(|path| {
            if self.files.contains_key(path) {
                Some(path)
            } else {
                self.spellings.get(&fold_case(path))
            }
        });
        Ok(found.cloned())
    }

    fn read(&self, path: &str) -> Result<Bytes> {
        self.files
            .get(path)
            .cloned()
            .ok_or_else(|| Error::AssetNotReady(path.to_owned()))
    }

    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }
}
