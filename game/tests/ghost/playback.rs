//! Playback is a function of time.

use super::{
    rig::*,
    support::{at, vec3, TICK},
};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use motionkit::ghost::{Facing, GhostCommand::*, GhostEvent};
use motionkit_core::Pose;

#[test]
fn play_waits_for_a_recording_and_restarts() {
    let mut rig = Rig::new("Eager", |_| {});
    rig.command(Play);
    assert_eq!(
        count!(rig.events.take(), GhostEvent::NothingToPlay { .. }),
        1
    );
    assert_eq!(rig.log.warnings("\"Eager\": there is nothing").len(), 1);

    rig.record(2.0, straight);
    rig.command(Record);
    rig.events.take();
    rig.command(Play);
    assert_eq!((rig.state().playback(), rig.events.take()), (None, vec![]));

    rig.follow(2.0, winding);
    rig.queue(Stop);
    rig.command(Play);
    rig.run(1.0);
    assert_near(&rig.ghost_pose(), &winding(1.0));
    rig.command(Play);
    rig.run(0.5);
    assert_near(&rig.ghost_pose(), &winding(0.5));
}

#[test]
fn a_respawn_replays_as_a_cut_slowly_both_ways() {
    let route = |time: f64| {
        let side = if time < 5.03 { 0.0 } else { 100.0 };
        Pose::translation(side, 0.0, 0.0) * straight(time)
    };
    let mut rig = Rig::new("Respawn", |_| {});
    rig.record(6.0, route);
    rig.command(Play);
    for (from, speed) in [(4.8, 0.1), (5.3, -0.1)] {
        rig.queue(SetSpeed(speed));
        rig.command(Seek(from));
        let mut far = 0;
        for _ in 0..300 {
            rig.step(TICK);
            let at = rig.ghost_pose().translation;
            assert!(at.x.abs().min((at.x - 100.0).abs()) <= 0.01, "{at}");
            let along = straight(rig.ghost_time()).translation.z;
            assert!((at.z - along).abs() <= 5.0 * TICK + 0.01, "{at}");
            far += i32::from(at.x > 50.0);
        }
        assert!((140..180).contains(&far), "{far}");
    }
}

#[test]
fn the_ghost_pauses_where_the_target_did() {
    let route = |time: f64| straight(time.min(2.0) + (time - 7.0).max(0.0));
    let mut rig = Rig::new("Rest", |_| {});
    rig.record(9.0, route);
    rig.command(Play);
    let mut resting = 0;
    for _ in 0..540 {
        rig.step(TICK);
        resting += i32::from(error(&rig.ghost_pose(), &straight(2.0)).0 <= 0.01);
    }
    assert_eq!(resting, 5 * 60 + 1);
}

#[test]
fn seeking_back_from_the_end_plays_on() {
    let mut rig = Rig::new("Rewind", |_| {});
    rig.command(SetRecording(ghost_of("", 60, winding)));
    rig.command(Play);
    rig.run(10.0);
    let (time, fresh) = (rig.ghost_time(), rig.ghost_pose());
    rig.run(51.0);
    assert!(rig.state().playback().unwrap().finished);

    rig.command(Seek(time));
    assert!(rig.graph()[rig.ghost()].global_visibility());
    assert_eq!(rig.ghost_pose(), fresh);
    rig.run(1.0);
    assert_near(&rig.ghost_pose(), &winding(11.0));
}

#[test]
fn the_pose_does_not_depend_on_the_frame_rate() {
    let mut rig = Rig::new("Rates", |_| {});
    rig.record(4.0, winding);
    let [slow, fast] = [30_u8, 144].map(|rate| {
        rig.command(Play);
        (0..3 * u32::from(rate)).for_each(|_| rig.step(1.0 / f32::from(rate)));
        rig.ghost_pose()
    });
    let (metres, degrees) = error(&slow, &fast);
    assert!(metres < 1e-4 && degrees < 1e-2);
    assert_near(&slow, &winding(3.0));
}

#[test]
fn it_turns_the_short_way() {
    let negated = UnitQuaternion::new_unchecked(-yaw(70.0).into_inner());
    for (from, to, middle) in [(yaw(359.0), yaw(1.0), 0.0), (yaw(70.0), negated, 70.0)] {
        let mut rig = Rig::new("Turn", |script| *script.accuracy.angle = 0.0);
        let turned = |rotation| Pose::from_parts(Vector3::zeros().into(), rotation);
        rig.record(f64::from(TICK), |time| {
            turned(if time > 0.0 { to } else { from })
        });
        rig.command(Seek(f64::from(TICK) / 2.0));
        assert!(error(&rig.ghost_pose(), &turned(yaw(middle))).1 < 0.1);
    }
}

#[test]
fn pause_speed_reverse_and_stop() {
    let mut rig = Rig::new("Remote", |_| {});
    rig.record(6.0, winding);
    rig.command(Play);
    for (command, time) in [
        (SetSpeed(2.0), 2.0),
        (Pause, 2.0),
        (Seek(5.0), 5.0),
        (Resume, 6.0),
        (Reverse, 4.0),
        (SetSpeed(f32::NAN), 2.0),
        (Seek(f64::NAN), 0.0),
        (Play, 2.0),
        (SetSpeed(0.0), 2.0),
        (Seek(f64::INFINITY), 6.0),
    ] {
        rig.command(command);
        rig.run(1.0);
        assert_time(rig.ghost_time(), time);
        assert_near(&rig.ghost_pose(), &winding(time));
    }
    assert_eq!(
        count!(rig.events.take(), GhostEvent::PlaybackFinished { .. }),
        2
    );
    assert_eq!(rig.log.warnings("\"Remote\"").len(), 2);

    let ghost = rig.ghost();
    rig.command(Stop);
    assert!(!rig.graph()[ghost].global_visibility());
}

#[test]
fn the_users_own_ghost_is_posed_in_the_world_under_any_parent() {
    let mut rig = Rig::new("Owner", |_| {});
    let own = add_cube(&mut rig, at("Own", Vector3::zeros()).with_visibility(false));
    let parent = rig.add_pivot(at("Parent", vec3(4.0, 5.0, 6.0)).with_child(own));
    rig.graph_mut()[parent].set_rotation(yaw(110.0));
    rig.graph_mut()[parent].set_uniform_scale(3.0);
    *rig.settings().ghost = own;
    *rig.settings().trail.show = false;
    let nodes = rig.graph().node_count();

    rig.record(2.0, winding);
    rig.command(Play);
    rig.run(1.0);

    assert_near(&rig.pose(own), &winding(1.0));
    assert!(rig.graph()[own].global_visibility());
    assert_eq!(rig.graph().node_count(), nodes);
}

#[test]
fn facing_travel_stays_upright_and_keeps_its_heading_at_rest_and_over_a_cut() {
    let route = |time: f64| {
        let t = time as f32;
        let jump = if time > 4.5 { 50.0 } else { 0.0 };
        let position = vec3(
            4.0 * t.min(2.0),
            t,
            jump - 4.0 * (t.min(4.0) - 2.0).max(0.0),
        );
        Pose::from_parts(position.into(), winding(time).rotation)
    };
    let mut rig = Rig::new("Upright", |script| *script.ghosts.facing = Facing::Travel);
    rig.record(6.0, route);
    for (time, heading) in [(5.9, 180.0), (0.0, 90.0), (3.0, 180.0), (1.5, 90.0)] {
        rig.command(Seek(time));
        let expected = Pose::from_parts(route(time).translation, yaw(heading));
        let (metres, degrees) = error(&rig.ghost_pose(), &expected);
        assert!(metres <= 0.01 && degrees < 3.0, "{degrees}° at {time} s");
    }
}

#[test]
fn the_users_own_ghost_is_hidden_when_it_no_longer_replays() {
    let endings: [fn(&mut Rig); 4] = [
        |rig| rig.queue(Stop),
        |rig| rig.queue(Record),
        |rig| *rig.settings().ghost = Default::default(),
        |rig| {
            let racer = rig.racer;
            rig.graph_mut()[racer].remove_script(0);
        },
    ];
    for end in endings {
        let mut rig = Rig::new("Host", |_| {});
        let own = add_cube(&mut rig, at("Own", Vector3::zeros()));
        *rig.settings().ghost = own;
        rig.record(2.0, straight);
        rig.command(Play);
        assert!(rig.graph()[own].visibility());
        end(&mut rig);
        rig.run(0.3);
        assert!(!rig.graph()[own].visibility());
    }
}
