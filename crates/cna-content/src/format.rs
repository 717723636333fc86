use std::panic::{AssertUnwindSafe, catch_unwind};

use cna_core::{Error, Result};

/// A file format's name, which starts its errors.
#[derive(Clone, Copy)]
pub(crate) struct Format(pub(crate) &'static str);

impl Format {
    pub(crate) fn error(self, problem: impl ToString) -> Error {
        Error::Content {
            format: self.0,
            problem: problem.to_string(),
        }
    }

    pub(crate) fn fail<T>(self, problem: impl ToString) -> Result<T> {
        Err(self.error(problem))
    }

    /// Calls a library that trusts some of a file's numbers, and can panic on a damaged one.
    pub(crate) fn guard<T>(self, read: impl FnOnce() -> T) -> Result<T> {
        catch_unwind(AssertUnwindSafe(read)).map_err(|_| self.error("its data is damaged"))
    }

    /// The error for a file whose loader was compiled out.
    pub(crate) fn needs_feature<T>(self, feature: &str) -> Result<T> {
        self.fail(format!(
            "loading it needs the `{feature}` feature of cna-content"
        ))
    }

    /// A file's text, without its byte order mark.
    pub(crate) fn text(self, bytes: &[u8]) -> Result<&str> {
        match str::from_utf8(bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}')),
            Err(error) => self.fail(format!("the file must be saved as UTF-8: {error}")),
        }
    }
}
