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
        if let Some(start) = self.find(&context.lines) {
            context.lines.drain(start..start + self.drawn.len());
        }
        context.lines.extend_from_slice(&lines);
        self.drawn = lines;
    }

    /// Puts our lines back if the game has cleared the list.
    pub(crate) fn keep(&self, context: &mut SceneDrawingContext) {
        if self.find(&context.lines).is_none() {
            context.lines.extend_from_slice(&self.drawn);
        }
    }

    /// Where our lines begin in `all`. Only the first and last are compared, since a long path is
    /// looked for in every tick.
    fn find(&self, all: &[Line]) -> Option<usize> {
        let same = |a: &Line, b: &Line| (a.begin, a.end, a.color) == (b.begin, b.end, b.color);
        let first = self.drawn.first()?;
        let last = self.drawn.last()?;
        all.windows(self.drawn.len())
            .position(|run| same(&run[0], first) && same(&run[run.len() - 1], last))
    }
}
