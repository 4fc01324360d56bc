//! Finds the header row, and with it the delimiter and the columns.

use super::{cells, reader};
use std::fmt;

/// Time and position are required. The rotation is all there or all absent.
const NAMES: [&str; 8] = ["time", "x", "y", "z", "qx", "qy", "qz", "qw"];
const DELIMITERS: [u8; 5] = *b",;\t| ";
const LONGEST_PREAMBLE: usize = 1000;

pub struct Header {
    pub line: usize,
    pub delimiter: u8,
    /// In the order of `NAMES`: four or eight.
    pub columns: Vec<Column>,
    cells: Vec<String>,
}

pub struct Column {
    pub index: usize,
    name: &'static str,
    /// How many of the column's unit make a second or a metre.
    pub per_unit: f64,
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "column {} ({})", self.index + 1, self.name)
    }
}

impl Header {
    /// The header, and the text below it.
    pub fn find(text: &str) -> Result<(Self, &str), String> {
        let (mut body, mut best, mut most_known) = (text, None::<(Self, &str)>, 2);
        for (line, source) in (1..=LONGEST_PREAMBLE).zip(text.split_inclusive('\n')) {
            if most_known >= 4
                && best
                    .as_ref()
                    .is_some_and(|(header, _)| header.is_data(source))
            {
                break;
            }
            body = &body[source.len()..];
            // Later finds win ties: a title may list the columns too, and a comma beats a space.
            for delimiter in DELIMITERS.into_iter().rev() {
                let cells = header_cells(source, delimiter);
                let names: Vec<String> = cells.iter().map(|cell| name_and_unit(cell).0).collect();
                let known = NAMES
                    .iter()
                    .filter(|name| names.iter().any(|found| found == *name))
                    .count();
                if known >= most_known {
                    best = Some((
                        Self {
                            line,
                            delimiter,
                            columns: Vec::new(),
                            cells,
                        },
                        body,
                    ));
                    most_known = known;
                }
            }
        }
        let (mut header, body) = best.ok_or("no header was found; a row above the data must name the columns time,x,y,z and, optionally, qx,qy,qz,qw")?;
        header.columns = header.find_columns()?;
        Ok((header, body))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether a row is the header again, as where files were joined.
    pub fn is_repeated(&self, cells: &[&str]) -> bool {
        cells == self.cells
    }

    fn is_data(&self, source: &str) -> bool {
        let is_numeric = |cell: &&String| {
            cell.trim_start_matches(['-', '+', '.'])
                .starts_with(|first: char| first.is_ascii_digit())
        };
        header_cells(source, self.delimiter)
            .iter()
            .filter(is_numeric)
            .count()
            >= 4
    }

    fn find_columns(&self) -> Result<Vec<Column>, String> {
        let found = NAMES.map(|name| self.find_column(name));
        let found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
        let needed = if found[4..].iter().any(Option::is_some) {
            8
        } else {
            4
        };
        let missing = NAMES
            .iter()
            .zip(&found)
            .take(needed)
            .filter(|(_, column)| column.is_none());
        let missing: Vec<&str> = missing.map(|(name, _)| *name).collect();
        if !missing.is_empty() {
            return Err(format!(
                "line {}: the header has no column named {}; it needs time, x, y and z, and all or none of qx, qy, qz and qw",
                self.line,
                missing.join(" or "),
            ));
        }
        Ok(found.into_iter().flatten().collect())
    }

    fn find_column(&self, name: &'static str) -> Result<Option<Column>, String> {
        let named = self
            .cells
            .iter()
            .map(|cell| name_and_unit(cell))
            .enumerate();
        let mut named = named.filter(|(_, (found, _))| found == name);
        let Some((index, (_, unit))) = named.next() else {
            return Ok(None);
        };
        let place = format!("line {}, column {}", self.line, index + 1);
        if let Some((other, _)) = named.next() {
            return Err(format!(
                "{place}: column {} is also named {name}; rename one",
                other + 1
            ));
        }
        let per_unit = match (name, unit.as_str()) {
            (_, "") | ("time", "s" | "sec" | "seconds") | ("x" | "y" | "z", "m" | "metres" | "meters") => 1.0,
            ("x" | "y" | "z", "cm") => 100.0,
            ("time", "ms") | ("x" | "y" | "z", "mm") => 1000.0,
            _ => return Err(format!("{place}: the unit \"{unit}\" is not known; use s or ms for time, m, cm or mm for position, and none for rotation")),
        };
        Ok(Some(Column {
            index,
            name,
            per_unit,
        }))
    }
}

/// Some tools write the header as a comment, so a leading `# ` is dropped.
fn header_cells(source: &str, delimiter: u8) -> Vec<String> {
    let source = source.strip_prefix("# ").unwrap_or(source);
    let record = reader(source, delimiter)
        .into_records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    cells(&record, delimiter)
        .into_iter()
        .map(str::to_owned)
        .collect()
}

/// `Time (s)` gives `time` and `s`. Only letters and digits count, in lower case.
fn name_and_unit(cell: &str) -> (String, String) {
    let (name, unit) = cell.split_once(['(', '[']).unwrap_or((cell, ""));
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    (letters(name), letters(unit))
}
