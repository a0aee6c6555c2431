//! Sorts a board's groups into *bodies*, which repeat when alone, and *turmoil*, which is the rest.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::cycle::period_within;
use super::groups::{groups, reading_order};
use super::orbit::Orbit;
use super::shape::{Shape, shape_of};
use super::stepper::Stepper;
use super::velocity::Kind;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{Engine, EngineConfig, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// A ship that lacks only its sparks stays below this many times its cells...
const MAX_SHIP_SWELLING: usize = 4;
/// ...plus this many. Turmoil is common, so it pays to drop it as soon as it passes that.
const MAX_EXTRA_SHIP_CELLS: usize = 50;
/// Turmoil that is spread wider than this is not tried as one ship.
const MAX_SHIP_SIDE: Coord = 256;
/// How far from the rest of such a ship its blocks may lie.
const MAX_TRAIL: Coord = 24;
/// A smaller group is quicker to step cell by cell than to load into an engine.
const MIN_CELLS_FOR_ENGINE: usize = 60;

/// How hard to look for bodies.
#[derive(Clone, Copy)]
pub struct BodyLimits {
    /// The longest period, and how long the groups are known to stay apart.
    pub horizon: u64,
    /// Larger groups are taken for turmoil without being tried.
    pub max_cells: usize,
    /// Set when the only question is whether there is any turmoil at all.
    pub stops_at_turmoil: bool,
}

/// One copy of an orbit on the board.
#[derive(Clone, Copy)]
pub struct Body {
    /// An index into [`Bodies::orbits`].
    pub orbit: usize,
    /// Its first cell in reading order, from which the orbit's cells are counted.
    pub origin: Point,
}

/// All that is on a board, sorted by whether it repeats.
#[derive(Default)]
pub struct Bodies {
    /// Each distinct shape once, since ash is mostly copies of a few.
    pub orbits: Vec<Orbit>,
    /// Where the copies are.
    pub placed: Vec<Body>,
    /// The cells of the groups that do not repeat.
    pub turmoil: Vec<Point>,
}

impl Bodies {
    /// Sorts the groups of an open board.
    pub fn of(
        board: &Board,
        limits: BodyLimits,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        let groups = groups(board, limits.horizon, config, control)?;
        Self::among(groups, board, limits, config, control)
    }

    /// Sorts these groups of the board, which stay apart from all else for the horizon.
    pub fn among(
        mut groups: Vec<Vec<Point>>,
        board: &Board,
        limits: BodyLimits,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        // Turmoil is in the largest groups, and a ship comes before its sparks.
        groups.sort_by_key(|group| Reverse(group.len()));

        let mut sorter = GroupSorter::new(board, limits)?;
        for group in groups {
            control.check()?;
            sorter.sort(group, config, control)?;
            if limits.stops_at_turmoil && !sorter.bodies.turmoil.is_empty() {
                return Ok(sorter.bodies);
            }
        }
        if limits.stops_at_turmoil {
            // A spark that never turned up as a group of its own was part of something else.
            sorter.bodies.turmoil.extend(sorter.sparks);
        } else {
            sorter.try_turmoil_as_one(config, control)?;
        }
        Ok(sorter.bodies)
    }
}

/// What is known part of the way through a board's groups.
struct GroupSorter<'a> {
    board: &'a Board,
    stepper: Stepper,
    horizon: usize,
    max_cells: usize,
    bodies: Bodies,
    /// The orbit of each shape that is known to repeat.
    known: HashMap<Shape, usize>,
    /// Cells that a ship has claimed from groups that are still to come.
    sparks: HashSet<Point>,
}

impl<'a> GroupSorter<'a> {
    fn new(board: &'a Board, limits: BodyLimits) -> Result<Self> {
        Ok(Self {
            board,
            stepper: Stepper::on(board)?,
            horizon: limits.horizon as usize,
            max_cells: limits.max_cells,
            bodies: Bodies::default(),
            known: HashMap::default(),
            sparks: HashSet::default(),
        })
    }

    fn sort(
        &mut self,
        mut group: Vec<Point>,
        config: EngineConfig,
        control: &Control,
    ) -> Result<()> {
        let size = group.len();
        group.retain(|cell| !self.sparks.remove(cell));
        let is_worth_trying = group.len() == size
            && size <= self.max_cells
            && self.may_repeat(&group, config, control)?;
        if is_worth_trying
            && let Some(body) = self
                .as_body(&group)
                .or_else(|| self.as_ship_with_sparks(&group))
        {
            self.bodies.placed.push(body);
        } else {
            self.bodies.turmoil.extend(group);
        }
        Ok(())
    }

    /// A slow ship may lay blocks that last for longer than its period before it clears them away.
    /// Those pass for bodies, and the rest of it for turmoil, unless they are all tried together.
    fn try_turmoil_as_one(&mut self, config: EngineConfig, control: &Control) -> Result<()> {
        let Bodies {
            orbits,
            placed,
            turmoil,
        } = &self.bodies;
        let bounds = turmoil
            .iter()
            .map(|&cell| Rect::cell(cell))
            .reduce(Rect::union);
        let Some(bounds) = bounds.filter(|bounds| bounds.longest_side() <= MAX_SHIP_SIDE) else {
            return Ok(());
        };
        let is_near = |body: &Body| bounds.grown(MAX_TRAIL).contains(body.origin);
        let mut cells = turmoil.clone();
        for body in placed.iter().filter(|body| is_near(body)) {
            cells.extend(orbits[body.orbit].cells_after(0, body.origin));
        }
        cells.sort_by_key(|&cell| reading_order(cell));
        if cells.len() <= self.max_cells
            && self.may_repeat(&cells, config, control)?
            && let Some(whole) = self.as_body(&cells)
        {
            self.bodies.placed.retain(|body| !is_near(body));
            self.bodies.placed.push(whole);
            self.bodies.turmoil.clear();
        }
        Ok(())
    }

    /// Rules out a large group that is not repeating even a horizon later. An engine shows that
    /// much sooner than the stepper would.
    fn may_repeat(&self, group: &[Point], config: EngineConfig, control: &Control) -> Result<bool> {
        if group.len() < MIN_CELLS_FOR_ENGINE || self.known.contains_key(&shape_of(group)) {
            return Ok(true);
        }
        let alone = Board {
            cells: group.iter().map(|&cell| cell - group[0]).collect(),
            ..self.board.restarted()
        };
        let horizon = self.horizon as u64;
        let config = config.with_engine(Engine::Tiles);
        let silent = &control.silent();
        let later = advanced(&alone, horizon.next_multiple_of(2), config, silent)?;
        Ok(period_within(&later, None, horizon, config, silent)?.is_some())
    }

    /// The body that these cells are, if they repeat.
    fn as_body(&mut self, cells: &[Point]) -> Option<Body> {
        let origin = cells[0];
        let shape = shape_of(cells);
        if let Some(&orbit) = self.known.get(&shape) {
            return Some(Body { orbit, origin });
        }
        let found = self.stepper.orbit(shape.clone(), self.horizon)?;
        let orbit = self.bodies.orbits.len();
        self.bodies.orbits.push(found);
        self.known.insert(shape, orbit);
        Some(Body { orbit, origin })
    }

    /// Some ships shed sparks that die without touching them again, and so form groups of their
    /// own. If this group becomes a ship whose present phase is all on the board, that is the body.
    fn as_ship_with_sparks(&mut self, group: &[Point]) -> Option<Body> {
        let whole = self.present_phase_of_ship(group)?;
        let holds = |cell: &Point| {
            let place =
                whole.binary_search_by_key(&reading_order(*cell), |&own| reading_order(own));
            place.is_ok()
        };
        let is_on_board = |cell: &Point| self.board.cells.contains(*cell);
        if !group.iter().all(holds) || !whole.iter().all(is_on_board) {
            return None;
        }
        let body = self.as_body(&whole)?;
        let own: HashSet<_> = group.iter().collect();
        self.sparks
            .extend(whole.iter().filter(|cell| !own.contains(cell)));
        Some(body)
    }

    /// If the group becomes a ship, the cells that the ship would have now had it always been one.
    fn present_phase_of_ship(&self, group: &[Point]) -> Option<Vec<Point>> {
        // After an even number of steps, a strobing rule is back in the stepper's phase.
        let ahead = self.horizon.next_multiple_of(2);
        let max_cells = MAX_SHIP_SWELLING * group.len() + MAX_EXTRA_SHIP_CELLS;
        let mut shape = shape_of(group);
        for elapsed in 0..ahead {
            shape = self.stepper.step(&shape, elapsed);
            if shape.is_empty() || shape.len() >= max_cells {
                return None;
            }
        }
        let orbit = self.stepper.orbit(shape, self.horizon)?;
        if orbit.kind() != Kind::Ship {
            return None;
        }
        Some(orbit.cells_after(-(ahead as Coord), group[0]).collect())
    }
}
