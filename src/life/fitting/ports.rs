//! Finds the lanes on which a part works, by firing ships at the part alone.

use std::sync::Arc;

use itertools::Itertools;

use super::piece::{Piece, Pose};
use crate::life::analysis::{INTERACTION_RANGE, ShapeStepper};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, EngineMode, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Isometry, Point};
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
    pub(super) fn posed(&self, pose: Pose) -> Self {
        let apply = |ship| Pose { phase: 0, ..pose }.apply_to_ship(ship);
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

/// A part alone on a board, with what it takes to fire ships at it.
pub(super) struct Bench<'a> {
    part: &'a Piece,
    /// Every cell that the part has in any phase.
    envelope: Cells,
    finder: ShipFinder,
    control: &'a Control,
}

impl<'a> Bench<'a> {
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
        if least_shots * self.reaction_time(kind) * leaves > MAX_WORK {
            return Ok(None);
        }
        let mut ports = Vec::new();
        for kind in self.orientations(kind)? {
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

    /// Returns `kind` in each of its orientations that is a spaceship under the part's rule.
    fn orientations(&self, kind: &Arc<ShipKind>) -> Result<Vec<Arc<ShipKind>>> {
        let stepper = ShapeStepper::for_board(&self.part.board)?;
        let ship = Ship::new(kind.clone(), Point::ORIGIN, 0);
        let turned = Isometry::all().map(|turn| ship.transformed(turn).lane.kind);
        let flies = |kind: &Arc<ShipKind>| {
            let phases = &kind.orbit.phases;
            stepper.find_orbit(phases[0].clone(), phases.len()).as_ref() == Some(&kind.orbit)
        };
        Ok(turned.unique().filter(flies).collect())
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
        let part_at = |generation| match is_used_up {
            true => Cells::default(),
            false => self.part.cells_after(generation).clone(),
        };
        // A part that is used up leaves fewer cells than were there, and chaos leaves far more.
        if is_used_up
            && cells.population() > board.cells.population() + 2 * ship.cells_at(0).count() as u128
        {
            return Ok(None);
        }
        let Some(outputs) = self
            .finder
            .find_only_ships(&cells.without(&part_at(end)), end)
        else {
            return Ok(None);
        };
        let result_at = |time| part_at(time).union(&Ship::combined_cells(&outputs, time));
        let is_annihilation = is_used_up && outputs.is_empty();
        if is_annihilation
            || outputs.contains(ship)
            || self.cells_at(&board, later)? != result_at(later)
        {
            return Ok(None);
        }
        let run: Vec<Board> = boards_every(1, &board, self.control)
            .take(time as usize + 1)
            .try_collect()?;
        let is_whole =
            |ship: &Ship, board: &Board| ship.is_in(&board.cells, board.generation.into());
        let whole_before = run.iter().take_while(|board| is_whole(ship, board)).count() as Coord;
        let exit = |output: Ship| {
            let whole_after = run
                .iter()
                .rev()
                .take_while(|board| is_whole(&output, board))
                .count();
            (output, end + 1 - whole_after as Coord)
        };
        let recovered = run
            .iter()
            .rev()
            .take_while(|board| board.cells == result_at(board.generation.into()));
        Ok(Some(Port {
            input: ship.clone(),
            approach_time: start,
            entry_time: start + whole_before - 1,
            passing_time: passed,
            recovery_time: end + 1 - recovered.count() as Coord,
            outputs: outputs.iter().cloned().map(exit).collect(),
            is_used_up,
        }))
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
