//! Connected components of cells: the core of every way to divide a pattern into parts.
//!
//! The cells are given as horizontal runs in reading order. For one row offset, the position that a
//! run must search from only moves forward as the runs go by, so one sweep with two cursors finds
//! all pairs of runs that lie close together, in linear time and with no hash table. A union-find
//! then joins those pairs into components. This is the run-based form of connected-component
//! labelling, as used in image processing.

use std::ops::RangeInclusive;

use petgraph::unionfind::UnionFind;

use crate::life::cells::Run;
use crate::life::geometry::{Coord, Point};

/// A division of the items `0..n` into components, which are numbered from 0 in the order of their
/// lowest items. It records which cells, or runs of cells, are connected.
pub struct Components {
    /// The number of each item's component.
    pub of_item: Vec<usize>,
    /// The number of components.
    pub count: usize,
}

impl Components {
    /// Numbers the sets of a union-find as components, in the order of their lowest items. Each
    /// component is one connected set of cells.
    pub fn from_sets(sets: UnionFind<usize>) -> Self {
        const UNNUMBERED: usize = usize::MAX;
        let mut of_item = sets.into_labeling();
        let mut number_of_root = vec![UNNUMBERED; of_item.len()];
        let mut count = 0;
        for label in &mut of_item {
            if number_of_root[*label] == UNNUMBERED {
                number_of_root[*label] = count;
                count += 1;
            }
            *label = number_of_root[*label];
        }
        Self { of_item, count }
    }
}

/// Divides `cells` by the connected components of `runs`, in which runs that are at most `distance`
/// apart are connected. The cells must be in reading order, and each must lie in a run. Each part
/// is in reading order. This divides a board into the groups that may be objects.
pub fn partition_cells(
    cells: impl Iterator<Item = Point>,
    runs: &[Run],
    distance: Coord,
) -> Vec<Vec<Point>> {
    let mut sets = UnionFind::new(runs.len());
    // Each pair is needed only once, so a run is joined only to those that come before it.
    for_each_near_pair(runs, runs, -distance..=0, distance, |run, other| {
        if other < run {
            sets.union(run, other);
        }
    });
    let components = Components::from_sets(sets);

    // The cells and the runs are both in reading order, so one pass finds the run of each cell.
    let mut parts = vec![Vec::new(); components.count];
    let mut index = 0;
    for cell in cells {
        while ends_before(&runs[index], cell) {
            index += 1;
        }
        debug_assert!(!starts_after(&runs[index], cell), "a cell lies in no run");
        parts[components.of_item[index]].push(cell);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// Finds the horizontal runs of cells that lie near each other, so that cells can be grouped into
/// objects. Calls `visit` with the indices of each run of `runs` and each run of `others` that lies
/// one of `row_offsets` below it, and at most `distance` columns to the side of it. Both lists must
/// be in reading order.
pub fn for_each_near_pair(
    runs: &[Run],
    others: &[Run],
    row_offsets: RangeInclusive<Coord>,
    distance: Coord,
    mut visit: impl FnMut(usize, usize),
) {
    let is_sorted = |list: &[Run]| list.is_sorted_by_key(|run| run.start.reading_order());
    debug_assert!(
        is_sorted(runs) && is_sorted(others),
        "the sweep needs runs in reading order"
    );
    for dy in row_offsets {
        let mut first = 0;
        for (index, run) in runs.iter().enumerate() {
            let leftmost = run.start + Point::new(-distance, dy);
            let rightmost = run.start + Point::new(run.length - 1 + distance, dy);
            while first < others.len() && ends_before(&others[first], leftmost) {
                first += 1;
            }
            let mut near = first;
            while near < others.len() && !starts_after(&others[near], rightmost) {
                visit(index, near);
                near += 1;
            }
        }
    }
}

/// True if all of a horizontal run of cells comes before `cell` in reading order.
fn ends_before(run: &Run, cell: Point) -> bool {
    let last = run.start + Point::new(run.length - 1, 0);
    last.reading_order() < cell.reading_order()
}

/// True if all of a horizontal run of cells comes after `cell` in reading order.
fn starts_after(run: &Run, cell: Point) -> bool {
    run.start.reading_order() > cell.reading_order()
}
