//! Picks a part up from the board, and lets go of it when the board changes under it.

use std::sync::Arc;

use bevy::prelude::*;

use super::hand::{Hand, HeldPattern};
use super::selection::Selection;
use crate::app::grid::Grid;
use crate::app::new_game::{GameCommand, IsUndoAnswered};
use crate::app::playback::PlaybackCommand;
use crate::life::analysis::PlacedPart;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::fitting::without_part;
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::{Notes, Pattern};

/// A request for a part on the board to follow the pointer.
#[derive(Message, Clone, Debug)]
pub struct PickUp {
    /// The part, where it lies.
    pub part: PartOnBoard,
    /// The part as it is to be held, with the pointer at its origin.
    pub held: Arc<Pattern>,
}

impl PickUp {
    /// Returns the request to pick up, by the cell `cell`, a part that was recognised on `board`.
    pub fn recognised(placed: PlacedPart, cell: Point, board: &Board) -> Self {
        let cells = placed.cells_at(board.generation).shifted(-cell);
        let shape = Board::new(
            &cells,
            board.rule.unbounded(),
            board.for_lookahead().generation,
        );
        Self {
            held: Pattern {
                board: shape,
                notes: Notes::named(&placed.part.name),
                ..default()
            }
            .into(),
            part: PartOnBoard::Recognised(placed),
        }
    }
}

/// A part that lies on the board.
#[derive(Clone, Debug)]
pub enum PartOnBoard {
    /// A part that the survey has recognised, whose cells are known for any generation.
    Recognised(PlacedPart),
    /// A piece of a puzzle, with its cells on the first board.
    Piece(Cells),
}

impl PartOnBoard {
    /// Returns the bounding box of the part.
    pub fn area(&self) -> Rect {
        match self {
            Self::Recognised(placed) => placed.area(),
            Self::Piece(cells) => cells.bounds().unwrap_or_default(),
        }
    }

    /// Returns the cells of the part at rest in this generation.
    fn cells_at(&self, generation: u64) -> Cells {
        match self {
            Self::Recognised(placed) => placed.cells_at(generation),
            Self::Piece(cells) => cells.clone(),
        }
    }
}

/// A part that is in the player's hand, and that stays on the board until they put it down.
#[derive(Clone)]
pub(super) struct LiftedPart {
    /// The part, where it lies on the board.
    part: PartOnBoard,
    /// The board that `rest` was made from.
    board: Board,
    /// That board without the part. It is kept so that everything that asks for it gets clones of
    /// one value, which are cheap to compare.
    rest: Board,
}

impl LiftedPart {
    /// Picks `part` up from `board`.
    pub fn new(part: PartOnBoard, board: &Board) -> Self {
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

    /// Returns the cells of the part as it lies on the board.
    pub fn cells(&self) -> Cells {
        self.part.cells_at(self.board.generation)
    }

    /// Returns `board` without the part.
    pub fn board_without(&self, board: &Board) -> Board {
        self.on_board(board).rest
    }
}

/// Puts each part that the player picks up in the hand, clears the selection, and pauses the game.
pub(super) fn pick_up(
    mut commands: Commands,
    mut requests: MessageReader<PickUp>,
    grid: Res<Grid>,
    mut hand: ResMut<Hand>,
    mut selection: ResMut<Selection>,
) {
    for PickUp { part, held } in requests.read() {
        let held = HeldPattern::as_it_lies(held, held.board.clone());
        hand.lift(held, LiftedPart::new(part.clone(), grid.board()));
        selection.set(None);
        commands.write_message(PlaybackCommand::Pause);
    }
}

/// Answers a request to undo by letting go of a part that was picked up, if there is one.
pub(super) fn let_go_on_undo(
    mut requests: MessageReader<GameCommand>,
    mut hand: ResMut<Hand>,
    mut is_answered: ResMut<IsUndoAnswered>,
) {
    let undos = requests
        .read()
        .filter(|&&request| request == GameCommand::Undo);
    is_answered.0 = undos.count() > 0 && hand.lifted.is_some();
    if is_answered.0 {
        hand.empty();
    }
}

/// Lets go of a part that was picked up, once an edit, undo or play may change it on the board.
pub(super) fn drop_lifted_part(mut hand: ResMut<Hand>) {
    if hand.lifted.is_some() {
        hand.empty();
    }
}

/// Keeps a part that was picked up in step with the generation of the board that it still lies on.
pub(super) fn follow_lifted_part(grid: Res<Grid>, mut hand: ResMut<Hand>) {
    if let Some(lifted) = &hand.lifted {
        hand.lifted = Some(lifted.on_board(grid.board()));
    }
}
