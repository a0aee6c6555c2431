//! Divides the window among the panels of the interface.
//!
//! egui usually passes one `Ui` from panel to panel. Here each panel is drawn by a system of its
//! own, so the [`WindowSpace`] resource remembers which rectangle is still free, and each system
//! builds a new `Ui` in it.

use bevy::prelude::Resource;
use bevy_egui::egui::{Context, Frame, Id, LayerId, Margin, Panel, Rect, Ui, UiBuilder};

use super::kit::{UiColours, scroll_column};

/// The width of the side panel in points. With the two bars, it leaves the board two thirds of a
/// window of 1280 by 800.
pub const PANEL_WIDTH: f32 = 308.0;
/// The margin between the side panel's edges and its contents, in points.
pub const PANEL_MARGIN: i8 = 12;

/// Holds egui's context, and tracks the parts of the window that no panel has taken in this pass.
#[derive(Resource)]
pub struct WindowSpace {
    context: Context,
    /// The part of the window that no panel has taken. The board gets what is left at the end.
    free: Rect,
    /// The part of the side panel that is still empty. The open tab gets what is left at the end.
    side: Rect,
}

impl Default for WindowSpace {
    fn default() -> Self {
        Self {
            context: Context::default(),
            free: Rect::ZERO,
            side: Rect::ZERO,
        }
    }
}

impl WindowSpace {
    /// Starts an egui pass: stores the context, and marks the whole window as free.
    pub fn begin_pass(&mut self, context: &Context) {
        self.context = context.clone();
        self.free = context.viewport_rect();
    }

    /// Returns egui's context for the current pass.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Returns the part of the window that no panel has taken so far in this pass.
    pub(super) fn free(&self) -> Rect {
        self.free
    }

    /// Draws a panel at an edge of the free part of the window, which shrinks to make room. `name`
    /// must be unique in the pass.
    pub(super) fn panel(&mut self, name: &str, panel: Panel, fill: impl FnOnce(&mut Ui)) {
        self.free = self.add_panel(name, self.free, panel, fill);
    }

    /// Draws a [panel](Self::panel) that holds one row of vertically centred widgets, such as the
    /// toolbar.
    pub(super) fn bar(
        &mut self,
        name: &str,
        panel: Panel,
        margin: Margin,
        fill: impl FnOnce(&mut Ui),
    ) {
        let panel = panel.frame(self.panel_frame().inner_margin(margin));
        self.panel(name, panel, |ui| drop(ui.horizontal_centered(fill)));
    }

    /// Returns a frame with the theme's background colour for panels, and no margin.
    pub(super) fn panel_frame(&self) -> Frame {
        Frame::new().fill(UiColours::current(&self.context).panel)
    }

    /// Draws the side panel with its heading, and keeps the space under the heading for
    /// [`panel_in_side`](Self::panel_in_side) and [`tab`](Self::tab).
    pub(super) fn side_panel(&mut self, heading: impl FnOnce(&mut Ui)) {
        let panel = Panel::left("side").exact_size(PANEL_WIDTH);
        let mut rest = Rect::ZERO;
        self.panel("side", panel.frame(self.panel_frame()), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let margin = Margin {
                bottom: 10,
                ..Margin::same(PANEL_MARGIN)
            };
            Frame::new().inner_margin(margin).show(ui, heading);
            rest = ui.available_rect_before_wrap();
        });
        self.side = rest;
    }

    /// Draws a panel at the top or bottom of the empty part of the side panel, which shrinks to
    /// make room. `name` must be unique in the pass.
    pub(super) fn panel_in_side(&mut self, name: &str, panel: Panel, fill: impl FnOnce(&mut Ui)) {
        self.side = self.add_panel(name, self.side, panel, fill);
    }

    /// Fills the empty part of the side panel with a scrolling column. Each `name` keeps a scroll
    /// position of its own.
    pub(super) fn tab(&self, name: &str, fill: impl FnOnce(&mut Ui)) {
        let margin = Margin {
            top: 0,
            bottom: 4,
            ..Margin::same(PANEL_MARGIN)
        };
        scroll_column(&mut self.root_ui(name, self.side), |ui| {
            Frame::new().inner_margin(margin).show(ui, fill);
        });
    }

    /// Covers the free part of the window, and with it the board, with the widgets that `fill`
    /// adds.
    pub(super) fn cover(&self, name: &str, fill: impl FnOnce(&mut Ui)) {
        let mut ui = self.root_ui(name, self.free);
        ui.painter()
            .rect_filled(self.free, 0.0, UiColours::current(&self.context).panel);
        fill(&mut ui);
    }

    /// Draws a panel at an edge of `area`, and returns the rest of `area`.
    fn add_panel(&self, name: &str, area: Rect, panel: Panel, fill: impl FnOnce(&mut Ui)) -> Rect {
        let mut ui = self.root_ui(name, area);
        let taken = panel.resizable(false).show(&mut ui, fill).response.rect;
        let rest = ui.available_rect_before_wrap();
        // A panel is laid out at the size that it had before, so a new size takes another pass.
        // Until then a bottom panel grows downwards, which shows in `taken` and not in `rest`.
        let key = ui.id().with("layout");
        if ui.data(|data| data.get_temp(key)) != Some((taken, rest)) {
            ui.data_mut(|data| data.insert_temp(key, (taken, rest)));
            self.context.request_repaint();
        }
        rest
    }

    /// Returns a new top-level `Ui` that covers `area`, with an id made from `name`.
    fn root_ui(&self, name: &str, area: Rect) -> Ui {
        let builder = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(area);
        Ui::new(self.context.clone(), Id::new(("surface", name)), builder)
    }
}
