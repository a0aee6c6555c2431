//! Chooses the trial that is on show, and tells the hand where a click will put its pattern.

use std::sync::Arc;

use bevy::prelude::*;

use super::board_paths::BoardPaths;
use super::held_piece::HeldPiece;
use super::places::PlaceList;
use super::pointer_trial::PointerTrial;
use super::site::BuildSite;
use crate::app::common::RedrawRequest;
use crate::app::editing::{Readiness, SnapTarget};
use crate::app::playback::PlayState;
use crate::app::schedule::BuildStep;
use crate::life::board::placement::Placement;
use crate::life::fitting::{Reach, Refusal, Role, Trial};

/// Adds the [`CurrentTrial`], and the systems that set it and the [`SnapTarget`].
pub fn plugin(app: &mut App) {
    app.init_resource::<CurrentTrial>();
    let systems = (choose_trial, readiness.pipe(set_snap_target));
    app.add_systems(Update, systems.chain().in_set(BuildStep::ChooseTrial));
}

/// The trial of the piece that the player is positioning: at a place that they chose from the list,
/// or else at the pointer.
#[derive(Resource, Default)]
pub struct CurrentTrial {
    /// The latest trial. It may be of a place that the piece has just left, and its paths are shown
    /// until the next is ready, so that they do not flicker.
    pub latest: Option<Arc<Trial>>,
    /// The reason why the piece works nowhere near the pointer, or nowhere at all.
    pub refusal: Option<Refusal>,
    /// True if the piece is shown where that trial put it, and not under the pointer.
    pub(super) is_snapped: bool,
    /// The piece where it is shown, once it has been tried there.
    pub(super) tried: Option<Placement>,
    /// True while there is a piece to try.
    pub(super) has_piece: bool,
}

/// Updates the [`CurrentTrial`] from the list of places and the trial at the pointer.
fn choose_trial(
    list: Res<PlaceList>,
    at_pointer: Res<PointerTrial>,
    mut current: ResMut<CurrentTrial>,
) {
    let PointerTrial {
        request, answer, ..
    } = &*at_pointer;
    let snaps = request
        .as_ref()
        .is_some_and(|request| request.reach.is_some());
    let is_snapped = list.chosen().is_some()
        || answer
            .as_ref()
            .is_some_and(|answer| answer.is_snapped && snaps);
    let latest = list
        .chosen()
        .or(answer.as_ref().and_then(|answer| answer.trial.as_ref()));
    let answered = request.as_ref().filter(|request| {
        answer
            .as_ref()
            .is_some_and(|answer| answer.request.is_same(request))
    });
    let tried = match is_snapped {
        true => latest.map(|trial| &trial.placement),
        false => answered.map(|request| &request.placement),
    };
    let refused_here = answer.as_ref().and_then(|answer| answer.refusal.as_ref());
    *current = CurrentTrial {
        latest: latest.cloned(),
        refusal: list
            .refusal()
            .or(refused_here.filter(|_| !is_snapped))
            .cloned(),
        is_snapped,
        tried: tried.cloned(),
        has_piece: request.is_some(),
    };
}

/// Returns the clicks for which it is known where the pattern in hand will go.
fn readiness(
    list: Res<PlaceList>,
    at_pointer: Res<PointerTrial>,
    (held, paths, site): (Res<HeldPiece>, Res<BoardPaths>, Option<Res<BuildSite>>),
    current: Res<CurrentTrial>,
    state: Res<State<PlayState>>,
) -> Readiness {
    let Some(request) = &at_pointer.request else {
        return Readiness::AnyCell;
    };
    let is_near_path = |reach: Reach| {
        let (cell, now) = (
            request.cell.unwrap_or_default(),
            request.placement.before.generation,
        );
        paths.current().is_none_or(|paths| {
            paths
                .list
                .iter()
                .any(|path| reach.includes(path, cell, now))
        })
    };
    let has_paths = paths.current().is_none_or(|paths| !paths.list.is_empty());
    // In a puzzle a gun snaps too, and from far away, so every click waits for its answer.
    let may_snap = request.reach.is_some()
        && has_paths
        && (site.is_some() || held.role().is_none_or(|role| role == Role::Part));
    let is_far = site.is_none() && !current.is_snapped && !request.reach.is_some_and(is_near_path);
    let answered = at_pointer.answer.as_ref().map(|answer| &answer.request);
    let is_answered = answered.is_some_and(|answered| match state.is_running() {
        true => answered.is_aimed_like(request),
        false => answered.is_same(request),
    });
    match request.cell {
        _ if list.is_searching() => Readiness::Pending,
        Some(cell) if may_snap && list.chosen().is_none() => match is_answered || is_far {
            true => Readiness::Cell(cell),
            false => Readiness::Pending,
        },
        _ => Readiness::AnyCell,
    }
}

/// Tells the hand where its pattern has snapped to, if that has changed.
fn set_snap_target(
    In(readiness): In<Readiness>,
    current: Res<CurrentTrial>,
    mut target: ResMut<SnapTarget>,
    redraw: Res<RedrawRequest>,
) {
    let placement = current.tried.as_ref().filter(|_| current.is_snapped);
    let is_same_place = match (placement, &target.placement) {
        (Some(new), Some(old)) => new.is_clone_of(old),
        (new, old) => new.is_none() && old.is_none(),
    };
    if !is_same_place || readiness != target.readiness {
        *target = SnapTarget {
            placement: placement.cloned(),
            readiness,
        };
        // A click that is waiting for the target is answered in the next frame.
        redraw.request_now();
    }
}
