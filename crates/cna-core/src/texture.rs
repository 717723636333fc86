use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::{Color, Pixmap, Rectangle, Result, Vector2};

/// A cheap handle to pixels. Clones see one another's changes, and compare equal.
///
/// A texture needs no device, works on any, and can be sent between threads.
#[derive(Clone)]
pub struct Texture2D(Arc<Shared>);

struct Shared {
    id: TextureId,
    bounds: Rectangle,
    current: Mutex<TextureSnapshot>,
}

impl Texture2D {
    /// A transparent texture.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Pixmap::new(width, height).map(Self::from)
    }

    /// A texture of exactly `width * height` colours, row by row, stored as given.
    pub fn from_colors(width: u32, height: u32, colors: impl Into<Vec<Color>>) -> Result<Self> {
        Pixmap::from_colors(width, height, colors.into()).map(Self::from)
    }

    /// A texture of RGBA bytes whose rows start `stride` bytes apart, stored as given.
    pub fn from_pixels(width: u32, height: u32, bytes: &[u8], stride: usize) -> Result<Self> {
        Pixmap::from_bytes(width, height, bytes, stride).map(Self::from)
    }

    /// The width in texels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.0.bounds.width as u32
    }

    /// The height in texels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.0.bounds.height as u32
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vector2 {
        self.0.bounds.size()
    }

    /// The rectangle of all its texels.
    #[inline]
    pub fn bounds(&self) -> Rectangle {
        self.0.bounds
    }

    /// What tells this texture and its clones from every other.
    #[inline]
    pub fn id(&self) -> TextureId {
        self.0.id
    }

    /// A number that grows whenever the texels may have changed.
    pub fn version(&self) -> u64 {
        self.lock().version()
    }

    /// Replaces a rectangle, or with `None` everything. `colors` must have exactly that area.
    pub fn set_data(&self, rectangle: Option<Rectangle>, colors: &[Color]) -> Result<()> {
        self.edit(|pixmap| pixmap.write(rectangle.unwrap_or(self.bounds()), colors))
    }

    /// Reads a rectangle, or with `None` everything. `colors` must have exactly that area.
    pub fn get_data(&self, rectangle: Option<Rectangle>, colors: &mut [Color]) -> Result<()> {
        self.lock()
            .pixmap()
            .read(rectangle.unwrap_or(self.bounds()), colors)
    }

    /// A copy of the stored bytes.
    pub fn to_pixmap(&self) -> Pixmap {
        self.lock().pixmap().clone()
    }

    /// The texels as they are now, without a copy. Changing the texture while the snapshot lives
    /// makes one.
    pub fn snapshot(&self) -> TextureSnapshot {
        self.lock().clone()
    }

    /// Lends the texels, row by row, to change in place. `change` must not use this texture: it is
    /// locked meanwhile.
    pub fn edit_pixels<T>(&self, change: impl FnOnce(&mut [Color]) -> T) -> T {
        self.edit(|pixmap| change(pixmap.pixels_mut()))
    }

    /// Changes the texels in place. `change` must keep the size and not touch this texture.
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Pixmap) -> T) -> T {
        let mut current = self.lock();
        let contents = Arc::make_mut(&mut current.0);
        contents.version += 1;
        change(&mut contents.pixmap)
    }

    fn lock(&self) -> MutexGuard<'_, TextureSnapshot> {
        // Any bytes are a valid picture, so a panic in another thread spoils nothing.
        self.0
            .current
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<Pixmap> for Texture2D {
    fn from(pixmap: Pixmap) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let id = TextureId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        Self(Arc::new_cyclic(|owner| Shared {
            id,
            bounds: pixmap.bounds(),
            current: Mutex::new(TextureSnapshot(Arc::new(Contents {
                id,
                version: 0,
                owner: WeakTexture(owner.clone()),
                pixmap,
            }))),
        }))
    }
}

impl PartialEq for Texture2D {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture2D {}

impl fmt::Debug for Texture2D {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Texture2D(#{}, {}x{})",
            self.0.id.0,
            self.width(),
            self.height()
        )
    }
}

/// A texture's identity. It is never reused within a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(u64);

/// The texels of one version of a texture. They never change, and clones share them.
#[derive(Clone, Debug)]
pub struct TextureSnapshot(Arc<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    id: TextureId,
    version: u64,
    owner: WeakTexture,
    pixmap: Pixmap,
}

impl TextureSnapshot {
    /// The texture that it came from.
    #[inline]
    pub fn id(&self) -> TextureId {
        self.0.id
    }

    /// With [`id`](Self::id), the key for anything derived from these texels.
    #[inline]
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// The texels.
    #[inline]
    pub fn pixmap(&self) -> &Pixmap {
        &self.0.pixmap
    }

    /// What a cache keeps to learn that the texture is gone.
    pub fn owner(&self) -> &WeakTexture {
        &self.0.owner
    }
}

/// A handle that does not keep a texture or its texels alive.
#[derive(Clone, Debug)]
pub struct WeakTexture(Weak<Shared>);

impl WeakTexture {
    /// The texture, unless its last handle was dropped.
    pub fn upgrade(&self) -> Option<Texture2D> {
        self.0.upgrade().map(Texture2D)
    }
}
