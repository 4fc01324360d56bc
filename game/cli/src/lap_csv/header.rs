//! Finds the header row, and with it the delimiter and where the data begins.

use super::cells::{comment, is_numeric, Splitter};
use super::layout::{Layout, Source};
use super::lines::CsvLine;
use super::names::{letters, unit_size, ColumnHeading, ColumnRole, LENGTH_UNITS, TIME_UNITS};

/// In rising order of preference.
const DELIMITERS: [u8; 5] = *b" |\t;,";
/// The most lines that are searched.
pub const LONGEST_PREAMBLE: usize = 1001;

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

    fn new(line: &CsvLine, delimiter: u8, cells: Vec<String>) -> Self {
        Self {
            line: Some(line.number),
            delimiter,
            headings: cells.iter().map(|cell| ColumnHeading::new(cell)).collect(),
            lines_above_data: line.number,
            rows: vec![cells],
        }
    }

    pub fn is_repeated(&self, cells: &[String]) -> bool {
        // A joined file may bring its byte-order mark along.
        let same = |(a, b): (&String, &String)| a == b.trim_start_matches('\u{feff}');
        let is_row =
            |row: &Vec<String>| row.len() == cells.len() && row.iter().zip(cells).all(same);
        self.rows.iter().any(is_row)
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
                    _ => heading.usual == Some(**role),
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
    let (mut best, mut most) = (None::<Header>, (wanted.len().clamp(1, 2), 0));
    for line in lines {
        let complete = best.as_ref().filter(|_| most.0 == wanted.len());
        if complete.is_some_and(|header| count_numbers(line, &split(line, header.delimiter)) >= 2) {
            break;
        }
        for delimiter in delimiters(line) {
            let header = Header::new(line, delimiter, split(line, delimiter));
            let named = (
                header.count_named(&wanted, layout),
                header.count_named(&ColumnRole::QUATERNION, layout),
            );
            // Later finds win ties, since a title may list the columns too.
            if named >= most {
                (best, most) = (Some(header), named);
            }
        }
    }
    best
}

fn above_numbers(lines: &[CsvLine]) -> Option<Header> {
    let (first, delimiter, width) = lines.iter().enumerate().find_map(|(index, line)| {
        let splits = delimiters(line).map(|delimiter| (delimiter, split(line, delimiter)));
        let (delimiter, cells) = splits.max_by_key(|(_, cells)| count_numbers(line, cells))?;
        is_data(line, &cells).then_some((index, delimiter, cells.len()))
    })?;
    let above = lines[..first].iter().rev().take(3);
    let is_heading_row = |cells: &Vec<String>| cells.len() + 1 >= width.max(3);
    let mut candidates = above
        .map(|line| (line, split(line, delimiter)))
        .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .take_while(|(_, cells)| is_heading_row(cells))
        .map(|(line, cells)| Header::new(line, delimiter, cells))
        .filter(|header| header.headings.len() >= width || delimiter != b' ');
    let nearest = candidates.next();
    // What is nearest may be the row of units.
    let has_units = |header: &Header| is_units_row(&header.rows[0]);
    let further = candidates
        .next()
        .filter(|_| nearest.as_ref().is_some_and(has_units));
    further.or(nearest).or_else(|| {
        Some(Header {
            line: None,
            delimiter,
            headings: (0..width).map(|_| ColumnHeading::new("")).collect(),
            lines_above_data: first,
            rows: Vec::new(),
        })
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

/// Some tools write the header as a comment. Between spaces, `[m]` belongs to the name before it.
fn split(line: &CsvLine, delimiter: u8) -> Vec<String> {
    let text = comment(&line.text).unwrap_or(&line.text);
    let mut cells = Splitter::new(delimiter).begin(text).unwrap_or_default();
    cells.dedup_by(|cell, before| {
        let is_unit =
            delimiter == b' ' && cell.starts_with(['(', '[']) && !before.contains(['(', '[']);
        if is_unit {
            before.push_str(cell);
        }
        is_unit
    });
    cells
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

fn count_numbers(line: &CsvLine, cells: &[String]) -> usize {
    let numbers = cells.iter().filter(|cell| is_numeric(cell));
    comment(&line.text).map_or_else(|| numbers.count(), |_| 0)
}

fn is_data(line: &CsvLine, cells: &[String]) -> bool {
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let numbers = count_numbers(line, cells);
    numbers >= 2 && numbers * 2 > filled
}
