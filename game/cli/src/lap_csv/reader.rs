//! Reads a file from top to bottom, holding one row at a time.

use super::cells::{align_vectors, components, is_numeric};
use super::columns::Columns;
use super::header::{Header, LONGEST_PREAMBLE};
use super::layout::Layout;
use super::lines::{self, CsvLine};
use super::number::NumberReader;
use super::records::Records;
use super::row::{Row, RowParser};
use super::subjects::Subjects;
use super::timeline::{rows, TimeColumn};
use std::io;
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
    let mut lines = lines::open(path, encoding).map_err(|error| error.to_string())?;
    let preamble: io::Result<Vec<CsvLine>> = lines.by_ref().take(LONGEST_PREAMBLE).collect();
    let preamble = preamble.map_err(|error| error.to_string())?;
    let header = Header::find(&preamble, layout).ok_or_else(|| no_header(&preamble))?;
    let columns = Columns::find(&header, layout, warn)?;
    if let Some(line) = header.data_above(&preamble) {
        warn(format!(
            "line {line} looks like data, but is above the header, and nothing there was read"
        ));
    }

    let width = header.headings.len();
    let body = preamble.into_iter().skip(header.lines_above_data).map(Ok);
    let mut records = Records::new(body.chain(lines), header.delimiter, Some(width));
    let mut numbers = NumberReader::default();
    let mut timeline = TimeColumn::new(columns.time.as_ref());
    let mut subjects = Subjects::new(&header, &columns);
    let mut bad_rows = BadRows::default();
    let mut rows_seen = 0;
    while let Some(record) = records.read()? {
        let line = *record.lines.start();
        let cells = align_vectors(record.cells, width);
        if !is_data(&cells, &header) || !columns.selects(&cells) {
            continue;
        }
        let counted_time = layout.rate.map(|rate| rows_seen as f64 / rate);
        rows_seen += 1;
        let parser = RowParser {
            line,
            cells: &cells,
            numbers: &mut numbers,
        };
        let mut row = match check_width(line, &cells, &header).and_then(|()| parser.parse(&columns))
        {
            Ok(row) => row,
            Err(problem) => {
                bad_rows.skip(problem, layout)?;
                continue;
            }
        };
        row.time = counted_time.unwrap_or(row.time);
        row.pose = layout.convert(row.pose);
        subjects.observe(&row, &cells)?;
        if let Err(problem) = timeline.check_order(&row) {
            bad_rows.skip(problem, layout)?;
        } else if timeline.admit(row)? {
            take(row)?;
        }
    }
    if rows_seen == 0 && layout.only.is_some() {
        return Err("no row has the value that --only gives".into());
    }
    subjects.finish()?;
    bad_rows.finish(rows_seen, warn)?;
    numbers.finish(header.delimiter)?;
    timeline.finish(layout.skip_bad_rows, warn)?;
    Ok(warnings)
}

/// The rows that could not be used.
#[derive(Default)]
struct BadRows {
    count: usize,
    first_problem: Option<String>,
}

impl BadRows {
    /// Counts a row, or refuses the file if the user did not ask to skip such rows.
    fn skip(&mut self, problem: String, layout: &Layout) -> Result<(), String> {
        if !layout.skip_bad_rows {
            return Err(format!(
                "{problem}. To leave such rows out, add --skip-bad-rows"
            ));
        }
        self.count += 1;
        self.first_problem.get_or_insert(problem);
        Ok(())
    }

    fn finish(self, rows_seen: usize, warn: &mut dyn FnMut(String)) -> Result<(), String> {
        let Some(problem) = self.first_problem else {
            return Ok(());
        };
        if self.count == rows_seen {
            return Err(format!("{problem}, and no other row can be read either"));
        }
        warn(format!(
            "left out {} that could not be used; the first is {problem}",
            rows(self.count)
        ));
        Ok(())
    }
}

fn no_header(lines: &[CsvLine]) -> String {
    let problem =
        "no header was found, and no rows of numbers; the file must be a table of time,x,y,z";
    let is_garbled = |line: &CsvLine| line.text.contains(['\0', char::REPLACEMENT_CHARACTER]);
    if lines.iter().any(is_garbled) {
        format!("{problem}, in UTF-8 unless it has a byte-order mark or you give --encoding")
    } else {
        problem.into()
    }
}

fn is_data(cells: &[String], header: &Header) -> bool {
    !cells.iter().all(String::is_empty) && !is_bare_comment(cells) && !header.is_repeated(cells)
}

/// A row of data may begin with `#` too: in an extra column, or with a spreadsheet's `#N/A`.
fn is_bare_comment(cells: &[String]) -> bool {
    let is_data =
        |cell: &String| cell.starts_with('#') || is_numeric(cell) || !components(cell).is_empty();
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
