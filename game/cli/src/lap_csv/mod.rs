//! Reads poses from CSV as people, spreadsheets and loggers save it.
//!
//! An error is a sentence that names the line and, for a cell, its column.

mod header;
mod number;

use header::Header;
use motionkit_core::ghost::limits::MAX_COORDINATE;
use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};
use number::NumberReader;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAX_BYTES: u64 = 1 << 30;
/// The recorder takes rows nearer than this many seconds for one instant.
const SAME_INSTANT: f64 = 1e-5;

pub struct Row {
    pub line: usize,
    pub time: f64,
    pub pose: Isometry3<f64>,
}

/// The rows of a file, in order of time.
pub fn read(path: &Path) -> Result<Vec<Row>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let mut bytes = Vec::new();
    let too_large = file.metadata().is_ok_and(|file| file.len() > MAX_BYTES)
        || file
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| error.to_string())? as u64
            > MAX_BYTES;
    if too_large {
        return Err("the file is larger than the limit of 1 GiB".into());
    }
    parse(&decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

/// UTF-8 or UTF-16. Other encodings differ from UTF-8 only in text that is not read.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // The last is the end-of-file mark of old Windows tools.
    text.trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .to_owned()
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter);
    builder.from_reader(text.as_bytes())
}

/// A record's cells, trimmed. Where spaces separate them, a run of spaces counts once.
fn cells(record: &csv::StringRecord, delimiter: u8) -> Vec<&str> {
    let cells = record.iter().map(|cell| cell.trim().trim_matches('"'));
    cells
        .filter(|cell| delimiter != b' ' || !cell.is_empty())
        .collect()
}

fn parse(text: &str) -> Result<Vec<Row>, String> {
    let (header, body) = Header::find(text)?;
    let mut numbers = NumberReader::default();
    let (mut reader, mut record) = (reader(body, header.delimiter), csv::StringRecord::new());
    let (mut rows, mut consumed, mut next_line) = (Vec::<Row>::new(), 0, header.line + 1);
    while reader
        .read_record(&mut record)
        .map_err(|error| error.to_string())?
    {
        // The reader's own line numbers are wrong after a blank line.
        let source = &body[consumed..reader.position().byte() as usize];
        let line = next_line + source.len() - source.trim_start_matches('\n').len();
        next_line += source.matches('\n').count();
        consumed += source.len();
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(format!("line {line}: a quotation mark is never closed"));
        }

        let cells = cells(&record, header.delimiter);
        if cells.iter().all(|cell| cell.is_empty())
            || is_comment(&cells)
            || header.is_repeated(&cells)
        {
            continue;
        }
        let row = read_row(&header, &cells, line, &mut numbers)?;
        match rows.last() {
            Some(last) if row.time - last.time < SAME_INSTANT => check_repeat(&header, last, &row)?,
            _ => rows.push(row),
        }
    }
    numbers.finish(header.delimiter)?;
    Ok(rows)
}

/// A row of data may begin with `#` too: in an extra column, or with a spreadsheet's `#N/A`.
fn is_comment(cells: &[&str]) -> bool {
    let is_data =
        |cell: &&str| cell.starts_with('#') || cell.replace(',', ".").parse::<f64>().is_ok();
    let first = cells[0];
    first.starts_with('#')
        && (first == "#" || first.starts_with("# ") || !cells[1..].iter().any(is_data))
}

fn read_row(
    header: &Header,
    cells: &[&str],
    line: usize,
    numbers: &mut NumberReader,
) -> Result<Row, String> {
    if cells
        .iter()
        .skip(header.width())
        .any(|cell| !cell.is_empty())
    {
        return Err(format!(
            "line {line} has {} cells, but the header has {}; if the numbers have decimal commas, separate the cells with semicolons",
            cells.len(),
            header.width(),
        ));
    }
    let mut values = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    for (value, column) in values.iter_mut().zip(&header.columns) {
        let cell = cells.get(column.index).copied().unwrap_or("");
        *value = numbers.read(cell, || format!("line {line}, {column}"))? / column.per_unit;
    }
    let too_far = |axis: &usize| values[*axis].abs() > MAX_COORDINATE.into();
    if let Some(axis) = (1..4).find(too_far) {
        let (column, value) = (&header.columns[axis], values[axis]);
        return Err(format!(
            "line {line}, {column}: {value:e} is beyond the limit of {MAX_COORDINATE:e} m"
        ));
    }
    let [time, x, y, z, qx, qy, qz, qw] = values;
    let rotation = Quaternion::new(qw, qx, qy, qz);
    if !(1e-6..1e6).contains(&rotation.norm()) {
        return Err(format!(
            "line {line}, {}: qx, qy, qz and qw are not a rotation; for no rotation write 0, 0, 0, 1",
            header.columns[4],
        ));
    }
    let pose = Isometry3::from_parts(
        Vector3::new(x, y, z).into(),
        UnitQuaternion::from_quaternion(rotation),
    );
    Ok(Row { line, time, pose })
}

/// A row that is no later than the last is harmless only if it repeats it.
fn check_repeat(header: &Header, last: &Row, row: &Row) -> Result<(), String> {
    let place = format!("line {}, {}", row.line, header.columns[0]);
    if row.time < last.time {
        Err(format!(
            "{place}: time runs backwards, from {} s on line {} to {} s",
            last.time, last.line, row.time
        ))
    } else if row.pose != last.pose {
        Err(format!("{place}: line {} gives another pose for the same time, {} s; remove one, or save times with more decimals", last.line, last.time))
    } else {
        Ok(())
    }
}
