//! Reads the target's parts once a tick, into the recording under way.

use super::{
    boxes::part_boxes,
    node_state::{frame_of, is_shown, material_of, number, transform_of},
    sheets::SpriteSheets,
    visual_parts::{PartsChoice, VisualParts},
};
use crate::ghost::context::GhostContext;
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::graph::Graph, scene::node::Node};
use motionkit_core::ghost::{
    parts::{match_parts, Part, PartsSample},
    RecordError, Recorder,
};

/// A part that has been deleted is looked for again this often, in ticks.
const SEARCH_TICKS: u32 = 15;

pub(super) struct PartsSampler {
    parts: Vec<Part>,
    /// The node of each part.
    nodes: Vec<Handle<Node>>,
    sample: PartsSample,
    ticks_incomplete: u32,
    has_warned: bool,
}

impl PartsSampler {
    /// Adds the parts to a recording that has just begun. `time` is the recording's.
    pub fn begin(
        recorder: &mut Recorder,
        time: f64,
        tolerance: f32,
        sheets: &mut SpriteSheets,
        tick: &GhostContext,
    ) -> Option<Self> {
        tick.graph.try_get_node(tick.target()).ok()?;
        let model = target_parts(tick);
        let boxes = part_boxes(&model, tick.graph);
        let (count, numbers) = (model.parts.len(), model.parts.iter());
        let mut sampler = Self {
            sample: PartsSample {
                transforms: vec![Default::default(); count],
                appearances: vec![Default::default(); count],
                numbers: vec![0.0; numbers.map(|part| part.numbers.len()).sum()],
            },
            parts: model.parts.clone(),
            nodes: model.nodes,
            ticks_incomplete: 0,
            has_warned: false,
        };
        sampler.read(tick.graph, sheets);
        let begun = recorder.begin_parts(model.parts, &boxes, tolerance, time, &sampler.sample);
        if let Err(error) = begun {
            tick.warn(format_args!(
                "the target's moving parts are left out, since {error}. \
                 Record a smaller model, or turn off `parts.enabled`."
            ));
        }
        begun.ok().map(|()| sampler)
    }

    /// The target must exist. `time` is the recording's.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        time: f64,
        sheets: &mut SpriteSheets,
        tick: &GhostContext,
    ) {
        self.find_replacements(tick);
        let is_sound = self.read(tick.graph, sheets);
        let result = recorder.push_parts(time, &self.sample);
        if let Some(error) = result.err().or((!is_sound).then_some(RecordError::BadPart)) {
            if !std::mem::replace(&mut self.has_warned, true) {
                tick.warn(format_args!("{error}."));
            }
        }
    }

    /// Follows the parts into a new target, or a model that was put in place of the old one.
    fn find_replacements(&mut self, tick: &GhostContext) {
        let exists = |node: &Handle<Node>| tick.graph.is_valid_handle(*node);
        let is_same_target = self.nodes[0] == tick.target();
        if is_same_target && self.nodes.iter().all(exists) {
            self.ticks_incomplete = 0;
            return;
        }
        if !is_same_target || self.ticks_incomplete.is_multiple_of(SEARCH_TICKS) {
            let model = target_parts(tick);
            let found = match_parts(&self.parts, &model.parts);
            for (part, found) in found.into_iter().enumerate() {
                let node = found.map_or(Handle::NONE, |index| model.nodes[index]);
                if !is_same_target || (!exists(&self.nodes[part]) && !self.nodes.contains(&node)) {
                    self.nodes[part] = node;
                }
            }
        }
        self.ticks_incomplete += 1;
    }

    /// Returns false if a part's transform is not finite. Such a part holds still.
    fn read(&mut self, graph: &Graph, sheets: &mut SpriteSheets) -> bool {
        let (sample, mut is_sound) = (&mut self.sample, true);
        let mut rest = &mut sample.numbers[..];
        for (index, (part, &handle)) in self.parts.iter().zip(&self.nodes).enumerate() {
            let appearance = &mut sample.appearances[index];
            let numbers;
            (numbers, rest) = rest.split_at_mut(part.numbers.len());
            let Ok(node) = graph.try_get_node(handle) else {
                appearance.hidden = true;
                continue;
            };
            let parent = (index > 0).then(|| self.nodes[part.parent]);
            match transform_of(graph, handle, parent) {
                Some(local) => sample.transforms[index] = local,
                // Under a parent of no size, no transform shows.
                None => is_sound &= Some(node.parent()) != parent,
            }
            appearance.hidden = !if index > 0 {
                is_shown(node)
            } else {
                node.visibility()
            };
            appearance.sprite = frame_of(node);
            if let Some(frame) = &mut appearance.sprite {
                frame.sheet = material_of(node).map_or(0, |material| sheets.identify(material));
            }
            for (index, value) in numbers.iter_mut().enumerate() {
                *value = number(node, index).unwrap_or(*value);
            }
        }
        is_sound
    }
}

fn target_parts(tick: &GhostContext) -> VisualParts {
    let choice = PartsChoice {
        extra: &tick.settings.parts.extra,
        except: **tick.settings.ghost,
        disabled: true,
    };
    VisualParts::of(tick.graph, tick.target(), choice)
}
