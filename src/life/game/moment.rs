//! One state of one game: everything that a step of undo brings back.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::kept::Kept;
use super::plot::{Plot, Sample};
use super::provenance::Provenance;
use super::timeline::Timeline;
use crate::life::analysis::Ending;
use crate::life::geometry::Rect;
use crate::life::pattern::Notes;

/// How many checkpoints a state keeps while it waits in undo or redo.
const CHECKPOINTS_IN_UNDO: usize = 8;

/// Tells a game from every other that this process has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(u64);

impl GameId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Cheap to copy, because boards and notes are shared.
#[derive(Clone)]
pub struct Moment {
    /// The game that this is a state of.
    pub id: GameId,
    /// The present generation.
    pub board: Kept,
    /// The first generation, kept even when the timeline no longer reaches back to it.
    pub origin: Kept,
    /// The edits, and checkpoints between them.
    pub timeline: Timeline,
    /// The population over the timeline.
    pub plot: Arc<Plot>,
    /// The name, author and comments.
    pub notes: Arc<Notes>,
    /// Whose words those are.
    pub provenance: Provenance,
    /// The ending of what follows the last edit.
    pub ending: Option<Arc<Ending>>,
    /// Whether the player has changed the game.
    pub is_edited: bool,
    /// What the player had selected.
    pub selection: Option<Rect>,
}

impl Moment {
    /// The start of a new game.
    pub fn new(board: Kept, notes: Notes) -> Self {
        let mut plot = Plot::default();
        plot.record(Sample::of(&board));
        Self {
            id: GameId::fresh(),
            origin: board.clone(),
            timeline: Timeline::new(board.clone()),
            board,
            plot: Arc::new(plot),
            notes: Arc::new(notes),
            provenance: Provenance::default(),
            ending: None,
            is_edited: false,
            selection: None,
        }
    }

    /// The memory that it takes apart from its boards, which are counted where they are kept.
    pub fn bytes(&self) -> usize {
        self.timeline.bytes() + self.plot.bytes()
    }

    /// With few checkpoints, for waiting in undo or redo.
    pub fn thinned(mut self) -> Self {
        self.timeline
            .thin(CHECKPOINTS_IN_UNDO, self.board.generation);
        self
    }

    /// Moves the timeline's start forward, but not past the present. Tells whether it could.
    pub fn drop_oldest_board(&mut self) -> bool {
        self.timeline.drop_oldest(self.board.generation)
    }
}
