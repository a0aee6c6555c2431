//! Draws labels on the board, which name the object under the pointer or forecast what a pattern
//! that is being placed will do.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Stroke, StrokeKind, TextStyle, Vec2, vec2};

use super::screen::{BoardOnScreen, LabelSide};
use super::selection_bar::SelectionBar;
use crate::app::editing::{Drag, Hand, Selection};
use crate::app::explore::{GunLanes, LatestSurvey, PlacementPreview, WhyView};
use crate::app::ui::words;
use crate::life::analysis::{
    Inventory, Object, ObjectKind, PlacedGun, PlacedPart, explain_next_state,
};
use crate::life::board::Board;
use crate::life::board::projection::Projection;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::Rule;

/// The distance from an object, in points, within which the pointer brings up its label.
const POINTER_REACH: f64 = 4.0;
/// The smallest width of a cell, in points, at which the "Why?" view labels the cell under the
/// pointer with the reason for its next state.
const MIN_CELL_SIZE_FOR_WHY: f64 = 3.0;
/// The padding between a board label's text and its border, in points.
const LABEL_PADDING: Vec2 = vec2(8.0, 5.0);
/// The width at which a board label's text wraps, in points.
const LABEL_WIDTH: f32 = 380.0;

/// Labels the pattern that the player is about to place, or a selection that was moved, with a
/// forecast of what it will do at that place on the board.
pub fn label_piece(
    screen: BoardOnScreen,
    hand: Res<Hand>,
    selection: Res<Selection>,
    lanes: Res<GunLanes>,
    bar: Res<SelectionBar>,
) {
    let text = match &*screen.preview {
        PlacementPreview::Nothing | PlacementPreview::Pending => return,
        PlacementPreview::Running => "pause to see what it will do".to_owned(),
        PlacementPreview::Ready(forecast) => forecast.outcome.to_string(),
    };
    let held = hand.held();
    let held_area = held.and_then(|held| held.cells_at(screen.aimed_cell()).bounds());
    let Some(piece) = held_area.or(selection.area()) else {
        return;
    };
    // The label goes beside the selection and its buttons together, so that they cannot cover it.
    let outline = screen.rect_of(piece);
    let subject = bar.place.map_or(outline, |buttons| outline.union(buttons));
    // The label must not cover a spaceship's course, which the player aims by.
    let velocity = held.and_then(|held| held.velocity);
    let mut courses = lanes.lanes.iter().map(|lane| lane.velocity).chain(velocity);
    let flies_down = courses.any(|course| course.shift.y > 0);
    let side = if flies_down {
        LabelSide::Above
    } else {
        LabelSide::Below
    };
    draw_label(&screen, subject, side, text);
}

/// Labels the part, object or gun under the pointer with its name and behaviour. While Why? is on,
/// the label explains the next state of the cell under the pointer instead.
pub fn label_pointed_object(
    screen: BoardOnScreen,
    latest_survey: Res<LatestSurvey>,
    why: Res<WhyView>,
    hand: Res<Hand>,
    selection: Res<Selection>,
    drag: Res<Drag>,
) {
    let board = screen.grid.board();
    let Some(position) = screen.pointer.position else {
        return;
    };
    let cell = screen.view.cell_at(position);
    let has_piece = hand.held().is_some() || screen.preview.forecast().is_some();
    // Selected cells get no label, because the selection's buttons would cover it.
    let is_selected = selection.area().is_some_and(|area| area.contains(cell));
    if has_piece || is_selected || drag.is_active() || !board.rule.topology.area().contains(cell) {
        return;
    }
    let cell_size = screen.view.points_per_cell();
    if why.is_on() && cell_size >= MIN_CELL_SIZE_FOR_WHY {
        // No rectangle holds exactly a hexagon's neighbours, so only the cell is outlined.
        let reach = match Projection::for_rule(&board.rule) {
            Projection::Squares => board.rule.range().into(),
            Projection::Hexagons => 0,
        };
        let neighbourhood = Rect::cell(cell).grown(reach);
        label_cells(&screen, neighbourhood, explain_next_state(board, cell));
        return;
    }
    let slack = (POINTER_REACH / cell_size) as Coord;
    if let Some(found) = latest_survey.get()
        && let Some((area, text)) = describe_pointed(&found.inventory, board, cell, slack)
    {
        label_cells(&screen, area, text);
    }
}

/// Returns the bounding box and the label of the part, object or gun within `slack` of `cell`.
fn describe_pointed(
    inventory: &Inventory,
    board: &Board,
    cell: Point,
    slack: Coord,
) -> Option<(Rect, String)> {
    let placed = inventory.part_at(cell, slack);
    let is_counted = |placed: &&PlacedPart| !placed.is_ordinary_object;
    let part = placed.filter(is_counted).map(|placed| {
        let text = format!("{}\n{}", placed.part.noun(), words::purpose(&placed.part));
        (placed.area(), text)
    });
    let object = inventory.rest.object_at(cell, slack, board).map(|object| {
        let area = object.area_at(board.generation);
        let job = placed
            .filter(|it| it.area() == area)
            .and_then(|it| it.part.job);
        let text = describe_object(object, &board.rule);
        (
            area,
            text + &job.map(|job| format!("\n{job}")).unwrap_or_default(),
        )
    });
    let gun = || {
        let PlacedGun { gun, area } = inventory.rest.gun_at(cell, slack)?;
        Some((
            *area,
            format!("{}\n{}", gun.label(), words::gun_output(gun)),
        ))
    };
    // A glider may be flying through a part's box, and a part may lie within a large oscillator's.
    let labels = part.into_iter().chain(object);
    labels
        .min_by_key(|(area, _)| area.cell_count())
        .or_else(gun)
}

/// Returns the two lines of an object's label: its name, with its heading if it is a spaceship, and
/// what it does.
fn describe_object(object: &Object, rule: &Rule) -> String {
    let name = object.species.title();
    let velocity = object.species.orbit.velocity();
    let behaviour = words::behaviour(velocity);
    if object.kind() != ObjectKind::Ship {
        return format!("{name}\n{behaviour}");
    }
    let heading = velocity.heading_in(Projection::for_rule(rule));
    format!("{name}, heading {heading}\n{behaviour}")
}

/// Outlines a rectangle of cells on the board, and draws a label with `text` beside it.
fn label_cells(screen: &BoardOnScreen, cells: Rect, text: String) {
    let painter = screen.painter();
    let colour = painter.ctx().global_style().visuals.strong_text_color();
    let subject = screen.rect_of(cells).expand(1.0);
    painter.rect_stroke(subject, 2.0, Stroke::new(1.0, colour), StrokeKind::Outside);
    draw_label(screen, subject, LabelSide::Below, text);
}

/// Draws `text` in a box next to `subject`, on whichever side hides the fewest live cells, and on
/// `side` in a tie.
fn draw_label(screen: &BoardOnScreen, subject: egui::Rect, side: LabelSide, text: String) {
    let painter = screen.painter();
    let style = painter.ctx().global_style();
    let colour = style.visuals.strong_text_color();
    let galley = painter.layout(text, TextStyle::Body.resolve(&style), colour, LABEL_WIDTH);
    let place = screen.place_beside(subject, galley.size() + 2.0 * LABEL_PADDING, side);
    let (fill, stroke) = (style.visuals.window_fill, style.visuals.window_stroke);
    painter.rect(place, 6.0, fill, stroke, StrokeKind::Inside);
    painter.galley(place.min + LABEL_PADDING, galley, colour);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::TestGame;

    /// Returns the box and the label for the top left cell of the box round a built-in pattern.
    fn label_at_corner(name: &str) -> (Rect, String) {
        let mut test = TestGame::with_pattern(name);
        test.until_surveyed();
        let found = test.get::<LatestSurvey>().get().unwrap();
        let corner = test.board().cells.bounds().unwrap().corner();
        describe_pointed(&found.inventory, test.board(), corner, 0).unwrap()
    }

    #[test]
    fn a_part_is_outlined_whole_and_labelled_with_its_purpose() {
        let (area, text) = label_at_corner("Snark");
        assert_eq!((area.width(), area.height()), (19, 23));
        assert_eq!(text, "Snark\nturns a glider by 90 degrees (reflector)");
        let (_, text) = label_at_corner("Period-60 gun");
        assert_eq!(text, "Period-60 gun\nfires 1 glider every 60 generations");
        let (_, text) = label_at_corner("Eater 1");
        assert_eq!(text, "eater 1\nnever changes (still life)\neats a glider");
    }
}
