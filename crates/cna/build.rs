//! In the repository, lists the manual's pages so that their Rust blocks run as doctests.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    let mut pages = Vec::new();
    if root.join("crates/cna-core").is_dir() {
        println!("cargo::rerun-if-changed=../../docs");
        pages.push(root.join("README.md"));
        for entry in fs::read_dir(root.join("docs"))? {
            pages.push(entry?.path());
        }
    }
    pages.retain(|page| page.is_file() && page.extension() == Some("md".as_ref()));
    let module = |page: &PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase().replace(['-', '.', ' '], "_");
        format!("#[doc = include_str!({page:?})] mod {name}_md {{}}\n")
    };
    let out = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("manual.rs");
    fs::write(out, pages.iter().map(module).collect::<String>())
}
