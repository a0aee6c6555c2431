//! A set of live cells: the one form in which boards pass between files, engines, history and the screen.
//!
//! It is an immutable quadtree with 64x64 bitmaps for leaves. A clone is a pointer copy and an edit
//! rebuilds one path, so undo is cheap and any thread can keep a board while the game moves on.
//! Equal parts may be one node, which is how a trillion cells of a regular pattern fit in memory;
//! every operation remembers its result for a node, and so costs by distinct nodes and not by area.
//! The root may sit anywhere, which makes moving free.

mod builder;
mod edit;
mod fingerprint;
mod ledger;
mod raster;
#[cfg(test)]
mod tests;
mod tree;

pub use builder::Builder;
pub use ledger::Ledger;
pub use raster::Viewport;
pub use tree::{Bitmap, LEAF_LEVEL, LEAF_SIDE, NodeId, Tree, child_offset};

use super::geometry::{Coord, Point, Rect};

#[derive(Clone, Debug)]
pub struct Cells {
    tree: Tree,
    level: u32,
    corner: Point,
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            tree: Tree::Empty,
            level: LEAF_LEVEL,
            corner: Point::ORIGIN,
        }
    }
}

/// Live cells side by side in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub start: Point,
    pub length: Coord,
}

impl Cells {
    pub fn from_tree(mut tree: Tree, mut level: u32, mut corner: Point) -> Self {
        if tree.is_empty() {
            return Self::default();
        }
        loop {
            let mut occupied = (0..4).filter(|&quadrant| !tree.children()[quadrant].is_empty());
            let (Some(only), None) = (occupied.next(), occupied.next()) else {
                break;
            };
            corner = corner + child_offset(level, only);
            tree = tree.children()[only].clone();
            level -= 1;
        }
        Self {
            tree,
            level,
            corner,
        }
    }

    /// The root, its level and its top left cell.
    pub fn root(&self) -> (&Tree, u32, Point) {
        (&self.tree, self.level, self.corner)
    }

    pub fn is_empty(&self) -> bool {
        self.tree.is_empty()
    }

    pub fn population(&self) -> u128 {
        self.tree.population()
    }

    /// How many 64x64 squares hold a live cell.
    pub fn leaves(&self) -> u64 {
        self.tree.leaves()
    }

    pub fn bounds(&self) -> Option<Rect> {
        Some(self.tree.bounds()?.shifted(self.corner))
    }

    /// Whether the two are clones of one value: a comparison that costs nothing.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        self.tree.id() == other.tree.id() && self.corner == other.corner
    }

    pub fn shifted(&self, by: Point) -> Self {
        Self {
            corner: self.corner + by,
            ..self.clone()
        }
    }

    /// Moved so that its bounds start at the origin.
    pub fn at_origin(&self) -> Self {
        self.shifted(-self.bounds().unwrap_or_default().corner())
    }

    pub fn contains(&self, point: Point) -> bool {
        let Point { x, y } = point - self.corner;
        let leaf = self.node_at(Point::new(x >> LEAF_LEVEL, y >> LEAF_LEVEL), LEAF_LEVEL);
        leaf.rows()[(y & 63) as usize] >> (x & 63) & 1 != 0
    }

    /// The square at `index` in the grid of squares of `level` that starts at the root's corner.
    fn node_at(&self, index: Point, level: u32) -> Tree {
        let depth = self.level.saturating_sub(level);
        if index.x >> depth != 0 || index.y >> depth != 0 {
            return Tree::Empty;
        }
        let quadrant = |bit: u32| ((index.x >> bit & 1) + 2 * (index.y >> bit & 1)) as usize;
        let node = (0..depth)
            .rev()
            .fold(&self.tree, |node, bit| &node.children()[quadrant(bit)])
            .clone();
        (self.level + 1..=level).fold(node, |node, up| {
            Tree::branch(up, [node, Tree::Empty, Tree::Empty, Tree::Empty])
        })
    }

    /// Visits every occupied 64x64 square with its corner. Check [`Self::leaves`] first: there may be 2^100.
    pub fn for_each_leaf<'a>(&'a self, mut visit: impl FnMut(Point, &'a Bitmap)) {
        fn walk<'a>(
            tree: &'a Tree,
            level: u32,
            corner: Point,
            visit: &mut impl FnMut(Point, &'a Bitmap),
        ) {
            match tree {
                Tree::Empty => {}
                Tree::Leaf(leaf) => visit(corner, &leaf.rows),
                Tree::Branch(branch) => {
                    for (quadrant, child) in branch.children.iter().enumerate() {
                        walk(
                            child,
                            level - 1,
                            corner + child_offset(level, quadrant),
                            visit,
                        );
                    }
                }
            }
        }
        walk(&self.tree, self.level, self.corner, &mut visit);
    }

    /// Visits every run in reading order, until `visit` fails.
    pub fn try_for_each_run<E>(
        &self,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut leaves = Vec::new();
        self.for_each_leaf(|corner, rows| leaves.push((corner, rows)));
        leaves.sort_unstable_by_key(|(corner, _)| (corner.y, corner.x));
        let mut open: Option<Run> = None;
        for band in leaves.chunk_by(|one, other| one.0.y == other.0.y) {
            for (y, (corner, rows)) in
                (0..LEAF_SIDE).flat_map(|y| band.iter().map(move |leaf| (y, leaf)))
            {
                let mut row = rows[y];
                while row != 0 {
                    let x = row.trailing_zeros();
                    let length = (row >> x).trailing_ones().into();
                    row &= row.wrapping_add(1 << x);
                    let start = *corner + Point::new(x.into(), y as Coord);
                    match &mut open {
                        Some(run) if run.start + Point::new(run.length, 0) == start => {
                            run.length += length
                        }
                        _ => open
                            .replace(Run { start, length })
                            .map_or(Ok(()), &mut visit)?,
                    }
                }
            }
        }
        open.map_or(Ok(()), visit)
    }

    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let Ok(()) = self.try_for_each_run(|run| {
            runs.push(run);
            Ok::<_, std::convert::Infallible>(())
        });
        runs
    }

    /// Every live cell in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        self.runs()
            .into_iter()
            .flat_map(|run| (0..run.length).map(move |x| run.start + Point::new(x, 0)))
    }

    /// The bounds of one occupied leaf.
    pub fn sample_area(&self) -> Option<Rect> {
        let (mut tree, mut level, mut corner) = self.root();
        while let Some(quadrant) =
            (0..4).max_by_key(|&quadrant| tree.children()[quadrant].population())
            && level > LEAF_LEVEL
        {
            (tree, corner) = (
                &tree.children()[quadrant],
                corner + child_offset(level, quadrant),
            );
            level -= 1;
        }
        Some(tree.bounds()?.shifted(corner))
    }
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut builder = Builder::default();
        points
            .into_iter()
            .for_each(|point| builder.add_bits(point, 1));
        builder.finish()
    }
}
