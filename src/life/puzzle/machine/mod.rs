//! Puzzles in which the player builds a machine from a tray of parts.
//!
//! A [`Machine`] is what such a [`Puzzle`](super::Puzzle) has besides its board. Its gliders must
//! light every [`Ring`], and none may crash. A machine with inputs is a logic gate, which is run
//! once for each [`Switches`]. [`judge`] reads the verdict off the board's
//! [paths](crate::life::paths), and [`file`](mod@file) reads the fields that describe a machine.

pub(super) mod file;
mod judge;
mod piece_kind;
mod ring;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use piece_kind::PieceKind;
pub use ring::Ring;

use super::attempt::{Attempt, PieceError};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::fitting::Site;
use crate::life::geometry::Rect;
use crate::life::text::join_with_and;

/// The parts, the obstacles and the goal of a machine puzzle.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The parts that the player may use.
    pub tray: Vec<TrayPart>,
    /// The part of the board on which they may be put.
    pub site: Arc<Site>,
    /// The rectangles that gliders can cross, but on which nothing can be built.
    pub water: Vec<Rect>,
    /// The rings that gliders must fly through.
    pub rings: Vec<Ring>,
    /// True if no glider may fly away.
    pub must_stop_gliders: bool,
    /// The guns that are switched on and off, called A, B and so on.
    pub inputs: Vec<Cells>,
    /// Whether the rings must be lit, for each [`Switches`] in order.
    truth_table: Vec<bool>,
    /// The generations within which a machine must finish for the second star.
    pub par_generations: u64,
    /// The cells of the guns and fences, as far as they are there in every period.
    must_survive: Cells,
}

/// One kind of part in a puzzle's tray.
#[derive(Clone, Debug)]
pub struct TrayPart {
    /// The part.
    pub kind: Arc<PieceKind>,
    /// The number of copies that may be used.
    pub count: usize,
}

impl TrayPart {
    /// Returns the number of copies that `attempt` has not used.
    pub fn left_after(&self, attempt: &Attempt) -> usize {
        let used = attempt
            .placed
            .iter()
            .filter(|piece| self.kind.is_shape_of(piece));
        self.count.saturating_sub(used.count())
    }
}

/// Which of a machine's inputs are on, with one bit for each. The lowest bit is that of input A.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switches(usize);

impl Switches {
    /// True if the input with this index is on.
    pub fn is_on(self, input: usize) -> bool {
        self.0 >> input & 1 == 1
    }
}

impl Machine {
    /// Returns the letter by which the player knows the input with this index.
    pub fn input_letter(input: usize) -> char {
        char::from(b'A' + input as u8)
    }

    /// Returns the part of the tray of which `piece` is a copy, if there is one.
    pub fn tray_part_of(&self, piece: &Cells) -> Option<&TrayPart> {
        self.tray.iter().find(|part| part.kind.is_shape_of(piece))
    }

    /// True if the colour of a lane matters in this puzzle.
    pub fn has_coloured_rings(&self) -> bool {
        self.rings.iter().any(|ring| ring.colour.is_some())
    }

    /// Yields every way to switch the inputs, ending with all of them on. A machine without inputs
    /// has one.
    pub fn all_switches(&self) -> impl DoubleEndedIterator<Item = Switches> + use<> {
        (0..1 << self.inputs.len()).map(Switches)
    }

    /// True if the rings must be lit with the inputs switched like this, and false if they must
    /// not.
    pub fn must_light(&self, switches: Switches) -> bool {
        self.truth_table[switches.0]
    }

    /// Describes how the inputs are switched, as in "A on and B off".
    pub fn describe(&self, switches: Switches) -> String {
        let state = |input| if switches.is_on(input) { "on" } else { "off" };
        let phrase = |input| format!("{} {}", Self::input_letter(input), state(input));
        join_with_and(&Vec::from_iter((0..self.inputs.len()).map(phrase)))
    }

    /// Returns `board`, on which every input is on, without the inputs that are switched off.
    pub fn switched(&self, board: &Board, switches: Switches) -> Board {
        board.without(&self.cells_switched_off(switches))
    }

    /// Returns the cells of the inputs that are switched off.
    fn cells_switched_off(&self, switches: Switches) -> Cells {
        let off = (self.inputs.iter().enumerate()).filter(|&(input, _)| !switches.is_on(input));
        off.flat_map(|(_, cells)| cells.points()).collect()
    }

    /// Fails if `piece` is not in the tray any more after `attempt`, or lies where it may not.
    pub(super) fn check_piece(&self, attempt: &Attempt, piece: &Cells) -> Result<(), PieceError> {
        let part = self.tray_part_of(piece);
        if part.ok_or(PieceError::WrongPiece)?.left_after(attempt) == 0 {
            Err(PieceError::NoPiecesLeft)
        } else if self
            .water
            .iter()
            .any(|&water| !piece.inside(water).is_empty())
        {
            Err(PieceError::OnWater)
        } else if self
            .site
            .closed
            .iter()
            .any(|&closed| !piece.inside(closed).is_empty())
        {
            Err(PieceError::OnInput)
        } else {
            Ok(())
        }
    }
}
