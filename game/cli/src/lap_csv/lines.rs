//! A file's lines as text, whichever encoding and line ends it has.

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub struct CsvLine {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// Reads the file a line at a time. A byte-order mark overrides `encoding`.
pub fn open(
    path: &Path,
    encoding: &'static Encoding,
) -> io::Result<impl Iterator<Item = io::Result<CsvLine>>> {
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build(File::open(path)?);
    let text = BufReader::new(LineFeeds {
        source: decoded,
        previous: 0,
        line_bytes: 0,
    });
    Ok(text.lines().zip(1..).map(|(line, number)| {
        let line = line.map_err(|error| io::Error::other(format!("line {number}: {error}")))?;
        // Each of several joined files may bring a byte-order mark, and old Windows tools end a
        // file with Ctrl-Z.
        let text = line.trim_matches(['\u{feff}', '\u{1a}']).to_owned();
        Ok(CsvLine { number, text })
    }))
}

/// Turns CR and CRLF into LF, since `BufRead::lines` does not know a lone CR, and stops at a line
/// that is too long to hold.
struct LineFeeds<R> {
    source: R,
    previous: u8,
    line_bytes: usize,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line_bytes > MAX_LINE_BYTES {
            let problem = "it is longer than 1 MiB, so this is not a table of poses";
            return Err(io::Error::other(problem));
        }
        let count = self.source.read(buffer)?;
        let mut kept = 0;
        for index in 0..count {
            let byte = buffer[index];
            let previous = std::mem::replace(&mut self.previous, byte);
            match byte {
                b'\n' if previous == b'\r' => continue,
                b'\n' | b'\r' => {
                    buffer[kept] = b'\n';
                    self.line_bytes = 0;
                }
                _ => {
                    buffer[kept] = byte;
                    self.line_bytes += 1;
                }
            }
            kept += 1;
        }
        // A result of zero would mean the end of the file.
        if kept == 0 && count > 0 {
            return self.read(buffer);
        }
        Ok(kept)
    }
}
