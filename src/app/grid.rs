//! The board in play.

use bevy::prelude::Resource;

use crate::life::board::Board;
use crate::life::game::Game;
use crate::life::geometry::Rect;

/// The least that an expanding board measures.
const MIN_SIDE: i128 = 32;
const MARGIN: i128 = 6;

#[derive(Resource)]
pub struct Grid {
    pub game: Game,
    /// The board that the player sees. The engines need no edge; this one grows to stay clear of life.
    pub extent: Rect,
}

impl Grid {
    pub fn new(game: Game) -> Self {
        let mut grid = Self { game, extent: Rect::default() };
        grid.reset_extent();
        grid
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Starts again from a board that just suits the cells.
    pub fn reset_extent(&mut self) {
        let life = self.board().cells.bounds().unwrap_or_default().grown(MARGIN);
        let extent = life.union(Rect::centred(MIN_SIDE, MIN_SIDE).shifted(life.centre()));
        self.extent = self.board().rule.topology.limit(extent);
    }
}
