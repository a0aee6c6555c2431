//! Small pictures of patterns.

use bevy_egui::egui::{self, Painter, Ui, pos2, vec2};
use foldhash::HashMap;

use super::{Screen, style};
use crate::life::cells::{Cells, Viewport};
use crate::life::picture::{Theme, ink};

const MAX_TEXELS: usize = 48;
const MAX_CACHED: usize = 500;

#[derive(Default)]
pub struct Cache(HashMap<String, (Viewport, Vec<u8>)>);

impl Cache {
    /// `cells` is called only the first time that `key` is drawn.
    pub fn draw(
        &mut self,
        painter: &Painter,
        frame: egui::Rect,
        theme: Theme,
        key: &str,
        cells: impl FnOnce() -> Cells,
    ) {
        if !self.0.contains_key(key) {
            if self.0.len() == MAX_CACHED {
                self.0.clear();
            }
            let cells = cells();
            let viewport =
                Viewport::fitting(cells.bounds().unwrap_or_default().grown(1), MAX_TEXELS);
            self.0
                .insert(key.to_owned(), (viewport, cells.density(&viewport)));
        }
        let (viewport, shades) = &self.0[key];
        let [ground, life] = [ink::DEAD, ink::ALIVE].map(|ink| style::colour(theme, ink));
        painter.rect_filled(frame, 4.0, ground);
        let side = (frame.width() / viewport.width.max(viewport.height).max(7) as f32).max(0.5);
        let side = if side >= 2.0 { side.floor() } else { side };
        let corner = (frame.center()
            - vec2(viewport.width as f32, viewport.height as f32) * side / 2.0)
            .round();
        let tile = egui::Vec2::splat(if side >= 4.0 { side - 1.0 } else { side });
        for (index, _) in shades.iter().enumerate().filter(|(_, shade)| **shade > 0) {
            let at = pos2(
                (index % viewport.width) as f32,
                (index / viewport.width) as f32,
            ) * side
                + corner.to_vec2();
            painter.rect_filled(egui::Rect::from_min_size(at, tile), 0.0, life);
        }
    }
}

/// A clickable row with a thumbnail, whose other contents `fill` adds. It is found by `label`.
pub fn row(
    ui: &mut Ui,
    screen: &mut Screen,
    label: &str,
    picture: Picture<impl FnOnce() -> Cells>,
    is_selected: bool,
    fill: impl FnOnce(&mut Ui, &mut Screen),
) -> egui::Response {
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let builder = egui::UiBuilder::new()
        .id_salt(picture.key)
        .sense(egui::Sense::click());
    let response = ui.scope_builder(builder, |ui| {
        ui.set_width(ui.available_width() - 8.0);
        ui.horizontal_top(|ui| {
            let (frame, _) =
                ui.allocate_exact_size(egui::Vec2::splat(picture.side), egui::Sense::empty());
            if ui.is_rect_visible(frame) {
                screen.fields.thumbnails.draw(
                    ui.painter(),
                    frame,
                    screen.settings.theme,
                    picture.key,
                    picture.cells,
                );
            }
            ui.vertical(|ui| {
                (
                    ui.spacing_mut().item_spacing.y,
                    ui.spacing_mut().interact_size.y,
                ) = (1.0, 16.0);
                fill(ui, screen);
            });
        });
    });
    let response = response
        .response
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label));
    if is_selected || response.hovered() || response.has_focus() {
        let fill = if is_selected {
            ui.visuals().selection.bg_fill
        } else {
            ui.visuals().widgets.inactive.bg_fill
        };
        ui.painter().set(
            backdrop,
            egui::Shape::rect_filled(response.rect.expand(2.0), 5.0, fill),
        );
    }
    response
}

pub struct Picture<'a, F> {
    pub key: &'a str,
    pub side: f32,
    pub cells: F,
}
