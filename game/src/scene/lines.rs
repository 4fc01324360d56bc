//! Debug lines that one script owns.
//!
//! A scene has one list of lines, which the engine never clears. Clearing it would erase the
//! game's own lines, so each script takes out only those that it put in.

use fyrox::scene::debug::{Line, SceneDrawingContext};

#[derive(Clone, Debug, Default)]
pub(crate) struct OwnLines {
    drawn: Vec<Line>,
}

impl OwnLines {
    /// Takes out the lines of the last call, if they are still there, and draws `lines`.
    pub(crate) fn replace(&mut self, context: &mut SceneDrawingContext, lines: Vec<Line>) {
        let same = |a: &Line, b: &Line| (a.begin, a.end, a.color) == (b.begin, b.end, b.color);
        let count = self.drawn.len();
        if count > 0 {
            let is_ours = |run: &[Line]| run.iter().zip(&self.drawn).all(|(a, b)| same(a, b));
            if let Some(start) = context.lines.windows(count).position(is_ours) {
                context.lines.drain(start..start + count);
            }
        }
        context.lines.extend_from_slice(&lines);
        self.drawn = lines;
    }
}
