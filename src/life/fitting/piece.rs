//! A pattern that is about to be placed, studied on its own.

use crate::life::analysis::{GridSymmetry, ObjectKind, period_within};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::paths::{
    Effort, Path, PathEnd, Paths, Recording, Ship, ShipFinder, boards_every, supports_paths,
};

/// The most live cells that a pattern may have to be studied as a piece.
const MAX_POPULATION: u128 = 5000;
/// The longest period that a part or a gun may have.
const MAX_PERIOD: u64 = 1024;

/// What a [`Piece`] does when it is alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The piece is a still life or an oscillator, which may eat or turn ships.
    Part,
    /// The piece stays where it is and fires ships for ever.
    Gun,
    /// The piece is one spaceship.
    Ship,
    /// The piece does anything else, or is too large to tell.
    Other,
}

/// A way to put a piece on the board: stepped, then turned about the origin, and then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePose {
    /// The number of generations for which the piece is first run on its own.
    pub phase: u64,
    /// The rotation or reflection.
    pub isometry: Isometry,
    /// The move.
    pub offset: Point,
}

impl PiecePose {
    /// Returns the pose that only moves a piece.
    pub fn shifted(offset: Point) -> Self {
        Self {
            phase: 0,
            isometry: Isometry::IDENTITY,
            offset,
        }
    }

    /// Returns where a ship that belongs to the piece is, once the piece has this pose.
    pub fn apply_to_ship(self, ship: &Ship) -> Ship {
        let moved = ship.transformed(self.isometry).shifted(self.offset);
        moved.delayed(-Coord::from(self.phase))
    }

    /// Returns some cells of the piece turned and moved, but not stepped.
    pub fn apply_to_cells(self, cells: &Cells) -> Cells {
        match self.isometry {
            Isometry::IDENTITY => cells.shifted(self.offset),
            turn => cells.transformed(turn).shifted(self.offset),
        }
    }
}

/// A pattern with what it does when it is alone. Its generations count from the moment at which it
/// is placed.
#[derive(Clone, Debug)]
pub struct Piece {
    /// What kind of piece it is.
    pub role: Role,
    /// The pattern, on an unbounded board. A part that came with ships on their way to it, as parts
    /// are often published, has lost those.
    pub board: Board,
    /// The cells that stay, in each generation of one period. Only parts and guns have any.
    pub(super) phases: Vec<Cells>,
    /// The ships that the piece consists of, or one ship of each stream that it fires.
    pub ships: Vec<Ship>,
}

impl Piece {
    /// Returns a pattern as a piece of which nothing is known.
    pub fn unknown(pattern: &Board) -> Self {
        Self {
            role: Role::Other,
            board: Board {
                generation: 0,
                ..pattern.with_rule(pattern.rule.unbounded())
            },
            phases: Vec::new(),
            ships: Vec::new(),
        }
    }

    /// Finds out what a pattern does when it is alone.
    pub fn study(pattern: &Board, control: &Control) -> Result<Self> {
        let unknown = Self::unknown(pattern);
        let board = &unknown.board;
        if !supports_paths(board) || !(1..=MAX_POPULATION).contains(&board.cells.population()) {
            return Ok(unknown);
        }
        if let Some(part) = Self::as_part(board, control)? {
            return Ok(part);
        }
        let mut finder = ShipFinder::for_board(board)?;
        let mut ships = finder.find_large(&board.cells, 0);
        if ships.is_empty() {
            ships = finder.find(&board.cells, 0).ships;
        }
        let bare = board.without(&Ship::combined_cells(&ships, 0));
        if bare.cells.is_empty() {
            let role = if ships.len() == 1 {
                Role::Ship
            } else {
                Role::Other
            };
            return Ok(Self {
                role,
                ships,
                ..unknown
            });
        }
        let recording = Recording::new(board, Effort::QUICK, &mut finder, control)?;
        let studied = match Self::as_gun(&recording, &mut finder, control)? {
            None if !ships.is_empty() => Self::as_part(&bare, control)?,
            gun => gun,
        };
        Ok(studied.unwrap_or(unknown))
    }

    /// Returns `board` as a part, if it comes back in place.
    fn as_part(board: &Board, control: &Control) -> Result<Option<Self>> {
        let live = board.without_marks();
        let cycle = period_within(&live, None, MAX_PERIOD, EngineConfig::default(), control)?;
        let Some(cycle) = cycle.filter(|cycle| cycle.kind() != ObjectKind::Ship) else {
            return Ok(None);
        };
        let phases = boards_every(1, &live, control).take(cycle.period as usize);
        Ok(Some(Self {
            role: Role::Part,
            board: board.clone(),
            phases: phases
                .map(|phase| Ok(phase?.cells))
                .collect::<Result<_>>()?,
            ships: Vec::new(),
        }))
    }

    /// Returns the first board of a recording as a gun, if it fires ships for ever.
    fn as_gun(
        recording: &Recording,
        finder: &mut ShipFinder,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Some(cycle_start) = recording.cycle_start else {
            return Ok(None);
        };
        let mut paths = Paths::from_recording(recording, finder, control)?.list;
        paths.retain(|path| path.end == PathEnd::Escapes);
        let streams = paths.iter().filter(|path| path.is_endless());
        let first_new_ship = |path: &Path| path.ships_reaching(*path.positions.start(), 0).next();
        let ships: Vec<Ship> = streams.filter_map(first_new_ship).collect();
        if ships.is_empty() {
            return Ok(None);
        }
        let mut phases: Vec<Cells> = Vec::new();
        for board in boards_every(1, recording.sample_at(cycle_start), control) {
            let body = without_fired_ships(&board?, &paths);
            if phases.first() == Some(&body) {
                break;
            } else if phases.len() as u64 == MAX_PERIOD {
                return Ok(None);
            }
            phases.push(body);
        }
        let period = phases.len();
        phases.rotate_right(cycle_start as usize % period);
        Ok(Some(Self {
            role: Role::Gun,
            board: recording.samples[0].clone(),
            phases,
            ships,
        }))
    }

    /// Returns the piece in another pose.
    pub(super) fn posed(&self, pose: PiecePose, control: &Control) -> Result<Self> {
        let stepped = advance_board(&self.board, pose.phase, EngineConfig::default(), control)?;
        let mut phases: Vec<_> = self
            .phases
            .iter()
            .map(|phase| pose.apply_to_cells(phase))
            .collect();
        phases.rotate_left(pose.phase as usize % self.phases.len().max(1));
        Ok(Self {
            role: self.role,
            board: Board {
                generation: 0,
                ..stepped.map_layers(|layer| pose.apply_to_cells(layer))
            },
            phases,
            ships: self
                .ships
                .iter()
                .map(|ship| pose.apply_to_ship(ship))
                .collect(),
        })
    }

    /// Returns those of a board's paths that the ship itself, or the gun's ships, set out on. The
    /// piece must be in its place on that board.
    pub fn own_paths<'a>(&self, paths: &'a Paths) -> Vec<&'a Path> {
        let is_own = |path: &Path, ship: &Ship| match self.role {
            _ if path.lane != ship.lane => false,
            Role::Gun => *path.positions.end() >= path.lane.position_beside(self.area().centre()),
            _ => {
                let own = ship.delayed(paths.generation.into());
                path.ships_reaching(0, own.timing).next() == Some(own)
            }
        };
        let has_own_ship = |path: &&Path| self.ships.iter().any(|ship| is_own(path, ship));
        paths.list.iter().filter(has_own_ship).collect()
    }

    /// Returns the rotations and reflections after which the piece behaves as it did, starting with
    /// the identity. A hexagonal or non-isotropic rule has fewer than eight.
    pub(super) fn isometries(&self) -> Vec<Isometry> {
        let rule = self.board.rule.two_state_base();
        let symmetries = rule.map(GridSymmetry::for_rule).unwrap_or_default();
        let axes = [Point::new(1, 0), Point::new(0, 1)];
        let keeps_rule = |isometry: &Isometry| {
            let is_same = |symmetry: &GridSymmetry| {
                axes.map(|axis| symmetry.map_point(axis)) == axes.map(|axis| isometry.apply(axis))
            };
            symmetries.iter().any(is_same)
        };
        Isometry::all().filter(keeps_rule).collect()
    }

    /// Returns the number of generations after which a part or a gun repeats.
    pub fn period(&self) -> Coord {
        self.phases.len() as Coord
    }

    /// Returns the cells of a part or a gun this many generations after it was placed, if nothing
    /// has hit it.
    pub(super) fn cells_after(&self, elapsed: Coord) -> &Cells {
        &self.phases[elapsed.rem_euclid(self.period()) as usize]
    }

    /// Returns every cell that a part or a gun has in any phase.
    pub(super) fn envelope(&self) -> Cells {
        (self.phases.iter()).fold(Cells::default(), |all, phase| all.union(phase))
    }

    /// Returns the bounding box of all the phases of a part or a gun.
    pub(super) fn area(&self) -> Rect {
        let bounds = self.phases.iter().filter_map(Cells::bounds);
        bounds.reduce(Rect::union).unwrap_or_default()
    }
}

/// Returns the live cells of a gun's board without the ships that are on these paths out of it.
fn without_fired_ships(board: &Board, paths: &[Path]) -> Cells {
    let generation = Coord::from(board.generation);
    let has_left =
        |path: &Path, ship: &Ship| ship.position_at(generation) >= *path.positions.start();
    let fired = paths
        .iter()
        .flat_map(|path| path.ships().take_while(|ship| has_left(path, ship)));
    board.cells.without(&Ship::combined_cells(
        &fired.collect::<Vec<_>>(),
        generation,
    ))
}
