//! Each field against the editor's real table of property editors.

use super::{fields, version_1, version_2};
use fyrox::{core::reflect::Reflect, engine::executor::Executor, plugin::Plugin};
use fyroxed_base::{message::MessageSender, plugins::inspector::editors};
use motionkit::{
    trigger::{Effect, PlatformCondition, When},
    MotionKit,
};
use motionkit_demo::first_release::Marble;
use std::{str::FromStr, sync::Arc};
use strum::VariantNames;

fn every_field() -> Vec<fields::Field> {
    let scripts = version_1::scripts();
    let scripts = scripts.iter().map(|script| script as &dyn Reflect);
    let mut found: Vec<_> = scripts.flat_map(fields::of).collect();
    found.extend(fields::defaults());
    found.extend(fields::of(&Marble::default()));
    found.extend(variants::<When>());
    found.extend(variants::<Effect>());
    found.extend(variants::<PlatformCondition>());
    found
}

/// The fields of every variant, as the inspector makes them.
fn variants<T: Reflect + FromStr + VariantNames>() -> Vec<fields::Field> {
    let values = version_2::variants::<T>();
    values.flat_map(|value| fields::of(&value)).collect()
}

#[test]
fn no_field_is_missing_its_editor() {
    let resources = Executor::new(None).resource_manager.clone();
    let table = editors::make_property_editors_container(MessageSender::default(), resources);
    let table = Arc::new(table);
    MotionKit::default().register_property_editors(table.clone());

    let known = table.definitions();
    let mut missing = every_field();
    missing.retain(|field| !field.types.iter().all(|id| known.contains_key(id)));
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_field_has_a_tooltip_and_a_label_that_fits() {
    let mut faulty = every_field();
    faulty.retain(|field| {
        let is_word = field.label.starts_with(char::is_alphabetic);
        field.tooltip.trim().is_empty() || field.label.len() > 16 || !is_word
    });
    assert!(faulty.is_empty(), "{faulty:#?}");
}
