//! Finds a floating origin's shifts: the whole course is put elsewhere in one tick.

use super::gate::JUMP;
use nalgebra::Vector3;

/// How one gate was displaced.
#[derive(Clone, Copy, Debug)]
pub(super) struct GateStep {
    pub moved: Vector3<f32>,
    /// Whether it also moves by itself.
    pub moves: bool,
}

/// The jump that most gates made together. Gates that stand still are the better witnesses. One gate
/// alone may simply have been moved, and gates that move may share a platform, so for those
/// `racer_follows` must hold too.
pub(super) fn common_jump(
    steps: impl Iterator<Item = GateStep> + Clone,
    racer_follows: impl Fn(Vector3<f32>) -> bool,
) -> Option<Vector3<f32>> {
    let all_move = steps.clone().all(|step| step.moves);
    let witnesses = steps
        .filter(move |step| all_move || !step.moves)
        .map(|step| step.moved);
    let mut jumps = witnesses.clone().filter(|moved| moved.norm() > JUMP);
    jumps.find(|&jump| {
        let tolerance = 0.01 + jump.norm() * if all_move { 0.1 } else { 1e-5 };
        let agrees = |moved: &Vector3<f32>| (moved - jump).norm() <= tolerance;
        let agreed = witnesses.clone().filter(agrees).count();
        let is_sure = agreed > 1 && !all_move;
        2 * agreed > witnesses.clone().count() && (is_sure || racer_follows(jump))
    })
}
