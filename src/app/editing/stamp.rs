//! Decides where the pattern in hand is shown, and puts it on the board when the player clicks.
//!
//! The pattern lies under the pointer, unless another feature has set a [`SnapTarget`]. That target
//! is worked out off the frame, so a click may come before it is ready. The click then waits, and so
//! has the same result however quickly it followed the move.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::hand::Hand;
use super::pointer::Stroke;
use crate::app::camera::{BoardPointer, Viewpoint};
use crate::app::common::{AddRequest, Permission, RedrawRequest, allowed, report_error};
use crate::app::grid::GridWriter;
use crate::app::schedule::EditStep;
use crate::life::board::Board;
use crate::life::board::placement::Placement;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::geometry::Point;
use crate::life::pattern::Pattern;

/// The most generations by which a running game may have moved on from the board of a
/// [`SnapTarget`]. They are stepped again within the frame, with the pattern in place.
const MAX_CATCH_UP: u64 = 4096;

/// Adds the systems that stamp the pattern in hand.
pub fn plugin(app: &mut App) {
    app.init_resource::<SnapTarget>()
        .init_resource::<PlacesFreely>()
        .init_resource::<WaitingClicks>();
    app.add_request::<PlacesFreely>();
    app.add_message::<PatternStamped>();
    app.add_systems(
        PreUpdate,
        (
            track_free_placing,
            (queue_clicks, stamp.pipe(report_error))
                .chain()
                .run_if(allowed(Permission::EditCells)),
        )
            .chain()
            .in_set(EditStep::Stamp),
    );
}

/// The place that the pattern in hand has snapped to, if any. Another feature keeps it up to date.
#[derive(Resource, Clone, Default)]
pub struct SnapTarget {
    /// The pattern in its place, on the present board or a recent one. `None` leaves the pattern
    /// under the pointer.
    pub placement: Option<Placement>,
    /// The clicks for which `placement` is the final answer.
    pub readiness: Readiness,
}

/// The clicks that a [`SnapTarget`] is ready for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Readiness {
    /// The target does not depend on where the click is.
    #[default]
    AnyCell,
    /// The target is that for a click on this cell.
    Cell(Point),
    /// The target is still being worked out.
    Pending,
}

/// True while the player holds the key that keeps the pattern in hand from snapping. As a message,
/// it reports that the key went down or up.
#[derive(Resource, Message, Clone, Copy, Debug, Default, PartialEq)]
pub struct PlacesFreely(pub bool);

/// Announces that the player has put this pattern on the board.
#[derive(Message, Clone, Debug)]
pub struct PatternStamped(pub Arc<Pattern>);

/// The cells of the clicks that have yet to stamp the pattern in hand, oldest first.
#[derive(Resource, Default)]
pub(super) struct WaitingClicks(pub VecDeque<Point>);

/// A system parameter that tells where the pattern in hand is.
#[derive(SystemParam)]
pub struct HandPosition<'w> {
    /// The pattern in hand.
    pub hand: Res<'w, Hand>,
    pointer: Res<'w, BoardPointer>,
    view: Res<'w, Viewpoint>,
    snap: Res<'w, SnapTarget>,
    waiting: Res<'w, WaitingClicks>,
}

impl HandPosition<'_> {
    /// Returns the cell that the player is aiming the pattern at: that of a click which is waiting,
    /// or else the one under the pointer.
    pub fn cell(&self) -> Point {
        let clicked = self.waiting.0.front().copied();
        clicked.unwrap_or_else(|| self.pointer.cell(&self.view))
    }

    /// Returns the pattern in hand where it is shown, or `None` if none is shown.
    pub fn piece(&self) -> Option<Board> {
        let under_pointer = self.hand.held()?.piece_at(self.cell());
        let snapped = self.snap.placement.as_ref();
        Some(snapped.map_or(under_pointer, |snapped| snapped.piece.clone()))
    }

    /// True if the pattern is shown somewhere other than under the pointer.
    pub fn is_snapped(&self) -> bool {
        self.snap.placement.is_some()
    }

    /// True if [`Self::piece`] may have changed since the system last ran.
    pub fn has_changed(&self) -> bool {
        let has_moved =
            self.pointer.is_changed() || self.view.is_changed() || self.waiting.is_changed();
        self.hand.is_changed()
            || (self.hand.held().is_some() && (has_moved || self.snap.is_changed()))
    }
}

/// Copies the latest report about the key for placing freely into [`PlacesFreely`].
fn track_free_placing(mut reports: MessageReader<PlacesFreely>, mut freely: ResMut<PlacesFreely>) {
    if let Some(&latest) = reports.read().last() {
        *freely = latest;
    }
}

/// Adds each press on the board to the [`WaitingClicks`] while a pattern is in hand, and forgets
/// them when none is.
fn queue_clicks(
    mut strokes: MessageReader<Stroke>,
    hand: Res<Hand>,
    mut waiting: ResMut<WaitingClicks>,
) {
    for &stroke in strokes.read() {
        if let Stroke::Press { cell, .. } = stroke {
            waiting.0.push_back(cell);
        }
    }
    if hand.held().is_none() && !waiting.0.is_empty() {
        waiting.0.clear();
    }
}

/// Stamps the pattern in hand for the oldest waiting click, once its [`SnapTarget`] is ready.
fn stamp(
    mut waiting: ResMut<WaitingClicks>,
    mut hand: ResMut<Hand>,
    (snap, freely): (Res<SnapTarget>, Res<PlacesFreely>),
    mut grid: GridWriter,
    mut stamps: MessageWriter<PatternStamped>,
    redraw: Res<RedrawRequest>,
) -> Result<()> {
    let Some(&cell) = waiting.0.front() else {
        return Ok(());
    };
    if !freely.0 && ![Readiness::AnyCell, Readiness::Cell(cell)].contains(&snap.readiness) {
        return Ok(());
    }
    waiting.0.pop_front();
    redraw.request_now();
    let stamped = match snap.placement.as_ref().filter(|_| !freely.0) {
        Some(snapped) => Some(catch_up(snapped, grid.game())?),
        None => hand.placement(cell, grid.board()).map(|free| free.after()),
    };
    if stamped.is_some_and(|stamped| grid.edit_in_steps(stamped, true)) {
        grid.note_stamp();
        stamps.write_batch(hand.held().map(|held| PatternStamped(held.pattern.clone())));
    }
    if waiting.0.is_empty() && hand.is_for_one_click() {
        hand.empty();
    }
    Ok(())
}

/// Returns the board that `game` would have now if the placement had been carried out in its own
/// generation, which may be a little earlier if the game is running.
fn catch_up(placement: &Placement, game: &Game) -> Result<Board> {
    let (then, now) = (placement.before.generation, game.board().generation);
    let is_recent =
        (game.edit_before_present().generation..=now).contains(&then) && now - then <= MAX_CATCH_UP;
    if !is_recent {
        return Err(Error::invalid(
            "the board is moving too fast to snap to; pause it first",
        ));
    }
    advance_board(
        &placement.after(),
        now - then,
        EngineConfig::default(),
        &Control::default(),
    )
}
