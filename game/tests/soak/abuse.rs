//! Random things that a player, a game or a careless designer does.

use crate::support::{vec3, World, TICK};
use fastrand::Rng;
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit::{
    camera::CameraCommand, ghost::GhostCommand, platform::PlatformCommand, player::PlayerCommand,
    CameraMovement, GhostMove,
};

const DECKS: [&str; 5] = ["Ferry", "Lift", "Loop 1", "Loop 2", "Loop 3"];
const OTHER_SCRIPTS: [&str; 4] = ["Camera", "Ghost", "Start", "Finish"];
const AWKWARD: [f32; 8] = [0.0, -1.0, 1e-30, 1e-4, 1e4, 1e30, f32::INFINITY, f32::NAN];

pub struct Abuse {
    random: Rng,
}

impl Abuse {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
        }
    }

    /// Mostly the usual tick, and now and then a short or a very long one.
    pub fn tick(&mut self) -> f32 {
        match self.random.u32(..200) {
            0 => 0.5,
            1..=10 => 3.0 * TICK,
            11..=20 => TICK / 3.0,
            _ => TICK,
        }
    }

    /// Does one thing, and says what.
    pub fn act(&mut self, world: &mut World) -> String {
        match self.random.u32(..400) {
            0 => {
                world.reload_demo();
                "a reload".into()
            }
            1..=12 => self.recreate(world, "Marble"),
            13..=30 => {
                let deck = self.pick(&DECKS);
                self.recreate(world, deck)
            }
            31..=34 => self.recreate(world, "Ghost"),
            35..=110 => self.change_setting(world),
            111..=130 => {
                let place = vec3(0.0, 6.0, self.random.f32() * 70.0);
                let marble = world.find("Marble");
                world.graph_mut()[marble].set_position(place);
                format!("a teleport to {place:?}")
            }
            _ => self.send_message(world),
        }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn number(&mut self) -> f32 {
        if self.random.u32(..4) == 0 {
            self.pick(&AWKWARD)
        } else {
            self.random.f32() * 6.0
        }
    }

    fn send_message(&mut self, world: &World) -> String {
        let (number, sender) = (self.number(), world.sender());
        let ahead = vec3(
            self.random.f32() * 2.0 - 1.0,
            0.0,
            self.random.f32() * 1.5 - 0.3,
        );
        macro_rules! send_one_of {
            ($($message:expr),+ $(,)?) => {{
                let message = self.pick(&[$($message),+]);
                let description = format!("{message:?}");
                sender.send_global(message);
                description
            }};
        }
        match self.random.u32(..8) {
            0..=2 => send_one_of![PlayerCommand::Steer(ahead)],
            3 => send_one_of![PlayerCommand::Jump],
            4 | 5 => send_one_of![
                GhostCommand::Record,
                GhostCommand::Record,
                GhostCommand::Play,
                GhostCommand::Play,
                GhostCommand::Pause,
                GhostCommand::Resume,
                GhostCommand::Reverse,
                GhostCommand::Seek(number.into()),
                GhostCommand::SetSpeed(number),
                GhostCommand::Mark("boost".into()),
            ],
            6 => send_one_of![
                PlatformCommand::Start,
                PlatformCommand::Pause,
                PlatformCommand::Reverse,
                PlatformCommand::Restart,
                PlatformCommand::SetSpeed(number),
                PlatformCommand::GoTo(number as usize),
                PlatformCommand::Seek(number.into()),
            ],
            _ => send_one_of![
                CameraCommand::Cut,
                CameraCommand::Follow {
                    target: world.find("Ferry"),
                    blend_seconds: number
                },
                CameraCommand::Follow {
                    target: world.find("Marble"),
                    blend_seconds: number
                },
                CameraCommand::Shake {
                    degrees: number,
                    seconds: number
                },
                CameraCommand::Orbit {
                    yaw_degrees: number,
                    pitch_degrees: number,
                    zoom: number
                },
            ],
        }
    }

    /// Deletes a node, plays on without it, and brings in a copy.
    fn recreate(&mut self, world: &mut World, name: &str) -> String {
        let old = world.find(name);
        // Not `copy_node_inplace`, which leaves a stray second copy of every child.
        let mut clipboard = Graph::new();
        let kept = copy_between(world.graph(), old, &mut clipboard);
        world.graph_mut().remove_node(old);
        world.run(self.random.f32() * 0.5);
        let copy = copy_between(&clipboard, kept, world.graph_mut());
        if name == "Marble" {
            world.graph_mut()[copy].set_position(vec3(0.0, 0.5, 0.0));
            let (camera, ghost) = (world.find("Camera"), world.find("Ghost"));
            *world.script_mut::<CameraMovement>(camera).target = self.pick(&[copy, Handle::NONE]);
            *world.script_mut::<GhostMove>(ghost).target = copy;
        }
        format!("re-creating {name}")
    }

    /// Sets any one number or switch of any one script.
    fn change_setting(&mut self, world: &mut World) -> String {
        let name = self.pick(&[&DECKS[..], &OTHER_SCRIPTS[..], &OTHER_SCRIPTS[..2]].concat());
        let node: Handle<Node> = world.find(name);
        let script = world.graph_mut()[node].script_mut(0).unwrap();
        let mut count = 0;
        for_each_setting(script, "", &mut |_, _| count += 1);
        let (chosen, number) = (self.random.usize(..count), self.number());
        let (mut index, mut description) = (0, String::new());
        for_each_setting(script, name, &mut |path, value| {
            // Never saved: the best lap on this machine is the user's.
            if index == chosen && !path.ends_with("save_best") {
                let mut was_on = false;
                value.downcast_ref::<bool>(&mut |on| was_on = on == Some(&true));
                let _ = value.set(Box::new(!was_on));
                let _ = value.set(Box::new(number));
                description = format!("{path} = {value:?}");
            }
            index += 1;
        });
        description
    }
}

fn copy_between(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    from.copy_node(
        node,
        to,
        false,
        &mut |_, _| true,
        &mut |_, _| {},
        &mut |_, _, _| {},
    )
    .0
}

fn for_each_setting(
    value: &mut dyn Reflect,
    path: &str,
    visit: &mut dyn FnMut(&str, &mut dyn Reflect),
) {
    if ["f32", "bool"].contains(&value.type_name()) {
        return visit(path, value);
    }
    value.as_array_mut(&mut |array| {
        let Some(array) = array else { return };
        for index in 0..array.reflect_len() {
            let item = array.reflect_index_mut(index).unwrap();
            for_each_setting(item, &format!("{path}[{index}]"), visit);
        }
    });
    value.fields_mut(&mut |fields| {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            for_each_setting(field.value.field_value_as_reflect_mut(), &path, visit);
        }
    });
}
