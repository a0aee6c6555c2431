//! The frame round the selection: draws its handles, and finds the one under the pointer.

use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::{self, CursorIcon, Stroke, StrokeKind, Vec2};
use itertools::iproduct;

use super::screen::{BoardOnScreen, to_pos2};
use crate::app::camera::Viewpoint;
use crate::app::editing::{End, Selection, SelectionHandle};
use crate::life::board::projection::Projection;
use crate::life::geometry::{Point, Rect};

/// The distance from an edge of the selection's frame, in points, within which a press takes hold
/// of that edge.
const REACH: f64 = 5.0;
/// The shortest side of the selection's frame, in points. Round a smaller selection the frame
/// stands off, so that each edge and the middle can still be told apart with the pointer.
const MIN_SIDE: f64 = 22.0;
/// The shortest side of the selection's frame, in points, that has a handle drawn in its middle.
const MIN_SIDE_FOR_MIDDLE_HANDLE: f64 = 48.0;
/// The side of the square that marks a handle, in points.
const HANDLE_SIDE: f32 = 7.0;

/// The zone of the selection's frame that the pointer is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameZone {
    /// An edge or a corner, from which a drag resizes the selection.
    Handle(SelectionHandle),
    /// The inside, from which a drag moves the selected cells.
    Inside,
}

impl FrameZone {
    /// Returns the mouse cursor that shows which way a drag from this zone goes.
    pub fn cursor_icon(self) -> CursorIcon {
        let Self::Handle(SelectionHandle { column, row }) = self else {
            return CursorIcon::Move;
        };
        match (column, row) {
            (_, None) => CursorIcon::ResizeHorizontal,
            (None, _) => CursorIcon::ResizeVertical,
            _ if column == row => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}

/// The outline in the window by which the selection is resized. Its corners are measured in points
/// along the board's rows and columns, so it is a rectangle on a hexagonal grid too.
pub struct SelectionFrame {
    min: DVec2,
    max: DVec2,
    projection: Projection,
}

impl SelectionFrame {
    /// Returns the frame round the selected `area`, as `view` shows it.
    pub fn new(area: Rect, view: &Viewpoint) -> Self {
        let projection = view.projection();
        // A corner far outside the view is moved nearer, where a float can hold it accurately.
        let near = view.visible().grown(view.visible().longest_side());
        let [min, max] = [area.corner(), Point::new(area.right, area.bottom)].map(|corner| {
            let position = view.position_of(near.nearest_cell(corner));
            DVec2::from(projection.to_board(position.into()))
        });
        let gap = (MIN_SIDE - (max - min)).max(DVec2::ZERO) / 2.0;
        Self {
            min: min - gap,
            max: max + gap,
            projection,
        }
    }

    /// Returns the zone of the frame that is at a position in the window, if any.
    pub fn zone_at(&self, position: DVec2) -> Option<FrameZone> {
        let place = DVec2::from(self.projection.to_board(position.into()));
        if place.clamp(self.min - REACH, self.max + REACH) != place {
            return None;
        }
        let [column, row] = [0, 1].map(|axis| match place[axis] {
            along if along <= self.min[axis] + REACH => Some(End::First),
            along if along >= self.max[axis] - REACH => Some(End::Last),
            _ => None,
        });
        Some(match (column, row) {
            (None, None) => FrameZone::Inside,
            _ => FrameZone::Handle(SelectionHandle { column, row }),
        })
    }

    /// Returns the smallest rectangle in the window that contains the frame.
    pub fn bounds(&self) -> egui::Rect {
        egui::Rect::from_points(&self.handle_positions())
    }

    /// Returns the window positions at which handles are drawn: the corners, and the middle of each
    /// side that has room.
    fn handle_positions(&self) -> Vec<egui::Pos2> {
        let middle = self.min.midpoint(self.max);
        let [columns, rows] = [0, 1].map(|axis| {
            let is_long = self.max[axis] - self.min[axis] >= MIN_SIDE_FOR_MIDDLE_HANDLE;
            let ends = [self.min[axis], self.max[axis]].into_iter();
            ends.chain(is_long.then_some(middle[axis]))
        });
        iproduct!(columns, rows)
            .filter(|&place| DVec2::from(place) != middle)
            .map(|(x, y)| to_pos2(self.projection.to_picture([x, y]).into()))
            .collect()
    }
}

/// Draws a small square at each corner and side of the selection, to show that it can be resized.
pub fn draw_handles(screen: BoardOnScreen, selection: Res<Selection>) {
    let Some(area) = selection.area() else { return };
    let (painter, colours) = (screen.painter(), screen.colours());
    let stroke = Stroke::new(1.5, colours.accent);
    for position in SelectionFrame::new(area, &screen.view).handle_positions() {
        let square = egui::Rect::from_center_size(position, Vec2::splat(HANDLE_SIDE));
        painter.rect(square, 1.5, colours.panel, stroke, StrokeKind::Middle);
    }
}
