//! A target that is found by its tag.

use super::{
    plane::*,
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::{ghost::GateKind, RaceGate};

fn recorder(name: &str) -> Rig {
    let (mut world, mut script) = (World::new(), script());
    *script.target_tag = "Player".into();
    let node = world.add_pivot(at(name, Vector3::zeros()).with_script(script));
    Rig::around(world, node)
}

#[test]
fn a_player_that_is_spawned_late_is_timed_in_its_own_dimension() {
    for (plane, name) in PLANES.into_iter().zip(["Patient 3D", "Patient 2D"]) {
        let mut rig = recorder(name);
        let way = if plane == Plane::Ground {
            Vector3::z()
        } else {
            -Vector3::x()
        };
        for (kind, ahead) in [(GateKind::Start, 1.0), (GateKind::Finish, 11.0)] {
            let mut gate = RaceGate::default();
            *gate.kind = kind;
            rig.add_pivot(at("Gate", way * ahead).with_script(gate));
        }
        assert_eq!(rig.log.warnings(name), [""; 0]);
        rig.run(1.0);
        let mut idle = script();
        *idle.race.use_gates = false;
        let player = plane.add_racer(&mut rig, "Late", idle, 10.0);
        rig.graph_mut()[player].set_tag("Player".into());
        rig.run(1.5);
        assert_time(rig.best_time().unwrap(), 1.0);
        assert_eq!(rig.log.warnings(name).len(), 1);
    }
}

#[test]
fn a_player_that_is_replaced_at_a_checkpoint_goes_on_with_the_lap() {
    let mut rig = recorder("Loyal");
    rig.add_sprint();
    let spawn = |rig: &mut Rig, z: f32| {
        add_cube(rig, at("Hero", vec3(0.0, 0.0, z)).with_tag("Player".into()))
    };
    let run = |rig: &mut Rig, node: Handle<Node>, metres: u32| {
        for _ in 0..metres * 6 {
            rig.step(TICK);
            rig.graph_mut()[node]
                .local_transform_mut()
                .offset(Vector3::z() / 6.0);
        }
    };
    let first = spawn(&mut rig, 0.0);
    run(&mut rig, first, 15);
    rig.graph_mut().remove_node(first);
    let second = spawn(&mut rig, 11.0);
    run(&mut rig, second, 22);
    assert_time(rig.best_time().unwrap(), 3.4);
}
