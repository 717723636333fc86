use cna_core::PresentationMode::{self, *};
use cna_core::{Presentation, vec2};

fn fit(mode: PresentationMode, window: (u32, u32)) -> Presentation {
    Presentation::new(mode, Presentation::DEFAULT_SIZE, window).unwrap()
}

#[test]
fn each_mode_in_a_wide_and_a_tall_window() {
    for (mode, window, logical, picture) in [
        (
            Letterbox,
            (1280, 720),
            (800, 480),
            [40.0, 0.0, 1200.0, 720.0],
        ),
        (
            Letterbox,
            (600, 800),
            (800, 480),
            [0.0, 220.0, 600.0, 360.0],
        ),
        (
            Overscan,
            (1280, 720),
            (800, 480),
            [0.0, -24.0, 1280.0, 768.0],
        ),
        (
            Overscan,
            (600, 800),
            (800, 480),
            [-366.67, 0.0, 1333.33, 800.0],
        ),
        (Stretch, (1280, 720), (800, 480), [0.0, 0.0, 1280.0, 720.0]),
        (Stretch, (600, 800), (800, 480), [0.0, 0.0, 600.0, 800.0]),
        (
            NativeBackBuffer,
            (1280, 720),
            (1280, 720),
            [0.0, 0.0, 1280.0, 720.0],
        ),
        (
            NativeBackBuffer,
            (600, 800),
            (600, 800),
            [0.0, 0.0, 600.0, 800.0],
        ),
        (
            FixedHeightDynamicWidth,
            (1280, 720),
            (853, 480),
            [0.0, 0.0, 1280.0, 720.0],
        ),
        (
            FixedHeightDynamicWidth,
            (600, 800),
            (360, 480),
            [0.0, 0.0, 600.0, 800.0],
        ),
        (
            IntegerScale,
            (1921, 1080),
            (800, 480),
            [160.0, 60.0, 1600.0, 960.0],
        ),
        (
            IntegerScale,
            (600, 800),
            (800, 480),
            [0.0, 220.0, 600.0, 360.0],
        ),
    ] {
        let fitted = fit(mode, window);
        let shown = fitted.picture();
        let mut pairs = [shown.x, shown.y, shown.width, shown.height]
            .into_iter()
            .zip(picture);
        assert!(
            pairs.all(|(a, b)| (a - b).abs() < 0.01),
            "{mode:?} {window:?}: {shown:?}"
        );
        assert_eq!(fitted.logical_size(), logical, "{mode:?} {window:?}");
        assert_eq!(fitted.is_pixelated(), mode == IntegerScale);
    }
}

#[test]
fn a_window_point_maps_to_logical_pixels_and_back() {
    for (mode, expected) in [
        (Letterbox, vec2(40.0, 60.0)),
        (Overscan, vec2(62.5, 71.25)),
        (Stretch, vec2(62.5, 60.0)),
        (NativeBackBuffer, vec2(100.0, 90.0)),
        (FixedHeightDynamicWidth, vec2(66.67, 60.0)),
    ] {
        let fitted = fit(mode, (1280, 720));
        let logical = fitted.window_to_logical((100.0, 90.0)).unwrap();
        assert!(logical.abs_diff_eq(expected, 0.05), "{mode:?}: {logical}");
        assert!(
            fitted
                .logical_to_window(logical)
                .abs_diff_eq(vec2(100.0, 90.0), 1e-3)
        );
    }
}

#[test]
fn bars_and_far_edges_have_no_logical_point() {
    let fitted = fit(Letterbox, (1280, 720));
    assert_eq!(fitted.window_to_logical((40.0, 0.0)), Some(vec2(0.0, 0.0)));
    for outside in [(39.9, 10.0), (1240.0, 10.0), (100.0, 720.0)] {
        assert_eq!(fitted.window_to_logical(outside), None);
    }
    assert_eq!(
        fitted.window_to_logical_unbounded((10.0, 0.0)),
        vec2(-20.0, 0.0)
    );
}

#[test]
fn any_window_gives_a_legal_back_buffer_or_none() {
    for mode in PresentationMode::ALL {
        assert_eq!(Presentation::new(mode, (800, 480), (0, 720)), None);
        for window in [(1, 1), (1, 100_000), (100_000, 1)] {
            let (width, height) = fit(mode, window).logical_size();
            cna_core::Pixmap::check_size(width, height).unwrap();
        }
    }
}
