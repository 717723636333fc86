//! Writes the tests' sample files to `corpus/`, for the fuzzers to start from.

#[path = "../tests/content/fixtures.rs"]
mod fixtures;

fn main() -> std::io::Result<()> {
    for (index, (fuzzer, bytes)) in fixtures::samples().into_iter().enumerate() {
        let folder = format!("{}/corpus/{fuzzer}", env!("CARGO_MANIFEST_DIR"));
        std::fs::create_dir_all(&folder)?;
        std::fs::write(format!("{folder}/sample-{index}"), bytes)?;
    }
    Ok(())
}
