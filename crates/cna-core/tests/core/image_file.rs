use std::io::Cursor;
use std::path::Path;

use cna_core::{Color, Error, ImageAlpha, Pixmap, Texture2D};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const FORMATS: [ImageFormat; 4] = [
    ImageFormat::Png,
    ImageFormat::Bmp,
    ImageFormat::Gif,
    ImageFormat::Jpeg,
];

fn filled(color: [u8; 4]) -> DynamicImage {
    RgbaImage::from_pixel(9, 5, Rgba(color)).into()
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn last_pixel(file: &[u8], alpha: ImageAlpha) -> [u8; 4] {
    Pixmap::decode(file, alpha)
        .unwrap()
        .pixel(8, 4)
        .unwrap()
        .into()
}

#[test]
fn four_formats_load() {
    for format in FORMATS {
        let file = encode(filled([200, 100, 50, 255]).to_rgb8(), format);
        let pixel = last_pixel(&file, ImageAlpha::Premultiply);
        let loss = if format == ImageFormat::Jpeg { 3 } else { 0 };
        let mut pairs = pixel.into_iter().zip([200, 100, 50, 255]);
        assert!(
            pairs.all(|(a, b)| a.abs_diff(b) <= loss),
            "{format:?}: {pixel:?}"
        );
    }
}

#[test]
fn every_png_layout_loads_premultiplied_or_raw() {
    let (grey, orange) = (filled([100, 100, 100, 128]), filled([200, 100, 50, 128]));
    let layouts: [(DynamicImage, _, _); 5] = [
        (
            grey.to_luma8().into(),
            [100, 100, 100, 255],
            [100, 100, 100, 255],
        ),
        (
            grey.to_luma_alpha16().into(),
            [100, 100, 100, 128],
            [50, 50, 50, 128],
        ),
        (
            orange.to_rgb16().into(),
            [200, 100, 50, 255],
            [200, 100, 50, 255],
        ),
        (
            orange.to_rgba16().into(),
            [200, 100, 50, 128],
            [100, 50, 25, 128],
        ),
        (orange, [200, 100, 50, 128], [100, 50, 25, 128]),
    ];
    for (image, raw, premultiplied) in layouts {
        let file = encode(image, ImageFormat::Png);
        assert_eq!(last_pixel(&file, ImageAlpha::Raw), raw);
        assert_eq!(last_pixel(&file, ImageAlpha::Premultiply), premultiplied);
    }
}

#[test]
fn saving_undoes_premultiplication() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("saved.png");
    let texture = Texture2D::from_colors(1, 1, [Color::new(128, 64, 0, 128)]).unwrap();
    texture.save_png(&path).unwrap();
    assert_eq!(image::open(&path).unwrap().as_bytes(), [255, 128, 0, 128]);
    assert_eq!(
        Texture2D::from_file(&path).unwrap().to_pixmap(),
        texture.to_pixmap()
    );
}

#[test]
fn a_missing_file_is_named() {
    let error = Texture2D::from_file("no/such.png").unwrap_err();
    assert!(matches!(error, Error::File { .. }) && error.to_string().contains("such.png"));
}

#[test]
fn a_cut_or_damaged_file_is_an_image_error_or_a_picture() {
    for format in FORMATS {
        let file = encode(filled([200, 100, 50, 255]).to_rgb8(), format);
        assert!(matches!(
            Texture2D::from_bytes(&file[..12]),
            Err(Error::Image(_))
        ));
        for at in 0..file.len() {
            let mut damaged = file.clone();
            damaged[at] ^= 0xff;
            for bytes in [&file[..at], &damaged] {
                let result = Texture2D::from_bytes(bytes);
                let is_typed = matches!(
                    result,
                    Ok(_) | Err(Error::Image(_) | Error::InvalidSize { .. })
                );
                assert!(is_typed, "{format:?} at {at}: {result:?}");
            }
        }
    }
}

#[test]
fn a_gif_frame_larger_than_its_file_can_hold_is_refused() {
    // A 4x4 screen with two colours, then a frame of 60,000 x 60,000 pixels with no data.
    let mut gif = b"GIF89a\x04\0\x04\0\x80\0\0\0\0\0\xff\xff\xff".to_vec();
    gif.extend(b",\0\0\0\0\x60\xea\x60\xea\0\x02\x01\x04\0;");
    let error = cna_core::Texture2D::from_bytes(&gif).unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}
