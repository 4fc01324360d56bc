//! The worst tick of a camera that is added in mid-game, in a level of very many triangles.

use crate::{
    course::{Course, Scenery, Triangle},
    goals::Goal,
    meshes,
    play::{build, play, Contender, Frame},
    score::{Judge, Measure},
};

/// Long enough for the largest mesh to be copied.
const SECONDS: f32 = 60.0;
const MOST_MILLISECONDS: f64 = 4.0;

/// Prints the table, and returns the goals.
pub fn report() -> Vec<Goal> {
    println!(
        "| Triangles | Camera | Worst tick, ms | In the first second | In the last 10 s | Inside | Hidden | Jumps |"
    );
    println!("|--:|---|{}", "--:|".repeat(6));
    let course = &meshes::house(1000, SECONDS)[0];
    let judge = Judge::new(course);
    let plain_world = build(&course.scenery);
    let mut goals = Vec::new();
    for count in [200_000, 2_000_000] {
        let scenery = divided(&course.scenery, count);
        for contender in [Contender::CameraMovement, Contender::SpringArm] {
            let frames = quicker_of_two(&scenery, course, contender);
            let score = judge.score(plain_world.graph(), &frames);
            let worst = worst_milliseconds(&frames);
            let early = worst_milliseconds(&frames[..60]);
            let late = worst_milliseconds(&frames[frames.len() - 600..]);
            print!(
                "| {count} | {} | {worst:.1} | {early:.1} | {late:.1} |",
                contender.label()
            );
            for measure in [Measure::Inside, Measure::Hidden, Measure::Jumps] {
                print!(" {:.2} |", score.rate(measure));
            }
            println!();
            if contender == Contender::CameraMovement {
                let name = |what: &str| format!("{count} triangles: {what}");
                goals.extend([
                    Goal::new(name("worst tick, ms"), worst, MOST_MILLISECONDS),
                    Goal::new(name("Inside"), score.rate(Measure::Inside), 0.0),
                    Goal::new(name("Hidden"), score.rate(Measure::Hidden), 0.5),
                ]);
            }
        }
    }
    goals
}

/// Each run has a new scene, since a scene keeps its copy of a mesh.
fn quicker_of_two(scenery: &Scenery, course: &Course, contender: Contender) -> Vec<Frame> {
    let [first, second] = [(); 2].map(|()| play(&mut build(scenery), course, contender));
    let quicker = |(a, b): (Frame, Frame)| Frame {
        time: a.time.min(b.time),
        ..a
    };
    first.into_iter().zip(second).map(quicker).collect()
}

fn worst_milliseconds(frames: &[Frame]) -> f64 {
    let times = frames.iter().map(|frame| frame.time);
    1e3 * times.max().unwrap_or_default().as_secs_f64()
}

/// The same surfaces in `count` triangles, by halving those with the longest edges.
fn divided(scenery: &Scenery, count: usize) -> Scenery {
    let Scenery::Mesh(triangles) = scenery else {
        unreachable!("a house is a mesh");
    };
    let mut triangles = triangles.clone();
    let mut longest_kept = 100.0;
    while triangles.len() < count {
        longest_kept *= 0.9;
        for index in 0..triangles.len() {
            let [a, b, c] = longest_edge_first(triangles[index]);
            if (b - a).norm() > longest_kept && triangles.len() < count {
                let middle = (a + b) / 2.0;
                triangles[index] = [a, middle, c];
                triangles.push([middle, b, c]);
            }
        }
    }
    Scenery::Mesh(triangles)
}

fn longest_edge_first([a, b, c]: Triangle) -> Triangle {
    let first_edge = |[from, to, _]: &Triangle| (to - from).norm_squared();
    let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    let longest = turns.max_by(|x, y| first_edge(x).total_cmp(&first_edge(y)));
    longest.unwrap_or([a, b, c])
}
