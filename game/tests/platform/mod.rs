//! MovingPlatform, in a real engine with real physics.

mod boarding;
mod changes;
mod characters;
mod commands;
mod controllers;
mod conveyors;
mod crushing;
mod crushing_players;
mod drawn;
mod hierarchies;
mod holding;
mod joined;
mod leaving;
mod left_dynamic;
mod mistakes;
mod mounting;
mod nested;
mod old_defaults;
mod one_way;
mod origin;
mod pausing;
mod pushing;
mod rig;
mod sample;
mod saving;
mod scenarios;
mod side_on;
mod slip;
mod starting;
mod two_d;
mod walls;

use crate::support;
