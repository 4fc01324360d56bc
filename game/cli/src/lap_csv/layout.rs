//! The options that say what a file's header does not.

use super::axes::{Axes, EulerOrder};
use super::names::{unit_size, ColumnRole, Units, ANGLE_UNITS, LENGTH_UNITS, TIME_UNITS};
use encoding_rs::Encoding;
use nalgebra::{Isometry3, Vector3};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading other logs")]
pub struct Layout {
    /// Columns by name, by number from 1, or `none`: time=Clock,x=2,y=3,z=none. The roles are
    /// time, x, y, z, qx, qy, qz, qw, rx, ry, rz, yaw, pitch and roll
    #[arg(long, value_name = "ROLE=COLUMN", value_delimiter = ',', value_parser = mapping)]
    columns: Vec<(ColumnRole, Source)>,
    /// s, ms, us, ns, or the seconds in one unit, such as 1/60 [default: the header's, or s]
    #[arg(long, value_name = "UNIT", value_parser = time_unit)]
    time_unit: Option<f64>,
    /// m, cm, mm, km, or the metres in one unit, such as 0.3048 [default: the header's, or m]
    #[arg(long, value_name = "UNIT", value_parser = length_unit)]
    length_unit: Option<f64>,
    /// Rows a second, for a file with no times
    #[arg(long, value_name = "HZ", value_parser = rate, conflicts_with = "time_unit")]
    pub(super) rate: Option<f64>,
    /// Read the rotation from angles, turning about these axes in order: yxz is usual where y is
    /// up, and zyx where z is. Yaw is the first turn, pitch the second and roll the third
    #[arg(long, value_name = "ORDER")]
    pub(super) euler: Option<EulerOrder>,
    /// deg, rad, or the radians in one unit [default: the header's]
    #[arg(long, value_name = "UNIT", value_parser = angle_unit, requires = "euler")]
    angle_unit: Option<f64>,
    /// The file's axes that become x, y (up) and z: x,z,-y where z is up, -x,y,z for Unity
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    axes: Option<Axes>,
    /// The place that becomes 0,0,0, in metres along the ghost's axes, for a route in map coordinates
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = origin)]
    pub origin: Option<Vector3<f64>>,
    /// Read only the rows that have this value in this column, for a log of several objects: id=2
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = selection)]
    pub(super) only: Option<(Source, String)>,
    /// The encoding of a file with no byte-order mark, such as utf-16le [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    /// Leave out rows that cannot be read or are out of order, and say how many
    #[arg(long)]
    pub(super) skip_bad_rows: bool,
}

/// Where `--columns` says that a role is.
#[derive(Clone)]
pub enum Source {
    Named(String),
    /// From 0.
    Index(usize),
    Absent,
}

impl Layout {
    /// Takes a pose from the file's axes and origin to the ghost's.
    pub(super) fn convert(&self, pose: Isometry3<f64>) -> Isometry3<f64> {
        let mut pose = self.axes.map_or(pose, |axes| axes.convert(&pose));
        pose.translation.vector -= self.origin.unwrap_or_default();
        pose
    }

    pub(super) fn source(&self, role: ColumnRole) -> Option<&Source> {
        if role == ColumnRole::Time && self.rate.is_some() {
            return Some(&Source::Absent);
        }
        let mapping = self.columns.iter().rfind(|(mapped, _)| *mapped == role);
        mapping.map(|(_, source)| source)
    }

    /// The roles that `--columns` gives a value to.
    pub(super) fn mapped_roles(&self) -> impl Iterator<Item = ColumnRole> + '_ {
        self.columns.iter().map(|(role, _)| *role)
    }

    /// How many of the unit that was given for `role` make a second, a metre or a radian.
    pub(super) fn unit_size(&self, role: ColumnRole) -> Option<f64> {
        match role {
            ColumnRole::Time => self.time_unit,
            ColumnRole::X | ColumnRole::Y | ColumnRole::Z => self.length_unit,
            ColumnRole::Qx | ColumnRole::Qy | ColumnRole::Qz | ColumnRole::Qw => None,
            _ => self.angle_unit,
        }
    }
}

fn mapping(text: &str) -> Result<(ColumnRole, Source), &'static str> {
    let usage = "give ROLE=COLUMN, such as time=Clock,x=2; the roles are time, x, y, z, qx, qy, qz, qw, rx, ry, rz, yaw, pitch and roll";
    let (role, column) = text.split_once('=').ok_or(usage)?;
    let role = ColumnRole::named(&role.trim().to_lowercase()).ok_or(usage)?;
    let source = match (column.trim(), column.trim().parse::<usize>()) {
        ("", _) => return Err(usage),
        (_, Ok(0)) => return Err("columns are numbered from 1"),
        (_, Ok(number)) => Source::Index(number - 1),
        ("none", _) if role == ColumnRole::Time => {
            return Err("for a file with no times, give --rate")
        }
        ("none", _) => Source::Absent,
        (name, _) => Source::Named(name.to_owned()),
    };
    Ok((role, source))
}

fn selection(text: &str) -> Result<(Source, String), &'static str> {
    let (column, value) = text
        .split_once('=')
        .ok_or("give COLUMN=VALUE, such as id=2")?;
    let source = match column.trim().parse::<usize>() {
        Ok(0) => return Err("columns are numbered from 1"),
        Ok(number) => Source::Index(number - 1),
        Err(_) => Source::Named(column.to_owned()),
    };
    Ok((source, value.trim().to_owned()))
}

fn origin(text: &str) -> Result<Vector3<f64>, &'static str> {
    let metres = |part: &str| part.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let parts: Option<Vec<f64>> = text.split(',').map(metres).collect();
    match parts.as_deref() {
        Some(&[x, y, z]) => Ok(Vector3::new(x, y, z)),
        _ => Err("give three numbers of metres, such as 500000,0,4100000"),
    }
}

fn time_unit(text: &str) -> Result<f64, &'static str> {
    unit(TIME_UNITS, text).ok_or("give s, ms, us, ns, or the seconds in one unit, such as 1/60")
}

fn length_unit(text: &str) -> Result<f64, &'static str> {
    unit(LENGTH_UNITS, text).ok_or("give m, cm, mm, km, or the metres in one unit, such as 0.3048")
}

fn angle_unit(text: &str) -> Result<f64, &'static str> {
    unit(ANGLE_UNITS, text).ok_or("give deg, rad, or the radians in one unit")
}

fn unit(units: Units, text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let number = || Some(below.parse::<f64>().ok()? / above.parse::<f64>().ok()?);
    let size = unit_size(units, &text.to_lowercase()).or_else(number);
    size.filter(|size| (1e-15..=1e15).contains(size))
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text
        .parse()
        .ok()
        .filter(|rate| *rate > 0.0 && *rate <= 50_000.0);
    rate.ok_or("give a positive number of rows a second, up to 50000")
}

fn encoding(text: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(text.as_bytes())
        .ok_or("give an encoding such as utf-16le, windows-1252 or shift_jis")
}
