//! The egui interface. It reads the game and emits actions; it changes nothing but its own fields.

mod board;
mod board_form;
mod browser;
mod explore;
mod help;
mod library;
mod messages;
mod panel;
mod sections;
mod seeding;
mod style;
#[cfg(test)]
mod tests;
mod thumbnail;
mod timeline;
mod toolbar;

use bevy::prelude::{App, Mut, Resource, World};
use bevy_egui::egui::{self, Button, Frame, LayerId, Panel, Response, Ui, UiBuilder, WidgetText};
use bevy_egui::{EguiContext, EguiPrimaryContextPass};

use super::action::{Action, Command, Tool};
use super::camera::Viewpoint;
use super::editor::Editor;
use super::explorer::Explorer;
use super::grid::Grid;
use super::jobs::Tasks;
use super::layout::{Drawer, Focus, Layout};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use super::storage::Storage;

const PANEL_WIDTH: f32 = 292.0;
const DRAWER_WIDTH: f32 = 300.0;
/// In a window narrower than this, the drawer takes the panel's place.
const ROOM_FOR_BOTH: f32 = 1000.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, |world: &mut World| {
        let mut contexts = world.query::<&mut EguiContext>();
        let Some(context) = contexts
            .iter_mut(world)
            .next()
            .map(|mut context| context.get_mut().clone())
        else {
            return;
        };
        let whole_window = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(context.viewport_rect());
        show(&mut Ui::new(context, "window".into(), whole_window), world);
    });
}

/// What is typed or half-chosen, and not yet part of the game.
#[derive(Resource, Default)]
struct Fields {
    tool: Tool,
    gesture: board::Gesture,
    board_form: board_form::Form,
    seed: seeding::SeedField,
    browser: browser::Browser,
    thumbnails: thumbnail::Cache,
    search: String,
    go_to: String,
    pattern_name: String,
    styled: Option<style::Applied>,
}

/// What every part of the interface is given.
struct Screen<'a> {
    grid: &'a Grid,
    playback: &'a Playback,
    view: &'a Viewpoint,
    editor: &'a Editor,
    explorer: &'a Explorer,
    tasks: &'a Tasks,
    notices: &'a Notices,
    storage: &'a Storage,
    layout: &'a mut Layout,
    fields: &'a mut Fields,
    /// A copy. If it is changed, it is sent as an action.
    settings: Settings,
    actions: Vec<Action>,
}

impl Screen<'_> {
    fn emit(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    fn button(&mut self, ui: &mut Ui, label: impl Into<WidgetText>, command: Command) -> Response {
        self.control(ui, Button::new(label), true, command)
    }

    fn control(
        &mut self,
        ui: &mut Ui,
        button: Button,
        enabled: bool,
        command: Command,
    ) -> Response {
        let response = ui
            .add_enabled(enabled, button)
            .on_hover_text(command.tooltip())
            .on_disabled_hover_text(command.tooltip());
        if response.clicked() {
            self.emit(command);
        }
        response
    }
}

fn show(ui: &mut Ui, world: &mut World) {
    world.init_resource::<Fields>();
    let actions = world.resource_scope(|world, mut fields: Mut<Fields>| {
        world.resource_scope(|world, mut layout: Mut<Layout>| {
            let mut screen = Screen {
                grid: world.resource(),
                playback: world.resource(),
                view: world.resource(),
                editor: world.resource(),
                explorer: world.resource(),
                tasks: world.resource(),
                notices: world.resource(),
                storage: world.resource(),
                layout: &mut layout,
                fields: &mut fields,
                settings: world.resource::<Settings>().clone(),
                actions: Vec::new(),
            };
            lay_out(ui, &mut screen);
            let changed = (screen.settings != *world.resource::<Settings>())
                .then(|| Action::Settings(Box::new(screen.settings)));
            changed
                .into_iter()
                .chain(screen.actions)
                .collect::<Vec<_>>()
        })
    });
    world.write_message_batch(actions);
}

fn lay_out(ui: &mut Ui, screen: &mut Screen) {
    style::apply(ui, &screen.settings, &mut screen.fields.styled);
    style::scale(ui, screen.settings.text_scale, screen.layout.panel_hidden);
    let side = Frame::side_top_panel(ui.style()).inner_margin(12);
    let is_narrow = ui.available_width() < ROOM_FOR_BOTH;
    let shows_panel = !(screen.layout.panel_hidden || is_narrow && screen.layout.drawer.is_some());
    if shows_panel {
        Panel::left("panel")
            .frame(side)
            .resizable(false)
            .exact_size(PANEL_WIDTH)
            .show(ui, |ui| panel::show(ui, screen));
    }
    if let Some(drawer) = screen.layout.drawer {
        Panel::right("drawer")
            .frame(side)
            .resizable(false)
            .exact_size(DRAWER_WIDTH)
            .show(ui, |ui| match drawer {
                Drawer::Library => library::show(ui, screen),
                Drawer::Explore => explore::show(ui, screen),
            });
    }
    Panel::top("toolbar")
        .frame(side.inner_margin(6))
        .show(ui, |ui| toolbar::show(ui, screen, shows_panel));
    if !screen.layout.panel_hidden {
        let height = (ui.available_height() / 7.0).clamp(56.0, 100.0).round();
        Panel::bottom("timeline")
            .frame(side.inner_margin(6))
            .resizable(false)
            .exact_size(height)
            .show(ui, |ui| timeline::show(ui, screen));
    }
    messages::banner(ui, screen);
    messages::legend(ui, screen);
    let area = ui.available_rect_before_wrap();
    board::show(ui, area, screen);
    messages::show(ui, area, screen);
    help::show(ui, screen);
    browser::show(ui, screen);
    screen.layout.focus = focus(ui, screen.layout);
}

fn focus(ui: &Ui, layout: &Layout) -> Focus {
    let focused = ui.memory(|memory| memory.focused());
    if ui.ctx().text_edit_focused()
        || ui.ctx().any_popup_open()
        || layout.help
        || layout.browsing.is_some()
    {
        Focus::Captured
    } else if let Some(widget) = focused {
        // Only Tab gives a widget the keys; the pointer takes them back for the game.
        if ui.input(|input| input.pointer.any_released()) {
            ui.memory_mut(|memory| memory.surrender_focus(widget));
        }
        Focus::Widget
    } else {
        Focus::Board
    }
}

/// A scrolling column that keeps the widget with the keyboard's focus in sight.
fn scrolling(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            fill(ui);
            let focused = ui.memory(|memory| memory.focused());
            let before = ui.data_mut(|data| {
                std::mem::replace(
                    data.get_temp_mut_or_default(ui.id().with("focused")),
                    focused,
                )
            });
            let arrived = focused
                .filter(|_| focused != before)
                .and_then(|widget| ui.ctx().read_response(widget));
            if let Some(widget) = arrived.filter(|widget| {
                widget.layer_id == ui.layer_id() && ui.min_rect().contains(widget.rect.center())
            }) {
                ui.scroll_to_rect(widget.rect.expand(12.0), None);
            }
        });
}

/// Whether Enter was pressed in a text field.
fn entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A drawer's title, with a button that closes it.
fn drawer_heading(ui: &mut Ui, screen: &mut Screen, title: &str, toggle: Command) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            screen.button(ui, "Close", toggle)
        });
    });
}
