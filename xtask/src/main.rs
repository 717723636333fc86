//! The workspace's commands. `cargo xtask --help` lists them.

mod args;
mod backend;
mod bench;
mod lint;
mod native;
mod render;
mod run;
mod shell;
mod test;
mod tools;

use anyhow::{Result, bail};
use clap::Parser;

use args::{Cli, Task};

fn main() -> Result<()> {
    let Cli { task, install } = Cli::parse();
    match task {
        Task::Test(args) => test::run(&args, install),
        Task::Render(args) => render::run(&args, install),
        Task::Run(args) => run::natively(&args, install),
        Task::Dist(args) => bail!("cannot package {} yet", args.example),
        Task::Bench(args) => bench::run(&args, install),
        Task::Lint(args) => lint::run(&args, install),
    }
}
