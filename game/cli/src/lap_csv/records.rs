//! Splits lines into records with the `csv` crate.

use super::cells::comment;
use super::lines::{CsvLine, MAX_LINE_BYTES};
use csv::{Reader, ReaderBuilder, StringRecord};
use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;

pub struct Record {
    /// More than one line if a quoted cell holds a line break.
    pub lines: RangeInclusive<usize>,
    /// Trimmed. Where spaces separate cells, a run of spaces counts once.
    pub cells: Vec<String>,
}

/// The records in some lines, without blank lines and comments.
pub struct Records<Lines> {
    reader: Reader<LineSource<Lines>>,
    record: StringRecord,
}

impl<Lines: Iterator<Item = io::Result<CsvLine>>> Records<Lines> {
    /// `width` is the number of cells in a row, if that is known.
    pub fn new(lines: Lines, delimiter: u8, width: Option<usize>) -> Self {
        let source = LineSource {
            lines,
            delimiter,
            width,
            unread: Cursor::default(),
            record_lines: None,
            record_bytes: 0,
        };
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(source);
        Self {
            reader,
            record: StringRecord::new(),
        }
    }

    pub fn read(&mut self) -> Result<Option<Record>, String> {
        let result = self.reader.read_record(&mut self.record);
        result.map_err(|error| error.to_string())?;
        let source = self.reader.get_mut();
        source.record_bytes = 0;
        let Some(lines) = source.record_lines.take() else {
            return Ok(None);
        };
        let cells = self
            .record
            .iter()
            .map(|cell| cell.trim().trim_matches('"').to_owned())
            .filter(|cell| source.delimiter != b' ' || !cell.is_empty())
            .collect();
        Ok(Some(Record { lines, cells }))
    }
}

/// Hands `csv` one line at a time, so that each record's line numbers are known: the crate's own
/// miss blank lines, and it takes a quotation mark that is never closed for a long cell.
struct LineSource<Lines> {
    lines: Lines,
    delimiter: u8,
    width: Option<usize>,
    /// The rest of the line that is being handed over.
    unread: Cursor<String>,
    /// The lines of the current record so far. `None` between records.
    record_lines: Option<RangeInclusive<usize>>,
    record_bytes: usize,
}

impl<Lines: Iterator<Item = io::Result<CsvLine>>> LineSource<Lines> {
    fn next_line(&mut self) -> io::Result<Option<CsvLine>> {
        let Some(first) = self.record_lines.as_ref().map(|lines| *lines.start()) else {
            let is_skipped = |line: &CsvLine| line.text.is_empty() || comment(&line.text).is_some();
            let line = self.lines.find(|line| !line.as_ref().is_ok_and(is_skipped));
            return line.transpose();
        };
        match self.lines.next().transpose()? {
            // A stray quotation mark would swallow every row up to the next one.
            Some(line) if !self.is_whole_row(&line) && self.record_bytes <= MAX_LINE_BYTES => {
                Ok(Some(line))
            }
            _ => Err(io::Error::other(format!(
                "line {first}: a quotation mark is never closed"
            ))),
        }
    }

    /// Whether the line has a row's worth of cells before its first quotation mark.
    fn is_whole_row(&self, line: &CsvLine) -> bool {
        let quoted = line.text.bytes().take_while(|&byte| byte != b'"');
        let cells = quoted.filter(|&byte| byte == self.delimiter).count() + 1;
        self.width.is_some_and(|width| cells >= width)
    }
}

impl<Lines: Iterator<Item = io::Result<CsvLine>>> Read for LineSource<Lines> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let Some(line) = self.next_line()? else {
                return Ok(0);
            };
            let lines = self.record_lines.as_ref();
            let first = lines.map_or(line.number, |lines| *lines.start());
            self.record_lines = Some(first..=line.number);
            self.record_bytes += line.text.len() + 1;
            self.unread = Cursor::new(line.text + "\n");
        }
        self.unread.read(buffer)
    }
}
