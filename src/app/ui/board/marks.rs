//! Draws the selection, highlighted objects and the board's new strips over the cells.

use bevy::prelude::{Query, Res};
use bevy_egui::egui::{Color32, Stroke, StrokeKind};

use super::screen::BoardOnScreen;
use crate::app::editing::Selection;
use crate::app::effects::GlowingStrip;
use crate::app::explore::{Highlight, LatestSurvey};
use crate::life::geometry::Rect;

/// The most highlighted objects that are outlined at once. More would slow the frame, and could not
/// be told apart.
const MAX_HIGHLIGHTS: usize = 5000;
/// The initial opacity of the glow that marks the rows or columns just added to a growing board. It
/// is low enough for the cells under the glow to show.
const STRIP_TINT: f32 = 0.5;

/// Draws a fading glow over the strips that the board has just grown by.
pub fn draw_glowing_strips(screen: BoardOnScreen, strips: Query<&GlowingStrip>) {
    let colours = screen.colours();
    // Live cells are dark in a light theme, where a strip of their colour would look like a shadow.
    let glow = if colours.is_light {
        colours.accent
    } else {
        colours.life
    };
    for strip in strips {
        let brightness = strip.brightness();
        let fill = glow.gamma_multiply(STRIP_TINT * brightness * brightness);
        let stroke = Stroke::new(2.0, glow.gamma_multiply(brightness));
        screen.outline(strip.area, fill, stroke);
    }
}

/// Draws outlines on the board round the highlighted objects, the keyboard's cursor and the
/// selected cells.
pub fn mark_board(
    screen: BoardOnScreen,
    selection: Res<Selection>,
    highlight: Res<Highlight>,
    latest_survey: Res<LatestSurvey>,
) {
    let (painter, accent) = (screen.painter(), screen.colours().accent);
    let stroke = Stroke::new(1.5, accent);
    let visible = screen.view.visible();
    let areas = highlight.areas(&latest_survey, screen.grid.board().generation);
    let is_visible = |area: &Rect| area.intersection(visible).is_some();
    for area in areas.into_iter().filter(is_visible).take(MAX_HIGHLIGHTS) {
        let rect = screen.rect_of(area).expand(3.0);
        painter.rect_stroke(rect, 3.0, stroke, StrokeKind::Outside);
    }
    if screen.pointer.shows_cursor {
        let cursor = Rect::cell(screen.aimed_cell());
        screen.outline(cursor, Color32::TRANSPARENT, stroke);
    }
    if let Some(area) = selection.area() {
        screen.outline(area, accent.gamma_multiply(0.08), stroke);
    }
}
