use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cna_core::Result;

use super::{Bytes, Source};
use crate::name::fold_case;

/// Files on disk.
pub(crate) struct Folder {
    root: PathBuf,
    /// The other places that were tried, if the root is in none.
    also_tried: Vec<PathBuf>,
    /// Kept so that a folder of n assets is not listed n times.
    listings: RefCell<HashMap<PathBuf, Listing>>,
}

/// The real spellings of each case-folded name in a folder.
type Listing = HashMap<String, Vec<String>>;

impl Folder {
    /// Settles where a relative root is, once, so that the working directory can change later.
    pub(crate) fn new(root: &Path) -> Self {
        let program = env::current_exe().ok();
        let bases = [
            program
                .as_deref()
                .and_then(Path::parent)
                .map(Path::to_owned),
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            env::current_dir().ok(),
        ];
        let mut places: Vec<_> = bases
            .into_iter()
            .flatten()
            .map(|base| base.join(root))
            .collect();
        // The program's folder would always pass for an empty root.
        if root.as_os_str().is_empty() || root == Path::new(".") {
            places.reverse();
        }
        places.dedup();
        let (root, also_tried) = match places.iter().find(|place| place.is_dir()) {
            Some(found) => (found.clone(), Vec::new()),
            None => (places.pop().unwrap_or_else(|| root.to_owned()), places),
        };
        Self {
            root,
            also_tried,
            listings: RefCell::default(),
        }
    }

    fn spell(&self, path: &str) -> Option<String> {
        let mut place = self.root.clone();
        let mut parts = Vec::new();
        for part in path.split('/') {
            let mut listings = self.listings.borrow_mut();
            let listing = listings
                .entry(place.clone())
                .or_insert_with(|| list(&place));
            // The listing goes first, because some systems open a file under any spelling.
            let real = match listing.get(&fold_case(part)) {
                Some(names) => names
                    .iter()
                    .find(|name| *name == part)
                    .unwrap_or(&names[0])
                    .clone(),
                None => part.to_owned(),
            };
            place.push(&real);
            if !place.exists() {
                return None;
            }
            parts.push(real);
        }
        place.is_file().then(|| parts.join("/"))
    }
}

impl Source for Folder {
    fn find(&self, candidates: &[String]) -> Result<Option<String>> {
        let search = || candidates.iter().find_map(|path| self.spell(path));
        Ok(search().or_else(|| {
            // The file may be newer than the listings.
            self.listings.borrow_mut().clear();
            search()
        }))
    }

    fn read(&self, path: &str) -> Result<Bytes> {
        Ok(Bytes::new(fs::read(self.root.join(path))?))
    }

    fn locate(&self, path: &str) -> String {
        let places = std::iter::once(&self.root).chain(&self.also_tried);
        let places: Vec<_> = places
            .map(|root| root.join(path).display().to_string())
            .collect();
        places.join(", ")
    }
}

fn list(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    // Of two names that differ only in case, the same one wins on every system.
    names.sort_unstable();
    let mut listing = Listing::new();
    for name in names {
        listing.entry(fold_case(&name)).or_default().push(name);
    }
    listing
}
