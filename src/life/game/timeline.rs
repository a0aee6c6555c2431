//! Every generation of one game: the edited boards, and checkpoints to replay the rest from.

use super::kept::Kept;
use crate::life::analysis::least_useful;

#[derive(Clone)]
struct Checkpoint {
    board: Kept,
    /// An edited board cannot be replayed from an earlier one, so it is never thinned out.
    is_edit: bool,
}

/// The boards from which any generation of a game can be reached.
#[derive(Clone)]
pub struct Timeline {
    /// In order, and never empty.
    checkpoints: Vec<Checkpoint>,
    /// The farthest generation that has been reached.
    pub end: u64,
}

impl Timeline {
    /// A timeline of one generation.
    pub fn new(board: Kept) -> Self {
        Self {
            end: board.generation,
            checkpoints: vec![Checkpoint {
                board,
                is_edit: true,
            }],
        }
    }

    /// The earliest generation that can be returned to.
    pub fn start(&self) -> u64 {
        self.checkpoints[0].board.generation
    }

    /// How many boards it holds.
    pub fn len(&self) -> usize {
        self.checkpoints.len()
    }

    /// The memory that it takes apart from its boards.
    pub fn bytes(&self) -> usize {
        self.checkpoints.len() * size_of::<Checkpoint>()
    }

    /// The first board and each edited one, in order.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Kept> {
        self.checkpoints
            .iter()
            .filter(|checkpoint| checkpoint.is_edit)
            .map(|checkpoint| &checkpoint.board)
    }

    /// How many checkpoints are not after `generation`.
    fn count_until(&self, generation: u64) -> usize {
        self.checkpoints
            .partition_point(|checkpoint| checkpoint.board.generation <= generation)
    }

    /// The last checkpoint that is not after `generation`, or the first of all.
    pub fn before(&self, generation: u64) -> &Kept {
        &self.checkpoints[self.count_until(generation).max(1) - 1].board
    }

    /// Keeps a board that was reached by playing, unless its generation is held already.
    pub fn remember(&mut self, board: Kept) {
        self.end = self.end.max(board.generation);
        if self.before(board.generation).generation < board.generation {
            self.checkpoints.insert(
                self.count_until(board.generation),
                Checkpoint {
                    board,
                    is_edit: false,
                },
            );
        }
    }

    /// Makes `generation` the end.
    pub fn forget_after(&mut self, generation: u64) {
        self.checkpoints
            .truncate(self.count_until(generation).max(1));
        self.end = generation;
    }

    /// Starts a new future.
    pub fn edit(&mut self, board: Kept) {
        self.checkpoints
            .retain(|checkpoint| checkpoint.board.generation < board.generation);
        self.end = board.generation;
        self.checkpoints.push(Checkpoint {
            board,
            is_edit: true,
        });
    }

    /// Leaves about `count` checkpoints that are not edits, closest together near `focus`.
    pub fn thin(&mut self, count: usize, focus: u64) {
        let replayable = self.len() - self.edits().count();
        for _ in count..replayable {
            let boards = self.checkpoints.iter().map(|checkpoint| &checkpoint.board);
            let generations: Vec<_> = boards.map(|board| board.generation).collect();
            let may_go = |index: usize| !self.checkpoints[index].is_edit;
            let Some(index) = least_useful(&generations, focus, may_go) else {
                break;
            };
            self.checkpoints.remove(index);
        }
    }

    /// Moves the start forward, but not past `generation`. Tells whether it could.
    pub fn drop_oldest(&mut self, generation: u64) -> bool {
        if self.count_until(generation) <= 1 {
            return false;
        }
        self.checkpoints.remove(0);
        // Nothing is left to replay the new first board from.
        self.checkpoints[0].is_edit = true;
        true
    }
}
