//! Takes the pattern in hand through the places where it works, one for each press of J.
//!
//! The pattern then stays in the chosen place until the pointer moves away from it, so the player
//! can go from a button in the panel back to the board and click.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::board_paths::BoardPaths;
use super::held_piece::HeldPiece;
use crate::app::camera::{BoardPointer, CameraCommand, Viewpoint};
use crate::app::common::{AddRequest, Notice, Permission, allowed};
use crate::app::editing::{Hand, HandPosition};
use crate::app::grid::Grid;
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::{PlayState, PlaybackCommand};
use crate::app::schedule::{BuildStep, FrameStep};
use crate::life::board::Board;
use crate::life::fitting::{Places, Refusal, Trial};
use crate::life::geometry::Point;

/// The distance, in points, that the pointer must move away from a chosen place to leave it.
const LEAVING_DISTANCE: f64 = 30.0;

/// Adds the [`PlaceList`], and the systems that fill it and go through it.
pub fn plugin(app: &mut App) {
    app.init_resource::<PlaceList>()
        .add_request::<PlaceCommand>();
    app.add_systems(
        PreUpdate,
        count_presses
            .run_if(allowed(Permission::SeeBuildingAids))
            .in_set(FrameStep::ForwardRequests),
    );
    app.add_systems(OnEnter(PlayState::Playing), leave);
    app.add_systems(
        Update,
        (
            leave_if_outdated,
            leave_with_pointer,
            start_search,
            poll_search,
            show_chosen_place,
        )
            .chain()
            .in_set(BuildStep::ListPlaces),
    );
}

/// A request to take the pattern in hand to another place where it works.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PlaceCommand {
    /// Goes to the next place, which is at first the one nearest to the pointer.
    Next,
    /// Goes to the previous place.
    Previous,
}

/// The places where the pattern in hand works, while the player is going through them.
#[derive(Resource, Default)]
pub struct PlaceList {
    /// True from the first request for a place until the list is left.
    is_open: bool,
    /// The number of places to go forward by, for the requests that have not been answered yet.
    steps: isize,
    /// The board and the held pattern that the list is for, once the search has started.
    subject: Option<(Board, Board)>,
    job: Job<Places>,
    places: Vec<Arc<Trial>>,
    /// The index of the chosen place, once there is one.
    chosen: Option<usize>,
    /// The reason why there are no places.
    refusal: Option<Refusal>,
    /// The pointer's last position on the board, and how far it has moved away from the place.
    pointer: Option<(DVec2, f64)>,
}

impl PlaceList {
    /// True while places have been asked for, and are still being looked for.
    pub fn is_searching(&self) -> bool {
        self.is_open && (self.subject.is_none() || self.job.is_running())
    }

    /// Returns the number of the chosen place, counting from 1, and the number of places.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.chosen? + 1, self.places.len()))
    }

    /// Returns the chosen place.
    pub(super) fn chosen(&self) -> Option<&Arc<Trial>> {
        self.places.get(self.chosen?)
    }

    /// Returns the reason why the search found no place.
    pub(super) fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }
}

/// Counts the requests for another place, and pauses the game, since a place is found for one
/// generation.
fn count_presses(
    mut requests: MessageReader<PlaceCommand>,
    hand: Res<Hand>,
    mut list: ResMut<PlaceList>,
    mut commands: Commands,
) {
    for &request in requests.read() {
        if hand.held().is_none() {
            commands.write_message(Notice::info(
                "First take a pattern in hand: paste one, or press Stamp under Patterns",
            ));
            continue;
        }
        commands.write_message(PlaybackCommand::Pause);
        list.is_open = true;
        list.steps += if request == PlaceCommand::Next { 1 } else { -1 };
    }
}

/// Leaves the list, and cancels any search.
fn leave(mut list: ResMut<PlaceList>) {
    *list = PlaceList::default();
}

/// Leaves the list if the board or the pattern in hand has changed, or if the player moves the
/// pattern with the keys or holds the key for placing freely.
fn leave_if_outdated(
    grid: Res<Grid>,
    position: HandPosition,
    mut camera: MessageReader<CameraCommand>,
    mut list: ResMut<PlaceList>,
) {
    let is_nudge = |command: &&CameraCommand| match command {
        CameraCommand::MoveCursor(by) => *by != Point::ORIGIN,
        _ => false,
    };
    let is_nudged = camera.read().filter(is_nudge).count() > 0;
    let is_current = position.hand.held().is_some_and(|held| {
        let is_for_these = |(board, shape): &(Board, Board)| {
            board.is_clone_of(grid.board()) && shape.is_clone_of(held.shape())
        };
        list.subject.as_ref().is_none_or(is_for_these)
    });
    if list.is_open && (!is_current || is_nudged || position.is_free()) {
        *list = PlaceList::default();
    }
}

/// Leaves the list once the pointer has moved away from the chosen place, or has moved at all if no
/// place was found.
fn leave_with_pointer(
    pointer: Res<BoardPointer>,
    view: Res<Viewpoint>,
    mut list: ResMut<PlaceList>,
) {
    let is_answered = list.is_open && !list.is_searching();
    let Some(position) = pointer.position.filter(|_| is_answered) else {
        list.pointer = None;
        return;
    };
    let (last, moved_away) = list.pointer.unwrap_or((position, 0.0));
    let area = list
        .chosen()
        .and_then(|trial| trial.placement.piece.cells.bounds());
    let further = match area.map(|area| view.middle_of(area.centre())) {
        Some(place) => position.distance(place) - last.distance(place),
        None => position.distance(last),
    };
    let moved_away = (moved_away + further).max(0.0);
    list.pointer = Some((position, moved_away));
    if moved_away > LEAVING_DISTANCE {
        *list = PlaceList::default();
    }
}

/// Starts the job that finds the places, once they have been asked for and the game stands still.
fn start_search(
    (grid, state): (Res<Grid>, Res<State<PlayState>>),
    position: HandPosition,
    (held, paths): (Res<HeldPiece>, Res<BoardPaths>),
    jobs: Jobs,
    mut list: ResMut<PlaceList>,
) {
    let is_due = list.is_open && list.subject.is_none() && !state.is_running();
    if is_due
        && let Some(pattern) = position.hand.held()
        && let Some(fitter) = held.fitter(&position.hand.board_under(grid.board()), &paths, None)
    {
        let pointer = position.cell();
        list.subject = Some((grid.board().clone(), pattern.shape().clone()));
        list.job = jobs.start_long(move |control| fitter.places(pointer, control));
    }
}

/// Stores the places that a finished job has found. If the pattern has snapped to the first of them
/// already, that one counts as chosen, so that the first request leads to another.
fn poll_search(position: HandPosition, mut list: ResMut<PlaceList>, mut commands: Commands) {
    match list.job.poll() {
        Some(Ok(Ok(places))) => {
            let shown = position.piece().map(|piece| piece.cells);
            let is_shown = |first: &Trial| shown.as_ref() == Some(&first.placement.piece.cells);
            list.chosen = places.first().is_some_and(is_shown).then_some(0);
            list.places = places.into_iter().map(Arc::new).collect();
        }
        Some(Ok(Err(refusal))) => list.refusal = Some(refusal),
        Some(Err(error)) => {
            commands.write_message(Notice::error(&error));
            *list = PlaceList::default();
        }
        None => {}
    }
}

/// Goes to the place that the requests so far lead to, and brings it into view.
fn show_chosen_place(view: Res<Viewpoint>, mut list: ResMut<PlaceList>, mut commands: Commands) {
    if list.places.is_empty() || (list.steps == 0 && list.chosen.is_some()) {
        return;
    }
    let steps = std::mem::take(&mut list.steps);
    let from = list
        .chosen
        .map_or(if steps > 0 { -1 } else { 0 }, |index| index as isize);
    let chosen = (from + steps).rem_euclid(list.places.len() as isize) as usize;
    list.chosen = Some(chosen);
    list.pointer = None;
    let area = list.places[chosen]
        .placement
        .piece
        .cells
        .bounds()
        .unwrap_or_default();
    if !view.visible().covers(area) {
        commands.write_message(CameraCommand::CloseIn {
            cell: area.centre(),
            points_per_cell: view.points_per_cell(),
        });
    }
}
