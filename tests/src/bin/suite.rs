//! Runs the suite, or draws a scene file, on a native renderer. `cargo xtask` calls this.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::{Parser, Subcommand};
use cna_core::render::Renderer;
use cna_core::{GraphicsDevice, ImageAlpha};
use cna_raster::Rasterizer;
use cna_software::SoftwareRenderer;
use cna_tests::{Backend, Runner, SceneFile, View, all_cases};

#[derive(Parser)]
struct Cli {
    #[arg(long)]
    backend: Backend,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Check {
        #[arg(long)]
        scenes: Option<PathBuf>,
        #[arg(long)]
        long: bool,
        filter: Option<String>,
    },
    Render {
        scenes: PathBuf,
        out: PathBuf,
        #[arg(long)]
        threads: Option<usize>,
        #[arg(long)]
        repeat: Option<NonZeroUsize>,
    },
}

fn main() -> Result<()> {
    let Cli { backend, task } = Cli::parse();
    match task {
        Task::Check {
            scenes,
            long,
            filter,
        } => {
            let mut cases = all_cases();
            if let Some(path) = scenes {
                cases.extend(SceneFile::load(path)?.cases());
            }
            let runner = Runner {
                filter,
                long,
                ..Runner::new(View::stored(backend))
            };
            runner.run(&cases, |case| case.capture(renderer(backend, None)?))
        }
        Task::Render {
            scenes,
            out,
            threads,
            repeat,
        } => render(&scenes, &out, repeat, || renderer(backend, threads)),
    }
}

fn renderer(backend: Backend, threads: Option<usize>) -> Result<Box<dyn Renderer>> {
    Ok(match (backend, threads) {
        (Backend::Software, None) => Box::new(SoftwareRenderer::new()),
        (Backend::Software, Some(threads)) => Box::new(SoftwareRenderer::with_rasterizer(
            Rasterizer::new().with_threads(threads),
        )),
        _ => bail!("this build has no {} renderer", backend.name()),
    })
}

fn render(
    scenes: &Path,
    out: &Path,
    repeat: Option<NonZeroUsize>,
    renderer: impl Fn() -> Result<Box<dyn Renderer>>,
) -> Result<()> {
    let file = SceneFile::load(scenes)?;
    std::fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    for scene in file.scenes() {
        let (width, height) = scene.size();
        let device = GraphicsDevice::from_boxed(renderer()?, width, height)?;
        let mut draw = scene.prepare(&device)?;
        let mut times = Vec::new();
        for _ in 0..repeat.map_or(1, NonZeroUsize::get) {
            let start = Instant::now();
            draw().with_context(|| format!("scene {:?}", scene.name()))?;
            device.present()?;
            // A renderer may put work off until its pixels are asked for.
            device.with_back_buffer(|_| ())?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        if repeat.is_some() {
            times.sort_by(f64::total_cmp);
            println!("{} {:.4}", scene.name(), times[times.len() / 2]);
        }
        let path = out.join(format!("{}.png", scene.name()));
        device
            .read_back_buffer()?
            .save_png_with(path, ImageAlpha::Raw)?;
    }
    Ok(())
}
