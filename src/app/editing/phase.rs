//! Steps a few cells by themselves, apart from the game.

use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advanced};
use crate::life::error::{Error, Result};

/// The step is taken within the frame, so only for cells that have at most this many leaves.
const MAX_LEAVES: u64 = 20_000;

/// What `cells` become in open space, under the rule of `board`. Under a strobing rule that takes
/// two generations, so that they still fit the board's background.
pub fn next_phase(cells: &Cells, board: &Board) -> Result<Cells> {
    if cells.leaves() > MAX_LEAVES {
        let advice = "these cells are too many to step by themselves; step the whole board";
        return Err(Error::invalid(advice));
    }
    let alone = Board::new(cells, board.rule.unbounded(), board.generation).restarted();
    let config = EngineConfig::default();
    let next = advanced(&alone, board.rule.beat(), config, &Control::default())?;
    Ok(next.cells)
}
