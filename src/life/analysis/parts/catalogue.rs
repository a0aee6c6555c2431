//! The parts that can be recognised on a board.

use std::sync::Arc;

use super::landmarks::Landmarks;
use super::library::library_landmarks;
use super::part::Part;
use super::placed::PlacedPart;
use super::search::find_parts;
use crate::life::analysis::shape::{Lookahead, ignore_coordinate_overflow};
use crate::life::board::Board;
use crate::life::error::Result;

/// The most parts that can be added to a catalogue. Each one makes a search a little slower.
const MAX_ADDED_PARTS: usize = 32;

/// The parts that can be recognised: those of the library, which are all that the default has, and
/// any that have been added. A clone is cheap.
#[derive(Clone, Default)]
pub struct PartCatalogue {
    added: Arc<[Arc<Landmarks>]>,
}

impl PartCatalogue {
    /// Returns this catalogue with one more part. If it is full, the part that was added first is
    /// forgotten.
    pub fn with_part(&self, part: Part) -> Self {
        let kept = &self.added[self.added.len().saturating_sub(MAX_ADDED_PARTS - 1)..];
        let new = Landmarks::new(part).into();
        Self {
            added: kept.iter().cloned().chain([new]).collect(),
        }
    }

    /// Returns the parts of this catalogue that are on a board, largest first. Those with periods
    /// above `max_period` may be left out.
    pub(super) fn find_on(
        &self,
        board: &Board,
        max_period: u64,
        lookahead: &Lookahead,
    ) -> Result<Vec<PlacedPart>> {
        let mut known = library_landmarks(&board.cells, max_period);
        known.extend(self.added.iter().map(Arc::as_ref));
        let found = find_parts(board, &known, lookahead).map(Some);
        Ok(ignore_coordinate_overflow(found)?.unwrap_or_default())
    }
}
