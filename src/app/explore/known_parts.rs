//! Keeps the catalogue of the parts that are recognised on the board, and adds to it the parts that
//! the player stamps.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::app::jobs::{Job, Jobs};
use crate::app::schedule::FrameStep;
use crate::life::analysis::{PartCatalogue, learn_part};
use crate::life::board::Board;
use crate::life::engine::EngineConfig;

/// Adds the [`KnownParts`], and the system that adds each stamped part to them in the background.
pub fn plugin(app: &mut App) {
    app.init_resource::<KnownParts>()
        .init_resource::<PartsToLearn>();
    app.add_systems(PreUpdate, learn_parts.in_set(FrameStep::Conclude));
}

/// The parts that the survey and Identify recognise: the library's, and those that the player has
/// stamped since the program started.
#[derive(Resource, Default)]
pub struct KnownParts(pub PartCatalogue);

/// The patterns that are waiting to be tested for being parts, and added to the [`KnownParts`].
#[derive(Resource, Default)]
pub struct PartsToLearn {
    /// The name and the cells of each waiting pattern.
    waiting: VecDeque<(String, Board)>,
    /// The test of one pattern, which gives the catalogue with it if it is a new part.
    job: Job<Option<PartCatalogue>>,
}

impl PartsToLearn {
    /// Asks for the pattern on `board` to be recognised under `name`, which may be empty. Nothing
    /// comes of it unless [`learn_part`] takes the pattern for a new part.
    pub fn offer(&mut self, name: &str, board: &Board) {
        self.waiting.push_back((name.to_owned(), board.clone()));
    }
}

/// Stores the catalogue from a finished test of a pattern, and starts to test the next one.
fn learn_parts(jobs: Jobs, mut to_learn: ResMut<PartsToLearn>, mut known: ResMut<KnownParts>) {
    // A pattern that could not be tested is simply not recognised.
    if let Some(Ok(Some(catalogue))) = to_learn.job.poll() {
        known.0 = catalogue;
    }
    if !to_learn.job.is_running()
        && let Some((name, board)) = to_learn.waiting.pop_front()
    {
        let catalogue = known.0.clone();
        to_learn.job = jobs.start_short(move |control| {
            learn_part(&catalogue, &name, &board, EngineConfig::default(), control)
        });
    }
}
