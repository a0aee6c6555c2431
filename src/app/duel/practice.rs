//! The practice duel, in which a newcomer makes each of the three moves once, and wins. The other
//! side only passes.

use super::draft::Draft;
use crate::life::duel::{Cell, Move, Position};

/// One move of the practice duel.
pub struct PracticeStep {
    /// The name of the move, as a title.
    pub title: &'static str,
    /// What the player is asked to do, and why.
    pub instructions: &'static str,
    /// The move that the player must make.
    pub expected: Move,
}

/// The first position of the practice duel. The player has two blocks, and the other side has a
/// blinker and a block.
const START: [&str; 13] = [
    "..................",
    "..................",
    "..................",
    "...AA.............",
    "...AA......BBB....",
    "..................",
    "..................",
    "..................",
    "..................",
    "..................",
    "...AA.......BB....",
    "...AA.......BB....",
    "..................",
];

/// The moves of the practice duel, in order.
pub const PRACTICE_STEPS: [PracticeStep; 3] = [
    PracticeStep {
        title: "Kill a cell",
        instructions: "You are the blue circles. After every move, Life takes one step. Point at \
                       the square in the frame to see what killing it would do, and then click it.",
        expected: Move::Kill(Cell::new(12, 4)),
    },
    PracticeStep {
        title: "Bring a cell to life",
        instructions: "A block of four just grows back if you kill a cell of it, but a fifth cell \
                       wrecks it. Click the framed empty cell. Then pay for it by clicking your \
                       two framed circles, which will grow back too.",
        expected: Move::Birth {
            cell: Cell::new(11, 10),
            sacrifices: [Cell::new(4, 4), Cell::new(4, 10)],
        },
    },
    PracticeStep {
        title: "Pass",
        instructions: "The last squares are dying out by themselves, so you need not do anything. \
                       Press Pass.",
        expected: Move::Pass,
    },
];

/// Returns the first position of the practice duel.
pub(super) fn start() -> Position {
    Position::from_rows(&START).expect("the practice duel fits the board")
}

impl PracticeStep {
    /// True if `draft` is the expected move, or leads to it.
    pub(super) fn allows(&self, draft: Draft) -> bool {
        let expected = Draft::from(self.expected);
        let is_cancelled = draft == Draft::default();
        is_cancelled
            || draft.born == expected.born && draft.cells().all(|cell| expected.contains(cell))
    }
}
