//! A seeded game that uses none of our scripts, and everything that can be seen of it.

use super::animations::*;
use crate::support::*;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        animation::AnimationPlayer,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        joint::JointBuilder,
        node::Node,
        particle_system::ParticleSystem,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};
use std::collections::BTreeMap;

/// The name of each of the game's nodes begins so.
const PREFIX: &str = "Game";
/// The ticks for which the game switches physics off.
const PHYSICS_OFF: std::ops::Range<u32> = 60..70;

/// How the game's loose bodies lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// In a heap, which magnifies any change in the order in which physics finds its contacts.
    Heap,
    /// Each by itself on the floor.
    Apart,
}

/// The game's code. A save holds all of its state.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8d1f6c52-73b4-4e0a-b6a9-2f5c41d07e93")]
pub struct Director {
    seed: u64,
    is_flat: bool,
    is_apart: bool,
    tick: u32,
    /// The sum of the global positions that it has read.
    seen: Vector3<f32>,
}

impl ScriptTrait for Director {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let ball = graph.find_handle_by_name_from_root("Game ball");
        apply_impulse(graph, ball, vec3(10.0, 2.0, 0.0));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.tick += 1;
        let graph = &mut context.scene.graph;
        let mut random = fastrand::Rng::with_seed(self.seed * 10_000 + u64::from(self.tick));
        self.seen = games_nodes(graph)
            .values()
            .map(|it| it.global_position())
            .sum();
        let find = |graph: &Graph, name: &str| graph.find_handle_by_name_from_root(name);
        let pushed = find(graph, "Game crate 0");
        apply_force(graph, pushed, vec3(3.0, 0.0, 0.0));
        if self.tick % 7 == 1 {
            let kicked = find(graph, &format!("Game crate {}", random.u32(1..8)));
            apply_impulse(graph, kicked, vec3(0.4 * random.f32() - 0.2, 2.0, 0.0));
        }
        if self.tick.is_multiple_of(11) {
            self.drop_debris(graph, &mut random);
        }
        if self.tick == 3 {
            let music = find(graph, "Game music");
            make_music(graph, music);
        }
        if self.tick == PHYSICS_OFF.start || self.tick == PHYSICS_OFF.end {
            switch_physics(graph, self.tick == PHYSICS_OFF.end);
        }
        Ok(())
    }
}

impl Director {
    /// Bodies with lifetimes, so that slots in the graph and in physics are freed and used again.
    fn drop_debris(&self, graph: &mut Graph, random: &mut fastrand::Rng) {
        let name = format!("Game debris {}", self.tick);
        let x = if self.is_apart {
            -40.0 - (self.tick / 11) as f32
        } else {
            4.0 * random.f32() - 2.0
        };
        let base =
            at(&name, vec3(x, 3.0 + 4.0 * random.f32(), 0.0)).with_lifetime(0.8 + random.f32());
        let part = named(&format!("{name} collider"));
        let nodes = if self.is_flat {
            let shape = dim2::collider::ColliderShape::ball(0.3);
            let collider = dim2::collider::ColliderBuilder::new(part).with_shape(shape);
            [
                dim2::rigidbody::RigidBodyBuilder::new(base).build_node(),
                collider.build_node(),
            ]
        } else {
            let collider = ColliderBuilder::new(part).with_shape(ColliderShape::ball(0.3));
            [
                RigidBodyBuilder::new(base).build_node(),
                collider.build_node(),
            ]
        };
        // A collider whose slot precedes its body's is created a tick late.
        let mut slots = graph.generate_free_handles(2);
        slots.sort_by_key(|slot| slot.index());
        for (node, &slot) in nodes.into_iter().zip(&slots) {
            graph.add_node_at_handle(node, slot);
        }
        graph.link_nodes(slots[1], slots[0]);
        // The engine leaves a node at the origin if the last one in its slot moved as it died.
        graph.update_hierarchical_data_for_descendants(slots[0]);
    }
}

pub fn apply_impulse(graph: &mut Graph, body: Handle<Node>, impulse: Vector3<f32>) {
    if let Some(body) = graph[body].cast_mut::<RigidBody>() {
        body.apply_impulse(impulse);
        body.wake_up();
    } else {
        let body = graph[body].as_rigid_body2d_mut();
        body.apply_impulse(impulse.xy());
        body.wake_up();
    }
}

/// Crates that are kicked, one that falls asleep, a chain, a thrown ball, and animated nodes.
pub fn build(world: &mut World, dim: Dim, layout: Layout, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let floor = at("Game floor", vec3(0.0, -0.5, 0.0));
    let floor = world.add_block(dim, floor, RigidBodyType::Static, [200.0, 1.0]);
    world.set_grip(floor, 0.6);
    let mut add_crate = |name: String, place: Vector3<f32>, side: f32| {
        let body = world.add_block(dim, at(&name, place), RigidBodyType::Dynamic, [side; 2]);
        world.set_grip(body, 0.6);
        body
    };
    for index in 0..20 {
        let column = (index % 4) as f32 - 1.5 + 0.2 * random.f32();
        let place = match layout {
            Layout::Heap => vec3(column, 0.6 + (index / 4) as f32, 0.0),
            Layout::Apart => vec3(90.0 - 3.0 * index as f32, 2.2 + column, 0.0),
        };
        add_crate(
            format!("Game crate {index}"),
            place,
            0.5 + 0.3 * random.f32(),
        );
    }
    add_crate("Game sleeper".to_owned(), vec3(-30.0, 0.5, 0.0), 1.0);
    let ball = add_crate("Game ball".to_owned(), vec3(-12.0, 2.0, 0.0), 0.2);
    world.make_round(ball, 0.1);
    add_chain(world, dim);
    add_clip(world, "Game clip");
    add_state_machine(world, "Game states");
    add_particles(world, "Game sparks");
    add_sound(world, "Game music");
    world.add_pivot(named("Game toast").with_lifetime(2.5));
    let director = Director {
        seed,
        is_flat: dim == Dim::Two,
        is_apart: layout == Layout::Apart,
        ..Director::default()
    };
    world.add_pivot(named("Game director").with_script(director));
}

fn add_chain(world: &mut World, dim: Dim) {
    let hook = at("Game hook", vec3(-20.0, 6.0, 0.0));
    let mut above = world.add_block(dim, hook, RigidBodyType::Static, [0.2; 2]);
    for index in 1..4 {
        let place = vec3(index as f32 - 20.0, 6.0, 0.0);
        let link = at(&format!("Game link {index}"), place);
        let link = world.add_block(dim, link, RigidBodyType::Dynamic, [0.4; 2]);
        let joint = at(&format!("Game joint {index}"), place - Vector3::x());
        if dim == Dim::Two {
            dim2::joint::JointBuilder::new(joint)
                .with_body1(above.transmute())
                .with_body2(link.transmute())
                .build(world.graph_mut());
        } else {
            JointBuilder::new(joint)
                .with_body1(above.transmute())
                .with_body2(link.transmute())
                .build(world.graph_mut());
        }
        above = link;
    }
}

fn games_nodes(graph: &Graph) -> BTreeMap<&str, &Node> {
    let nodes = graph
        .linear_iter()
        .filter(|it| it.name().starts_with(PREFIX));
    nodes.map(|node| (node.name(), node)).collect()
}

/// The state of the game, by what it is of. Equal texts are equal bits.
pub type Observation = BTreeMap<String, String>;

/// With `in_depth` it also reads what is slow to read: the mixer, and which fields are modified.
pub fn observe(graph: &Graph, in_depth: bool) -> Observation {
    let mut seen = Observation::new();
    for (name, node) in games_nodes(graph) {
        let bits: Vec<u32> = numbers_of(graph, node)
            .into_iter()
            .map(f32::to_bits)
            .collect();
        seen.insert(name.to_owned(), format!("{bits:x?}"));
        if in_depth {
            seen.insert(format!("{name}: modified"), modified_fields(node).join(" "));
        }
    }
    let switches = [&graph.physics.enabled, &graph.physics2d.enabled];
    let switches = switches.map(|switch| (**switch, switch.is_modified()));
    seen.insert("Physics switches".to_owned(), format!("{switches:?}"));
    if in_depth {
        let mixer = ["status", "spatial_blend"].map(|field| in_mixer(graph, field));
        seen.insert("Mixer".to_owned(), format!("{mixer:?}"));
    }
    seen
}

fn numbers_of(graph: &Graph, node: &Node) -> Vec<f32> {
    let mut numbers: Vec<f32> = node.lifetime().into_iter().collect();
    numbers.extend(node.local_transform().matrix().iter());
    numbers.extend(node.global_transform().iter());
    if node.is_rigid_body() || node.is_rigid_body2d() {
        numbers.extend(velocity_of(graph, node.handle()).iter());
    }
    if let Some(player) = node.cast::<AnimationPlayer>() {
        numbers.extend(player.animations().iter().map(|clip| clip.time_position()));
    }
    if let Some(sparks) = node.cast::<ParticleSystem>() {
        numbers.push(sparks.particles().iter().map(|it| it.position.y).sum());
    }
    if let Some(director) = node.try_get_script::<Director>() {
        numbers.extend(director.seen.iter());
    }
    numbers
}
