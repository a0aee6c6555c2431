//! The row above the duel's board, with the round and each side's cells, now and next.

use bevy_egui::egui::{Align2, FontId, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::scene::Scene;
use super::status::{name_of, signed};
use crate::app::duel::ActiveDuel;
use crate::app::ui::kit::duel_cells::{paint_side, side_colour};
use crate::app::ui::kit::{BODY_SIZE, UiColours, bold_font};
use crate::life::duel::{Duel, ROUNDS, Side};

/// The width of the place between the two sides' boxes, in points.
const ROUND_WIDTH: f32 = 84.0;
/// The side of the shape that stands for a side, in points.
const SHAPE_SIDE: f32 = 30.0;
/// The side of that shape in a narrow box, where the counts need its room.
const SMALL_SHAPE_SIDE: f32 = 14.0;
/// The least width of a side's box, in points, that holds the counts beside the larger shape.
const ROOMY_BOX_WIDTH: f32 = 180.0;
/// The margin inside a side's box, in points.
const PADDING: f32 = 8.0;

/// Paints the scoreboard in `row`.
pub fn show(ui: &Ui, row: Rect, active: &ActiveDuel, scene: &Scene) {
    let (painter, colours) = (ui.painter(), UiColours::current(ui.ctx()));
    let size = vec2((row.width() - ROUND_WIDTH) / 2.0, row.height());
    for (side, end) in Side::BOTH
        .into_iter()
        .zip([Align2::LEFT_TOP, Align2::RIGHT_TOP])
    {
        paint_box(
            ui,
            end.align_size_within_rect(size, row),
            side,
            active,
            scene,
        );
    }
    let last_move = active.playhead.shown.saturating_sub(scene.is_last.into());
    let round = format!("{} of {ROUNDS}", Duel::round_of_move(last_move));
    let font = FontId::proportional(BODY_SIZE - 1.0);
    painter.text(
        row.center(),
        Align2::CENTER_BOTTOM,
        "Round",
        font,
        colours.weak,
    );
    painter.text(
        row.center(),
        Align2::CENTER_TOP,
        round,
        bold_font(BODY_SIZE + 1.0),
        colours.text,
    );
}

/// Paints one side's shape, name and counts. The box of the side that is to move has a border.
fn paint_box(ui: &Ui, place: Rect, side: Side, active: &ActiveDuel, scene: &Scene) {
    let (painter, colours) = (ui.painter_at(place), UiColours::current(ui.ctx()));
    let colour = side_colour(colours, side);
    let is_to_move = side == scene.side && !scene.is_last;
    let border = if is_to_move {
        Stroke::new(2.0, colour)
    } else {
        Stroke::new(1.0, colours.line)
    };
    painter.rect(place, 10.0, colours.card, border, StrokeKind::Inside);
    let is_roomy = place.width() >= ROOMY_BOX_WIDTH;
    let size = Vec2::splat(if is_roomy {
        SHAPE_SIDE
    } else {
        SMALL_SHAPE_SIDE
    });
    let shape = Align2::LEFT_CENTER.align_size_within_rect(size, place.shrink(PADDING));
    paint_side(&painter, shape, side);

    let start = shape.right_center() + vec2(PADDING, -4.0);
    let font = FontId::proportional(BODY_SIZE);
    painter.text(
        start,
        Align2::LEFT_BOTTOM,
        name_of(side, active),
        font.clone(),
        colours.weak,
    );
    let count = painter.text(
        start,
        Align2::LEFT_TOP,
        scene.position.count(side),
        bold_font(21.0),
        colours.text,
    );
    if scene.is_last {
        return;
    }
    let after = |text: Rect| text.right_center() + vec2(PADDING, 1.0);
    let next = format!("next {}", scene.next.count(side));
    let next = painter.text(after(count), Align2::LEFT_CENTER, next, font, colours.text);
    if scene.gain(side) != 0 {
        let gain = signed(scene.gain(side));
        painter.text(
            after(next),
            Align2::LEFT_CENTER,
            gain,
            bold_font(BODY_SIZE + 1.0),
            colour,
        );
    }
}
