//! Several targets, and the point between them.

use crate::{
    camera::{easing::smoothstep, tuning},
    geometry::{aabb_around, Vec3},
};

#[derive(Clone, Copy, Debug)]
struct Member {
    key: u64,
    position: Vec3,
    /// From 0 as the member starts to join, to 1.
    progress: f32,
    is_present: bool,
}

/// The targets that are kept in view together.
#[derive(Clone, Debug, Default)]
pub struct Group {
    members: Vec<Member>,
    spread: Vec<Vec3>,
}

impl Group {
    /// Takes this tick's members, at least one, and returns the point between them. Those of the
    /// first call count in full at once.
    pub fn gather(&mut self, present: impl IntoIterator<Item = (u64, Vec3)>, dt: f32) -> Vec3 {
        self.join_and_leave(present, dt);

        // Sums are taken relative to a member, which keeps their precision far from the origin.
        let reference = self.members.first().map_or(Vec3::zeros(), |it| it.position);
        let members = self.members.iter();
        let weighted = members.map(|it| (it.position - reference, smoothstep(it.progress)));
        let total: f32 = weighted.clone().map(|(_, weight)| weight).sum();
        let parts = weighted
            .clone()
            .map(|(offset, weight)| offset * (weight / total));
        let mean: Vec3 = parts.sum();
        self.spread.clear();
        self.spread
            .extend(weighted.map(|(offset, weight)| mean.lerp(&offset, weight)));

        let centre = Vec3::from(aabb_around(&self.spread).center());
        for offset in &mut self.spread {
            *offset -= centre;
        }
        reference + centre
    }

    /// From the centre to each member. One that joins or leaves is only part of the way out.
    pub(super) fn spread(&self) -> &[Vec3] {
        &self.spread
    }

    /// The next members are of another group.
    pub(super) fn clear(&mut self) {
        self.members.clear();
    }

    /// A member that is leaving is no longer read, so its position has to be moved.
    pub(super) fn shift_origin(&mut self, shift: Vec3) {
        for member in &mut self.members {
            member.position += shift;
        }
    }

    fn join_and_leave(&mut self, present: impl IntoIterator<Item = (u64, Vec3)>, dt: f32) {
        let first_progress = if self.members.is_empty() { 1.0 } else { 0.0 };
        for member in &mut self.members {
            member.is_present = false;
        }
        for (key, position) in present {
            if let Some(member) = self.members.iter_mut().find(|it| it.key == key) {
                member.position = position;
                member.is_present = true;
            } else {
                self.members.push(Member {
                    key,
                    position,
                    progress: first_progress,
                    is_present: true,
                });
            }
        }
        let step = dt.max(1e-5) / tuning::GROUP_JOIN_TIME;
        self.members.retain_mut(|member| {
            let change = if member.is_present { step } else { -step };
            member.progress = (member.progress + change).min(1.0);
            member.progress > 0.0
        });
    }
}
