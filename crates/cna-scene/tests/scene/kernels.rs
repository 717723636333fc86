use cna_raster::SimdLevel;
use cna_raster::filter::{self, Blur, BlurQuality};
use cna_scene::{ColorFilter, Filter};
use cna_software::{Color, Pixmap, Rectangle};

use crate::{largest_difference, texel};

/// Black or white blocks in each channel, with another block size in each.
fn harsh_picture(width: u32, height: u32) -> Pixmap {
    let colors = (0..width * height).map(|index| {
        let (x, y) = (index % width, index / width);
        Color::from([1, 3, 11, 40].map(|side| {
            let seed = (x / side * 7919 + y / side * 104_729 + side).wrapping_mul(0x9e37_79b9);
            if (seed ^ (seed >> 15)).wrapping_mul(0x85eb_ca6b) >> 31 == 0 {
                0
            } else {
                255
            }
        }))
    });
    Pixmap::from_colors(width, height, colors.collect()).unwrap()
}

/// The exact weights from `-radius` to `radius`.
fn gaussian(sigma: f32) -> (i64, Vec<f64>) {
    let sigma = f64::from(sigma).max(1e-9);
    let radius = (6.0 * sigma).ceil() as i64;
    let weight = |k: i64| (-0.5 * (k as f64 / sigma).powi(2)).exp();
    let sum: f64 = (-radius..=radius).map(weight).sum();
    (
        radius,
        (-radius..=radius).map(|k| weight(k) / sum).collect(),
    )
}

fn exact_blur(picture: &Pixmap, blur: Blur) -> Pixmap {
    let (width, height) = (i64::from(picture.width()), i64::from(picture.height()));
    let mut values: Vec<f64> = picture.bytes().iter().copied().map(f64::from).collect();
    for (sigma, stride, length) in [
        (blur.sigma[0], 4, width),
        (blur.sigma[1], 4 * width, height),
    ] {
        let (radius, weights) = gaussian(sigma);
        let blurred = (0..values.len() as i64).map(|index| {
            let at = index / stride % length;
            let taps = (at - radius..).zip(&weights);
            taps.filter(|(from, _)| blur.repeat_edges || (0..length).contains(from))
                .map(|(from, weight)| {
                    weight * values[(index + (from.clamp(0, length - 1) - at) * stride) as usize]
                })
                .sum()
        });
        values = blurred.collect();
    }
    let bytes: Vec<u8> = values.iter().map(|value| value.round() as u8).collect();
    Pixmap::from_bytes(
        picture.width(),
        picture.height(),
        &bytes,
        4 * width as usize,
    )
    .unwrap()
}

/// Runs a kernel at every level, checks that all agree, and returns the result.
fn at_every_level(picture: &Pixmap, kernel: impl Fn(SimdLevel, &mut Pixmap)) -> Pixmap {
    let mut results = SimdLevel::available().into_iter().map(|level| {
        let mut result = picture.clone();
        kernel(level, &mut result);
        (level, result)
    });
    let (_, first) = results.next().unwrap();
    for (level, result) in results {
        assert!(result == first, "{level:?} gives other bytes");
    }
    first
}

fn blurred(picture: &Pixmap, blur: Blur) -> Pixmap {
    at_every_level(picture, |level, result| {
        blur.apply(level, result.into(), picture.bounds());
    })
}

#[test]
fn blur_is_near_the_exact_gaussian_at_every_level() {
    let sigmas = [0.0, 0.3, 0.5, 1.0, 2.2, 2.3, 4.0, 7.7, 16.0, 90.0].map(|sigma| [sigma; 2]);
    for (width, height) in [(1, 1), (15, 2), (17, 33), (3, 70), (96, 80)] {
        let picture = harsh_picture(width, height);
        for sigma in sigmas.into_iter().chain([[6.0, 0.0], [0.5, 9.0]]) {
            for repeat_edges in [false, true] {
                let mut blur = Blur {
                    sigma,
                    repeat_edges,
                    ..Blur::default()
                };
                let exact = exact_blur(&picture, blur);
                for (quality, bound) in [(BlurQuality::High, 3), (BlurQuality::Low, 10)] {
                    blur.quality = quality;
                    let difference = largest_difference(&blurred(&picture, blur), &exact);
                    assert!(
                        difference <= bound,
                        "{difference} off: {blur:?} on {picture:?}"
                    );
                }
            }
        }
    }
}

/// Only some rows are blurred across, so the error depends on where an edge falls between them.
#[test]
fn blur_of_an_edge_is_near_the_exact_gaussian_at_every_phase() {
    for sigma in [2.3, 3.4, 4.5, 5.6, 16.0] {
        let blur = Blur {
            sigma: [sigma; 2],
            repeat_edges: true,
            ..Blur::default()
        };
        for edge in 60..76 {
            let rows = (0..140).map(|y| {
                if y < edge {
                    Color::WHITE
                } else {
                    Color::TRANSPARENT
                }
            });
            let picture = Pixmap::from_colors(1, 140, rows.collect()).unwrap();
            assert!(largest_difference(&blurred(&picture, blur), &exact_blur(&picture, blur)) <= 1);
        }
    }
}

#[test]
fn blur_keeps_a_flat_picture_flat() {
    let mut picture = Pixmap::new(37, 90).unwrap();
    picture.fill(Color::new(255, 1, 128, 254));
    for sigma in [0.7, 3.0, 30.0, 5e3, f32::INFINITY] {
        let blur = Blur {
            sigma: [sigma; 2],
            repeat_edges: true,
            ..Blur::default()
        };
        assert!(blurred(&picture, blur) == picture, "sigma {sigma}");
    }
}

#[test]
fn kernels_read_and_write_only_their_area() {
    let (picture, area) = (harsh_picture(50, 40), Rectangle::new(5, 7, 19, 21));
    let mut part = Pixmap::new(19, 21).unwrap();
    picture.read(area, part.pixels_mut()).unwrap();
    let rows = [[0.3, 0.9, -0.4, 0.2, 0.1]; 4];
    let run = |level, picture: &mut Pixmap, area| {
        Blur {
            sigma: [3.0; 2],
            ..Blur::default()
        }
        .apply(level, picture.into(), area);
        filter::color_matrix(level, picture.into(), area, rows);
        filter::multiply(level, picture.into(), area, [0.2, 0.4, 0.6, 0.8]);
    };
    run(SimdLevel::best(), &mut part, Rectangle::new(0, 0, 19, 21));
    let mut expected = picture.clone();
    expected.write(area, part.pixels()).unwrap();
    assert!(at_every_level(&picture, |level, result| run(level, result, area)) == expected);
}

#[test]
fn color_filters_follow_their_formulas() {
    let filtered = |filter: ColorFilter, color: Color| {
        let texture = texel(color);
        filter.apply_to(&texture).unwrap();
        texture.to_pixmap().pixels()[0].to_array()
    };
    let (half_orange, glow) = (Color::new(100, 50, 0, 100), Color::new(200, 90, 30, 0));
    let tint = ColorFilter::Tint(Color::new(255, 51, 255, 102));
    assert_eq!(filtered(tint, half_orange), [40, 4, 0, 40]);
    // 0.2126 + 0.7152 / 2
    assert_eq!(
        filtered(ColorFilter::saturation(0.0), half_orange),
        [57, 57, 57, 100]
    );
    assert_eq!(
        filtered(ColorFilter::levels(0.25, 0.75), half_orange),
        [100, 50, 0, 100]
    );
    assert_eq!(
        filtered(ColorFilter::levels(0.5, 1.0), half_orange),
        [100, 0, 0, 100]
    );
    for color in [half_orange, glow, Color::TRANSPARENT] {
        assert_eq!(
            filtered(ColorFilter::saturation(1.0), color),
            color.to_array()
        );
        assert_eq!(filtered(ColorFilter::default(), color), color.to_array());
    }
}
