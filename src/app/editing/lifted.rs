//! Picks a part up from the board, and lets go of it when the board changes under it.

use bevy::prelude::*;

use super::hand::{Hand, HeldPattern};
use super::selection::Selection;
use crate::app::grid::Grid;
use crate::app::new_game::{GameCommand, IsUndoAnswered};
use crate::app::playback::PlaybackCommand;
use crate::life::analysis::PlacedPart;
use crate::life::board::Board;
use crate::life::fitting::without_part;
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::{Notes, Pattern};

/// A request for a part on the board to follow the pointer, held by the cell that was clicked.
#[derive(Message, Clone, Debug)]
pub struct PickUp {
    /// The part, where it lies.
    pub part: PlacedPart,
    /// The cell that was clicked.
    pub cell: Point,
}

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

    /// True if `piece` is the part exactly as it lies on the board.
    pub fn lies_as(&self, piece: &Board) -> bool {
        piece.cells == self.part.cells_at(self.board.generation)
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
    for PickUp { part, cell } in requests.read() {
        let board = grid.board();
        let cells = part.cells_at(board.generation).shifted(-*cell);
        let shape = Board::new(
            &cells,
            board.rule.unbounded(),
            board.for_lookahead().generation,
        );
        let notes = Notes {
            name: part.part.name.clone(),
            ..default()
        };
        let held = HeldPattern::as_it_lies(&Pattern::new(&shape, notes).into(), shape);
        hand.lift(held, LiftedPart::new(part.clone(), board));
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
