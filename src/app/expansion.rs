//! Grows the board on any side that life comes close to.
//!
//! The engines need no edge. The edge is for the player, and it moves so that nothing is clipped.

use bevy::prelude::*;

use super::grid::{BoardReshaped, GameStarted, Grid};
use super::playback::{EndingReached, GameRestarted};
use super::stage::Stage;
use crate::life::board::Board;
use crate::life::geometry::{Coord, Rect};

/// Life with fewer free cells than this before an edge moves that edge.
const CLEARANCE: Coord = 3;
/// How many cells an edge moves by.
const STRIP: Coord = 10;
/// The least that an expanding board measures.
const MIN_SIDE: Coord = 32;
/// The free cells round the life on a new board.
const MARGIN: Coord = 6;

/// Keeps the [`Extent`] clear of life.
pub fn plugin(app: &mut App) {
    app.init_resource::<Extent>();
    let is_new_board = on_message::<GameStarted>
        .or_eager(on_message::<GameRestarted>)
        .or_eager(on_message::<BoardReshaped>);
    app.add_systems(
        Update,
        (
            reset_board.run_if(is_new_board),
            trim_board.run_if(on_message::<EndingReached>),
            expand_board.run_if(resource_changed::<Grid>),
        )
            .chain()
            .in_set(Stage::Expand),
    );
}

/// The board that the player sees.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Extent(Rect);

fn expand_board(grid: Res<Grid>, mut extent: ResMut<Extent>) {
    let grown = clear_of_life(extent.0, grid.board());
    extent.set_if_neq(Extent(grown));
}

/// `area`, with each edge that life is close to moved out.
fn clear_of_life(area: Rect, board: &Board) -> Rect {
    let Some(life) = board.cells.bounds() else {
        return area;
    };
    let growth = |free: Coord| {
        if free < CLEARANCE {
            STRIP + CLEARANCE - free
        } else {
            0
        }
    };
    board.rule.topology.limit(Rect {
        left: area.left - growth(life.left - area.left),
        top: area.top - growth(life.top - area.top),
        right: area.right + growth(area.right - life.right),
        bottom: area.bottom + growth(area.bottom - life.bottom),
    })
}

/// Starts again from a board that just suits the cells.
fn reset_board(grid: Res<Grid>, mut extent: ResMut<Extent>) {
    let board = grid.board();
    let life = board.cells.bounds().unwrap_or_default().grown(MARGIN);
    let smallest = Rect::centred(MIN_SIDE, MIN_SIDE).shifted(life.centre());
    extent.0 = board.rule.topology.limit(life.union(smallest));
}

/// Takes back what the board grew by while play overshot its ending.
fn trim_board(grid: Res<Grid>, mut extent: ResMut<Extent>) {
    if !grid.board().rule.topology.is_open() {
        return;
    }
    let ends = [grid.game.origin(), grid.board()];
    let reached = ends
        .iter()
        .filter_map(|board| board.cells.bounds())
        .reduce(Rect::union);
    let trimmed = reached.and_then(|life| life.grown(2 * MIN_SIDE).intersection(extent.0));
    extent.0 = trimmed.unwrap_or(extent.0);
}
