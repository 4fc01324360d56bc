//! Keeps the manual's field tables true to the code.

use super::fields::{self, Field};

const PAGES: [(&str, &str); 6] = [
    (
        "::player::",
        include_str!("../../../docs/player-controller.md"),
    ),
    ("::trigger::", include_str!("../../../docs/trigger.md")),
    (
        "::camera::",
        concat!(
            include_str!("../../../docs/camera-movement.md"),
            include_str!("../../../docs/camera-zone.md")
        ),
    ),
    ("::ghost::", include_str!("../../../docs/ghost-move.md")),
    ("::race::", include_str!("../../../docs/race.md")),
    (
        "::platform::",
        include_str!("../../../docs/moving-platform.md"),
    ),
];

/// The field and the default of each row of the page's field tables.
fn rows(page: &str) -> Vec<(&str, &str)> {
    let tables = page.split("| Field | Unit | Default | Meaning |").skip(1);
    let lines = tables.flat_map(|table| {
        table
            .lines()
            .skip(2)
            .take_while(|line| line.starts_with('|'))
    });
    lines
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
        .map(|cells| (cells[1].trim_matches('`'), cells[3]))
        .collect()
}

fn settings(module: &str) -> Vec<Field> {
    let mut fields = fields::defaults();
    fields.retain(|field| field.owner.contains(module) && field.value.is_some());
    fields
}

/// Numbers, switches, strings and variants are quoted exactly; colours and the like are in words.
fn agrees(cell: &str, field: &Field) -> bool {
    let value = field.value.as_deref().unwrap();
    let quoted = cell.trim_matches('`');
    match value.parse::<f32>() {
        Ok(number) => quoted.parse() == Ok(number),
        Err(_) if value.starts_with('"') || value.chars().all(char::is_alphabetic) => {
            quoted.trim_matches('"') == value.trim_matches('"')
        }
        Err(_) => !cell.is_empty(),
    }
}

#[test]
fn every_row_is_a_field_with_that_default() {
    for (module, page) in PAGES {
        let settings = settings(module);
        let mut wrong = rows(page);
        wrong.retain(|(path, default)| {
            !settings
                .iter()
                .any(|field| field.path == *path && agrees(default, field))
        });
        assert!(wrong.is_empty(), "{module} {wrong:#?}");
    }
}

#[test]
fn every_field_has_a_row() {
    for (module, page) in PAGES {
        let rows = rows(page);
        let mut missing = settings(module);
        missing.retain(|field| {
            !rows
                .iter()
                .any(|(path, default)| field.path == *path && agrees(default, field))
        });
        let missing: Vec<_> = missing
            .iter()
            .map(|field| (&field.path, &field.value))
            .collect();
        assert!(missing.is_empty(), "{module} {missing:?}");
    }
}
