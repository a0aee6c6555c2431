//! What a lesson or a puzzle draws over the board.

use std::f32::consts::TAU;

use bevy::prelude::Res;
use bevy_egui::egui::{Painter, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::kit::skin::Skin;
use super::marks::BoardOnScreen;
use crate::app::grid::Grid;
use crate::app::learn::{Celebration, LessonRun, Mark, PuzzleRun};
use crate::life::cells::Cells;
use crate::life::geometry;

const DASH: f32 = 7.0;

fn is_at_start(grid: &Grid) -> bool {
    grid.board().generation == grid.game.origin().generation
}

fn outline_cells(screen: &BoardOnScreen, painter: &Painter, cells: &Cells) {
    let stroke = Stroke::new(1.5, Skin::of(painter.ctx()).accent);
    for cell in cells.points() {
        let tile = screen.rect_of(geometry::Rect::cell(cell));
        painter.rect_stroke(tile, tile.width() / 4.0, stroke, StrokeKind::Inside);
    }
}

/// Outlines the cells that a lesson asks for.
pub fn mark_lesson(screen: BoardOnScreen, grid: Res<Grid>, run: Res<LessonRun>) {
    if is_at_start(&grid) && run.mark != Mark::Done {
        outline_cells(&screen, &screen.painter(), &run.marked);
    }
}

/// Shows where pieces may go, which cells are pieces, and what the goal is about.
pub fn mark_puzzle(screen: BoardOnScreen, grid: Res<Grid>, run: Res<PuzzleRun>) {
    let painter = screen.painter();
    let skin = Skin::of(painter.ctx());
    if let Some(target) = run.puzzle.target {
        let target = screen.rect_of(target).expand(3.0);
        painter.rect_stroke(
            target,
            8.0,
            Stroke::new(2.0, skin.life),
            StrokeKind::Outside,
        );
    }
    if !is_at_start(&grid) {
        return;
    }
    let area = screen.rect_of(run.puzzle.area);
    let corners = [
        area.left_top(),
        area.right_top(),
        area.right_bottom(),
        area.left_bottom(),
        area.left_top(),
    ];
    painter.rect_filled(area, 0.0, skin.accent.gamma_multiply(0.05));
    painter.extend(Shape::dashed_line(
        &corners,
        Stroke::new(1.5, skin.accent),
        DASH,
        DASH,
    ));
    outline_cells(&screen, &painter, &run.attempt.cells());
}

/// A burst of tiles from the middle of the board, which spread, sink and fade.
pub fn celebrate(screen: BoardOnScreen, celebration: Res<Celebration>) {
    const TILES: usize = 70;
    /// Turning by the golden angle spreads any number of tiles evenly.
    const GOLDEN_TURN: f32 = 0.381_966;
    const LARGEST_TILE: f32 = 13.0;
    let painter = screen.painter();
    let skin = Skin::of(painter.ctx());
    let board = painter.clip_rect();
    let time = celebration.fraction();
    let left = 1.0 - time;
    let reach = board.size().min_elem() * 0.55 * (1.0 - left.powi(3));
    let sunk = Vec2::DOWN * board.height() * 0.15 * time * time;
    for index in 0..TILES {
        let direction = Vec2::angled(index as f32 * GOLDEN_TURN * TAU);
        let distance = reach * (0.35 + 0.65 * index as f32 / TILES as f32);
        let side = LARGEST_TILE * left.sqrt();
        let tile = Rect::from_center_size(
            board.center() + direction * distance + sunk,
            Vec2::splat(side),
        );
        let colour = [skin.life, skin.accent, skin.text][index % 3];
        painter.rect_filled(tile, side / 4.0, colour.gamma_multiply(left.sqrt()));
    }
}
