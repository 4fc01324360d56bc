//! What a ride may read and change.

use super::{registry::Registry, rider_body::RiderBody};
use crate::{
    engine::PhysicsPreview,
    world::{GameTime, World},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

pub(super) struct RideContext<'a> {
    pub graph: &'a mut Graph,
    pub world: &'a World,
    pub registry: &'a mut Registry,
    /// Bodies that may be about to board.
    pub newcomers: Vec<Handle<Node>>,
    /// Has the walls, while physics has yet to create them.
    pub preview: Option<&'a PhysicsPreview>,
}

impl<'a> RideContext<'a> {
    pub fn new(graph: &'a mut Graph, world: &'a World, registry: &'a mut Registry) -> Self {
        Self {
            graph,
            world,
            registry,
            newcomers: Vec::new(),
            preview: None,
        }
    }

    /// The time of the physics world that `body` is in.
    pub fn time(&self, body: &RiderBody) -> GameTime {
        *self.world.clock.time(body.physics.dimension())
    }
}
