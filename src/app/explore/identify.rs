//! Runs a copy of the selection or the board, to tell the player what kind of pattern it is.

use bevy::prelude::*;

use super::known_parts::KnownParts;
use crate::app::common::{AddRequest, DiscoverView, LayoutCommand};
use crate::app::editing::Selection;
use crate::app::grid::{Grid, future_invalidated};
use crate::app::jobs::{TaskKind, Tasks};
use crate::app::playback::PlaybackCommand;
use crate::app::schedule::FrameStep;
use crate::life::analysis::{IDENTIFY_LIMIT, Identity, identify};
use crate::life::board::projection::Projection;
use crate::life::engine::EngineConfig;
use crate::life::geometry::Rect;

/// Adds the systems that answer an [`Identify`] request, and drop the answer once it is stale.
pub fn plugin(app: &mut App) {
    app.add_request::<Identify>().add_message::<Identified>();
    app.add_systems(
        PreUpdate,
        (
            pause_for_selection
                .run_if(on_message::<Identify>)
                .in_set(FrameStep::ForwardRequests),
            start_identifying
                .run_if(on_message::<Identify>)
                .in_set(FrameStep::HandleRequests),
            show_identity.in_set(FrameStep::ApplyResults),
            (cancel_identifying, remove_identity)
                .run_if(future_invalidated())
                .in_set(FrameStep::React),
            remove_identity
                .run_if(is_identity_stale)
                .in_set(FrameStep::React),
        ),
    );
}

/// A request to work out what kind of pattern the selection is, or the whole board if nothing is
/// selected.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Identify;

/// The result of identifying the selection or the board. It arrives as a message, and stays as a
/// resource for as long as it is true of the board.
#[derive(Resource, Message, Clone, Debug)]
pub struct Identified {
    /// What the pattern is.
    pub identity: std::sync::Arc<Identity>,
    /// The generation at which the pattern was identified.
    pub generation: u64,
    /// The selection that was identified, or `None` for the whole board.
    pub area: Option<Rect>,
    /// The shape of the cells on screen, which decides the direction that a spaceship appears to
    /// take.
    pub projection: Projection,
    /// True if the pattern is under Conway's rule, for which alone there are recipes.
    pub is_life: bool,
}

/// Pauses play when a selection is identified. The result is dropped when the generation changes,
/// so on a running board it would vanish before the player could read it.
fn pause_for_selection(selection: Res<Selection>, mut commands: Commands) {
    if selection.area().is_some() {
        commands.write_message(PlaybackCommand::Pause);
    }
}

/// Starts a task that identifies the selection, or the whole board if nothing is selected.
fn start_identifying(
    grid: Res<Grid>,
    selection: Res<Selection>,
    known_parts: Res<KnownParts>,
    mut tasks: Tasks,
) {
    let pattern = selection.selected_with_edges(grid.board());
    let area = selection.area();
    let catalogue = known_parts.0.clone();
    tasks.start(TaskKind::Identify, "Identifying", move |control| {
        let config = EngineConfig::default();
        let identity = identify(&pattern, IDENTIFY_LIMIT, &catalogue, config, control)?;
        Ok(Identified {
            identity: identity.into(),
            generation: pattern.generation,
            area,
            projection: Projection::for_rule(&pattern.rule),
            is_life: pattern.rule.is_life(),
        })
    });
}

/// Keeps the answer to an [`Identify`] request, which says what kind of pattern the selection or
/// the board is, and opens the Discover tab to show it.
fn show_identity(mut results: MessageReader<Identified>, mut commands: Commands) {
    for identified in results.read() {
        commands.insert_resource(identified.clone());
        commands.write_message(LayoutCommand::Discover(DiscoverView::Board));
    }
}

/// True if the [`Identified`] result may no longer describe the board.
///
/// A result for the whole board holds in later generations, up to the next edit. A result for a
/// selection holds only for that area and generation, since other cells may run into it.
fn is_identity_stale(
    identified: Option<Res<Identified>>,
    grid: Res<Grid>,
    selection: Res<Selection>,
) -> bool {
    let Some(identified) = identified else {
        return false;
    };
    let now = grid.board().generation;
    let since = identified.generation;
    let mut edits = grid.game.edited_generations();
    let has_passed_edit = edits.any(|edit| since < edit && edit <= now);
    let is_of_other_cells = identified.area.is_some_and(|area| {
        now != since || selection.area().is_some_and(|selected| selected != area)
    });
    now < since || has_passed_edit || is_of_other_cells
}

/// Cancels any task that is still identifying a pattern.
fn cancel_identifying(mut tasks: Tasks) {
    tasks.cancel_all(TaskKind::Identify);
}

/// Discards the [`Identified`] result, which says what kind of pattern the selection or the board
/// is.
fn remove_identity(mut commands: Commands) {
    commands.remove_resource::<Identified>();
}
