//! The grid of a logic puzzle, in which each cell is a button.

use bevy_egui::egui::{Align2, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use itertools::iproduct;

use super::cell::CellLook;
use crate::app::logic::{ActiveLogic, LogicCommand};
use crate::app::ui::Requests;
use crate::app::ui::kit::{BODY_SIZE, UiColours, show_focus, with_accessible_name};
use crate::life::logic::{Cell, Goal};
use crate::life::picture::Theme;

/// The room for the letters above the grid and the numbers beside it, in points.
const LABEL_ROOM: f32 = 22.0;
/// Half the gap between two cells, in points.
const PADDING: f32 = 3.0;

/// Draws the grid with its letters and numbers in `square`, and sends a request for each click on
/// it. Returns the cell that has the pointer or the keyboard focus, if any.
pub fn show(
    ui: &mut Ui,
    square: Rect,
    active: &ActiveLogic,
    theme: Theme,
    requests: &mut Requests,
) -> Option<Cell> {
    let (grid, marks, colours) = (
        &active.puzzle.grid,
        active.marks,
        UiColours::current(ui.ctx()),
    );
    let pitch = ((square.width() - LABEL_ROOM) / f32::from(grid.side)).floor();
    let corner = square.min + Vec2::splat(LABEL_ROOM);
    let place_of = |column: u8, row: u8| {
        Rect::from_min_size(
            corner + vec2(column.into(), row.into()) * pitch,
            Vec2::splat(pitch),
        )
    };
    for index in 0..grid.side {
        let above = place_of(index, 0).center_top() - vec2(0.0, LABEL_ROOM / 2.0);
        let beside = place_of(0, index).left_center() - vec2(LABEL_ROOM / 2.0, 0.0);
        for (at, text) in [
            (above, Cell::column_letter(index).to_string()),
            (beside, (index + 1).to_string()),
        ] {
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(BODY_SIZE + 1.0),
                colours.weak,
            );
        }
    }
    let (broken, mut pointed) = (grid.broken_cells(marks), None);
    for (row, column) in iproduct!(0..grid.side, 0..grid.side) {
        let (cell, place) = (Cell::new(column, row), place_of(column, row));
        let look = CellLook {
            state: marks.get(cell),
            is_given: active.puzzle.given.get(cell).is_some(),
            is_in_goal: matches!(grid.goal, Goal::Become(picture) if picture.contains(cell)),
            is_broken: broken.contains(cell),
            count: Some(*grid.neighbour_range(cell, marks).start()),
        };
        look.paint(ui, place.shrink(PADDING), theme);
        outline_for_hint(ui, place, cell, active);
        let response = ui.interact(place, ui.id().with((column, row)), Sense::click());
        let response = with_accessible_name(response, &format!("Cell {cell}"));
        show_focus(ui, &response);
        if let Some(state) =
            state_after_click(&response, look.state).filter(|_| !active.is_solved())
        {
            requests.send(LogicCommand::Mark(cell, state));
        }
        if response.hovered() || (response.has_focus() && pointed.is_none()) {
            pointed = Some((cell, place));
        }
    }
    let (cell, place) = pointed.filter(|_| !active.is_solved())?;
    let whole = place_of(0, 0).union(place_of(grid.side - 1, grid.side - 1));
    let neighbourhood = place.expand(pitch).intersect(whole);
    ui.painter().rect_stroke(
        neighbourhood,
        pitch / 6.0,
        Stroke::new(1.5, colours.text),
        StrokeKind::Middle,
    );
    Some(cell)
}

/// Returns the mark that a click gives a cell, if it was clicked. The primary button goes from
/// undecided through alive to empty, and the secondary button marks the cell as empty or clears it.
fn state_after_click(response: &Response, state: Option<bool>) -> Option<Option<bool>> {
    match (state, response.clicked(), response.secondary_clicked()) {
        (_, false, false) => None,
        (Some(false), ..) => Some(None),
        (None, true, _) => Some(Some(true)),
        _ => Some(Some(false)),
    }
}

/// Outlines a cell if the hint on show is about it: thickly if the player should change it, and
/// thinly if it is one of the reasons.
fn outline_for_hint(ui: &Ui, place: Rect, cell: Cell, active: &ActiveLogic) {
    let width = match &active.hint {
        Some(hint) if hint.subjects.contains(cell) => 5.0,
        Some(hint) if hint.reasons.contains(cell) => 1.5,
        _ => return,
    };
    let stroke = Stroke::new(width, UiColours::current(ui.ctx()).accent);
    ui.painter().rect_stroke(
        place.shrink(1.0),
        place.width() / 6.0,
        stroke,
        StrokeKind::Inside,
    );
}
