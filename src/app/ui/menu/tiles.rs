//! The layout of a page of the menu, and the tile from which the player chooses one thing to play.

use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, Label, Layout, Rect, Response, Sense, Ui, UiBuilder, Vec2,
    vec2,
};
use egui_phosphor::regular as icons;
use itertools::Itertools;

use crate::app::learn::Achievement;
use crate::app::ui::WindowSpace;
use crate::app::ui::kit::{
    BODY_SIZE, UiColours, bold, bold_font, footnote, pictures, scroll_column, show_focus,
    with_accessible_name,
};
use crate::life::cells::Cells;
use crate::life::geometry::Rect as CellRect;

/// The greatest width of a page's contents, in points. A wider window has margins beside them.
const MAX_PAGE_WIDTH: f32 = 1120.0;
/// The least margin beside a page's contents, in points.
const MARGIN: f32 = 20.0;
/// The gap between two tiles, in points.
const GAP: f32 = 14.0;
/// The height of a tile's picture as a fraction of its width.
const PICTURE_SHAPE: f32 = 0.62;
/// The least width of a tile, in points.
const MIN_TILE_WIDTH: f32 = 176.0;

/// Fills the window under the menu's heading with a scrolling page. Each `name` keeps a scroll
/// position of its own.
pub fn page(space: &WindowSpace, name: &str, fill: impl FnOnce(&mut Ui)) {
    space.cover(name, |ui| {
        scroll_column(ui, |ui| {
            let whole = ui.available_rect_before_wrap();
            let margin = MARGIN.max((whole.width() - MAX_PAGE_WIDTH) / 2.0);
            let contents = UiBuilder::new().max_rect(whole.shrink2(vec2(margin, 0.0)));
            ui.scope_builder(contents, fill);
            ui.add_space(MARGIN);
        });
    });
}

/// Adds the title of a group of tiles, with a remark beside it.
pub fn group_title(ui: &mut Ui, title: &str, remark: &str) {
    ui.add_space(10.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(bold(title, 18.0));
        ui.add_space(4.0);
        ui.weak(remark);
    });
}

/// Lays the items out in rows of tiles. `add_tile` fills the
/// column of one item.
pub fn tile_rows<T>(
    ui: &mut Ui,
    items: impl IntoIterator<Item = T>,
    mut add_tile: impl FnMut(&mut Ui, T),
) {
    let room = ui.available_width() + GAP;
    let columns = (room / (MIN_TILE_WIDTH + GAP)).floor().max(1.0);
    let width = (room / columns - GAP).floor();
    for row in &items.into_iter().chunks(columns as usize) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 3.0);
            for item in row {
                ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                    ui.set_width(width);
                    add_tile(ui, item);
                });
            }
        });
    }
}

/// Adds a tile: a picture that `paint` draws, above a title and a note. The picture is a button
/// that screen readers know as "Play" and the title.
pub fn tile(ui: &mut Ui, title: &str, note: &str, paint: impl FnOnce(&Ui, Rect)) -> Response {
    let size = vec2(1.0, PICTURE_SHAPE) * ui.available_width();
    let (frame, response) = ui.allocate_exact_size(size.round(), Sense::click());
    if ui.is_rect_visible(frame) {
        pictures::paint(ui, frame, None);
        paint(ui, frame);
    }
    if response.hovered() {
        pictures::outline(ui, frame);
    }
    show_focus(ui, &response);
    ui.add(Label::new(bold(title, BODY_SIZE)).truncate());
    if !note.is_empty() {
        footnote(ui, note);
    }
    with_accessible_name(response, &format!("Play {title}"))
        .on_hover_cursor(CursorIcon::PointingHand)
}

/// The placement of some cells in a tile's picture.
pub struct CellPicture<'a> {
    ui: &'a Ui,
    /// The cells that the picture shows.
    area: CellRect,
    /// The place of those cells in the window.
    place: Rect,
}

impl<'a> CellPicture<'a> {
    /// Centres `area` in `frame`, as large as fits.
    pub fn new(ui: &'a Ui, frame: Rect, area: CellRect) -> Self {
        /// The largest side of a cell, in points.
        const MAX_PITCH: f32 = 14.0;
        let cells = vec2(area.width() as f32, area.height() as f32);
        let exact = (frame.shrink(8.0).size() / cells).min_elem().min(MAX_PITCH);
        let pitch = if exact >= 2.0 { exact.floor() } else { exact };
        let corner = (frame.center() - cells * pitch / 2.0).round();
        Self {
            ui,
            area,
            place: Rect::from_min_size(corner, cells * pitch),
        }
    }

    /// Returns the place in the window of a rectangle of cells.
    pub fn place_of(&self, cells: CellRect) -> Rect {
        let pitch = self.place.width() / self.area.width() as f32;
        let offset = cells.corner() - self.area.corner();
        let corner = self.place.min + vec2(offset.x as f32, offset.y as f32) * pitch;
        Rect::from_min_size(
            corner,
            vec2(cells.width() as f32, cells.height() as f32) * pitch,
        )
    }

    /// Paints each of the cells in `colour`.
    pub fn paint(&self, cells: &Cells, colour: Color32) {
        for cell in cells.points() {
            let place = self.place_of(CellRect::cell(cell));
            let gap = if place.width() >= 4.0 { 1.0 } else { 0.0 };
            let tile = Rect::from_min_size(place.min, Vec2::splat((place.width() - gap).max(1.0)));
            self.ui
                .painter()
                .rect_filled(tile, (place.width() / 5.0).floor(), colour);
        }
    }
}

/// Paints a tick or a star in the corner of a tile's picture, if the player has earned one.
pub fn paint_badge(ui: &Ui, frame: Rect, achievement: Achievement) {
    let colours = UiColours::current(ui.ctx());
    let (icon, colour) = match achievement {
        Achievement::NotDone => return,
        Achievement::Done => (icons::CHECK_CIRCLE, colours.life),
        Achievement::Star | Achievement::TwoStars => (icons::STAR, colours.accent),
    };
    for index in 0..achievement.stars().max(1) {
        let centre = frame.right_top() + vec2(-15.0 - 23.0 * index as f32, 15.0);
        ui.painter().circle_filled(centre, 12.0, colours.card);
        ui.painter()
            .text(centre, Align2::CENTER_CENTER, icon, bold_font(18.0), colour);
    }
}
