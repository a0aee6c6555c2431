//! Decides where the pattern in hand is shown, and puts it on the board when the player clicks.
//!
//! The pattern lies under the pointer, unless another feature has set a [`SnapTarget`]. That target
//! is worked out off the frame, so a click may come before it is ready. The click then waits, and
//! so has the same result however quickly it followed the move.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::hand::{Hand, WaitingClick};
use super::pointer::Stroke;
use crate::app::camera::{BoardPointer, Viewpoint};
use crate::app::common::{AddRequest, Permission, allowed, report_error};
use crate::app::grid::{Grid, GridWriter};
use crate::app::schedule::EditStep;
use crate::life::board::Board;
use crate::life::board::placement::Placement;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::geometry::Point;
use crate::life::pattern::Pattern;

/// The most generations by which a running game may have moved on from the board of a
/// [`SnapTarget`]. They are stepped again within the frame, with the pattern in place.
const MAX_CATCH_UP: u64 = 1024;
/// The longest time between the two presses of a double click.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);

/// Adds the systems that stamp the pattern in hand.
pub fn plugin(app: &mut App) {
    app.init_resource::<SnapTarget>()
        .init_resource::<PlacesFreely>();
    app.add_request::<PlacesFreely>().add_request::<PutDown>();
    app.add_message::<PatternStamped>()
        .add_message::<PlaceChosen>();
    app.add_systems(
        PreUpdate,
        (
            track_free_placing,
            take_click
                .run_if(allowed(Permission::EditCells).or_else(allowed(Permission::FitParts))),
            choose_place,
            stamp
                .pipe(report_error)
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

/// A request to place the pattern in hand at this cell, at the end of a drag. Unlike a press on the
/// board, it does nothing if the hand is empty by then.
#[derive(Message, Clone, Copy, Debug)]
pub struct PutDown(pub Point);

/// Announces where a click has put the pattern in hand. The pattern is then stamped there, unless
/// the mode has its own way of editing.
#[derive(Message, Clone, Debug)]
pub struct PlaceChosen {
    /// The pattern, as it was taken in hand.
    pub pattern: Arc<Pattern>,
    /// The pattern in its place.
    pub placement: Placement,
    /// The cells that the pattern had on the board, if it was picked up from there.
    pub moved_from: Option<Cells>,
    /// True if the pattern snapped to its place, or the player held the key for placing freely.
    pub is_deliberate: bool,
}

/// Announces that the player has put this pattern on the board.
#[derive(Message, Clone, Debug)]
pub struct PatternStamped(pub Arc<Pattern>);

/// A system parameter that tells where the pattern in hand is.
#[derive(SystemParam)]
pub struct HandPosition<'w> {
    /// The pattern in hand.
    pub hand: Res<'w, Hand>,
    pointer: Res<'w, BoardPointer>,
    view: Res<'w, Viewpoint>,
    snap: Res<'w, SnapTarget>,
    freely: Res<'w, PlacesFreely>,
}

impl HandPosition<'_> {
    /// Returns the cell that the player is aiming the pattern at: that of a click which is waiting,
    /// or else the one under the pointer.
    pub fn cell(&self) -> Point {
        let clicked = self.hand.waiting_click.map(|click| click.cell);
        clicked.unwrap_or_else(|| self.pointer.cell(&self.view))
    }

    /// True if the key for placing freely is held, or was at a click that is waiting.
    pub fn is_free(&self) -> bool {
        (self.hand.waiting_click).map_or(self.freely.0, |click| click.is_free)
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
        let has_moved = self.pointer.is_changed() || self.view.is_changed();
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

/// Makes each press on the board wait to place the pattern in hand, unless one is waiting already.
/// The second press of a double click is ignored, since a part would snap to another place for it.
fn take_click(
    mut strokes: MessageReader<Stroke>,
    mut drags: MessageReader<PutDown>,
    time: Res<Time<Real>>,
    (snap, freely): (Res<SnapTarget>, Res<PlacesFreely>),
    mut last_press: Local<Option<(Point, Duration)>>,
    mut hand: ResMut<Hand>,
) {
    let presses = strokes.read().filter_map(|stroke| match *stroke {
        Stroke::Press { cell, .. } => Some(cell),
        _ => None,
    });
    for cell in presses.chain(drags.read().map(|drag| drag.0)) {
        let is_repeat = |(last, then): (Point, Duration)| {
            last == cell && time.elapsed() < then + DOUBLE_CLICK_TIME
        };
        let is_double = last_press
            .replace((cell, time.elapsed()))
            .is_some_and(is_repeat);
        let would_snap_again = is_double && snap.readiness != Readiness::AnyCell;
        if hand.held().is_some() && hand.waiting_click.is_none() && !would_snap_again {
            let empties_hand = hand.lifted_area().is_some();
            hand.waiting_click = Some(WaitingClick {
                cell,
                is_free: freely.0,
                empties_hand,
            });
        }
    }
}

/// Announces the place of the pattern in hand for the waiting click, once its [`SnapTarget`] is
/// ready. A part that is put back where it was picked up is only let go.
fn choose_place(
    mut hand: ResMut<Hand>,
    (snap, grid): (Res<SnapTarget>, Res<Grid>),
    mut chosen: MessageWriter<PlaceChosen>,
) {
    let is_ready = |click: &WaitingClick| {
        click.is_free || [Readiness::AnyCell, Readiness::Cell(click.cell)].contains(&snap.readiness)
    };
    let Some(click) = hand.waiting_click.filter(is_ready) else {
        return;
    };
    hand.waiting_click = None;
    let snapped = snap.placement.clone().filter(|_| !click.is_free);
    hand.has_snapped |= snapped.is_some();
    let is_deliberate = snapped.is_some() || click.is_free;
    let moved_from = hand.lifted_cells();
    if let Some(placement) = snapped.or_else(|| hand.placement(click.cell, grid.board()))
        && let Some(pattern) = hand.held().map(|held| held.pattern.clone())
        && moved_from.as_ref() != Some(&placement.piece.cells)
    {
        chosen.write(PlaceChosen {
            pattern,
            placement,
            moved_from,
            is_deliberate,
        });
    }
    if click.empties_hand {
        hand.empty();
    }
}

/// Stamps each pattern in the place that was chosen for it.
fn stamp(
    mut chosen: MessageReader<PlaceChosen>,
    mut grid: GridWriter,
    mut stamps: MessageWriter<PatternStamped>,
) -> Result<()> {
    for PlaceChosen {
        pattern, placement, ..
    } in chosen.read()
    {
        if grid.edit_in_steps(catch_up(placement, grid.game())?, true) {
            grid.note_stamp();
            stamps.write(PatternStamped(pattern.clone()));
        }
    }
    Ok(())
}

/// Returns the board that `game` would have now if the placement had been carried out in its own
/// generation, which may be a little earlier if the game is running.
fn catch_up(placement: &Placement, game: &Game) -> Result<Board> {
    let (then, now) = (placement.before.generation, game.board().generation);
    if then == now {
        return Ok(placement.after());
    }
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
