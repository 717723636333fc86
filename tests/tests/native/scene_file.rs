//! Scene files, from disk and from memory.

use std::path::{Path, PathBuf};
use std::process::Command;

use cna_core::{Color, ImageAlpha, Pixmap};
use cna_tests::{Backend, Files, SceneFile, View, art};

use crate::software_device;

const SCENES: &str = r#"[{
    "name": "masked", "size": [4, 1], "clear": [10, 20, 30, 40], "reference": "right.png",
    "batches": [{
        "sort": "Immediate", "scissor": [0, 0, 3, 1], "transform": [1, 0, 0, 1, 1, 0],
        "sampler": {"filter": "Point", "address_u": "Mirror", "address_v": "Clamp"},
        "blend": {"color": ["One", "One", "Add"], "alpha": ["One", "Zero", "Max"], "write": "RA"},
        "draws": [{"texture": "../art/ramp.png", "position": [0, 0], "effects": ["FlipHorizontally"]}]
    }]
}]"#;

fn right_picture() -> Pixmap {
    let colors = [
        [10, 20, 30, 40],
        [110, 20, 30, 255],
        [60, 20, 30, 255],
        [10, 20, 30, 40],
    ];
    Pixmap::from_colors(4, 1, colors.map(Color::from).into()).unwrap()
}

/// Writes the scene file as an editor on Windows would, and returns its path.
fn write_files(test: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test);
    for folder in ["art", "scenes"] {
        std::fs::create_dir_all(root.join(folder)).unwrap();
    }
    let ramp = art::picture(3, 1, |x, _| Color::rgb(50 * x as u8, 99, 99));
    ramp.save_png(root.join("art/ramp.png")).unwrap();
    right_picture()
        .save_png_with(root.join("scenes/right.png"), ImageAlpha::Raw)
        .unwrap();
    let path = root.join("scenes/scenes.json");
    std::fs::write(&path, format!("\u{feff}{}", SCENES.replace('\n', "\r\n"))).unwrap();
    path
}

#[test]
fn a_scene_drawn_from_bytes_meets_the_reference_on_disk() {
    let on_disk = SceneFile::load(write_files("bytes")).unwrap();
    let in_memory = SceneFile::from_bytes(SCENES.as_bytes(), &on_disk.files().unwrap()).unwrap();
    let device = software_device((4, 1));
    in_memory.cases()[0].draw(&device).unwrap();
    let expectation = on_disk.cases()[0]
        .expect(&View::stored(Backend::Software))
        .unwrap();
    expectation
        .check(&device.read_back_buffer().unwrap())
        .unwrap();
    assert!(expectation.check(&art::solid(4, 1, Color::RED)).is_err());
}

#[test]
fn render_saves_the_stored_bytes_and_prints_a_time() {
    let scenes = write_files("render");
    let out = scenes.with_file_name("out");
    let mut command = Command::new(env!("CARGO_BIN_EXE_suite"));
    command.args(["--backend=software", "render", "--repeat=3", "--threads=2"]);
    let output = command.args([&scenes, &out]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let line = String::from_utf8(output.stdout).unwrap();
    assert!(
        line.trim()
            .strip_prefix("masked ")
            .unwrap()
            .parse::<f64>()
            .is_ok(),
        "{line}"
    );
    assert_eq!(
        Pixmap::load(out.join("masked.png"), ImageAlpha::Raw).unwrap(),
        right_picture()
    );
}

#[test]
fn a_mistake_is_named() {
    for (right, wrong, cause) in [
        ("Immediate", "Soon", "\"Soon\" is none of Deferred"),
        ("\"RA\"", "\"RX\"", "\"X\" is none of R"),
        ("\"scissor\"", "\"scisor\"", "unknown field `scisor`"),
        ("[4, 1]", "[4, 0]", "size 4x0"),
        ("\"masked\"", "\"../masked\"", "not a plain file name"),
        ("ramp.png", "lost.png", "lost.png"),
    ] {
        let json = SCENES.replace(right, wrong);
        let error = SceneFile::from_bytes(json.as_bytes(), &Files::new())
            .err()
            .unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}
