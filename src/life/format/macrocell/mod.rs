//! Golly's macrocell format, which is read and written as a tree.
//!
//! Each line is a node of a quadtree, and comes after its children. A *picture* draws 8x8 cells in
//! `.`, `*` and `$`. Any larger node is its level and the numbers of its four children, counted
//! from 1, with 0 for empty space. The last node is the root. Equal parts are written once, which
//! is how a small file holds a vast pattern.

mod read;
mod write;

pub use read::read;
pub use write::write;

use crate::life::cells::{LEAF_LEVEL, Tree};
use crate::life::geometry::Point;

/// A root of this level covers every legal coordinate.
const MAX_LEVEL: u32 = 64;
/// The level of a picture, which is 8 cells a side.
const PICTURE_LEVEL: u32 = 3;

/// Where Golly puts the top left cell of a root.
fn root_corner(level: u32) -> Point {
    let half = 1 << (level - 1);
    Point::new(-half, 1 - half)
}

/// The memory that a node of the file costs its reader.
fn bytes_to_read_node(level: u32) -> usize {
    /// Its place in the reader's list, which may be half empty as it grows.
    const LISTED_BYTES: usize = 64;
    match level {
        ..LEAF_LEVEL => LISTED_BYTES,
        LEAF_LEVEL => LISTED_BYTES + Tree::LEAF_BYTES,
        _ => LISTED_BYTES + Tree::BRANCH_BYTES,
    }
}
