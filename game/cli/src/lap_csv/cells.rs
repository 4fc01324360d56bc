//! Splits lines into cells.

use super::lines::MAX_LINE_BYTES;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// Fed a line at a time, because the `csv` crate's own line numbers miss blank lines and CR.
pub struct Splitter {
    pub delimiter: u8,
    reader: Reader,
    /// The cells of the record so far, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// The record that begins at `line`, or `None` if a quoted cell goes on to the next line.
    pub fn begin(&mut self, line: &str) -> Option<Vec<String>> {
        self.reader.reset();
        self.bytes.clear();
        self.ends.clear();
        if line.is_empty() {
            return Some(Vec::new());
        }
        self.resume(line)
    }

    /// Goes on with a record that is still open.
    pub fn resume(&mut self, line: &str) -> Option<Vec<String>> {
        let input = [line.as_bytes(), b"\n"].concat();
        let (bytes, ends) = (self.bytes.len(), self.ends.len());
        self.bytes.resize(bytes + input.len(), 0);
        self.ends.resize(ends + input.len(), 0);
        let (result, _, new_bytes, new_ends) =
            self.reader
                .read_record(&input, &mut self.bytes[bytes..], &mut self.ends[ends..]);
        self.bytes.truncate(bytes + new_bytes);
        self.ends.truncate(ends + new_ends);
        (result == ReadRecordResult::Record).then(|| self.cells())
    }

    pub fn is_overlong(&self) -> bool {
        self.bytes.len() > MAX_LINE_BYTES
    }

    /// Trimmed. Where spaces separate them, a run of spaces counts once.
    fn cells(&self) -> Vec<String> {
        let starts = [0].iter().chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| String::from_utf8_lossy(&self.bytes[start..end]))
            .map(|cell| cell.trim().trim_matches('"').to_owned())
            .filter(|cell| self.delimiter != b' ' || !cell.is_empty())
            .collect()
    }
}

/// What follows the mark of a comment.
pub fn comment(line: &str) -> Option<&str> {
    let marks = ["# ", "% ", "// "];
    marks.iter().find_map(|mark| line.strip_prefix(mark))
}

pub fn is_numeric(cell: &str) -> bool {
    let plain = cell.replace(',', ".").replace('\u{2212}', "-");
    plain.parse::<f64>().is_ok()
}
