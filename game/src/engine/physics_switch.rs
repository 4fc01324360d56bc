//! A scene's `enabled` setting for a physics world, and a way to turn it off that is not saved.
//!
//! The engine saves only the fields that are marked as modified, and a switch that was not saved
//! loads on.

use super::dimension::Dimension;
use fyrox::{
    core::variable::{InheritableVariable, VariableFlags},
    scene::graph::Graph,
};

impl Dimension {
    pub(crate) fn is_physics_on(self, graph: &Graph) -> bool {
        **self.switch(graph)
    }

    /// Whether [`Self::suspend_physics`] is in force. Any write by the game ends that.
    pub(crate) fn is_physics_suspended(self, graph: &Graph) -> bool {
        let switch = self.switch(graph);
        !**switch && switch.need_sync() && !switch.is_modified()
    }

    /// Turns the switch off, with flags that no setter gives it. Returns the switch as it was.
    pub(crate) fn suspend_physics(self, graph: &mut Graph) -> InheritableVariable<bool> {
        let suspended = InheritableVariable::new_with_flags(false, VariableFlags::NEED_SYNC);
        std::mem::replace(self.switch_mut(graph), suspended)
    }

    pub(crate) fn switch_mut(self, graph: &mut Graph) -> &mut InheritableVariable<bool> {
        match self {
            Self::Two => &mut graph.physics2d.enabled,
            Self::Three => &mut graph.physics.enabled,
        }
    }

    fn switch(self, graph: &Graph) -> &InheritableVariable<bool> {
        match self {
            Self::Two => &graph.physics2d.enabled,
            Self::Three => &graph.physics.enabled,
        }
    }
}
