//! The window as the interface's systems share it out.

use bevy::prelude::Resource;
use bevy_egui::egui::{Context, Id, LayerId, Panel, Rect, Ui, UiBuilder};

/// egui's context, and the part of the window that no panel has taken in this pass.
#[derive(Resource)]
pub struct Surface {
    context: Context,
    free: Rect,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            context: Context::default(),
            free: Rect::ZERO,
        }
    }
}

impl Surface {
    /// Begins a pass, with the whole window free.
    pub fn attach(&mut self, context: &Context) {
        self.context = context.clone();
        self.free = context.viewport_rect();
    }

    /// The context of this pass.
    pub(super) fn context(&self) -> &Context {
        &self.context
    }

    /// What the panels so far have left.
    pub(super) fn free(&self) -> Rect {
        self.free
    }

    /// Somewhere to put widgets within `area`. `name` must differ from every other in the pass.
    pub(super) fn ui(&self, name: &str, area: Rect) -> Ui {
        let builder = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(area);
        Ui::new(self.context.clone(), Id::new(("surface", name)), builder)
    }

    /// Gives a panel its share of what is free.
    pub(super) fn panel(&mut self, name: &str, panel: Panel, fill: impl FnOnce(&mut Ui)) {
        let mut ui = self.ui(name, self.free);
        panel.resizable(false).show(&mut ui, fill);
        self.free = ui.available_rect_before_wrap();
    }
}
