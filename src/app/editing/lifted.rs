//! A part that the player has picked up from the board.

use crate::life::analysis::PlacedPart;
use crate::life::board::Board;
use crate::life::fitting::without_part;
use crate::life::geometry::Rect;

/// A part that is in the player's hand, and that stays on the board until they put it down.
#[derive(Clone)]
pub(super) struct LiftedPart {
    /// The part, where it lies on the board.
    part: PlacedPart,
    /// The board that `rest` was made from.
    board: Board,
    /// That board without the part. It is kept so that everything that asks for it gets clones of
    /// one value, which are cheap to compare.
    rest: Board,
}

impl LiftedPart {
    /// Picks `part` up from `board`.
    pub fn new(part: PlacedPart, board: &Board) -> Self {
        Self {
            rest: without_part(board, &part.cells_at(board.generation), part.area()),
            board: board.clone(),
            part,
        }
    }

    /// Returns the bounding box of the part on the board.
    pub fn area(&self) -> Rect {
        self.part.area()
    }

    /// Returns the same part on `board`, which may be of another generation of the same game.
    pub fn on_board(&self, board: &Board) -> Self {
        match board.is_clone_of(&self.board) {
            true => self.clone(),
            false => Self::new(self.part.clone(), board),
        }
    }

    /// Returns `board` without the part.
    pub fn board_without(&self, board: &Board) -> Board {
        self.on_board(board).rest
    }
}
