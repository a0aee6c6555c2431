//! Tiles at the rim of a bounded board, whose windows wrap round or end at a wall.

use bytemuck::Zeroable;

use super::store::{TileIndex, TileKey, VOID};
use crate::life::engine::kernel::{Around, HALO, Piece, Steps, TILE, Tile, Window};
use crate::life::rule::Topology;

/// Cells and tiles count from the board's top left. A size of 0 is unbounded.
#[derive(Clone, Copy)]
struct Axis {
    size: i64,
    wraps: bool,
}

/// A stretch of a window that comes from one tile.
struct Stretch {
    tile: i64,
    from: usize,
    to: usize,
    length: usize,
}

impl Stretch {
    /// Before the tile, within it or after it. The far side of a short tile counts as within.
    fn side(&self) -> usize {
        (self.to + TILE - HALO) / TILE
    }
}

impl Axis {
    fn is_rim(self, tile: i64) -> bool {
        self.size > 0 && (tile == 0 || (tile + 1) * TILE as i64 + HALO as i64 > self.size)
    }

    /// How much of the tile lies on the board.
    fn length(self, tile: i64) -> usize {
        if self.size == 0 {
            TILE
        } else {
            TILE.min((self.size - tile * TILE as i64) as usize)
        }
    }

    fn stretches(self, tile: i64) -> impl Iterator<Item = Stretch> {
        // An unbounded axis counts from this tile, which keeps the numbers small.
        let (base, start) = if self.size == 0 {
            (tile, 0)
        } else {
            (0, tile * TILE as i64)
        };
        let walled = self.size > 0 && !self.wraps;
        let end = start + (self.length(tile) + HALO) as i64;
        let (mut next, end) = if walled {
            ((start - HALO as i64).max(0), end.min(self.size))
        } else {
            (start - HALO as i64, end)
        };
        std::iter::from_fn(move || {
            (next < end).then(|| {
                let on_board = self.size == 0 || (0..self.size).contains(&next);
                let cell = if on_board {
                    next
                } else {
                    next.rem_euclid(self.size)
                };
                let (tile, from) = (
                    cell.div_euclid(TILE as i64),
                    cell.rem_euclid(TILE as i64) as usize,
                );
                let length = (self.length(tile) - from).min((end - next) as usize);
                let to = (next - start + HALO as i64) as usize;
                next += length as i64;
                Stretch {
                    tile: base + tile,
                    from,
                    to,
                    length,
                }
            })
        })
    }
}

fn bits(first: usize, count: usize) -> u64 {
    u64::MAX >> (64 - count) << first
}

pub struct Rim([Axis; 2]);

impl Rim {
    pub fn new(topology: Topology) -> Self {
        let (width, height) = topology.size();
        Self([width, height].map(|size| Axis {
            size: size.into(),
            wraps: topology.wraps(),
        }))
    }

    pub fn holds(&self, (x, y): TileKey) -> bool {
        self.0[0].is_rim(x) || self.0[1].is_rim(y)
    }

    /// Works out once where each part of the tile's window comes from.
    pub fn plan(&self, (x, y): TileKey) -> RimPlan {
        let [across, down] = self.0;
        let (mut sources, mut walls, mut kept) = (Vec::new(), Window::zeroed(), Tile::zeroed());
        for rows in down.stretches(y) {
            for columns in across.stretches(x) {
                walls.0[rows.to..][..rows.length]
                    .iter_mut()
                    .for_each(|row| *row |= bits(columns.to, columns.length));
                let turn = (columns.to as u32).wrapping_sub((columns.from + HALO) as u32) % 64;
                let piece = Piece {
                    from_row: rows.from,
                    to_row: rows.to,
                    rows: rows.length,
                    turn,
                    mask: bits(columns.to, columns.length),
                };
                sources.push(RimSource {
                    key: (columns.tile, rows.tile),
                    index: VOID,
                    side: 1 << (3 * rows.side() + columns.side()),
                    piece,
                });
            }
        }
        kept.0[..down.length(y)].fill(bits(HALO, across.length(x)));
        RimPlan {
            sources,
            walls: (!across.wraps).then_some(walls),
            kept,
        }
    }
}

/// A tile that this one can see, and so also one that can see this one.
pub struct RimSource {
    pub key: TileKey,
    /// Where the store last had it, which saves looking it up.
    pub index: TileIndex,
    /// The change that it has to wake for.
    pub side: Around,
    piece: Piece,
}

pub struct RimPlan {
    pub sources: Vec<RimSource>,
    walls: Option<Window>,
    kept: Tile,
}

impl RimPlan {
    pub fn step<'a>(
        &'a self,
        steps: Steps,
        tile: impl Fn(&RimSource) -> &'a Tile,
        result: &mut Tile,
    ) -> Around {
        steps.pieces(
            self.sources
                .iter()
                .map(|source| (&source.piece, tile(source))),
            self.walls.as_ref(),
            &self.kept,
            result,
        )
    }
}
