//! Reads numbers with a decimal point or a decimal comma, and never guesses between the two.

/// Holds a file to one decimal mark.
#[derive(Default)]
pub struct NumberReader {
    /// The first mark seen, and the cell that had it.
    mark: Option<(char, String)>,
    /// Whether any cell shows that its mark does not separate thousands.
    proven: bool,
}

impl NumberReader {
    /// `place` names the cell in messages.
    pub fn read(&mut self, cell: &str, place: impl Fn() -> String) -> Result<f64, String> {
        if cell.is_empty() {
            return Err(format!(
                "{}: the cell is empty, but needs a number",
                place()
            ));
        }
        let described = || {
            format!(
                "{}: \"{}\"",
                place(),
                cell.chars().take(40).collect::<String>()
            )
        };
        let not_a_number = || format!("{} is not a finite number", described());
        let text = cell.replace('\u{2212}', "-");
        let (whole, mark, fraction) = match text.rfind(['.', ',']) {
            Some(at) => (&text[..at], text[at..].chars().next(), &text[at + 1..]),
            None => (text.as_str(), None, ""),
        };
        let digits = ungrouped(whole, mark).ok_or_else(not_a_number)?;
        let plain = if mark.is_some() {
            format!("{digits}.{fraction}")
        } else {
            digits.clone()
        };
        let value = plain
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
            .ok_or_else(not_a_number)?;

        if let Some(mark) = mark {
            self.proven |= digits != whole || !is_grouped(&[whole, fraction]);
            let (first, first_cell) = self.mark.get_or_insert_with(|| (mark, described()));
            if *first != mark {
                return Err(format!("{} has another decimal mark than {first_cell}; use one mark, and no thousands separators", described()));
            }
        }
        Ok(value)
    }

    /// Refuses a file in which every comma could as well separate thousands. Semicolons between
    /// the cells settle it, since they go with decimal commas.
    pub fn finish(self, delimiter: u8) -> Result<(), String> {
        match self.mark {
            Some((',', cell)) if !self.proven && delimiter != b';' => Err(format!(
                "{cell} could have a decimal comma or a thousands separator; save the numbers with decimal points and no separators"
            )),
            _ => Ok(()),
        }
    }
}

/// The part before the decimal mark without its thousands separators, if they are in their places.
fn ungrouped(whole: &str, mark: Option<char>) -> Option<String> {
    let separators = ['.', ',', ' ', '\'', '\u{a0}', '\u{202f}', '\u{2019}'];
    let groups: Vec<&str> = whole
        .split(|letter| separators.contains(&letter) && Some(letter) != mark)
        .collect();
    (groups.len() == 1 || is_grouped(&groups)).then(|| groups.concat())
}

/// Whether these read as thousands, such as `-12` and `345`.
fn is_grouped(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches(['-', '+']);
    let is_three_digits =
        |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups[1..].iter().all(is_three_digits)
}
