//! `cargo xtask stranger`: uses the crates as someone else's project would.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::args::StrangerArgs;
use crate::backend::Backend;
use crate::shell::{self, Run};
use crate::{native, web};

/// A gold square from (16, 16) to (48, 48) on blue. `CRATE` stands for the crate under test.
const GAME: &str = "use CRATE::*;

struct Square(Texture2D);

impl Game for Square {
    fn draw(&mut self, context: &mut Context) -> GameResult {
        context.device().clear(Color::BLUE)?;
        SpriteBatch::begin(context.device()).draw(&self.0, Rectangle::new(16, 16, 32, 32));
        Ok(())
    }
}

fn main() -> GameResult {
    run(Settings::new(\"Square\").size(64, 64), |_| {
        Ok(Square(Texture2D::from_colors(2, 2, [Color::GOLD; 4])?))
    })
}
";

/// How far an engine's filtering may be from XNA's, in each channel.
const ENGINE_BOUND: u8 = 3;

/// Where a project gets the crates from.
enum Source {
    /// The checkout's last commit.
    Git,
    /// The unpacked output of `cargo package`, by crate name.
    Packages(Vec<(String, PathBuf)>),
}

pub(crate) fn run(args: &StrangerArgs, install: bool) -> Result<()> {
    // Outside the checkout, so that neither its Cargo settings nor its profiles apply.
    let folder = tempfile::Builder::new().prefix("cna-stranger").tempdir()?;
    let folder = folder.path();
    for source in [Source::Git, package(folder)?] {
        for backend in args.backend.to_vec() {
            try_crate(folder, &source, &format!("cna-{backend}"), backend, install)?;
            if backend == Backend::Software {
                try_crate(folder, &source, "cna", backend, install)?;
            }
        }
    }
    Ok(())
}

fn package(folder: &Path) -> Result<Source> {
    let mut names = Vec::new();
    for entry in fs::read_dir(shell::root().join("crates"))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    shell::cargo()
        .current_dir(shell::root())
        .args([
            "package",
            "--quiet",
            "--no-verify",
            "--allow-dirty",
            "--exclude-lockfile",
            "--target-dir",
        ])
        .arg(folder)
        .args(names.iter().map(|name| format!("--package={name}")))
        .run()?;
    let unpack = |name: String| {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        Command::new("tar")
            .current_dir(folder)
            .args(["-xzf", &format!("package/{stem}.crate")])
            .read()?;
        Ok((name, folder.join(stem)))
    };
    names
        .into_iter()
        .map(unpack)
        .collect::<Result<_>>()
        .map(Source::Packages)
}

fn try_crate(
    folder: &Path,
    source: &Source,
    name: &str,
    backend: Backend,
    install: bool,
) -> Result<()> {
    // One project folder and one target folder, so that other people's crates are built once.
    let project = folder.join("square");
    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("Cargo.toml"), manifest(source, name))?;
    fs::write(
        project.join("src/main.rs"),
        GAME.replace("CRATE", &name.replace('-', "_")),
    )?;
    let picture = project.join("square.png");
    match backend.browser(None) {
        Some(browser) => web::program("cna-browser", Some(browser), install)?
            .args(["square", backend.name(), "--project"])
            .arg(&project)
            .args(["step", &browser.to_string(), "1"])
            .arg(&picture)
            .run()?,
        None => native::cargo(&[backend], install)?
            .current_dir(&project)
            .args(["run", "--quiet"])
            .env("CNA_FRAMES", "1")
            .env("CNA_SCREENSHOT", &picture)
            .run()?,
    }
    let route = if matches!(source, Source::Git) {
        "git"
    } else {
        "its package"
    };
    check_picture(&picture).with_context(|| format!("{name}, from {route}"))?;
    println!("ok      {name} draws a sprite, from {route}");
    fs::remove_file(project.join("Cargo.lock"))?;
    Ok(fs::remove_file(picture)?)
}

fn manifest(source: &Source, name: &str) -> String {
    let features = if name == "cna" { "[]" } else { "['host']" };
    let (origin, patches) = match source {
        Source::Git => (
            format!("git = 'file://{}'", shell::root().display()),
            String::new(),
        ),
        Source::Packages(packages) => {
            let patch =
                |(name, path): &(String, PathBuf)| format!("{name}.path = '{}'\n", path.display());
            (
                format!("version = '{}'", env!("CARGO_PKG_VERSION")),
                packages.iter().map(patch).collect(),
            )
        }
    };
    format!(
        "[package]\nname = 'square'\nedition = '2024'\n\n[profile.dev]\ndebug = false\n\n\
         [dependencies]\n{name} = {{ {origin}, features = {features} }}\n\n[patch.crates-io]\n{patches}"
    )
}

fn check_picture(path: &Path) -> Result<()> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let mut bytes = vec![
        0;
        reader
            .output_buffer_size()
            .context("the picture is too large")?
    ];
    let frame = reader.next_frame(&mut bytes)?;
    let (width, height) = (frame.width as usize, frame.height as usize);
    // A page scales the picture to its window, so look at fractions of it.
    let pixel =
        |x: usize, y: usize| &bytes[y * frame.line_size + x * frame.color_type.samples()..][..3];
    let (middle, above) = (pixel(width / 2, height / 2), pixel(width / 2, height / 8));
    let is_near = |found: &[u8], wanted: [u8; 3]| {
        found
            .iter()
            .zip(wanted)
            .all(|(a, b)| a.abs_diff(b) <= ENGINE_BOUND)
    };
    ensure!(
        is_near(middle, [255, 215, 0]) && is_near(above, [0, 0, 255]),
        "expected gold on blue, but found {middle:?} on {above:?}"
    );
    Ok(())
}
