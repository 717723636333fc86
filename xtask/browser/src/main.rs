//! The browser half of `cargo xtask run` and `cargo xtask dist`.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use cna_browser::{BrowserKind, Launch, STRICT_POLICY, Site, Wasm, target_dir, write_watcher};
use serde_json::Value;

/// The port that is tried first, so that an open tab and its saved games outlive a rebuild.
const USUAL_PORT: u16 = 8000;

#[derive(Parser)]
struct Cli {
    example: String,
    backend: String,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Dist,
    Serve,
    Step {
        browser: BrowserKind,
        frames: u32,
        screenshot: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let wasm = Wasm::package("cna")
        .example(&cli.example)
        .feature(&cli.backend);
    let build = |wasm: Wasm, purpose: &str| {
        let name = format!("{}-{}", cli.example, cli.backend);
        let folder = target_dir().join(purpose).join(name);
        wasm.build_page(&folder).map(|()| folder)
    };
    match &cli.task {
        Task::Dist => println!("{}", build(wasm.release(), "dist")?.display()),
        Task::Serve => {
            let site = Site::new(build(wasm.release(), "dist")?);
            let server = site.clone().serve(USUAL_PORT).or_else(|_| site.serve(0))?;
            println!("Open {} and press Ctrl+C here to stop.", server.url(""));
            loop {
                thread::park();
            }
        }
        Task::Step {
            browser,
            frames,
            screenshot,
        } => {
            let picture = step(&build(wasm, "web")?, *browser, *frames)?;
            if let Some(file) = screenshot {
                fs::write(file, picture)?;
                println!("Saved frame {frames} to {}", file.display());
            }
        }
    }
    Ok(())
}

/// Has the game take its steps, and returns a PNG file of its last picture.
fn step(folder: &Path, kind: BrowserKind, frames: u32) -> Result<Vec<u8>> {
    let page = fs::read_to_string(folder.join("index.html"))?
        .replace("<html", &format!("<html data-cna-frames=\"{frames}\""))
        .replace("<script", "<script src=\"watch.js\"></script><script");
    fs::write(folder.join("index.html"), page)?;
    write_watcher(folder)?;
    let site = Site::new(folder).header("Content-Security-Policy", STRICT_POLICY);
    let server = site.serve(0)?;
    let launch = Launch {
        viewport: (1920, 1080),
        ..Launch::new(kind)
    };
    let browser = launch.start()?;
    browser.goto(&server.url(""))?;
    // Short waits, so that a long run never meets the limit on one script.
    let wait = "for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
                return [window.problems, document.querySelector('[data-cna-ended]')]";
    loop {
        let (problems, frame): (Vec<String>, Value) =
            serde_json::from_value(browser.eval(wait, &[])?)?;
        ensure!(problems.is_empty(), "{}", problems.join("\n"));
        if !frame.is_null() {
            browser.eval(wait, &[])?;
            return browser.screenshot_of(&frame);
        }
    }
}
