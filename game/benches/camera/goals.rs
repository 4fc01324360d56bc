//! What CameraMovement has to achieve with its default settings.

use super::{
    course::RouteKind,
    score::{Measure, Score},
};
use std::fmt;

/// A figure, and the most that it may be.
#[derive(Debug)]
pub struct Goal {
    name: String,
    measured: f64,
    most: f64,
}

impl Goal {
    pub fn new(name: impl Into<String>, measured: f64, most: f64) -> Self {
        Self {
            name: name.into(),
            measured,
            most,
        }
    }

    pub fn is_met(&self) -> bool {
        self.measured <= self.most
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            measured,
            most,
        } = self;
        let verdict = if self.is_met() { "met:   " } else { "MISSED:" };
        write!(
            formatter,
            "{verdict} {name} {measured:.2}, at most {most:.2}"
        )
    }
}

/// The goals for what the player sees, which do not depend on the machine.
pub fn of_view(kind: RouteKind, ours: &Score, arm: &Score) -> Vec<Goal> {
    use Measure::*;
    let mut limits = vec![(Inside, 0.0), (Hidden, 0.5)];
    let mut in_mesh = |snaps: f64, jumps: f64, steep: f64, close: f64| {
        limits.extend([(Snaps, snaps), (Jumps, jumps), (Steep, steep)]);
        limits.extend([
            (Close, close * arm.rate(Close)),
            (Blind, arm.rate(Blind) + 1.0),
        ]);
    };
    match kind {
        RouteKind::Kart => in_mesh(0.5, 0.5, 0.5, 1.0),
        RouteKind::JogHeading => in_mesh(0.5, 1.0, 3.0, 1.0),
        RouteKind::JogWorld => in_mesh(1.0, 2.0, 15.0, 0.5),
        RouteKind::Boxes => limits.extend([(Jumps, 2.0), (PulledIn, arm.rate(PulledIn) / 5.0)]),
    }
    let goal = |(measure, most)| {
        Goal::new(
            format!("{}: {measure:?}", kind.label()),
            ours.rate(measure),
            most,
        )
    };
    let mut goals: Vec<_> = limits.into_iter().map(goal).collect();
    if matches!(kind, RouteKind::JogHeading | RouteKind::JogWorld) {
        goals.push(Goal::new(
            format!("{}: RMS acceleration", kind.label()),
            ours.acceleration_rms(),
            arm.acceleration_rms() / 3.0,
        ));
    }
    goals
}
