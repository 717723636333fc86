//! Asset names, and the file names that they match.

use cna_core::{Error, Result};

/// `name` as a path from the root, with forward slashes and no `.` or `..`. It is read from
/// `folder`, which is such a path too.
pub(crate) fn resolve(folder: &str, name: &str) -> Result<String> {
    let outside = || Error::AssetOutsideRoot(name.to_owned());
    // A colon starts a drive, a stream or a URL.
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// The folder that a path is in.
pub(crate) fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The paths that `path` may stand for: itself, then with each extension.
pub(crate) fn candidates(path: &str, extensions: &[&str]) -> Vec<String> {
    let extended = extensions
        .iter()
        .map(|extension| format!("{path}.{extension}"));
    std::iter::once(path.to_owned()).chain(extended).collect()
}

/// What all spellings of a path share.
pub(crate) fn fold_case(path: &str) -> String {
    path.to_lowercase()
}
