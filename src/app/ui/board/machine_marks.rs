//! Draws the water, the rings and the inputs of a machine puzzle over the board.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, FontId, Stroke, vec2};
use egui_phosphor::regular as icons;

use super::paths::{DOUBLE_LINE_GAP, PathsOnShow};
use super::screen::BoardOnScreen;
use crate::app::puzzles::ActivePuzzle;
use crate::app::ui::kit::{BODY_SIZE, bold_font, lane_colour};
use crate::life::geometry::Rect;
use crate::life::paths::LaneColour;
use crate::life::puzzle::{Machine, Ring};

/// The colour of water, which is the same in every theme. It is drawn translucent.
const WATER: Color32 = Color32::from_rgb(60, 130, 255);
/// The colour inside a lit ring, which is the same in every theme. It is drawn translucent.
const LIGHT: Color32 = Color32::from_rgb(255, 210, 40);

/// Draws the marks of the open puzzle, if it is a machine puzzle. A ring is lit as soon as a path
/// leads through it.
pub fn mark_machine(screen: BoardOnScreen, active: Res<ActivePuzzle>, paths: PathsOnShow) {
    let Some(machine) = &active.puzzle.machine else {
        return;
    };
    let (painter, colours) = (screen.painter(), screen.colours());
    for &water in &machine.water {
        let place = screen.rect_of(water);
        painter.rect_filled(place, 4.0, WATER.gamma_multiply(0.2));
        let (corner, label) = (
            place.left_bottom() + vec2(6.0, -4.0),
            format!("{} water", icons::WAVES),
        );
        painter.with_clip_rect(place).text(
            corner,
            Align2::LEFT_BOTTOM,
            label,
            FontId::proportional(BODY_SIZE),
            colours.weak,
        );
    }
    for ring in &machine.rings {
        draw_ring(&screen, ring, ring.lit_at(paths.all()).is_some());
    }
    if !machine.inputs.is_empty() {
        label_gate(&screen, machine, &active);
    }
}

/// Draws a ring, which is filled if it `is_lit`. One that takes only odd lanes is a double circle,
/// as their paths are double lines.
fn draw_ring(screen: &BoardOnScreen, ring: &Ring, is_lit: bool) {
    let (painter, centre) = (
        screen.painter(),
        screen.rect_of(Rect::cell(ring.centre)).center(),
    );
    let radius = Ring::RADIUS as f32 * screen.view.points_per_cell() as f32;
    let colour = ring.colour.map_or(screen.colours().text, |colour| {
        lane_colour(screen.colours(), colour)
    });
    let fill = LIGHT.gamma_multiply(if is_lit { 0.4 } else { 0.0 });
    painter.circle(
        centre,
        radius,
        fill,
        Stroke::new(if is_lit { 3.0 } else { 1.5 }, colour),
    );
    if ring.colour == Some(LaneColour::Odd) {
        painter.circle_stroke(centre, radius + DOUBLE_LINE_GAP, Stroke::new(1.5, colour));
    }
}

/// Outlines each input of a logic gate with its letter and its state, and says beside each ring
/// whether it must be lit with the inputs as they are.
fn label_gate(screen: &BoardOnScreen, machine: &Machine, active: &ActivePuzzle) {
    let (painter, colours) = (screen.painter(), screen.colours());
    for (input, cells) in machine.inputs.iter().enumerate() {
        let area = cells.bounds().unwrap_or_default();
        let state = if active.switches.is_on(input) {
            "on"
        } else {
            "off"
        };
        let label = format!("{} is {state}", Machine::input_letter(input));
        screen.outline(area, Color32::TRANSPARENT, Stroke::new(1.0, colours.weak));
        let beside = screen.rect_of(area).left_top() + vec2(-6.0, 0.0);
        painter.text(
            beside,
            Align2::RIGHT_TOP,
            label,
            bold_font(BODY_SIZE + 1.0),
            colours.text,
        );
    }
    let demand = if machine.must_light(active.switches) {
        "must be lit"
    } else {
        "must be dark"
    };
    for ring in &machine.rings {
        let beside = screen
            .rect_of(Rect::cell(ring.centre).grown(Ring::RADIUS))
            .right_center()
            + vec2(6.0, 0.0);
        painter.text(
            beside,
            Align2::LEFT_CENTER,
            demand,
            FontId::proportional(BODY_SIZE),
            colours.text,
        );
    }
}
