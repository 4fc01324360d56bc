//! Notices a log of several objects, whose rows would make one ghost that jumps between them.

use super::columns::Columns;
use super::header::Header;
use super::names::is_subject_name;
use super::row::Row;
use nalgebra::Vector3;
use std::collections::HashMap;

/// A column with more different values than this is a measurement, not a label.
const MOST_LABELS: usize = 1024;
/// The fewest jumps that are evidence by themselves, whatever the column is called.
const FEWEST_JUMPS: usize = 8;

/// Watches each column that is not read, since any of them may say whose row it is.
pub struct Subjects<'a> {
    header: &'a Header,
    candidates: Vec<LabelColumn>,
    previous: Option<Row>,
    rows: usize,
}

#[derive(Default)]
struct LabelColumn {
    index: usize,
    /// Its heading is a usual one for an object's id or name.
    is_named_so: bool,
    /// The latest position under each label.
    positions: HashMap<String, Vector3<f64>>,
    /// The label of the latest row, and how many rows in a run have had it.
    label: String,
    run: usize,
    /// Rows that went back to an earlier label.
    returns: usize,
    /// Those returns that also jumped back to where that label was last seen.
    jumps: usize,
}

impl<'a> Subjects<'a> {
    pub fn new(header: &'a Header, columns: &Columns) -> Self {
        let unread = (0..header.headings.len()).filter(|&index| !columns.reads(index));
        let candidates = unread.map(|index| LabelColumn {
            index,
            is_named_so: is_subject_name(&header.headings[index].name),
            ..LabelColumn::default()
        });
        Self {
            header,
            candidates: candidates.collect(),
            previous: None,
            rows: 0,
        }
    }

    /// Call for each row that can be read. Refuses a second object whose clock starts again.
    pub fn observe(&mut self, row: &Row, cells: &[String]) -> Result<(), String> {
        let previous = self.previous.replace(*row).unwrap_or(*row);
        let position = row.pose.translation.vector;
        let step = (position - previous.pose.translation.vector).norm();
        self.rows += 1;
        for column in &mut self.candidates {
            let label = cells.get(column.index).map_or("", String::as_str);
            let last_seen = column.positions.insert(label.to_owned(), position);
            if label == column.label {
                column.run += 1;
                continue;
            }
            if column.is_named_so && column.run > 1 && row.time < previous.time {
                return Err(column.refusal(self.header));
            }
            label.clone_into(&mut column.label);
            column.run = 1;
            if let Some(last_seen) = last_seen {
                column.returns += 1;
                if (position - last_seen).norm() < step / 2.0 {
                    column.jumps += 1;
                }
            }
        }
        self.candidates
            .retain(|column| column.positions.len() <= MOST_LABELS);
        Ok(())
    }

    /// Refuses a file in which objects take turns.
    pub fn finish(self) -> Result<(), String> {
        let alternates =
            |column: &&LabelColumn| column.is_named_so && column.returns * 4 >= self.rows.max(1);
        let jumps_back = |column: &&LabelColumn| {
            column.jumps >= FEWEST_JUMPS && column.jumps * 4 > column.returns * 3
        };
        let columns = || self.candidates.iter();
        match columns().find(alternates).or(columns().find(jumps_back)) {
            Some(column) => Err(column.refusal(self.header)),
            None => Ok(()),
        }
    }
}

impl LabelColumn {
    fn refusal(&self, header: &Header) -> String {
        format!(
            "the rows are of several objects, which column {} tells apart, and a ghost is of one; choose it, such as --only \"{}={}\"",
            header.list([self.index].into_iter()),
            self.index + 1,
            self.label.chars().take(40).collect::<String>(),
        )
    }
}
