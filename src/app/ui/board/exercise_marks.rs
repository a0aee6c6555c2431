//! Draws the marks of a lesson or a puzzle over the board, and the confetti when one is solved.

use bevy::prelude::Res;
use bevy_egui::egui::{Shape, Stroke, StrokeKind};

use super::screen::BoardOnScreen;
use crate::app::effects::Celebration;
use crate::app::learn::{ActiveLesson, LessonStatus};
use crate::app::puzzles::ActivePuzzle;
use crate::app::ui::kit::paint_streamers;
use crate::life::cells::Cells;
use crate::life::geometry::Rect;

/// The length of each dash and gap in the outline of a puzzle's area, in points.
const DASH_LENGTH: f32 = 7.0;

/// Draws a rounded outline in the accent colour round each of `cells`.
fn outline_cells(screen: &BoardOnScreen, cells: &Cells) {
    let painter = screen.painter();
    let stroke = Stroke::new(1.5, screen.colours().accent);
    for cell in cells.points() {
        let tile = screen.rect_of(Rect::cell(cell));
        painter.rect_stroke(tile, tile.width() / 4.0, stroke, StrokeKind::Inside);
    }
}

/// Outlines the cells that the lesson points out, while the game is at its start and the lesson is
/// not done.
pub fn mark_lesson(screen: BoardOnScreen, lesson: Res<ActiveLesson>) {
    if screen.grid.is_at_start() && lesson.status != LessonStatus::Done {
        outline_cells(&screen, &lesson.marked);
    }
}

/// Outlines the puzzle's target. While the game is at its start, this also outlines the area in
/// which pieces may go, and the cells that the player has placed.
pub fn mark_puzzle(screen: BoardOnScreen, active: Res<ActivePuzzle>) {
    let (painter, colours) = (screen.painter(), screen.colours());
    if let Some(target) = active.puzzle.target {
        let target = screen.rect_of(target).expand(3.0);
        painter.rect_stroke(target, 8.0, (2.0, colours.life), StrokeKind::Outside);
    }
    if !screen.grid.is_at_start() {
        return;
    }
    let area = screen.rect_of(active.puzzle.area);
    let corners = [
        area.left_top(),
        area.right_top(),
        area.right_bottom(),
        area.left_bottom(),
        area.left_top(),
    ];
    // A machine's area is the whole board, and its parts are too small to outline cell by cell.
    if active.puzzle.machine.is_some() {
        return painter.extend(Shape::dashed_line(
            &corners,
            (1.0, colours.weak),
            DASH_LENGTH,
            DASH_LENGTH,
        ));
    }
    painter.rect_filled(area, 0.0, colours.accent.gamma_multiply(0.05));
    let dashes = Shape::dashed_line(&corners, (1.5, colours.accent), DASH_LENGTH, DASH_LENGTH);
    painter.extend(dashes);
    outline_cells(&screen, &active.attempt.cells());
}

/// Draws the streamers that greet a finished lesson or a solved puzzle.
pub fn draw_celebration(screen: BoardOnScreen, celebration: Res<Celebration>) {
    paint_streamers(&screen.painter(), celebration.fraction());
}
