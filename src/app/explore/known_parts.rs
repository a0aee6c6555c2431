//! Keeps the catalogue of the parts that are recognised on the board, and adds to it the parts that
//! the player stamps.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::editing::Hand;
use crate::app::grid::CellsEdited;
use crate::app::jobs::{Job, Jobs};
use crate::app::schedule::FrameStep;
use crate::life::analysis::{PartCatalogue, learn_part};
use crate::life::board::Board;
use crate::life::engine::EngineConfig;
use crate::life::pattern::Pattern;

/// Adds the [`KnownParts`], and the systems that add each stamped part to them in the background.
pub fn plugin(app: &mut App) {
    app.init_resource::<KnownParts>()
        .init_resource::<PartsToLearn>();
    app.add_systems(
        PreUpdate,
        (offer_stamped.run_if(on_message::<CellsEdited>), learn_parts)
            .chain()
            .in_set(FrameStep::Conclude),
    );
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

/// Offers the pattern in hand as a part, the first time that the board is edited with it.
fn offer_stamped(
    hand: Res<Hand>,
    mut last_offered: Local<Option<Arc<Pattern>>>,
    mut to_learn: ResMut<PartsToLearn>,
) {
    let Some(held) = hand.held() else { return };
    let last = last_offered.replace(held.pattern.clone());
    if last.is_none_or(|last| !Arc::ptr_eq(&last, &held.pattern)) {
        to_learn.offer(&held.pattern.notes.name, held.shape());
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
