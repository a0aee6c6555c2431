//! Finds the places on a board's paths where a part works, nearest to the pointer first.

use itertools::Itertools;

use super::fitter::{Fitter, Places, Trial};
use super::piece::Role;
use super::ports::Bench;
use super::refusal::Refusal;
use super::verdict::Verdict;
use super::ways::{Seat, Way};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::paths::{Effort, Path, PathEnd, Ship};

/// The longest wait, in generations, for the first ship to reach a place that is offered.
const MAX_WAIT: Coord = 8000;
/// The generations for which the board is run on at least, once that ship has arrived.
const SETTLING_TIME: Coord = 800;
/// The distance, in cells, that is added to that of a place for each ship in its way.
const COST_PER_SHIP_REMOVED: Coord = 3;
/// The distance, in cells, that is added to that of a place that is not on a stream.
const COST_OF_LONE_SHIP: Coord = 8;
/// The distance, in cells, from the start of a stream within which its gun is taken to lie.
const GUN_RADIUS: Coord = 32;

/// The limits of one search for places.
struct Search {
    /// The greatest distance along a path, in cells, from its cell nearest to the pointer.
    span: Coord,
    /// The number of places after which the search stops.
    max_places: usize,
    /// The most runs of the whole board that are spent on confirming places.
    max_trials: usize,
}

/// The search for the one place that a part snaps to.
const SNAP: Search = Search {
    span: 48,
    max_places: 1,
    max_trials: 4,
};
/// The search for all the places that the player can go through.
const LIST: Search = Search {
    span: 400,
    max_places: 16,
    max_trials: 40,
};

/// The paths that are close enough to the pointer for a part to snap to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    /// The greatest distance from the pointer to a path, in cells.
    pub distance: Coord,
    /// True if the paths of lone ships count, and not only streams.
    pub includes_lone_ships: bool,
}

impl Reach {
    /// True if a ship that counts has still to fly within reach of `pointer` along `path`, from
    /// `generation` on.
    pub fn includes(self, path: &Path, pointer: Point, generation: u64) -> bool {
        let nearest = nearest_position(path, pointer, generation).map(|at| path.lane.cell_at(at));
        let is_near = nearest.is_some_and(|cell| cell.chebyshev_distance(pointer) <= self.distance);
        is_near && (path.is_stream || self.includes_lone_ships)
    }
}

/// Returns the position nearest to `pointer` that the ships of `path` have still to pass at
/// `generation`, or `None` if they have all come to its end.
fn nearest_position(path: &Path, pointer: Point, generation: u64) -> Option<Coord> {
    let first = path.first_position_at(generation)?;
    let last = match path.is_open() {
        true => path
            .ships()
            .next()?
            .position_at(Coord::from(generation) + MAX_WAIT),
        false => *path.positions.end(),
    };
    Some(path.lane.position_beside(pointer).min(last).max(first))
}

/// True if, in a trial, a stream that the part has turned is eaten by the gun that fired it.
fn ends_at_own_gun(trial: &Trial) -> bool {
    let (paths, part) = (&trial.paths, trial.piece.area().grown(GUN_RADIUS / 4));
    paths.list.iter().any(|source| {
        let gun = Rect::cell(source.first_cell()).grown(GUN_RADIUS);
        let is_eaten_there =
            |path: &&Path| path.end == PathEnd::Eaten && gun.contains(path.last_cell());
        let returns = paths
            .downstream_of(source)
            .iter()
            .skip(1)
            .any(is_eaten_there);
        returns && source.is_stream && part.contains(source.last_cell())
    })
}

/// A place that a part may work in, before any run of the board.
struct Candidate {
    /// The index of the candidate's way.
    way: usize,
    /// The position on the way's path at which ships go into the part.
    position: Coord,
    seat: Seat,
    /// The square of the distance from the pointer, with the costs that make a place less welcome.
    cost: Coord,
}

impl Fitter {
    /// Returns the nearest place where the piece works, or the reason why there is none. Returns
    /// `None` if the piece is not a part, or no path is within `reach` of the pointer.
    pub fn snap(&self, pointer: Point, reach: Reach, control: &Control) -> Result<Option<Places>> {
        let is_near = |path: &&Path| reach.includes(path, pointer, self.board.generation);
        let paths = self.paths.list.iter().filter(is_near).collect_vec();
        if self.piece.role != Role::Part || paths.is_empty() {
            return Ok(None);
        }
        self.search(paths, pointer, &SNAP, control).map(Some)
    }

    /// Returns places on all the board's paths where the part works, nearest to `pointer` first.
    /// Those from which it sends ships into a crash, or back into their gun, are left out unless
    /// there are no others.
    pub(super) fn places_on_paths(&self, pointer: Point, control: &Control) -> Result<Places> {
        let places = self.search(self.paths.list.iter().collect(), pointer, &LIST, control)?;
        let is_clean = |trial: &Trial| {
            !trial.verdict.as_ref().is_some_and(Verdict::is_failure) && !ends_at_own_gun(trial)
        };
        Ok(places.map(|mut places| {
            if places.iter().any(is_clean) {
                places.retain(is_clean);
            }
            places
        }))
    }

    /// Returns the places on these paths where the part works, within the limits of `search`.
    fn search(
        &self,
        paths: Vec<&Path>,
        pointer: Point,
        search: &Search,
        control: &Control,
    ) -> Result<Places> {
        let ways = match self.ways_on(paths, pointer, control)? {
            Ok(ways) => ways,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let side = self.piece.area().longest_side();
        let mut places = Vec::new();
        // The way and the position of each place that was tried, and the distance around it, in
        // cells, within which another would be much the same.
        let mut tried: Vec<(usize, Coord, Coord)> = Vec::new();
        for candidate in self.candidates(&ways, pointer, search.span) {
            if places.len() == search.max_places || tried.len() == search.max_trials {
                break;
            }
            let Candidate {
                way,
                position,
                seat,
                ..
            } = candidate;
            let lane = &ways[way].path.lane;
            let is_repeat = |&(other, at, cells): &(usize, Coord, Coord)| {
                other == way && (at - position).abs() < lane.positions_in(cells)
            };
            if tried.iter().any(is_repeat) {
                continue;
            }
            let Some(before) = self.make_room(&seat, ways[way].path, control)? else {
                continue;
            };
            let effort = Effort::QUICK.reaching(seat.approach + SETTLING_TIME);
            let mut trial = self.try_pose(before, seat.pose, effort, control)?;
            trial.ships_removed = self.ships_to_remove(&seat).len();
            let works = trial.verdict.as_ref().is_some_and(Verdict::is_working_part);
            tried.push((way, position, if works { 2 * side + 8 } else { 4 }));
            places.extend(works.then_some(trial));
        }
        Ok(if places.is_empty() {
            Err(Refusal::NoRoom)
        } else {
            Ok(places)
        })
    }

    /// Returns the ways in which the part can take the ships of any of these paths. If there are
    /// none, the refusal is that for the path nearest to `pointer`.
    fn ways_on<'a>(
        &self,
        paths: Vec<&'a Path>,
        pointer: Point,
        control: &Control,
    ) -> Result<std::result::Result<Vec<Way<'a>>, Refusal>> {
        let distance = |path: &'a Path| {
            let nearest = nearest_position(path, pointer, self.board.generation)?;
            Some((path.lane.cell_at(nearest).chebyshev_distance(pointer), path))
        };
        let by_distance = paths
            .into_iter()
            .filter_map(distance)
            .sorted_by_key(|(distance, path)| (!path.is_stream, *distance));
        let bench = Bench::new(&self.piece, control)?;
        let (mut ways, mut refusal) = (Vec::new(), None);
        for (_, path) in by_distance {
            let found = match self.ports.get(&self.piece, &path.lane.kind, control)? {
                Some(ports) => Way::find_all(
                    &self.piece,
                    &ports,
                    path,
                    self.board.generation.into(),
                    &bench,
                )?,
                None => Err(Refusal::TooLarge),
            };
            match found {
                Ok(found) => ways.extend(found),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        Ok(if ways.is_empty() {
            Err(refusal.unwrap_or(Refusal::NoShips))
        } else {
            Ok(ways)
        })
    }

    /// Returns the places of these ways that lie within `span` cells of each path's nearest cell to
    /// `pointer`, the most welcome first.
    fn candidates(&self, ways: &[Way], pointer: Point, span: Coord) -> Vec<Candidate> {
        let now = self.board.generation;
        let mut candidates = Vec::new();
        for (index, way) in ways.iter().enumerate() {
            let (path, span) = (way.path, way.path.lane.positions_in(span));
            let nearest = nearest_position(path, pointer, now).unwrap_or_default();
            for position in nearest - span..=nearest + span {
                let cell = path.lane.cell_at(position);
                let is_on_path = nearest_position(path, cell, now) == Some(position);
                let Some(seat) = way.seat_at(position, now.into()).filter(|_| is_on_path) else {
                    continue;
                };
                let offset = way.anchor_at(position) - pointer;
                let removal = COST_PER_SHIP_REMOVED * seat.ships_in_the_way.len() as Coord;
                let penalty = removal + if path.is_stream { 0 } else { COST_OF_LONE_SHIP };
                let cost = offset.dot(offset).saturating_add(penalty * penalty);
                candidates.push(Candidate {
                    way: index,
                    position,
                    seat,
                    cost,
                });
            }
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        candidates
    }

    /// Returns those of the ships in a seat's way that are on the board.
    fn ships_to_remove<'a>(&self, seat: &'a Seat) -> Vec<&'a Ship> {
        let is_on_board =
            |ship: &&Ship| ship.is_in(&self.board.cells, self.board.generation.into());
        seat.ships_in_the_way.iter().filter(is_on_board).collect()
    }

    /// Returns the board without the ships in a seat's way, if the part then has room to wait there
    /// until its first ship arrives. This test is much cheaper than tracing the board.
    fn make_room(&self, seat: &Seat, path: &Path, control: &Control) -> Result<Option<Board>> {
        let now = Coord::from(self.board.generation);
        let removed = self.ships_to_remove(seat);
        let before = self
            .board
            .without(&Ship::combined_cells(removed.iter().copied(), now));
        let area = seat.envelope.bounds().unwrap_or_default();
        // A ship that the player has put in flight is not one of an endless supply.
        let is_blocked = (!removed.is_empty() && !path.is_stream)
            || !before.rule.topology.area().covers(area)
            || !seat.envelope.intersection(&before.cells).is_empty();
        if is_blocked {
            return Ok(None);
        }
        let part_at = |generation: Coord| {
            seat.pose.apply_to_cells(
                self.piece
                    .cells_after(Coord::from(seat.pose.phase) + generation - now),
            )
        };
        let start = before
            .overlaid(&before.with_cells(&part_at(now)))
            .for_lookahead();
        let mut simulation = Simulation::new(start, EngineConfig::default());
        simulation.advance((seat.approach - now) as u64, control)?;
        let cells = simulation.board().cells;
        let is_ready = seat.first_ship.is_in(&cells, seat.approach)
            && part_at(seat.approach).without(&cells).is_empty();
        Ok(is_ready.then_some(before))
    }
}
