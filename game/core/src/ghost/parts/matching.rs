//! Finds a recording's parts in a model that may have changed since.

use super::part::Part;
use crate::ghost::text::label;
use std::collections::HashMap;

/// For each recorded part, its index in `model`. The first parts always match. The others match
/// by name: under the same parent if they can, and namesakes in order.
pub fn match_parts(recorded: &[Part], model: &[Part]) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, part) in model.iter().enumerate().skip(1) {
        unclaimed.entry(label(&part.name)).or_default().push(index);
    }
    let mut found = vec![None; recorded.len()];
    if let Some(first) = found.first_mut().filter(|_| !model.is_empty()) {
        *first = Some(0);
    }
    // Two rounds, so that a part that has gone cannot take the place of a namesake that has not.
    for anywhere in [false, true] {
        for (index, part) in recorded.iter().enumerate() {
            let Some(namesakes) = unclaimed.get_mut(&part.name) else {
                continue;
            };
            let is_sibling = |&other: &usize| Some(model[other].parent) == found[part.parent];
            let elsewhere = (anywhere && !namesakes.is_empty()).then_some(0);
            let choice = namesakes.iter().position(is_sibling).or(elsewhere);
            if let Some(choice) = choice.filter(|_| found[index].is_none()) {
                found[index] = Some(namesakes.remove(choice));
            }
        }
    }
    found
}

/// The numbers that two matching parts share: the index of each in both.
pub fn match_numbers<'a>(
    recorded: &'a Part,
    model: &'a Part,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    let names: Vec<String> = model.numbers.iter().map(|name| label(name)).collect();
    let numbers = recorded.numbers.iter().enumerate();
    numbers.filter_map(move |(index, name)| {
        // Blend shapes often have no names, and then only their order tells them apart.
        if names.get(index) == Some(name) {
            return Some((index, index));
        }
        Some((index, names.iter().position(|other| other == name)?))
    })
}
