//! Tiles at the rim of a bounded board, whose windows wrap round or end at a wall.
//!
//! A board's size need not be a whole number of tiles, and may be less than one. So a window at
//! the rim is not the usual nine parts: it may take in the short last tile and the one beyond it,
//! or the same tile many times over. Each axis is cut into stretches that lie within one tile, and
//! each pair of stretches is a piece of the window. That is worked out once, when the tile is made.

use bytemuck::Zeroable;

use super::key::{TileIndex, TileKey, VOID};
use crate::life::engine::kernel::{Around, HALO, Piece, Steps, TILE, Tile, WINDOW_SIDE, Window};
use crate::life::rule::Topology;

/// One direction of a board. Cells and tiles count from the board's top left.
#[derive(Clone, Copy)]
struct Axis {
    /// In cells, or 0 if it is unbounded.
    size: i64,
    wraps: bool,
}

/// A stretch of a window's rows or columns that comes from one tile.
struct Stretch {
    tile: i64,
    /// Where it starts in that tile.
    from: usize,
    /// Where it starts in the window.
    to: usize,
    length: usize,
}

impl Stretch {
    /// 0 if it lies before the window's own tile, 1 if within it and 2 if after it. The far side
    /// of a short tile counts as within.
    fn side(&self) -> usize {
        (self.to + TILE - HALO) / TILE
    }
}

impl Axis {
    fn is_bounded(self) -> bool {
        self.size > 0
    }

    /// Whether the tile's window reaches past either end.
    fn is_rim(self, tile: i64) -> bool {
        let window_end = || (tile + 1) * TILE as i64 + HALO as i64;
        self.is_bounded() && (tile == 0 || window_end() > self.size)
    }

    /// How much of the tile lies on the board.
    fn length(self, tile: i64) -> usize {
        if self.is_bounded() {
            TILE.min((self.size - tile * TILE as i64) as usize)
        } else {
            TILE
        }
    }

    /// The stretches of the tile's window, in order.
    fn stretches(self, tile: i64) -> Vec<Stretch> {
        // An unbounded axis counts from this tile, which keeps the numbers small.
        let base = if self.is_bounded() { 0 } else { tile };
        let tile_start = (tile - base) * TILE as i64;
        let window_start = tile_start - HALO as i64;
        let mut next = window_start;
        let mut end = tile_start + (self.length(tile) + HALO) as i64;
        if self.is_bounded() && !self.wraps {
            next = next.max(0);
            end = end.min(self.size);
        }
        let mut stretches = Vec::new();
        while next < end {
            let cell = if self.is_bounded() {
                next.rem_euclid(self.size)
            } else {
                next
            };
            let source = cell.div_euclid(TILE as i64);
            let from = cell.rem_euclid(TILE as i64) as usize;
            let length = (self.length(source) - from).min((end - next) as usize);
            stretches.push(Stretch {
                tile: base + source,
                from,
                to: (next - window_start) as usize,
                length,
            });
            next += length as i64;
        }
        stretches
    }
}

/// A word with `count` bits set, from bit `first` up.
fn bits(first: usize, count: usize) -> u64 {
    u64::MAX >> (WINDOW_SIDE - count) << first
}

/// The edges of a board, as tiles meet them.
pub struct Rim {
    across: Axis,
    down: Axis,
}

impl Rim {
    /// The rim of a board of this shape. No tile lies on that of an open board.
    pub fn new(topology: Topology) -> Self {
        let (width, height) = topology.size();
        let wraps = topology.wraps();
        Self {
            across: Axis {
                size: width.into(),
                wraps,
            },
            down: Axis {
                size: height.into(),
                wraps,
            },
        }
    }

    /// Whether this tile needs a [`RimPlan`].
    pub fn holds(&self, key: TileKey) -> bool {
        self.across.is_rim(key.column) || self.down.is_rim(key.row)
    }

    /// Works out where each part of the tile's window comes from.
    pub fn plan(&self, key: TileKey) -> RimPlan {
        let mut sources = Vec::new();
        let mut walls = Window::zeroed();
        let all_columns = self.across.stretches(key.column);
        for rows in &self.down.stretches(key.row) {
            for columns in &all_columns {
                let source = RimSource::new(columns, rows);
                for row in &mut walls.0[rows.to..][..rows.length] {
                    *row |= source.piece.mask;
                }
                sources.push(source);
            }
        }
        let mut kept = Tile::zeroed();
        let kept_columns = bits(HALO, self.across.length(key.column));
        kept.0[..self.down.length(key.row)].fill(kept_columns);
        RimPlan {
            sources,
            walls: (!self.across.wraps).then_some(walls),
            kept,
        }
    }
}

/// A tile that one at the rim can see, and so also one that can see it.
pub struct RimSource {
    /// Which tile it is.
    pub key: TileKey,
    /// Where it was last found, which saves looking it up. It may have been freed since.
    pub index: TileIndex,
    /// The side of the rim tile that it lies on. A change there has to wake it.
    pub side: Around,
    piece: Piece,
}

impl RimSource {
    fn new(columns: &Stretch, rows: &Stretch) -> Self {
        let first_bit = columns.from + HALO;
        Self {
            key: TileKey {
                column: columns.tile,
                row: rows.tile,
            },
            index: VOID,
            side: 1 << (3 * rows.side() + columns.side()),
            piece: Piece {
                from_row: rows.from,
                to_row: rows.to,
                rows: rows.length,
                rotation: ((columns.to + WINDOW_SIDE - first_bit) % WINDOW_SIDE) as u32,
                mask: bits(columns.to, columns.length),
            },
        }
    }
}

/// How to put together the window of one tile at the rim.
pub struct RimPlan {
    /// One for each piece of the window.
    pub sources: Vec<RimSource>,
    /// The cells of the window that lie on the board, if the others have to be kept dead.
    walls: Option<Window>,
    /// The cells of the tile that lie on the board.
    kept: Tile,
}

impl RimPlan {
    /// Steps the tile into `result`, and tells on which sides it changed.
    pub fn step<'a>(
        &'a self,
        steps: Steps,
        tile_of: impl Fn(&RimSource) -> &'a Tile,
        result: &mut Tile,
    ) -> Around {
        let pieces = self
            .sources
            .iter()
            .map(|source| (&source.piece, tile_of(source)));
        steps.pieces(pieces, self.walls.as_ref(), &self.kept, result)
    }
}
