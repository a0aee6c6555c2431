//! Boards whose memory is counted for as long as anything holds them.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::life::board::Board;
use crate::life::cells::Ledger;

#[derive(Clone, Default)]
pub struct Keeper(Arc<Mutex<Ledger>>);

impl Keeper {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keep(&self, board: Board) -> Kept {
        self.ledger().add(&board.cells);
        Kept(Arc::new(Entry {
            board,
            keeper: self.clone(),
        }))
    }

    pub fn bytes(&self) -> usize {
        self.ledger().bytes()
    }
}

struct Entry {
    board: Board,
    keeper: Keeper,
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.keeper.ledger().remove(&self.board.cells);
    }
}

#[derive(Clone)]
pub struct Kept(Arc<Entry>);

impl Deref for Kept {
    type Target = Board;
    fn deref(&self) -> &Board {
        &self.0.board
    }
}
