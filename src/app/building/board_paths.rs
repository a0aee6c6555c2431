//! Keeps the paths of the ships on the board up to date in the background.
//!
//! Paths stay true as the game plays, so the board is traced again only after an edit or a rewind,
//! or when play comes near the end of what is known.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use crate::app::common::{
    AddRequest, Notice, Permission, Permissions, SettingChange, Settings, allowed,
};
use crate::app::editing::Hand;
use crate::app::grid::{GameStarted, Grid};
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::PlayState;
use crate::app::schedule::{BuildStep, FrameStep};
use crate::life::board::Board;
use crate::life::game::GameSource;
use crate::life::paths::{Effort, Paths};

/// The most paths of lone ships that are shown. A board with more, such as a breeder's, would be
/// hidden by them, so then none is.
const MAX_LONE_PATHS: usize = 24;
/// The pause between two traces of a running board, as a multiple of the time that the last took.
const REST_PER_WORK: u32 = 10;

/// Adds the [`BoardPaths`], and the systems that keep them up to date and switch them off.
pub fn plugin(app: &mut App) {
    app.init_resource::<BoardPaths>()
        .add_request::<TogglePaths>();
    app.add_systems(
        PreUpdate,
        (
            toggle_paths
                .run_if(allowed(Permission::SeeBuildingAids))
                .in_set(FrameStep::ForwardRequests),
            reset_for_new_game
                .run_if(on_message::<GameStarted>)
                .in_set(FrameStep::React),
        ),
    );
    let systems = (
        forget_if_outdated,
        poll_trace,
        start_trace.run_if(are_paths_wanted),
    );
    app.add_systems(Update, systems.chain().in_set(BuildStep::TraceBoard));
}

/// A request to switch the drawing of paths off, or on again.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct TogglePaths;

/// The paths of the ships on the board, leaving out any part that the player has picked up.
#[derive(Resource, Default)]
pub struct BoardPaths {
    /// The latest paths. After an edit they are kept until the new ones are ready, so that the
    /// lines on the board do not flicker.
    pub latest: Arc<Paths>,
    /// True if the game began as a random board. The gliders that chaos lets out are then of no
    /// interest, and only streams are shown.
    pub is_random_game: bool,
    /// The board from which the traced one follows by the rule alone, with the generation that was
    /// traced. It is `None` until a trace is started.
    origin: Option<(Board, u64)>,
    /// True once `latest` is of that board.
    is_current: bool,
    job: Job<Paths>,
    /// True if the latest job is a thorough trace, after which the same board is not traced again.
    is_thorough: bool,
    /// The time at which the latest job began, by `Time<Real>`.
    started_at: Duration,
    /// The time before which a running board is not traced further.
    resting_until: Duration,
}

impl BoardPaths {
    /// Returns the paths if they are known to hold for the present board.
    pub fn current(&self) -> Option<&Arc<Paths>> {
        self.is_current.then_some(&self.latest)
    }

    /// True if the paths of lone ships are drawn and snapped to, and not only streams. `paths` are
    /// those of the board, with or without the piece in hand.
    pub fn shows_lone_ships(&self, paths: &Paths) -> bool {
        let lone = paths.list.iter().filter(|path| !path.is_stream);
        !self.is_random_game && lone.count() <= MAX_LONE_PATHS
    }
}

/// Returns the board from which the one to trace follows by the rule alone.
fn origin_of(grid: &Grid, hand: &Hand) -> Board {
    match hand.lifted_area() {
        Some(_) => hand.board_under(grid.board()),
        None => grid.game.edit_before_present().clone(),
    }
}

/// Changes the setting for showing paths, and tells the player, since the board may have none.
fn toggle_paths(
    mut requests: MessageReader<TogglePaths>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    if requests.read().count() % 2 == 1 {
        commands.write_message(SettingChange::ShowPaths(!settings.show_paths));
        let state = if settings.show_paths {
            "hidden"
        } else {
            "shown"
        };
        commands.write_message(Notice::info(format!("The paths of spaceships are {state}")));
    }
}

/// Forgets the paths of the last game, and notes whether the new one is a random board.
fn reset_for_new_game(grid: Res<Grid>, mut paths: ResMut<BoardPaths>) {
    *paths = BoardPaths {
        is_random_game: matches!(grid.game.source(), GameSource::Random { .. }),
        ..default()
    };
}

/// Cancels the trace and marks the paths as out of date, if the present board no longer follows
/// from the one that was traced.
fn forget_if_outdated(grid: Res<Grid>, hand: Res<Hand>, mut paths: ResMut<BoardPaths>) {
    let is_outdated = |(origin, generation): &(Board, u64)| {
        !origin.is_clone_of(&origin_of(&grid, &hand)) || grid.board().generation < *generation
    };
    if paths.origin.as_ref().is_some_and(is_outdated) {
        *paths = BoardPaths {
            latest: paths.latest.clone(),
            is_random_game: paths.is_random_game,
            ..default()
        };
    }
}

/// A run condition that is true if the board's paths may be drawn or snapped to. An untouched
/// random board is not traced at all, unless something is about to be placed on it.
fn are_paths_wanted(
    grid: Res<Grid>,
    hand: Res<Hand>,
    settings: Res<Settings>,
    permissions: Permissions,
) -> bool {
    let is_random = matches!(grid.game.source(), GameSource::Random { .. });
    let are_shown = permissions.show_paths(&settings) && !is_random;
    permissions.allow(Permission::FitParts) && (are_shown || hand.held().is_some())
}

/// Starts a background job that traces the board, if it has not been traced, if play has used up
/// its paths, or if it stands still and a longer look could tell more.
fn start_trace(
    time: Res<Time<Real>>,
    (grid, hand): (Res<Grid>, Res<Hand>),
    state: Res<State<PlayState>>,
    jobs: Jobs,
    mut paths: ResMut<BoardPaths>,
) {
    let now = grid.board().generation;
    let is_resting = state.is_running() && time.elapsed() < paths.resting_until;
    let has_expired =
        paths.latest.generation < now && paths.latest.expiry().is_some_and(|expiry| now >= expiry);
    let can_see_further =
        !state.is_running() && !paths.is_thorough && paths.latest.horizon.is_some();
    let effort = match paths.origin {
        _ if paths.job.is_running() => return,
        None => Effort::QUICK,
        Some(_) if has_expired && !is_resting => Effort::QUICK,
        Some(_) if can_see_further => Effort::THOROUGH,
        Some(_) => return,
    };
    let board = hand.board_under(grid.board());
    paths.origin = Some((origin_of(&grid, &hand), now));
    paths.is_thorough = effort == Effort::THOROUGH;
    paths.started_at = time.elapsed();
    paths.job = jobs.start_short(move |control| Paths::trace(&board, effort, control));
}

/// Stores the paths that a finished job has found.
fn poll_trace(time: Res<Time<Real>>, mut paths: ResMut<BoardPaths>) {
    let Some(outcome) = paths.job.poll() else {
        return;
    };
    // A trace fails only at the limits of memory or of the coordinates. The board then has no
    // paths.
    paths.latest = outcome.unwrap_or_default().into();
    paths.is_current = true;
    paths.resting_until = time.elapsed() + (time.elapsed() - paths.started_at) * REST_PER_WORK;
}
