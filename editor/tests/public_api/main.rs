//! Code that uses the whole public API of each release. It is never run: if it stops compiling, so
//! will somebody's game. Mend the API, and never edit a release's folder.

// A release's folder cannot follow later advice.
#![allow(dead_code, deprecated, unreachable_patterns, clippy::all)]

mod support;
mod version_0_1;

/// What public methods return can be named by a game that depends on `motionkit` alone.
fn returned_types(ghost: &motionkit::ghost::Ghost, route: &motionkit::platform::Route) {
    use motionkit::ghost::{FormatError, Ghost, Marker, WrongTrack};
    let _: [motionkit::Pose; 2] = [ghost.pose_at(0.0), route.pose_at(0.0)];
    let _: &[Marker] = ghost.markers();
    let _: Result<(), WrongTrack> = ghost.check_track("");
    let _: Result<Ghost, FormatError> = Ghost::from_bytes(&[]);
}
