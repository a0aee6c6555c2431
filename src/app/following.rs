//! Keeps the action in view, until the player takes the camera.

use bevy::prelude::*;

use super::camera::{BoardAreaChanged, CLOSEST, CameraCommand, Pose, Viewpoint};
use super::editing::Drag;
use super::expansion::Extent;
use super::explore::{Findings, ObjectChosen, is_affordable};
use super::grid::{BoardReshaped, GameStarted, Grid};
use super::playback::GameRestarted;
use super::settings::Settings;
use super::stage::Stage;
use crate::life::analysis::Fate;
use crate::life::board::Board;
use crate::life::geometry::{Coord, Rect};

/// A small pattern in open space is not blown up beyond this, in cells per point.
const CLOSEST_FIT: f64 = 1.0 / 24.0;
/// A fitted view is this many times as large as what it shows.
const SNUG: f64 = 1.06;
/// Life that is spreading gets more room, so that the view need not move again at once.
const ROOMY: f64 = 1.25;
/// Free cells that are kept in view round the life.
const MARGIN: Coord = 6;
/// The least room that is given to what stays, since the survey that found it is a little old.
const CORE_MARGIN: Coord = 12;
/// The room round an object that the player chose in the census.
const OBJECT_MARGIN: Coord = 36;
/// A bounded board up to this size is always shown whole.
const SMALL_BOARD: Coord = 256;
/// The view comes closer when it is this many times too far out, and it is known what will stay.
const TOO_FAR_FROM_CORE: f64 = 1.4;
/// Otherwise life may merely have shrunk for a while, which is not worth zooming in on.
const TOO_FAR: f64 = 4.0;
/// A few dying cells are not worth zooming in on either.
const TINY: Coord = 16;
/// On a board too large to survey, the view stays while at most one cell in this many is outside.
const STRAYS: u128 = 50;

/// Frames each new game, and follows it.
pub fn plugin(app: &mut App) {
    app.init_resource::<Follow>().add_message::<FitView>();
    app.add_systems(
        Update,
        (
            frame_new_game.run_if(on_message::<GameStarted>),
            frame_if_following.run_if(on_message::<GameRestarted>.or_eager(first_layout)),
            fit_reshaped_board.run_if(on_message::<BoardReshaped>),
            let_go.run_if(on_message::<CameraCommand>),
            fit_everything.run_if(on_message::<FitView>),
            visit_object,
            follow.run_if(has_news),
        )
            .chain()
            .in_set(Stage::Follow),
    );
}

/// Asks for every live cell to be brought into view, and kept there.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct FitView;

/// What the camera keeps in view.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Follow {
    /// Everything but the ships that have got away.
    #[default]
    Action,
    Everything,
    Nothing,
}

/// A run condition: the interface has just said how large the board's area is, for the first time.
fn first_layout(mut changes: MessageReader<BoardAreaChanged>, mut is_known: Local<bool>) -> bool {
    let is_first = changes.read().count() > 0 && !*is_known;
    *is_known |= is_first;
    is_first
}

/// A run condition: time has passed, or the view or what is known of the board has changed.
/// Drawing on a paused board is not news, because it must not move the view.
fn has_news(
    grid: Res<Grid>,
    findings: Res<Findings>,
    mut resizes: MessageReader<BoardAreaChanged>,
    mut followed: Local<u64>,
) -> bool {
    let generation = grid.board().generation;
    let has_moved_on = std::mem::replace(&mut *followed, generation) != generation;
    let is_untouched = generation != grid.game.last_edit().generation;
    let was_resized = resizes.read().count() > 0;
    has_moved_on || was_resized || (findings.is_changed() && is_untouched)
}

/// The board if it is not much larger than the cells on it, and otherwise the cells.
fn whole(board: &Board, extent: Rect) -> Rect {
    let Some(life) = board.cells.bounds() else {
        return extent;
    };
    let life = life.grown(MARGIN);
    let is_vast = extent.longest_side() > SMALL_BOARD.max(2 * life.longest_side());
    if is_vast || board.rule.topology.is_open() {
        life
    } else {
        extent
    }
}

/// A small pattern is not blown up to fill the view, but a small board is.
fn fitting(view: &Viewpoint, board: &Board, cells: Rect, slack: f64) -> Pose {
    let closest = if board.rule.topology.is_open() {
        CLOSEST_FIT
    } else {
        CLOSEST
    };
    let pose = view.fitting(cells, slack);
    pose.scaled_to(pose.cells_per_point.max(closest))
}

fn fit_whole(view: &mut Viewpoint, board: &Board, extent: Rect) {
    let pose = fitting(view, board, whole(board, extent), SNUG);
    view.head_for(pose);
}

/// A new board is shown at once: there is nothing to ease from.
fn frame_new_game(
    grid: Res<Grid>,
    extent: Res<Extent>,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<Follow>,
) {
    *follow = Follow::Action;
    fit_whole(&mut view, grid.board(), **extent);
    view.arrive();
}

fn frame_if_following(
    grid: Res<Grid>,
    extent: Res<Extent>,
    view: ResMut<Viewpoint>,
    follow: ResMut<Follow>,
) {
    if *follow != Follow::Nothing {
        frame_new_game(grid, extent, view, follow);
    }
}

fn fit_reshaped_board(
    grid: Res<Grid>,
    extent: Res<Extent>,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<Follow>,
) {
    *follow = Follow::Action;
    fit_whole(&mut view, grid.board(), **extent);
}

fn fit_everything(
    grid: Res<Grid>,
    extent: Res<Extent>,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<Follow>,
) {
    *follow = Follow::Everything;
    fit_whole(&mut view, grid.board(), **extent);
}

fn let_go(mut follow: ResMut<Follow>) {
    *follow = Follow::Nothing;
}

fn visit_object(
    mut chosen: MessageReader<ObjectChosen>,
    grid: Res<Grid>,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<Follow>,
) {
    for object in chosen.read() {
        *follow = Follow::Nothing;
        let pose = fitting(&view, grid.board(), object.area.grown(OBJECT_MARGIN), SNUG);
        view.head_for(pose);
    }
}

fn follow(
    follow: Res<Follow>,
    grid: Res<Grid>,
    extent: Res<Extent>,
    findings: Res<Findings>,
    drag: Res<Drag>,
    settings: Res<Settings>,
    mut view: ResMut<Viewpoint>,
) {
    let board = grid.board();
    let Some(life) = board.cells.bounds() else {
        return;
    };
    if *follow == Follow::Nothing || drag.is_active() {
        return;
    }
    let on_action = *follow == Follow::Action;
    let is_open = board.rule.topology.is_open();
    let seen = view.seen_from(view.target());
    let core = findings.core().filter(|_| on_action);
    let focus = match core {
        _ if !is_open => whole(board, **extent),
        Some(core) => {
            let reach = core.grown(CORE_MARGIN + core.longest_side() / 16);
            life.intersection(reach).unwrap_or(life).grown(MARGIN / 2)
        }
        None if on_action && holds_nearly_all(board, seen) => return,
        None => life.grown(MARGIN / 2),
    };

    let wanted = fitting(&view, board, focus, if is_open { ROOMY } else { SNUG });
    let scale = view.target().cells_per_point;
    let too_far = if core.is_some() {
        TOO_FAR_FROM_CORE
    } else {
        TOO_FAR
    };
    let is_too_far = scale > too_far * wanted.cells_per_point && focus.longest_side() > TINY;
    let is_ship = grid.game.ending().is_some_and(|ending| {
        matches!(ending.fate, Fate::Moving(_)) && board.generation >= ending.since
    });
    if (on_action && is_too_far) || (!is_open && focus == **extent) {
        view.head_for(wanted);
    } else if !seen.covers(focus) || (is_ship && !settings.reduce_motion) {
        let still_fits = is_ship && view.fitting(focus, 1.0).cells_per_point <= scale;
        let farther = scale.max(wanted.cells_per_point);
        view.head_for(wanted.scaled_to(if still_fits { scale } else { farther }));
    }
    // Easing would never catch up with a fast ship.
    if view.visible().intersection(focus).is_none() {
        view.arrive();
    }
}

/// Whether the board is too large for a survey to say what stays, and `area` has nearly all of it.
fn holds_nearly_all(board: &Board, area: Rect) -> bool {
    let strays = board.cells.outside(area).population();
    !is_affordable(board, Rect::WORLD) && strays <= board.cells.population() / STRAYS
}
