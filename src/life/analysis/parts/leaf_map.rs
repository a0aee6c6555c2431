//! A set of cells as a hash table of its leaves.
//!
//! The search for parts reads small neighbourhoods all over a board. In a quadtree, each reading
//! would start with a walk from the root.

use foldhash::HashMap;

use crate::life::cells::{Bitmap, Cells, LEAF_LEVEL, LEAF_SIDE, within_leaf};
use crate::life::geometry::{Coord, Point};

/// The 64x64 leaves of a set of cells, by their column and row.
#[derive(Default)]
pub struct LeafMap<'a> {
    /// The top left cell of the leaf in column 0 and row 0.
    origin: Point,
    leaves: HashMap<(i64, i64), &'a Bitmap>,
}

impl<'a> LeafMap<'a> {
    /// Lists the leaves of `cells`.
    pub fn new(cells: &'a Cells) -> Self {
        let origin = cells.corner();
        let mut leaves = HashMap::default();
        cells.for_each_leaf(|corner, rows| {
            leaves.insert(leaf_index(corner - origin), rows);
        });
        Self { origin, leaves }
    }

    /// True if the cell at `point` is in the set.
    pub fn contains(&self, point: Point) -> bool {
        let offset = point - self.origin;
        let leaf = self.leaves.get(&leaf_index(offset));
        leaf.is_some_and(|rows| rows[within_leaf(offset.y)] >> within_leaf(offset.x) & 1 != 0)
    }

    /// Yields the top left cell of each leaf, in no particular order.
    pub fn corners(&self) -> impl Iterator<Item = Point> {
        let offset =
            |&(x, y): &(i64, i64)| Point::new(x.into(), y.into()).times(LEAF_SIDE as Coord);
        self.leaves.keys().map(move |key| self.origin + offset(key))
    }

    /// Returns `N` rows of 128 cells from `corner`, with the leftmost cell as the lowest bit.
    pub fn rows<const N: usize>(&self, corner: Point) -> [u128; N] {
        let offset = corner - self.origin;
        let (column, mut row) = leaf_index(offset);
        let (shift, mut skipped) = (within_leaf(offset.x), within_leaf(offset.y));
        let mut rows = [0; N];
        let mut filled = 0;
        while filled < N {
            for across in 0..2 + usize::from(shift > 0) {
                let Some(leaf) = self.leaves.get(&(column + across as i64, row)) else {
                    continue;
                };
                let left = (across << LEAF_LEVEL).saturating_sub(shift);
                let right = if across == 0 { shift } else { 0 };
                for (row, &bits) in rows[filled..].iter_mut().zip(&leaf[skipped..]) {
                    *row |= u128::from(bits >> right) << left;
                }
            }
            filled += LEAF_SIDE - skipped;
            skipped = 0;
            row += 1;
        }
        rows
    }
}

/// Returns the column and the row of the leaf that holds the cell at this offset from the origin.
fn leaf_index(offset: Point) -> (i64, i64) {
    let Point { x, y } = offset;
    ((x >> LEAF_LEVEL) as i64, (y >> LEAF_LEVEL) as i64)
}
