//! What part of the board is in view.
//!
//! Positions are whole cells plus a fraction, because a float cannot tell cells apart far from the origin.

use bevy::math::DVec2;
use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Update};
use bevy::time::{Real, Time};

use super::Stage;
use super::editor::Editor;
use super::explorer::{Explorer, is_affordable};
use super::grid::Grid;
use super::settings::Settings;
use crate::life::analysis::Fate;
use crate::life::board::Board;
use crate::life::cells::Viewport;
use crate::life::geometry::{Coord, Point, Rect};

/// Cells per point.
const CLOSEST: f64 = 1.0 / 96.0;
const CLOSEST_FIT: f64 = 1.0 / 24.0;
const FARTHEST: f64 = (1_u64 << 56) as f64;
/// How quickly the view closes on its target, per second.
const EASING: f64 = 11.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewpoint>()
        .add_systems(Update, (follow, ease).chain().in_set(Stage::Follow));
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    cell: Point,
    fraction: DVec2,
    cells_per_point: f64,
}

impl Pose {
    fn moved(self, cells: DVec2) -> Self {
        let sum = self.fraction + cells;
        let cell = Rect::WORLD
            .nearest(self.cell + Point::new(sum.x.floor() as Coord, sum.y.floor() as Coord));
        Self {
            cell,
            fraction: sum - sum.floor(),
            ..self
        }
    }

    /// From the middle of the view to the cell's top left corner, in cells.
    fn offset_of(self, cell: Point) -> DVec2 {
        DVec2::new((cell.x - self.cell.x) as f64, (cell.y - self.cell.y) as f64) - self.fraction
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    /// Everything but the ships that have got away.
    Action,
    Everything,
    Nothing,
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Viewpoint {
    pose: Pose,
    target: Pose,
    pub follow: Follow,
    /// The generation that was last followed: drawing on a paused board must not move the view.
    followed: Option<u64>,
    /// The board's part of the window, in points.
    pub corner: DVec2,
    pub size: DVec2,
    pub pixels_per_point: f64,
    pub pointer: Option<DVec2>,
    /// Marks the cell that keys act on, for a player who is using them.
    pub shows_cursor: bool,
    /// A small pattern is not blown up to fill the view, but a small board is.
    closest_fit: f64,
}

impl Default for Viewpoint {
    fn default() -> Self {
        let pose = Pose {
            cell: Point::ORIGIN,
            fraction: DVec2::ZERO,
            cells_per_point: CLOSEST_FIT,
        };
        Self {
            pose,
            target: pose,
            follow: Follow::Action,
            followed: None,
            corner: DVec2::ZERO,
            size: DVec2::new(800.0, 600.0),
            pixels_per_point: 1.0,
            pointer: None,
            shows_cursor: false,
            closest_fit: CLOSEST_FIT,
        }
    }
}

impl Viewpoint {
    pub fn middle(&self) -> DVec2 {
        self.corner + self.size / 2.0
    }

    pub fn points_per_cell(&self) -> f64 {
        1.0 / self.pose.cells_per_point
    }

    pub fn is_moving(&self) -> bool {
        self.pose != self.target
    }

    /// Where the cell's top left corner is on screen.
    pub fn position_of(&self, cell: Point) -> DVec2 {
        self.middle() + self.pose.offset_of(cell) / self.pose.cells_per_point
    }

    pub fn cell_at(&self, position: DVec2) -> Point {
        self.pose
            .moved((position - self.middle()) * self.pose.cells_per_point)
            .cell
    }

    /// Where keys act: at the pointer, or else in the middle.
    pub fn aim(&self) -> DVec2 {
        self.pointer.unwrap_or(self.middle())
    }

    fn seen_from(&self, pose: Pose) -> Rect {
        let reach = self.size / 2.0 * pose.cells_per_point;
        Rect::spanning(pose.moved(-reach).cell, pose.moved(reach).cell)
    }

    pub fn visible(&self) -> Rect {
        self.seen_from(self.pose)
    }

    /// Texels that cover the view, none smaller than a pixel.
    pub fn viewport(&self) -> Viewport {
        let scale = (self.pose.cells_per_point / self.pixels_per_point)
            .log2()
            .ceil()
            .max(0.0) as u32;
        let seen = self.visible();
        let corner = Point::new(seen.left >> scale << scale, seen.top >> scale << scale);
        let texels = |cells: Coord| (cells >> scale) as usize + 1;
        Viewport {
            corner,
            scale,
            width: texels(seen.right - corner.x),
            height: texels(seen.bottom - corner.y),
        }
    }

    pub fn pan(&mut self, points: DVec2, eased: bool) {
        let cells = points * self.pose.cells_per_point;
        (self.target, self.follow) = (self.target.moved(cells), Follow::Nothing);
        if !eased {
            self.pose = self.pose.moved(cells);
        }
    }

    /// Brings the next cell to the very middle of the view.
    pub fn move_cursor(&mut self, by: Point) {
        self.target = Pose {
            cell: self.target.cell + by,
            fraction: DVec2::splat(0.5),
            ..self.target
        };
        (self.pose, self.follow, self.shows_cursor) = (self.target, Follow::Nothing, true);
    }

    pub fn zoom(&mut self, factor: f64, at: DVec2) {
        let cells_per_point = (self.target.cells_per_point / factor).clamp(CLOSEST, FARTHEST);
        let shift = (at - self.middle()) * (self.pose.cells_per_point - cells_per_point);
        (self.target, self.follow) = (
            Pose {
                cells_per_point,
                ..self.pose.moved(shift)
            },
            Follow::Nothing,
        );
    }

    fn fitting(&self, area: Rect, slack: f64) -> Pose {
        let size = DVec2::new(area.width() as f64, area.height() as f64);
        let cells_per_point =
            ((size / self.size).max_element() * slack).clamp(self.closest_fit, FARTHEST);
        Pose {
            cell: area.corner(),
            fraction: DVec2::ZERO,
            cells_per_point,
        }
        .moved(size / 2.0)
    }

    pub fn fit(&mut self, area: Rect, follow: Follow) {
        (self.target, self.follow) = (self.fitting(area, 1.06), follow);
    }

    pub fn fit_board(&mut self, grid: &Grid, follow: Follow) {
        self.closest_fit = if grid.board().rule.topology.is_open() {
            CLOSEST_FIT
        } else {
            CLOSEST
        };
        self.fit(whole(grid), follow);
    }

    /// Shows a new board at once: there is nothing to ease from.
    pub fn frame(&mut self, grid: &Grid) {
        self.fit_board(grid, Follow::Action);
        (self.pose, self.followed) = (self.target, Some(grid.board().generation));
    }

    /// Keeps in view what was in view, if the camera is following.
    pub fn resize(&mut self, corner: DVec2, size: DVec2, pixels_per_point: f64, grid: &Grid) {
        let is_first = self.corner == DVec2::ZERO && self.size == Self::default().size;
        // A banner or legend that comes or goes must not shift the board.
        if (corner.x, size.x) == (self.corner.x, self.size.x) {
            let shift = corner + size / 2.0 - self.middle();
            [self.pose, self.target] =
                [self.pose, self.target].map(|pose| pose.moved(shift * pose.cells_per_point));
        }
        (self.corner, self.size, self.pixels_per_point) =
            (corner, size.max(DVec2::ONE), pixels_per_point);
        if is_first && self.follow != Follow::Nothing {
            self.frame(grid);
        } else {
            self.followed = None;
        }
    }
}

/// The board if it is not much larger than the cells on it, and otherwise the cells.
fn whole(grid: &Grid) -> Rect {
    match grid.board().cells.bounds().map(|life| life.grown(6)) {
        Some(life)
            if grid.extent.longest_side() > 256.max(2 * life.longest_side())
                || grid.board().rule.topology.is_open() =>
        {
            life
        }
        _ => grid.extent,
    }
}

fn follow(
    mut view: ResMut<Viewpoint>,
    grid: Res<Grid>,
    explorer: Res<Explorer>,
    editor: Res<Editor>,
    settings: Res<Settings>,
) {
    let board = grid.board();
    let is_due = view.followed != Some(board.generation) || explorer.has_fresh_core;
    let Some(life) = board
        .cells
        .bounds()
        .filter(|_| is_due && view.follow != Follow::Nothing && !editor.is_dragging())
    else {
        return;
    };
    view.followed = Some(board.generation);
    let (is_open, on_action) = (board.rule.topology.is_open(), view.follow == Follow::Action);
    let core = explorer.core.filter(|_| on_action);
    let focus = match core {
        _ if !is_open => whole(&grid),
        Some(core) => life
            .intersection(core.grown(12 + core.longest_side() / 16))
            .unwrap_or(life)
            .grown(3),
        // Too large for a survey to say where the ash is, so the view stays while it has nearly every cell.
        None if on_action && holds_nearly_all(board, view.seen_from(view.target)) => return,
        None => life.grown(3),
    };
    let is_ship = grid.game.ending().is_some_and(|ending| {
        matches!(ending.fate, Fate::Moving(_)) && board.generation >= ending.since
    });
    let (wanted, scale) = (
        view.fitting(focus, if is_open { 1.25 } else { 1.06 }),
        view.target.cells_per_point,
    );
    // Life that has merely shrunk for a while is not worth zooming in on.
    let too_far = match core {
        Some(_) => 1.4,
        None => 4.0,
    };
    if on_action && scale > too_far * wanted.cells_per_point && focus.longest_side() > 16
        || !is_open && focus == grid.extent
    {
        view.target = wanted;
    } else if !view.seen_from(view.target).covers(focus) || (is_ship && !settings.reduce_motion) {
        let fits = is_ship && view.fitting(focus, 1.0).cells_per_point <= scale;
        view.target = Pose {
            cells_per_point: if fits {
                scale
            } else {
                scale.max(wanted.cells_per_point)
            },
            ..wanted
        };
    }
    // Easing would never catch up with a fast ship.
    if view.visible().intersection(focus).is_none() {
        view.pose = view.target;
    }
}

fn holds_nearly_all(board: &Board, area: Rect) -> bool {
    !is_affordable(board, Rect::WORLD)
        && board.cells.inside(area).population() >= board.cells.population() / 50 * 49
}

/// Position and scale move by the same share, which keeps the point of a zoom where it is.
fn ease(mut view: ResMut<Viewpoint>, time: Res<Time<Real>>, settings: Res<Settings>) {
    let (pose, target) = (view.pose, view.target);
    let share = 1.0 - (-EASING * time.delta_secs_f64().min(0.05)).exp();
    let (gap, zoom) = (
        pose.offset_of(target.cell) + target.fraction,
        target.cells_per_point - pose.cells_per_point,
    );
    let has_arrived =
        gap.length() < 0.3 * target.cells_per_point && zoom.abs() < 0.001 * target.cells_per_point;
    view.pose = if has_arrived || settings.reduce_motion {
        target
    } else {
        Pose {
            cells_per_point: pose.cells_per_point + zoom * share,
            ..pose.moved(gap * share)
        }
    };
}
