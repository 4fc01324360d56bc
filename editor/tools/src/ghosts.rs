//! The selected GhostMove's ghost files, as routes coloured by speed.

use crate::{open_scene::OpenScene, painter::Painter};
use fyrox::core::{algebra::Vector3, color::Color};
use motionkit::{ghost::GhostFile, GhostMove};
use motionkit_core::ghost::{self, Ghost};
use std::{fs, mem, path::PathBuf, time::SystemTime};

pub(crate) const SLOW: Color = Color::opaque(50, 90, 255);
const MEDIUM: Color = Color::opaque(255, 240, 120);
pub(crate) const FAST: Color = Color::opaque(255, 40, 30);

const SEGMENTS_PER_SECOND: f64 = 20.0;
/// Longer recordings get longer segments.
const MAX_SEGMENTS: usize = 4000;

struct RouteSegment {
    ends: [Vector3<f32>; 2],
    speed: f32,
}

struct GhostRoute {
    /// The file's path, time and size when it was read.
    source: (PathBuf, Option<SystemTime>, u64),
    ghost: Ghost,
    segments: Vec<RouteSegment>,
    color: Color,
}

impl GhostRoute {
    /// `None` for a file that cannot be read, which the check reports.
    fn read(file: &GhostFile, known: &mut Vec<Self>) -> Option<Self> {
        let path = file.location();
        let stamp = fs::metadata(&path).ok()?;
        let source = (path.clone(), stamp.modified().ok(), stamp.len());
        let color = file.color.to_opaque();
        if let Some(index) = known.iter().position(|route| route.source == source) {
            let same = known.swap_remove(index);
            return Some(Self { color, ..same });
        }
        let ghost = ghost::load(&path).ok()?;
        Some(Self {
            source,
            segments: segments(&ghost),
            ghost,
            color,
        })
    }

    fn name(&self) -> String {
        let stem = self.source.0.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }
}

#[derive(Default)]
pub(crate) struct GhostRoutes {
    routes: Vec<GhostRoute>,
    /// The lowest and highest speed on any route, so that colours compare between ghosts.
    speeds: [f32; 2],
}

impl GhostRoutes {
    pub fn read(&mut self, open_scene: OpenScene) {
        let mut known = mem::take(&mut self.routes);
        let recorder = open_scene.selected::<GhostMove>().next();
        let files = recorder.map_or(&[][..], |(_, script)| &script.ghosts.files);
        let routes = files.iter().map(|file| GhostRoute::read(file, &mut known));
        self.routes = routes.flatten().collect();
        let segments = self.routes.iter().flat_map(|route| &route.segments);
        let speeds = segments.map(|segment| segment.speed);
        self.speeds = [f32::min, f32::max].map(|end| speeds.clone().reduce(end).unwrap_or(0.0));
    }

    /// The longest ghost's duration, in seconds.
    pub fn duration(&self) -> f64 {
        let durations = self.routes.iter().map(|route| route.ghost.duration());
        durations.fold(0.0, f64::max)
    }

    pub fn figures(&self) -> Option<String> {
        let [slow, fast] = self.speeds;
        let duration = self.duration();
        (!self.routes.is_empty()).then(|| {
            format!("Ghosts: {duration:.2} s. Blue is {slow:.1} m/s, red is {fast:.1} m/s")
        })
    }

    pub fn paint(&self, time: Option<f64>, painter: &mut Painter) {
        for segment in self.routes.iter().flat_map(|route| &route.segments) {
            let [from, to] = segment.ends;
            painter.line(from, to, 3.0, self.color_of(segment.speed));
        }
        for route in &self.routes {
            let time = time.unwrap_or(0.0).min(route.ghost.duration());
            let position = route.ghost.position_at(time);
            let speed = route.ghost.velocity_at(time).norm();
            painter.dot(position, 7.0, route.color);
            painter.label(position, format!("{}, {speed:.1} m/s", route.name()));
        }
    }

    fn color_of(&self, speed: f32) -> Color {
        let [slow, fast] = self.speeds;
        // A steady run must not have its rounding errors stretched over the whole scale.
        let fraction = 2.0 * (speed - slow) / (fast - slow).max(0.5);
        let (from, to, fraction) = if fraction < 1.0 {
            (SLOW, MEDIUM, fraction)
        } else {
            (MEDIUM, FAST, fraction - 1.0)
        };
        Color::from(from.as_frgba().lerp(&to.as_frgba(), fraction)).to_opaque()
    }
}

/// Even steps of time, leaving out those in which the recording teleports.
fn segments(ghost: &Ghost) -> Vec<RouteSegment> {
    let count = ((ghost.duration() * SEGMENTS_PER_SECOND).ceil() as usize).min(MAX_SEGMENTS);
    let step = ghost.duration() / count as f64;
    let cuts_until = |time: f64| ghost.cuts().partition_point(|&cut| cut <= time);
    (0..count)
        .map(|index| [index, index + 1].map(|end| end as f64 * step))
        .filter(|&[from, to]| cuts_until(from) == cuts_until(to))
        .map(|times| {
            let ends = times.map(|time| ghost.position_at(time));
            let speed = (ends[1] - ends[0]).norm() / step as f32;
            RouteSegment { ends, speed }
        })
        .collect()
}
