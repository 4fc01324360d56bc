//! The table of usual column names and units.

use std::f64::consts::PI;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnRole {
    Time,
    X,
    Y,
    Z,
    Qx,
    Qy,
    Qz,
    Qw,
    Rx,
    Ry,
    Rz,
    Yaw,
    Pitch,
    Roll,
}

/// Each kind of unit: its names, and how many of it make a second, a metre or a radian.
pub type Units = &'static [(&'static [&'static str], f64)];

pub const TIME_UNITS: Units = &[
    (&["s", "sec", "secs", "seconds"], 1.0),
    (&["ms", "msec", "millis", "milliseconds"], 1e3),
    (&["us", "µs", "μs", "usec", "micros", "microseconds"], 1e6),
    (&["ns", "nsec", "nanos", "nanoseconds"], 1e9),
];
pub const LENGTH_UNITS: Units = &[
    (&["m", "metres", "meters"], 1.0),
    (&["cm"], 100.0),
    (&["mm"], 1e3),
    (&["km"], 1e-3),
];
pub const ANGLE_UNITS: Units = &[
    (&["deg", "degrees", "°"], 180.0 / PI),
    (&["rad", "radians"], 1.0),
];

const TIME: &[&str] = &[
    "time",
    "t",
    "ts",
    "timestamp",
    "stamp",
    "headerstamp",
    "elapsed",
    "elapsedtime",
    "gametime",
    "simtime",
    "unixtime",
    "seconds",
];
// These go before or after the axis's letter.
const POSITION: &[&str] = &[
    "",
    "p",
    "pos",
    "position",
    "worldpos",
    "worldposition",
    "t",
    "translation",
    "loc",
    "location",
    "prsr",
];
const QUATERNION: &[&str] = &["q", "quat", "quaternion", "qrs"];
/// A quaternion if there is a `w`, and otherwise angles.
const ROTATION: &[&str] = &[
    "r",
    "rot",
    "rotation",
    "orientation",
    "euler",
    "eulerangles",
    "angle",
];
/// What a log of several objects calls each. `id`, `name` or the like may follow.
const SUBJECT: &[&str] = &[
    "", "car", "vehicle", "player", "driver", "racer", "object", "entity", "actor", "agent",
];

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// A role, its own name, and the usual words for it with the letter that goes with them.
const TABLE: [(ColumnRole, &str, &[&str], &str); 15] = [
    (ColumnRole::Time, "time", TIME, ""),
    (ColumnRole::X, "x", POSITION, "x"),
    (ColumnRole::Y, "y", POSITION, "y"),
    (ColumnRole::Z, "z", POSITION, "z"),
    (ColumnRole::Qx, "qx", QUATERNION, "x"),
    (ColumnRole::Qy, "qy", QUATERNION, "y"),
    (ColumnRole::Qz, "qz", QUATERNION, "z"),
    (ColumnRole::Qw, "qw", QUATERNION, "w"),
    (ColumnRole::Qw, "qw", ROTATION, "w"),
    (ColumnRole::Rx, "rx", ROTATION, "x"),
    (ColumnRole::Ry, "ry", ROTATION, "y"),
    (ColumnRole::Rz, "rz", ROTATION, "z"),
    (ColumnRole::Yaw, "yaw", &["yaw", "heading"], ""),
    (ColumnRole::Pitch, "pitch", &["pitch"], ""),
    (ColumnRole::Roll, "roll", &["roll"], ""),
];

impl ColumnRole {
    pub const REQUIRED: [Self; 4] = [Self::Time, Self::X, Self::Y, Self::Z];
    pub const QUATERNION: [Self; 4] = [Self::Qx, Self::Qy, Self::Qz, Self::Qw];
    pub const AXIS_ANGLES: [Self; 3] = [Self::Rx, Self::Ry, Self::Rz];
    pub const YAW_PITCH_ROLL: [Self; 3] = [Self::Yaw, Self::Pitch, Self::Roll];

    pub fn named(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    /// As `--columns` and messages spell it.
    pub fn name(self) -> &'static str {
        let row = TABLE.iter().find(|row| row.0 == self);
        row.map_or("", |row| row.1)
    }

    /// Which component of a vector holds it: x, y, z or w, from 0.
    pub fn component(self) -> Option<usize> {
        let row = TABLE.iter().find(|row| row.0 == self)?;
        COMPONENTS.iter().position(|letter| *letter == row.3)
    }

    pub fn units(self) -> Units {
        match self {
            Self::Time => TIME_UNITS,
            Self::X | Self::Y | Self::Z => LENGTH_UNITS,
            Self::Qx | Self::Qy | Self::Qz | Self::Qw => &[],
            _ => ANGLE_UNITS,
        }
    }
}

/// How many of the unit called `name` make a second, a metre or a radian.
pub fn unit_size(units: Units, name: &str) -> Option<f64> {
    let unit = units.iter().find(|(names, _)| names.contains(&name));
    unit.map(|(_, size)| *size)
}

/// A cell of the header.
pub struct ColumnHeading {
    /// As it is written.
    pub text: String,
    /// The part before any brackets, as [`letters`].
    pub name: String,
    /// The part in brackets, as [`letters`].
    pub bracketed: String,
    /// The roles that the table gives it. Only a column of vectors has more than one.
    pub usual: Vec<ColumnRole>,
    /// How many numbers each of its cells holds, if they are vectors, and otherwise zero.
    pub components: usize,
    /// The end of the name, which may be a unit: `TimestampMS`, `lap_clock_ms`.
    pub suffix: String,
}

impl ColumnHeading {
    pub fn new(text: &str) -> Self {
        let (name, bracketed) = text.split_once(['(', '[']).unwrap_or((text, ""));
        // Of a path such as `field.pose.position.x`, the last two parts count.
        let tail = name.rmatch_indices(['.', '/']).nth(1);
        let tail = letters(tail.map_or(name, |(at, _)| &name[at..]));
        let last_word = name.trim().rsplit_once(['_', ' ', '\n', '/', '.', '-']);
        let (usual, suffix) = match look_up(&tail) {
            Some((role, suffix)) => (vec![role], suffix.to_owned()),
            None => (Vec::new(), letters(last_word.map_or("", |(_, word)| word))),
        };
        Self {
            text: text.to_owned(),
            name: letters(name),
            bracketed: letters(bracketed),
            usual,
            components: 0,
            suffix,
        }
    }

    /// Makes it a column of vectors, so that `position` stands for `position.x` and the others.
    pub fn set_components(&mut self, count: usize) {
        let name = self.text.split(['(', '[']).next().unwrap_or_default();
        let roles = |letter: &&str| Self::new(&format!("{name}.{letter}")).usual;
        self.usual = COMPONENTS.iter().take(count).flat_map(roles).collect();
        self.components = count;
    }

    /// Whether `--columns` means this one by `name`, which may leave out the unit in brackets.
    pub fn is_called(&self, name: &str) -> bool {
        let name = letters(name);
        !name.is_empty() && (name == self.name || name == letters(&self.text))
    }
}

/// The role of a name, and the unit at its end. `ts` is a whole name, not `t` in seconds.
fn look_up(name: &str) -> Option<(ColumnRole, &str)> {
    let rests = TABLE.iter().flat_map(|&(role, _, words, letter)| {
        let orders = words
            .iter()
            .flat_map(move |&word| [(word, letter), (letter, word)]);
        orders.filter_map(move |(first, second)| {
            Some((role, name.strip_prefix(first)?.strip_prefix(second)?))
        })
    });
    rests
        .filter(|(role, rest)| rest.is_empty() || unit_size(role.units(), rest).is_some())
        .min_by_key(|(_, rest)| rest.len())
}

/// Whether a heading, as [`letters`], is a usual one for which object a row is of.
pub fn is_subject_name(name: &str) -> bool {
    let is_suffix = |rest: &str| ["", "id", "name", "index", "number"].contains(&rest);
    let mut rests = SUBJECT.iter().filter_map(|word| name.strip_prefix(word));
    !name.is_empty() && rests.any(is_suffix)
}

/// Only letters, digits and the degree sign count, in lower case.
pub fn letters(text: &str) -> String {
    let counts = |letter: &char| letter.is_alphanumeric() || *letter == '°';
    text.to_lowercase().chars().filter(counts).collect()
}
