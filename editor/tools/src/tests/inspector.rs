use super::{driver::EditorDriver, scenes::*};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        inspector::Inspector,
        numeric::NumericUpDown,
        text::Text,
        vec::{Vec3Editor, VecEditorMessage},
        UiNode, UserInterface,
    },
    scene::{node::Node, Scene},
    script::ScriptTrait,
};
use motionkit::{
    trigger::{Action, When},
    CameraMovement, CameraZone, GhostMove, MovingPlatform, PlayerController, RaceGate, Trigger,
};
use motionkit_test_support::rerun_in_own_process;
use std::any::TypeId;

/// Pixels for a row of the inspector.
const ROW_HEIGHT: f32 = 25.0;

fn panel<T: ScriptTrait>(ui: &UserInterface) -> Handle<UiNode> {
    let shows_it = |it: &Inspector| it.context().object_type_id == TypeId::of::<T>();
    let mut widgets = ui.pair_iter();
    let found = widgets.find(|(_, it)| it.cast().is_some_and(shows_it));
    found.expect("the script is in the inspector").0
}

/// The sizes of its visible widgets of one kind, or with `Inspector` its own first.
fn sizes<T: ScriptTrait, Kind: fyrox::gui::Control>(driver: &EditorDriver) -> Vec<Vector2<f32>> {
    driver.ask(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let widgets = ui.traverse_iter(panel::<T>(ui)).map(|(_, it)| it);
        let shown = widgets.filter(|it| it.is_globally_visible() && it.cast::<Kind>().is_some());
        shown.map(|it| it.actual_local_size()).collect()
    })
}

fn labels(driver: &EditorDriver) -> Vec<String> {
    driver.ask(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let widgets = ui.traverse_iter(panel::<MovingPlatform>(ui));
        let shown = widgets.filter(|(_, it)| it.is_globally_visible());
        let texts = shown.filter_map(|(_, it)| it.component_ref::<Text>());
        texts.map(Text::text).collect()
    })
}

fn selected<T: ScriptTrait>(script: T) -> (EditorDriver, Handle<Node>) {
    let mut scene = Scene::new();
    let node = pivot(&mut scene, at("Node", v(0.0, 0.0, 0.0)).with_script(script));
    let driver = EditorDriver::with(scene);
    driver.select(node);
    driver.act(|_| {});
    (driver, node)
}

fn assert_opens_small<T: ScriptTrait>(script: T) {
    let rows = sizes::<T, Inspector>(&selected(script).0)[0].y / ROW_HEIGHT;
    let name = std::any::type_name::<T>();
    println!("{name} has {rows} rows");
    assert!((2.0..=15.0).contains(&rows), "{name} has {rows} rows");
}

#[test]
fn each_script_opens_in_fifteen_rows_at_most() {
    if rerun_in_own_process() {
        return;
    }
    assert_opens_small(CameraMovement::default());
    assert_opens_small(GhostMove::default());
    assert_opens_small(RaceGate::default());
    assert_opens_small(CameraZone::default());
    assert_opens_small(PlayerController::default());
    let on_release = vec![Action::default()];
    assert_opens_small(Trigger::new(When::Held { on_release }, [Action::default()]));
    for count in [2, 7, 40] {
        let mut script = MovingPlatform::default();
        script.waypoints.resize(count, Default::default());
        assert_opens_small(script);
    }
}

#[test]
fn a_waypoint_is_its_number_and_a_position_that_can_be_read_and_edited() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, node) = selected(MovingPlatform::default());
    let shown = labels(&driver);
    assert!(["0", "1"].iter().all(|it| shown.contains(&it.to_string())));
    assert!(!shown.contains(&"Wait".into()));
    let numbers = sizes::<MovingPlatform, NumericUpDown<f32>>(&driver);
    assert_eq!(numbers.len(), 7);
    assert!(numbers.iter().all(|size| size.x > 50.0), "{numbers:?}");

    driver.act(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let widgets = ui.traverse_iter(panel::<MovingPlatform>(ui));
        let mut fields = widgets.filter_map(|(_, it)| it.cast::<Vec3Editor<f32>>());
        let second = fields.find(|it| it.value.x == 4.0).unwrap();
        ui.send(second.handle, VecEditorMessage::Value(v(4.0, 2.5, 0.0)));
    });
    assert_eq!(waypoints(&driver, node)[1].position, v(4.0, 2.5, 0.0));
}

#[test]
fn a_borrowed_path_hides_the_platforms_own() {
    if rerun_in_own_process() {
        return;
    }
    let mut script = MovingPlatform::default();
    assert!(labels(&selected(script.clone()).0).contains(&"Looped".into()));
    *script.path.borrow_from = Handle::new(9, 1);
    let shown = labels(&selected(script).0);
    assert!(shown.contains(&"Speed".into()));
    assert!(!shown.contains(&"Looped".into()) && !shown.contains(&"Waypoints".into()));
}

#[test]
fn the_script_list_names_the_script_of_each_node_in_turn() {
    if rerun_in_own_process() {
        return;
    }
    let driver = EditorDriver::with(Scene::new());
    driver.menu("Create Race Gate");
    assert!(driver.shows("RaceGate"));
    driver.menu("Create Trigger");
    driver.act(|_| {});
    assert!(!driver.shows("RaceGate"));
    assert!(driver.texts().iter().any(|(text, _)| text == "Trigger"));
    assert_eq!(driver.undo_steps(), 2);
}

#[test]
fn the_list_of_a_triggers_effects_fits_on_a_small_screen() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, _) = selected(Trigger::new(When::BodyEnters, [Action::default()]));
    let view = driver.ask(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let widgets = ui.traverse_iter(panel::<Trigger>(ui));
        let lists = widgets.filter_map(|(_, it)| it.cast::<DropdownList>());
        let longest = lists.max_by_key(|list| list.items.len()).unwrap();
        ui.send(longest.handle, DropdownListMessage::Open);
        *longest.list_view
    });
    driver.act(|_| {});
    let size = driver.ask(move |it| it.engine.user_interfaces.first()[view].actual_local_size());
    assert!((200.0..600.0).contains(&size.y), "{size:?}");
}
