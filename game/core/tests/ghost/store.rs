//! The rules for saved laps, as a game that has just started meets them.

use motionkit_core::ghost::Ghost;
use motionkit_core::race::{Course, GateId, GateState, Level, Role, Track};
use motionkit_core::saves::{BestLaps, ByteStore, Folders, Unwritten};
use motionkit_core::Pose;
use nalgebra::{Vector2, Vector3};
use std::path::PathBuf;
use std::sync::Arc;

/// A level with no colliders. Those with walls are tested in the engine.
struct Bare;

impl Level for Bare {
    fn is_flat(&self) -> bool {
        false
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn raycast(&self, _: Vector3<f32>, _: Vector3<f32>, _: &[Vector3<f32>]) -> Option<f32> {
        None
    }

    fn changing_pieces(&self) -> Vec<Vector3<f32>> {
        Vec::new()
    }
}

pub struct Store {
    store: Arc<dyn ByteStore>,
    course: Course,
}

impl Store {
    pub fn new(store: impl ByteStore + 'static) -> Self {
        Self {
            store: Arc::new(store),
            course: Course::default(),
        }
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self::new(Folders::at(folder))
    }

    /// With a start at the origin, and a finish this far along Z.
    pub fn with_finish_at(mut self, z: f32) -> Self {
        let gates = [(0, Role::Start, 0.0), (1, Role::Finish, z)].map(|(id, role, z)| GateState {
            id: GateId(id),
            role,
            opening: Pose::translation(0.0, 0.0, z),
            home: Pose::translation(0.0, 0.0, z),
            moves: false,
            size: Vector2::repeat(10.0),
            enabled: true,
        });
        self.course.update(&gates, Vector3::zeros());
        self
    }

    /// The first key of a track.
    pub fn path(&self, track_id: &str) -> PathBuf {
        self.store.key(&self.store.name(track_id), 1).into()
    }

    /// With what was logged.
    pub fn best(&self, track_id: &str) -> (Option<Ghost>, Vec<String>) {
        let mut laps = self.open();
        let best = laps.best(&Track::new(track_id, &self.course), &Bare);
        (best, laps.take_faults())
    }

    /// Fails if anything is logged.
    pub fn load(&self, track_id: &str) -> Result<Option<Ghost>, String> {
        let (best, mut faults) = self.best(track_id);
        faults.pop().map_or(Ok(best), Err)
    }

    /// Returns whether the lap was faster than those that were there.
    pub fn save_if_best(&self, lap: &Ghost) -> Result<bool, String> {
        let track = Track::new(lap.track_id(), &self.course);
        match self.open().add(lap.clone(), &track, &Bare) {
            Some(job) => job.run().map(|()| true),
            None => Ok(false),
        }
    }

    pub fn remove(&self, track_id: &str) {
        self.open()
            .clear(&Track::new(track_id, &self.course), &Bare);
    }

    fn open(&self) -> BestLaps {
        let mut laps = BestLaps::default();
        laps.set_store(Some((self.store.clone(), Unwritten::default())));
        laps
    }
}
