//! Several targets: the point between them, and the zoom that shows them all.

use super::{
    bounds::Bounds,
    ease::{decay, smoothstep},
    lens::View,
    tuning::{Fit, Tuning},
    vector::Vec3,
};

/// How long a member takes to join or to leave.
const JOIN_SECONDS: f32 = 1.0;
/// The view opens quickly, so as to lose nobody, and closes slowly.
const OUT_RATE: f32 = 10.0;
const IN_RATE: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
struct Member {
    key: u64,
    position: Vec3,
    /// From 0 as it starts to join, to 1.
    progress: f32,
    is_present: bool,
}

/// The targets that are kept in view together.
#[derive(Clone, Debug, Default)]
pub struct Group {
    members: Vec<Member>,
    /// From the centre to each member. One that joins or leaves is only part of the way out.
    spread: Vec<Vec3>,
    zoom: Option<f32>,
}

impl Group {
    /// Takes this tick's members, at least one, and returns the point between them. Those of the
    /// first call count in full at once.
    pub fn gather(&mut self, present: impl IntoIterator<Item = (u64, Vec3)>, seconds: f32) -> Vec3 {
        let first_progress = f32::from(self.members.is_empty());
        self.members.iter_mut().for_each(|it| it.is_present = false);
        for (key, position) in present {
            match self.members.iter_mut().find(|it| it.key == key) {
                Some(member) => (member.position, member.is_present) = (position, true),
                None => self.members.push(Member {
                    key,
                    position,
                    progress: first_progress,
                    is_present: true,
                }),
            }
        }
        let step = seconds.max(1e-5) / JOIN_SECONDS;
        self.members.retain_mut(|member| {
            let change = if member.is_present { step } else { -step };
            member.progress = (member.progress + change).min(1.0);
            member.progress > 0.0
        });

        let origin = self.members.first().map_or(Vec3::zeros(), |it| it.position);
        let weighed =
            || (self.members.iter()).map(|it| (it.position - origin, smoothstep(it.progress)));
        let total: f32 = weighed().map(|(_, weight)| weight).sum();
        let mean: Vec3 = weighed().map(|(at, weight)| at * (weight / total)).sum();
        self.spread.clear();
        (self.spread).extend(weighed().map(|(at, weight)| mean.lerp(&at, weight)));
        let centre = Bounds::around(&self.spread, 0.0).centre();
        self.spread.iter_mut().for_each(|at| *at -= centre);
        origin + centre
    }

    /// The next members are of another group.
    pub(super) fn clear(&mut self) {
        self.members.clear();
    }

    /// Has the zoom go straight to its goal.
    pub(super) fn cut(&mut self) {
        self.zoom = None;
    }

    /// The multiple of the distance, or of the view's size, that shows every member. `rest` is the
    /// view with neither, of a centre at the origin, and `departure` how far the camera trails it.
    pub(super) fn zoom(
        &mut self,
        rest: &View,
        departure: Vec3,
        tuning: &Tuning,
        seconds: f32,
    ) -> f32 {
        let goal = if self.spread.len() > 1 {
            let [least, most] = tuning.group_zoom_limits;
            let needed = |at: &Vec3| zoom_to_show(*at - departure, rest, tuning);
            self.spread
                .iter()
                .map(needed)
                .fold(least, f32::max)
                .min(most)
        } else {
            1.0
        };
        let zoom = self.zoom.map_or(goal, |zoom| {
            let rate = if goal > zoom { OUT_RATE } else { IN_RATE };
            goal + (zoom - goal) * decay(rate, seconds)
        });
        *self.zoom.insert(zoom)
    }
}

fn zoom_to_show(point: Vec3, rest: &View, tuning: &Tuning) -> f32 {
    let centre = rest.local(Vec3::zeros());
    let (point, slope) = (rest.local(point) - centre, rest.lens.half_view(1.0));
    let for_edge = |(axis, side): (usize, f32)| {
        let (out, placed) = (
            side * point[axis] + tuning.group_margin,
            side * centre[axis],
        );
        let (needed, given) = match (rest.lens.is_orthographic, tuning.fit) {
            (true, _) => (out, slope[axis] - placed),
            (false, Fit::Zoom) => (out + placed, slope[axis] * (centre.z + point.z)),
            (false, Fit::Distance) => {
                (out - slope[axis] * point.z, slope[axis] * centre.z - placed)
            }
        };
        needed / given.max(1e-3)
    };
    let edges = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
    edges.into_iter().map(for_edge).fold(0.0, f32::max)
}
