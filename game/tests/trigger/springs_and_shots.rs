//! Springs, camera shots, and a player's jumps.

use super::{level::*, rig::*};
use crate::support::*;
use motionkit::{player::PlayerCommand, trigger::*, CameraMovement, Trigger};

#[test]
fn a_spring_throws_to_one_height_however_the_body_arrives_and_keeps_its_run() {
    for dim in DIMS {
        for drop in [0.0, 6.0] {
            let mut level = Level::with_floor(dim);
            let velocity = vec3(0.0, 10.0, 0.0);
            let mut spring = doing(When::BodyEnters, Effect::Launch { velocity }, NONE);
            *spring.size = vec3(2.0, 0.2, 2.0);
            *spring.once = true;
            level.add_trigger(vec3(6.0, 0.0, 0.0), spring);
            let player = level.player;
            if drop > 0.0 {
                level.put(player, vec3(6.0, drop, 0.0));
            } else {
                level.steer(1.0);
            }
            level.run_until(|level| velocity_of(level.graph(), player).y > 5.0);
            level.run_until(|level| velocity_of(level.graph(), player).y <= 0.0);
            let top = level.position(player) - STANDING;
            assert!((top.y - 5.1).abs() < 0.2, "{dim:?} {drop} {top}");
            assert_eq!(top.x > 9.5, drop == 0.0, "{dim:?} {top}");
        }
    }
}

#[test]
fn a_turned_spring_wakes_a_crate_and_throws_it_along_its_own_axis() {
    for dim in DIMS {
        let mut level = Level::with_floor(dim);
        let thrown = level.add_crate(10.0);
        let velocity = vec3(0.0, 10.0, 0.0);
        let spring = doing(When::OnMessage, Effect::Launch { velocity }, thrown);
        let spring = level.add_trigger(ORIGIN, spring);
        level.graph_mut()[spring].set_rotation_z(-30f32.to_radians());
        level.run(4.0);
        level.send(spring, TriggerCommand::Fire(NONE));
        level.run(2.0 * TICK);
        let wanted = vec3(5.0, 8.66 - 9.81 * TICK, 0.0);
        level.assert_near(velocity_of(level.graph(), thrown), wanted, 0.01);
    }
}

#[test]
fn a_shot_ends_by_itself_though_its_trigger_is_disabled_and_again_after_retry() {
    for when in [When::BodyEnters, When::GameStarts] {
        let mut level = Level::course(Dim::Three, 1, 0.0);
        let home = STANDING + vec3(-4.0, 2.0, 0.0);
        let camera = level.add_pivot(at("Camera", home).with_script(CameraMovement::default()));
        let far = vec3(30.0, 9.0, 5.0);
        let shot = Effect::CameraShot {
            view: level.add_pivot(at("View", far)),
            seconds: 1.0,
            blend: 0.5,
        };
        let actions = [shot, Effect::Disable].map(|effect| Action::new(effect, NONE));
        level.add_trigger(STANDING, Trigger::new(when, actions));
        for _ in 0..2 {
            for _ in 0..2 {
                level.run(0.7);
                level.assert_at(camera, far);
            }
            level.run(1.0);
            level.assert_near(level.position(camera), home, 0.05);
            level.retry();
        }
    }
}

#[test]
fn a_trigger_hears_its_own_player_jump_and_land() {
    for dim in DIMS {
        let mut level = Level::with_floor(dim);
        let player = level.player;
        let other = level.add_player(vec3(5.0, 0.8, 0.0));
        level.graph_mut()[other].set_tag("Other".into());
        let mut listen = |event, node| {
            let trigger = Trigger::new(When::Player { event, node }, []);
            level.add_trigger(ORIGIN, trigger)
        };
        let jumped = listen(PlayerCondition::Jumped, NONE);
        let landed = listen(PlayerCondition::Landed, NONE);
        let other_jumped = listen(PlayerCondition::Jumped, other);
        level.run(0.5);
        let heard = level.listen::<TriggerEvent>();
        for jumper in [player, other] {
            level.send(jumper, PlayerCommand::Jump);
            level.run(1.5);
        }
        let fired = heard.take().into_iter().filter_map(|event| match event {
            TriggerEvent::Fired { trigger, body, .. } => Some((trigger, body)),
            _ => None,
        });
        let wanted = [(jumped, player), (landed, player), (other_jumped, other)];
        assert_eq!(fired.collect::<Vec<_>>(), wanted, "{dim:?}");
    }
}
