//! Reads poses from CSV as people, spreadsheets and loggers save it, a row at a time.
//!
//! An error is a sentence that names the line and, for a cell, its column.

mod axes;
mod cells;
mod columns;
mod header;
mod layout;
mod lines;
mod names;
mod number;
mod reader;
mod records;
mod row;
mod subjects;
mod timeline;

pub use layout::{rate, Layout};
pub use reader::read;
pub use row::Row;
