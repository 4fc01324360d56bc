//! The dots on the selected path: what they look like, and which one the pointer is on.

use crate::{
    painter::Painter,
    paths::{BRIGHT, WAIT},
    view::Viewport,
};
use fyrox::core::{
    algebra::{Vector2, Vector3},
    color::Color,
};
use motionkit_core::platform::Route;

/// UI units from a handle's centre within which a click takes it.
const REACH: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HandleKind {
    Waypoint(usize),
    /// The middle of the segment after this waypoint.
    Segment(usize),
}

/// The nearest handle in reach. Of several waypoints at one place, the last and newest wins.
pub(super) fn spot_at(route: &Route, view: Viewport, pointer: Vector2<f32>) -> Option<HandleKind> {
    let waypoints = route.waypoints().enumerate();
    let waypoints = waypoints.map(|(index, point)| (HandleKind::Waypoint(index), point));
    let middles =
        middles(route, view).map(|(segment, point)| (HandleKind::Segment(segment), point));
    let distances = (middles.chain(waypoints))
        .filter_map(|(spot, point)| Some((spot, (view.point(point)? - pointer).norm())))
        .filter(|&(_, distance)| distance <= REACH);
    let nearest = distances.reduce(|best, next| if next.1 <= best.1 { next } else { best });
    nearest.map(|(spot, _)| spot)
}

pub(super) fn paint(route: &Route, picked: Option<usize>, editable: bool, painter: &mut Painter) {
    for (_, point) in middles(route, painter.view).filter(|_| editable) {
        painter.plus(point, BRIGHT);
    }
    for (index, (point, wait)) in route.waypoints().zip(route.waits()).enumerate() {
        let (color, caption) = if wait > 0.0 {
            (WAIT, format!("{index}: waits {wait} s"))
        } else {
            (BRIGHT, index.to_string())
        };
        let color = if picked == Some(index) {
            Color::WHITE
        } else {
            color
        };
        painter.dot(point, 6.0, color);
        painter.label(point, caption);
    }
}

/// Leaves out segments that look too short to hold a handle clear of their ends.
fn middles(route: &Route, view: Viewport) -> impl Iterator<Item = (usize, Vector3<f32>)> + '_ {
    (0..route.segment_count()).filter_map(move |segment| {
        let middle = route.point_on_segment(segment, 0.5);
        let place = view.point(middle)?;
        let is_clear = |share| {
            let end = view.point(route.point_on_segment(segment, share));
            end.is_none_or(|end| (end - place).norm() > 2.0 * REACH)
        };
        (is_clear(0.0) && is_clear(1.0)).then_some((segment, middle))
    })
}
