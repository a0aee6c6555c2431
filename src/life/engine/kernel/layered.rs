//! Visits to tiles whose cells have more than two states.
//!
//! Such a tile is a few plain ones in a row, one for each layer of the board. The live cells go
//! through the same logic as under a two-state rule, and the rest of each state follows them.

use super::lanes::Lanes;
use super::shapes::{INTERIOR, TILE, Tile, Window};
use super::window::{gather, interleave, vectors};

/// Where the windows of one tile come from.
#[derive(Clone, Copy)]
pub enum Surroundings<'a> {
    /// The usual nine tiles.
    Nine {
        /// The layers of every tile of the board.
        tiles: &'a [Tile],
        /// Which of those tiles the nine are, in reading order.
        around: &'a [u32; 9],
    },
    /// Pieces, at the rim of a bounded board.
    Rim {
        /// Puts together the window of one layer.
        window_of: &'a dyn Fn(usize) -> Window,
        /// The cells of a window that lie on the board, if the others have to be kept dead.
        on_board: Option<&'a Window>,
        /// The cells of the tile that lie on the board.
        kept: &'a Tile,
    },
}

/// One visit to a tile of several layers.
pub struct LayeredVisit<'a> {
    /// What the tile can see.
    pub surroundings: Surroundings<'a>,
    /// Its layers before the visit.
    pub own: &'a [Tile],
    /// Where they go after it.
    pub result: &'a mut [Tile],
}

impl<'a> LayeredVisit<'a> {
    /// The window of one layer, interleaved.
    #[inline(always)]
    pub(super) fn window<V: Lanes, const R: usize>(&self, layer: usize) -> [V; R] {
        let window = match self.surroundings {
            Surroundings::Nine { tiles, around } => gather(&tiles[layer..], around, self.own.len()),
            Surroundings::Rim { window_of, .. } => vectors(&window_of(layer)),
        };
        interleave::<V, R, true>(&window)
    }

    /// The cells of the window that lie on the board, interleaved, unless all do.
    #[inline(always)]
    pub(super) fn on_board<V: Lanes, const R: usize>(&self) -> Option<[V; R]> {
        match self.surroundings {
            Surroundings::Rim {
                on_board: Some(window),
                ..
            } => Some(interleave::<V, R, true>(&vectors(window))),
            _ => None,
        }
    }

    /// The bits of the tile that are to be stored.
    #[inline(always)]
    pub(super) fn kept(&self) -> &'a Tile {
        match self.surroundings {
            Surroundings::Nine { .. } => &Tile([INTERIOR; TILE]),
            Surroundings::Rim { kept, .. } => kept,
        }
    }
}
