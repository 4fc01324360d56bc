//! A file's lines as text, whichever line ends it has.

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

pub const MAX_LINE_BYTES: usize = 1 << 20;

pub struct CsvLine {
    /// From 1.
    pub number: usize,
    pub text: String,
}

pub struct Lines {
    source: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    count: usize,
    after_carriage_return: bool,
}

impl Lines {
    /// A byte-order mark overrides `encoding`.
    pub fn open(path: &Path, encoding: &'static Encoding) -> io::Result<Self> {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .bom_override(true)
            .strip_bom(true)
            .build(File::open(path)?);
        Ok(Self {
            source: BufReader::new(decoded),
            count: 0,
            after_carriage_return: false,
        })
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.after_carriage_return && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let mut line = Vec::new();
        while line.len() <= MAX_LINE_BYTES {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
        Err(io::Error::other(format!(
            "line {} is longer than 1 MiB, so this is not a table of poses",
            self.count + 1
        )))
    }
}

impl Iterator for Lines {
    type Item = Result<CsvLine, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.read_line().transpose()?;
        self.count += 1;
        let line = |bytes: Vec<u8>| CsvLine {
            number: self.count,
            // Old Windows tools end a file with this mark.
            text: String::from_utf8_lossy(&bytes)
                .trim_end_matches('\u{1a}')
                .to_owned(),
        };
        Some(bytes.map(line).map_err(|error| error.to_string()))
    }
}
