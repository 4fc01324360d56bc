//! Reads a file from top to bottom, holding one row at a time.

use super::cells::{comment, is_numeric, Splitter};
use super::columns::Columns;
use super::header::{Header, LONGEST_PREAMBLE};
use super::layout::Layout;
use super::lines::{CsvLine, Lines};
use super::number::NumberReader;
use super::row::{Row, RowParser};
use super::timeline::{rows, TimeColumn};
use std::path::Path;

/// Hands each row to `take`, in order of time. Returns a warning for everything that was left out.
pub fn read(
    path: &Path,
    layout: &Layout,
    mut take: impl FnMut(Row) -> Result<(), String>,
) -> Result<Vec<String>, String> {
    let mut warnings = Vec::new();
    let warn = &mut |warning: String| warnings.push(warning);
    let encoding = layout.encoding.unwrap_or(encoding_rs::UTF_8);
    let mut lines = Lines::open(path, encoding).map_err(|error| error.to_string())?;
    let preamble: Vec<CsvLine> = lines
        .by_ref()
        .take(LONGEST_PREAMBLE)
        .collect::<Result<_, _>>()?;
    let header = Header::find(&preamble, layout).ok_or(
        "no header was found, and no rows of numbers; the file must be a table of time,x,y,z, in UTF-8 unless it has a byte-order mark or you give --encoding",
    )?;
    let columns = Columns::find(&header, layout, warn)?;
    if let Some(line) = header.data_above(&preamble) {
        warn(format!(
            "line {line} looks like data, but is above the header, and nothing there was read"
        ));
    }

    let mut lines = preamble
        .into_iter()
        .skip(header.lines_above_data)
        .map(Ok)
        .chain(lines);
    let (mut splitter, mut numbers) = (Splitter::new(header.delimiter), NumberReader::default());
    let mut timeline = TimeColumn::new(columns.time.as_ref());
    let (mut rows_seen, mut skipped, mut first_skipped) = (0_u64, 0, None);
    while let Some((line, cells)) = next_record(&mut lines, &mut splitter, &header)? {
        let counted_time = layout.rate.map(|rate| rows_seen as f64 / rate);
        rows_seen += 1;
        let row = check_width(line, &cells, &header).and_then(|()| {
            let parser = RowParser {
                line,
                cells: &cells,
                numbers: &mut numbers,
            };
            let mut row = parser.parse(&columns)?;
            row.time = counted_time.unwrap_or(row.time);
            row.pose = layout.axes.map_or(row.pose, |axes| axes.convert(&row.pose));
            timeline.check_order(&row).map(|()| row)
        });
        match row {
            Ok(row) if timeline.admit(row)? => take(row)?,
            Ok(_) => {}
            Err(problem) if layout.skip_bad_rows => {
                skipped += 1;
                first_skipped.get_or_insert(problem);
            }
            Err(problem) => {
                return Err(format!(
                    "{problem}. To leave such rows out, add --skip-bad-rows"
                ))
            }
        }
    }
    if let Some(problem) = first_skipped {
        if skipped as u64 == rows_seen {
            return Err(format!("{problem}, and no other row can be read either"));
        }
        warn(format!(
            "left out {} that could not be used; the first is {problem}",
            rows(skipped)
        ));
    }
    numbers.finish(header.delimiter)?;
    timeline.finish(layout.skip_bad_rows, warn)?;
    Ok(warnings)
}

/// The next row of data, and the line on which it begins.
fn next_record(
    lines: &mut impl Iterator<Item = Result<CsvLine, String>>,
    splitter: &mut Splitter,
    header: &Header,
) -> Result<Option<(usize, Vec<String>)>, String> {
    while let Some(CsvLine { number, text }) = lines.next().transpose()? {
        if comment(&text).is_some() {
            continue;
        }
        let mut record = splitter.begin(&text);
        let cells = loop {
            if let Some(cells) = record {
                break cells;
            }
            // A stray quotation mark would swallow every row up to the next one.
            let is_row = |line: &CsvLine| {
                let quoted = line.text.bytes().take_while(|&byte| byte != b'"');
                quoted.filter(|&byte| byte == splitter.delimiter).count() + 1
                    >= header.headings.len()
            };
            match lines.next().transpose()? {
                Some(next) if !is_row(&next) && !splitter.is_overlong() => {
                    record = splitter.resume(&next.text)
                }
                _ => return Err(format!("line {number}: a quotation mark is never closed")),
            }
        };
        if !cells.iter().all(String::is_empty)
            && !is_bare_comment(&cells)
            && !header.is_repeated(&cells)
        {
            return Ok(Some((number, cells)));
        }
    }
    Ok(None)
}

/// A row of data may begin with `#` too: in an extra column, or with a spreadsheet's `#N/A`.
fn is_bare_comment(cells: &[String]) -> bool {
    let is_data = |cell: &String| cell.starts_with('#') || is_numeric(cell);
    let first = &cells[0];
    first.starts_with('#')
        && (first == "#" || first.starts_with("# ") || !cells[1..].iter().any(is_data))
}

fn check_width(line: usize, cells: &[String], header: &Header) -> Result<(), String> {
    let width = header.headings.len();
    if cells.iter().skip(width).all(String::is_empty) {
        return Ok(());
    }
    Err(format!(
        "line {line} has {} cells, but the {} has {width}; if the numbers have decimal commas, separate the cells with semicolons",
        cells.len(),
        if header.line.is_some() { "header" } else { "first row" },
    ))
}
