//! Moves the camera to keep the life in view, until the player moves it themselves.
//!
//! At first the whole board is in view, so that it can be seen to grow. After a few strips of
//! growth the camera stays where it is, and moves only for the *action*, which is all the life
//! except the spaceships that are flying away.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::controls::{BoardAreaChanged, CameraCommand};
use super::viewpoint::{MIN_CELLS_PER_POINT, Pose, Viewpoint};
use crate::app::common::{AddRequest, Settings};
use crate::app::expansion::{BoardExtent, STRIP_WIDTH};
use crate::app::grid::{
    BoardReshaped, CellsEdited, GameStarted, Grid, StartKind, other_cells_in_play,
};
use crate::app::playback::{EndingReached, GameRestarted, PlayState};
use crate::app::schedule::FrameStep;
use crate::life::analysis::Fate;
use crate::life::geometry::{Coord, Rect};

/// The most cells by which the board can grow in width or height and still be kept whole in view.
const FRAMED_GROWTH: Coord = 5 * STRIP_WIDTH;
/// The closest that the camera zooms in by itself on an unbounded board, in cells per point, so
/// that a small pattern does not fill the window.
const CLOSEST_FIT: f64 = 1.0 / 24.0;
/// The size of the camera's view as a multiple of the cells that it frames closely, which leaves
/// just enough room to see the board's edge.
const TIGHT_FIT: f64 = 1.08;
/// The size of a view as a multiple of the spreading life that it follows. The spare room saves the
/// camera from moving again at once.
const LOOSE_FIT: f64 = 1.25;
/// The number of empty cells that the camera keeps in view round the life.
const MARGIN: Coord = 4;
/// The smallest margin, in cells, that the camera keeps in view round the [`ActionArea`], since the
/// life may have spread after that area was measured.
const CORE_MARGIN: Coord = 12;
/// The number of cells that the camera shows round an object that the player chose to look at.
const OBJECT_MARGIN: Coord = 16;
/// The longest side, in cells, of a board that the camera shows whole however little is on it.
const SMALL_BOARD: Coord = 256;
/// The factor by which the camera must be too far out before it zooms in on a game that is over.
const TOO_FAR_AT_ENDING: f64 = 1.4;
/// The factor by which the camera must be too far out before it zooms in on a game that is not
/// over. It is large because the life may have shrunk only for a while.
const TOO_FAR_IN_PLAY: f64 = 5.0;
/// Until escaping spaceships have been identified, one live cell in this many may leave the view
/// without the camera following it.
const STRAY_DIVISOR: u128 = 8;
/// The time for which the camera keeps still after an edit, in case the player makes another.
const STILL_AFTER_EDIT: Duration = Duration::from_secs(3);

/// Adds the systems that aim the camera at each new game, and then keep its life in view.
pub fn plugin(app: &mut App) {
    app.init_resource::<FollowMode>()
        .init_resource::<ActionArea>()
        .init_resource::<CameraHold>()
        .init_resource::<FixedView>()
        .add_request::<FollowCommand>();
    let is_first_layout = on_message::<BoardAreaChanged>.and_then(run_once);
    app.add_systems(
        Update,
        (
            (follow_action, frame_board, skip_easing)
                .chain()
                .run_if(other_cells_in_play),
            apply_scripted_view,
            (frame_board, skip_easing)
                .chain()
                .run_if(is_first_layout.and_then(is_following)),
            frame_board.run_if(on_message::<GameRestarted>.and_then(is_following)),
            (follow_action, frame_board)
                .chain()
                .run_if(on_message::<BoardReshaped>),
            stop_following.run_if(on_message::<CameraCommand>),
            apply_follow_commands,
            (frame_board, skip_easing)
                .chain()
                .run_if(must_refit_fixed_view),
            keep_target_in_view.run_if(
                has_target_changed
                    .and_eager(not(must_keep_still))
                    .and_then(is_following)
                    .and_then(|fixed: Res<FixedView>| fixed.0.is_none()),
            ),
        )
            .chain()
            .in_set(FrameStep::AimCamera),
    );
}

/// A request that tells the camera what to keep in view.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FollowCommand {
    /// Brings every live cell into view, and keeps them there.
    Fit,
    /// Goes back to following everything but escaping spaceships, as in a new game.
    Resume,
    /// Brings these cells into view, and stops following.
    Show(Rect),
    /// Fills the view with this area, and stops following.
    FitArea(Rect),
    /// Stops a move that the camera began by itself. A move that the player asked for goes on.
    Halt,
}

/// The bounding box of the life that stays behind, on a board from which spaceships are escaping.
/// The camera follows this area and lets the ships go. `None` means that no ships are known.
#[derive(Resource, Default)]
pub struct ActionArea(pub Option<Rect>);

/// While this is true, the camera does not move to keep life in view.
#[derive(Resource, Default)]
pub struct CameraHold(pub bool);

/// The area that the camera shows in place of following the life, if there is one, as in a machine
/// puzzle. The player can still move the view.
#[derive(Resource, Default, PartialEq)]
pub struct FixedView(pub Option<Rect>);

/// What the camera keeps in view by itself.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FollowMode {
    /// The camera follows all the life except escaping spaceships.
    #[default]
    Action,
    /// The camera follows every live cell.
    Everything,
    /// The camera follows nothing, because the player has chosen the view.
    Nothing,
}

/// A system parameter that works out which cells the camera should keep in view.
#[derive(SystemParam)]
struct FollowTarget<'w> {
    grid: Res<'w, Grid>,
    extent: Res<'w, BoardExtent>,
    action: Res<'w, ActionArea>,
    fixed: Res<'w, FixedView>,
}

impl FollowTarget<'_> {
    /// True if the board has no walls or joined edges, in which case the camera limits how far it
    /// zooms in by itself.
    fn is_unbounded(&self) -> bool {
        self.grid.board().rule.topology.is_unbounded()
    }

    /// Returns the bounding box of the live cells with a margin, or the whole board if it is empty.
    fn life_bounds(&self) -> Rect {
        let bounds = self.grid.board().extent();
        bounds.map_or(**self.extent, |life| life.grown(MARGIN))
    }

    /// True if the board is small, or at most twice as long as the life on it, so that the camera
    /// can show all of it without wasting much of the view.
    fn is_board_compact(&self) -> bool {
        self.extent.longest_side() <= SMALL_BOARD.max(2 * self.life_bounds().longest_side())
    }

    /// True if the camera should show the whole board and not only the life on it. It should if the
    /// board has not grown much since the game began, and is small or well filled by the life.
    fn is_shown_whole(&self) -> bool {
        let start = self.grid.game.initial_area();
        let wider = self.extent.width() - start.width();
        let taller = self.extent.height() - start.height();
        wider.max(taller) <= FRAMED_GROWTH && self.is_board_compact()
    }

    /// True if the whole pattern has become one spaceship, which the camera should then travel
    /// with.
    fn is_single_ship(&self) -> bool {
        self.grid.game.ending().is_some_and(|ending| {
            matches!(ending.fate, Fate::Moving(_)) && self.grid.board().generation >= ending.since
        })
    }

    /// Returns the bounding box of the life, leaving out any spaceships that are known to be
    /// escaping.
    fn action_bounds(&self) -> Rect {
        let life = self.life_bounds();
        let reach = |core: Rect| core.grown(CORE_MARGIN + core.longest_side() / 16);
        self.action
            .0
            .and_then(|core| life.intersection(reach(core)))
            .unwrap_or(life)
    }

    /// True if the camera may ignore the live cells outside the rectangle `seen`, because they are
    /// so few that they may be escaping spaceships. Always false once such ships have been
    /// identified.
    fn may_be_strays(&self, seen: Rect) -> bool {
        let cells = &self.grid.board().cells;
        let outside = cells.outside(seen).population();
        self.action.0.is_none() && outside <= cells.population() / STRAY_DIVISOR
    }

    /// Returns the camera's position and zoom for a view that is centred on `cells` and `slack`
    /// times as large as they need. On an unbounded board it zooms no closer than [`CLOSEST_FIT`].
    fn pose_fitting(&self, view: &Viewpoint, cells: Rect, slack: f64) -> Pose {
        let closest = if self.is_unbounded() {
            CLOSEST_FIT
        } else {
            MIN_CELLS_PER_POINT
        };
        let pose = view.pose_fitting(cells, slack);
        pose.scaled_to(pose.cells_per_point.max(closest))
    }

    /// Returns the camera pose for a fresh look at the game: the whole board if that suits, and
    /// otherwise its life without escaping spaceships.
    fn default_pose(&self, view: &Viewpoint) -> Pose {
        if let Some(area) = self.fixed.0 {
            view.pose_fitting(area, TIGHT_FIT)
        } else if self.is_shown_whole() {
            view.pose_fitting(**self.extent, TIGHT_FIT)
        } else {
            self.pose_fitting(view, self.action_bounds(), TIGHT_FIT)
        }
    }
}

/// A run condition that is true while the camera follows the life by itself.
fn is_following(follow: Res<FollowMode>) -> bool {
    *follow != FollowMode::Nothing
}

/// A run condition that is true when there is a [`FixedView`] to show, and either it or the size of
/// the view has changed, or the player has asked for a fit.
fn must_refit_fixed_view(
    (fixed, follow): (Res<FixedView>, Res<FollowMode>),
    mut resizes: MessageReader<BoardAreaChanged>,
) -> bool {
    let has_changed = resizes.read().count() > 0 || fixed.is_changed() || follow.is_changed();
    has_changed && fixed.0.is_some() && *follow != FollowMode::Nothing
}

/// A run condition that is true when the camera should check its aim: the generation, the size of
/// the view or the [`ActionArea`] has changed, or the game has ended. Drawing on a paused board
/// does not count, because it must not move the view.
fn has_target_changed(
    grid: Res<Grid>,
    action: Res<ActionArea>,
    mut resizes: MessageReader<BoardAreaChanged>,
    mut endings: MessageReader<EndingReached>,
    mut followed: Local<u64>,
) -> bool {
    let generation = grid.board().generation;
    let has_moved_on = std::mem::replace(&mut *followed, generation) != generation;
    let is_untouched = generation != grid.game.last_edit().generation;
    let announcements = resizes.read().count() + endings.read().count();
    has_moved_on || announcements > 0 || (action.is_changed() && is_untouched)
}

/// A run condition that is true while the camera must not move by itself, because of a
/// [`CameraHold`] or because the player has just made an edit.
fn must_keep_still(
    time: Res<Time<Real>>,
    state: Res<State<PlayState>>,
    hold: Res<CameraHold>,
    mut edits: MessageReader<CellsEdited>,
    mut still_until: Local<Duration>,
) -> bool {
    // A player who presses Play has finished, and wants to see what comes of it.
    if state.is_changed() {
        *still_until = Duration::ZERO;
    }
    if edits.read().count() > 0 {
        *still_until = time.elapsed() + STILL_AFTER_EDIT;
    }
    hold.0 || time.elapsed() < *still_until
}

/// Makes the camera follow all the life except escaping spaceships.
fn follow_action(mut follow: ResMut<FollowMode>) {
    *follow = FollowMode::Action;
}

/// Stops the camera from following the life, once the player has moved it.
fn stop_following(mut follow: ResMut<FollowMode>) {
    *follow = FollowMode::Nothing;
}

/// Starts easing the camera to its default view of the board.
fn frame_board(target: FollowTarget, mut view: ResMut<Viewpoint>) {
    let pose = target.default_pose(&view);
    view.ease_to(pose);
}

/// Sets the zoom and position that a newly opened pattern's LifeViewer script asks for. The camera
/// then stays there, as if the player had moved it.
fn apply_scripted_view(
    mut started: MessageReader<GameStarted>,
    target: FollowTarget,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<FollowMode>,
) {
    let kind = started.read().last().map(|game| &game.kind);
    let Some(StartKind::Pattern(script) | StartKind::Library(script)) = kind else {
        return;
    };
    if script.pixels_per_cell.is_none() && script.centre_offset.is_none() {
        return;
    }
    let cells_per_point = script
        .pixels_per_cell
        .map_or(view.target().cells_per_point, f64::recip);
    let world = DVec2::splat(Rect::WORLD.width() as f64);
    let offset = DVec2::from(script.centre_offset.unwrap_or_default());
    let pose = view
        .pose_fitting(target.life_bounds(), TIGHT_FIT)
        .moved(offset.clamp(-world, world))
        .scaled_to(cells_per_point);
    view.ease_to(pose);
    view.skip_easing();
    *follow = FollowMode::Nothing;
}

/// Puts the camera at once where it was aimed, so that a newly framed board appears without a
/// glide.
fn skip_easing(mut view: ResMut<Viewpoint>) {
    view.skip_easing();
}

/// Sets the [`FollowMode`] and aims the camera as each [`FollowCommand`] asks.
fn apply_follow_commands(
    mut requests: MessageReader<FollowCommand>,
    target: FollowTarget,
    mut view: ResMut<Viewpoint>,
    mut follow: ResMut<FollowMode>,
) {
    use FollowMode::{Action, Everything, Nothing};
    for &command in requests.read() {
        let fitting = |cells| target.pose_fitting(&view, cells, TIGHT_FIT);
        let (mode, pose) = match command {
            FollowCommand::Fit if target.is_unbounded() || !target.is_board_compact() => {
                (Everything, fitting(target.life_bounds()))
            }
            FollowCommand::Fit => (Everything, target.default_pose(&view)),
            FollowCommand::Resume => (Action, target.default_pose(&view)),
            FollowCommand::Show(area) => (Nothing, fitting(area.grown(OBJECT_MARGIN))),
            FollowCommand::FitArea(area) => (Nothing, target.pose_fitting(&view, area, LOOSE_FIT)),
            FollowCommand::Halt if *follow == Nothing => continue,
            FollowCommand::Halt => {
                view.stop_easing();
                continue;
            }
        };
        *follow = mode;
        view.ease_to(pose);
    }
}

/// Aims the camera so that what it follows stays in view. The camera zooms out when life leaves the
/// view, zooms in when it is much too far out, and travels along with a lone spaceship.
fn keep_target_in_view(
    follow: Res<FollowMode>,
    target: FollowTarget,
    state: Res<State<PlayState>>,
    settings: Res<Settings>,
    mut view: ResMut<Viewpoint>,
) {
    let follows_action = *follow == FollowMode::Action;
    let follows_ship = target.is_single_ship() && target.is_unbounded();
    if target.is_shown_whole() && !follows_ship && (follows_action || !target.is_unbounded()) {
        return frame_board(target, view);
    }
    if target.grid.board().cells.is_empty() {
        return;
    }
    let focus = if follows_action {
        target.action_bounds()
    } else {
        target.life_bounds()
    };
    let wanted = target.pose_fitting(&view, focus, LOOSE_FIT);
    let scale = view.target().cells_per_point;
    let seen = view.visible_from(view.target());
    let too_far = if *state == PlayState::Over {
        TOO_FAR_AT_ENDING
    } else {
        TOO_FAR_IN_PLAY
    };

    let is_covered = seen.covers(focus) || (follows_action && target.may_be_strays(seen));

    if follows_action && scale > too_far * wanted.cells_per_point {
        view.ease_to(wanted);
    } else if follows_ship && (!settings.reduce_motion || !seen.covers(focus)) {
        let still_fits = view.pose_fitting(focus, 1.0).cells_per_point <= scale;
        view.ease_to(if still_fits {
            wanted.scaled_to(scale)
        } else {
            wanted
        });
    } else if !is_covered {
        view.ease_to(wanted.scaled_to(scale.max(wanted.cells_per_point)));
    }
    // Easing would never catch up with a fast ship.
    if view.visible().intersection(focus).is_none() {
        view.skip_easing();
    }
}
