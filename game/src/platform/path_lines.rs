//! Paths that are drawn in the game.
//!
//! The scene's list of lines is shared, and the game may clear it every tick or never. So ours are
//! kept there as one block, which is put back when it is missing.

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::Line, node::Node, Scene},
};
use std::collections::HashMap;

#[derive(Debug)]
struct Outline {
    lines: Vec<Line>,
    enabled: bool,
}

#[derive(Debug, Default)]
pub(crate) struct PathLines {
    outlines: HashMap<Handle<Node>, Outline>,
    block: Vec<Line>,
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

    pub(crate) fn draw(&mut self, scene: &mut Scene) {
        for (&platform, outline) in &mut self.outlines {
            let node = scene.graph.try_get_node(platform);
            let enabled = node.is_ok_and(|node| node.is_globally_enabled());
            self.changed |= std::mem::replace(&mut outline.enabled, enabled) != enabled;
        }
        let all = &mut scene.drawing_context.lines;
        let mut found = self.find_block(all);
        if std::mem::take(&mut self.changed) {
            if let Some(start) = found.take() {
                all.drain(start..start + self.block.len());
            }
            let shown = self.outlines.values().filter(|outline| outline.enabled);
            self.block = shown.flat_map(|outline| outline.lines.clone()).collect();
        }
        if found.is_none() {
            all.extend_from_slice(&self.block);
        }
    }

    fn find_block(&self, all: &[Line]) -> Option<usize> {
        let same = |a: &Line, b: &Line| (a.begin, a.end, a.color) == (b.begin, b.end, b.color);
        let (first, last) = (self.block.first()?, self.block.last()?);
        all.windows(self.block.len())
            .position(|run| same(&run[0], first) && same(&run[run.len() - 1], last))
    }
}
