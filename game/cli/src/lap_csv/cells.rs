//! What a cell holds: a comment, a number, or a vector such as Unity's `(1.00, 0.50, 2.00)`.

/// What follows the mark of a comment.
pub fn comment(line: &str) -> Option<&str> {
    let marks = ["# ", "% ", "// "];
    marks.iter().find_map(|mark| line.strip_prefix(mark))
}

pub fn is_numeric(cell: &str) -> bool {
    let plain = cell.replace(',', ".").replace('\u{2212}', "-");
    plain.parse::<f64>().is_ok()
}

/// The two to four numbers of a vector in round brackets. Any other cell has none.
pub fn components(cell: &str) -> Vec<&str> {
    let Some(list) = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')')) else {
        return Vec::new();
    };
    // With decimal commas, only a comma that a space follows separates two numbers.
    let separator = if list.contains(", ") { ", " } else { "," };
    let numbers: Vec<&str> = list.split(separator).map(str::trim).collect();
    if (2..=4).contains(&numbers.len()) && numbers.iter().all(|number| is_numeric(number)) {
        numbers
    } else {
        Vec::new()
    }
}

/// Lines a row's vectors up with a header of `width` cells, which may give a vector one heading or
/// one for each component. A vector that was not quoted arrives split at its commas.
pub fn align_vectors(cells: Vec<String>, width: usize) -> Vec<String> {
    if !cells.iter().any(|cell| cell.starts_with('(')) {
        return cells;
    }
    let joined = join_vectors(&cells);
    let spread = joined.iter().flat_map(|cell| {
        let numbers = components(cell);
        if numbers.is_empty() {
            vec![cell.as_str()]
        } else {
            numbers
        }
    });
    let spread: Vec<String> = spread.map(str::to_owned).collect();
    if spread.len() == width {
        spread
    } else if cells.len() > width {
        joined
    } else {
        cells
    }
}

/// Makes one cell of each vector that was split at its commas.
pub fn join_vectors(cells: &[String]) -> Vec<String> {
    let mut joined = Vec::new();
    let mut rest = cells;
    while let Some(first) = rest.first() {
        let is_split = first.starts_with('(') && !first.ends_with(')');
        let count = (2..=rest.len().min(4))
            .find(|&count| is_split && components(&rest[..count].join(", ")).len() == count)
            .unwrap_or(1);
        joined.push(rest[..count].join(", "));
        rest = &rest[count..];
    }
    joined
}
