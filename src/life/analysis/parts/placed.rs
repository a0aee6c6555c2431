//! A part at its place on a board, and parts counted by name.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::leaf_map::LeafMap;
use super::part::Part;
use crate::life::analysis::shape::{Point32, Shape};
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::text::{join_with_and, pluralise};

/// The orientation and the position of a part on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The rotation or reflection of the part about its origin.
    pub isometry: Isometry,
    /// The cell of the board at which the part's origin lies.
    pub origin: Point,
}

impl Pose {
    /// Returns the cell of the board at which a cell of the part lies.
    pub fn locate(self, cell: Point32) -> Point {
        self.isometry.apply(cell.to_point()) + self.origin
    }

    /// True if an island of the part is among `cells`, and no other cell touches it.
    pub fn has_island(self, island: &Shape, cells: &LeafMap) -> bool {
        let is_alive = |cell: Point32| cells.contains(self.locate(cell));
        let is_foreign = |cell: Point32| island.binary_search(&cell).is_err() && is_alive(cell);
        let is_touched = |cell: &Point32| {
            iproduct!(-1..=1, -1..=1).any(|(dx, dy)| is_foreign(cell.shifted(dx, dy)))
        };
        island.iter().all(|&cell| is_alive(cell)) && !island.iter().any(is_touched)
    }
}

/// A part at the place where it was found on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedPart {
    /// The part that this is a copy of.
    pub part: Arc<Part>,
    /// True if the part may be there by chance, as an eater 1 in ash is, and nothing shows that it
    /// is not. A census then counts its objects, and not the part.
    pub is_ordinary_object: bool,
    /// The part's orientation and position.
    pub(super) pose: Pose,
    /// The phase that the part has at each generation that is a multiple of its period.
    pub(super) phase_offset: u64,
}

impl PlacedPart {
    /// Returns a part that has this pose, and is in this phase at this generation.
    pub(super) fn new(part: Arc<Part>, pose: Pose, phase: u64, generation: u64) -> Self {
        let period = part.period();
        Self {
            part,
            is_ordinary_object: false,
            pose,
            phase_offset: (phase + period - generation % period) % period,
        }
    }

    /// Returns the bounding box of all the part's phases.
    pub fn area(&self) -> Rect {
        let Pose { isometry, origin } = self.pose;
        isometry.apply_to_rect(self.part.bounds).shifted(origin)
    }

    /// Returns the cells that the part has at any generation if nothing is passing through it. A
    /// gun's lack the ships that have left it.
    pub fn cells_at(&self, generation: u64) -> Cells {
        self.points_at(generation).collect()
    }

    /// Yields the cells of [`Self::cells_at`], in no particular order.
    pub(super) fn points_at(&self, generation: u64) -> impl Iterator<Item = Point> {
        let cells = self.islands_at(generation).iter().flatten();
        cells.map(|&cell| self.pose.locate(cell))
    }

    /// True if `cells` hold all that the part has at this generation, and no other cell touches it.
    pub(super) fn is_whole(&self, cells: &LeafMap, generation: u64) -> bool {
        let mut islands = self.islands_at(generation).iter();
        islands.all(|island| self.pose.has_island(island, cells))
    }

    /// Returns the distance from `cell` to the nearest cell that the part has at this generation.
    pub(super) fn distance_to(&self, cell: Point, generation: u64) -> Option<Coord> {
        let cells = self.points_at(generation);
        cells.map(|own| own.chebyshev_distance(cell)).min()
    }

    /// Returns the islands of the phase that the part has at this generation.
    pub(super) fn islands_at(&self, generation: u64) -> &[Shape] {
        let period = self.part.period();
        &self.part.phases[((generation % period + self.phase_offset) % period) as usize]
    }
}

/// The copies of one part on a board.
#[derive(Clone, Debug, PartialEq)]
pub struct PartTally {
    /// The part.
    pub part: Arc<Part>,
    /// The bounding box of each copy.
    pub areas: Vec<Rect>,
}

impl PartTally {
    /// Counts parts by their nouns. Guns come first, and then the largest parts.
    pub(super) fn count<'a>(parts: impl Iterator<Item = &'a PlacedPart>) -> Vec<Self> {
        let by_noun = parts.into_group_map_by(|placed| placed.part.noun());
        let tallies = by_noun.into_values().map(|copies| Self {
            part: copies[0].part.clone(),
            areas: copies.iter().map(|placed| placed.area()).collect(),
        });
        let order =
            |Self { part, .. }: &Self| (part.output.0.is_empty(), Reverse(part.size), part.noun());
        tallies.sorted_by_key(order).collect()
    }

    /// Lists tallies in words, as in "1 Gosper glider gun and 2 Snarks".
    pub fn summary(tallies: &[Self]) -> String {
        let phrase = |tally: &Self| pluralise(tally.areas.len() as u128, &tally.part.noun());
        join_with_and(&tallies.iter().map(phrase).collect_vec())
    }
}
