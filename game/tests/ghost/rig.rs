//! A racer with a `GhostMove`, moved by the test.

use crate::support::{at, vec3, Heard, World, TICK};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
    },
};
use motionkit::{
    ghost::{GateKind, Ghost, GhostCommand, GhostEvent, GhostSource},
    GhostMove, RaceGate,
};
use motionkit_core::{
    ghost::{RecordSettings, Recorder},
    Pose,
};
use std::ops::{Deref, DerefMut};

/// Counts the events that match a pattern.
macro_rules! count {
    ($events:expr, $pattern:pat) => {
        $events.iter().filter(|e| matches!(e, $pattern)).count()
    };
}
pub(crate) use count;

pub struct Rig {
    pub world: World,
    pub racer: Handle<Node>,
    pub events: Heard<GhostEvent>,
}

impl Deref for Rig {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

/// The default script, but kept out of the real user's data folder.
pub fn script() -> GhostMove {
    let mut script = GhostMove::default();
    *script.race.save_best = false;
    script
}

impl Rig {
    /// A red cube at the origin, after its first tick.
    pub fn new(name: &str, configure: impl FnOnce(&mut GhostMove)) -> Self {
        let mut script = script();
        configure(&mut script);
        let mut world = World::new();
        let racer = add_cube(&mut world, at(name, Vector3::zeros()).with_script(script));
        Self::around(world, racer)
    }

    pub fn around(mut world: World, racer: Handle<Node>) -> Self {
        let events = world.listen();
        world.step(TICK);
        Self {
            world,
            racer,
            events,
        }
    }

    pub fn state(&self) -> &GhostMove {
        self.world.script(self.racer)
    }

    pub fn settings(&mut self) -> &mut GhostMove {
        self.world.script_mut(self.racer)
    }

    /// For the next tick.
    pub fn queue(&self, command: GhostCommand) {
        self.world.send(self.racer, command);
    }

    /// Sends a command in a tick of no length.
    pub fn command(&mut self, command: GhostCommand) {
        self.queue(command);
        self.step(0.0);
    }

    pub fn put(&mut self, pose: Pose) {
        let racer = self.racer;
        self.graph_mut()[racer]
            .local_transform_mut()
            .set_position(pose.translation.vector)
            .set_rotation(pose.rotation);
    }

    /// Follows `route` from its time 0, in ticks of [`TICK`] and a shorter last one.
    pub fn follow(&mut self, seconds: f64, route: impl Fn(f64) -> Pose) {
        let mut time = 0.0;
        while seconds - time > 1e-4 {
            let tick = TICK.min((seconds - time) as f32);
            time += f64::from(tick);
            self.put(route(time));
            self.step(tick);
        }
    }

    /// Drives in a straight line, in metres a second.
    pub fn go(&mut self, to: Vector3<f32>, speed: f32) {
        let from = self.position(self.racer);
        let seconds = f64::from((to - from).norm() / speed);
        self.follow(seconds, |time| {
            from.lerp(&to, (time / seconds) as f32).into()
        });
    }

    pub fn teleport(&mut self, to: Vector3<f32>) {
        self.put(to.into());
        self.command(GhostCommand::Teleported);
    }

    pub fn record(&mut self, seconds: f64, route: impl Fn(f64) -> Pose) -> Ghost {
        self.put(route(0.0));
        self.command(GhostCommand::Record);
        self.follow(seconds, route);
        self.command(GhostCommand::Record);
        self.state().recording().expect("a recording").clone()
    }

    pub fn sources(&self) -> Vec<GhostSource> {
        let ghosts = self.state().ghost_nodes();
        ghosts.map(|(source, _)| source).collect()
    }

    /// The node of the first ghost that is out.
    pub fn ghost(&self) -> Handle<Node> {
        self.state().ghost_nodes().next().expect("a ghost").1
    }

    pub fn ghost_pose(&self) -> Pose {
        self.pose(self.ghost())
    }

    pub fn ghost_time(&self) -> f64 {
        self.state().playback().expect("playback").time
    }

    /// A gate across the Z axis.
    pub fn add_gate(&mut self, kind: GateKind, z: f32) -> Handle<Node> {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        self.add_pivot(at("Gate", vec3(0.0, 0.0, z)).with_script(gate))
    }

    /// A start at 1 m, checkpoints at 11 and 21, and a finish at 31.
    pub fn add_sprint(&mut self) {
        self.add_gate(GateKind::Finish, 31.0);
        self.add_gate(GateKind::Checkpoint { order: 2 }, 21.0);
        self.add_gate(GateKind::Checkpoint { order: 1 }, 11.0);
        self.add_gate(GateKind::Start, 1.0);
        self.step(TICK);
    }

    /// One run of [`Self::add_sprint`]'s course, and back to the origin.
    pub fn sprint(&mut self, speed: f32) {
        self.go(vec3(0.0, 0.0, 32.0), speed);
        self.teleport(Vector3::zeros());
    }

    pub fn best_time(&self) -> Option<f64> {
        self.state().best().map(Ghost::duration)
    }
}

pub fn add_cube(world: &mut World, base: BaseBuilder) -> Handle<Node> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::RED);
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let surface = SurfaceBuilder::new(cube).with_material(MaterialResource::new_embedded(material));
    MeshBuilder::new(base)
        .with_surfaces(vec![surface.build()])
        .build(world.graph_mut())
        .to_base()
}

pub fn color_of(world: &World, mesh: Handle<Node>) -> Color {
    let material = world.graph()[mesh].as_mesh().surfaces()[0].material();
    let material = material.data_ref();
    let properties = material.property_group_ref("properties").unwrap();
    let color = properties.property_ref("diffuseColor").unwrap();
    color.as_color().unwrap()
}

pub fn yaw(degrees: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians())
}

/// Along +Z at 5 m/s.
pub fn straight(time: f64) -> Pose {
    Pose::translation(0.0, 0.0, 5.0 * time as f32)
}

/// Curves, climbs and tumbles.
pub fn winding(time: f64) -> Pose {
    let t = time as f32;
    let position = vec3(9.0 * (0.7 * t).sin(), (2.3 * t).sin().abs(), 4.0 * t);
    let rotation = UnitQuaternion::from_euler_angles(3.0 * t, (1.1 * t).sin(), 0.4 * t);
    Pose::from_parts(position.into(), rotation)
}

/// A recording made with no engine.
pub fn ghost_of(track_id: &str, seconds: u32, route: impl Fn(f64) -> Pose) -> Ghost {
    let mut recorder = Recorder::new(RecordSettings::default());
    for tick in 0..=seconds * 60 {
        let time = f64::from(tick) / 60.0;
        recorder.push(time, route(time)).unwrap();
    }
    recorder.finish(track_id, "[b]Rival").unwrap()
}

/// Metres and degrees.
pub fn error(a: &Pose, b: &Pose) -> (f32, f32) {
    let turn = (a.rotation.inverse() * b.rotation).into_inner();
    let angle = 2.0 * turn.imag().norm().atan2(turn.w.abs());
    let distance = (a.translation.vector - b.translation.vector).norm();
    (distance, angle.to_degrees())
}

/// Within the default tolerances.
#[track_caller]
pub fn assert_near(a: &Pose, b: &Pose) {
    let (metres, degrees) = error(a, b);
    assert!(metres <= 0.01, "{metres} m between {a} and {b}");
    assert!(degrees <= 1.0, "{degrees}° between {a} and {b}");
}

/// Within a millisecond.
#[track_caller]
pub fn assert_time(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "{found} s, not {expected}");
}

pub fn lap_times(events: &[GhostEvent]) -> Vec<f64> {
    let time = |event: &GhostEvent| match event {
        GhostEvent::Lap { time, .. } => Some(*time),
        _ => None,
    };
    events.iter().filter_map(time).collect()
}
