//! What rides, and what a rider takes with it.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    graph::SceneGraph,
    scene::collider::{BitMask, InteractionGroups},
};
use motionkit::platform::{OnLeave, PlatformCommand, PlatformEvent};

#[test]
fn on_leave_chooses_what_a_rider_keeps() {
    let cases = [
        (OnLeave::KeepAll, 3.0, [4.0, 3.0]),
        (OnLeave::KeepUpward, 3.0, [0.0, 3.0]),
        (OnLeave::KeepUpward, -3.0, [0.0, 0.0]),
        (OnLeave::KeepNone, 3.0, [0.0, 0.0]),
    ];
    for (on_leave, climb, [x, y]) in cases {
        let mut world = World::new();
        let mut script = platform(5.0, &[[0.0; 3], [40.0, climb * 10.0, 0.0]]);
        *script.riders.on_leave = on_leave;
        let deck = world.add_deck(script);
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.run(1.0);
        world.body(rider).set_lin_vel_y(climb + 12.0);
        world.run(0.2);
        let expected = [x, y + 12.0 - 9.81 * 0.2, 0.0];
        assert_near(world.body(rider).lin_vel(), expected, 0.05);
        assert!(world.place_on(deck, rider).y > 1.5);
    }
}

#[test]
fn only_the_chosen_collision_groups_ride() {
    let mut world = World::new();
    let mut script = ferry(1.0);
    *script.riders.groups = BitMask(0b10);
    let deck = world.add_deck(script);
    let [member, other] = [(2.0, 0b11), (-2.0, 0b01)].map(|(z, memberships)| {
        let rider = world.add_crate(0.0, ON_DECK, z);
        let groups = InteractionGroups::new(BitMask(memberships), BitMask::all());
        world.collider(rider).set_collision_groups(groups);
        rider
    });
    world.assert_carried(deck, &[member], 2.0);
    assert!(world.position(other).x.abs() < CENTIMETRE);
}

#[test]
fn a_crate_that_mostly_stands_on_the_quay_is_not_dragged_off_it() {
    let mut world = World::new();
    world.add_wall([0.0, 0.0, 9.0], [60.0, 0.5, 10.0]);
    let deck = world.add_deck(ferry(1.0));
    let ashore = world.add_crate(-2.0, ON_DECK, 4.3);
    let aboard = world.add_crate(2.0, ON_DECK, 3.7);
    world.assert_carried(deck, &[aboard], 1.5);
    assert!((world.position(ashore).x + 2.0).abs() < CENTIMETRE);
}

#[test]
fn a_rider_that_a_wall_holds_back_is_not_flung_when_the_deck_turns_round() {
    let mut world = World::new();
    world.add_wall([9.0, 1.5, 0.0], [1.0, 2.0, 10.0]);
    let deck = world.add_deck(ferry(2.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.run(5.5);
    assert_near(world.place_on(deck, rider), [-2.0, ON_DECK, 0.0], 0.1);
    world.assert_carried(deck, &[rider], 4.0);
}

#[test]
fn a_respawned_rider_takes_nothing_with_it() {
    for from_a_script in [false, true] {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let mut script = ferry(4.0);
        *script.riders.on_leave = OnLeave::KeepNone;
        world.add_deck(script);
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.run(1.0);
        let respawn = move |graph: &mut _| {
            let body = body(graph, rider);
            body.set_position(vec3(-50.0, 20.0, 0.0));
            body.set_lin_vel(vec3(0.0, 0.0, 0.0));
        };
        let mut pending = from_a_script;
        world.drive(rider, move |context| {
            if std::mem::take(&mut pending) {
                respawn(&mut context.scene.graph);
            }
        });
        if !from_a_script {
            respawn(world.graph_mut());
        }
        world.run(0.5);
        assert_eq!(world.position(rider).x, -50.0, "{from_a_script}");
        assert_eq!(boardings(&heard), ["on", "off"]);
    }
}

#[test]
fn restart_leaves_riders_behind_and_flings_nobody() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(3.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.set_friction(&[deck, rider], 1.0);
    world.run(1.0);
    world.sender().send_global(PlatformCommand::Restart);
    world.step(TICK);
    world.run_watching(1.0, |world| {
        assert!(world.body(rider).lin_vel().norm() < 3.05);
    });
    assert_near(world.position(deck), [3.0, 0.0, 0.0], 0.001);
    assert!(world.place_on(deck, rider).x > 2.5);
}

#[test]
fn deleting_or_disabling_either_party_ends_the_ride() {
    for (remove_deck, disable) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let deck = world.add_deck(ferry(2.0));
        let rider = world.add_crate(0.0, ON_DECK, 0.0);
        world.run(1.0);
        let gone = if remove_deck { deck } else { rider };
        if disable {
            world.graph_mut()[gone].set_enabled(false);
        } else {
            world.graph_mut().remove_node(gone);
        }
        world.run(1.0);
        assert_eq!(boardings(&heard), ["on", "off"]);
        if remove_deck {
            assert!((world.body(rider).lin_vel().x - 2.0).abs() < 0.01);
        }
    }
}

#[test]
fn listed_nodes_are_drawn_in_step_with_the_deck_and_may_move_themselves() {
    let mut world = World::new();
    let lamp = world.add_pivot(at("Lamp", vec3(3.0, 5.0, 0.0)));
    let bulb = world.add_pivot(at("Bulb", vec3(0.0, 1.0, 0.0)));
    world.graph_mut().link_nodes(bulb, lamp);
    let mut script = ferry(8.0);
    *script.rotation.spin = vec3(0.0, 50.0, 0.0);
    *script.riders.attached = vec![lamp, bulb, lamp];
    let deck = world.add_deck(script);
    assert!(world.slip(deck, &[lamp, bulb], 120.0, uneven_ticks()) < 0.001);

    let transform = world.graph_mut()[lamp].local_transform_mut();
    transform.offset(vec3(0.0, 1.0, 0.0));
    world.run(1.0);
    assert_near(world.place_on(deck, lamp), [3.0, 6.0, 0.0], 0.001);
}
