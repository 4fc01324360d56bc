//! A game's own numbers and markers.

use super::{rig::*, support::TICK};
use motionkit::ghost::{GhostCommand, GhostCommand::*, GhostEvent};

fn steer(value: f32) -> GhostCommand {
    let name = "steering".into();
    SetChannel { name, value }
}

fn markers(rig: &Rig) -> Vec<String> {
    let name = |event| match event {
        GhostEvent::Marker { name, ghost, .. } if ghost == rig.ghost() => Some(name),
        _ => None,
    };
    rig.events.take().into_iter().filter_map(name).collect()
}

#[test]
fn numbers_come_back_on_the_tick_they_were_sent_in() {
    let steering = |tick: u8| (f32::from(tick) * 0.2).sin();
    let mut rig = Rig::new("Wheel", |_| {});
    rig.command(steer(0.75));
    rig.command(Record);
    for tick in 1..=120 {
        // The jump makes the script hold that tick's pose back.
        rig.put(straight(if tick < 60 { 0.0 } else { 20.0 }));
        rig.queue(steer(steering(tick)));
        rig.step(TICK);
    }
    rig.command(Stop);
    rig.command(Play);

    let mut heard = f32::NAN;
    for tick in 0..=120 {
        for event in rig.events.take() {
            if let GhostEvent::Channel { name, value, .. } = event {
                assert_eq!(name, "steering");
                heard = value;
            }
        }
        let sent = if tick == 0 { 0.75 } else { steering(tick) };
        assert!((heard - sent).abs() <= 0.01, "{heard} for {sent} at {tick}");
        rig.step(TICK);
    }
}

#[test]
fn each_marker_comes_back_once_at_any_pace() {
    let mut rig = Rig::new("Boost", |_| {});
    rig.queue(Record);
    rig.command(Mark("go".into()));
    rig.run(1.0);
    rig.command(Mark("boost".into()));
    rig.run(1.0);
    rig.queue(Mark("end".into()));
    rig.command(Stop);

    for (speed, expected) in [
        (0.7, ["go", "boost", "end"]),
        (1000.0, ["go", "boost", "end"]),
        (-1.0, ["end", "boost", "go"]),
    ] {
        rig.queue(SetSpeed(speed));
        rig.command(Play);
        rig.run(4.0);
        assert_eq!(markers(&rig), expected);
    }

    rig.queue(SetSpeed(1.0));
    rig.command(Seek(1.5));
    rig.run(1.0);
    assert_eq!(markers(&rig), ["end"]);
}

#[test]
fn a_number_that_is_not_finite_is_reported_once() {
    let mut rig = Rig::new("Broken wheel", |_| {});
    rig.command(steer(0.5));
    rig.command(Record);
    for _ in 0..30 {
        rig.queue(steer(f32::NAN));
        rig.step(TICK);
    }
    rig.command(Stop);

    assert_eq!(rig.log.warnings("\"Broken wheel\"").len(), 1);
    let kept = rig.state().recording().unwrap().number_at("steering", 0.4);
    assert!((kept.unwrap() - 0.5).abs() <= 0.01);
}
