//! [`BoardOnScreen`], which converts cells to positions in the window, and finds room for labels
//! beside them.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Align2, Color32, LayerId, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, pos2, vec2,
};

use crate::app::building::PlacementPreview;
use crate::app::camera::{BoardPointer, Viewpoint};
use crate::app::explore::WhyView;
use crate::app::grid::Grid;
use crate::app::ui::WindowSpace;
use crate::app::ui::kit::UiColours;
use crate::life::board::projection::Projection;
use crate::life::cells::{Cells, Viewport};
use crate::life::geometry::{Point, Rect};
use crate::life::paths::Path;

/// The gap between a label and the thing that it describes, in points.
const LABEL_GAP: f32 = 10.0;

/// Converts a position in the window from egui's type to the camera's.
pub fn to_dvec2(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}

/// Converts a position in the window from the camera's type to egui's.
pub fn to_pos2(position: DVec2) -> Pos2 {
    pos2(position.x as f32, position.y as f32)
}

/// A system parameter for drawing over the board. It converts cells to positions in the window, and
/// finds places for labels that hide few live cells.
#[derive(SystemParam)]
pub struct BoardOnScreen<'w> {
    space: Res<'w, WindowSpace>,
    /// The camera's position and zoom.
    pub view: Res<'w, Viewpoint>,
    /// The pointer's position, if it is over the board.
    pub pointer: Res<'w, BoardPointer>,
    /// The game in play, whose board is on the screen.
    pub grid: Res<'w, Grid>,
    /// The forecast for the pattern that is being placed. Labels avoid its cells as they avoid live
    /// ones.
    pub preview: Res<'w, PlacementPreview>,
    /// The state of the "Why?" view.
    pub why: Res<'w, WhyView>,
}

impl BoardOnScreen<'_> {
    /// Returns a painter that is clipped to the board's part of the window.
    pub fn painter(&self) -> Painter {
        let context = self.space.context().clone();
        Painter::new(context, LayerId::background(), self.space.free())
    }

    /// Returns the interface's colours under the current theme.
    pub fn colours(&self) -> UiColours {
        UiColours::current(self.space.context())
    }

    /// Returns the cell at which the pattern in hand would be placed: the one under the pointer, or
    /// the one in the middle of the view if the pointer is not over the board.
    pub fn aimed_cell(&self) -> Point {
        self.pointer.cell(&self.view)
    }

    /// Returns the cells in view and those around them, whose window positions an `f32` can hold
    /// accurately.
    pub fn surroundings(&self) -> Rect {
        let visible = self.view.visible();
        visible.grown(visible.longest_side())
    }

    /// Returns the window positions of the corners of a rectangle of cells, clockwise from the top
    /// left. Corners far outside the view are moved nearer, since an `f32` could not hold them
    /// accurately.
    fn corners_of(&self, cells: Rect) -> [Pos2; 4] {
        let near = self.surroundings();
        let (left, top, right, bottom) = (cells.left, cells.top, cells.right, cells.bottom);
        [(left, top), (right, top), (right, bottom), (left, bottom)]
            .map(|(x, y)| to_pos2(self.view.position_of(near.nearest_cell(Point::new(x, y)))))
    }

    /// Returns the smallest rectangle in the window that contains a rectangle of cells.
    pub fn rect_of(&self, cells: Rect) -> egui::Rect {
        egui::Rect::from_points(&self.corners_of(cells))
    }

    /// Fills and outlines a rectangle of cells, which is a parallelogram on a hexagonal grid.
    pub fn outline(&self, cells: Rect, fill: Color32, stroke: Stroke) {
        let painter = self.painter();
        match self.view.projection() {
            Projection::Squares => {
                painter.rect(self.rect_of(cells), 0.0, fill, stroke, StrokeKind::Outside)
            }
            Projection::Hexagons => {
                let corners = self.corners_of(cells).into();
                painter.add(Shape::convex_polygon(corners, fill, stroke))
            }
        };
    }

    /// Returns the unit vector in the window that points along `shift`, a displacement in cells
    /// such as a spaceship's.
    pub fn heading(&self, shift: Point) -> Vec2 {
        let shift = [shift.x as f64, shift.y as f64];
        let [x, y] = self.view.projection().to_picture(shift);
        vec2(x as f32, y as f32).normalized()
    }

    /// Returns the window position of a cell's centre. The cell must be within a few widths of the
    /// view.
    pub fn middle_of(&self, cell: Point) -> Pos2 {
        to_pos2(self.view.middle_of(cell))
    }

    /// Returns a place in the window for a widget of `size` that floats over the board next to
    /// `subject`, or `None` if the best place would hide the subject or a live cell.
    pub fn free_place_beside(&self, subject: egui::Rect, size: Vec2) -> Option<egui::Rect> {
        let place = self.place_beside(subject, size, &[]);
        (!place.intersects(subject) && self.life_under(place) == 0).then_some(place)
    }

    /// Returns a place in the window for a label or bar of `size`, next to `subject` and within the
    /// board's area. Of the four sides, this picks the one that hides the fewest of these `paths`,
    /// and then the fewest live cells. It goes below in a tie.
    pub fn place_beside(&self, subject: egui::Rect, size: Vec2, paths: &[&Path]) -> egui::Rect {
        let room = self.space.free().shrink(LABEL_GAP / 2.0);
        let around = subject.intersect(room).expand(LABEL_GAP);
        let candidates = [
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
        ];
        let within_room = candidates.map(|place| {
            let from_max = (room.max - place.max).min(Vec2::ZERO);
            let from_min = (room.min - place.min).max(Vec2::ZERO);
            place.translate(from_max + from_min)
        });
        let cost = |place: &egui::Rect| {
            let cells = self.cells_under(*place);
            let hidden_paths = paths.iter().filter(|path| path.passes_through(cells));
            (
                place.intersects(subject),
                hidden_paths.count(),
                self.life_under(*place),
            )
        };
        within_room.into_iter().min_by_key(cost).unwrap_or(around)
    }

    /// Returns the cells from the top left to the bottom right of a `place` in the window.
    fn cells_under(&self, place: egui::Rect) -> Rect {
        let cell = |position| self.view.cell_at(to_dvec2(position));
        Rect::spanning(cell(place.min), cell(place.max))
    }

    /// Estimates how many live or forecast cells a label or bar would hide at `place` in the
    /// window. It counts the texels of a small density map, so its cost does not grow with the
    /// population.
    fn life_under(&self, place: egui::Rect) -> usize {
        /// The most texels along a side of the density map in which live cells are counted.
        const TEXELS: usize = 64;
        // The "Why?" view marks births beside the live cells, and those should stay in sight too.
        let margin = self.why.is_on().into();
        let viewport = Viewport::fitting(self.cells_under(place).grown(margin), TEXELS);
        let count = |cells: &Cells| {
            let shades = cells.density_map(&viewport);
            shades.into_iter().filter(|&shade| shade > 0).count()
        };
        let forecast = self.preview.forecast().map(|forecast| &forecast.new_cells);
        count(&self.grid.board().cells) + forecast.map_or(0, count)
    }
}
