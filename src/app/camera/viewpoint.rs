//! The part of the board that is in view, and where the view is headed.
//!
//! A position is a whole cell plus a fraction, because a float cannot tell cells apart far from the
//! origin. Lengths on screen are in egui's points unless they say pixels.

use bevy::math::DVec2;
use bevy::prelude::Resource;

use crate::life::board::projection::Projection;
use crate::life::cells::Viewport;
use crate::life::geometry::{Coord, Point, Rect};

/// The camera's scale when it is zoomed in as far as it goes.
pub const MIN_CELLS_PER_POINT: f64 = 1.0 / 96.0;
/// The camera's scale when it is zoomed out as far as it goes. The whole range of coordinates then
/// fits the window.
const MAX_CELLS_PER_POINT: f64 = (1_u64 << 56) as f64;
/// The smallest width of a cell on screen, in points, at which the player can draw.
const SMALLEST_DRAWABLE: f64 = 2.0;
/// The distance from an object, in points, within which the pointer counts as being on it.
const POINTER_REACH: f64 = 4.0;
/// The distance from its target, in points, within which an easing camera counts as having arrived.
const ARRIVED_POINTS: f64 = 0.3;
/// The relative difference from its target's scale within which an easing camera counts as having
/// arrived.
const ARRIVED_SCALE: f64 = 0.001;

/// A position and zoom of the camera: the place on the board in the middle of the view, and the
/// scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The cell in the middle of the view.
    cell: Point,
    /// The exact middle of the view within that cell, from 0 to 1 along each axis.
    fraction: DVec2,
    /// The scale, which is larger when the camera is farther away.
    pub cells_per_point: f64,
}

impl Pose {
    /// Returns this camera position, panned by this many columns and rows.
    pub fn moved(self, cells: DVec2) -> Self {
        let sum = self.fraction + cells;
        let whole = sum.floor();
        let cell = self.cell + Point::new(whole.x as Coord, whole.y as Coord);
        Self {
            cell: Rect::WORLD.nearest_cell(cell),
            fraction: sum - whole,
            ..self
        }
    }

    /// Returns this camera position at another zoom, clamped to the limits of zooming.
    pub fn scaled_to(self, cells_per_point: f64) -> Self {
        Self {
            cells_per_point: cells_per_point.clamp(MIN_CELLS_PER_POINT, MAX_CELLS_PER_POINT),
            ..self
        }
    }

    /// Returns the offset, in cells, from the middle of the view to the top left corner of `cell`.
    fn offset_of(self, cell: Point) -> DVec2 {
        let offset = cell - self.cell;
        DVec2::new(offset.x as f64, offset.y as f64) - self.fraction
    }
}

/// The part of the window that shows the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardArea {
    /// The area's top left corner, in points.
    pub corner: DVec2,
    /// The area's width and height in points, each at least 1.
    pub size: DVec2,
    /// The display's scale factor multiplied by the interface's own.
    pub pixels_per_point: f64,
}

impl BoardArea {
    /// Returns the window position, in points, of the middle of the area that shows the board.
    fn middle(self) -> DVec2 {
        self.corner + self.size / 2.0
    }
}

/// The camera on the board. It converts between cells and positions in the window, and eases
/// towards a target position and zoom.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Viewpoint {
    pose: Pose,
    /// The pose that the camera is easing towards.
    target: Pose,
    area: BoardArea,
    projection: Projection,
}

impl Default for Viewpoint {
    fn default() -> Self {
        let pose = Pose {
            cell: Point::ORIGIN,
            fraction: DVec2::ZERO,
            cells_per_point: MIN_CELLS_PER_POINT,
        };
        let size = DVec2::new(800.0, 600.0);
        let area = BoardArea {
            corner: DVec2::ZERO,
            size,
            pixels_per_point: 1.0,
        };
        Self {
            pose,
            target: pose,
            area,
            projection: Projection::Squares,
        }
    }
}

impl Viewpoint {
    /// Returns the part of the window that shows the board.
    pub fn area(&self) -> BoardArea {
        self.area
    }

    /// Returns the shape in which cells are laid out: squares or hexagons.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Sets the shape in which cells are laid out.
    pub(super) fn set_projection(&mut self, projection: Projection) {
        self.projection = projection;
    }

    /// Converts an offset in the window, in points, to one on the board, in columns and rows, at
    /// the given scale.
    fn points_to_cells(&self, points: DVec2, cells_per_point: f64) -> DVec2 {
        self.projection
            .to_board((points * cells_per_point).into())
            .into()
    }

    /// Returns the camera position `pose`, panned by this many points across the window.
    fn moved_by_points(&self, pose: Pose, points: DVec2) -> Pose {
        pose.moved(self.points_to_cells(points, pose.cells_per_point))
    }

    /// Returns the window position of the middle of the view.
    pub fn middle(&self) -> DVec2 {
        self.area.middle()
    }

    /// Returns the position and zoom at which the camera will come to rest.
    pub fn target(&self) -> Pose {
        self.target
    }

    /// Returns the width of a cell on screen, in points.
    pub fn points_per_cell(&self) -> f64 {
        1.0 / self.pose.cells_per_point
    }

    /// Returns the physical pixels in one point: the display's scale factor multiplied by the
    /// interface's own.
    pub fn pixels_per_point(&self) -> f64 {
        self.area.pixels_per_point
    }

    /// Returns the width on screen, in pixels, of one texel of [`Self::viewport`].
    pub fn pixels_per_texel(&self) -> f64 {
        let cells_per_texel = f64::from(self.viewport().scale).exp2();
        self.points_per_cell() * self.pixels_per_point() * cells_per_texel
    }

    /// True if cells are large enough on screen for the player to see what a stroke would change.
    pub fn is_close_enough_to_draw(&self) -> bool {
        self.points_per_cell() >= SMALLEST_DRAWABLE
    }

    /// Returns the number of cells by which the pointer may miss an object and still be on it.
    pub fn pointer_slack(&self) -> Coord {
        (POINTER_REACH * self.pose.cells_per_point) as Coord
    }

    /// True while the camera is easing towards its target.
    pub fn is_moving(&self) -> bool {
        self.pose != self.target
    }

    /// Returns the window position of the top left corner of `cell`.
    pub fn position_of(&self, cell: Point) -> DVec2 {
        let offset = self.projection.to_picture(self.pose.offset_of(cell).into());
        self.middle() + DVec2::from(offset) / self.pose.cells_per_point
    }

    /// Returns the window position of the centre of `cell`.
    pub fn middle_of(&self, cell: Point) -> DVec2 {
        let far_corner = self.position_of(cell + Point::new(1, 1));
        self.position_of(cell).midpoint(far_corner)
    }

    /// Returns the cell that is drawn at a window position.
    pub fn cell_at(&self, position: DVec2) -> Point {
        let place = self.moved_by_points(self.pose, position - self.middle());
        Rect::WORLD.nearest_cell(place.cell + self.projection.cell_at(place.fraction.into()))
    }

    /// Returns the bounding box of the cells that would be in view from `pose`.
    pub fn visible_from(&self, pose: Pose) -> Rect {
        let reach = self.points_to_cells(self.area.size / 2.0, pose.cells_per_point);
        Rect::spanning(pose.moved(-reach).cell, pose.moved(reach).cell)
    }

    /// Returns the bounding box of the cells in view.
    pub fn visible(&self) -> Rect {
        self.visible_from(self.pose)
    }

    /// Returns the grid of texels that covers the view. A texel is one cell, or a square of cells
    /// if a single cell would be smaller than a pixel.
    pub fn viewport(&self) -> Viewport {
        let cells_per_pixel = self.pose.cells_per_point / self.pixels_per_point();
        let scale = cells_per_pixel.log2().ceil().max(0.0) as u32;
        let seen = self.visible();
        let round_down = |along: Coord| along >> scale << scale;
        let corner = Point::new(round_down(seen.left), round_down(seen.top));
        let texels = |cells: Coord| (cells >> scale) as usize + 1;
        Viewport {
            corner,
            scale,
            width: texels(seen.right - corner.x),
            height: texels(seen.bottom - corner.y),
        }
    }

    /// Returns the camera's position and zoom for a view that is centred on `cells` and `slack`
    /// times as large as they need.
    pub fn pose_fitting(&self, cells: Rect, slack: f64) -> Pose {
        let size = DVec2::new(cells.width() as f64, cells.height() as f64);
        let picture = DVec2::from(self.projection.picture_size(size.into()));
        let cells_per_point = (picture / self.area.size).max_element() * slack;
        let at_corner = Pose {
            cell: cells.corner(),
            fraction: DVec2::ZERO,
            cells_per_point,
        };
        at_corner.moved(size / 2.0).scaled_to(cells_per_point)
    }

    /// Starts moving the camera smoothly to the position and zoom of `target`.
    pub fn ease_to(&mut self, target: Pose) {
        self.target = target;
    }

    /// Puts the camera at its target at once.
    pub fn skip_easing(&mut self) {
        self.pose = self.target;
    }

    /// Stops the camera's smooth movement where it is, short of its target.
    pub fn stop_easing(&mut self) {
        self.target = self.pose;
    }

    /// Starts easing until `cell` is in the middle, and cells are this many points wide.
    pub(super) fn close_in(&mut self, cell: Point, points_per_cell: f64) {
        self.target = self.target.scaled_to(1.0 / points_per_cell);
        self.target.cell = cell;
        self.target.fraction = DVec2::splat(0.5);
    }

    /// Pans the camera by this many points at once, without easing.
    pub(super) fn drag(&mut self, points: DVec2) {
        self.pan(points);
        self.pose = self.moved_by_points(self.pose, points);
    }

    /// Starts easing the camera across the board by this many points horizontally and vertically.
    pub(super) fn pan(&mut self, points: DVec2) {
        let cells = self.points_to_cells(points, self.pose.cells_per_point);
        self.target = self.target.moved(cells);
    }

    /// Centres the view, without easing, on the cell that is `by` away from the one in the middle.
    pub(super) fn move_by_cells(&mut self, by: Point) {
        self.jump_to(self.target.cell + by);
    }

    /// Centres the view on `cell`, without easing.
    pub(super) fn jump_to(&mut self, cell: Point) {
        self.target.cell = Rect::WORLD.nearest_cell(cell);
        self.target.fraction = DVec2::splat(0.5);
        self.skip_easing();
    }

    /// Starts easing `factor` times closer, keeping whatever is at the window position `at` in its
    /// place.
    pub(super) fn zoom(&mut self, factor: f64, at: DVec2) {
        let zoomed = self.pose.scaled_to(self.target.cells_per_point / factor);
        let change = self.pose.cells_per_point - zoomed.cells_per_point;
        self.target = zoomed.moved(self.points_to_cells(at - self.middle(), change));
    }

    /// Gives the camera another part of the window in which to show the board.
    pub(super) fn resize(&mut self, area: BoardArea) {
        // A bar that comes or goes above or below the board must not shift its cells.
        let same_columns = area.corner.x == self.area.corner.x && area.size.x == self.area.size.x;
        if same_columns {
            let shift = area.middle() - self.middle();
            self.pose = self.moved_by_points(self.pose, shift);
            self.target = self.moved_by_points(self.target, shift);
        }
        self.area = area;
    }

    /// Moves the camera `share` of the way to its target. Position and scale move by the same
    /// share, which keeps the centre of a zoom where it is.
    pub(super) fn ease(&mut self, share: f64) {
        let gap = self.pose.offset_of(self.target.cell) + self.target.fraction;
        let scale = self.target.cells_per_point;
        let zoom = scale - self.pose.cells_per_point;
        if gap.length() < ARRIVED_POINTS * scale && zoom.abs() < ARRIVED_SCALE * scale {
            self.skip_easing();
            return;
        }
        self.pose = self.pose.moved(gap * share);
        self.pose.cells_per_point += zoom * share;
    }
}
