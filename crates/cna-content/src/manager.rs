use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::Path;
use std::rc::Rc;

use cna_core::{Error, Result, SpriteFont, Texture2D};

use crate::format::Format;
use crate::preload::{Preloading, candidates_of_any_kind};
use crate::source::{Bytes, Memory, Root, Source, not_found};
use crate::{Progress, TextureOptions, font, name, texture};

/// The extensions that a name may leave out, in the order in which they are tried.
pub(crate) type Extensions = &'static [&'static str];

pub(crate) const PLAIN_EXTENSIONS: Extensions = &["txt", "json", "xml", "csv", "bin"];

/// A font whose size is animated would otherwise fill the cache.
const MOST_ASSETS_PER_FILE: usize = 64;

/// Loads assets by name from a folder, a URL or embedded bytes, and keeps them.
///
/// A name is a path from the root, with either slash, in any letter case, and with or without its
/// extension. Clones share one cache.
///
/// Loading fails if the name leaves the root, if no file goes by it, or if the file is damaged.
/// The error names the places searched, or the file and the cause.
#[derive(Clone)]
pub struct ContentManager(Rc<Shared>);

struct Shared {
    source: Box<dyn Source>,
    preloading: Rc<Preloading>,
    /// The path that each name was found at.
    paths: RefCell<HashMap<(String, Extensions), String>>,
    /// What was made of the file at each path.
    assets: RefCell<HashMap<String, Vec<Cached>>>,
    paths_read: RefCell<BTreeSet<String>>,
    /// Asset names by case-folded font name.
    #[cfg(feature = "spritefont")]
    font_aliases: RefCell<HashMap<String, String>>,
}

struct Cached {
    variant: Variant,
    asset: Box<dyn Any>,
}

/// What tells apart assets of one type from one file.
#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Plain,
    Texture(TextureOptions),
    FontSize(f32),
}

impl ContentManager {
    /// Loads from a folder. A relative one is looked for beside the program, then in the package
    /// that Cargo is running, then in the working directory.
    ///
    /// On the web, `root` is a URL relative to the page, and assets need a [`preload`](Self::preload).
    pub fn new(root: impl AsRef<Path>) -> Self {
        Self::with_source(Root::new(root.as_ref()))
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
            // No name can reach a path outside the root; asking for it gives that error.
            if let Ok(path) = name::resolve("", path.as_ref()) {
                memory.insert(path, Bytes::new(bytes));
            }
        }
        Self::with_source(memory)
    }

    fn with_source(source: impl Source + 'static) -> Self {
        Self(Rc::new(Shared {
            source: Box::new(source),
            preloading: Rc::default(),
            paths: RefCell::default(),
            assets: RefCell::default(),
            paths_read: RefCell::default(),
            #[cfg(feature = "spritefont")]
            font_aliases: RefCell::default(),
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

    /// A font from an XNB, BMFont or `.spritefont` file, or from a TTF or OTF file at 16 pixels.
    pub fn font(&self, name: &str) -> Result<SpriteFont> {
        self.load(name, font::EXTENSIONS, Variant::Plain, |file| {
            font::load(file, None)
        })
    }

    /// A font from a TTF, OTF or `.spritefont` file, with an em of `size` pixels.
    pub fn font_at(&self, name: &str, size: f32) -> Result<SpriteFont> {
        self.load(
            name,
            font::SCALABLE_EXTENSIONS,
            Variant::FontSize(size),
            |file| font::load(file, Some(size)),
        )
    }

    /// A TTF or OTF file with no size yet, to join with fallback fonts.
    #[cfg(feature = "ttf")]
    pub fn outline_font(&self, name: &str) -> Result<crate::OutlineFont> {
        self.load(name, font::OUTLINE_EXTENSIONS, Variant::Plain, |file| {
            crate::OutlineFont::parse(file.bytes.clone(), 0)
        })
    }

    /// Makes `.spritefont` files that ask for `font_name` use the TTF or OTF file `asset`.
    #[cfg(feature = "spritefont")]
    pub fn set_font_alias(&self, font_name: &str, asset: &str) {
        self.0
            .font_aliases
            .borrow_mut()
            .insert(name::fold_case(font_name), asset.to_owned());
    }

    #[cfg(feature = "spritefont")]
    pub(crate) fn font_alias(&self, font_name: &str) -> Option<String> {
        self.0
            .font_aliases
            .borrow()
            .get(&name::fold_case(font_name))
            .cloned()
    }

    /// A sprite sheet from the JSON that Aseprite or TexturePacker writes, with its image.
    #[cfg(feature = "sheet")]
    pub fn sprite_sheet(&self, name: &str) -> Result<crate::SpriteSheet> {
        self.load(name, &["json"], Variant::Plain, crate::sheet::json::load)
    }

    /// A file's bytes. They are read anew at each call.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.open(&self.find("", name, PLAIN_EXTENSIONS)?, |file| {
            Ok(file.bytes.to_vec())
        })
    }

    /// A UTF-8 file's text, without a byte order mark. It is read anew at each call.
    pub fn text(&self, name: &str) -> Result<String> {
        self.open(&self.find("", name, PLAIN_EXTENSIONS)?, |file| {
            Format("text").text(&file.bytes).map(str::to_owned)
        })
    }

    /// Starts to download assets, and the files that they name. Once [`progress`](Self::progress) is
    /// done, they load at once. On disk or in memory, this only checks that they are there.
    pub fn preload(&self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let preloading = &self.0.preloading;
        preloading.restart();
        for name in names {
            match name::resolve("", name.as_ref()) {
                Ok(path) => self.0.source.preload(path, preloading),
                Err(error) => {
                    preloading.start();
                    preloading.finish(Err(error));
                }
            }
        }
    }

    /// How far preloading has come.
    ///
    /// # Errors
    /// Once for each asset that is missing or failed to arrive. Preloading it again is a retry.
    pub fn progress(&self) -> Result<Progress> {
        self.0.preloading.progress()
    }

    /// Forgets what was made of the files that go by `name`. Handles that the game holds stay
    /// usable, and the memory goes with the last of them.
    pub fn unload(&self, name: &str) {
        let Ok(path) = name::resolve("", name) else {
            return;
        };
        let unwanted = candidates_of_any_kind(&name::fold_case(&path));
        let stays = |path: &str| !unwanted.contains(&name::fold_case(path));
        self.0.assets.borrow_mut().retain(|path, _| stays(path));
        self.0.paths.borrow_mut().retain(|_, path| stays(path));
    }

    /// Forgets every asset. Downloaded files stay, so they need no second preload.
    pub fn unload_all(&self) {
        self.0.assets.take();
        self.0.paths.take();
    }

    /// The path of every file read so far, in order of name: what a game must embed or preload.
    pub fn paths_read(&self) -> Vec<String> {
        self.0.paths_read.borrow().iter().cloned().collect()
    }

    /// The asset from the cache, or else from `make`.
    fn load<T: Any + Clone>(
        &self,
        name: &str,
        extensions: Extensions,
        variant: Variant,
        make: impl FnOnce(&File<'_>) -> Result<T>,
    ) -> Result<T> {
        let key = (name.to_owned(), extensions);
        if let Some(asset) = self
            .0
            .paths
            .borrow()
            .get(&key)
            .and_then(|path| self.cached(path, variant))
        {
            return Ok(asset);
        }
        let path = self.find("", name, extensions)?;
        self.0.paths.borrow_mut().insert(key, path.clone());
        if let Some(asset) = self.cached(&path, variant) {
            return Ok(asset);
        }
        let asset = self.open(&path, make)?;
        let mut assets = self.0.assets.borrow_mut();
        let made = assets.entry(path).or_default();
        if made.len() == MOST_ASSETS_PER_FILE {
            made.remove(0);
        }
        made.push(Cached {
            variant,
            asset: Box::new(asset.clone()),
        });
        Ok(asset)
    }

    fn cached<T: Any + Clone>(&self, path: &str, variant: Variant) -> Option<T> {
        let assets = self.0.assets.borrow();
        let mut alike = assets
            .get(path)?
            .iter()
            .filter(|cached| cached.variant == variant);
        alike.find_map(|cached| cached.asset.downcast_ref::<T>().cloned())
    }

    /// The path of the file that `name` stands for, read from `folder`.
    fn find(&self, folder: &str, name: &str, extensions: Extensions) -> Result<String> {
        let source = &*self.0.source;
        let candidates = name::candidates(&name::resolve(folder, name)?, extensions);
        source
            .find(&candidates)?
            .ok_or_else(|| not_found(source, name, &candidates))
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

/// A file that is being loaded.
pub(crate) struct File<'a> {
    pub(crate) content: &'a ContentManager,
    pub(crate) path: &'a str,
    pub(crate) bytes: Bytes,
}

impl File<'_> {
    /// The path of a file that this one names.
    pub(crate) fn find_beside(&self, name: &str, extensions: Extensions) -> Result<String> {
        self.content.find(name::folder(self.path), name, extensions)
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
