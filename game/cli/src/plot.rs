//! The picture of a comparison: both routes, and the gap below them.

use crate::comparison::{Reading, Run};
use motionkit_core::ghost::Ghost;
use nalgebra::Vector3;
use plotters::coord::Shift;
use plotters::prelude::*;
use std::ops::Range;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

const WIDTH: u32 = 900;
const MAP_HEIGHT: u32 = 620;
const GAP_HEIGHT: u32 = 280;
const MARGIN: u32 = 20;
const LABELS: u32 = 60;
/// The most points in one line.
const POINTS: usize = 4000;
/// Blue and orange stay distinct with every common colour blindness.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(230, 126, 0)];

/// The text of an SVG file.
pub fn draw(a: &Run, b: &Run, readings: &[Reading]) -> Drawn<String> {
    let mut svg = String::new();
    {
        let page =
            SVGBackend::with_string(&mut svg, (WIDTH, MAP_HEIGHT + GAP_HEIGHT)).into_drawing_area();
        page.fill(&WHITE)?;
        let (map, gap) = page.split_vertically(MAP_HEIGHT);
        draw_routes(&map, [a, b])?;
        draw_gap(&gap, readings)?;
        page.present()?;
    }
    Ok(svg)
}

/// A ghost's route, in one piece between each two cuts.
fn pieces(ghost: &Ghost) -> Vec<Vec<Vector3<f64>>> {
    let mut pieces = vec![Vec::new()];
    let mut cuts_passed = 0;
    for point in 0..=POINTS {
        let time = ghost.duration() * point as f64 / POINTS as f64;
        // A cut shows a few microseconds early, so a point that near belongs after it.
        let passed = ghost.cuts().partition_point(|&cut| cut <= time + 4e-6);
        if std::mem::replace(&mut cuts_passed, passed) != passed {
            pieces.push(Vec::new());
        }
        if let Some(piece) = pieces.last_mut() {
            piece.push(ghost.position_at(time).cast());
        }
    }
    pieces
}

fn draw_routes(area: &Area, runs: [&Run; 2]) -> Drawn<()> {
    let routes = runs.map(|run| pieces(&run.ghost));
    let everything = Vector3::repeat(f64::INFINITY);
    let points = routes.iter().flatten().flatten();
    let (low, high) = points.fold((everything, -everything), |(low, high), point| {
        (low.inf(point), high.sup(point))
    });
    let size = high - low;
    let centre = (high + low) / 2.0;
    // The flattest axis is left out, which shows a race from above and a 2D game from the side.
    let (across, up) = if size.y <= size.x.min(size.z) {
        (0, 2)
    } else if size.z <= size.x {
        (0, 1)
    } else {
        (2, 1)
    };
    let [width, height] = [WIDTH, MAP_HEIGHT].map(|side| f64::from(side - 2 * MARGIN - LABELS));
    let metres_per_pixel = 1.15
        * (size[across] / width)
            .max(size[up] / height)
            .max(0.001)
            .max(centre.amax() * 1e-9);
    let range = |axis: usize, pixels: f64| -> Range<f64> {
        // z runs down the page, or to the left, since the other way would mirror the route.
        let half = pixels * metres_per_pixel / if axis == 2 { -2.0 } else { 2.0 };
        centre[axis] - half..centre[axis] + half
    };

    let mut chart = frame(area).build_cartesian_2d(range(across, width), range(up, height))?;
    let names = ["x (m)", "y (m)", "z (m)"];
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .x_desc(names[across])
        .y_desc(names[up])
        .draw()?;
    for (index, (run, route)) in runs.into_iter().zip(routes).enumerate() {
        let style = COLOURS[index].stroke_width(3 - index as u32);
        let flat = |point: &Vector3<f64>| (point[across], point[up]);
        let lines = route
            .iter()
            .map(|piece| PathElement::new(piece.iter().map(flat).collect::<Vec<_>>(), style));
        let label: String = run.label.chars().take(60).collect();
        chart
            .draw_series(lines)?
            .label(label)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        chart.draw_series([Circle::new(flat(&route[0][0]), 5, style.filled())])?;
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE.mix(0.8))
        .draw()
}

fn draw_gap(area: &Area, readings: &[Reading]) -> Drawn<()> {
    let end = readings.last().map_or(0.0, |at| at.time).max(0.001);
    let gaps = readings.iter().map(|at| at.gap);
    let (low, high) = gaps.fold((-0.05_f64, 0.05_f64), |(low, high), gap| {
        (low.min(gap), high.max(gap))
    });
    let pad = (high - low) / 20.0;
    let mut chart = frame(area).build_cartesian_2d(0.0..end, low - pad..high + pad)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .y_labels(6)
        .x_desc("B's time (s)")
        .y_desc("B behind A (s)")
        .draw()?;
    chart.draw_series(LineSeries::new(
        [(0.0, 0.0), (end, 0.0)],
        COLOURS[0].stroke_width(2),
    ))?;
    let shown = readings
        .iter()
        .step_by(readings.len().div_ceil(POINTS))
        .chain(readings.last());
    chart.draw_series(LineSeries::new(
        shown.map(|at| (at.time, at.gap)),
        COLOURS[1].stroke_width(2),
    ))?;
    Ok(())
}

fn frame<'a, 'b, 'c>(area: &'a Area<'c>) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .margin(MARGIN)
        .x_label_area_size(LABELS)
        .y_label_area_size(LABELS);
    builder
}
