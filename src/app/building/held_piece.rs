//! Finds out what the pattern in hand is when it is alone: a part with inputs and outputs, a gun or
//! a spaceship.

use std::sync::Arc;

use bevy::prelude::*;

use super::board_paths::BoardPaths;
use super::site::BuildSite;
use crate::app::common::{Permission, allowed};
use crate::app::editing::Hand;
use crate::app::jobs::{Job, Jobs};
use crate::app::schedule::BuildStep;
use crate::life::board::Board;
use crate::life::fitting::{Fitter, Piece, Port, PortCache, Role};

/// Adds the [`HeldPiece`], and the systems that keep it up to date.
pub fn plugin(app: &mut App) {
    app.init_resource::<HeldPiece>();
    app.add_systems(
        Update,
        (
            start_study.run_if(resource_changed::<Hand>),
            poll_jobs,
            start_port_search.run_if(allowed(Permission::FitParts)),
        )
            .chain()
            .in_set(BuildStep::StudyPiece),
    );
}

/// What the pattern in hand does when it is alone. Cells are relative to the one that it is held
/// by.
#[derive(Resource, Default)]
pub struct HeldPiece {
    /// The piece, once it has been studied.
    pub piece: Option<Arc<Piece>>,
    /// The inputs and outputs to draw on the piece, once they have been found.
    pub ports: Option<Vec<Port>>,
    /// The held pattern that all this belongs to.
    shape: Board,
    port_cache: Arc<PortCache>,
    study: Job<Piece>,
    port_search: Job<Vec<Port>>,
}

impl HeldPiece {
    /// Returns the piece's role, or `None` while it is being studied. An empty hand has the role
    /// [`Role::Other`].
    pub fn role(&self) -> Option<Role> {
        let role = self.piece.as_ref().map_or(Role::Other, |piece| piece.role);
        (!self.study.is_running()).then_some(role)
    }

    /// Returns the fitter that tries the piece on `board`, once both the piece and the board's
    /// paths are known.
    pub(super) fn fitter(
        &self,
        board: &Board,
        paths: &BoardPaths,
        site: Option<&BuildSite>,
    ) -> Option<Fitter> {
        Some(Fitter {
            piece: self.piece.clone()?,
            ports: self.port_cache.clone(),
            board: board.clone(),
            paths: paths.current()?.clone(),
            site: site.map(|site| site.site.clone()),
        })
    }
}

/// Starts a job that studies the pattern in hand, whenever that pattern changes.
fn start_study(hand: Res<Hand>, jobs: Jobs, mut held: ResMut<HeldPiece>) {
    let shape = hand.held().map(|held| held.shape().clone());
    if shape
        .as_ref()
        .is_some_and(|shape| shape.is_clone_of(&held.shape))
    {
        return;
    }
    *held = HeldPiece::default();
    if let Some(shape) = shape {
        held.shape = shape.clone();
        held.study = jobs.start_short(move |control| Piece::study(&shape, control));
    }
}

/// Stores the results of the finished jobs. A job that fails leaves a piece of which nothing is
/// known, which can still be placed.
fn poll_jobs(mut held: ResMut<HeldPiece>) {
    if let Some(outcome) = held.study.poll() {
        held.piece = Some(
            outcome
                .unwrap_or_else(|_| Piece::unknown(&held.shape))
                .into(),
        );
    }
    if let Some(outcome) = held.port_search.poll() {
        held.ports = Some(outcome.unwrap_or_default());
    }
}

/// Starts a job that finds the inputs and outputs to draw, once the piece and the ships on the
/// board are known.
fn start_port_search(paths: Res<BoardPaths>, jobs: Jobs, mut held: ResMut<HeldPiece>) {
    let is_due = held.ports.is_none() && !held.port_search.is_running();
    if is_due && let Some((piece, paths)) = held.piece.clone().zip(paths.current().cloned()) {
        let cache = held.port_cache.clone();
        held.port_search = jobs.start_long(move |control| cache.to_show(&piece, &paths, control));
    }
}
