//! The plain fields of the file: whole numbers, floats, text and byte strings.

use super::error::FormatError::{self, Damaged, OverLimit};
use crate::ghost::limits::MAX_TEXT_BYTES;
use crate::ghost::text::plain_text;

#[derive(Clone, Debug, Default)]
pub(crate) struct FieldWriter(pub Vec<u8>);

impl FieldWriter {
    /// Seven bits a byte, lowest first; the top bit says that more follow.
    pub fn whole(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    pub fn float(&mut self, value: f32) {
        self.0.extend(value.to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.whole(bytes.len() as u64);
        self.0.extend(bytes);
    }

    pub fn section(&mut self, tag: u64, fill: impl FnOnce(&mut Self)) {
        let mut section = Self::default();
        fill(&mut section);
        self.whole(tag);
        self.bytes(&section.0);
    }
}

pub(crate) struct FieldReader<'a>(pub &'a [u8]);

impl<'a> FieldReader<'a> {
    const CUT_SHORT: FormatError = Damaged("a field is cut short");

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let (array, rest) = self.0.split_first_chunk().ok_or(Self::CUT_SHORT)?;
        self.0 = rest;
        Ok(*array)
    }

    pub fn whole(&mut self) -> Result<u64, FormatError> {
        let mut value = 0;
        for shift in (0..63).step_by(7) {
            let [byte] = self.array()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Damaged("a number is too long"))
    }

    /// A length or an index. One that is too large for the platform is too large for any check.
    pub fn count(&mut self) -> Result<usize, FormatError> {
        Ok(usize::try_from(self.whole()?).unwrap_or(usize::MAX))
    }

    /// A tolerance or a grid step.
    pub fn size(&mut self) -> Result<f32, FormatError> {
        Some(f32::from_le_bytes(self.array()?))
            .filter(|size| size.is_finite() && *size >= 0.0)
            .ok_or(Damaged("a tolerance is negative or not finite"))
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], FormatError> {
        let length = self.count()?;
        let (bytes, rest) = self.0.split_at_checked(length).ok_or(Self::CUT_SHORT)?;
        self.0 = rest;
        Ok(bytes)
    }

    pub fn text(&mut self) -> Result<String, FormatError> {
        let bytes = self.bytes()?;
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(OverLimit("a name longer than 255 bytes"));
        }
        let text = std::str::from_utf8(bytes).map_err(|_| Damaged("a name is not UTF-8"))?;
        Ok(plain_text(text))
    }
}
