use std::path::PathBuf;

use crate::{MAX_TEXTURE_SIZE, Matrix, Rectangle};

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The device, its textures and its open batches stay usable.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A texture, target or back buffer has a side of zero or above [`MAX_TEXTURE_SIZE`].
    #[error("size {width}x{height} is not allowed: each side must be 1 to {MAX_TEXTURE_SIZE}")]
    InvalidSize {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The system has no room for the pixels.
    #[error("out of memory for {width}x{height} pixels")]
    OutOfMemory {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// A buffer does not fit the pixels that it is meant for.
    #[error("{width}x{height} pixels need {needed} {unit}, but the buffer holds {actual}")]
    BufferLength {
        /// The width of the region.
        width: u32,
        /// The height of the region.
        height: u32,
        /// The length that fits.
        needed: usize,
        /// The length given.
        actual: usize,
        /// What the lengths count: "bytes" or "colours".
        unit: &'static str,
    },
    /// Rows would overlap.
    #[error("a stride of {stride} bytes is shorter than a row of {width} pixels")]
    StrideTooShort {
        /// The stride given, in bytes.
        stride: usize,
        /// The width in pixels.
        width: u32,
    },
    /// A rectangle is empty or leaves its texture.
    #[error("rectangle {rectangle} is empty or not inside the {width}x{height} texture")]
    RectangleOutOfRange {
        /// The rectangle given.
        rectangle: Rectangle,
        /// The texture's width.
        width: u32,
        /// The texture's height.
        height: u32,
    },
    /// A batch matrix holds NaN or infinity.
    #[error("the batch matrix {:?} is not finite", .0.to_array())]
    NonFiniteMatrix(Matrix),
    /// A font has no glyph for a character, and no default character.
    #[error("the font has no glyph for {0:?} (U+{code:04X}) and no default character", code = u32::from(*.0))]
    MissingGlyph(char),
    /// A glyph names a page that its font does not have.
    #[error("glyph {character:?} is on page {page}, but the font has {pages} pages")]
    MissingFontPage {
        /// The glyph's character.
        character: char,
        /// The page that it names, from 0.
        page: u32,
        /// How many pages there are.
        pages: usize,
    },
    /// An outline font was asked for at a size that cannot be rasterised.
    #[error("a font size of {size} px is not allowed: it must be above 0 and at most {max}")]
    InvalidFontSize {
        /// The size asked for, in pixels.
        size: f32,
        /// The largest size.
        max: f32,
    },
    /// `present` was called with a render target bound.
    #[error("cannot present while a render target is bound; call set_render_target(None) first")]
    PresentWithTarget,
    /// The renderer cannot do this at all; `capabilities()` says so ahead.
    #[error("the {renderer} renderer does not support {feature}")]
    Unsupported {
        /// The renderer's name.
        renderer: &'static str,
        /// What was asked for.
        feature: &'static str,
    },
    /// An effect does not compile, or its uniforms do not fit it.
    #[error("effect: {0}")]
    Effect(String),
    /// The engine or browser under a renderer failed.
    #[error("{renderer}: {message}")]
    Renderer {
        /// The renderer's name.
        renderer: &'static str,
        /// What failed.
        message: String,
    },
    /// Bytes are not an image that can be decoded, or an image could not be encoded.
    #[error("image: {0}")]
    Image(String),
    /// Content is damaged, cut short, or of a kind that cannot be loaded.
    #[error("{format}: {problem}")]
    Content {
        /// The file format, such as `XNB`.
        format: &'static str,
        /// What is wrong.
        problem: String,
    },
    /// No file goes by an asset's name.
    #[error("no asset is named {name:?}; looked for {}", searched.join(", "))]
    AssetNotFound {
        /// The name asked for.
        name: String,
        /// Where it was looked for.
        searched: Vec<String>,
    },
    /// An asset's name is absolute, or climbs above the content root.
    #[error("{0:?} is outside the content root")]
    AssetOutsideRoot(String),
    /// An asset is loaded from a URL, and has not arrived.
    #[error("{0:?} has not been downloaded; preload it and wait until progress() is done")]
    AssetNotReady(String),
    /// The system could not read or write a file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Something went wrong with one file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Error>,
    },
}
