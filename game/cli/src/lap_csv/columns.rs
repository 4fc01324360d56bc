//! Decides which column holds what, and in which unit, from the header and the options.

use super::axes::EulerOrder;
use super::header::Header;
use super::layout::{Layout, Source};
use super::names::{unit_size, ColumnHeading, ColumnRole};
use std::fmt;

pub struct Column {
    pub index: usize,
    role: ColumnRole,
    /// Which number of the cell is meant, if the cell is a vector.
    pub component: Option<usize>,
    /// How many of its unit make a second, a metre or a radian, if anything says.
    pub unit_size: Option<f64>,
}

impl fmt::Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "column {} ({})",
            self.index + 1,
            self.role.name()
        )
    }
}

/// A column that is `None` counts as zero.
pub struct Columns {
    pub time: Option<Column>,
    pub position: [Option<Column>; 3],
    pub rotation: RotationColumns,
    /// The column that `--only` looks at, and the value that it wants there.
    selection: Option<(usize, String)>,
}

pub enum RotationColumns {
    None,
    /// x, y, z and w.
    Quaternion([Column; 4]),
    /// In the order of the turns.
    Angles(EulerOrder, [Option<Column>; 3]),
}

impl Columns {
    /// `warn` hears of every column that is left unread.
    pub fn find(
        header: &Header,
        layout: &Layout,
        warn: &mut dyn FnMut(String),
    ) -> Result<Self, String> {
        let finder = Finder { header, layout };
        let required = finder.columns(ColumnRole::REQUIRED)?;
        let is_missing = |(role, column): &(&ColumnRole, &Option<Column>)| {
            column.is_none() && layout.source(**role).is_none()
        };
        let missing = ColumnRole::REQUIRED
            .iter()
            .zip(&required)
            .filter(is_missing);
        finder.refuse_missing(missing.map(|(role, _)| *role).collect())?;
        let [time, position @ ..] = required;
        let rotation = match layout.euler {
            Some(order) => finder.angles(order, warn)?,
            None => finder.quaternion(warn)?,
        };
        let columns = Self {
            time,
            position,
            rotation,
            selection: finder.selection()?,
        };
        columns.refuse_shared()?;
        let is_unread = |index: &usize| {
            !columns.reads(*index)
                && (header.line.is_none() || !header.headings[*index].text.is_empty())
        };
        let unread = header.list((0..header.headings.len()).filter(is_unread));
        if !unread.is_empty() {
            warn(format!("these columns were not read: {unread}"));
        }
        Ok(columns)
    }

    pub fn reads(&self, index: usize) -> bool {
        let selects_by_it = self
            .selection
            .as_ref()
            .is_some_and(|(column, _)| *column == index);
        selects_by_it || self.all().any(|column| column.index == index)
    }

    /// Whether `--only` lets this row through.
    pub fn selects(&self, cells: &[String]) -> bool {
        self.selection
            .as_ref()
            .is_none_or(|(column, value)| cells.get(*column).map_or("", String::as_str) == value)
    }

    fn all(&self) -> impl Iterator<Item = &Column> {
        let rotation: Vec<&Column> = match &self.rotation {
            RotationColumns::None => Vec::new(),
            RotationColumns::Quaternion(parts) => parts.iter().collect(),
            RotationColumns::Angles(_, angles) => angles.iter().flatten().collect(),
        };
        self.time
            .iter()
            .chain(self.position.iter().flatten())
            .chain(rotation)
    }

    fn refuse_shared(&self) -> Result<(), String> {
        for (count, column) in self.all().enumerate() {
            if let Some(other) = self
                .all()
                .take(count)
                .find(|other| other.index == column.index && other.component == column.component)
            {
                let role = column.role.name();
                let other = other.role.name();
                return Err(format!(
                    "column {} cannot be both {other} and {role}; give each its own with --columns, or `none`",
                    column.index + 1
                ));
            }
        }
        Ok(())
    }
}

struct Finder<'a> {
    header: &'a Header,
    layout: &'a Layout,
}

impl Finder<'_> {
    fn selection(&self) -> Result<Option<(usize, String)>, String> {
        let Some((source, value)) = &self.layout.only else {
            return Ok(None);
        };
        match self.given(source)[..] {
            [index] => Ok(Some((index, value.clone()))),
            _ => Err(format!(
                "--only must name one column; {}",
                self.header.listing()
            )),
        }
    }

    /// The columns that an option could mean.
    fn given(&self, source: &Source) -> Vec<usize> {
        self.matching(|index, heading| match source {
            Source::Absent => false,
            Source::Index(wanted) => index == *wanted,
            Source::Named(wanted) => heading.is_called(wanted),
        })
    }

    fn matching(&self, test: impl Fn(usize, &ColumnHeading) -> bool) -> Vec<usize> {
        let headings = &self.header.headings;
        (0..headings.len())
            .filter(|&index| test(index, &headings[index]))
            .collect()
    }

    fn quaternion(&self, warn: &mut dyn FnMut(String)) -> Result<RotationColumns, String> {
        let has_own_name = |role: &ColumnRole| {
            let mut headings = self.header.headings.iter();
            headings.any(|heading| heading.name == role.name())
        };
        let is_meant = self.is_mapped(&ColumnRole::QUATERNION)
            || ColumnRole::QUATERNION.iter().any(has_own_name);
        match self.quaternion_parts() {
            Ok(Some(parts)) => return Ok(RotationColumns::Quaternion(parts)),
            Err(problem) if is_meant => return Err(problem),
            // The columns only resemble a quaternion, so the route is still of use.
            Err(problem) => warn(format!("the ghost has no rotation: {problem}")),
            Ok(None) if self.has(&ColumnRole::AXIS_ANGLES) || self.has(&ColumnRole::YAW_PITCH_ROLL) => warn(
                "the ghost has no rotation, because the order of the file's angles is not known; give it and their unit, such as --euler yxz --angle-unit deg".into(),
            ),
            Ok(None) => {}
        }
        Ok(RotationColumns::None)
    }

    fn quaternion_parts(&self) -> Result<Option<[Column; 4]>, String> {
        let is_declined =
            |role: &ColumnRole| matches!(self.layout.source(*role), Some(Source::Absent));
        if !self.has(&ColumnRole::QUATERNION) || ColumnRole::QUATERNION.iter().any(is_declined) {
            return Ok(None);
        }
        // `rot_x` is part of a quaternion where there is a `rot_w`.
        let named_as = if self.has(&ColumnRole::QUATERNION[..3]) {
            ColumnRole::QUATERNION
        } else {
            [
                ColumnRole::Rx,
                ColumnRole::Ry,
                ColumnRole::Rz,
                ColumnRole::Qw,
            ]
        };
        let mut parts = Vec::new();
        let mut missing = Vec::new();
        for (role, named_as) in ColumnRole::QUATERNION.into_iter().zip(named_as) {
            match self.index(named_as)? {
                Some(index) => parts.push(self.column(role, index)?),
                None => missing.push(role),
            }
        }
        self.refuse_missing(missing)?;
        Ok(parts.try_into().ok())
    }

    fn angles(
        &self,
        order: EulerOrder,
        warn: &mut dyn FnMut(String),
    ) -> Result<RotationColumns, String> {
        let sets = [
            order.0.map(|axis| ColumnRole::AXIS_ANGLES[axis]),
            ColumnRole::YAW_PITCH_ROLL,
        ];
        let any_mapped = sets.iter().any(|set| self.is_mapped(set) && self.has(set));
        let mut found = sets
            .into_iter()
            .filter(|set| self.has(set) && (self.is_mapped(set) || !any_mapped));
        let roles = match (found.next(), found.next()) {
            (Some(roles), None) => roles,
            (None, _) => return Err(format!("--euler needs the columns rx, ry and rz, or yaw, pitch and roll, but {}; choose them with --columns", self.header.listing())),
            _ => return Err(format!("there are two sets of angles, since {}; choose one with --columns, such as --columns yaw=NUMBER", self.header.listing())),
        };
        let angles = self.columns(roles)?;
        for (role, column) in roles.into_iter().zip(&angles) {
            match column {
                Some(column) if column.unit_size.is_none() => {
                    return Err(format!(
                        "{column} does not give its unit; add --angle-unit deg or --angle-unit rad"
                    ))
                }
                None if self.layout.source(role).is_none() => {
                    warn(format!(
                        "there is no column for {}, so that angle is 0",
                        role.name()
                    ));
                }
                _ => {}
            }
        }
        Ok(RotationColumns::Angles(order, angles))
    }

    fn is_mapped(&self, roles: &[ColumnRole]) -> bool {
        self.layout.mapped_roles().any(|role| roles.contains(&role))
    }

    fn has(&self, roles: &[ColumnRole]) -> bool {
        roles
            .iter()
            .any(|&role| !matches!(self.index(role), Ok(None)))
    }

    fn columns<const N: usize>(
        &self,
        roles: [ColumnRole; N],
    ) -> Result<[Option<Column>; N], String> {
        let mut columns = roles.map(|_| None);
        for (role, column) in roles.into_iter().zip(&mut columns) {
            *column = self
                .index(role)?
                .map(|index| self.column(role, index))
                .transpose()?;
        }
        Ok(columns)
    }

    /// The option wins, then the role's own name, then a usual one, and last a column of vectors.
    fn index(&self, role: ColumnRole) -> Result<Option<usize>, String> {
        let name = role.name();
        let source = self.layout.source(role);
        let found = match source {
            Some(Source::Absent) => return Ok(None),
            Some(source) => self.given(source),
            None => [
                self.matching(|_, heading| heading.name == name),
                self.matching(|_, heading| {
                    heading.components == 0 && heading.usual.contains(&role)
                }),
                self.matching(|_, heading| heading.usual.contains(&role)),
            ]
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default(),
        };
        match found[..] {
            [] if source.is_some() => Err(format!(
                "the column that --columns gives for {name} is not there; {}",
                self.header.listing()
            )),
            [first, second, ..] => Err(format!(
                "{}: column {} is also named {name}, or a usual name for it; choose between {} with --columns {name}=NUMBER",
                self.place(first),
                second + 1,
                self.header.list(found.iter().copied()),
            )),
            _ => Ok(found.first().copied()),
        }
    }

    fn column(&self, role: ColumnRole, index: usize) -> Result<Column, String> {
        let heading = &self.header.headings[index];
        let unit_size = match (self.layout.unit_size(role), heading.bracketed.as_str()) {
            (Some(size), _) => Some(size),
            (None, "") => unit_size(role.units(), &heading.suffix),
            (None, unit) => Some(unit_size(role.units(), unit).ok_or_else(|| {
                let remedy = match role {
                    ColumnRole::Time => "give the seconds in one unit with --time-unit",
                    ColumnRole::X | ColumnRole::Y | ColumnRole::Z => {
                        "give the metres in one unit with --length-unit"
                    }
                    ColumnRole::Qx | ColumnRole::Qy | ColumnRole::Qz | ColumnRole::Qw => {
                        "a quaternion has none"
                    }
                    _ => "give --angle-unit",
                };
                format!(
                    "{}: the unit \"{unit}\" is not known; {remedy}",
                    self.place(index)
                )
            })?),
        };
        Ok(Column {
            index,
            role,
            component: role.component().filter(|_| heading.components > 0),
            unit_size,
        })
    }

    fn place(&self, index: usize) -> String {
        format!(
            "line {}, column {}",
            self.header.line.unwrap_or(1),
            index + 1
        )
    }

    fn refuse_missing(&self, roles: Vec<ColumnRole>) -> Result<(), String> {
        if roles.is_empty() {
            return Ok(());
        }
        let names: Vec<&str> = roles.iter().map(|role| role.name()).collect();
        let example: Vec<String> = names.iter().map(|name| format!("{name}=NUMBER")).collect();
        let names = names.join(" or ");
        let example = example.join(",");
        let problem = match self.header.line {
            Some(line) => format!("line {line}: the header has no column named {names}"),
            None => "no header was found".into(),
        };
        let otherwise = match roles[..] {
            [ColumnRole::Time, ..] => "; for a file with no times, give --rate".into(),
            [ColumnRole::X | ColumnRole::Y | ColumnRole::Z] => {
                format!("; for a flat route, give --columns {names}=none")
            }
            _ => String::new(),
        };
        let listing = self.header.listing();
        Err(format!(
            "{problem}; {listing}. Choose with --columns {example}{otherwise}"
        ))
    }
}
