//! Draws labels on the board, and the one that names whatever is under the pointer.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Stroke, StrokeKind, TextStyle, Vec2, vec2};

use super::paths::{MARK_RADIUS, PathsOnShow};
use super::screen::BoardOnScreen;
use crate::app::building::{MovableParts, PlacementPreview};
use crate::app::common::{Permission, Permissions};
use crate::app::editing::{Drag, Hand, Selection, Tool};
use crate::app::explore::LatestSurvey;
use crate::app::input::CONTROL_KEY;
use crate::app::ui::words;
use crate::life::analysis::{
    Inventory, Object, ObjectKind, PlacedGun, PlacedPart, Thing, explain_next_state,
};
use crate::life::board::Board;
use crate::life::board::projection::Projection;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::paths::Path;
use crate::life::rule::Rule;
use crate::life::text::with_commas;

/// The smallest width of a cell, in points, at which the "Why?" view labels the cell under the
/// pointer with the reason for its next state.
const MIN_CELL_SIZE_FOR_WHY: f64 = 3.0;
/// The padding between a board label's text and its border, in points.
const LABEL_PADDING: Vec2 = vec2(8.0, 5.0);
/// The width at which a board label's text wraps, in points.
const LABEL_WIDTH: f32 = 380.0;

/// Labels the part, object, gun or crash under the pointer with what it is. While Why? is on, the
/// label explains the next state of the cell under the pointer instead.
pub fn label_pointed_object(
    screen: BoardOnScreen,
    latest_survey: Res<LatestSurvey>,
    (hand, selection, drag): (Res<Hand>, Res<Selection>, Res<Drag>),
    (tool, movable, permissions): (Res<Tool>, MovableParts, Permissions),
    paths: PathsOnShow,
) {
    let board = screen.grid.board();
    let Some(position) = screen.pointer.position else {
        return;
    };
    let cell = screen.view.cell_at(position);
    let has_piece = hand.held().is_some() || *screen.preview != PlacementPreview::Nothing;
    // Selected cells get no label, because the selection's buttons would cover it.
    let is_selected = selection.area().is_some_and(|area| area.contains(cell));
    if has_piece || is_selected || drag.is_active() || !board.rule.topology.area().contains(cell) {
        return;
    }
    let cell_size = screen.view.points_per_cell();
    if screen.why.is_on() && cell_size >= MIN_CELL_SIZE_FOR_WHY {
        // No rectangle holds exactly a hexagon's neighbours, so only the cell is outlined.
        let reach = match Projection::for_rule(&board.rule) {
            Projection::Squares => board.rule.range().into(),
            Projection::Hexagons => 0,
        };
        let neighbourhood = Rect::cell(cell).grown(reach);
        label_cells(&screen, neighbourhood, explain_next_state(board, cell));
        return;
    }
    let is_pointed = |&(mark, _): &(Point, u64)| {
        screen.surroundings().contains(mark)
            && screen.view.middle_of(mark).distance(position) <= (1.5 * MARK_RADIUS).into()
    };
    if let Some((mark, generation)) = paths.crashes().find(is_pointed) {
        let text = format!("a crash, at generation {}", with_commas(generation));
        let subject = egui::Rect::from_pos(screen.middle_of(mark)).expand(MARK_RADIUS);
        draw_label(&screen, subject, &[], text);
    } else if let Some(found) = latest_survey.get()
        && let Some((area, mut text)) =
            describe_pointed(&found.inventory, board, cell, screen.view.pointer_slack())
    {
        let is_movable = tool.draws()
            && movable
                .at(cell)
                .is_some_and(|pick| pick.part.area() == area);
        // A puzzle's own parts get no label, which would hide the rings and paths beside them.
        if movable.is_on_site() && movable.at(cell).is_some() {
            return;
        } else if is_movable {
            text += &format!("\nClick to pick it up, or {CONTROL_KEY}+click to draw");
        } else if !screen.grid.is_at_start() && permissions.allow(Permission::SeeBuildingAids) {
            text += "\nPress O to rewind to its birth";
        }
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
    let thing = inventory.thing_at(cell, slack, board)?;
    let area = thing.area_at(board.generation);
    let text = match thing {
        Thing::Part(PlacedPart { part, .. }) => {
            format!("{}\n{}", part.noun(), words::purpose(part))
        }
        Thing::Gun(PlacedGun { gun, .. }) => format!("{}\n{}", gun.label(), words::gun_output(gun)),
        Thing::Object(object) => {
            // An eater 1 at rest is an ordinary object, and a part too.
            let as_part = inventory
                .part_at(cell, slack)
                .filter(|placed| placed.area() == area);
            let job = as_part.and_then(|placed| placed.part.job);
            describe_object(object, &board.rule)
                + &job.map(|job| format!("\n{job}")).unwrap_or_default()
        }
    };
    Some((area, text))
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
    draw_label(screen, subject, &[], text);
}

/// Draws `text` in a box next to `subject`, on whichever side hides the fewest of these `paths` and
/// the fewest live cells.
pub fn draw_label(screen: &BoardOnScreen, subject: egui::Rect, paths: &[&Path], text: String) {
    let painter = screen.painter();
    let style = painter.ctx().global_style();
    let colour = style.visuals.strong_text_color();
    let galley = painter.layout(text, TextStyle::Body.resolve(&style), colour, LABEL_WIDTH);
    let place = screen.place_beside(subject, galley.size() + 2.0 * LABEL_PADDING, paths);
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
        assert_eq!(text, "period-60 gun\nfires 1 glider every 60 generations");
        let (_, text) = label_at_corner("Eater 1");
        assert_eq!(text, "eater 1\nnever changes (still life)\neats a glider");
    }
}
