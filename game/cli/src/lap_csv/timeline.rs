//! Checks that the rows' times go forward, and are in the unit that they were taken for.

use super::columns::Column;
use super::row::Row;
use motionkit_core::ghost::limits::MAX_SECONDS;
use std::ops::Range;

/// The recorder takes rows nearer than this many seconds for one instant.
const SAME_INSTANT: f64 = 1e-5;
/// A mean time between rows, in seconds, beyond these suggests a wrong unit.
const SPARSE: f64 = 2.0;
const DENSE: f64 = 5e-4;
/// A sparse log that averages fewer metres a second than this is as likely to be in milliseconds,
/// which would make it slower than sound. A faster one, such as a boat's, can only be in seconds.
const CRAWL: f64 = 0.3;
/// Fewer rows than this are waypoints that somebody typed, not a log of frames.
const FEWEST_FRAMES: usize = 10;
/// The years 2000 to 2100, in seconds since 1970.
const THIS_CENTURY: Range<f64> = 9.46e8..4.1e9;

pub struct TimeColumn {
    /// Names the column of times in messages.
    column: String,
    unit_is_stated: bool,
    first_and_last: Option<(Row, Row)>,
    kept: usize,
    /// Metres along the rows that were kept.
    distance: f64,
    /// Rows that repeat the one before.
    copies: usize,
    /// Rows with the time of the one before but another pose, and the message for the first.
    conflicts: Option<(usize, String)>,
}

impl TimeColumn {
    /// With no column, the times come from `--rate`.
    pub fn new(column: Option<&Column>) -> Self {
        Self {
            column: column.map_or("by --rate".into(), Column::to_string),
            unit_is_stated: column.is_none_or(|column| column.unit_size.is_some()),
            first_and_last: None,
            kept: 0,
            distance: 0.0,
            copies: 0,
            conflicts: None,
        }
    }

    /// Refuses a row that is earlier than the last.
    pub fn check_order(&self, row: &Row) -> Result<(), String> {
        match self.first_and_last {
            Some((_, last)) if row.time < last.time => Err(format!(
                "{}: time runs backwards, from {} s on line {} to {} s",
                self.place(row),
                last.time,
                last.line,
                row.time
            )),
            _ => Ok(()),
        }
    }

    /// Whether the row is kept. Of several with one time, the first is.
    pub fn admit(&mut self, row: Row) -> Result<bool, String> {
        let first = match self.first_and_last {
            Some((_, last)) if row.time - last.time < SAME_INSTANT => {
                self.count_repeat(&last, &row);
                return Ok(false);
            }
            Some((first, last)) => {
                self.distance +=
                    (row.pose.translation.vector - last.pose.translation.vector).norm();
                first
            }
            None => row,
        };
        self.check_unit(&first, &row)?;
        self.first_and_last = Some((first, row));
        self.kept += 1;
        Ok(true)
    }

    /// Refuses a file whose clock is too coarse to tell most rows apart, unless `lenient`, and one
    /// whose unit of time is in doubt.
    pub fn finish(self, lenient: bool, warn: &mut dyn FnMut(String)) -> Result<(), String> {
        if let Some((count, first)) = self.conflicts {
            if count >= self.kept && !lenient {
                return Err(format!("{first}, and half of the rows or more are like that; save times with more decimals, check --time-unit, or give --rate"));
            }
            warn(format!(
                "left out {} with the time of the row before; the first is {first}",
                rows(count)
            ));
        }
        if self.copies > 0 {
            warn(format!(
                "left out {} with the time and pose of the row before",
                rows(self.copies)
            ));
        }
        let seconds = self
            .first_and_last
            .map_or(0.0, |(first, last)| last.time - first.time);
        let step = seconds / (self.kept.max(2) - 1) as f64;
        let is_sparse = !self.unit_is_stated && step > SPARSE;
        if is_sparse && self.kept >= FEWEST_FRAMES && self.distance < CRAWL * seconds {
            return Err(format!("{}: the header gives no unit of time, and rows that are {step:.1} apart and hardly move could be in milliseconds or in seconds; add --time-unit ms or --time-unit s", self.column));
        }
        if is_sparse {
            warn(format!("the rows are {step:.1} s apart on average; if the unit of time is not seconds, give it, such as --time-unit ms"));
        } else if self.kept > 1 && step < DENSE {
            warn(format!("there are {:.0} rows a second; if that is wrong, give the unit of time with --time-unit", 1.0 / step));
        }
        Ok(())
    }

    fn count_repeat(&mut self, last: &Row, row: &Row) {
        if row.pose == last.pose {
            self.copies += 1;
            return;
        }
        let place = self.place(row);
        let first = || {
            format!(
                "{place}: line {} gives another pose for the same time, {} s",
                last.line, last.time
            )
        };
        self.conflicts.get_or_insert_with(|| (0, first())).0 += 1;
    }

    fn check_unit(&self, first: &Row, row: &Row) -> Result<(), String> {
        // As seconds since 1970, such a time would be after the year 5000.
        if !self.unit_is_stated && row.time >= 1e11 {
            return Err(format!(
                "{}: the header gives no unit of time, and {:e} is too large for seconds; {}",
                self.place(row),
                row.time,
                unit_advice(row.time),
            ));
        }
        let seconds = row.time - first.time;
        if seconds > MAX_SECONDS {
            return Err(format!(
                "line {}: the recording is full: this row is {seconds:.0} s after the first, and a ghost holds 24 hours; if the unit of time is wrong, give it with --time-unit",
                row.line,
            ));
        }
        Ok(())
    }

    fn place(&self, row: &Row) -> String {
        format!("line {}, {}", row.line, self.column)
    }
}

/// Names a unit only if it makes the time a date in this century: other clocks, such as .NET's,
/// count other units from other years.
fn unit_advice(time: f64) -> String {
    let units = [
        ("milliseconds", "ms", 1e3),
        ("microseconds", "us", 1e6),
        ("nanoseconds", "ns", 1e9),
    ];
    let fits = |(_, _, size): &(&str, &str, f64)| THIS_CENTURY.contains(&(time / size));
    match units.into_iter().find(fits) {
        Some((name, unit, _)) => format!("if it is {name} since 1970, add --time-unit {unit}"),
        None => "give the length of one unit, as a fraction of a second, with --time-unit".into(),
    }
}

pub fn rows(count: usize) -> String {
    format!("{count} {}", if count == 1 { "row" } else { "rows" })
}
