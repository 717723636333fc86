//! Image files into textures and back.

use std::io::Cursor;
use std::path::Path;

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::{Color, Error, Pixmap, Result, Texture2D};

/// What loading and saving do about the straight alpha of image files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImageAlpha {
    /// Loading premultiplies and saving undoes it, which suits the default blend.
    #[default]
    Premultiply,
    /// The bytes stay as they are.
    Raw,
}

impl Pixmap {
    /// Decodes a PNG, JPEG, BMP or GIF (its first frame), as far as those features are on.
    pub fn decode(bytes: &[u8], alpha: ImageAlpha) -> Result<Self> {
        let format = image::guess_format(bytes).map_err(image_error)?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let most_pixels = bytes.len() as u64 * most_pixels_per_byte(format);
        // The library's default refuses legal textures, and lets a small file's inner headers lie.
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(most_pixels * 8 + (1 << 20));
        reader.limits(limits);
        let decoder = reader.into_decoder().map_err(image_error)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height)?;
        if u64::from(width) * u64::from(height) > most_pixels {
            return Err(Error::Image(format!(
                "the header claims {width}x{height} pixels, more than {} bytes can hold",
                bytes.len()
            )));
        }
        let has_alpha = decoder.color_type().has_alpha();
        let mut pixmap = read_rgba(decoder)?;
        if has_alpha && alpha == ImageAlpha::Premultiply {
            pixmap.premultiply();
        }
        Ok(pixmap)
    }

    /// Reads and decodes an image file.
    pub fn load(path: impl AsRef<Path>, alpha: ImageAlpha) -> Result<Self> {
        with_file(path.as_ref(), |path| {
            Self::decode(&std::fs::read(path)?, alpha)
        })
    }

    /// The picture as a PNG file's bytes.
    #[cfg(feature = "png")]
    pub fn encode_png(&self, alpha: ImageAlpha) -> Result<Vec<u8>> {
        use image::ImageEncoder;

        let straight: Vec<Color>;
        let pixels = match alpha {
            ImageAlpha::Raw => self.pixels(),
            ImageAlpha::Premultiply => {
                straight = self
                    .pixels()
                    .iter()
                    .map(|pixel| pixel.unpremultiplied())
                    .collect();
                &straight
            }
        };
        let mut file = Vec::new();
        image::codecs::png::PngEncoder::new(&mut file)
            .write_image(
                bytemuck::cast_slice(pixels),
                self.width(),
                self.height(),
                ColorType::Rgba8.into(),
            )
            .map_err(image_error)?;
        Ok(file)
    }

    /// Saves a premultiplied picture as a PNG file.
    #[cfg(feature = "png")]
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_png_with(path, ImageAlpha::Premultiply)
    }

    /// Saves the picture as a PNG file, with a choice about alpha.
    #[cfg(feature = "png")]
    pub fn save_png_with(&self, path: impl AsRef<Path>, alpha: ImageAlpha) -> Result<()> {
        with_file(path.as_ref(), |path| {
            Ok(std::fs::write(path, self.encode_png(alpha)?)?)
        })
    }
}

impl Texture2D {
    /// Decodes an image and premultiplies it. [`Pixmap::decode`] can keep the bytes as they are.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Pixmap::decode(bytes, ImageAlpha::Premultiply).map(Self::from)
    }

    /// Loads an image file and premultiplies it. [`Pixmap::load`] can keep the bytes as they are.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Pixmap::load(path, ImageAlpha::Premultiply).map(Self::from)
    }

    /// Saves the texture as a PNG file, undoing premultiplication.
    #[cfg(feature = "png")]
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        self.snapshot().pixmap().save_png(path)
    }
}

fn read_rgba(decoder: impl ImageDecoder) -> Result<Pixmap> {
    let (width, height) = decoder.dimensions();
    let mut pixmap = Pixmap::new(width, height)?;
    match decoder.color_type() {
        ColorType::Rgba8 => decoder
            .read_image(pixmap.bytes_mut())
            .map_err(image_error)?,
        narrow if narrow.bytes_per_pixel() <= 4 => read_narrow(decoder, &mut pixmap)?,
        other => {
            let image = DynamicImage::from_decoder(decoder).map_err(image_error)?;
            expand(image.as_bytes(), other, pixmap.pixels_mut());
        }
    }
    Ok(pixmap)
}

/// Decodes into the end of the pixmap and expands from its start, which saves a second buffer.
fn read_narrow(decoder: impl ImageDecoder, pixmap: &mut Pixmap) -> Result<()> {
    const PIECE: usize = 1024;
    let layout = decoder.color_type();
    let (size, count) = (usize::from(layout.bytes_per_pixel()), pixmap.pixels().len());
    let first_sample = count * (4 - size);
    decoder
        .read_image(&mut pixmap.bytes_mut()[first_sample..])
        .map_err(image_error)?;
    let mut piece = [0; PIECE * 4];
    for start in (0..count).step_by(PIECE) {
        let end = count.min(start + PIECE);
        let piece = &mut piece[..(end - start) * size];
        piece.copy_from_slice(&pixmap.bytes()[first_sample..][start * size..end * size]);
        expand(piece, layout, &mut pixmap.pixels_mut()[start..end]);
    }
    Ok(())
}

/// `DynamicImage::into_rgba8` would need another copy, and links in every conversion there is.
fn expand(samples: &[u8], layout: ColorType, pixels: &mut [Color]) {
    let size = usize::from(layout.bytes_per_pixel());
    let channels = usize::from(layout.channel_count());
    let grey = !layout.has_color();
    if layout == ColorType::Rgb8 {
        for (pixel, &[r, g, b]) in pixels.iter_mut().zip(samples.as_chunks().0) {
            *pixel = Color::rgb(r, g, b);
        }
        return;
    }
    if layout == ColorType::L8 {
        for (pixel, &grey) in pixels.iter_mut().zip(samples) {
            *pixel = Color::rgb(grey, grey, grey);
        }
        return;
    }
    for (pixel, bytes) in pixels.iter_mut().zip(samples.chunks_exact(size)) {
        let channel = |index: usize| {
            if size == channels {
                return bytes[index];
            }
            let wide = u16::from_ne_bytes([bytes[2 * index], bytes[2 * index + 1]]);
            ((u32::from(wide) + 128) / 257) as u8
        };
        let [r, g, b] = if grey {
            [channel(0); 3]
        } else {
            [0, 1, 2].map(channel)
        };
        *pixel = Color::new(
            r,
            g,
            b,
            if layout.has_alpha() {
                channel(channels - 1)
            } else {
                255
            },
        );
    }
}

/// How far a format can compress, to catch a lying header before allocating for it.
fn most_pixels_per_byte(format: ImageFormat) -> u64 {
    match format {
        // Deflate reaches 1032:1, on pixels of one bit.
        ImageFormat::Png => 1032 * 8,
        // A progressive scan spends at least one bit on a block, which subsampling can enlarge.
        ImageFormat::Jpeg => 8 * 64 * 4,
        // A code of 12 bits stands for at most 4,096 pixels.
        ImageFormat::Gif => 4096,
        // Two bytes of a BMP hold a run of 255 pixels, or skip the rest of a row.
        _ => 1024,
    }
}

fn with_file<T>(path: &Path, action: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    action(path).map_err(|cause| Error::File {
        path: path.to_owned(),
        cause: Box::new(cause),
    })
}

fn image_error(error: image::ImageError) -> Error {
    Error::Image(error.to_string())
}
