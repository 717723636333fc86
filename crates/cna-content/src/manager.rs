use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use cna_core::{Error, Result, SpriteFont, Texture2D};

use crate::format::Format;
use crate::source::{Bytes, Folder, Memory, Source};
use crate::{Progress, TextureOptions, font, name, texture};

/// The extensions that the name of a plain file may leave out.
const PLAIN_EXTENSIONS: &[&str] = &["txt", "json", "xml", "csv", "bin"];

/// Loads assets by name from a folder, a URL or embedded bytes, and keeps them.
///
/// A name is a path from the root, with either slash, in any letter case, and with or without its
/// extension. Clones share one cache.
#[derive(Clone)]
pub struct ContentManager(Rc<Shared>);

struct Shared {
    source: Box<dyn Source>,
    /// The path that each name was found at, by the type that it was loaded as.
    paths: RefCell<HashMap<(String, TypeId), String>>,
    /// What was made of each file.
    assets: RefCell<HashMap<String, Vec<(Variant, Box<dyn Any>)>>>,
    paths_read: RefCell<BTreeSet<String>>,
}

/// What tells apart assets of one type from one file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    Plain,
    Texture(TextureOptions),
    FontSize(f32),
}

/// A file that is being loaded.
pub(crate) struct File<'a> {
    pub(crate) content: &'a ContentManager,
    pub(crate) path: &'a str,
    pub(crate) bytes: Bytes,
}

impl ContentManager {
    /// Loads from a folder. A relative one is looked for beside the program, then in the package
    /// that Cargo is running, then in the working directory.
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self::with_source(Folder::new(root.as_ref()))
    }

    /// Loads from files in memory, each with its path from the root.
    /// [`embed_content!`](crate::embed_content) compiles them into the program.
    pub fn embedded<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let mut memory = Memory::default();
        for (path, bytes) in files {
            let path = path.as_ref();
            // No name can reach a path outside the root; asking for it gives that error.
            if let Ok(path) = name::resolve("", path) {
                memory.insert(path, Bytes::new(bytes));
            }
        }
        Self::with_source(memory)
    }

    fn with_source(source: impl Source + 'static) -> Self {
        Self(Rc::new(Shared {
            source: Box::new(source),
            paths: RefCell::default(),
            assets: RefCell::default(),
            paths_read: RefCell::default(),
        }))
    }

    /// A premultiplied texture from an XNB, PNG, JPEG, BMP, GIF or DDS file.
    pub fn texture(&self, name: &str) -> Result<Texture2D> {
        self.texture_with(name, TextureOptions::new())
    }

    /// A texture, with a colour key or with its bytes as they are.
    pub fn texture_with(&self, name: &str, options: TextureOptions) -> Result<Texture2D> {
        self.load(
            name,
            texture::EXTENSIONS,
            Variant::Texture(options),
            |file| texture::decode(&file.bytes, options).map(Texture2D::from),
        )
    }

    /// A font from an XNB, BMFont or `.spritefont` file, or a TTF or OTF file at 16 pixels.
    pub fn font(&self, name: &str) -> Result<SpriteFont> {
        self.load(name, font::EXTENSIONS, Variant::Plain, |file| {
            font::load(file, None)
        })
    }

    /// A font from a TTF, OTF or `.spritefont` file, with an em of `size` pixels.
    pub fn font_at(&self, name: &str, size: f32) -> Result<SpriteFont> {
        self.load(name, font::EXTENSIONS, Variant::FontSize(size), |file| {
            font::load(file, Some(size))
        })
    }

    /// A file's bytes. They are read anew at each call.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.open(&self.find(name, PLAIN_EXTENSIONS)?, |file| {
            Ok(file.bytes.to_vec())
        })
    }

    /// A UTF-8 file's text, without a byte order mark. It is read anew at each call.
    pub fn text(&self, name: &str) -> Result<String> {
        self.open(&self.find(name, PLAIN_EXTENSIONS)?, |file| {
            Format("text").text(&file.bytes).map(str::to_owned)
        })
    }

    /// Starts to download assets.
    pub fn preload(&self, _names: impl IntoIterator<Item = impl AsRef<str>>) {}

    /// How far preloading has come.
    pub fn progress(&self) -> Result<Progress> {
        Ok(Progress::default())
    }

    /// The path of every file read so far, in order of name: what a game must embed or preload.
    pub fn paths_read(&self) -> Vec<String> {
        self.0.paths_read.borrow().iter().cloned().collect()
    }

    /// The asset from the cache, or else from `make`.
    pub(crate) fn load<T: Any + Clone>(
        &self,
        name: &str,
        extensions: &[&str],
        variant: Variant,
        make: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<T> {
        let key = (name.to_owned(), TypeId::of::<T>());
        let known = self.0.paths.borrow().get(&key).cloned();
        let path = known.map_or_else(|| self.find(name, extensions), Ok)?;
        let cached = self.0.assets.borrow().get(&path).and_then(|made| {
            let mut alike = made.iter().filter(|(other, _)| *other == variant);
            alike.find_map(|(_, asset)| asset.downcast_ref::<T>().cloned())
        });
        let asset = match cached {
            Some(asset) => asset,
            None => {
                let asset = self.open(&path, make)?;
                let mut assets = self.0.assets.borrow_mut();
                assets
                    .entry(path.clone())
                    .or_default()
                    .push((variant, Box::new(asset.clone())));
                asset
            }
        };
        self.0.paths.borrow_mut().insert(key, path);
        Ok(asset)
    }

    pub(crate) fn find(&self, name: &str, extensions: &[&str]) -> Result<String> {
        let source = &self.0.source;
        let candidates = name::candidates(&name::resolve("", name)?, extensions);
        source
            .find(&candidates)?
            .ok_or_else(|| Error::AssetNotFound {
                name: name.to_owned(),
                searched: candidates.iter().map(|path| source.locate(path)).collect(),
            })
    }

    /// Reads a file for `action`, and puts its name on any error.
    pub(crate) fn open<T>(
        &self,
        path: &str,
        action: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<T> {
        let made = self.0.source.read(path).and_then(|bytes| {
            self.0.paths_read.borrow_mut().insert(path.to_owned());
            action(&File {
                content: self,
                path,
                bytes,
            })
        });
        made.map_err(|cause| Error::File {
            path: self.0.source.locate(path).into(),
            cause: Box::new(cause),
        })
    }
}

impl fmt::Debug for ContentManager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ContentManager({:?})", self.0.source.locate(""))
    }
}

/// A [`ContentManager`] whose files are compiled into the program.
///
/// The folder is relative to the source file, as for `include_bytes!`:
/// `embed_content!("../assets", ["hero.png", "levels/1.txt"])`.
#[macro_export]
macro_rules! embed_content {
    ($folder:literal, [$($path:literal),* $(,)?]) => {
        $crate::ContentManager::embedded::<&str, &[u8]>([
            $(($path, &include_bytes!(concat!($folder, "/", $path))[..])),*
        ])
    };
}
