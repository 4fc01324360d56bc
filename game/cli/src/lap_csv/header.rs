//! Finds the header row, and with it the delimiter and where the data begins.

use super::cells::{align_vectors, comment, components, is_numeric, join_vectors};
use super::layout::{Layout, Source};
use super::lines::CsvLine;
use super::names::{letters, unit_size, ColumnHeading, ColumnRole, LENGTH_UNITS, TIME_UNITS};
use super::records::{Record, Records};

/// In rising order of preference.
const DELIMITERS: [u8; 5] = *b" |\t;,";
/// The most lines that are searched.
pub const LONGEST_PREAMBLE: usize = 1001;
/// The most lines that quoted line breaks may spread a header over.
const TALLEST_HEADER: usize = 64;
/// How many lines below a header are searched for a row that shows which columns hold vectors.
const LINES_TO_FIRST_ROW: usize = 8;

pub struct Header {
    /// `None` if the file has no header, and `headings` are blank.
    pub line: Option<usize>,
    pub delimiter: u8,
    pub headings: Vec<ColumnHeading>,
    /// How many lines come before the data.
    pub lines_above_data: usize,
    /// The header's own rows, which come again where files were joined.
    rows: Vec<Vec<String>>,
}

impl Header {
    /// The line that names the most columns, or else the one above the first row of numbers.
    pub fn find(lines: &[CsvLine], layout: &Layout) -> Option<Self> {
        let mut header = by_names(lines, layout).or_else(|| above_numbers(lines))?;
        if header.line.is_some() {
            header.take_units_row(lines);
        }
        Some(header)
    }

    /// Takes the record that begins at `line` for the header.
    fn new(lines: &[CsvLine], line: &CsvLine, delimiter: u8) -> Self {
        let record = record_at(&lines[line.number - 1..], delimiter);
        let mut header = Self {
            line: Some(line.number),
            delimiter,
            headings: record
                .cells
                .iter()
                .map(|cell| ColumnHeading::new(cell))
                .collect(),
            lines_above_data: *record.lines.end(),
            rows: vec![record.cells],
        };
        header.find_vectors(lines);
        header
    }

    /// Notes which columns hold vectors in the first row of data.
    fn find_vectors(&mut self, lines: &[CsvLine]) {
        let below = lines
            .iter()
            .skip(self.lines_above_data)
            .take(LINES_TO_FIRST_ROW);
        if !below.clone().any(|line| line.text.contains('(')) {
            return;
        }
        let mut records = Records::new(below.cloned().map(Ok), self.delimiter, None);
        let row = std::iter::from_fn(|| records.read().ok()?)
            .find(|record| is_data(&lines[record.lines.start() - 1], &record.cells));
        let cells = row.map(|record| record.cells).unwrap_or_default();
        let cells = align_vectors(cells, self.headings.len());
        for (heading, cell) in self.headings.iter_mut().zip(&cells) {
            let count = components(cell).len();
            if count > 0 {
                heading.set_components(count);
            }
        }
    }

    pub fn is_repeated(&self, cells: &[String]) -> bool {
        self.rows.iter().any(|row| row == cells)
    }

    /// Whether `line` goes on with one of the header's quoted cells. An odd number of quotation
    /// marks means that a stray one, in a title, has run into the real header.
    fn continues_on(&self, line: &CsvLine, lines: &[CsvLine]) -> bool {
        let own_lines = &lines[self.line.map_or(0, |first| first - 1)..self.lines_above_data];
        let marks: usize = own_lines
            .iter()
            .map(|line| line.text.matches('"').count())
            .sum();
        line.number <= self.lines_above_data && marks.is_multiple_of(2)
    }

    /// The first line above the header that would have passed for data below it.
    pub fn data_above(&self, lines: &[CsvLine]) -> Option<usize> {
        let mut above = lines.iter().take(self.line? - 1);
        let is_row = |line: &&CsvLine| {
            let cells = split(line, self.delimiter);
            cells.len() == self.headings.len() && is_data(line, &cells)
        };
        above.find(is_row).map(|line| line.number)
    }

    /// The columns that were found, for a message.
    pub fn listing(&self) -> String {
        match self.line {
            Some(_) => format!("the columns are {}", self.list(0..self.headings.len())),
            None => format!("the rows have {} columns", self.headings.len()),
        }
    }

    /// These columns, each with its number.
    pub fn list(&self, indices: impl Iterator<Item = usize>) -> String {
        let mut entries = indices.map(|index| {
            let text: String = self.headings[index].text.chars().take(40).collect();
            match self.line {
                Some(_) => format!("{} \"{text}\"", index + 1),
                None => (index + 1).to_string(),
            }
        });
        let shown = entries.by_ref().take(100).collect::<Vec<_>>().join(", ");
        match entries.count() {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }

    /// Data loggers put the units in a row of their own.
    fn take_units_row(&mut self, lines: &[CsvLine]) {
        let Some(line) = lines.get(self.lines_above_data) else {
            return;
        };
        let cells = split(line, self.delimiter);
        let is_whole = self.delimiter != b' ' || cells.len() == self.headings.len();
        if is_whole && is_units_row(&cells) {
            for (heading, unit) in self.headings.iter_mut().zip(&cells) {
                if heading.bracketed.is_empty() {
                    heading.bracketed = letters(unit);
                }
            }
            self.lines_above_data += 1;
            self.rows.push(cells);
        }
    }

    fn count_named(&self, roles: &[ColumnRole], layout: &Layout) -> usize {
        let is_named = |role: &&ColumnRole| {
            self.headings
                .iter()
                .any(|heading| match layout.source(**role) {
                    Some(Source::Named(name)) => heading.is_called(name),
                    _ => heading.usual.contains(*role),
                })
        };
        roles.iter().filter(is_named).count()
    }
}

fn by_names(lines: &[CsvLine], layout: &Layout) -> Option<Header> {
    let needs_name =
        |role: &ColumnRole| matches!(layout.source(*role), None | Some(Source::Named(_)));
    let wanted: Vec<ColumnRole> = ColumnRole::REQUIRED
        .into_iter()
        .filter(needs_name)
        .collect();
    let mut best: Option<Header> = None;
    // How many required columns the best one names, and how many parts of a quaternion.
    let mut most = (wanted.len().clamp(1, 2), 0);
    for line in lines {
        let complete = best.as_ref().filter(|_| most.0 == wanted.len());
        if complete.is_some_and(|header| count_numbers(line, &split(line, header.delimiter)) >= 2) {
            break;
        }
        let is_continuation = best
            .as_ref()
            .is_some_and(|header| header.continues_on(line, lines));
        // A first heading with a line break in it keeps the delimiter off the header's first line.
        let is_open = line.text.matches('"').count() % 2 == 1;
        let candidates: Vec<u8> = if is_open {
            DELIMITERS.into()
        } else {
            delimiters(line).collect()
        };
        for delimiter in candidates {
            let header = Header::new(lines, line, delimiter);
            let named = (
                header.count_named(&wanted, layout),
                header.count_named(&ColumnRole::QUATERNION, layout),
            );
            // Later finds win ties, since a title may list the columns too.
            if named > most || (named == most && !is_continuation) {
                best = Some(header);
                most = named;
            }
        }
    }
    best
}

fn above_numbers(lines: &[CsvLine]) -> Option<Header> {
    let (first, delimiter, cells) = lines.iter().enumerate().find_map(|(index, line)| {
        let splits = delimiters(line).map(|delimiter| (delimiter, split(line, delimiter)));
        let (delimiter, cells) = splits.max_by_key(|(_, cells)| count_numbers(line, cells))?;
        is_data(line, &cells).then_some((index, delimiter, cells))
    })?;
    let width = join_vectors(&cells).len();
    let above = lines[..first].iter().rev().take(3);
    let is_heading_row = |cells: &Vec<String>| cells.len() + 1 >= width.max(3);
    let mut candidates = above
        .map(|line| (line, split(line, delimiter)))
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .take_while(|(_, cells)| is_heading_row(cells))
        .map(|(line, _)| Header::new(&lines[..=first], line, delimiter))
        .filter(|header| header.headings.len() >= width || delimiter != b' ');
    let nearest = candidates.next();
    // What is nearest may be the row of units.
    let has_units = |header: &Header| is_units_row(&header.rows[0]);
    let further = candidates
        .next()
        .filter(|_| nearest.as_ref().is_some_and(has_units));
    further.or(nearest).or_else(|| {
        let mut header = Header {
            line: None,
            delimiter,
            headings: (0..width).map(|_| ColumnHeading::new("")).collect(),
            lines_above_data: first,
            rows: Vec::new(),
        };
        header.find_vectors(lines);
        Some(header)
    })
}

/// Those that the line holds. Spaces count only where nothing else could separate names.
fn delimiters(line: &CsvLine) -> impl Iterator<Item = u8> + '_ {
    let holds = |delimiter: &u8| line.text.as_bytes().contains(delimiter);
    let has_names = line
        .text
        .contains(|letter: char| letter.is_alphabetic() && !"eE".contains(letter));
    let spaces_count = !has_names || !DELIMITERS[1..].iter().any(holds);
    let counts = move |delimiter: &u8| holds(delimiter) && (*delimiter != b' ' || spaces_count);
    DELIMITERS.into_iter().filter(counts)
}

/// The cells of one line, or none if it leaves a quotation mark open.
fn split(line: &CsvLine, delimiter: u8) -> Vec<String> {
    record_at(std::slice::from_ref(line), delimiter).cells
}

/// The record that begins on the first of `lines`, even if that is a comment: some tools write the
/// header as one. It has no cells if the line is blank, or if a quotation mark is never closed.
fn record_at(lines: &[CsvLine], delimiter: u8) -> Record {
    let number = lines[0].number;
    let (text, more_lines) = match comment(&lines[0].text) {
        Some(text) => (text.to_owned(), 0),
        None => (lines[0].text.clone(), TALLEST_HEADER),
    };
    let rest = lines[1..].iter().take(more_lines).cloned();
    let source = [CsvLine { number, text }].into_iter().chain(rest).map(Ok);
    let mut record = match Records::new(source, delimiter, None).read() {
        Ok(Some(record)) if *record.lines.start() == number => record,
        _ => Record {
            lines: number..=number,
            cells: Vec::new(),
        },
    };
    // Between spaces, `[m]` belongs to the name before it.
    record.cells.dedup_by(|cell, before| {
        let is_unit =
            delimiter == b' ' && cell.starts_with(['(', '[']) && !before.contains(['(', '[']);
        if is_unit {
            before.push_str(cell);
        }
        is_unit
    });
    record
}

fn is_units_row(cells: &[String]) -> bool {
    let is_unit = |cell: &String| {
        let mut kinds = [TIME_UNITS, LENGTH_UNITS].into_iter();
        kinds.any(|units| unit_size(units, &letters(cell)).is_some())
    };
    // A dash stands for a column with no unit.
    let has_none = cells.iter().all(|cell| matches!(cell.as_str(), "" | "-"));
    let has_dashes = has_none && cells.iter().any(|cell| cell == "-");
    has_dashes || (cells.iter().any(is_unit) && !cells.iter().any(|cell| is_numeric(cell)))
}

/// A vector counts as one number.
fn count_numbers(line: &CsvLine, cells: &[String]) -> usize {
    if comment(&line.text).is_some() {
        return 0;
    }
    let is_number = |cell: &&String| is_numeric(cell) || !components(cell).is_empty();
    join_vectors(cells).iter().filter(is_number).count()
}

fn is_data(line: &CsvLine, cells: &[String]) -> bool {
    let filled = join_vectors(cells)
        .iter()
        .filter(|cell| !cell.is_empty())
        .count();
    let numbers = count_numbers(line, cells);
    numbers >= 2 && numbers * 2 > filled
}
