//! What is drawn over the tiles: the selection, marked objects, a ship's course, and names.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::{Query, Res};
use bevy_egui::egui::{
    self, Align2, Color32, LayerId, Painter, Shape, Stroke, StrokeKind, TextStyle, Vec2, pos2, vec2,
};

use super::kit::skin::Skin;
use super::surface::Surface;
use super::words;
use crate::app::camera::{Pointer, Viewpoint};
use crate::app::editing::{Drag, Hand, Held, Selection};
use crate::app::expansion::NewStrip;
use crate::app::explore::{Findings, Highlight};
use crate::app::grid::Grid;

use crate::app::why::Why;
use crate::life::analysis::{Kind, Object, explain};
use crate::life::cells::Viewport;
use crate::life::geometry::{Coord, Point, Rect};

/// More outlines than this would slow the frame, and could not be told apart.
const MAX_HIGHLIGHTS: usize = 5000;
/// An object is named when the pointer is within this many points of it.
const POINTER_REACH: f64 = 4.0;
/// A cell must be this many points wide for Why? to explain it.
const SMALLEST_EXPLAINED: f64 = 3.0;
/// Rectangles are cut off this far outside any window, since cells reach farther than a float.
const NEAR_WINDOW: std::ops::RangeInclusive<f64> = -50.0..=20_000.0;
/// How strongly a new strip is tinted at first. The cells in it must still show.
const STRIP_WASH: f32 = 0.5;
/// The room between a label and what it speaks of.
const LABEL_GAP: f32 = 10.0;
const LABEL_PADDING: Vec2 = vec2(8.0, 5.0);
const LABEL_WIDTH: f32 = 380.0;

/// The board as it lies in the window.
#[derive(SystemParam)]
pub struct BoardOnScreen<'w> {
    surface: Res<'w, Surface>,
    view: Res<'w, Viewpoint>,
    grid: Res<'w, Grid>,
}

impl BoardOnScreen<'_> {
    /// Draws over the tiles and nowhere else.
    pub fn painter(&self) -> Painter {
        Painter::new(
            self.surface.context().clone(),
            LayerId::background(),
            self.surface.free(),
        )
    }

    /// Where a rectangle of cells is in the window.
    pub fn rect_of(&self, cells: Rect) -> egui::Rect {
        let position = |cell: Point| {
            let exact = self.view.position_of(cell);
            let near = exact.map(|along| along.clamp(*NEAR_WINDOW.start(), *NEAR_WINDOW.end()));
            pos2(near.x as f32, near.y as f32)
        };
        let far_corner = Point::new(cells.right, cells.bottom);
        egui::Rect::from_min_max(position(cells.corner()), position(far_corner))
    }

    /// A place for something of this size next to `subject`, if there is one that hides no life.
    pub fn free_place_beside(&self, subject: egui::Rect, size: Vec2) -> Option<egui::Rect> {
        let place = self.place_beside(subject, size);
        (!place.intersects(subject) && self.life_under(place) == 0).then_some(place)
    }

    /// A place for something of this size next to `subject`, where it hides the least life.
    fn place_beside(&self, subject: egui::Rect, size: Vec2) -> egui::Rect {
        let room = self.surface.free().shrink(LABEL_GAP / 2.0);
        let around = subject.intersect(room).expand(LABEL_GAP);
        let candidates = [
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
        ];
        let within_room = candidates.map(|place| {
            let back = (room.max - place.max).min(Vec2::ZERO);
            let on = (room.min - place.min).max(Vec2::ZERO);
            place.translate(back + on)
        });
        let harm = |place: &egui::Rect| (place.intersects(subject), self.life_under(*place));
        within_room.into_iter().min_by_key(harm).unwrap_or(around)
    }

    /// Roughly how much life a part of the window shows. Its cost does not grow with that.
    fn life_under(&self, place: egui::Rect) -> usize {
        const TEXELS: usize = 64;
        let cell = |at: egui::Pos2| self.view.cell_at(DVec2::new(at.x.into(), at.y.into()));
        let viewport = Viewport::fitting(Rect::spanning(cell(place.min), cell(place.max)), TEXELS);
        let shades = self.grid.board().cells.density(&viewport);
        shades.into_iter().filter(|&shade| shade > 0).count()
    }
}

/// Lights up the strips that the board has just grown by.
pub fn light_new_strips(screen: BoardOnScreen, strips: Query<&NewStrip>) {
    let painter = screen.painter();
    let skin = Skin::of(painter.ctx());
    // Life is dark in a light theme, and a strip of that colour would look like a shadow.
    let glow = if skin.is_light {
        skin.accent
    } else {
        skin.life
    };
    for strip in strips {
        let brightness = strip.brightness();
        let wash = glow.gamma_multiply(STRIP_WASH * brightness * brightness);
        let rim = Stroke::new(2.0, glow.gamma_multiply(brightness));
        painter.rect(
            screen.rect_of(strip.area),
            0.0,
            wash,
            rim,
            StrokeKind::Inside,
        );
    }
}

/// Outlines whatever the player has chosen or holds.
pub fn mark_board(
    screen: BoardOnScreen,
    pointer: Res<Pointer>,
    selection: Res<Selection>,
    hand: Res<Hand>,
    highlight: Res<Highlight>,
    findings: Res<Findings>,
) {
    let painter = screen.painter();
    let accent = Skin::of(painter.ctx()).accent;
    let outline = Stroke::new(1.5, accent);
    let generation = screen.grid.board().generation;
    let seen = screen.view.visible();
    let marked = highlight
        .objects(&findings)
        .map(|object| object.area_at(generation));
    for area in marked
        .filter(|area| area.intersection(seen).is_some())
        .take(MAX_HIGHLIGHTS)
    {
        painter.rect_stroke(
            screen.rect_of(area).expand(3.0),
            3.0,
            outline,
            StrokeKind::Outside,
        );
    }
    let aimed_at = pointer.cell(&screen.view);
    if pointer.shows_cursor {
        let cursor = screen.rect_of(Rect::cell(aimed_at));
        painter.rect_stroke(cursor, 0.0, outline, StrokeKind::Outside);
    }
    if let Some(area) = selection.area() {
        let tint = accent.gamma_multiply(0.08);
        painter.rect(
            screen.rect_of(area),
            0.0,
            tint,
            outline,
            StrokeKind::Outside,
        );
    }
    if let Some(held) = hand.held() {
        let cells = held.cells_at(aimed_at).bounds().unwrap_or_default();
        mark_held(&painter, held, screen.rect_of(cells), accent);
    }
}

/// A ship's course is drawn right across the view, to aim it by.
fn mark_held(painter: &Painter, held: &Held, outline: egui::Rect, accent: Color32) {
    const ARROW: f32 = 36.0;
    const DASH: f32 = 6.0;
    let faint = Stroke::new(1.0, accent.gamma_multiply(0.6));
    painter.rect_stroke(outline, 0.0, faint, StrokeKind::Outside);
    let Some(velocity) = held.velocity else {
        return;
    };
    let heading = vec2(velocity.shift.x as f32, velocity.shift.y as f32).normalized();
    let start = outline.center() + heading * (outline.size().length() / 2.0 + DASH);
    let end = start + heading * painter.clip_rect().size().length();
    painter.arrow(start, heading * ARROW, Stroke::new(2.0, accent));
    painter.extend(Shape::dashed_line(&[start, end], faint, DASH, DASH));
}

/// Names what is under the pointer, or says what will become of the cell.
pub fn label_pointed_object(
    screen: BoardOnScreen,
    pointer: Res<Pointer>,
    findings: Res<Findings>,
    why: Res<Why>,
    hand: Res<Hand>,
    drag: Res<Drag>,
) {
    let board = screen.grid.board();
    let Some(cell) = pointer
        .position
        .map(|position| screen.view.cell_at(position))
    else {
        return;
    };
    if hand.held().is_some() || drag.is_active() || !board.rule.topology.area().contains(cell) {
        return;
    }
    let cell_size = screen.view.points_per_cell();
    if why.is_on() && cell_size >= SMALLEST_EXPLAINED {
        label(&screen, Rect::cell(cell).grown(1), explain(board, cell));
        return;
    }
    let slack = (POINTER_REACH / cell_size) as Coord;
    let survey = findings.latest().map(|found| &found.survey);
    if let Some(object) = survey.and_then(|survey| survey.object_at(cell, slack, board)) {
        label(&screen, object.area_at(board.generation), describe(object));
    }
}

/// "glider", and under it what that does.
fn describe(object: &Object) -> String {
    let species = &object.species;
    let name = words::name(species);
    let velocity = species.orbit.velocity();
    let behaviour = words::behaviour(velocity);
    match object.kind() {
        Kind::Ship => format!("{name}, heading {}\n{behaviour}", velocity.heading()),
        Kind::StillLife | Kind::Oscillator => format!("{name}\n{behaviour}"),
    }
}

fn label(screen: &BoardOnScreen, cells: Rect, text: String) {
    let painter = screen.painter();
    let style = painter.ctx().global_style();
    let visuals = &style.visuals;
    let colour = visuals.strong_text_color();
    let subject = screen.rect_of(cells).expand(1.0);
    painter.rect_stroke(subject, 2.0, Stroke::new(1.0, colour), StrokeKind::Outside);
    let words = painter.layout(text, TextStyle::Body.resolve(&style), colour, LABEL_WIDTH);
    let place = screen.place_beside(subject, words.size() + 2.0 * LABEL_PADDING);
    painter.rect(
        place,
        6.0,
        visuals.window_fill,
        visuals.window_stroke,
        StrokeKind::Inside,
    );
    painter.galley(place.min + LABEL_PADDING, words, colour);
}
