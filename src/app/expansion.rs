//! Grows the board on any side that life comes close to.

use bevy::prelude::{App, IntoScheduleConfigs, ResMut, Update};

use super::Stage;
use super::grid::Grid;
use crate::life::geometry::{Coord, Rect};

/// Life with fewer free cells than this before an edge moves that edge.
const CLEARANCE: Coord = 3;
const GROWTH: Coord = 10;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, expand_board.in_set(Stage::Expand));
}

fn expand_board(mut grid: ResMut<Grid>) {
    let (old, board) = (grid.extent, grid.board());
    let Some(life) = board.cells.bounds() else {
        return;
    };
    let growth = |free: Coord| {
        if free < CLEARANCE {
            GROWTH + CLEARANCE - free
        } else {
            0
        }
    };
    let grown = board.rule.topology.limit(Rect {
        left: old.left - growth(life.left - old.left),
        top: old.top - growth(life.top - old.top),
        right: old.right + growth(old.right - life.right),
        bottom: old.bottom + growth(old.bottom - life.bottom),
    });
    grid.extent = grown;
}
