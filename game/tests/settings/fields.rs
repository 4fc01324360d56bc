//! Lists what the inspector would show of a value.

use fyrox::core::reflect::Reflect;
use motionkit::{
    camera::{BoundsBox, BoundsNode, HeadingFrame, TravelFrame, ViewNode, ViewOffset},
    ghost::{CustomHud, GhostFile},
    platform::{AlongPath, FromWaypoints, WhenRidden},
    trigger::Action,
    CameraMovement, CameraZone, GhostMove, MovingPlatform, PlayerController, RaceGate, Trigger,
    Waypoint,
};
use std::any::TypeId;

#[derive(Debug, PartialEq)]
pub struct Field {
    /// The type that declares it.
    pub owner: &'static str,
    pub name: String,
    /// From the script, or from the nearest list item or enum variant: `riders.on_leave`, `wait`.
    pub path: String,
    pub label: String,
    pub tooltip: String,
    /// The types that need an editor: its own, and its items' if it is a list.
    pub types: Vec<TypeId>,
    /// As `Debug` shows it; a variant's name; a list's length. `None` for a group.
    pub value: Option<String>,
}

impl Field {
    pub fn is(&self, other: &Self) -> bool {
        (self.owner, &self.name) == (other.owner, &other.name)
    }
}

pub fn of(value: &dyn Reflect) -> Vec<Field> {
    let mut found = Vec::new();
    collect(value, "", &mut found);
    found
}

/// The fields of each script, and of each type that only a list or a variant holds.
pub fn defaults() -> Vec<Field> {
    let values: [&dyn Reflect; 20] = [
        &CameraMovement::default(),
        &CameraZone::default(),
        &BoundsBox::default(),
        &BoundsNode::default(),
        &ViewNode::default(),
        &ViewOffset::default(),
        &GhostMove::default(),
        &MovingPlatform::default(),
        &RaceGate::default(),
        &PlayerController::default(),
        &Trigger::default(),
        &Action::default(),
        &AlongPath::default(),
        &CustomHud::default(),
        &FromWaypoints::default(),
        &GhostFile::default(),
        &HeadingFrame::default(),
        &TravelFrame::default(),
        &Waypoint::default(),
        &WhenRidden::default(),
    ];
    let mut fields: Vec<Field> = Vec::new();
    // Backwards, so that an item's own default wins over that of a list which holds some.
    for field in values.into_iter().rev().flat_map(of) {
        if !fields.iter().any(|known| known.is(&field)) {
            fields.push(field);
        }
    }
    fields
}

fn collect(owner: &dyn Reflect, prefix: &str, found: &mut Vec<Field>) {
    if !owner.type_name().starts_with("motionkit") {
        return;
    }
    owner.fields_ref(&mut |fields| {
        for field in fields {
            let value = field.value.field_value_as_reflect();
            // A variant's fields are named `Variant@field`.
            let name = field.name.rsplit('@').next().unwrap();
            let text = describe(value);
            let path = format!("{prefix}{name}");
            let inner_prefix = match (&text, field.name.contains('@')) {
                (None, false) => format!("{path}."),
                _ => String::new(),
            };
            let mut types = vec![field.value.field_value_as_any_ref().type_id()];
            value.as_list(&mut |list| {
                let items = list.iter().flat_map(|list| {
                    (0..list.reflect_len()).filter_map(|index| list.reflect_index(index))
                });
                for item in items {
                    item.as_any(&mut |item| types.push(item.type_id()));
                    collect(item, "", found);
                }
            });
            found.push(Field {
                owner: owner.type_name(),
                name: field.name.into(),
                path,
                label: field.display_name.into(),
                tooltip: field.doc.into(),
                types,
                value: text,
            });
            collect(value, &inner_prefix, found);
        }
    });
}

fn describe(value: &dyn Reflect) -> Option<String> {
    let mut text = String::new();
    value.as_reflect(&mut |inner| text = format!("{inner:?}"));
    let type_name = value.type_name();
    if type_name.starts_with("motionkit") {
        let word = text
            .split(|letter: char| !letter.is_alphanumeric())
            .next()?;
        let is_struct = type_name.ends_with(&format!("::{word}"));
        return (!is_struct).then(|| word.into());
    }
    if type_name.contains("motionkit") {
        value.as_list(&mut |list| text = format!("{} items", list.unwrap().reflect_len()));
    }
    Some(text)
}
