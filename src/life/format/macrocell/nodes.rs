//! What the reader and the writer agree on about the nodes of a file.

use crate::life::cells::{LEAF_LEVEL, Tree};
use crate::life::geometry::Point;

/// A root of this level covers every legal coordinate.
pub const MAX_LEVEL: u32 = 64;
/// The level of a picture.
pub const PICTURE_LEVEL: u32 = 3;
/// The cells along a side of a picture.
pub const PICTURE_SIDE: usize = 1 << PICTURE_LEVEL;

/// Where Golly puts the top left cell of a root.
pub fn root_corner(level: u32) -> Point {
    let half = 1 << (level - 1);
    Point::new(-half, 1 - half)
}

/// The memory that a node of the file costs its reader.
pub fn bytes_to_read_node(level: u32) -> usize {
    /// Its place in the reader's list, which may be half empty as it grows.
    const LISTED_BYTES: usize = 64;
    match level {
        ..LEAF_LEVEL => LISTED_BYTES,
        LEAF_LEVEL => LISTED_BYTES + Tree::LEAF_BYTES,
        _ => LISTED_BYTES + Tree::BRANCH_BYTES,
    }
}
