//! Scenes that are built alike in 2D and 3D, with every kind of rider.

use super::{
    rig::ON_DECK,
    support::{at, order_step, set_velocity, vec3, velocity_of, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{node::Node, rigidbody::RigidBodyType},
    script::ScriptContext,
};
use motionkit::MovingPlatform;
use std::sync::{
    mpsc::{channel, Sender},
    Arc, Mutex,
};

/// How a 1 m rider is moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// By nothing.
    Crate,
    SetsVelocity,
    KinematicVelocity,
    KinematicOrder,
    WritesTransform,
}

pub const KINEMATIC: [Kind; 3] = [
    Kind::KinematicVelocity,
    Kind::KinematicOrder,
    Kind::WritesTransform,
];

/// Each kind in each dimension. It prints the case, for when an assertion fails.
pub fn cases_of(kinds: &[Kind]) -> impl Iterator<Item = (Dim, Kind)> + '_ {
    let cases = DIMS
        .into_iter()
        .flat_map(move |dim| kinds.iter().map(move |&kind| (dim, kind)));
    cases.inspect(|case| println!("{case:?}"))
}

pub fn cases() -> impl Iterator<Item = (Dim, Kind)> {
    cases_of(&[Kind::Crate, Kind::SetsVelocity]).chain(cases_of(&KINEMATIC))
}

/// A rider, and the velocity that its player asks for.
pub struct Hero {
    pub node: Handle<Node>,
    input: Arc<Mutex<Vector3<f32>>>,
}

impl Hero {
    pub fn steer(&self, x: f32, y: f32) {
        *self.input.lock().unwrap() = vec3(x, y, 0.0);
    }
}

type Act = Box<dyn FnOnce(&mut ScriptContext) + Send>;

/// A script that does what it is sent, in the next tick.
pub struct Director(Sender<Act>);

impl Director {
    pub fn next_tick(&self, act: impl FnOnce(&mut ScriptContext) + Send + 'static) {
        self.0.send(Box::new(act)).unwrap();
    }
}

#[easy_ext::ext(SideOnScenes)]
impl World {
    /// 8 m wide, with its top at y = 0.25.
    pub fn add_side_on_deck(&mut self, dim: Dim, script: MovingPlatform) -> Handle<Node> {
        let base = at("Deck", Vector3::zeros()).with_script(script);
        self.add_block(dim, base, RigidBodyType::KinematicPositionBased, [8.0, 0.5])
    }

    pub fn add_static(&mut self, dim: Dim, [x, y]: [f32; 2], size: [f32; 2]) -> Handle<Node> {
        self.add_block(
            dim,
            at("Level", vec3(x, y, 0.0)),
            RigidBodyType::Static,
            size,
        )
    }

    /// It stands at the height of the deck's top.
    pub fn add_hero(&mut self, dim: Dim, kind: Kind, x: f32) -> Hero {
        let body_type = match kind {
            Kind::Crate | Kind::SetsVelocity => RigidBodyType::Dynamic,
            Kind::KinematicVelocity => RigidBodyType::KinematicVelocityBased,
            _ => RigidBodyType::KinematicPositionBased,
        };
        let node = self.add_block(dim, at("Hero", vec3(x, ON_DECK, 0.0)), body_type, [1.0; 2]);
        let input = Arc::new(Mutex::new(Vector3::zeros()));
        let read = input.clone();
        self.drive(node, move |context| {
            let (graph, wanted) = (&mut context.scene.graph, *read.lock().unwrap());
            match kind {
                Kind::Crate => {}
                Kind::SetsVelocity => {
                    let rise = if wanted.y == 0.0 {
                        velocity_of(graph, node).y
                    } else {
                        wanted.y
                    };
                    set_velocity(graph, node, vec3(wanted.x, rise, 0.0));
                }
                Kind::KinematicVelocity => set_velocity(graph, node, wanted),
                Kind::KinematicOrder => order_step(graph, node, wanted * context.dt),
                Kind::WritesTransform => {
                    graph[node]
                        .local_transform_mut()
                        .offset(wanted * context.dt);
                }
            }
        });
        Hero { node, input }
    }

    /// Its script runs after those of the nodes that there are now, and before later ones'.
    pub fn add_director(&mut self) -> Director {
        let (sender, receiver) = channel::<Act>();
        let node = self.add_pivot(at("Director", Vector3::zeros()));
        self.drive(node, move |context| {
            receiver.try_iter().for_each(|act| act(context))
        });
        Director(sender)
    }

    /// From the deck to the rider, as physics has them.
    pub fn offset(&self, deck: Handle<Node>, rider: Handle<Node>) -> Vector3<f32> {
        self.position(rider) - self.position(deck)
    }

    /// Runs for `seconds`, in which `rider` must stay this near to `offset` from the deck.
    #[track_caller]
    pub fn assert_keeps(
        &mut self,
        [deck, rider]: [Handle<Node>; 2],
        offset: Vector3<f32>,
        seconds: f32,
        tolerance: f32,
    ) {
        for tick in 0..(seconds / TICK).round() as usize {
            self.step(TICK);
            let slip = self.offset(deck, rider) - offset;
            assert!(slip.norm() <= tolerance, "tick {tick}: {slip:?}");
        }
    }
}
