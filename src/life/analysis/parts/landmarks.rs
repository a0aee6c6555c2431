//! Finds the places on a board where a part may be, in one pass for any number of parts.
//!
//! A *landmark* is one of the largest islands of a part, in one phase and orientation. It is filed
//! under its [`Key`], which is the piece of it that lies in an 8x8 square by its first cell. On a
//! board, bit operations pick out the cells that may be the first of an island, and give their
//! keys. So the cost is one look-up in a hash table for each island, and one for each part
//! whenever a key is new.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::leaf_map::LeafMap;
use super::part::Part;
use crate::life::analysis::shape::{Point32, Shape, shape_in_place};
use crate::life::built_in::{BuiltInPattern, entries_of};
use crate::life::cells::{LEAF_SIDE, set_bits};
use crate::life::geometry::{Coord, Isometry, Point};

/// The cells that are connected to an island's first cell within an 8x8 square, with a byte for
/// each row. The first cell, in reading order, is in the top row at [`KEY_COLUMN`].
type Key = u64;

/// The side of the square of a [`Key`].
const KEY_SIDE: usize = 8;
/// The column of a [`Key`] that holds the island's first cell.
const KEY_COLUMN: usize = 3;
/// The bits of a [`Key`] that are in its left column.
const LEFT_COLUMN: Key = 0x0101_0101_0101_0101;

/// The most landmarks of one phase of a part. There are several, since the part's input may disturb
/// any one of them.
const MAX_LANDMARKS: usize = 3;
/// The longest period of a part that has several landmarks in each phase. One of a longer period
/// has enough among its different phases.
const MAX_PERIOD_FOR_SEVERAL: u64 = 8;
/// The fewest cells of a good landmark. Smaller islands are all over a random board.
const MIN_LANDMARK_CELLS: usize = 7;
/// The keys of the islands of that size or more that are common in ash even so.
static COMMON_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let is_common = |entry: &&BuiltInPattern| ["Loaf", "Pond"].contains(&entry.name);
    let entries = entries_of("Still lifes").iter().filter(is_common);
    let patterns = entries.filter_map(|entry| entry.open(None).ok());
    let shapes = patterns.map(|pattern| shape_in_place(&pattern.board.cells));
    let keys = |shape| Isometry::all().map(move |isometry| island_key(&shape, isometry).1);
    shapes.flat_map(keys).collect()
});

/// An island of a part, by which the part is looked for.
pub struct Landmark {
    /// The phase of the part that has the island.
    pub phase: u16,
    /// The position of the island among those of the phase.
    pub island: u8,
    /// The orientation of the part.
    pub isometry: Isometry,
    /// The first cell of the island in that orientation, relative to the part's origin.
    pub first_cell: Point32,
}

/// A part, with its landmarks in every phase and orientation.
pub struct Landmarks {
    part: Arc<Part>,
    by_key: HashMap<Key, Vec<Landmark>>,
}

impl Landmarks {
    /// Files the landmarks of a part under their keys.
    pub fn new(part: Part) -> Self {
        let mut by_key: HashMap<_, Vec<_>> = HashMap::default();
        for (phase, chosen) in (0..).zip(choose_landmarks(&part)) {
            for island in chosen {
                let cells = &part.phases[usize::from(phase)][usize::from(island)];
                for isometry in Isometry::all() {
                    let (first_cell, key) = island_key(cells, isometry);
                    by_key.entry(key).or_default().push(Landmark {
                        phase,
                        island,
                        isometry,
                        first_cell,
                    });
                }
            }
        }
        let part = part.into();
        Self { part, by_key }
    }

    /// Yields each landmark that has this key, with the part.
    fn with_key(&self, key: Key) -> impl Iterator<Item = (&Arc<Part>, &Landmark)> {
        let landmarks = self.by_key.get(&key).into_iter().flatten();
        landmarks.map(|landmark| (&self.part, landmark))
    }
}

/// Returns, for each phase of a part, the positions of the largest islands that make good
/// landmarks. Where the part has too few of those, a phase's largest island has to serve.
fn choose_landmarks(part: &Part) -> Vec<Vec<u8>> {
    let is_short = part.period() <= MAX_PERIOD_FOR_SEVERAL;
    let is_good = |(_, island): &(u8, &Shape)| {
        island.len() >= MIN_LANDMARK_CELLS
            && !COMMON_KEYS.contains(&island_key(island, Isometry::IDENTITY).1)
    };
    let choose = |islands: &Vec<Shape>| {
        let good = (0..=u8::MAX).zip(islands).filter(is_good);
        let most = if is_short { MAX_LANDMARKS } else { 1 };
        good.take(most).map(|(index, _)| index).collect()
    };
    let mut chosen: Vec<Vec<u8>> = part.phases.iter().map(choose).collect();
    // A part with a long period is seen in several phases, so a few of them may do without.
    let lacking = chosen.iter().filter(|phase| phase.is_empty()).count();
    if is_short || 4 * lacking > chosen.len() {
        for phase in chosen.iter_mut().filter(|phase| phase.is_empty()) {
            phase.push(0);
        }
    }
    chosen
}

/// Calls `visit` with each landmark that seems to be among `cells`, with its part and the position
/// of its first cell. Landmarks that are just the same in `searched` may be left out.
pub fn for_each_landmark<'a>(
    cells: &LeafMap,
    searched: &LeafMap,
    known: &[&'a Landmarks],
    mut visit: impl FnMut(&'a Arc<Part>, &'a Landmark, Point),
) {
    let mut matches_by_key: HashMap<Key, Vec<_>> = HashMap::default();
    for corner in cells.corners() {
        // The keys of a leaf depend on the cells from one row above it and a few to its left.
        let start = corner - Point::new(KEY_COLUMN as Coord, 1);
        let rows = cells.rows::<{ LEAF_SIDE + KEY_SIDE }>(start);
        let searched_rows = searched.rows::<{ LEAF_SIDE + KEY_SIDE }>(start);
        if rows == searched_rows {
            continue;
        }
        for y in 0..LEAF_SIDE {
            let (above, row) = (rows[y], rows[y + 1]);
            let first_cells = row & !(row << 1 | above << 1 | above | above >> 1);
            for x in set_bits((first_cells >> KEY_COLUMN) as u64) {
                let square = square_at(&rows[y + 1..], x);
                let is_above_same = (above ^ searched_rows[y]) >> x & 0xff == 0;
                if is_above_same && square == square_at(&searched_rows[y + 1..], x) {
                    continue;
                }
                let key = connected_to_first(square);
                let look_up = || known.iter().flat_map(|known| known.with_key(key)).collect();
                for &(part, landmark) in &*matches_by_key.entry(key).or_insert_with(look_up) {
                    visit(part, landmark, corner + Point::new(x as Coord, y as Coord));
                }
            }
        }
    }
}

/// Returns the 8x8 square that starts at column `x` of the first of these rows, laid out as a key.
fn square_at(rows: &[u128], x: usize) -> Key {
    Key::from_le_bytes(std::array::from_fn(|y| (rows[y] >> x) as u8))
}

/// Returns the cells of an 8x8 square that are connected, within it, to the island's first cell.
fn connected_to_first(square: Key) -> Key {
    let mut island = 1 << KEY_COLUMN;
    loop {
        let wider = island | (island << 1) & !LEFT_COLUMN | (island & !LEFT_COLUMN) >> 1;
        let grown = (wider | wider << KEY_SIDE | wider >> KEY_SIDE) & square;
        if grown == island {
            return island;
        }
        island = grown;
    }
}

/// Returns the first cell and the key of an island in this orientation.
fn island_key(island: &Shape, isometry: Isometry) -> (Point32, Key) {
    let image = |cell: &Point32| Point32::from_point(isometry.apply(cell.to_point()));
    let first = island.iter().map(image).min().unwrap_or(island[0]);
    let mut square = 0;
    for cell in island.iter().map(image) {
        let x = (cell.x - first.x + KEY_COLUMN as i32) as usize;
        let y = (cell.y - first.y) as usize;
        if x < KEY_SIDE && y < KEY_SIDE {
            square |= 1 << (y * KEY_SIDE + x);
        }
    }
    (first, connected_to_first(square))
}
