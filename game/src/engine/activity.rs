//! What the engine advances in a node on every tick, even with physics off, and how to hold it.

use fyrox::{
    core::{pool::Handle, reflect::Reflect, variable::VariableFlags},
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        base::Base,
        node::Node,
        particle_system::ParticleSystem,
        sound::{Sound, Status},
    },
};
use std::mem::discriminant;

/// Something under way in a node, with how far it has got.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NodeActivity {
    Lifetime { seconds_left: f32 },
    Clip { clip: Handle<Animation>, time: f32 },
    StateMachine { player: Handle<AnimationPlayer> },
    Particles { count: usize },
    Sound { time: f32 },
}

impl NodeActivity {
    /// What is under way in `node`. Music is left out: that is a looping sound with no place.
    pub(crate) fn all_in(node: &mut Node) -> Vec<Self> {
        let mut found = Vec::new();
        if let Some(seconds_left) = node.lifetime() {
            // From here on, this flag shows that a script has set the lifetime.
            let flags = flags_of(base_of(node), "lifetime") - VariableFlags::NEED_SYNC;
            set_flags(base_of(node), "lifetime", flags);
            found.push(Self::Lifetime { seconds_left });
        }
        if let Some(player) = node.cast::<AnimationPlayer>() {
            for (clip, animation) in player.animations().pair_iter() {
                let moves = animation.speed() != 0.0 && !has_ended(animation);
                if player.is_auto_apply() && animation.is_enabled() && moves {
                    let time = animation.time_position();
                    found.push(Self::Clip { clip, time });
                }
            }
        } else if let Some(machine) = node.cast::<AnimationBlendingStateMachine>() {
            let player = machine.animation_player();
            found.push(Self::StateMachine { player });
        } else if let Some(system) = node.cast::<ParticleSystem>().filter(|it| it.is_playing()) {
            let count = system.particles().len();
            found.push(Self::Particles { count });
        } else if let Some(sound) = node.cast::<Sound>() {
            let is_music = sound.is_looping() && sound.spatial_blend() == 0.0;
            if sound.status() == Status::Playing && !is_music {
                let time = sound.playback_time();
                found.push(Self::Sound { time });
            }
        }
        found
    }

    /// True for a clip or a particle system that the engine has not advanced since it was started.
    pub(crate) fn is_at_beginning(self, node: &Node) -> bool {
        match self {
            Self::Clip { clip, time } => {
                let player = node.cast::<AnimationPlayer>();
                let clip = player.and_then(|player| player.animations().try_get(clip).ok());
                clip.is_some_and(|clip| time == ends_of(clip).0)
            }
            Self::Particles { count } => count == 0,
            _ => false,
        }
    }

    /// Whether two activities of a node differ only in how far they have got.
    pub(super) fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Clip { clip, .. }, Self::Clip { clip: other, .. }) => clip == other,
            _ => discriminant(&self) == discriminant(&other),
        }
    }

    /// Stops it until [`Self::thaw`]. `None`, with nothing changed, if a script has stopped or
    /// restarted it since it was found.
    pub(super) fn freeze(self, node: &mut Node) -> Option<()> {
        match self {
            Self::Lifetime { .. } => {
                require(!was_set(base_of(node), "lifetime"))?;
                set_lifetime(node, None);
            }
            Self::Clip { clip, time } => {
                let clip = clip_of(node, clip)?;
                require(clip.is_enabled() && clip.time_position() == time)?;
                clip.set_enabled(false);
            }
            Self::StateMachine { player } => {
                let machine = node.cast_mut::<AnimationBlendingStateMachine>()?;
                require(machine.animation_player() == player)?;
                set_player(machine, Handle::NONE);
            }
            Self::Particles { count } => {
                let system = node.cast_mut::<ParticleSystem>()?;
                require(system.is_playing() && system.particles().len() == count)?;
                set_playing(system, false);
            }
            Self::Sound { .. } => {
                let sound = node.cast_mut::<Sound>()?;
                require(sound.status() == Status::Playing && !was_set(sound, "status"))?;
                send_status(sound, Status::Paused);
            }
        }
        Some(())
    }

    /// Puts the node back as it was before [`Self::freeze`]. A sound stays silent until
    /// [`Self::resume`], since it plays between ticks.
    pub(super) fn thaw(self, node: &mut Node) -> Option<()> {
        match self {
            Self::Lifetime { seconds_left } => {
                require(node.lifetime().is_none())?;
                set_lifetime(node, Some(seconds_left));
            }
            Self::Clip { clip, .. } => {
                clip_of(node, clip)?.set_enabled(true);
            }
            Self::StateMachine { player } => set_player(node.cast_mut()?, player),
            Self::Particles { .. } => set_playing(node.cast_mut()?, true),
            Self::Sound { time } => {
                let sound = node.cast_mut::<Sound>()?;
                require(sound.status() == Status::Paused)?;
                if !sound.is_looping() && sound.playback_time() < time {
                    // The sound ended, and was rewound, just before the mixer heard of the pause.
                    send_status(sound, Status::Stopped);
                } else {
                    let flags = flags_of(sound, "status") - VariableFlags::NEED_SYNC;
                    sound.play();
                    set_flags(sound, "status", flags);
                }
            }
        }
        Some(())
    }

    /// For when it will not be frozen again.
    pub(crate) fn resume(self, node: &mut Node) {
        if let (Self::Sound { .. }, Some(sound)) = (self, node.cast_mut::<Sound>()) {
            send_status(sound, sound.status());
        }
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The times at which a clip begins and ends, in the direction that it plays.
fn ends_of(clip: &Animation) -> (f32, f32) {
    let slice = clip.time_slice();
    if clip.speed() < 0.0 {
        (slice.end, slice.start)
    } else {
        (slice.start, slice.end)
    }
}

fn has_ended(clip: &Animation) -> bool {
    !clip.is_loop() && clip.time_position() == ends_of(clip).1
}

fn clip_of(node: &mut Node, clip: Handle<Animation>) -> Option<&mut Animation> {
    let clips = node.cast_mut::<AnimationPlayer>()?.animations_mut();
    clips.get_value_mut_silent().try_get_mut(clip).ok()
}

fn base_of(node: &mut Node) -> &mut Base {
    node
}

// The engine's setters mark a field as modified, which would cut it off from its prefab. So each
// of these puts the field's flags back.

fn set_lifetime(node: &mut Node, lifetime: Option<f32>) {
    let flags = flags_of(base_of(node), "lifetime");
    node.set_lifetime(lifetime);
    set_flags(base_of(node), "lifetime", flags);
}

fn set_player(machine: &mut AnimationBlendingStateMachine, player: Handle<AnimationPlayer>) {
    let flags = flags_of(machine, "animation_player");
    machine.set_animation_player(player);
    set_flags(machine, "animation_player", flags);
}

fn set_playing(system: &mut ParticleSystem, is_playing: bool) {
    let flags = flags_of(system, "is_playing");
    system.play(is_playing);
    set_flags(system, "is_playing", flags);
}

/// The mixer hears of the status in the engine's next update.
fn send_status(sound: &mut Sound, status: Status) {
    let flags = flags_of(sound, "status") | VariableFlags::NEED_SYNC;
    sound.set_status(status);
    set_flags(sound, "status", flags);
}

fn was_set(owner: &dyn Reflect, field: &str) -> bool {
    flags_of(owner, field).contains(VariableFlags::NEED_SYNC)
}

fn flags_of(owner: &dyn Reflect, field: &str) -> VariableFlags {
    let mut flags = VariableFlags::NONE;
    owner.field(field, &mut |value| {
        let Some(value) = value else { return };
        value.as_inheritable_variable(&mut |variable| {
            flags = variable.map_or(VariableFlags::NONE, |variable| variable.flags());
        });
    });
    flags
}

fn set_flags(owner: &mut dyn Reflect, field: &str, flags: VariableFlags) {
    owner.field_mut(field, &mut |value| {
        let Some(value) = value else { return };
        value.as_inheritable_variable_mut(&mut |variable| {
            if let Some(variable) = variable {
                variable.set_flags(flags);
            }
        });
    });
}
