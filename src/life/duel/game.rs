//! A whole duel: its start, its moves and its outcome.

use serde::{Deserialize, Serialize};

use super::moves::{IllegalMove, Move};
use super::position::{Position, Side};
use super::stored::StoredDuel;
use super::turn::Turn;

/// The number of rounds after which the cells are counted. Each side moves once in a round.
pub const ROUNDS: u32 = 40;
/// The number of moves in a duel that lasts all its rounds.
pub const MAX_MOVES: usize = 2 * ROUNDS as usize;

/// The way in which a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won, because the other has no cells left.
    LastAlive(Side),
    /// This side won, because it had more cells after the last round.
    MoreCells(Side),
    /// The duel is drawn, because both sides lost their last cells in one generation.
    BothDied,
    /// The duel is drawn, because the sides had equally many cells after the last round.
    EqualCounts,
}

impl Outcome {
    /// Returns the side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::LastAlive(side) | Self::MoreCells(side) => Some(side),
            Self::BothDied | Self::EqualCounts => None,
        }
    }
}

/// One game between two sides, finished or not. All its moves are legal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredDuel", into = "StoredDuel")]
pub struct Duel {
    moves: Vec<Move>,
    /// The start, and then the position after each move and its generation.
    positions: Vec<Position>,
}

impl Duel {
    /// Begins a duel from `start`, with side 1 to move.
    pub fn new(start: Position) -> Self {
        Self {
            moves: Vec::new(),
            positions: vec![start],
        }
    }

    /// Returns the moves that have been made, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the present position.
    pub fn position(&self) -> Position {
        self.present_turn().position
    }

    /// Returns the position after the first `move_count` moves, each with its generation. A count
    /// beyond the moves that were made gives the present position.
    pub fn position_after(&self, move_count: usize) -> Position {
        self.turn_after(move_count).position
    }

    /// Returns the side that makes the move with this index, counted from 0.
    pub fn side_of_move(index: usize) -> Side {
        Side::BOTH[index % 2]
    }

    /// Returns the round, counted from 1, of the move with this index, counted from 0.
    pub fn round_of_move(index: usize) -> u32 {
        index as u32 / 2 + 1
    }

    /// Returns the side that makes the next move.
    pub fn side_to_move(&self) -> Side {
        self.present_turn().side()
    }

    /// Returns the round of the next move, counted from 1. It never passes [`ROUNDS`].
    pub fn round(&self) -> u32 {
        Self::round_of_move(self.moves.len()).min(ROUNDS)
    }

    /// Makes a move for the side whose turn it is, and runs the generation that follows.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let turn = self.present_turn();
        if turn.outcome().is_some() {
            return Err(IllegalMove::DuelOver);
        }
        turn.position.check_move(turn.side(), played)?;
        self.moves.push(played);
        self.positions.push(turn.after(played).position);
        Ok(())
    }

    /// Takes back all but the first `move_count` moves.
    pub fn truncate(&mut self, move_count: usize) {
        self.moves.truncate(move_count);
        self.positions.truncate(self.moves.len() + 1);
    }

    /// Returns how the duel ended, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.present_turn().outcome()
    }

    /// True if a duel is over once `move_count` moves have led to `position`.
    pub fn is_over_at(position: Position, move_count: usize) -> bool {
        let turn = Turn {
            position,
            move_count,
        };
        turn.outcome().is_some()
    }

    /// Returns the turn after the first `move_count` moves, or after all if there are fewer.
    pub(super) fn turn_after(&self, move_count: usize) -> Turn {
        let move_count = move_count.min(self.moves.len());
        Turn {
            position: self.positions[move_count],
            move_count,
        }
    }

    /// Returns the turn after all the moves that have been made.
    pub(super) fn present_turn(&self) -> Turn {
        self.turn_after(self.moves.len())
    }
}
