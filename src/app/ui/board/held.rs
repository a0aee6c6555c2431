//! Draws what goes with the pattern in hand: its outline, its inputs and outputs, and the label
//! that says what it will do where it is.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Shape, Stroke};
use itertools::Itertools;

use super::labels::draw_label;
use super::paths::{DASH_LENGTH, PathsOnShow, draw_arrowhead};
use super::screen::BoardOnScreen;
use super::selection_bar::SelectionBar;
use crate::app::building::{CurrentTrial, HeldPiece, PlaceList};
use crate::app::common::Settings;
use crate::app::editing::{Hand, HandPosition, Selection};
use crate::app::ui::kit::ink_colour;
use crate::life::built_in::title_as_noun;
use crate::life::fitting::{Port, Role};
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::library;
use crate::life::picture::ink;
use crate::life::text::{pluralise, with_article};

/// The most inputs that are drawn on a part. More would hide it.
const MAX_PORTS: usize = 6;
/// The length, in points, by which the arrow of an input or an output sticks out of the part's box.
const PORT_LENGTH: f32 = 26.0;
/// The length of the arrow at the start of a spaceship's course, in points.
const ARROW_LENGTH: f32 = 36.0;
/// The opacity of the board's colour that is drawn over a part that has been picked up, and is
/// still on the board.
const DIMMING: f32 = 0.75;

/// Dims the part that the player has picked up, which stays on the board until it is put down. The
/// copy in hand is left bright where the two overlap.
pub fn dim_lifted_part(screen: BoardOnScreen, position: HandPosition, settings: Res<Settings>) {
    let Some((area, held)) = position.hand.lifted_area().zip(position.piece()) else {
        return;
    };
    let shade = ink_colour(settings.theme, ink::DEAD).gamma_multiply(DIMMING);
    let left_behind = screen.grid.board().cells.inside(area).without(&held.cells);
    for cell in left_behind.points() {
        screen.outline(Rect::cell(cell), shade, Stroke::NONE);
    }
}

/// Outlines the pattern in hand. A part that has not snapped also shows its inputs and outputs. A
/// gun or a spaceship whose true paths are not traced shows its straight course instead.
pub fn mark_held(
    screen: BoardOnScreen,
    position: HandPosition,
    held: Res<HeldPiece>,
    paths: PathsOnShow,
) {
    let Some((pattern, piece)) = position.hand.held().zip(position.piece()) else {
        return;
    };
    let area = piece.extent().unwrap_or_default();
    screen.outline(area, Color32::TRANSPARENT, faint_stroke(&screen));
    if position.is_snapped() || paths.includes_own() {
        return;
    }
    for port in held.ports.iter().flatten().take(MAX_PORTS) {
        draw_port(&screen, port, position.cell(), area);
    }
    if let Some(velocity) = pattern.velocity {
        let outline = screen.rect_of(area);
        let clearance = outline.size().length() / 2.0 + DASH_LENGTH;
        let start = outline.center() + screen.heading(velocity.shift) * clearance;
        draw_course(&screen, start, velocity.shift, paths.can_be_traced());
    } else if let Some(gun) = held.piece.as_ref().filter(|piece| piece.role == Role::Gun) {
        for lane in gun.ships.iter().map(|ship| &ship.lane) {
            let start = lane.cell_at(lane.position_beside(area.centre() - position.cell()));
            let start = screen.middle_of(start + position.cell());
            draw_course(&screen, start, lane.shift(), paths.can_be_traced());
        }
    }
}

/// Draws an arrow into the part along the lane of a port's input, and one out of it for each
/// output. The port is relative to the cell `origin`, and the part lies in `area`.
fn draw_port(screen: &BoardOnScreen, port: &Port, origin: Point, area: Rect) {
    let (painter, accent) = (screen.painter(), screen.colours().accent);
    let stroke = Stroke::new(1.5, accent);
    // Returns the ends of a line from `cell` out of the part's box, in the direction of `shift`.
    let line_out = |cell: Point, shift: Point| {
        let inside = (0..)
            .take_while(|&steps: &Coord| area.contains(cell + shift.times(steps)))
            .count();
        let edge = screen.middle_of(cell + shift.times(inside as Coord));
        [
            screen.middle_of(cell),
            edge + screen.heading(shift) * PORT_LENGTH,
        ]
    };
    let caption = |at: Pos2, shift: Point, text| {
        let at = at + screen.heading(shift) * 12.0;
        painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(12.0),
            accent,
        );
    };
    let shift = port.input.lane.shift();
    let [entry, outside] = line_out(origin + port.entry_cell(), -shift);
    painter.line_segment([outside, entry], stroke);
    draw_arrowhead(screen, entry, screen.heading(shift), stroke);
    caption(outside, -shift, "in");
    for (ship, time) in &port.outputs {
        let shift = ship.lane.shift();
        let [exit, outside] = line_out(origin + ship.middle_at(*time), shift);
        painter.line_segment([exit, outside], stroke);
        draw_arrowhead(screen, outside, screen.heading(shift), stroke);
        caption(outside, shift, "out");
    }
}

/// Returns the thin, translucent stroke that outlines the pattern in hand and draws its course.
fn faint_stroke(screen: &BoardOnScreen) -> Stroke {
    Stroke::new(1.0, screen.colours().accent.gamma_multiply(0.6))
}

/// Draws the course of a spaceship that moves by `shift`: an arrow from `start`, and a dashed line
/// from there to beyond the edge of the view. The line is left out on a board that `has_paths`,
/// where it would be taken for the ship's true path.
fn draw_course(screen: &BoardOnScreen, start: Pos2, shift: Point, has_paths: bool) {
    let (painter, heading) = (screen.painter(), screen.heading(shift));
    let view = painter.clip_rect();
    // A dashed line from far away would have millions of dashes.
    if view.distance_to_pos(start) > view.size().length() {
        return;
    }
    let end = start + heading * (view.size().length() + view.distance_to_pos(start));
    painter.arrow(
        start,
        heading * ARROW_LENGTH,
        Stroke::new(2.0, screen.colours().accent),
    );
    if !has_paths {
        let stroke = faint_stroke(screen);
        painter.extend(Shape::dashed_line(
            &[start, end],
            stroke,
            DASH_LENGTH,
            DASH_LENGTH,
        ));
    }
}

/// Labels the pattern in hand, or a selection that was moved, with what it will do where it is, and
/// with the reason if it works nowhere.
pub fn label_piece(
    screen: BoardOnScreen,
    position: HandPosition,
    selection: Res<Selection>,
    (current, list): (Res<CurrentTrial>, Res<PlaceList>),
    held: Res<HeldPiece>,
    paths: PathsOnShow,
    bar: Res<SelectionBar>,
) {
    let outcome = match list.is_searching() {
        true => Some("looking for places where it works…".to_owned()),
        false => screen.preview.text(),
    };
    let refusal = current
        .refusal
        .as_ref()
        .map(|refusal| refusal.explain(&subject(&position.hand)));
    let trial = current.latest.as_ref();
    let removed = trial
        .map(|trial| trial.ships_removed)
        .filter(|&count| count > 0 && position.is_snapped());
    let removal =
        removed.map(|count| format!("removes {} in its way", pluralise(count as u128, "ship")));
    let on_board = screen.grid.board().rule.topology.area();
    let overhang = (position.piece().map(|piece| piece.count_outside(on_board)))
        .filter(|&count| count > 0)
        .map(|count| format!("leaves out {} beyond the edge", pluralise(count, "cell")));
    let lines = [outcome, refusal, removal, overhang];
    let text = lines.into_iter().flatten().join("\n");
    let held_area = position.piece().and_then(|piece| piece.extent());
    let Some(piece) = held_area.or(selection.area()).filter(|_| !text.is_empty()) else {
        return;
    };
    // The label goes beside the selection and its buttons together, so that they cannot cover it.
    let outline = screen.rect_of(piece);
    let subject = bar.place.map_or(outline, |buttons| outline.union(buttons));
    let shows_ports =
        !position.is_snapped() && held.ports.as_ref().is_some_and(|ports| !ports.is_empty());
    let subject = subject.expand(if shows_ports { PORT_LENGTH } else { 0.0 });
    draw_label(&screen, subject, &paths.shown(), text);
}

/// Returns the words that stand for the pattern in hand in a sentence: "a Snark" if it has the name
/// of a built-in pattern, and otherwise "it".
fn subject(hand: &Hand) -> String {
    let name = hand.held().map(|held| held.pattern.notes.name.as_str());
    let built_in = name.and_then(|name| library::find(name).ok());
    let noun = built_in.map(|entry| title_as_noun(entry.name));
    // A name such as "killer toads" is a plural, which fits neither "a" nor "needs".
    let singular = noun.filter(|noun| !noun.ends_with('s'));
    singular.map_or("it".to_owned(), |noun| with_article(&noun))
}
