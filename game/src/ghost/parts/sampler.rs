//! Reads the target's parts once a tick, into the recording under way.

use super::{
    boxes::part_boxes,
    node_state::{frame_of, is_shown, material_of, number, transform_of},
    sheets::SpriteSheets,
    visual_parts::{PartsChoice, VisualParts},
};
use crate::{ghost::context::GhostContext, world::SettingsWatcher};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::graph::Graph, scene::node::Node};
use motionkit_core::ghost::{
    parts::{match_parts, Part, PartsSample},
    RecordError, Recorder,
};

pub(super) struct PartsSampler {
    parts: Vec<Part>,
    /// The node of each part.
    nodes: Vec<Handle<Node>>,
    sample: PartsSample,
    /// Times the searches for parts that have been deleted.
    search_timer: SettingsWatcher,
    has_warned: bool,
}

impl PartsSampler {
    /// Adds the parts to a recording that has just begun. `time` is the recording's.
    pub fn begin(
        recorder: &mut Recorder,
        time: f64,
        tolerance: f32,
        sheets: &mut SpriteSheets,
        context: &GhostContext,
    ) -> Option<Self> {
        context.graph.try_get_node(context.target()).ok()?;
        let model = target_parts(context);
        let boxes = part_boxes(&model, context.graph);
        let count = model.parts.len();
        let numbers = model.parts.iter();
        let mut sampler = Self {
            sample: PartsSample {
                transforms: vec![Default::default(); count],
                appearances: vec![Default::default(); count],
                numbers: vec![0.0; numbers.map(|part| part.numbers.len()).sum()],
            },
            parts: model.parts.clone(),
            nodes: model.nodes,
            search_timer: SettingsWatcher::default(),
            has_warned: false,
        };
        sampler.read(context.graph, sheets);
        let begun = recorder.begin_parts(model.parts, &boxes, tolerance, time, &sampler.sample);
        if let Err(error) = begun {
            context.warn(format_args!(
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
        context: &GhostContext,
    ) {
        self.find_replacements(context);
        let is_valid = self.read(context.graph, sheets);
        let result = recorder.push_parts(time, &self.sample);
        if let Some(error) = result.err().or((!is_valid).then_some(RecordError::BadPart)) {
            if !self.has_warned {
                self.has_warned = true;
                context.warn(format_args!("{error}."));
            }
        }
    }

    /// Follows the parts into a new target, or a model that was put in place of the old one.
    fn find_replacements(&mut self, context: &GhostContext) {
        let exists = |node: &Handle<Node>| context.graph.is_valid_handle(*node);
        let is_same_target = self.nodes[0] == context.target();
        if is_same_target && self.nodes.iter().all(exists) {
            self.search_timer.review_soon();
            return;
        }
        if self.search_timer.needs_review(&[]) || !is_same_target {
            let model = target_parts(context);
            let found = match_parts(&self.parts, &model.parts);
            for (part, found) in found.into_iter().enumerate() {
                let node = found.map_or(Handle::NONE, |index| model.nodes[index]);
                if !is_same_target || (!exists(&self.nodes[part]) && !self.nodes.contains(&node)) {
                    self.nodes[part] = node;
                }
            }
        }
    }

    /// Returns false if a part's transform is not finite. Such a part holds still.
    fn read(&mut self, graph: &Graph, sheets: &mut SpriteSheets) -> bool {
        let sample = &mut self.sample;
        let mut is_valid = true;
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
                None => is_valid &= Some(node.parent()) != parent,
            }
            // The target itself may be disabled, as during a replay, and still have a ghost.
            let is_visible = if index > 0 {
                is_shown(node)
            } else {
                node.visibility()
            };
            appearance.hidden = !is_visible;
            appearance.sprite = frame_of(node);
            if let Some(frame) = &mut appearance.sprite {
                frame.sheet = material_of(node).map_or(0, |material| sheets.identify(material));
            }
            for (index, value) in numbers.iter_mut().enumerate() {
                *value = number(node, index).unwrap_or(*value);
            }
        }
        is_valid
    }
}

fn target_parts(context: &GhostContext) -> VisualParts {
    let choice = PartsChoice {
        extra: &context.settings.parts.extra,
        except: **context.settings.ghost,
        disabled: true,
    };
    VisualParts::of(context.graph, context.target(), choice)
}
