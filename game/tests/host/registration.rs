//! What the plugin registers, beside what the game has.

use fyrox::{
    core::pool::Handle,
    engine::executor::Executor,
    gui::inspector::editors::{
        inspectable::InspectablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    plugin::Plugin,
    scene::node::Node,
};
use motionkit::MotionKit;
use std::{any::TypeId, sync::Arc};

#[test]
fn registering_twice_lists_each_script_once_and_none_of_the_demos() {
    let mut engine = Executor::new(None);
    engine.add_plugin(MotionKit::default());
    engine.add_plugin(MotionKit::default());
    let scripts = &engine.serialization_context.script_constructors;
    motionkit::register(scripts);

    let mut names: Vec<String> = scripts
        .map()
        .values()
        .map(|script| script.name.clone())
        .collect();
    names.sort();
    assert_eq!(
        names,
        [
            "CameraMovement",
            "CameraZone",
            "GhostMove",
            "MovingPlatform",
            "PlayerController",
            "RaceGate",
            "Trigger"
        ]
    );
}

#[test]
fn the_hosts_property_editors_are_kept() {
    type Shared = motionkit::Waypoint;
    let editors = Arc::new(PropertyEditorDefinitionContainer::with_default_editors());
    // The container notes whose each editor is.
    let host = TypeId::of::<Handle<Node>>();
    let usual = std::mem::replace(&mut *editors.context_type_id.lock(), host);
    editors.insert(InspectablePropertyEditorDefinition::<Shared>::new());
    *editors.context_type_id.lock() = usual;

    MotionKit::default().register_property_editors(editors.clone());
    MotionKit::default().register_property_editors(editors.clone());

    let definitions = editors.definitions();
    assert_eq!(definitions[&TypeId::of::<Shared>()].source_type_id, host);
    assert_eq!(
        definitions[&TypeId::of::<Vec<Shared>>()].source_type_id,
        usual
    );
}
