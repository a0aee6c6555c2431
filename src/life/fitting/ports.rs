//! Finds the lanes on which a part works, by firing ships at the part alone.

use std::sync::Arc;

use itertools::Itertools;

use super::piece::{Piece, PiecePose};
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, EngineMode, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};
use crate::life::paths::{Lane, Ship, ShipFinder, ShipKind, boards_every};

/// The generations that a reaction is given to finish in the smallest part.
const MIN_REACTION_TIME: Coord = 96;
/// The further generations that a reaction is given for each cell of a part's longer side.
const REACTION_TIME_PER_CELL: Coord = 4;
/// The most work that is spent on one part and one species of ship, as the number of shots times
/// their generations times the part's quadtree leaves. This is some seconds.
const MAX_WORK: Coord = 60_000_000;

/// One way in which a part works: a ship that can hit it, and what comes out. Generations count
/// from the last moment before the hit at which the part is in its first phase.
#[derive(Clone, Debug)]
pub struct Port {
    /// The ship that goes in.
    pub input: Ship,
    /// The generation in which that ship is about to come within range of the part.
    pub approach_time: Coord,
    /// The last generation in which that ship is whole.
    pub entry_time: Coord,
    /// The generation in which that ship would be clear of the part, if it flew through unharmed.
    pub(super) passing_time: Coord,
    /// The first generation from which there is nothing but the part and the outputs.
    recovery_time: Coord,
    /// The ships that come out, each with the first generation in which it is whole.
    pub outputs: Vec<(Ship, Coord)>,
    /// True if nothing is left of the part but the outputs, so that it works for one ship only.
    pub is_used_up: bool,
}

impl Port {
    /// Returns this port as it is once the part has been turned and moved. The phase of the pose
    /// is left out of account.
    pub(super) fn posed(&self, pose: PiecePose) -> Self {
        let apply = |ship| PiecePose { phase: 0, ..pose }.apply_to_ship(ship);
        Self {
            input: apply(&self.input),
            outputs: (self.outputs.iter().map(|(ship, time)| (apply(ship), *time))).collect(),
            ..*self
        }
    }

    /// Returns a key that sorts the more useful kinds of port last. Working again and again counts
    /// for most, and then turning a ship for more than eating it.
    fn rank(&self) -> (bool, bool) {
        (!self.is_used_up, !self.outputs.is_empty())
    }

    /// Returns the cell in the middle of the ship that goes in, when it is last whole.
    pub fn entry_cell(&self) -> Point {
        self.input.middle_at(self.entry_time)
    }
}

/// Finds and tests the ports of one part, which it puts on a board of its own.
pub(super) struct PortFinder<'a> {
    part: &'a Piece,
    /// Every cell that the part has in any phase.
    envelope: Cells,
    finder: ShipFinder,
    control: &'a Control,
}

impl<'a> PortFinder<'a> {
    /// Sets up a piece whose role is [`Part`](super::Role::Part).
    pub fn new(part: &'a Piece, control: &'a Control) -> Result<Self> {
        Ok(Self {
            part,
            envelope: part.envelope(),
            finder: ShipFinder::for_board(&part.board)?,
            control,
        })
    }

    /// Returns the part's ports for ships of `kind` in any orientation, or `None` if there are too
    /// many lanes and phases to try. Only those of the highest [rank](Port::rank) are returned,
    /// since nearly every reflector also eats ships on many lanes, which is not what it is for.
    pub fn find_ports(&mut self, kind: &Arc<ShipKind>) -> Result<Option<Vec<Port>>> {
        let area = self.part.area();
        let leaves = Coord::from(self.envelope.leaf_count());
        let least_shots = 4 * area.longest_side() * self.part.period();
        if least_shots.saturating_mul(self.reaction_time(kind) * leaves) > MAX_WORK {
            return Ok(None);
        }
        let mut ports = Vec::new();
        for kind in self.orientations(kind) {
            for lane in self.lanes_across(&kind) {
                let Some((first, last)) = self.positions_in_range(&lane) else {
                    continue;
                };
                for phase in 0..self.part.period() {
                    // The ship is at the last position out of range when the part is in `phase`.
                    let ship = lane.ship(phase - (first - 1) * lane.period());
                    ports.extend(self.try_ship(&ship, phase, ship.arrival_at(last + 1))?);
                }
            }
        }
        Ok(Some(ports.into_iter().max_set_by_key(Port::rank)))
    }

    /// Returns `kind` in each of the orientations that the part's rule allows.
    fn orientations(&self, kind: &Arc<ShipKind>) -> Vec<Arc<ShipKind>> {
        let ship = Ship::new(kind.clone(), Point::ORIGIN, 0);
        let turned = self
            .part
            .isometries()
            .into_iter()
            .map(|turn| ship.transformed(turn).lane.kind);
        turned.unique().collect()
    }

    /// Returns every lane of `kind` that passes through the part's box, or close to it.
    fn lanes_across(&self, kind: &Arc<ShipKind>) -> Vec<Lane> {
        let near = self.part.area().grown(kind.size() + INTERACTION_RANGE);
        let inner = near.grown(-kind.velocity().shift.chebyshev_distance(Point::ORIGIN));
        let border = near.cells().filter(|&cell| !inner.contains(cell));
        border
            .map(|cell| Ship::new(kind.clone(), cell, 0).lane)
            .unique()
            .collect()
    }

    /// Returns the first and the last position of `lane` from which a ship could touch the part on
    /// its way to the next, or `None` if it never could.
    fn positions_in_range(&self, lane: &Lane) -> Option<(Coord, Coord)> {
        let area = self.part.area();
        let middle = lane.position_beside(area.centre());
        let reach = lane.positions_in(area.longest_side() + lane.kind.size() + INTERACTION_RANGE);
        let is_in_range = |&position: &Coord| {
            let range = lane.bounds_at(position).grown(INTERACTION_RANGE);
            range.intersection(area).is_some() && !self.envelope.inside(range).is_empty()
        };
        (middle - reach..=middle + reach)
            .filter(is_in_range)
            .minmax()
            .into_option()
    }

    /// Returns the generations that a ship of `kind` is given to cross the part and react with it.
    fn reaction_time(&self, kind: &ShipKind) -> Coord {
        let side = self.part.area().longest_side();
        let stride = kind.velocity().shift.chebyshev_distance(Point::ORIGIN);
        let crossing = (side + kind.size()) * Coord::from(kind.velocity().period) / stride;
        crossing + MIN_REACTION_TIME + REACTION_TIME_PER_CELL * side
    }

    /// Returns the part and these ships as a board of generation `start`.
    fn board_with(&self, ships: &[Ship], start: Coord) -> Board {
        let cells = self
            .part
            .cells_after(start)
            .union(&Ship::combined_cells(ships, start));
        Board::new(&cells, self.part.board.rule.without_marks(), start as u64)
    }

    /// Returns the live cells of `board` at `generation`.
    fn cells_at(&self, board: &Board, generation: Coord) -> Result<Cells> {
        let config = EngineConfig::default().with_engine(EngineMode::Tiles);
        Ok(advance_board(
            board,
            generation as u64 - board.generation,
            config,
            self.control,
        )?
        .cells)
    }

    /// Fires a ship that is about to reach the part at generation `start`, and returns the port if
    /// the part works. `passed` is the generation by which the ship would be past the part.
    fn try_ship(&mut self, ship: &Ship, start: Coord, passed: Coord) -> Result<Option<Port>> {
        let board = self.board_with(std::slice::from_ref(ship), start);
        let time = self.reaction_time(&ship.lane.kind);
        let (end, later) = (start + time, start + 2 * time);
        let cells = self.cells_at(&board, end)?;
        let is_used_up = !self.part.cells_after(end).without(&cells).is_empty();
        let rest = match is_used_up {
            // A part that is used up leaves a few ships at most, and chaos leaves far more.
            true if cells.population() > 3 * board.cells.population() => return Ok(None),
            true => cells,
            false => cells.without(self.part.cells_after(end)),
        };
        let Some(outputs) = self.finder.find_only_ships(&rest, end) else {
            return Ok(None);
        };
        let mut port = Port {
            input: ship.clone(),
            approach_time: start,
            entry_time: start,
            passing_time: passed,
            recovery_time: end,
            outputs: outputs.iter().map(|output| (output.clone(), end)).collect(),
            is_used_up,
        };
        let is_useless = outputs.contains(ship) || (is_used_up && outputs.is_empty());
        if is_useless || self.cells_at(&board, later)? != self.result_at(&port, later) {
            return Ok(None);
        }
        self.time_reaction(&mut port, &board)?;
        Ok(Some(port))
    }

    /// Returns the cells that are left at `generation` when a ship has gone through `port`.
    fn result_at(&self, port: &Port, generation: Coord) -> Cells {
        let outputs = Ship::combined_cells(port.outputs.iter().map(|(ship, _)| ship), generation);
        match port.is_used_up {
            true => outputs,
            false => outputs.union(self.part.cells_after(generation)),
        }
    }

    /// Steps the `board` with a port's input up to the port's recovery time, and replaces the
    /// port's rough times of entry, exit and recovery by the exact ones.
    fn time_reaction(&self, port: &mut Port, board: &Board) -> Result<()> {
        let length = (port.recovery_time - port.approach_time) as usize + 1;
        let run: Vec<Board> = boards_every(1, board, self.control)
            .take(length)
            .try_collect()?;
        let time_of = |board: &Board| Coord::from(board.generation);
        let has = |ship: &Ship, board: &Board| ship.is_in(&board.cells, time_of(board));
        let true_since = |is_true: &dyn Fn(&Board) -> bool| {
            let since = run.iter().rev().take_while(|board| is_true(board)).last();
            since.map_or(port.recovery_time, time_of)
        };
        let exits = port
            .outputs
            .iter()
            .map(|(ship, _)| (ship.clone(), true_since(&|board| has(ship, board))));
        let outputs = exits.collect();
        let recovery_time =
            true_since(&|board| board.cells == self.result_at(port, time_of(board)));
        let entry = run
            .iter()
            .take_while(|board| has(&port.input, board))
            .last();
        port.entry_time = entry.map_or(port.approach_time, time_of);
        (port.outputs, port.recovery_time) = (outputs, recovery_time);
        Ok(())
    }

    /// True if the part works at `port` for ships that follow its input after these `delays`, in
    /// rising order.
    pub fn takes_ships(&self, port: &Port, delays: &[Coord]) -> Result<bool> {
        let Some(&longest) = delays.last() else {
            return Ok(true);
        };
        if port.is_used_up {
            return Ok(false);
        }
        let with_followers = |ship: &Ship| {
            let delays = std::iter::once(&0).chain(delays);
            delays.map(|&delay| ship.delayed(delay)).collect_vec()
        };
        let board = self.board_with(&with_followers(&port.input), 0);
        let end = longest + self.part.period() + self.reaction_time(&port.input.lane.kind);
        let outputs = port
            .outputs
            .iter()
            .flat_map(|(ship, _)| with_followers(ship))
            .collect_vec();
        let expected = self
            .part
            .cells_after(end)
            .union(&Ship::combined_cells(&outputs, end));
        Ok(self.cells_at(&board, end)? == expected)
    }

    /// Returns the repeat time of a port that is not used up: the least gap between ships from
    /// which on every gap that suits the part's period works.
    pub fn repeat_time(&self, port: &Port) -> Result<Coord> {
        let period = self.part.period();
        let longest = (port.recovery_time - port.approach_time) / period + 2;
        for gap in (1..longest).rev().map(|periods| periods * period) {
            if !self.takes_ships(port, &[gap, 2 * gap])? {
                return Ok(gap + period);
            }
        }
        Ok(period)
    }
}
