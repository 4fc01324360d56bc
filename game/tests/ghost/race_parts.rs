//! Moving parts in the recordings of a race.

use super::{
    plane::Plane,
    race::*,
    rig::*,
    support::{at, vec3, TICK},
};
use fyrox::graph::SceneGraph;
use motionkit::ghost::{GhostCommand::WatchReplay, RacePhase};

#[test]
fn the_replay_of_a_race_and_its_best_lap_have_the_moving_parts() {
    let mut rig = circuit(Plane::Ground, "Waver", |script| {
        (*script.race.laps, *script.race.countdown) = (2, 0.5)
    });
    let (racer, hand) = (
        rig.racer,
        add_cube(&mut rig, at("Hand", vec3(1.0, 0.0, 0.0))),
    );
    rig.graph_mut().link_nodes(hand, racer);
    wait_for_go(&mut rig);
    let mut drawn = Vec::new();
    while status(&rig).phase == RacePhase::Racing {
        let time = (drawn.len() as f32 + 1.4) * TICK;
        rig.put(on_circuit(Plane::Ground, time / LAP).into());
        rig.graph_mut()[hand].set_position(vec3(1.0, (5.0 * time).sin(), 0.0));
        rig.step(TICK);
        drawn.push(rig.position(hand));
    }
    drawn.pop();
    assert!(rig.state().best().unwrap().moving_parts().is_some());

    rig.command(WatchReplay);
    for (tick, place) in drawn.into_iter().enumerate() {
        rig.step(TICK);
        let (copy, _) = rig
            .graph()
            .find_by_name(rig.ghost(), "Ghost of Hand")
            .unwrap();
        let error = (rig.position(copy) - place).norm();
        assert!(error <= 0.03, "{error} m off in tick {tick}");
    }
}
