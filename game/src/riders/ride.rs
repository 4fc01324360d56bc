//! One body's ride, from boarding until it lands somewhere else.

use super::{
    ground::{self, GroundProbe, Subject},
    index::{belongs_to_platform, is_kinematic, BodyIndex, CarriedBy},
    position_rider::PositionRider,
    velocity_rider::VelocityRider,
};
use crate::{
    platform::{MovingPlatform, OnLeave, PlatformEvent},
    scene::{self, Body, Physics},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::ScriptMessageSender,
};
use motionkit_core::{platform::DeckMotion, Pose};

/// Ticks for which a rider may have nothing under it, as over a seam, and still be aboard.
const GRACE: u8 = 3;
/// Seconds after which one that has not landed is taken to be flying, and is left to itself.
const LONGEST_JUMP: f32 = 4.0;
/// Two riders that fall off leaning on each other each seem to stand on the other, ever higher.
const TALLEST_STACK: u8 = 48;
/// A rider that is put further than this from where it should be, in metres, was teleported.
pub(super) const TELEPORT: f32 = 1.0;

/// What a ride may read and change.
pub(super) struct RideContext<'a> {
    pub graph: &'a mut Graph,
    pub index: &'a mut BodyIndex,
    pub sender: &'a ScriptMessageSender,
    pub dt: f32,
    /// Bodies that may be riders.
    pub found: Vec<Handle<Node>>,
}

/// The body that is carried.
#[derive(Clone, Copy, Debug)]
pub(super) struct RiderBody {
    pub body: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub up: Vector3<f32>,
}

/// What a rider needs to know of its platform.
#[derive(Clone, Copy, Debug)]
struct Aboard {
    carried_by: CarriedBy,
    motion: DeckMotion,
    groups: u32,
    on_leave: OnLeave,
}

impl Aboard {
    /// `None` if the platform has gone, or has just jumped away.
    fn read(graph: &Graph, carried_by: CarriedBy) -> Option<Self> {
        let node = graph.try_get_node(carried_by.platform).ok()?;
        let script = node.try_get_script::<MovingPlatform>()?;
        let run = script.state.run().filter(|_| node.is_globally_enabled())?;
        (!run.jumped).then(|| Self {
            carried_by,
            motion: run.motion,
            groups: script.riders.groups.0,
            on_leave: *script.riders.on_leave,
        })
    }

    fn kept(&self, up: Vector3<f32>) -> impl Fn(Vector3<f32>) -> Vector3<f32> {
        let on_leave = self.on_leave;
        move |velocity| match on_leave {
            OnLeave::KeepAll => velocity,
            OnLeave::KeepUpward => up * velocity.dot(&up).max(0.0),
            OnLeave::KeepNone => Vector3::zeros(),
        }
    }
}

#[derive(Debug)]
enum Method {
    Velocity(VelocityRider),
    Position(PositionRider),
}

#[derive(Debug)]
pub(super) struct Ride {
    passenger: RiderBody,
    kind: RigidBodyType,
    method: Method,
    /// `None` in the air, where it still has the velocity that it left with.
    aboard: Option<Aboard>,
    ticks_out_of_touch: u8,
    seconds_in_air: f32,
}

impl Ride {
    /// `None` for a body that does not stand on a deck, cannot ride, or already does.
    pub fn board(tick: &mut RideContext, body: Handle<Node>) -> Option<Self> {
        let (physics, state) = <dyn Physics>::of(tick.graph.try_get_node(body).ok()?)?;
        if tick.index.knows(body) || belongs_to_platform(tick.graph, body) {
            return None;
        }
        let up = physics.up(tick.graph);
        let passenger = RiderBody { body, physics, up };
        let mut ride = Self {
            passenger,
            kind: state.kind,
            method: match state.kind {
                RigidBodyType::Static => return None,
                RigidBodyType::KinematicPositionBased => Method::Position(PositionRider::default()),
                _ => Method::Velocity(VelocityRider::new(tick.graph, &passenger)),
            },
            aboard: None,
            ticks_out_of_touch: 0,
            seconds_in_air: f32::INFINITY,
        };
        ride.before_scripts(tick).then_some(ride)
    }

    /// Before the game's scripts: sees what the body stands on, and leaves it its own velocity.
    /// Like the next two, returns whether the ride goes on.
    pub fn before_scripts(&mut self, tick: &mut RideContext) -> bool {
        let Some((state, pose)) = self.read(tick) else {
            return self.end(tick);
        };
        self.passenger.up = self.passenger.physics.up(tick.graph);
        if let Method::Velocity(pushed) = &mut self.method {
            if !pushed.read(&self.passenger, &state, &pose) {
                return self.end(tick);
            }
        }
        let unvisited = tick.found.len();
        let probe = self.probe(tick, &pose);
        let footing = self.update_carrier(tick, &probe);
        if self.aboard.is_none() {
            tick.found.truncate(unvisited);
            self.seconds_in_air += tick.dt;
        }
        let goes_on = self.aboard.is_some()
            || (probe.support.is_none() && self.seconds_in_air < LONGEST_JUMP);
        if let Method::Velocity(pushed) = &mut self.method {
            if goes_on {
                pushed.reclaim(self.aboard.as_ref().map(|on| &on.motion), footing);
                let moving = self.aboard.is_some_and(|on| on.motion.from != on.motion.to);
                if moving && tick.index.mates(self.passenger.body).next().is_some() {
                    pushed.shield(tick.graph, &self.passenger);
                }
            }
            pushed.write(tick.graph, &self.passenger, &state);
        }
        goes_on || self.end(tick)
    }

    /// Still before the game's scripts: moves a kinematic character to where the deck will take it.
    pub fn pre_move(&mut self, tick: &mut RideContext) -> bool {
        let Method::Position(placed) = &mut self.method else {
            return true;
        };
        if let Some(aboard) = &mut self.aboard {
            MovingPlatform::step_early(
                tick.graph,
                aboard.carried_by.platform,
                tick.dt,
                tick.sender,
            );
            match Aboard::read(tick.graph, aboard.carried_by) {
                Some(now) => *aboard = now,
                None => return self.end(tick),
            }
        }
        let motion = self.aboard.as_ref().map(|aboard| &aboard.motion);
        placed.pre_move(tick.graph, &self.passenger, motion, tick.dt) || self.end(tick)
    }

    /// After the game's scripts: adds the deck's motion to whatever they asked for.
    pub fn after_scripts(&mut self, tick: &mut RideContext) -> bool {
        let Some((state, pose)) = self.read(tick) else {
            return self.end(tick);
        };
        let now = self
            .aboard
            .map(|old| Aboard::read(tick.graph, old.carried_by));
        if let Some(Some(now)) = now {
            self.aboard = Some(now);
            MovingPlatform::undo_parent_move(tick.graph, now.carried_by.platform);
        }
        let goes_on = match &mut self.method {
            Method::Position(placed) => placed.after_scripts(tick.graph, &self.passenger, &pose),
            Method::Velocity(pushed) => {
                let motion = now.flatten().map(|now| now.motion);
                let step = self.passenger.physics.step(tick.graph, tick.dt);
                let stays = pushed.lend(&state, &pose, motion.as_ref(), step);
                let stranded = self.aboard.filter(|_| stays && motion.is_none());
                if let Some(aboard) = stranded {
                    pushed.leave(aboard.kept(self.passenger.up));
                }
                pushed.write(tick.graph, &self.passenger, &state);
                stays && stranded.is_none()
            }
        };
        goes_on || self.end(tick)
    }

    /// `None` once it is no longer the body that boarded.
    fn read(&self, tick: &RideContext) -> Option<(Body, Pose)> {
        let RiderBody { body, physics, .. } = self.passenger;
        let node = tick.graph.try_get_node(body).ok()?;
        let state = physics.body(node).filter(|state| state.kind == self.kind)?;
        let is_platform = node.has_script::<MovingPlatform>();
        let pose = scene::world_pose(tick.graph, body)?;
        (node.is_globally_enabled() && !is_platform).then_some((state, pose))
    }

    fn probe(&self, tick: &mut RideContext, pose: &Pose) -> GroundProbe {
        let (centre, carried) = match &self.method {
            Method::Velocity(pushed) => (pushed.centre(), pushed.carried()),
            Method::Position(_) => (pose.translation.vector, Vector3::zeros()),
        };
        let subject = Subject {
            body: self.passenger.body,
            physics: self.passenger.physics,
            up: self.passenger.up,
            platform: self.aboard.map(|aboard| aboard.carried_by.platform),
            centre,
            carried,
        };
        let (Method::Velocity(pushed), false) = (&self.method, is_kinematic(self.kind)) else {
            return ground::from_sweeps(tick.graph, tick.index, &subject);
        };
        let mut probe = ground::from_contacts(tick.graph, tick.index, &subject, &mut tick.found);
        // One that was placed just above the deck, or that hops a little, is as good as on it.
        let may_hover = self.aboard.is_some() || self.seconds_in_air.is_infinite();
        if probe.support.is_none() && may_hover && !pushed.is_jumping(&subject.up) {
            let below = ground::from_sweeps(tick.graph, tick.index, &subject).support;
            probe.support = below.filter(|below| tick.index.carried_by(below.body).is_some());
            probe.hovering = true;
        }
        ground::heed_joints(tick.index, &subject, &mut probe, &mut tick.found);
        probe
    }

    /// Boards, changes decks or leaves. Returns the normal of its footing, if it stands on a deck.
    fn update_carrier(
        &mut self,
        tick: &mut RideContext,
        probe: &GroundProbe,
    ) -> Option<Vector3<f32>> {
        if let (Method::Velocity(pushed), Some(wall)) = (&mut self.method, probe.wall) {
            pushed.meet_wall(wall);
        }
        let standing = probe.support.and_then(|support| {
            let mut carried_by = tick.index.carried_by(support.body)?;
            carried_by.level += 1;
            let aboard = match self.aboard {
                Some(old) if old.carried_by.platform == carried_by.platform => {
                    Aboard { carried_by, ..old }
                }
                _ => Aboard::read(tick.graph, carried_by)?,
            };
            let welcome = aboard.groups & probe.groups != 0 && carried_by.level <= TALLEST_STACK;
            welcome.then_some((aboard, support.normal))
        });
        if let Some((aboard, normal)) = standing {
            let platform = self.aboard.map(|old| old.carried_by.platform);
            if let Method::Velocity(pushed) = &mut self.method {
                if platform != Some(aboard.carried_by.platform) {
                    pushed.board(&aboard.motion, normal);
                }
            }
            self.set_aboard(tick, Some(aboard));
            (self.ticks_out_of_touch, self.seconds_in_air) = (0, 0.0);
            return (!probe.hovering).then_some(normal);
        }
        let aboard = self.aboard?;
        self.ticks_out_of_touch += 1;
        let (up, kept) = (self.passenger.up, aboard.kept(self.passenger.up));
        let off = probe.support.is_some() || self.ticks_out_of_touch > GRACE;
        match &mut self.method {
            Method::Velocity(pushed) if off || pushed.is_jumping(&up) => {
                pushed.leave(kept);
            }
            Method::Velocity(_) => return None,
            Method::Position(placed) => placed.leave(kept),
        }
        self.set_aboard(tick, None);
        None
    }

    fn set_aboard(&mut self, tick: &mut RideContext, aboard: Option<Aboard>) {
        let rider = self.passenger.body;
        let old = std::mem::replace(&mut self.aboard, aboard).map(|old| old.carried_by);
        let new = aboard.map(|new| new.carried_by);
        if old == new {
            return;
        }
        tick.index.record(rider, new);
        let [old, new] =
            [old, new].map(|carried_by| carried_by.map(|carried_by| carried_by.platform));
        if let Some(platform) = old.filter(|_| old != new) {
            count(tick.graph, platform, -1);
            scene::announce(tick.sender, PlatformEvent::RiderOff { platform, rider });
        }
        if let Some(platform) = new.filter(|_| old != new) {
            count(tick.graph, platform, 1);
            scene::announce(tick.sender, PlatformEvent::RiderOn { platform, rider });
        }
    }

    /// Returns false, for the callers to pass on.
    fn end(&mut self, tick: &mut RideContext) -> bool {
        self.set_aboard(tick, None);
        tick.index.forget(self.passenger.body);
        false
    }
}

fn count(graph: &mut Graph, platform: Handle<Node>, change: isize) {
    let script = MovingPlatform::of_mut(graph, platform);
    if let Some(run) = script.and_then(|script| script.state.run_mut()) {
        run.start_rule.riders = run.start_rule.riders.saturating_add_signed(change);
    }
}
