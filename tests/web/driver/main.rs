//! The browser half of `cargo xtask test` and `cargo xtask render`.

mod check;
mod download;
mod page_tests;
mod render;
mod session;
mod sheets;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};
use cna_browser::BrowserKind;
use cna_tests::Backend;

#[derive(Parser)]
struct Cli {
    backend: Backend,
    browser: BrowserKind,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Only builds the test page.
    Build,
    Check(check::Options),
    Download,
    Render {
        scenes: PathBuf,
        out: PathBuf,
        #[arg(long)]
        repeat: Option<usize>,
    },
}

fn main() -> Result<()> {
    let Cli {
        backend,
        browser,
        task,
    } = Cli::parse();
    match task {
        Task::Build => session::build_page(backend, false),
        Task::Download => download::check(backend, browser),
        Task::Check(options) => check::run(backend, browser, &options),
        Task::Render {
            scenes,
            out,
            repeat,
        } => render::run(backend, browser, &scenes, &out, repeat),
    }
}
