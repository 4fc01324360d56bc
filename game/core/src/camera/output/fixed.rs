//! Fixed views, and the blends between them and the view that follows.

use super::{
    clamp::slide_sphere,
    clearance::Clearance,
    ease::{decay, soft_cap, trail},
    lens::{Lens, View},
    shot::{Shot, ShotStack},
    surroundings::Surroundings,
    tracker::TargetMotion,
    tuning::Tuning,
    vector::{looking, yaw_of, Vec3},
};

/// The furthest from the target that a turning view aims, in half heights of the view.
const MOST_ASIDE: f32 = 0.7;
/// A blend that a wall has held back by more metres than this ends in a cut.
const MOST_HELD_BACK: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct FixedViews {
    /// From the followed point to the one that is aimed at.
    miss: Vec3,
    lead: Vec3,
    /// The camera's position at the last tick.
    last: Option<Vec3>,
}

/// What the views of one tick are made from.
pub(super) struct Sources<'a> {
    /// The view of the shots that follow.
    pub following: View,
    pub focus: Vec3,
    pub slack: Vec3,
    pub followed: &'a TargetMotion,
    pub clearance: &'a Clearance,
    pub tuning: &'a Tuning,
}

impl FixedViews {
    pub fn shift(&mut self, by: Vec3) {
        self.last = self.last.map(|last| last + by);
    }

    /// The view of all the shots together. `None` if they all follow.
    pub fn advance(
        &mut self,
        world: &mut dyn Surroundings,
        shots: &mut ShotStack,
        sources: &Sources,
    ) -> Option<View> {
        let (tuning, followed) = (sources.tuning, sources.followed);
        if shots.layers.iter().all(|layer| layer.shot.fixed.is_none()) {
            *self = Self {
                last: Some(sources.following.position()),
                ..Self::default()
            };
            return None;
        }
        let (rate, seconds) = (tuning.aim_rate, followed.seconds);
        self.miss = trail(self.miss, followed.moved + followed.jumped, rate, seconds);
        self.lead = (followed.velocity * tuning.look_ahead).lerp(&self.lead, decay(rate, seconds));
        let view = self.blend(world, shots, sources).unwrap_or_else(|| {
            shots.finish();
            self.view_of(&shots.layers[0].shot, sources)
        });
        self.last = Some(view.position());
        Some(view)
    }

    /// `None` if walls leave no way through.
    fn blend(
        &self,
        world: &mut dyn Surroundings,
        shots: &mut ShotStack,
        sources: &Sources,
    ) -> Option<View> {
        let tuning = sources.tuning;
        let minds_walls = tuning.avoid && !tuning.lens.is_orthographic && shots.layers.len() > 1;
        let mut view = self.view_of(&shots.layers[0].shot, sources);
        let mut radius = sources.clearance.radius;
        for layer in &mut shots.layers[1..] {
            let (next, share) = (self.view_of(&layer.shot, sources), layer.share());
            let ends = [view.position(), next.position()];
            if minds_walls && ends[0] != ends[1] {
                // A view may have been placed closer to a wall than the camera would go.
                for end in ends {
                    let room = world.nearest(end, radius).map_or(radius, |it| it.distance);
                    radius = (0.9 * room).max(0.01);
                }
                let (free, seconds) = ((sources.clearance.pivot, radius), sources.followed.seconds);
                if !layer.detour.search(world, ends, share, free, seconds) {
                    return None;
                }
            }
            let rotations = [view.pose.rotation, next.pose.rotation];
            view.pose.rotation = layer.detour.rotation(rotations, share);
            view.lens.size += (next.lens.size - view.lens.size) * share;
            view = view.at(layer.detour.position(ends, share));
        }
        let Some(last) = self.last.filter(|_| minds_walls) else {
            return Some(view);
        };
        let reached = slide_sphere(world, last, view.position(), 0.5 * radius)?;
        ((reached - view.position()).norm() <= MOST_HELD_BACK).then(|| view.at(reached))
    }

    fn view_of(&self, shot: &Shot, sources: &Sources) -> View {
        let Some(fixed) = shot.fixed else {
            return sources.following;
        };
        let own = sources.tuning.lens;
        let lens = Lens {
            size: fixed.size.unwrap_or(own.size) * shot.zoom,
            ..own
        };
        let mut pose = fixed.pose;
        if fixed.turns && !lens.is_orthographic {
            let way = sources.focus - pose.translation.vector;
            let most = MOST_ASIDE * lens.half_view(way.norm()).min().max(1e-3);
            let aside = soft_cap(sources.slack + self.miss + self.lead, most);
            pose.rotation = looking(way + aside, yaw_of(&pose.rotation));
        }
        View { pose, lens }
    }
}
