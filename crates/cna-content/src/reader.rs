use cna_core::Result;

use crate::format::Format;

/// Reads little-endian values, and says where a file ends too soon.
pub(crate) struct Reader<'a> {
    format: Format,
    rest: &'a [u8],
    length: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(format: Format, bytes: &'a [u8]) -> Self {
        Self {
            format,
            rest: bytes,
            length: bytes.len(),
        }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| {
            self.format.error(format!(
                "the data is cut short: {count} bytes are needed at offset {}, but {} are left",
                self.length - self.rest.len(),
                self.rest.len()
            ))
        })
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub(crate) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}
