//! Bad settings get one clear message, and do no harm.

use super::rig::*;
use crate::support::*;
use fyrox::{graph::SceneGraph, gui::key::KeyBinding, scene::rigidbody::RigidBodyType::Dynamic};
use motionkit::{trigger::*, Trigger};

#[test]
fn each_mistake_is_logged_once_and_the_trigger_goes_on() {
    let mut world = weightless();
    let door = world.add_door(Dim::Three, vec3(9.0, 0.0, 0.0));
    let [rock, gone] = ["Rock", "Gone"].map(|name| world.add_pivot(at(name, ORIGIN)));
    world.graph_mut().remove_node(gone);
    let with = |edit: fn(&mut Trigger)| {
        let mut trigger = Trigger::default();
        edit(&mut trigger);
        trigger
    };
    let enters = |effect, node| doing(When::BodyEnters, effect, node);
    let event = PlatformCondition::Finished;
    let cases = [
        (
            enters(Effect::Disable, gone),
            "`actions` item 0 names a node that has been deleted",
        ),
        (
            enters(Effect::PlatformStart, rock),
            "names \"Rock\", which is no MovingPlatform",
        ),
        (
            enters(Effect::PlatformGoTo { waypoint: 2 }, door),
            "waypoint 2, but \"Door\" has 2",
        ),
        (enters(Effect::PlaySound, NONE), "which is no Sound"),
        (enters(Effect::Fire, rock), "which is no Trigger"),
        (
            enters(Effect::Respawn, rock),
            "which is no dynamic or kinematic body",
        ),
        (
            enters(Effect::CameraCut, NONE),
            "for a CameraMovement, but the scene has none",
        ),
        (
            Trigger::new(When::Platform { event, node: gone }, []),
            "`when` names a node that",
        ),
        (
            Trigger::new(
                When::Key {
                    key: KeyBinding::NotSet,
                },
                [],
            ),
            "`when` has no key",
        ),
        (
            enters(
                Effect::Launch {
                    velocity: vec3(0.0, f32::NAN, 0.0),
                },
                NONE,
            ),
            "launches at NaN m/s",
        ),
        (
            enters(Effect::Launch { velocity: ORIGIN }, rock),
            "names \"Rock\", which is no dynamic body",
        ),
        (
            enters(Effect::LoadScene { path: "".into() }, NONE),
            "has no path",
        ),
        (
            enters(
                Effect::CameraShot {
                    view: NONE,
                    seconds: 1.0,
                    blend: 1.0,
                },
                rock,
            ),
            "has no view",
        ),
        (
            enters(
                Effect::CameraShot {
                    view: rock,
                    seconds: f32::NAN,
                    blend: 1.0,
                },
                rock,
            ),
            "has a time of NaN",
        ),
        (with(|it| it.size.y = f32::NAN), "`size` is 2 by NaN by 2"),
        (
            with(|it| *it.delay = f32::INFINITY),
            "`delay` is inf, so 0 is used",
        ),
        (
            with(|it| *it.tag = "Playr".into()),
            "`tag` is \"Playr\", but no",
        ),
    ];
    let name = |index: usize| format!("Faulty trigger {index}.");
    for (index, (trigger, _)) in cases.iter().enumerate() {
        world.add_pivot(at(&name(index), ORIGIN).with_script(trigger.clone()));
    }
    let heard = world.listen::<TriggerEvent>();
    let hero = world.add_hero(Dim::Three, Dynamic, ORIGIN);
    for x in [0.0, -9.0, 0.0] {
        world.put(hero, vec3(x, 0.0, 0.0));
        world.run(0.2);
    }
    for (index, (_, message)) in cases.iter().enumerate() {
        let logged = world.log.warnings(&name(index));
        assert!(
            logged.len() == 1 && logged[0].contains(message),
            "{logged:?}"
        );
    }
    assert_eq!(heard.take().len(), 14 * 2);
}

#[test]
fn a_platform_that_nothing_starts_is_found() {
    let mut world = weightless();
    let [one, two] = [0.0, 5.0].map(|x| world.add_door(Dim::Three, vec3(x, 0.0, 0.0)));
    world.add_trigger(
        ORIGIN,
        doing(When::GameStarts, Effect::PlatformGoTo { waypoint: 1 }, one),
    );
    world.add_trigger(ORIGIN, doing(When::GameStarts, Effect::PlatformPause, two));
    let found = Trigger::unstarted_platforms(world.graph());
    assert_eq!(found.iter().map(|it| it.node).collect::<Vec<_>>(), [two]);
}
