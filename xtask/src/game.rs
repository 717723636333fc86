//! The whole-game checks and benchmark: real windows, and the platformer on every renderer.

use std::num::NonZeroU32;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::args::{BenchArgs, RunArgs};
use crate::backend::{Backend, Browser};
use crate::shell::{self, Run};
use crate::tools::{install_or_explain, require_program};
use crate::{run, web};

/// The example, and the filter that selects its check or its timing.
pub(crate) const PLATFORMER: &str = "platformer";
const PICTURE: &str = "docs/images/platformer.png";
const PICTURE_FRAME: u32 = 120;
/// Twice the bound of one draw, as for any scene whose draws overlap.
const TOLERANCE: &str = "6";
const TIMED_FRAMES: &str = "600";
/// Scale factors that open the platformer's window at these sizes, on X11.
const WINDOWS: [(&str, &str); 2] = [("1280x720", "1"), ("scaled to 1920x1080", "1.5")];

/// The desktop host's tests with real keys and clicks, each under an X server of its own.
pub(crate) fn test_windows(install: bool) -> Result<()> {
    require_program("Xvfb", &["xvfb"], install)?;
    require_program("xdotool", &["xdotool"], install)?;
    require_program("openbox", &["openbox"], install)?;
    require_x11_libraries(install)?;
    // Naming no package keeps the features, and so the builds, of plain `cargo test`.
    shell::cargo()
        .args(["build", "--quiet", "--example=probe"])
        .run()?;
    shell::cargo()
        .args(["test", "--quiet", "--test=window", "--", "--ignored"])
        .run()
}

/// Checks that the platformer looks as it does in the README.
pub(crate) fn test_picture(
    backend: Backend,
    browser: Option<Browser>,
    install: bool,
) -> Result<()> {
    let folder = shell::root().join("target/platformer");
    std::fs::create_dir_all(&folder)?;
    let actual = folder.join(format!("{backend}.png"));
    // A copy, because a failure leaves its pictures beside the reference.
    let reference = folder.join(format!("{backend}-expected.png"));
    std::fs::copy(shell::root().join(PICTURE), &reference)?;
    let args = RunArgs {
        example: PLATFORMER.into(),
        backend,
        browser,
        frames: NonZeroU32::new(PICTURE_FRAME),
        screenshot: Some(actual.clone()),
        features: None,
    };
    run::run(&args, install)?;
    shell::cargo()
        .args(["run", "--quiet", "--example=compare", "--"])
        .args([actual, reference])
        .arg(TOLERANCE)
        .env_remove("CNA_UPDATE_SCREENSHOTS")
        .run()
}

/// Times the title screen, where the game plays itself, in a real window or page.
pub(crate) fn bench(args: &BenchArgs, install: bool) -> Result<()> {
    let mut rows = Vec::new();
    for backend in args.backend.to_vec() {
        if let Some(browser) = backend.browser(args.browser) {
            let mut page = web::program("cna-browser", Some(browser), install)?;
            page.args([
                PLATFORMER,
                backend.name(),
                "time",
                &browser.to_string(),
                TIMED_FRAMES,
            ]);
            rows.push((format!("{backend} in {browser}"), page.read()?));
            continue;
        }
        let windows = if run::has_display() {
            &WINDOWS[..1]
        } else {
            &WINDOWS
        };
        for (size, scale) in windows {
            let mut example = run::example(PLATFORMER, backend, true, install)?;
            example
                .env("CNA_FRAMES", TIMED_FRAMES)
                .env("WINIT_X11_SCALE_FACTOR", scale);
            rows.push((
                format!("{backend}, {size}"),
                with_display(example, install)?.read()?,
            ));
        }
    }
    println!(
        "\nThe platformer. A window's time is update, draw and present; a page's is its script.\n"
    );
    for (route, summary) in &rows {
        println!("{route:<32}{summary}");
    }
    args.json
        .as_deref()
        .map_or(Ok(()), |path| add_to_report(path, &rows, args))
}

/// winit loads these when a window opens. A machine without a desktop may lack them.
fn require_x11_libraries(install: bool) -> Result<()> {
    let known = Command::new("/sbin/ldconfig").arg("-p").read()?;
    let libraries = [
        "libxkbcommon-x11.so",
        "libX11-xcb.so",
        "libXcursor.so",
        "libXi.so",
    ];
    let packages = ["libxkbcommon-x11-0", "libx11-xcb1", "libxcursor1", "libxi6"];
    let missing = libraries
        .into_iter()
        .find(|library| !known.contains(library));
    missing.map_or(Ok(()), |library| {
        install_or_explain(library, &packages, install)
    })
}

fn with_display(command: Command, install: bool) -> Result<Command> {
    if run::has_display() {
        return Ok(command);
    }
    require_x11_libraries(install)?;
    let mut wrapper = Command::new(require_program("xvfb-run", &["xvfb", "xauth"], install)?);
    wrapper.args(["--auto-servernum", "--server-args=-screen 0 1920x1080x24"]);
    wrapper.arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapper.env(name, value),
            None => wrapper.env_remove(name),
        };
    }
    Ok(wrapper)
}

fn add_to_report(path: &Path, rows: &[(String, String)], args: &BenchArgs) -> Result<()> {
    // With no filter, the other sections have just written the file.
    let mut report = match args.filter {
        None => serde_json::from_slice(&std::fs::read(path)?)?,
        Some(_) => json!({}),
    };
    let entry = |(route, summary): &(String, String)| {
        let numbers: Vec<f64> = summary
            .split(' ')
            .filter_map(|word| word.parse().ok())
            .collect();
        json!({ "route": route, "median_ms": numbers.get(1), "p95_ms": numbers.get(2), "hz": numbers.get(3) })
    };
    report[PLATFORMER] = rows.iter().map(entry).collect::<Value>();
    std::fs::write(path, serde_json::to_string_pretty(&report)?)
        .with_context(|| format!("cannot write {}", path.display()))
}
