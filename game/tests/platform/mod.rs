//! MovingPlatform, in a real engine with real physics.

mod boarding;
mod changes;
mod characters;
mod commands;
mod controllers;
mod conveyors;
mod crushing;
mod hierarchies;
mod holding;
mod joined;
mod leaving;
mod mistakes;
mod mounting;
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
