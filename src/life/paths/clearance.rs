//! Works out, for each lane, the position beyond which a ship can meet nothing.
//!
//! A ship could meet whatever has ever been seen beside its lane, or the ships of another lane
//! wherever those have been seen, or are flying on to. Time is left out of account, so the position
//! may be further on than it need be, but never too near.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::ship::Lane;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Topology;

/// The side of the squares by which the places of stationary and active cells are remembered.
const SQUARE_SIDE: Coord = 1 << SQUARE_LEVEL;
/// The base-2 logarithm of [`SQUARE_SIDE`].
const SQUARE_LEVEL: u32 = 4;
/// The position of a lane that no ship ever passes.
const NEVER: Coord = Coord::MAX;

/// The stretch of one lane on which its ships may still meet something.
#[derive(Clone, Copy)]
struct Stretch {
    /// The earliest position at which a ship has been seen.
    first: Coord,
    /// The furthest position at which a ship has been seen, or [`NEVER`] once one has escaped.
    furthest: Coord,
    /// The last position at which a ship could meet anything.
    last: Coord,
}

/// A record of the places where anything has been seen on a board, which tells whether a ship has
/// escaped from it all.
pub struct Clearance {
    topology: Topology,
    /// The distance that activity may reach, unseen, beyond the cells that were seen.
    margin: Coord,
    /// The squares in which any cell but a ship's has been seen, counted from the origin.
    squares: HashSet<Point>,
    stretches: HashMap<Lane, Stretch>,
    /// True if a lane's last position has moved since [`Self::take_changed`] was called.
    has_changed: bool,
}

impl Clearance {
    /// Creates an empty record for a board of this shape.
    pub fn new(topology: Topology, margin: Coord) -> Self {
        Self {
            topology,
            margin,
            squares: HashSet::default(),
            stretches: HashMap::default(),
            has_changed: false,
        }
    }

    /// True if a ship at `position` of a known lane is past everything that it could meet.
    pub fn is_clear(&self, lane: &Lane, position: Coord) -> bool {
        position > self.stretches[lane].last
    }

    /// True if [`Self::is_clear`] may have changed its answers since the last call of this.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Records that these cells have been alive or are walls, and were no part of a ship.
    pub fn add_obstacles(&mut self, cells: impl IntoIterator<Item = Point>) {
        let square_of = |cell: Point| Point::new(cell.x >> SQUARE_LEVEL, cell.y >> SQUARE_LEVEL);
        let squares = cells.into_iter().map(square_of).dedup();
        for square in squares.filter(|&square| self.squares.insert(square)) {
            for (lane, stretch) in &mut self.stretches {
                let last = last_beside_square(lane, square, self.margin);
                self.has_changed |= stretch.extend_to(last);
            }
        }
    }

    /// Records that a ship has been seen at `position` of `lane`.
    pub fn add_ship(&mut self, lane: &Lane, position: Coord) {
        let known = self.stretches.get(lane).copied();
        if known.is_some_and(|known| (known.first..=known.furthest).contains(&position)) {
            return;
        }
        let mut own = known.unwrap_or_else(|| self.stretch_past_obstacles(lane, position));
        own.first = own.first.min(position);
        own.furthest = own.furthest.max(position);
        for (other, theirs) in self.stretches.iter().filter(|&(other, _)| other != lane) {
            self.has_changed |= own.extend_to(last_beside_lane(lane, other, theirs, self.margin));
        }
        if own.furthest > own.last {
            own.furthest = NEVER;
        }
        for (other, theirs) in self
            .stretches
            .iter_mut()
            .filter(|(other, _)| *other != lane)
        {
            self.has_changed |= theirs.extend_to(last_beside_lane(other, lane, &own, self.margin));
        }
        self.stretches.insert(lane.clone(), own);
    }

    /// Returns the stretch of a new lane from `first` to the last obstacle or edge in its way.
    fn stretch_past_obstacles(&self, lane: &Lane, first: Coord) -> Stretch {
        let mut stretch = Stretch {
            first,
            furthest: first,
            last: first,
        };
        if self.topology.unbounded_part(lane.shift()) != lane.shift() {
            stretch.last = NEVER;
        }
        for &square in &self.squares {
            stretch.extend_to(last_beside_square(lane, square, self.margin));
        }
        stretch
    }
}

impl Stretch {
    /// Makes the stretch reach the position `last`, if one is given. Returns true if it grew.
    fn extend_to(&mut self, last: Option<Coord>) -> bool {
        let further = last.filter(|&last| last > self.last);
        self.last = further.unwrap_or(self.last);
        further.is_some()
    }
}

/// Returns the last position of `lane` at which a ship is within `margin` of one of the squares of
/// a [`Clearance`], or `None` if it never is.
fn last_beside_square(lane: &Lane, square: Point, margin: Coord) -> Option<Coord> {
    let area = Rect::at(square.times(SQUARE_SIDE), SQUARE_SIDE, SQUARE_SIDE);
    let reach = area.grown(margin + lane.kind.size());
    let (_, last) = lane.positions_beside(reach);
    lane.passes_through(reach).then_some(last)
}

/// Returns the last position of `lane` at which a ship could meet one that flies along the
/// `stretch` of the `other` lane, or `None` if there is no such position.
fn last_beside_lane(lane: &Lane, other: &Lane, stretch: &Stretch, margin: Coord) -> Option<Coord> {
    let width = lane.kind.size() + other.kind.size();
    if let Some((own, theirs)) = lane.crossing(other).zip(other.crossing(lane)) {
        // Lanes that cross at a shallow angle stay close to each other for longer.
        let (one, another) = (lane.shift(), other.shift());
        let reach = 2 * margin + width * (2 + (one.dot(another) / one.cross(another)).abs());
        let slack = other.positions_in(reach);
        let is_reached = theirs + slack >= stretch.first && theirs - slack <= stretch.furthest;
        return is_reached.then(|| own + lane.positions_in(reach));
    }
    let other_start = other.cell_at(stretch.first);
    let keep_pace = (lane.kind.velocity()).has_same_velocity(other.kind.velocity());
    if keep_pace || !lane.passes_through(Rect::cell(other_start).grown(width)) {
        None
    } else if lane.shift().dot(other.shift()) < 0 {
        Some(lane.position_beside(other_start) + lane.positions_in(width + margin))
    } else {
        Some(NEVER)
    }
}
