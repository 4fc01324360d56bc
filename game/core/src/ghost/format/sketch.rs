//! The section in which a saved lap keeps a sketch of its level. A `Ghost` does not hold it.

use super::error::FormatError;
use super::fields::FieldWriter;
use super::layout::tag;
use super::read::Sections;
use crate::ghost::Ghost;
use std::sync::Arc;

impl Ghost {
    /// The contents of a `.ghost` file, with these bytes as its sketch.
    pub(crate) fn to_bytes_with_sketch(&self, sketch: &[u8]) -> Vec<u8> {
        let mut file = FieldWriter(self.to_bytes());
        file.0.truncate(file.0.len() - size_of::<u32>());
        file.whole(tag::SKETCH);
        file.bytes(sketch);
        let checksum = crc32fast::hash(&file.0);
        file.0.extend(checksum.to_le_bytes());
        file.0
    }

    /// Reads a file's sketch, and its ghost without the moving parts and the platforms.
    pub(crate) fn route_and_sketch(bytes: &[u8]) -> Result<(Self, Option<&[u8]>), FormatError> {
        let mut sections = Sections::of_file(bytes)?;
        sections.parts = None;
        sections.platforms = None;
        let sketch = sections.sketch;
        Ok((Self(Arc::new(sections.decode()?)), sketch))
    }
}
