//! Finds the places on a board's paths where a part works, nearest to the pointer first.

use itertools::Itertools;

use super::fitter::{Fitter, Places, Trial};
use super::piece::Role;
use super::port_on_path::{PartOnPath, PortOnPath};
use super::ports::PortFinder;
use super::refusal::Refusal;
use super::verdict::Verdict;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::paths::{Effort, Path, PathEnd, Ship};

/// The longest wait, in generations, for the first ship to reach a place that is offered.
pub const MAX_WAIT: Coord = 8000;
/// The generations for which the board is run on at least, once that ship has arrived.
const SETTLING_TIME: Coord = 800;
/// The distance, in cells, that is added to that of a place for each ship in its way.
const COST_PER_SHIP_REMOVED: Coord = 3;
/// The distance, in cells, that is added to that of a place that is not on a stream.
const COST_OF_LONE_SHIP: Coord = 8;
/// The distance, in cells, that is added to that of a place in which a part that was picked up from
/// the board would be turned or flipped.
const COST_OF_TURNING: Coord = 5;
/// The distance, in cells, from the start of a stream within which its gun is taken to lie.
const GUN_RADIUS: Coord = 32;
/// The most cells by which a part in a puzzle slides along its path, to let its stream cross
/// another. Each cell changes the timing by up to 8 generations, so this covers the gap in a
/// period-60 stream.
const MAX_SLIDE: Coord = 3;
/// The number of quick tests of a place that may be spent for each full trial.
const ROOM_TESTS_PER_TRIAL: usize = 10;

/// The limits of one search for places.
struct Search {
    /// The greatest distance along a path, in cells, from its cell nearest to the pointer.
    span: Coord,
    /// The number of places after which the search stops.
    max_places: usize,
    /// The most runs of the whole board that are spent on confirming places.
    max_trials: usize,
    /// True if the part is held by one of its own cells, and should keep its orientation.
    is_picked_up: bool,
}

/// The search for the one place that a part snaps to.
const SNAP: Search = Search {
    span: 48,
    max_places: 1,
    max_trials: 4,
    is_picked_up: false,
};
/// The search for the place that a part snaps to after it was picked up from the board.
const SNAP_AGAIN: Search = Search {
    is_picked_up: true,
    ..SNAP
};
/// The search for all the places that the player can go through.
const LIST: Search = Search {
    span: 400,
    max_places: 16,
    max_trials: 40,
    is_picked_up: false,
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

/// True if, in a trial, a stream that starts at the part ends where it crosses another.
fn runs_into_a_stream(trial: &Trial) -> bool {
    let (paths, part) = (&trial.paths.list, trial.piece.area().grown(GUN_RADIUS / 4));
    let stopped = paths
        .iter()
        .filter(|path| !path.is_open() && path.end != PathEnd::Turns);
    let meet = |(own, other): (&Path, &Path)| {
        part.contains(own.first_cell())
            && own.lane.crossing(&other.lane).is_some()
            && own.last_cell().chebyshev_distance(other.last_cell()) <= GUN_RADIUS / 2
    };
    stopped.clone().cartesian_product(stopped).any(meet)
}

/// True if, in a trial, the first crash is far from the part. Its debris may wreck the part later,
/// but a puzzle may have several crashes to mend, and the player has to begin with one.
fn crashes_elsewhere_first(trial: &Trial) -> bool {
    let near = trial.piece.area().grown(GUN_RADIUS / 2);
    let crash = trial.paths.first_crash();
    crash.is_some_and(|(_, path)| !near.contains(path.last_cell()))
}

/// A place that a part may work in, before any run of the board.
struct Candidate {
    /// The index of the candidate's port.
    port: usize,
    /// The position on that port's path at which ships go into the part.
    position: Coord,
    placed: PartOnPath,
    /// The square of the distance from the pointer, with the costs that make a place less welcome.
    cost: Coord,
}

impl Fitter {
    /// Returns the nearest place where the piece works, or the reason why there is none. Returns
    /// `None` if the piece is not a part, or no path is within `reach` of the pointer.
    pub fn snap(&self, pointer: Point, reach: Reach, control: &Control) -> Result<Option<Places>> {
        self.search_within(reach, pointer, &SNAP, control)
    }

    /// Does the same as [`Self::snap`] for a part that was picked up from the board by the cell at
    /// its origin. The part stays where it was while the pointer does, and it keeps its orientation
    /// unless the pointer goes well across the path.
    pub fn snap_again(
        &self,
        pointer: Point,
        reach: Reach,
        control: &Control,
    ) -> Result<Option<Places>> {
        self.search_within(reach, pointer, &SNAP_AGAIN, control)
    }

    /// Searches the paths within `reach` of the pointer, if there are any and the piece is a part.
    fn search_within(
        &self,
        reach: Reach,
        pointer: Point,
        search: &Search,
        control: &Control,
    ) -> Result<Option<Places>> {
        let is_near = |path: &&Path| reach.includes(path, pointer, self.board.generation);
        let paths = self.paths.list.iter().filter(is_near).collect_vec();
        if self.piece.role != Role::Part || paths.is_empty() {
            return Ok(None);
        } else if let Some(refusal) = Refusal::for_board(&self.board) {
            return Ok(Some(Err(refusal)));
        }
        self.search(paths, pointer, search, control).map(Some)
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
        let ports_on_paths = match self.ports_on(paths, pointer, control)? {
            Ok(ports_on_paths) => ports_on_paths,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let side = self.piece.area().longest_side();
        let mut places = Vec::new();
        // The port and the position of each place that was tried, and the distance around it, in
        // cells, within which another would be much the same.
        let mut tried: Vec<(usize, Coord, Coord)> = Vec::new();
        let mut tests_of_room = 0..ROOM_TESTS_PER_TRIAL * search.max_trials;
        for candidate in self.candidates(&ports_on_paths, pointer, search) {
            if places.len() == search.max_places || tried.len() == search.max_trials {
                break;
            }
            let Candidate {
                port,
                position,
                placed,
                ..
            } = candidate;
            let lane = &ports_on_paths[port].path.lane;
            let is_repeat = |&(other, at, cells): &(usize, Coord, Coord)| {
                ports_on_paths[other].is_same_port(&ports_on_paths[port])
                    && (at - position).abs() < lane.positions_in(cells)
            };
            if tried.iter().any(is_repeat) {
                continue;
            }
            let Some(before) = self.make_room(&placed, ports_on_paths[port].path) else {
                continue;
            };
            if tests_of_room.next().is_none() {
                break;
            } else if !self.lasts_until_first_ship(&placed, &before, control)? {
                continue;
            }
            let effort = Effort::QUICK.reaching(placed.approach + SETTLING_TIME);
            let mut trial = self.try_pose(before, placed.pose, effort, control)?;
            trial.ships_removed = self.ships_to_remove(&placed).len();
            let works = trial.verdict.as_ref().is_some_and(Verdict::is_working_part)
                || (self.site.is_some() && crashes_elsewhere_first(&trial));
            tried.push((port, position, if works { 2 * side + 8 } else { 4 }));
            if works && self.site.is_some() && runs_into_a_stream(&trial) {
                let clear = self.slide_clear(&ports_on_paths[port], position, control)?;
                trial = clear.unwrap_or(trial);
            }
            places.extend(works.then_some(trial));
        }
        Ok(if places.is_empty() {
            Err(Refusal::NoRoom)
        } else {
            Ok(places)
        })
    }

    /// Returns the part's ports on any of these paths. If there are none, the refusal is that for
    /// the path nearest to `pointer`.
    fn ports_on<'a>(
        &self,
        paths: Vec<&'a Path>,
        pointer: Point,
        control: &Control,
    ) -> Result<std::result::Result<Vec<PortOnPath<'a>>, Refusal>> {
        let distance = |path: &'a Path| {
            let nearest = nearest_position(path, pointer, self.board.generation)?;
            Some((path.lane.cell_at(nearest).chebyshev_distance(pointer), path))
        };
        let by_distance = paths
            .into_iter()
            .filter_map(distance)
            .sorted_by_key(|(distance, path)| (!path.is_stream, *distance));
        let finder = PortFinder::new(&self.piece, control)?;
        let (mut ports_on_paths, mut refusal) = (Vec::new(), None);
        for (_, path) in by_distance {
            let found = match self.ports.get(&self.piece, &path.lane.kind, control)? {
                Some(ports) => PortOnPath::find_all(
                    &self.piece,
                    &ports,
                    path,
                    self.board.generation.into(),
                    &finder,
                )?,
                None => Err(Refusal::TooLarge),
            };
            match found {
                Ok(found) => ports_on_paths.extend(found),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        Ok(if ports_on_paths.is_empty() {
            Err(refusal.unwrap_or(Refusal::NoShips))
        } else {
            Ok(ports_on_paths)
        })
    }

    /// Returns the places of these ports that lie within the search's span of each path's nearest
    /// cell to `pointer`, the most welcome first.
    fn candidates(
        &self,
        ports_on_paths: &[PortOnPath],
        pointer: Point,
        search: &Search,
    ) -> Vec<Candidate> {
        let now = self.board.generation;
        let is_kept = |port: &&PortOnPath| search.is_picked_up && port.is_unturned();
        let kept = ports_on_paths.iter().find(is_kept);
        // The cell by which the part is held then follows the pointer, in place of its anchor.
        let pointer = pointer + kept.map_or(Point::ORIGIN, PortOnPath::anchor_in_part);
        let mut candidates = Vec::new();
        for (index, port) in ports_on_paths.iter().enumerate() {
            let (path, span) = (port.path, port.path.lane.positions_in(search.span));
            let nearest = nearest_position(path, pointer, now).unwrap_or_default();
            for position in nearest - span..=nearest + span {
                let cell = path.lane.cell_at(position);
                let is_on_path = nearest_position(path, cell, now) == Some(position);
                let Some(placed) = port.part_at(position, now.into()).filter(|_| is_on_path) else {
                    continue;
                };
                let offset = port.anchor_at(position) - pointer;
                let penalty = match kept {
                    Some(_) if port.is_unturned() => 0,
                    Some(_) => COST_OF_TURNING,
                    None => {
                        COST_PER_SHIP_REMOVED * placed.ships_in_the_way.len() as Coord
                            + if path.is_stream { 0 } else { COST_OF_LONE_SHIP }
                    }
                };
                let cost = offset.dot(offset).saturating_add(penalty * penalty);
                candidates.push(Candidate {
                    port: index,
                    position,
                    placed,
                    cost,
                });
            }
        }
        candidates.sort_by_key(|candidate| candidate.cost);
        candidates
    }

    /// Returns the place nearest to `position`, if there is one within a few cells, from which the
    /// part's stream passes through the gaps in any stream that it crosses. A puzzle is then about
    /// the route, and not about finding that cell.
    fn slide_clear(
        &self,
        port: &PortOnPath,
        position: Coord,
        control: &Control,
    ) -> Result<Option<Trial>> {
        for slide in (1..=MAX_SLIDE).flat_map(|cells| [cells, -cells]) {
            let Some(placed) = port.part_at(position + slide, self.board.generation.into()) else {
                continue;
            };
            let Some(before) = self.make_room(&placed, port.path) else {
                continue;
            };
            let effort = Effort::BRIEF.reaching(placed.approach + SETTLING_TIME);
            let trial = self.try_pose(before, placed.pose, effort, control)?;
            let is_clean = |verdict: &Verdict| verdict.is_working_part() && !verdict.is_failure();
            if trial.verdict.as_ref().is_some_and(is_clean) && !runs_into_a_stream(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Returns those of the ships in the part's way that are on the board.
    fn ships_to_remove<'a>(&self, placed: &'a PartOnPath) -> Vec<&'a Ship> {
        let is_on_board =
            |ship: &&Ship| ship.is_in(&self.board.cells, self.board.generation.into());
        placed.ships_in_the_way.iter().filter(is_on_board).collect()
    }

    /// Returns the board without the ships in the part's way, or `None` if something else is in its
    /// way.
    fn make_room(&self, placed: &PartOnPath, path: &Path) -> Option<Board> {
        let removed = self.ships_to_remove(placed);
        let now = Coord::from(self.board.generation);
        let before = self
            .board
            .without(&Ship::combined_cells(removed.iter().copied(), now));
        let area = placed.envelope.bounds().unwrap_or_default();
        // A ship that the player has put in flight is not one of an endless supply, and a puzzle's
        // ships must all stay.
        let may_remove = path.is_stream && self.site.is_none();
        let is_blocked = (!removed.is_empty() && !may_remove)
            || !self.allows(&placed.envelope)
            || !before.rule.topology.area().covers(area)
            || !placed.envelope.intersection(&before.cells).is_empty();
        (!is_blocked).then_some(before)
    }

    /// True if the part, once it is put on the board `before`, is whole when its first ship
    /// arrives. This test is much cheaper than tracing the board.
    fn lasts_until_first_ship(
        &self,
        placed: &PartOnPath,
        before: &Board,
        control: &Control,
    ) -> Result<bool> {
        let wait = placed.approach - Coord::from(before.generation);
        let part_after = |elapsed| {
            placed.pose.apply_to_cells(
                self.piece
                    .cells_after(Coord::from(placed.pose.phase) + elapsed),
            )
        };
        let start = before
            .overlaid(&before.with_cells(&part_after(0)))
            .for_lookahead();
        let cells = advance_board(&start, wait as u64, EngineConfig::default(), control)?.cells;
        Ok(placed.first_ship.is_in(&cells, placed.approach)
            && part_after(wait).without(&cells).is_empty())
    }
}
