//! Sorts a board's groups into those that repeat when alone, and the rest.

use foldhash::{HashMap, HashSet};

use super::groups::groups;
use super::orbit::{Kind, Orbit, Shape, Stepper, point, shape};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};

#[derive(Clone, Copy)]
pub struct Search {
    /// The longest period, and how long the groups are known to stay apart.
    pub horizon: u64,
    /// Larger groups are taken for turmoil without being tried.
    pub max_cells: usize,
    pub stops_at_turmoil: bool,
}

#[derive(Default)]
pub struct Bodies {
    /// Each distinct shape once.
    pub orbits: Vec<Orbit>,
    /// An index into `orbits`, and the first cell of that copy.
    pub placed: Vec<(usize, Point)>,
    pub turmoil: Vec<Point>,
}

impl Bodies {
    pub fn of(
        board: &Board,
        search: Search,
        limits: EngineConfig,
        control: &Control,
    ) -> Result<Self> {
        let mut groups = groups(board, search.horizon, limits, control)?;
        // Turmoil is in the largest groups, and a ship comes before its sparks.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let (stepper, horizon) = (
            Stepper::new(board.rule, board.generation),
            search.horizon as usize,
        );
        let (mut bodies, mut known, mut sparks) = (
            Self::default(),
            HashMap::<Shape, usize>::default(),
            HashSet::<Point>::default(),
        );
        for mut group in groups {
            control.check()?;
            let size = group.len();
            group.retain(|cell| !sparks.remove(cell));
            let mut find = |cells: &[Point]| {
                let shape = shape(cells);
                if !known.contains_key(&shape) {
                    bodies.orbits.push(stepper.orbit(shape.clone(), horizon)?);
                    known.insert(shape.clone(), bodies.orbits.len() - 1);
                }
                Some((known[&shape], cells[0]))
            };
            let found = (group.len() == size && size <= search.max_cells).then(|| {
                find(&group).or_else(|| {
                    let whole = with_sparks(&group, board, &stepper, horizon)?;
                    let found = find(&whole)?;
                    let own: HashSet<_> = group.iter().collect();
                    sparks.extend(whole.iter().filter(|cell| !own.contains(cell)));
                    Some(found)
                })
            });
            match found.flatten() {
                Some(body) => bodies.placed.push(body),
                None => bodies.turmoil.extend(group),
            }
            if search.stops_at_turmoil && !bodies.turmoil.is_empty() {
                return Ok(bodies);
            }
        }
        // A spark that never turned up as a group of its own was part of something else.
        bodies
            .turmoil
            .extend(sparks.into_iter().filter(|_| search.stops_at_turmoil));
        Ok(bodies)
    }
}

/// Some ships shed sparks that die without touching them again, and so form groups of their own.
/// If this group becomes a ship, and that ship's present phase is all on the board, gives that phase.
fn with_sparks(
    group: &[Point],
    board: &Board,
    stepper: &Stepper,
    horizon: usize,
) -> Option<Vec<Point>> {
    // Even, for the sake of strobing rules.
    let ahead = horizon.next_multiple_of(2);
    let step = |shape: Shape, elapsed| {
        Some(stepper.step(&shape, elapsed))
            .filter(|next| (1..4 * group.len() + 50).contains(&next.len()))
    };
    let ship = stepper
        .orbit((0..ahead).try_fold(shape(group), step)?, horizon)
        .filter(|orbit| orbit.kind() == Kind::Ship)?;
    let (phase, travelled) = ship.after(-(ahead as Coord));
    let whole: Vec<_> = phase
        .iter()
        .map(|&spot| point(spot) + travelled + group[0])
        .collect();
    let holds = |cell: &Point| {
        whole
            .binary_search_by_key(&(cell.y, cell.x), |own| (own.y, own.x))
            .is_ok()
    };
    (group.iter().all(holds) && whole.iter().all(|&cell| board.cells.contains(cell)))
        .then_some(whole)
}
