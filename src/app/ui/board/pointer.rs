//! Turns the pointer's events on the board into editing strokes and camera moves.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{
    CursorIcon, Event, Modifiers, MouseWheelUnit, Order, PointerButton, Pos2, Vec2,
};

use super::screen::to_dvec2;
use super::selection_frame::{FrameZone, SelectionFrame};
use crate::app::building::MovableParts;
use crate::app::camera::{
    BoardArea, BoardAreaChanged, BoardPointer, CameraCommand, PointerMoved, Viewpoint,
};
use crate::app::editing::{Hand, PickUp, PlacesFreely, PutDown, Selection, Stroke, Tool};
use crate::app::explore::SelectObjectAt;
use crate::app::puzzles::MachineCommand;
use crate::app::ui::kit::is_modal;
use crate::app::ui::{Requests, WindowSpace};
use crate::life::geometry::Point;

/// The factor by which one notch of the mouse wheel zooms the view.
const ZOOM_PER_NOTCH: f64 = 1.35;
/// The distance, in points, that a touchpad must scroll to zoom as far as one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 40.0;
/// The distance, in points, that the pointer may slip between a press and a release that select,
/// and still make a click.
const CLICK_SLIP: f64 = 3.0;

/// Whether the drag in progress on the board is editing cells or panning the view, with the place
/// where the pointer last was.
#[derive(Clone, Copy, Default)]
pub enum ButtonHold {
    /// No drag is under way.
    #[default]
    Nothing,
    /// The press selects or is on the selection, and has not yet turned out to be a click or a
    /// drag.
    Undecided(Press),
    /// The drag is an editing stroke, which was last on the cell `last`. `offset` is added to the
    /// pointer's position, and `zone` is the zone of the selection that the drag began on.
    Editing {
        last: Point,
        offset: DVec2,
        zone: Option<FrameZone>,
    },
    /// The press has picked up a part at this position in the window. A drag from there puts it
    /// down where it ends, and a click leaves it in hand.
    Carrying(DVec2),
    /// The drag moves the view, and was last at this position in the window.
    Panning(DVec2),
}

/// A press of the primary button on the board.
#[derive(Clone, Copy)]
pub struct Press {
    /// The pointer's position in the window.
    position: DVec2,
    cell: Point,
    /// The chosen tool, or the Select tool if Shift was held.
    tool: Tool,
    /// The zone of the selection that the pointer was on, if any.
    zone: Option<FrameZone>,
}

impl Press {
    /// Returns the event that starts an editing stroke with this press.
    fn stroke(self) -> Stroke {
        let (cell, tool) = (self.cell, Some(self.tool));
        Stroke::Press { cell, tool }
    }
}

/// Tells the camera which part of the window the panels have left for the board, if that has
/// changed.
pub fn report_area(space: Res<WindowSpace>, view: Res<Viewpoint>, mut requests: Requests) {
    let free = space.free();
    let area = BoardArea {
        corner: to_dvec2(free.min),
        size: to_dvec2(free.size().max(Vec2::ONE).to_pos2()),
        pixels_per_point: space.context().pixels_per_point().into(),
    };
    if area != view.area() {
        requests.send(BoardAreaChanged(area));
    }
}

/// Turns this frame's pointer events into strokes, pans and zooms, and sets the cursor's icon. The
/// events are handled one by one, so that a quick stroke loses nothing between two frames.
pub fn read_pointer(
    space: Res<WindowSpace>,
    reported: Res<BoardPointer>,
    freely: Res<PlacesFreely>,
    mut input: PointerInput,
) {
    let context = space.context();
    let is_free = PlacesFreely(context.input(|input| input.modifiers.command));
    if is_free != *freely {
        input.requests.send(is_free);
    }
    let is_on_board = |position: &Pos2| {
        let layer = context.layer_id_at(*position);
        let is_covered = layer.is_some_and(|layer| layer.order != Order::Background);
        space.free().contains(*position) && !is_covered && !is_modal(context)
    };
    let hovered = context.pointer_hover_pos().filter(is_on_board);
    let pointer = hovered.map(to_dvec2);
    // The button may have come up while another screen hid the board.
    if context.input(|input| !input.pointer.any_down() && !input.pointer.any_released()) {
        input.release(None);
    }
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } if is_on_board(&pos) => input.press(to_dvec2(pos), button, modifiers),
            Event::PointerButton {
                pos,
                pressed: false,
                ..
            } => {
                if !is_on_board(&pos) {
                    input.drop_off_board();
                }
                input.release(Some(pos).filter(is_on_board).map(to_dvec2));
            }
            Event::WindowFocused(false) => input.release(None),
            Event::PointerMoved(position) => input.move_to(to_dvec2(position)),
            _ => {
                if let Some((factor, at)) = zoom_factor(&event).zip(pointer) {
                    input.requests.send(CameraCommand::Zoom { factor, at });
                }
            }
        }
    }
    if pointer != reported.position {
        input.requests.send(PointerMoved(pointer));
    }
    if let Some(pointer) = pointer {
        context.set_cursor_icon(input.cursor_icon(pointer));
    }
}

/// Returns the factor by which an event zooms the view, if it is a pinch or a turn of the wheel.
fn zoom_factor(event: &Event) -> Option<f64> {
    match *event {
        Event::Zoom(factor) => Some(factor.into()),
        Event::MouseWheel { unit, delta, .. } => {
            let per_notch = match unit {
                MouseWheelUnit::Point => POINTS_PER_NOTCH,
                MouseWheelUnit::Line | MouseWheelUnit::Page => 1.0,
            };
            Some(ZOOM_PER_NOTCH.powf(f64::from(delta.y) / per_notch))
        }
        _ => None,
    }
}

/// A system parameter that follows a drag on the board, and decides from the tool, the selection
/// and the zoom whether it edits cells or moves the view.
#[derive(SystemParam)]
pub struct PointerInput<'w, 's> {
    view: Res<'w, Viewpoint>,
    tool: Res<'w, Tool>,
    hand: Res<'w, Hand>,
    selection: Res<'w, Selection>,
    movable: MovableParts<'w>,
    hold: Local<'s, ButtonHold>,
    requests: Requests<'w, 's>,
}

impl PointerInput<'_, '_> {
    /// Starts an editing stroke or a pan at `position`, or picks up the part there, unless a drag
    /// is already under way. With Shift held, the stroke uses the Select tool in place of the
    /// current one.
    fn press(&mut self, position: DVec2, button: PointerButton, modifiers: Modifiers) {
        if !matches!(*self.hold, ButtonHold::Nothing) {
            return;
        }
        let press = self.press_at(position, modifiers.shift);
        let part = self.part_to_pick_up(press).filter(|_| !modifiers.command);
        let is_about_selection = press.tool == Tool::Select || press.zone.is_some();
        *self.hold = if button != PointerButton::Primary || self.pans(press) {
            ButtonHold::Panning(position)
        } else if let Some(part) = part {
            self.requests.send(part);
            ButtonHold::Carrying(position)
        } else if is_about_selection && self.hand.held().is_none() {
            ButtonHold::Undecided(press)
        } else {
            self.requests.send(press.stroke());
            ButtonHold::Editing {
                last: press.cell,
                offset: DVec2::ZERO,
                zone: None,
            }
        };
    }

    /// Returns the request for the part that `press` picks up, if any. A press that would deselect
    /// does only that.
    fn part_to_pick_up(&self, press: Press) -> Option<PickUp> {
        let is_idle = self.hand.held().is_none() && self.selection.area().is_none();
        self.movable
            .at(press.cell)
            .filter(|_| is_idle && press.tool.draws())
    }

    /// Describes a press at `position`, with or without Shift.
    fn press_at(&self, position: DVec2, shift: bool) -> Press {
        let cell = self.view.cell_at(position);
        let zone = self.selection.area().and_then(|area| {
            let zone = SelectionFrame::new(area, &self.view).zone_at(position);
            // The corners of selected hexagons stick out of the frame.
            zone.or(area.contains(cell).then_some(FrameZone::Inside))
        });
        let tool = if shift { Tool::Select } else { *self.tool };
        Press {
            position,
            cell,
            tool,
            zone,
        }
    }

    /// Continues the editing stroke or the pan, if one is under way, to the pointer's new position.
    fn move_to(&mut self, position: DVec2) {
        match *self.hold {
            ButtonHold::Undecided(press) if press.position.distance(position) > CLICK_SLIP => {
                self.begin_drag(press, position);
            }
            ButtonHold::Nothing | ButtonHold::Undecided(_) | ButtonHold::Carrying(_) => {}
            ButtonHold::Editing { last, offset, zone } => {
                let cell = self.visible_cell_at(position + offset);
                if cell != last {
                    self.requests.send(Stroke::Move(cell));
                    *self.hold = ButtonHold::Editing {
                        last: cell,
                        offset,
                        zone,
                    };
                }
            }
            ButtonHold::Panning(last) => {
                self.requests.send(CameraCommand::Drag(last - position));
                *self.hold = ButtonHold::Panning(position);
            }
        }
    }

    /// Starts the stroke that makes, moves or resizes a selection, now that the pointer has gone
    /// from `press` to `position`.
    fn begin_drag(&mut self, mut press: Press, position: DVec2) {
        let (zone, mut offset) = (press.zone, DVec2::ZERO);
        if let (Some(_), Some(area)) = (zone, self.selection.area()) {
            // The selection is held by the middle of one of its cells. A drag then moves it by the
            // nearest number of cells, wherever in or beside a cell the press was.
            press.cell = area.nearest_cell(press.cell);
            offset = self.view.middle_of(press.cell) - press.position;
        }
        self.requests.send(match zone {
            Some(FrameZone::Handle(handle)) => Stroke::Grab {
                cell: press.cell,
                handle,
            },
            _ => press.stroke(),
        });
        let last = self.visible_cell_at(position + offset);
        self.requests.send(Stroke::Move(last));
        *self.hold = ButtonHold::Editing { last, offset, zone };
    }

    /// Returns the cell in view that is nearest to `position`. A stroke stops at the edge of the
    /// view, so that it cannot edit cells under a panel.
    fn visible_cell_at(&self, position: DVec2) -> Point {
        self.view
            .visible()
            .nearest_cell(self.view.cell_at(position))
    }

    /// Puts a puzzle's part back in its tray, if it has been dragged off the board.
    fn drop_off_board(&mut self) {
        if matches!(*self.hold, ButtonHold::Carrying(_)) && self.movable.is_on_site() {
            self.requests.send(MachineCommand::PutBack);
        }
    }

    /// Ends the pointer's drag on the board, and with it any editing stroke. A click with the
    /// Select tool selects the object under the pointer. `position` is where the button came up, if
    /// that was on the board.
    fn release(&mut self, position: Option<DVec2>) {
        match std::mem::take(&mut *self.hold) {
            ButtonHold::Carrying(start) => {
                let is_drag = |end: &DVec2| end.distance(start) > CLICK_SLIP;
                if let Some(end) = position.filter(is_drag) {
                    self.requests.send(PutDown(self.view.cell_at(end)));
                }
            }
            ButtonHold::Undecided(press) => {
                self.requests.send(press.stroke());
                self.requests.send(Stroke::Release);
                if press.tool == Tool::Select {
                    self.requests.send(SelectObjectAt(press.cell));
                }
            }
            ButtonHold::Editing { .. } => self.requests.send(Stroke::Release),
            ButtonHold::Nothing | ButtonHold::Panning(_) => {}
        }
    }

    /// Returns the mouse cursor that shows what a drag at `position` does or would do.
    fn cursor_icon(&self, position: DVec2) -> CursorIcon {
        let press = self.press_at(position, false);
        let zone = match *self.hold {
            ButtonHold::Panning(_) | ButtonHold::Carrying(_) => return CursorIcon::Grabbing,
            ButtonHold::Nothing if self.part_to_pick_up(press).is_some() => {
                return CursorIcon::Move;
            }
            ButtonHold::Nothing if self.pans(press) => return CursorIcon::Grab,
            ButtonHold::Nothing => press.zone,
            ButtonHold::Undecided(Press { zone, .. }) | ButtonHold::Editing { zone, .. } => zone,
        };
        zone.map_or(CursorIcon::Crosshair, FrameZone::cursor_icon)
    }

    /// True if a drag from `press` moves the view rather than editing. Even a drawing tool pans
    /// when the view is zoomed far out, since the player could not see what a stroke changed.
    fn pans(&self, press: Press) -> bool {
        let is_on_handle = matches!(press.zone, Some(FrameZone::Handle(_)));
        match press.tool {
            _ if is_on_handle || self.hand.held().is_some() => false,
            _ if self.part_to_pick_up(press).is_some() => false,
            Tool::Pan => true,
            Tool::Select => false,
            Tool::Draw | Tool::Line => !self.view.is_close_enough_to_draw() && press.zone.is_none(),
        }
    }
}
