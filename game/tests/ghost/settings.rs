//! Bad settings, and settings that are saved, inherited and copied.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{key::KeyBinding, message::KeyCode},
    scene::{graph::Graph, node::Node},
};
use motionkit::{
    ghost::{CustomHud, Facing, GateKind, GhostCommand::*, GhostEvent, GhostFile, HudMode},
    GhostMove, RaceGate,
};

#[test]
fn each_bad_number_gets_one_message_and_is_kept() {
    type Field = fn(&mut GhostMove) -> &mut f32;
    let (positive, amount) = (&[0.0, -1.0, f32::NAN], &[-1.0, f32::NAN, f32::INFINITY]);
    let fields: [(&str, Field, &[f32]); 10] = [
        ("record_cycle", |s| &mut s.record_cycle, positive),
        ("record_minutes", |s| &mut s.record_minutes, positive),
        (
            "race.lap_time_limit",
            |s| &mut s.race.lap_time_limit,
            amount,
        ),
        ("accuracy.position", |s| &mut s.accuracy.position, amount),
        ("accuracy.angle", |s| &mut s.accuracy.angle, amount),
        ("accuracy.channels", |s| &mut s.accuracy.channels, amount),
        ("accuracy.teleport", |s| &mut s.accuracy.teleport, amount),
        (
            "ghosts.fade_distance",
            |s| &mut s.ghosts.fade_distance,
            amount,
        ),
        ("trail.width", |s| &mut s.trail.width, amount),
        ("trail.height", |s| &mut s.trail.height, &amount[1..]),
    ];
    for (name, field, values) in fields {
        for &value in values {
            let mut rig = Rig::new("Misset", |script| *field(script) = value);
            rig.record(1.0, winding);
            rig.command(Play);
            rig.run(0.5);

            assert_near(&rig.ghost_pose(), &winding(0.5));
            let warnings = rig.log.warnings("\"Misset\"");
            assert_eq!(warnings.len(), 1, "{name} = {value}");
            assert!(warnings[0].contains(&format!("`{name}` is {value}")));
            let problems = rig.state().problems(rig.graph(), rig.racer);
            assert_eq!(problems[0].to_string(), warnings[0]);
            assert_eq!(field(rig.settings()).to_bits(), value.to_bits());
        }
    }
}

#[test]
fn a_target_deleted_in_mid_recording_is_reported_once_and_can_be_replayed() {
    let mut rig = Rig::new("Widow", |_| {});
    let target = add_cube(&mut rig, at("Doomed", vec3(3.0, 0.0, 0.0)));
    let shape = rig.graph()[target].as_mesh().surfaces()[0].data();
    *rig.settings().target = target;
    rig.command(Record);
    rig.run(1.0);
    rig.graph_mut().remove_node(target);
    rig.run(1.0);
    rig.command(Record);
    assert_eq!(rig.state().recording_time(), None);
    rig.command(Play);
    rig.run(0.5);

    assert_eq!(rig.log.warnings("\"Widow\"").len(), 1);
    assert_eq!(count!(rig.events.take(), GhostEvent::Stopped { .. }), 1);
    assert_time(rig.state().recording().unwrap().duration(), 1.0);
    assert_near(&rig.ghost_pose(), &vec3(3.0, 0.0, 0.0).into());
    assert!(rig.graph()[rig.ghost()].as_mesh().surfaces()[0].data() == shape);

    *rig.settings().target = Default::default();
    assert_near(&rig.record(1.0, straight).pose_at(1.0), &straight(1.0));
}

#[test]
fn a_target_that_leaves_the_world_ends_the_recording() {
    for (name, x) in [("Lost to NaN", f32::NAN), ("Lost far away", 1e30)] {
        let mut rig = Rig::new(name, |_| {});
        rig.command(Record);
        rig.follow(1.0, straight);
        rig.put(vec3(x, 0.0, 0.0).into());
        rig.run(1.0);
        rig.command(Play);
        rig.run(2.0);
        assert_near(&rig.ghost_pose(), &straight(1.0));
        assert_eq!(rig.log.warnings(name).len(), 1);
    }
}

#[test]
fn an_unusable_ghost_node_is_replaced_by_a_copy() {
    for name in ["Own ghost is the target", "Own ghost is deleted"] {
        let mut rig = Rig::new(name, |_| {});
        let own = rig.add_pivot(at("Own", Vector3::zeros()));
        *rig.settings().ghost = if name.ends_with("target") {
            rig.racer
        } else {
            own
        };
        rig.record(2.0, straight);
        rig.command(Play);
        rig.graph_mut().remove_node(own);
        rig.run(1.0);

        assert_near(&rig.ghost_pose(), &straight(1.0));
        assert_near(&rig.pose(rig.racer), &straight(2.0));
        assert_eq!(rig.log.warnings(name).len(), 1);
    }
}

#[test]
fn a_gate_reports_its_own_faults_and_the_courses_once() {
    let mut rig = Rig::new("Marshal", |_| {});
    let mut gate = RaceGate::default();
    *gate.kind = GateKind::Start;
    *gate.size = Vector2::new(f32::NAN, -1.0);
    *gate.direction = Vector3::zeros();
    let gate = rig.add_pivot(at("Bad gate", vec3(0.0, 0.0, 1.0)).with_script(gate));
    rig.step(TICK);
    rig.go(vec3(0.0, 0.0, 5.0), 5.0);

    assert!(rig.state().recording_time().is_some());
    let problems = rig.script::<RaceGate>(gate).problems(rig.graph(), gate);
    let fields: Vec<_> = problems.iter().map(|problem| problem.field).collect();
    assert_eq!(fields, ["size", "direction", "kind"]);
    let texts: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(rig.log.warnings("\"Bad gate\""), texts);
    assert!(texts[2].contains("no finish"));
}

#[test]
fn commands_still_arrive_after_another_script_leaves_the_node() {
    let mut rig = Rig::new("Flatmate", |_| {});
    let racer = rig.racer;
    rig.drive(racer, |_| {});
    rig.step(TICK);
    rig.graph_mut()[racer].remove_script(1);
    rig.step(TICK);
    rig.command(Record);
    assert!(rig.state().recording_time().is_some());
}

fn unusual() -> GhostMove {
    let mut script = script();
    (*script.record_cycle, *script.record_minutes) = (0.25, 7.0);
    (*script.accuracy.position, *script.accuracy.angle) = (0.5, 4.0);
    *script.race.track_id = "canyon".into();
    *script.ghosts.facing = Facing::Travel;
    script.ghosts.files.push(GhostFile::new("data/rival.ghost"));
    *script.trail.color = Color::GREEN;
    *script.controls.play_key = KeyBinding::Some(KeyCode::F2);
    let mut names = CustomHud::default();
    names.time_text = "Clock".into();
    *script.controls.hud = HudMode::Custom(names);
    script
}

#[track_caller]
fn assert_same(a: &GhostMove, b: &GhostMove) {
    assert_eq!(a.record_cycle, b.record_cycle);
    assert_eq!(a.record_minutes, b.record_minutes);
    assert_eq!((&a.accuracy, &a.race), (&b.accuracy, &b.race));
    assert_eq!((&a.ghosts, &a.trail), (&b.ghosts, &b.trail));
    assert_eq!(a.controls, b.controls);
}

/// A root whose script points at its two children, the first of which is a gate as well.
fn save_kit(path: &str, mut script: GhostMove) {
    let mut world = World::new();
    let mut gate = RaceGate::default();
    *gate.kind = GateKind::Checkpoint { order: 4 };
    *script.target = world.add_pivot(at("Car", Vector3::zeros()).with_script(gate));
    *script.ghost = world.add_pivot(at("Shade", Vector3::zeros()));
    let kit = at("Kit", Vector3::zeros()).with_child(*script.target);
    world.add_pivot(kit.with_child(*script.ghost).with_script(script));
    world.save(path);
}

fn copy_into(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    let (keep, before, after) = (
        &mut |_, _: &Node| true,
        &mut |_, _: &mut Node| {},
        &mut |_, _, _: &mut Node| {},
    );
    from.copy_node(node, to, false, keep, before, after).0
}

#[test]
fn settings_survive_saving_and_copies_point_at_their_own_nodes() {
    save_kit("data/ghost_saved.rgs", unusual());
    let mut world = World::load("data/ghost_saved.rgs");
    let (kit, car) = (world.find("Kit"), world.find("Car"));
    assert_same(world.script(kit), &unusual());
    assert_eq!(*world.script::<GhostMove>(kit).target, car);
    let kind = *world.script::<RaceGate>(car).kind;
    assert_eq!(kind, GateKind::Checkpoint { order: 4 });

    world.send(kit, Record);
    world.run(0.1);
    // As the editor's copy and paste does it.
    let mut clipboard = Graph::new();
    let cut = copy_into(world.graph(), kit, &mut clipboard);
    let copy = copy_into(&clipboard, cut, world.graph_mut());
    world.run(0.1);
    let script: &GhostMove = world.script(copy);
    assert_eq!(world.graph()[*script.target].parent(), copy);
    assert_eq!(world.graph()[*script.ghost].parent(), copy);
    assert_eq!(script.recording_time(), None);
    assert!(world.script::<GhostMove>(kit).recording_time().is_some());
}

#[test]
fn a_prefab_instance_overrides_one_value_and_inherits_the_rest() {
    save_kit("data/ghost_prefab.rgs", script());
    let mut world = World::new();
    world.instantiate("data/ghost_prefab.rgs");
    let kit = world.find("Kit");
    *world.script_mut::<GhostMove>(kit).accuracy.angle = 9.0;
    world.save("data/ghost_level.rgs");

    let mut prefab = World::load("data/ghost_prefab.rgs");
    let original = prefab.find("Kit");
    let mut edited = unusual();
    edited.target = prefab.script::<GhostMove>(original).target.clone();
    *prefab.script_mut(original) = edited;
    prefab.save("data/ghost_prefab.rgs");

    let world = World::load("data/ghost_level.rgs");
    let mut expected = unusual();
    *expected.accuracy.angle = 9.0;
    let script: &GhostMove = world.script(world.find("Kit"));
    assert_same(script, &expected);
    assert_eq!(*script.target, world.find("Car"));
}
