//! Runs a copy of a board ahead, and records the flight of every ship on it.

use foldhash::HashMap;

use super::clearance::Clearance;
use super::finder::ShipFinder;
use super::ship::Ship;
use crate::life::analysis::{INTERACTION_RANGE, Lookahead, supports_census};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Rule;

/// The number of generations from one sample of a [`Recording`] to the next.
pub const SAMPLE_INTERVAL: Coord = 32;
/// The most generations that a [`Recording`] covers, whatever the [`Effort`].
const MAX_GENERATIONS: Coord = 1 << 15;
/// The most live cells that a board may have for its paths to be traced.
const MAX_POPULATION: u128 = 50_000;
/// The work that one quadtree leaf of a sample counts for, where a live cell counts for 1.
const WORK_PER_LEAF: u64 = 24;
/// The work that each cell of a shape counts for when the shape is first tried as a ship.
const WORK_PER_CELL_TRIED: u64 = 8;

/// True if paths can be traced under this rule, which must have a census and no B0.
pub fn rule_supports_paths(rule: &Rule) -> bool {
    supports_census(rule) && !rule.is_inverted(1)
}

/// True if the paths on this board can be traced: its rule supports them, and it is not too large.
pub fn supports_paths(board: &Board) -> bool {
    let size = board.cells.population() + board.walls().population();
    rule_supports_paths(&board.rule) && size <= MAX_POPULATION
}

/// A limit on how far a board is run ahead, if it does not come back sooner. The limit counts cells
/// and not time, so that the same board gives the same paths on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// The work after which the run stops, roughly in live cells summed over the samples.
    work: u64,
    /// The generation before which the run stops only at the work of [`Self::THOROUGH`].
    min_generation: Coord,
}

impl Effort {
    /// The effort for one of many placements that are compared.
    pub const BRIEF: Self = Self::new(60_000);
    /// The effort that keeps up with the pointer.
    pub const QUICK: Self = Self::new(300_000);
    /// The effort for a board that stays as it is, which may take a good part of a second.
    pub const THOROUGH: Self = Self::new(4_000_000);

    /// Creates an effort of this much work.
    const fn new(work: u64) -> Self {
        Self {
            work,
            min_generation: 0,
        }
    }

    /// Returns this effort, increased as far as is needed to reach `generation`.
    pub fn reaching(self, generation: Coord) -> Self {
        Self {
            min_generation: generation,
            ..self
        }
    }

    /// True if a run that has done this much `work`, and is at `generation`, should stop.
    fn is_spent(self, work: u64, generation: Coord) -> bool {
        work >= Self::THOROUGH.work || (work >= self.work && generation >= self.min_generation)
    }
}

/// One ship, from the first sample that has it to the last.
#[derive(Clone, Debug)]
pub struct Flight {
    /// The ship that was seen.
    pub ship: Ship,
    /// The generation of the first sample that has the ship.
    pub first_seen: Coord,
    /// The generation of the last sample that has the ship.
    pub last_seen: Coord,
}

impl Flight {
    /// Returns the position of its lane at which the ship was first seen.
    pub fn first_position(&self) -> Coord {
        self.ship.position_at(self.first_seen)
    }

    /// Returns the position of its lane at which the ship was last seen.
    pub fn last_position(&self) -> Coord {
        self.ship.position_at(self.last_seen)
    }
}

/// Everything in a sample that can still affect anything. When it comes back, the board is in a
/// cycle.
#[derive(PartialEq, Eq, Hash)]
struct SampleKey {
    /// A hash of the cells that are not a ship's.
    fingerprint: u64,
    /// The cells of the ships that have not escaped.
    ship_cells: Vec<Point>,
}

/// A run of a board, sampled every [`SAMPLE_INTERVAL`] generations, with the ships that were seen.
pub struct Recording {
    /// The board of each sample, starting with the board that was given.
    pub samples: Vec<Board>,
    /// Every ship that was seen, in the order in which they appeared.
    pub(super) flights: Vec<Flight>,
    /// The generation of the sample that the last sample repeats, apart from ships that have
    /// escaped. If there is one, all that happened between the two goes on happening for ever.
    pub cycle_start: Option<Coord>,
    /// The record of where anything was seen, which tells whether a ship has escaped.
    pub(super) clearance: Clearance,
}

impl Recording {
    /// Runs a copy of `board`, which must [support paths](supports_paths), until it comes back or
    /// the `effort` is spent. The `finder` must be for the board's rule.
    pub fn new(
        board: &Board,
        effort: Effort,
        finder: &mut ShipFinder,
        control: &Control,
    ) -> Result<Self> {
        // The marks of a History rule only slow the run, unless some of them are walls.
        let start = if board.walls().is_empty() {
            board.without_marks()
        } else {
            board.clone()
        };
        let mut recording = Self::empty(&start);
        let now = Coord::from(start.generation);
        let large_ships = finder.find_large(&start.cells, now).into_iter();
        let mut in_flight = large_ships
            .map(|ship| recording.add_flight(ship, now))
            .collect();
        let mut seen: HashMap<SampleKey, (Cells, Coord)> = HashMap::default();
        let (mut work, tried_before) = (0, finder.cells_tried);
        for sample in boards_every(SAMPLE_INTERVAL, &start, control) {
            let sample = sample?;
            let generation = Coord::from(sample.generation);
            let rest = recording.follow_ships(&sample, &mut in_flight, finder);
            work += sample.cells.population() as u64 + WORK_PER_LEAF * sample.leaf_count();
            recording.samples.push(sample);
            if recording.clearance.take_changed() {
                seen.clear();
            }
            let key = recording.sample_key(&rest, &in_flight);
            let earlier = seen.insert(key, (rest.clone(), generation));
            recording.cycle_start = earlier
                .filter(|(cells, _)| *cells == rest)
                .map(|(_, at)| at);
            let finding = WORK_PER_CELL_TRIED * (finder.cells_tried - tried_before);
            if recording.cycle_start.is_some()
                || effort.is_spent(work + finding, generation)
                || generation - recording.start() >= MAX_GENERATIONS
            {
                break;
            }
        }
        Ok(recording)
    }

    /// Returns a recording for `board` that has no sample yet.
    fn empty(board: &Board) -> Self {
        // Between two samples, activity can spread at the speed of light and die back again.
        let margin = SAMPLE_INTERVAL / 2 + INTERACTION_RANGE;
        let mut clearance = Clearance::new(board.rule.topology, margin);
        clearance.add_obstacles(board.walls().points());
        Self {
            samples: Vec::new(),
            flights: Vec::new(),
            cycle_start: None,
            clearance,
        }
    }

    /// Returns the generation of the first sample.
    pub fn start(&self) -> Coord {
        self.samples[0].generation.into()
    }

    /// Returns the generation of the last sample.
    pub fn end(&self) -> Coord {
        self.start() + (self.samples.len() as Coord - 1) * SAMPLE_INTERVAL
    }

    /// Returns the sample of `generation`, which must have one.
    pub fn sample_at(&self, generation: Coord) -> &Board {
        &self.samples[((generation - self.start()) / SAMPLE_INTERVAL) as usize]
    }

    /// Returns the sample of `generation` without the cells that are further than `distance` from
    /// `area`, which makes it quicker to run. A board with joined edges is returned whole.
    pub(super) fn sample_around(&self, area: Rect, distance: Coord, generation: Coord) -> Board {
        let sample = self.sample_at(generation);
        match sample.rule.topology.wraps() {
            true => sample.clone(),
            false => sample.inside(area.grown(distance)),
        }
    }

    /// Yields a board for every generation from the sample of `generation` up to the last sample.
    /// The boards are right only within `area`.
    pub fn replay(
        &self,
        area: Rect,
        generation: Coord,
        control: &Control,
    ) -> impl Iterator<Item = Result<Board>> {
        let samples = (generation..self.end()).step_by(SAMPLE_INTERVAL as usize);
        samples.flat_map(move |generation| {
            // Nothing travels faster than a cell a generation, so cells further out cannot matter.
            let start = self.sample_around(area, SAMPLE_INTERVAL, generation);
            boards_every(1, &start, control).take(SAMPLE_INTERVAL as usize)
        })
    }

    /// Starts the flight of a ship that is first seen at `generation`, and returns its index.
    fn add_flight(&mut self, ship: Ship, generation: Coord) -> usize {
        (self.clearance).add_ship(&ship.lane, ship.position_at(generation));
        self.flights.push(Flight {
            ship,
            first_seen: generation,
            last_seen: generation,
        });
        self.flights.len() - 1
    }

    /// Updates `in_flight`, the indices of the flights that go on, for a new sample. Returns the
    /// sample's cells that belong to no ship.
    fn follow_ships(
        &mut self,
        sample: &Board,
        in_flight: &mut Vec<usize>,
        finder: &mut ShipFinder,
    ) -> Cells {
        let generation = Coord::from(sample.generation);
        in_flight.retain(|&index| self.flights[index].ship.is_in(&sample.cells, generation));
        for &index in in_flight.iter() {
            let flight = &mut self.flights[index];
            flight.last_seen = generation;
            self.clearance
                .add_ship(&flight.ship.lane, flight.last_position());
        }
        let known = in_flight.iter().map(|&index| &self.flights[index].ship);
        let unexplained = sample
            .cells
            .without(&Ship::combined_cells(known, generation));
        let found = finder.find(&unexplained, generation);
        self.clearance.add_obstacles(found.others);
        let rest = unexplained.without(&Ship::combined_cells(&found.ships, generation));
        for ship in found.ships {
            in_flight.push(self.add_flight(ship, generation));
        }
        rest
    }

    /// Returns the key of the last sample, which has the ships `in_flight` and the `rest`.
    fn sample_key(&self, rest: &Cells, in_flight: &[usize]) -> SampleKey {
        let flights = in_flight.iter().map(|&index| &self.flights[index]);
        let mut ship_cells: Vec<Point> = flights
            .filter(|flight| !self.has_escaped(flight, flight.last_seen))
            .flat_map(|flight| flight.ship.cells_at(flight.last_seen))
            .collect();
        ship_cells.sort_by_key(|cell| cell.reading_order());
        SampleKey {
            fingerprint: rest.fingerprint(),
            ship_cells,
        }
    }

    /// True if the ship of `flight` is past everything that it could meet at `generation`.
    pub(super) fn has_escaped(&self, flight: &Flight, generation: Coord) -> bool {
        let ship = &flight.ship;
        (self.clearance).is_clear(&ship.lane, ship.position_at(generation))
    }
}

/// Yields `board`, and then a copy of it after every `interval` generations, each with its true
/// generation number.
pub fn boards_every(
    interval: Coord,
    board: &Board,
    control: &Control,
) -> impl Iterator<Item = Result<Board>> + use<> {
    let lookahead = Lookahead::new(EngineConfig::default(), control).for_single_steps();
    let elapsed = (0..).step_by(interval as usize);
    let start = board.generation;
    let boards = lookahead.boards_after(board, elapsed.clone());
    boards.zip(elapsed).map(move |(later, elapsed)| {
        let generation = start + elapsed;
        later.map(|later| Board {
            generation,
            ..later
        })
    })
}
