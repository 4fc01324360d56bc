//! Decks, crates and a measure of slip.

use crate::support::{at, vec3, Heard, World, TICK};
use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit::{platform::PlatformEvent, MovingPlatform, Waypoint};

/// A deck at the origin has its top at y = 0.25, so a 1 m crate on it has its centre here.
pub const ON_DECK: f32 = 0.75;
pub const CENTIMETRE: f32 = 0.01;

pub fn platform(speed: f32, points: &[[f32; 3]]) -> MovingPlatform {
    let mut script = MovingPlatform::default();
    *script.speed = speed;
    *script.waypoints = points.iter().map(|&p| Vector3::from(p).into()).collect();
    script
}

/// 10 m along X and back.
pub fn ferry(speed: f32) -> MovingPlatform {
    platform(speed, &[[0.0; 3], [10.0, 0.0, 0.0]])
}

/// 10 m up and back.
pub fn lift(speed: f32) -> MovingPlatform {
    platform(speed, &[[0.0; 3], [0.0, 10.0, 0.0]])
}

pub fn turntable(degrees_a_second: f32) -> MovingPlatform {
    let mut script = MovingPlatform::default();
    *script.waypoints = vec![Waypoint::default()];
    *script.rotation.spin = vec3(0.0, degrees_a_second, 0.0);
    script
}

pub fn yaw(degrees: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians())
}

pub fn degrees_between(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>) -> f32 {
    2.0 * (a.inverse() * b).imag().norm().min(1.0).asin().to_degrees()
}

/// Ticks from a quarter of the usual length to three times it.
pub fn uneven_ticks() -> impl Iterator<Item = f32> {
    let mut random = fastrand::Rng::with_seed(7);
    std::iter::repeat_with(move || match random.u8(..7) {
        0 => TICK * 3.0,
        _ => TICK * (0.25 + random.f32()),
    })
}

pub fn body(graph: &mut Graph, node: Handle<Node>) -> &mut RigidBody {
    graph[node].cast_mut().expect("not a rigid body")
}

#[track_caller]
pub fn assert_near(found: Vector3<f32>, expected: [f32; 3], tolerance: f32) {
    let error = (found - Vector3::from(expected)).norm();
    assert!(error <= tolerance, "{found:?} is not {expected:?}");
}

/// Each event as a short word, such as "on" or "reached 2".
pub fn words(heard: &Heard<PlatformEvent>) -> Vec<String> {
    let word = |event: PlatformEvent| match event {
        PlatformEvent::WaypointReached { waypoint, .. } => format!("reached {waypoint}"),
        PlatformEvent::Finished { .. } => "finished".into(),
        PlatformEvent::RiderOn { .. } => "on".into(),
        PlatformEvent::RiderOff { .. } => "off".into(),
        PlatformEvent::Blocked { .. } => "blocked".into(),
        other => panic!("{other:?}"),
    };
    heard.take().into_iter().map(word).collect()
}

/// Only the "on" and "off" among them.
pub fn boardings(heard: &Heard<PlatformEvent>) -> Vec<String> {
    let mut words = words(heard);
    words.retain(|word| word == "on" || word == "off");
    words
}

#[easy_ext::ext(DeckScenes)]
impl World {
    /// An 8 m square deck at the origin.
    pub fn add_deck(&mut self, script: MovingPlatform) -> Handle<Node> {
        self.add_deck_at("Deck", vec3(0.0, 0.0, 0.0), script)
    }

    pub fn add_deck_at(
        &mut self,
        name: &str,
        position: Vector3<f32>,
        script: MovingPlatform,
    ) -> Handle<Node> {
        let base = at(name, position).with_script(script);
        let kind = RigidBodyType::KinematicPositionBased;
        self.add_box(base, kind, vec3(8.0, 0.5, 8.0))
    }

    /// A deck below a plain node that is a platform too. `ship_first` sets their script order.
    pub fn add_deck_on_ship(
        &mut self,
        deck: MovingPlatform,
        ship: MovingPlatform,
        ship_first: bool,
    ) -> Handle<Node> {
        let base = || at("Ship", vec3(0.0, 0.0, 0.0)).with_script(ship.clone());
        let early = ship_first.then(|| self.add_pivot(base()));
        let deck = self.add_deck(deck);
        let ship = early.unwrap_or_else(|| self.add_pivot(base()));
        self.graph_mut().link_nodes(deck, ship);
        deck
    }

    pub fn add_crate(&mut self, x: f32, y: f32, z: f32) -> Handle<Node> {
        let base = at("Crate", vec3(x, y, z));
        self.add_box(base, RigidBodyType::Dynamic, vec3(1.0, 1.0, 1.0))
    }

    pub fn add_wall(&mut self, centre: [f32; 3], size: [f32; 3]) -> Handle<Node> {
        self.add_box(
            at("Wall", centre.into()),
            RigidBodyType::Static,
            size.into(),
        )
    }

    pub fn body(&mut self, node: Handle<Node>) -> &mut RigidBody {
        body(self.graph_mut(), node)
    }

    pub fn collider(&mut self, body: Handle<Node>) -> &mut Collider {
        let child = self.graph()[body].children()[0];
        self.graph_mut()[child].cast_mut().expect("not a collider")
    }

    pub fn set_friction(&mut self, bodies: &[Handle<Node>], friction: f32) {
        for &body in bodies {
            self.collider(body).set_friction(friction);
        }
    }

    pub fn platform(&mut self, node: Handle<Node>) -> &mut MovingPlatform {
        self.script_mut(node)
    }

    /// Where `rider` is in the space of `deck`, as the two are drawn.
    pub fn place_on(&self, deck: Handle<Node>, rider: Handle<Node>) -> Vector3<f32> {
        let into_deck = self.graph()[deck].global_transform().try_inverse().unwrap();
        let position = Point3::from(self.graph()[rider].global_position());
        into_deck.transform_point(&position).coords
    }

    /// Runs for `seconds`, and returns the furthest that any rider got from where it began.
    pub fn slip(
        &mut self,
        deck: Handle<Node>,
        riders: &[Handle<Node>],
        seconds: f32,
        ticks: impl Iterator<Item = f32>,
    ) -> f32 {
        self.graph_mut().update_hierarchical_data();
        let starts: Vec<_> = riders.iter().map(|&r| self.place_on(deck, r)).collect();
        let (mut elapsed, mut worst) = (0.0, 0.0_f32);
        for dt in ticks {
            self.step(dt);
            for (&rider, start) in riders.iter().zip(&starts) {
                let slip = (self.place_on(deck, rider) - start).norm();
                assert!(slip.is_finite());
                worst = worst.max(slip);
            }
            elapsed += f64::from(dt);
            if elapsed >= f64::from(seconds) {
                break;
            }
        }
        worst
    }

    #[track_caller]
    pub fn assert_carried(&mut self, deck: Handle<Node>, riders: &[Handle<Node>], seconds: f32) {
        let start = self.pose(deck);
        let first = self.slip(deck, riders, seconds, std::iter::repeat(TICK));
        assert!(first < CENTIMETRE, "it slipped by {first} m");
        assert_ne!(self.pose(deck), start, "the deck did not move");
    }
}
