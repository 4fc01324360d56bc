//! Plays sprite sheets on a 2D character. An Animation Player cannot change a sprite's frame.

use super::{animation::Motion, clips::find_below, settings::SpriteSettings};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResourceExtension,
    scene::{
        animation::spritesheet::SpriteSheetAnimation, dim2::rectangle::Rectangle, graph::Graph,
        node::Node,
    },
};
use motionkit_core::player::Activity;

#[derive(Clone, Debug, Default)]
pub(super) struct SpriteAnimator {
    sprite: Handle<Node>,
    playing: Option<Activity>,
    /// Frames since that began.
    position: f32,
    /// The sheet for this landing has played to its end.
    has_landed: bool,
    /// The sprite has been given a material that no other shares.
    has_own_material: bool,
}

impl SpriteAnimator {
    pub fn review(&mut self, graph: &Graph, node: Handle<Node>) {
        let sprite = find_below::<Rectangle>(graph, node).map_or(Handle::NONE, |it| it.handle());
        if sprite != self.sprite {
            *self = Self {
                sprite,
                ..Self::default()
            };
        }
    }

    pub fn show(&mut self, graph: &mut Graph, sheets: &SpriteSettings, motion: &Motion, dt: f32) {
        self.has_landed &= motion.activity == Activity::Land;
        let activity = if self.has_landed {
            Activity::Idle
        } else {
            motion.activity
        };
        let mut choices = activity.choices().into_iter();
        let found = choices.find_map(|it| Some((it, sheet_for(sheets, it)?)));
        let sprite = graph.try_get_mut_of_type::<Rectangle>(self.sprite).ok();
        let Some(((kind, sheet), sprite)) = found.zip(sprite) else {
            return;
        };
        if self.playing != Some(kind) || motion.has_jumped {
            self.playing = Some(kind);
            self.position = 0.0;
            self.bind_texture(sprite, sheet);
        }
        let count = sheet.frames().len();
        if !kind.plays_once() && sheet.is_looping() {
            self.position %= count as f32;
        }
        if let Some(frame) = sheet.frame_uv_rect((self.position as usize).min(count - 1)) {
            sprite.set_uv_rect(frame);
        }
        self.position += sheet.speed().max(0.0) * kind.clip_rate(motion.speed_share) * dt;
        self.has_landed |= kind == Activity::Land && self.position >= count as f32;
    }

    /// A sheet with no texture has its frames in the one that the sprite has.
    fn bind_texture(&mut self, sprite: &mut Rectangle, sheet: &SpriteSheetAnimation) {
        let Some(texture) = sheet.texture().filter(|_| sprite.material().is_ok()) else {
            return;
        };
        if !std::mem::replace(&mut self.has_own_material, true) {
            let copy = sprite.material().deep_copy_as_embedded();
            sprite.material_mut().set_value_and_mark_modified(copy);
        }
        sprite.material().data_ref().bind("diffuseTexture", texture);
    }
}

/// `None` if it has no frames, or a grid of no size, on which the engine panics.
fn sheet_for(sheets: &SpriteSettings, activity: Activity) -> Option<&SpriteSheetAnimation> {
    let sheet: &SpriteSheetAnimation = match activity {
        Activity::Idle => &sheets.idle,
        Activity::Walk => &sheets.walk,
        Activity::Run => &sheets.run,
        Activity::Jump => &sheets.jump,
        Activity::Fall => &sheets.fall,
        Activity::Land => &sheets.land,
    };
    let frames = sheet.frames();
    (!frames.is_empty() && frames.size().min() > 0).then_some(sheet)
}
