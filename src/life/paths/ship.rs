//! A spaceship in flight, as arithmetic: its [`ShipKind`], its [`Lane`] and its timing.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;

use crate::life::analysis::{Orbit, Point32, Shape, Species, Velocity};
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Isometry, Point, Rect};

/// A spaceship in one orientation, such as a glider that heads south-east.
#[derive(Debug)]
pub struct ShipKind {
    /// The ship's name and apgcode, which all its orientations share.
    pub species: Arc<Species>,
    /// The ship's phases. The first is the one whose cells sort lowest, and its first cell is the
    /// origin, so equal ships have equal orbits in whatever phase they were found.
    pub orbit: Orbit,
    /// A box that holds the ship in every phase, if it moves at the ship's velocity.
    bounds: Rect,
}

impl PartialEq for ShipKind {
    fn eq(&self, other: &Self) -> bool {
        self.orbit.phases[0] == other.orbit.phases[0]
    }
}

impl Eq for ShipKind {}

impl Hash for ShipKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.orbit.phases[0].hash(state);
    }
}

impl ShipKind {
    /// Returns the ship's period, with its displacement in one period.
    pub fn velocity(&self) -> Velocity {
        self.orbit.velocity()
    }

    /// Returns the longer side of a box that holds the ship in every phase.
    pub fn size(&self) -> Coord {
        self.bounds.longest_side()
    }
}

/// The colour of a glider's lane. Lanes side by side alternate in colour, as the diagonals of a
/// chessboard do. A reflector either always keeps the colour or always changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneColour {
    /// One of the two colours.
    Even,
    /// The other colour.
    Odd,
}

/// The line along which ships of one kind can follow each other, cell for cell.
///
/// A *position* on a lane counts whole periods of the ship. At position `n` the ship is in its
/// first phase, `n` displacements from where it is at position 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lane {
    /// The ships that fly on the lane.
    pub kind: Arc<ShipKind>,
    /// The origin of the ship's orbit at position 0, which is the position nearest to `(0, 0)`.
    origin: Point,
}

impl Lane {
    /// Returns the displacement from one position to the next.
    pub fn shift(&self) -> Point {
        self.kind.orbit.shift
    }

    /// Returns the generations that a ship takes from one position to the next.
    pub fn period(&self) -> Coord {
        self.kind.orbit.period().into()
    }

    /// Returns the origin of a ship's orbit at `position`.
    pub fn origin_at(&self, position: Coord) -> Point {
        self.origin + self.shift().times(position)
    }

    /// Returns a box that holds a ship on its way from `position` to the next.
    pub fn bounds_at(&self, position: Coord) -> Rect {
        let here = self.kind.bounds.shifted(self.origin_at(position));
        here.union(here.shifted(self.shift()))
    }

    /// Returns the cell in the middle of a ship at `position`. A path is drawn through these cells.
    pub fn cell_at(&self, position: Coord) -> Point {
        self.origin_at(position) + self.kind.bounds.centre()
    }

    /// Returns the position at which a ship's middle comes nearest to `cell`, rounded down.
    pub fn position_beside(&self, cell: Point) -> Coord {
        (cell - self.cell_at(0)).whole_steps_along(self.shift())
    }

    /// Returns the first and the last position at which a ship is level with any cell of `area`.
    pub fn positions_beside(&self, area: Rect) -> (Coord, Coord) {
        let mut positions = area
            .corner_cells()
            .map(|corner| self.position_beside(corner));
        positions.sort_unstable();
        (positions[0], positions[3])
    }

    /// Returns the number of positions that cover at least this many cells.
    pub fn positions_in(&self, cells: Coord) -> Coord {
        let stride = self.shift().chebyshev_distance(Point::ORIGIN);
        (cells + stride - 1) / stride
    }

    /// Returns a number whose sign tells on which side of the lane `cell` lies, and which grows
    /// with the distance from the lane.
    pub fn side_of(&self, cell: Point) -> Coord {
        self.shift().cross(cell - self.cell_at(0))
    }

    /// True if the line through the middle of the lane's ships passes through `area`.
    pub fn passes_through(&self, area: Rect) -> bool {
        let sides = area.corner_cells().map(|corner| self.side_of(corner));
        sides.iter().any(|&side| side <= 0) && sides.iter().any(|&side| side >= 0)
    }

    /// Returns the colour of the lane, which means something only for gliders.
    pub fn colour(&self) -> LaneColour {
        // Over a whole period, a glider's cells lie evenly about a line between two diagonals.
        let ship = self.ship(0);
        let cells = (0..self.period()).flat_map(|generation| ship.cells_at(generation));
        let sides = Vec::from_iter(cells.map(|cell| self.shift().cross(cell)));
        match sides.iter().sum::<Coord>().div_euclid(sides.len() as Coord) % 2 {
            0 => LaneColour::Even,
            _ => LaneColour::Odd,
        }
    }

    /// Returns the position at which this lane crosses `other`, or `None` if they are parallel.
    pub fn crossing(&self, other: &Self) -> Option<Coord> {
        let angle = self.shift().cross(other.shift());
        let offset = other.cell_at(0) - self.cell_at(0);
        offset.cross(other.shift()).checked_div(angle)
    }

    /// Returns the ship of this lane that is at position 0 in the generation `timing`.
    pub fn ship(&self, timing: Coord) -> Ship {
        let lane = self.clone();
        Ship { lane, timing }
    }
}

/// One spaceship, whose cells follow for any generation as long as nothing hits it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ship {
    /// The lane that the ship flies along.
    pub lane: Lane,
    /// The generation in which the ship is at position 0, or would be if it came from that far. Of
    /// two ships on a lane, the one with the greater timing is behind.
    pub timing: Coord,
}

impl Ship {
    /// Returns the ship of `kind` whose first phase has its origin at `origin` in `generation`.
    pub fn new(kind: Arc<ShipKind>, origin: Point, generation: Coord) -> Self {
        let position = origin.whole_steps_along(kind.orbit.shift);
        let origin = origin - kind.orbit.shift.times(position);
        let lane = Lane { kind, origin };
        let timing = generation - position * lane.period();
        Self { lane, timing }
    }

    /// Returns the ship that goes through `orbit` from generation 0.
    pub fn from_orbit(orbit: &Orbit, species: Arc<Species>) -> Self {
        let cells_after = |elapsed| orbit.cells_after(elapsed, Point::ORIGIN);
        let shape_after = |elapsed, origin: Point| -> Shape {
            let offsets = cells_after(elapsed).map(|cell| cell - origin);
            offsets.map(Point32::from_point).collect()
        };
        let first_cell = |elapsed| cells_after(elapsed).next().unwrap_or_default();
        let period = Coord::from(orbit.period());
        let lowest = (0..period).min_by_key(|&phase| shape_after(phase, first_cell(phase)));
        let start = lowest.unwrap_or_default();
        let origin = first_cell(start);
        let phases = (start..start + period).map(|elapsed| shape_after(elapsed, origin));
        let orbit = Orbit {
            phases: phases.collect(),
            shift: orbit.shift,
        };
        let kind = ShipKind {
            species,
            bounds: orbit.moving_bounds(),
            orbit,
        };
        Self::new(kind.into(), origin, start)
    }

    /// Returns this ship moved by an offset.
    pub fn shifted(&self, by: Point) -> Self {
        Self::new(self.lane.kind.clone(), self.lane.origin + by, self.timing)
    }

    /// Returns the ship that passes each place this many generations after this one.
    pub fn delayed(&self, generations: Coord) -> Self {
        self.lane.ship(self.timing + generations)
    }

    /// Returns this ship rotated or reflected about the origin.
    pub fn transformed(&self, isometry: Isometry) -> Self {
        let ShipKind { species, orbit, .. } = &*self.lane.kind;
        let transform = |cell: &Point32| Point32::from_point(isometry.apply(cell.to_point()));
        let phase = |cells: &Shape| cells.iter().map(transform).sorted().collect();
        let orbit = Orbit {
            phases: orbit.phases.iter().map(phase).collect(),
            shift: isometry.apply(orbit.shift),
        };
        let at_origin = Self::from_orbit(&orbit, species.clone());
        let in_place = at_origin.shifted(isometry.apply(self.lane.origin));
        in_place.delayed(self.timing)
    }

    /// Returns the last position that the ship has reached by `generation`.
    pub fn position_at(&self, generation: Coord) -> Coord {
        (generation - self.timing).div_euclid(self.lane.period())
    }

    /// Returns the generation in which the ship reaches `position`.
    pub fn arrival_at(&self, position: Coord) -> Coord {
        self.timing + position * self.lane.period()
    }

    /// Returns the cell in the middle of the ship at `generation`.
    pub fn middle_at(&self, generation: Coord) -> Point {
        self.lane.cell_at(self.position_at(generation))
    }

    /// Yields the ship's cells at `generation`, in reading order.
    pub fn cells_at(&self, generation: Coord) -> impl Iterator<Item = Point> {
        let Lane { kind, origin } = &self.lane;
        kind.orbit.cells_after(generation - self.timing, *origin)
    }

    /// True if `cells`, which are of `generation`, have this ship and nothing else in its box.
    pub fn is_in(&self, cells: &Cells, generation: Coord) -> bool {
        let own = || self.cells_at(generation);
        let bounds = Rect::bounding(own()).unwrap_or_default();
        let count_alive = || bounds.cells().filter(|&cell| cells.contains(cell)).count();
        own().all(|cell| cells.contains(cell)) && count_alive() == own().count()
    }

    /// Returns the cells that all these ships have at `generation`.
    pub fn combined_cells<'a>(
        ships: impl IntoIterator<Item = &'a Self>,
        generation: Coord,
    ) -> Cells {
        let cells = |ship: &'a Self| ship.cells_at(generation);
        ships.into_iter().flat_map(cells).collect()
    }
}
