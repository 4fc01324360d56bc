//! Paths that are drawn in the game.

use crate::{
    engine::OwnLines,
    world::{SceneSystem, SystemContext},
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, node::Node},
};
use std::collections::HashMap;

#[derive(Debug)]
struct Outline {
    lines: Vec<Line>,
    enabled: bool,
}

/// All of a scene's paths, as one block of lines, so that it is searched for once.
#[derive(Debug, Default)]
pub(super) struct PathLines {
    outlines: HashMap<Handle<Node>, Outline>,
    block: OwnLines,
    changed: bool,
}

impl PathLines {
    pub fn show(
        &mut self,
        platform: Handle<Node>,
        points: impl Iterator<Item = Vector3<f32>>,
        color: Color,
    ) {
        let points: Vec<Vector3<f32>> = points.collect();
        let line = |ends: &[Vector3<f32>]| Line {
            begin: ends[0],
            end: ends[1],
            color,
        };
        let outline = Outline {
            lines: points.windows(2).map(line).collect(),
            enabled: true,
        };
        self.outlines.insert(platform, outline);
        self.changed = true;
    }

    pub fn hide(&mut self, platform: Handle<Node>) {
        self.changed |= self.outlines.remove(&platform).is_some();
    }
}

impl SceneSystem for PathLines {
    fn after_scripts(&mut self, context: &mut SystemContext) {
        for (&platform, outline) in &mut self.outlines {
            let node = context.scene.graph.try_get_node(platform);
            let enabled = node.is_ok_and(|node| node.is_globally_enabled());
            self.changed |= std::mem::replace(&mut outline.enabled, enabled) != enabled;
        }
        let drawing = &mut context.scene.drawing_context;
        if std::mem::take(&mut self.changed) {
            let shown = self.outlines.values().filter(|outline| outline.enabled);
            let lines = shown.flat_map(|outline| outline.lines.clone());
            self.block.replace(drawing, lines.collect());
        } else {
            self.block.keep(drawing);
        }
    }
}
