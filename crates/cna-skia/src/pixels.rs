//! The core's pixel memory, lent to Skia without a copy.
//!
//! Everything is labelled premultiplied and has no colour space, so that Skia converts nothing.

use std::sync::OnceLock;

use cna_core::render::{Filter, TextureSnapshot};
use cna_core::{Color, Pixmap, Rectangle, Result, TextureAddressMode};
use skia_safe::{
    AlphaType, Bitmap, Canvas, ColorType, Data, FilterMode, IRect, Image, ImageInfo, OwnedCanvas,
    SamplingOptions, TileMode, images,
};

use crate::made;

/// What Skia is told about the order of the channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The truth.
    Rgba,
    /// The only order that Skia has plain copy loops for. It may swap red and blue, which is
    /// harmless when texture and target are both labelled so and nothing is tinted.
    Native,
}

impl Order {
    fn info(self, area: Rectangle) -> ImageInfo {
        let color_type = match self {
            Self::Rgba => ColorType::RGBA8888,
            Self::Native => native_color_type(),
        };
        let size = (area.width, area.height);
        ImageInfo::new(size, color_type, AlphaType::Premul, None)
    }
}

/// Asks the library, because `ColorType::N32` comes from headers that may not match its build.
pub(crate) fn native_color_type() -> ColorType {
    static NATIVE: OnceLock<ColorType> = OnceLock::new();
    *NATIVE.get_or_init(|| {
        let mut bitmap = Bitmap::new();
        bitmap.alloc_n32_pixels((1, 1), false);
        bitmap.color_type()
    })
}

pub(crate) fn canvas(target: &mut Pixmap, order: Order) -> Result<OwnedCanvas<'_>> {
    let info = order.info(target.bounds());
    let canvas = Canvas::from_raster_direct(&info, target.bytes_mut(), None, None);
    made(canvas, "a canvas")
}

/// A rectangle of a texture as an image.
///
/// # Safety
/// The image, and every shader made from it, must not be drawn once `texture` and its clones are
/// gone.
pub(crate) unsafe fn image(
    texture: &TextureSnapshot,
    window: Rectangle,
    order: Order,
) -> Result<Image> {
    let pixmap = texture.pixmap();
    let stride = pixmap.width() as usize * size_of::<Color>();
    let start = window.y as usize * stride + window.x as usize * size_of::<Color>();
    // SAFETY: a snapshot's texels never change, and the caller keeps them alive.
    let data = unsafe { Data::new_bytes(&pixmap.bytes()[start..]) };
    let image = images::raster_from_data(&order.info(window), data, stride);
    made(image, "an image")
}

pub(crate) fn irect(area: Rectangle) -> IRect {
    IRect::new(area.x, area.y, area.right(), area.bottom())
}

pub(crate) fn sampling(filter: Filter) -> SamplingOptions {
    match filter {
        Filter::Point => FilterMode::Nearest.into(),
        Filter::Linear => FilterMode::Linear.into(),
    }
}

pub(crate) fn tile_modes(modes: [TextureAddressMode; 2]) -> (TileMode, TileMode) {
    modes
        .map(|mode| match mode {
            TextureAddressMode::Wrap => TileMode::Repeat,
            TextureAddressMode::Clamp => TileMode::Clamp,
            TextureAddressMode::Mirror => TileMode::Mirror,
        })
        .into()
}
