//! The pointer on the board, and the marks that are drawn over the tiles.

use bevy::math::DVec2;
use bevy_egui::egui::{
    self, Align2, CursorIcon, Event, FontId, MouseWheelUnit, Order, PointerButton, Pos2, Stroke,
    StrokeKind, Ui, vec2,
};

use super::{Screen, style};
use crate::app::action::{Action, Tool};
use crate::app::camera::Viewpoint;
use crate::life::analysis::explain;
use crate::life::geometry::{Point, Rect};
use crate::life::picture::{Colouring, ink};

const ZOOM_PER_NOTCH: f64 = 1.35;
const POINTS_PER_NOTCH: f64 = 40.0;
const MAX_HIGHLIGHTS: usize = 5000;

/// What the held button is doing, and where it last was.
#[derive(Clone, Copy, Default)]
pub enum Gesture {
    #[default]
    None,
    Edit(Point),
    Pan(Pos2),
}

fn precise(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}

pub fn show(ui: &mut Ui, area: egui::Rect, screen: &mut Screen) {
    let (corner, size, pixels_per_point) = (
        precise(area.min),
        precise(area.size().max(vec2(1.0, 1.0)).to_pos2()),
        ui.pixels_per_point().into(),
    );
    if (corner, size, pixels_per_point)
        != (
            screen.view.corner,
            screen.view.size,
            screen.view.pixels_per_point,
        )
    {
        screen.emit(Action::Resize {
            corner,
            size,
            pixels_per_point,
        });
    }
    let is_modal =
        screen.layout.help || screen.layout.browsing.is_some() || ui.ctx().any_popup_open();
    let is_on_board = |position: Pos2| {
        !is_modal
            && area.contains(position)
            && ui
                .ctx()
                .layer_id_at(position)
                .is_none_or(|layer| layer.order == Order::Background)
    };
    // Event by event, so that a quick stroke loses nothing between two frames.
    for event in ui.input(|input| input.events.clone()) {
        read_event(&event, ui, &is_on_board, screen);
    }
    let pointer = ui
        .input(|input| input.pointer.hover_pos())
        .filter(|&position| is_on_board(position));
    if pointer.map(precise) != screen.view.pointer {
        screen.emit(Action::Hover(pointer.map(precise)));
    }
    let painter = ui.painter_at(area);
    mark(&painter, screen);
    if let Some(pointer) = pointer {
        point_out(ui, &painter, pointer, screen);
    }
}

fn read_event(event: &Event, ui: &Ui, is_on_board: &dyn Fn(Pos2) -> bool, screen: &mut Screen) {
    let (view, tool) = (screen.view, screen.fields.tool);
    let zoom = |factor| {
        let at = ui
            .input(|input| input.pointer.hover_pos())
            .filter(|&position| is_on_board(position));
        at.map(|at| Action::Zoom {
            factor,
            at: precise(at),
        })
    };
    let (gesture, action) = match (event, screen.fields.gesture) {
        (
            &Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            },
            Gesture::None,
        ) if is_on_board(pos) => {
            let (cell, pans) = (
                view.cell_at(precise(pos)),
                tool == Tool::Pan && !modifiers.shift && screen.editor.ghost.is_none(),
            );
            if button == PointerButton::Primary && !pans {
                (
                    Gesture::Edit(cell),
                    Some(Action::Press {
                        cell,
                        selecting: modifiers.shift || tool == Tool::Select,
                    }),
                )
            } else {
                (Gesture::Pan(pos), None)
            }
        }
        (Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false), gesture) => (
            Gesture::None,
            matches!(gesture, Gesture::Edit(_)).then_some(Action::Release),
        ),
        (&Event::PointerMoved(position), Gesture::Edit(last)) => {
            // A stroke stops at the edge of the view, rather than carry on under the panel.
            let cell = view.visible().nearest(view.cell_at(precise(position)));
            (
                Gesture::Edit(cell),
                (cell != last).then_some(Action::Drag(cell)),
            )
        }
        (&Event::PointerMoved(position), Gesture::Pan(last)) => (
            Gesture::Pan(position),
            Some(Action::Pan(precise(last) - precise(position))),
        ),
        (&Event::MouseWheel { unit, delta, .. }, gesture) => {
            let notches = f64::from(delta.y)
                / if unit == MouseWheelUnit::Point {
                    POINTS_PER_NOTCH
                } else {
                    1.0
                };
            (gesture, zoom(ZOOM_PER_NOTCH.powf(notches)))
        }
        (&Event::Zoom(factor), gesture) => (gesture, zoom(factor.into())),
        (_, gesture) => (gesture, None),
    };
    screen.fields.gesture = gesture;
    screen.actions.extend(action);
}

/// Kept near the window, since a rectangle of cells can be wider than a float reaches.
fn on_screen(view: &Viewpoint, area: Rect) -> egui::Rect {
    let [min, max] = [area.corner(), Point::new(area.right, area.bottom)].map(|cell| {
        view.position_of(cell)
            .clamp(DVec2::splat(-50.0), DVec2::splat(2e4))
    });
    egui::Rect::from_min_max(
        egui::pos2(min.x as f32, min.y as f32),
        egui::pos2(max.x as f32, max.y as f32),
    )
}

fn mark(painter: &egui::Painter, screen: &Screen) {
    let (view, accent) = (
        screen.view,
        style::colour(screen.settings.theme, ink::ACCENT),
    );
    let (generation, seen) = (screen.grid.board().generation, view.visible());
    let highlighted = screen
        .explorer
        .highlighted_objects()
        .map(|object| object.area_at(generation));
    for area in highlighted
        .filter(|area| area.intersection(seen).is_some())
        .take(MAX_HIGHLIGHTS)
    {
        painter.rect_stroke(
            on_screen(view, area).expand(3.0),
            3.0,
            Stroke::new(1.5, accent),
            StrokeKind::Outside,
        );
    }
    if view.shows_cursor {
        painter.rect_stroke(
            on_screen(view, Rect::cell(view.cell_at(view.aim()))),
            0.0,
            Stroke::new(2.0, accent),
            StrokeKind::Outside,
        );
    }
    if let Some(selection) = screen.editor.selection {
        painter.rect(
            on_screen(view, selection),
            0.0,
            accent.gamma_multiply(0.12),
            Stroke::new(1.5, accent),
            StrokeKind::Outside,
        );
    }
    if let Some(ghost) = &screen.editor.ghost {
        let outline = on_screen(
            view,
            ghost
                .cells_at(view.cell_at(view.aim()))
                .bounds()
                .unwrap_or_default(),
        );
        painter.rect_stroke(
            outline,
            0.0,
            Stroke::new(1.0, accent.gamma_multiply(0.5)),
            StrokeKind::Outside,
        );
        // A ship's course, right across the view, to aim it by.
        if let Some(velocity) = ghost.velocity {
            let heading = vec2(velocity.shift.x as f32, velocity.shift.y as f32).normalized();
            let start = outline.center() + heading * (outline.size().length() / 2.0 + 4.0);
            painter.arrow(start, heading * 36.0, Stroke::new(2.0, accent));
            let course = [start, start + heading * painter.clip_rect().size().length()];
            painter.extend(egui::Shape::dashed_line(
                &course,
                Stroke::new(1.0, accent.gamma_multiply(0.6)),
                6.0,
                6.0,
            ));
        }
    }
}

/// Names what is under the pointer, or says what will become of the cell.
fn point_out(ui: &Ui, painter: &egui::Painter, pointer: Pos2, screen: &Screen) {
    let (view, board) = (screen.view, screen.grid.board());
    let cell = view.cell_at(precise(pointer));
    ui.ctx().set_cursor_icon(match screen.fields.gesture {
        Gesture::Pan(_) => CursorIcon::Grabbing,
        _ if screen
            .editor
            .selection
            .is_some_and(|selection| selection.contains(cell)) =>
        {
            CursorIcon::Move
        }
        _ if screen.fields.tool == Tool::Pan => CursorIcon::Grab,
        _ => CursorIcon::Crosshair,
    });
    if screen.editor.ghost.is_some()
        || !matches!(screen.fields.gesture, Gesture::None)
        || !board.rule.topology.area().contains(cell)
    {
        return;
    }
    let (area, text) =
        if screen.settings.colouring == Colouring::Why && view.points_per_cell() >= 3.0 {
            (Rect::cell(cell).grown(1), explain(board, cell))
        } else {
            let slack = (4.0 / view.points_per_cell()) as i128;
            let Some(object) = screen
                .explorer
                .findings
                .as_ref()
                .and_then(|findings| findings.survey.object_at(cell, slack, board))
            else {
                return;
            };
            (object.area_at(board.generation), object.describe())
        };
    let visuals = ui.visuals();
    painter.rect_stroke(
        on_screen(view, area).expand(1.0),
        2.0,
        Stroke::new(1.0, visuals.strong_text_color()),
        StrokeKind::Outside,
    );
    let galley = painter.layout(
        text,
        FontId::proportional(14.0),
        visuals.strong_text_color(),
        320.0,
    );
    // Below what it speaks of, or above where there is no room.
    let (subject, room) = (on_screen(view, area).expand(14.0), painter.clip_rect());
    let top = if subject.bottom() + galley.size().y + 6.0 < room.bottom() {
        subject.bottom()
    } else {
        subject.top() - galley.size().y
    };
    let label = Align2::CENTER_TOP
        .anchor_size(egui::pos2(subject.center().x, top), galley.size())
        .expand(6.0);
    let label = label.translate(
        (room.max - label.max).min(vec2(0.0, 0.0)) + (room.min - label.min).max(vec2(0.0, 0.0)),
    );
    painter.rect(
        label,
        5.0,
        visuals.window_fill,
        visuals.window_stroke,
        StrokeKind::Inside,
    );
    painter.galley(label.shrink(6.0).min, galley, visuals.text_color());
}
