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
        let mut grid = Self {
            game,
            extent: Rect::default(),
        };
        grid.reset_extent();
        grid
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    /// Takes back what the board grew by in generations that were then forgotten.
    pub fn trim_extent(&mut self) {
        let reached = self
            .game
            .origin()
            .cells
            .bounds()
            .into_iter()
            .chain(self.board().cells.bounds())
            .reduce(Rect::union);
        let limit = reached
            .filter(|_| self.board().rule.topology.is_open())
            .map(|life| life.grown(2 * MIN_SIDE));
        self.extent = limit
            .and_then(|limit| limit.intersection(self.extent))
            .unwrap_or(self.extent);
    }

    /// Starts again from a board that just suits the cells.
    pub fn reset_extent(&mut self) {
        let life = self
            .board()
            .cells
            .bounds()
            .unwrap_or_default()
            .grown(MARGIN);
        let extent = life.union(Rect::centred(MIN_SIDE, MIN_SIDE).shifted(life.centre()));
        self.extent = self.board().rule.topology.limit(extent);
    }
}
