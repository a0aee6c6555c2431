//! Tiles at the rim of a bounded board, whose windows cross a join or end at a dead edge.
//!
//! A board's size need not be a whole number of tiles, and may be less than one. So a window at
//! the rim is not the usual nine parts: it may take in the short last tile and the one beyond it,
//! or the same tile many times over, turned or not. The topology cuts the window into patches that
//! each show a part of the board, and each patch is cut again into pieces that come from one tile.
//! That is worked out once, when the tile is made.

use bytemuck::Zeroable;

use super::key::{TileIndex, TileKey, VOID};
use crate::life::engine::kernel::{Around, HALO, Piece, TILE, Tile, Window, bits};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::{Patch, Topology};

const SIDE: Coord = TILE as Coord;
const MARGIN: Coord = HALO as Coord;

/// The edges of a board, as tiles meet them.
pub struct Rim {
    topology: Topology,
    /// The top left cell of the first tile. Along an unbounded axis, any place will do.
    origin: Point,
}

impl Rim {
    /// The rim of a board of this shape. No tile lies on that of an open board.
    pub fn new(topology: Topology) -> Self {
        Self {
            topology,
            origin: topology.limit(Rect::default()).corner(),
        }
    }

    /// Whether the tile's window reaches past an edge, so that it needs a [`RimPlan`].
    pub fn holds(&self, key: TileKey) -> bool {
        let is_rim = |tile: i64, size: u32| {
            size > 0 && (tile == 0 || (tile + 1) * TILE as i64 + HALO as i64 > size.into())
        };
        let (width, height) = self.topology.size();
        is_rim(key.column, width) || is_rim(key.row, height)
    }

    fn square(&self, key: TileKey) -> Rect {
        Rect::at(self.origin + key.corner(), SIDE, SIDE)
    }

    /// Works out where each part of the tile's window comes from.
    pub fn plan(&self, key: TileKey) -> RimPlan {
        let square = self.square(key);
        let board = self.topology.limit(square);
        let own = square.intersection(board).unwrap_or(square);
        let window = own.grown(MARGIN);
        let mut sources = Vec::new();
        let mut on_board = Window::zeroed();
        for patch in self.topology.patches(window) {
            self.add_sources(&patch, window.corner(), &mut sources);
            let area = patch.area.shifted(-window.corner());
            for row in &mut on_board.0[area.top as usize..area.bottom as usize] {
                *row |= bits(area.left, area.width());
            }
        }
        let mut kept = Tile::zeroed();
        kept.0[..own.height() as usize].fill(bits(MARGIN, own.width()));
        RimPlan {
            sources,
            on_board: (!self.topology.wraps()).then_some(on_board),
            kept,
        }
    }

    /// Adds a source for each tile that `patch` shows a part of.
    fn add_sources(&self, patch: &Patch, window_corner: Point, sources: &mut Vec<RimSource>) {
        let shown = patch.source();
        let tile_at = |distance: Coord| distance.div_euclid(SIDE) as i64;
        let span = shown.shifted(-self.origin);
        let turn = patch.turn.inverse();
        for row in tile_at(span.top)..=tile_at(span.bottom - 1) {
            for column in tile_at(span.left)..=tile_at(span.right - 1) {
                let key = TileKey { column, row };
                let square = self.square(key);
                let Some(cells) = square.intersection(shown) else {
                    continue;
                };
                let unfolded = cells.shifted(-patch.offset);
                let arrival = turn.point(unfolded.corner()) - window_corner;
                sources.push(RimSource {
                    key,
                    index: VOID,
                    side: side_of(turn.rect(unfolded).shifted(-window_corner)),
                    piece: Piece::new(cells.shifted(-square.corner()), turn, arrival),
                });
            }
        }
    }
}

/// The side of its tile that a part of a window lies on. Along each axis, a part that is not
/// wholly in the halo counts as the middle, and so does the far side of a short tile.
fn side_of(part: Rect) -> Around {
    let band =
        |start: Coord, end: Coord| u32::from(end > MARGIN) + u32::from(start >= MARGIN + SIDE);
    1 << (3 * band(part.top, part.bottom) + band(part.left, part.right))
}

/// A tile that one at the rim can see, and so also one that can see it.
pub struct RimSource {
    /// Which tile it is.
    pub key: TileKey,
    /// Where it was last found, which saves looking it up. It may have been freed since.
    pub index: TileIndex,
    /// The side of the rim tile that it lies on. A change there has to wake it.
    pub side: Around,
    /// What the rim tile sees of it.
    pub piece: Piece,
}

/// How to put together the window of one tile at the rim.
pub struct RimPlan {
    /// One for each piece of the window.
    pub sources: Vec<RimSource>,
    /// The cells of the window that lie on the board, if the others have to be kept dead.
    pub on_board: Option<Window>,
    /// The cells of the tile that lie on the board.
    pub kept: Tile,
}
