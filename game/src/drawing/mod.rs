//! Draws each scene between its last two ticks, so that motion is even on any display.
//!
//! Just before a frame is drawn, the cached global transform of each node that moved in the last
//! tick is replaced by an interpolated one. The true ones are put back before any script or tick.
//! Local transforms are never written, so physics, sounds and saved games know nothing of it.
//!
//! | File | Job |
//! |---|---|
//! | `changes` | Finds the nodes that a tick has moved. |
//! | `motions` | Decides how each gets there, and draws it on its way. |
//! | `lenses` | Does the same for cameras' projections and matrices. |

mod changes;
mod lenses;
mod motions;

use crate::{camera::running_cameras, ghost::draw_trails, world::World};
use changes::ChangeFinder;
use fyrox::{
    core::pool::Handle, engine::GraphicsContext, fxhash::FxHashMap, plugin::PluginContext,
    scene::Scene,
};
use lenses::Lenses;
use motions::Motions;

/// The plugin calls [`Self::settle`] first whenever the engine calls it. It is the first plugin, so
/// that precedes the game's code too.
#[derive(Debug, Default)]
pub(crate) struct Interpolation {
    pub is_off: bool,
    scenes: FxHashMap<Handle<Scene>, SceneInterpolation>,
    /// A game that draws nothing, such as a server, pays nothing.
    has_drawn: bool,
    /// The length of the last tick, in seconds. After a slow frame it is the whole backlog.
    tick_length: f32,
    is_tick_unread: bool,
}

impl Interpolation {
    /// Puts back the true transforms after a frame, or reads what a tick has moved.
    pub fn settle(&mut self, context: &mut PluginContext) {
        self.scenes.retain(|&handle, drawn| {
            let scene = context.scenes.try_get_mut(handle);
            scene.map(|scene| drawn.restore(scene)).is_ok()
        });
        if !std::mem::take(&mut self.is_tick_unread) {
            return;
        }
        for (handle, scene) in context.scenes.pair_iter() {
            if is_interpolated(scene) {
                let drawn = self.scenes.entry(handle).or_default();
                drawn.read_tick(scene, context.graphics_context, self.tick_length);
            } else {
                self.scenes.remove(&handle);
            }
        }
    }

    /// Call as a tick of `dt` seconds begins.
    pub fn begin_tick(&mut self, dt: f32) {
        self.tick_length = dt;
        self.is_tick_unread = self.has_drawn && !self.is_off;
    }

    /// Call just before a frame is drawn.
    pub fn draw(&mut self, context: &mut PluginContext) {
        self.has_drawn = true;
        // The picture is always one usual tick behind the clock, however long the last tick was.
        let seconds_behind = context.dt - *context.lag;
        let fraction = (1.0 - seconds_behind / self.tick_length).clamp(0.0, 1.0);
        if fraction.is_nan() {
            return;
        }
        for (&handle, drawn) in &mut self.scenes {
            if let Ok(scene) = context.scenes.try_get_mut(handle) {
                drawn.draw(scene, fraction);
            }
        }
    }
}

/// A scene that has none of our scripts is left alone.
fn is_interpolated(scene: &Scene) -> bool {
    let graph = &scene.graph;
    *scene.enabled
        && World::of(graph).is_some()
        && running_cameras(graph).all(|(_, camera)| *camera.lens.interpolate)
}

#[derive(Debug, Default)]
struct SceneInterpolation {
    finder: ChangeFinder,
    motions: Motions,
    lenses: Lenses,
    is_drawn: bool,
}

impl SceneInterpolation {
    fn read_tick(&mut self, scene: &Scene, graphics: &GraphicsContext, dt: f32) {
        let graph = &scene.graph;
        let Some(world) = World::of(graph) else {
            return;
        };
        // The mouse may turn a camera that has not moved.
        let views = running_cameras(graph).map(|(node, _)| node);
        self.finder.find(graph, views, world.bodies.moving());
        self.motions.plan(graph, world, &self.finder, dt);
        let cameras = self.finder.cameras();
        let is_cut = |camera| self.motions.has_jumped(&self.finder, camera);
        self.lenses.read_tick(scene, graphics, cameras, is_cut);
    }

    fn draw(&mut self, scene: &mut Scene, fraction: f32) {
        self.is_drawn = true;
        self.motions.draw(&scene.graph, fraction);
        self.lenses.draw(&mut scene.graph, fraction);
        draw_trails(&scene.graph, fraction);
    }

    fn restore(&mut self, scene: &mut Scene) {
        if std::mem::take(&mut self.is_drawn) {
            self.motions.restore(&scene.graph);
            self.lenses.restore(&mut scene.graph);
        }
    }
}
