//! Tries the piece that the player is positioning where it is now, or at the nearest place where it
//! works if it is a part and a path is near.
//!
//! A move of the pointer does not cancel the job that is running, or a pointer that kept moving
//! would never get an answer. The next job starts from wherever the pointer is by then.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board_paths::BoardPaths;
use super::held_piece::HeldPiece;
use super::site::BuildSite;
use crate::app::camera::Viewpoint;
use crate::app::common::{Permission, Permissions, Settings};
use crate::app::editing::{HandPosition, Selection};
use crate::app::grid::{Grid, future_invalidated};
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::PlayState;
use crate::app::schedule::BuildStep;
use crate::life::board::placement::Placement;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::fitting::{Fitter, Reach, Refusal, Role, Trial};
use crate::life::geometry::{Coord, Point};
use crate::life::paths::Effort;

/// The distance from a path, in points, within which the pointer makes even a small part snap.
const SNAP_DISTANCE: f64 = 28.0;
/// The distance from a path, in cells, within which the pointer makes a part snap, on top of the
/// distance from the pointer to the part's furthest edge.
const SNAP_MARGIN: Coord = 3;
/// The pause between two trials on a running board, while nothing but the generation changes.
const REST_WHILE_RUNNING: Duration = Duration::from_millis(200);

/// Adds the [`PointerTrial`], and the systems that keep it up to date.
pub fn plugin(app: &mut App) {
    app.init_resource::<PointerTrial>();
    app.add_systems(
        Update,
        (
            forget_answer.run_if(future_invalidated()),
            (|positioning: Positioning| positioning.request()).pipe(update_request),
            poll_trial,
            start_trial,
        )
            .chain()
            .in_set(BuildStep::TryAtPointer),
    );
}

/// A piece that the player is positioning, and how it may snap.
#[derive(Clone)]
pub(super) struct TrialRequest {
    /// The piece under the pointer, or the selection where it has been moved to.
    pub placement: Placement,
    /// The cell that the pattern in hand is aimed at, or `None` for a selection.
    pub cell: Option<Point>,
    /// The paths that the piece snaps to, or `None` if it does not snap.
    pub reach: Option<Reach>,
    /// True if the piece is a part that was picked up from the board.
    is_picked_up: bool,
}

impl TrialRequest {
    /// True if two requests are for the same piece in the same place, in whatever generation.
    pub fn is_aimed_like(&self, other: &Self) -> bool {
        let (one, another) = (&self.placement, &other.placement);
        one.piece.is_clone_of(&another.piece)
            && (one.mode, self.reach) == (another.mode, other.reach)
    }

    /// True if two requests are the same in every way.
    pub fn is_same(&self, other: &Self) -> bool {
        self.is_aimed_like(other) && self.placement.is_clone_of(&other.placement)
    }
}

/// The result of a [`TrialRequest`].
#[derive(Clone)]
pub(super) struct TrialAnswer {
    /// The request that this answers.
    pub request: TrialRequest,
    /// The piece where it ended up, or `None` if the board could not be run.
    pub trial: Option<Arc<Trial>>,
    /// True if the piece snapped to a path.
    pub is_snapped: bool,
    /// The reason why the piece did not snap, although a path is near.
    pub refusal: Option<Refusal>,
    /// The fitter that could look further ahead, if the trial left any path without a known end.
    unfinished: Option<Fitter>,
}

/// The trial of the piece that the player is positioning, which may lag a little behind it.
#[derive(Resource, Default)]
pub(super) struct PointerTrial {
    /// The piece as it is positioned now, if there is one.
    pub request: Option<TrialRequest>,
    /// The latest result, which may be for an earlier request.
    pub answer: Option<TrialAnswer>,
    job: Job<TrialAnswer>,
    /// True if the job only looks further ahead for the request that has been answered.
    is_looking_further: bool,
    /// The time at which the latest job began, by `Time<Real>`.
    started_at: Duration,
}

/// A system parameter with all that decides which piece is being positioned, and whether it snaps.
#[derive(SystemParam)]
struct Positioning<'w> {
    grid: Res<'w, Grid>,
    position: HandPosition<'w>,
    selection: Res<'w, Selection>,
    view: Res<'w, Viewpoint>,
    settings: Res<'w, Settings>,
    paths: Res<'w, BoardPaths>,
    permissions: Permissions<'w>,
}

impl Positioning<'_> {
    /// Returns the request for the pattern in hand, or else for a selection that has been moved.
    /// Returns `None` if there is neither, if the mode allows no aids, or if a trial would not show
    /// what a click does.
    fn request(&self) -> Option<TrialRequest> {
        let (board, cell) = (self.grid.board(), self.position.cell());
        let request = match self.position.hand.placement(cell, board) {
            Some(placement) if self.is_unmoved_and_reacting(&placement) => return None,
            Some(placement) => TrialRequest {
                reach: self.reach(&placement, cell),
                is_picked_up: self.position.hand.lifted_area().is_some(),
                cell: Some(cell),
                placement,
            },
            None => TrialRequest {
                placement: self.selection.placement(board)?,
                cell: None,
                reach: None,
                is_picked_up: false,
            },
        };
        let is_allowed = self.permissions.allow(Permission::FitParts);
        (is_allowed && !request.placement.piece.cells.is_empty()).then_some(request)
    }

    /// True if a part was picked up in the middle of a reaction, and is held where it lies. A click
    /// there only lets go of it, while a trial would be of the part without its reaction.
    fn is_unmoved_and_reacting(&self, placement: &Placement) -> bool {
        self.position.hand.lifted_cells().is_some_and(|cells| {
            cells == placement.piece.cells && !cells.without(&self.grid.board().cells).is_empty()
        })
    }

    /// Returns the paths that the pattern in hand snaps to, which are those on show near it.
    fn reach(&self, placement: &Placement, pointer: Point) -> Option<Reach> {
        let bounds = placement.piece.cells.bounds()?;
        let radius = bounds.longest_side() / 2 + bounds.centre().chebyshev_distance(pointer);
        let on_screen = (SNAP_DISTANCE / self.view.points_per_cell()) as Coord;
        let snaps = self.permissions.show_paths(&self.settings)
            && !self.position.hand.never_snaps
            && !self.position.is_free();
        snaps.then_some(Reach {
            distance: on_screen.max(radius + SNAP_MARGIN),
            includes_lone_ships: self.paths.shows_lone_ships(&self.paths.latest),
        })
    }
}

/// Forgets the trial, and cancels any job, when the board's future has changed.
fn forget_answer(mut trial: ResMut<PointerTrial>) {
    *trial = PointerTrial::default();
}

/// Records the piece as it is positioned now. Whatever was found for another piece, or for a
/// generation that the game has been rewound from, is dropped.
fn update_request(
    In(request): In<Option<TrialRequest>>,
    held: Res<HeldPiece>,
    mut trial: ResMut<PointerTrial>,
) {
    let pair = trial.request.as_ref().zip(request.as_ref());
    let is_rewound = pair.is_some_and(|(old, new)| {
        new.placement.before.generation < old.placement.before.generation
    });
    if request.is_none() || held.role().is_none() || is_rewound {
        *trial = PointerTrial::default();
    } else if trial.is_looking_further && !pair.is_some_and(|(old, new)| old.is_same(new)) {
        trial.job = Job::default();
    }
    trial.request = request;
}

/// Stores the result of a finished job.
fn poll_trial(mut trial: ResMut<PointerTrial>) {
    if let Some(outcome) = trial.job.poll() {
        // A job gives an error only if it panicked, and a click must not wait for ever even then.
        let failure = || trial.request.clone().map(TrialAnswer::without_trial);
        trial.answer = outcome.ok().or_else(failure);
    }
}

/// Starts a job for the present request if it has not been answered, or else one that looks further
/// ahead if that could tell more.
fn start_trial(
    time: Res<Time<Real>>,
    state: Res<State<PlayState>>,
    (held, paths, site): (Res<HeldPiece>, Res<BoardPaths>, Option<Res<BuildSite>>),
    jobs: Jobs,
    mut trial: ResMut<PointerTrial>,
) {
    let Some(request) = trial.request.clone().filter(|_| !trial.job.is_running()) else {
        return;
    };
    let is_resting = state.is_running() && time.elapsed() < trial.started_at + REST_WHILE_RUNNING;
    match trial.answer.clone() {
        Some(answer) if answer.request.is_same(&request) => {
            if answer.unfinished.is_some() && !state.is_running() {
                trial.is_looking_further = true;
                trial.job = jobs.start_long(move |control| Ok(answer.look_further(control)));
            }
            return;
        }
        Some(answer) if is_resting && answer.request.is_aimed_like(&request) => return,
        _ => {}
    }
    let fitter = held.fitter(&request.placement.before, &paths, site.as_deref());
    if fitter.is_some() || request.cell.is_none() {
        trial.is_looking_further = false;
        trial.started_at = time.elapsed();
        trial.job = jobs.start_short(move |control| {
            let found = TrialAnswer::find(request.clone(), fitter, control);
            Ok(found.unwrap_or_else(|_| TrialAnswer::without_trial(request)))
        });
    }
}

impl TrialAnswer {
    /// Returns the answer for a request whose board could not be run.
    fn without_trial(request: TrialRequest) -> Self {
        Self {
            request,
            trial: None,
            is_snapped: false,
            refusal: None,
            unfinished: None,
        }
    }

    /// Snaps the piece of a request if it can, and otherwise tries it where it is. A selection has
    /// no `fitter` yet, so it gets one here.
    fn find(request: TrialRequest, fitter: Option<Fitter>, control: &Control) -> Result<Self> {
        let fitter =
            fitter.map_or_else(|| Fitter::for_placement(&request.placement, control), Ok)?;
        let cell = request.cell.unwrap_or_default();
        let aims_gun = fitter.site.is_some() && fitter.piece.role == Role::Gun;
        let places = match request.reach {
            Some(_) if aims_gun => fitter.snap_to_cancel(cell, control)?,
            Some(reach) if request.is_picked_up => fitter.snap_again(cell, reach, control)?,
            Some(reach) => fitter.snap(cell, reach, control)?,
            None => None,
        };
        let (snapped, refusal) = match places {
            Some(Ok(places)) => (places.into_iter().next(), None),
            Some(Err(refusal)) => (None, Some(refusal)),
            None => (None, None),
        };
        let is_snapped = snapped.is_some();
        let try_freely =
            || fitter.try_placement(request.placement.clone(), cell, Effort::QUICK, control);
        let trial = snapped.map_or_else(try_freely, Ok)?;
        Ok(Self {
            unfinished: trial.paths.horizon.is_some().then_some(fitter),
            trial: Some(trial.into()),
            request,
            is_snapped,
            refusal,
        })
    }

    /// Returns this answer with its trial run as far as it may be, or as it is if that fails.
    fn look_further(mut self, control: &Control) -> Self {
        if let Some((fitter, trial)) = self.unfinished.take().zip(self.trial.as_ref())
            && let Ok(further) = fitter.look_further(trial, control)
        {
            self.trial = Some(further.into());
        }
        self
    }
}
