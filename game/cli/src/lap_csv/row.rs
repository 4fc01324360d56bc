//! Turns one row's cells into a time and a pose.

use super::cells::components;
use super::columns::{Column, Columns, RotationColumns};
use super::number::NumberReader;
use motionkit_core::ghost::limits::MAX_COORDINATE;
use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};

#[derive(Clone, Copy)]
pub struct Row {
    pub line: usize,
    /// In seconds, on the file's clock.
    pub time: f64,
    pub pose: Isometry3<f64>,
}

pub struct RowParser<'a> {
    pub line: usize,
    pub cells: &'a [String],
    pub numbers: &'a mut NumberReader,
}

impl RowParser<'_> {
    pub fn parse(mut self, columns: &Columns) -> Result<Row, String> {
        let time = self.value(columns.time.as_ref())?;
        let mut position = Vector3::zeros();
        for (part, column) in position.iter_mut().zip(&columns.position) {
            *part = self.value(column.as_ref())?;
            if let Some(column) = column
                .as_ref()
                .filter(|_| part.abs() > MAX_COORDINATE.into())
            {
                return Err(format!(
                    "line {}, {column}: {part:e} is beyond the limit of {MAX_COORDINATE:e} m",
                    self.line
                ));
            }
        }
        let pose = Isometry3::from_parts(position.into(), self.rotation(&columns.rotation)?);
        Ok(Row {
            line: self.line,
            time,
            pose,
        })
    }

    fn rotation(&mut self, columns: &RotationColumns) -> Result<UnitQuaternion<f64>, String> {
        match columns {
            RotationColumns::None => Ok(UnitQuaternion::identity()),
            RotationColumns::Angles(order, angles) => {
                let [first, second, third] =
                    angles.each_ref().map(|angle| self.value(angle.as_ref()));
                Ok(order.rotation([first?, second?, third?]))
            }
            RotationColumns::Quaternion(parts) => {
                let [x, y, z, w] = parts.each_ref().map(|part| self.value(Some(part)));
                let rotation = Quaternion::from([x?, y?, z?, w?]);
                if !(1e-6..1e6).contains(&rotation.norm()) {
                    return Err(format!(
                        "line {}, {}: qx, qy, qz and qw are not a rotation; for no rotation write 0, 0, 0, 1",
                        self.line, parts[0],
                    ));
                }
                Ok(UnitQuaternion::from_quaternion(rotation))
            }
        }
    }

    /// In seconds, metres or radians.
    fn value(&mut self, column: Option<&Column>) -> Result<f64, String> {
        let Some(column) = column else {
            return Ok(0.0);
        };
        let cell = self.cells.get(column.index).map_or("", String::as_str);
        let cell = match column.component {
            None => cell,
            Some(index) => *components(cell).get(index).ok_or_else(|| {
                format!("line {}, {column}: the cell needs a vector of {} numbers or more, such as (1.0, 0.5, 2.0)", self.line, index + 1)
            })?,
        };
        let number = self
            .numbers
            .read(cell, || format!("line {}, {column}", self.line))?;
        Ok(number / column.unit_size.unwrap_or(1.0))
    }
}
