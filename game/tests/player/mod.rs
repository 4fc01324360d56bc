//! The player, in a real engine.

mod animation;
mod appearance;
mod bot;
mod drawn;
mod ground;
mod jumping;
mod keys;
mod launching;
mod obstacles;
mod one_way;
mod riding;
mod rig;
mod walking;
mod yard;
