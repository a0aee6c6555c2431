//! The menu that opens from the generation counter. In it the player can go to a generation, set
//! the size of a step, or make the current generation 0.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageReader, Res};
use bevy_egui::egui::{Popup, Response, Ui};
use egui_phosphor::regular as icons;

use crate::app::common::{LayoutCommand, Permission, Permissions};
use crate::app::new_game::GameCommand;
use crate::app::playback::{PlaybackCommand, StepSize};
use crate::app::ui::Requests;
use crate::app::ui::kit::{field, footnote, form_menu, warning, was_submitted};
use crate::life::text::parse_count;

/// The generation menu's width, in points.
const WIDTH: f32 = 220.0;

/// The generation to go to and the step size, as typed in the generation counter's menu. They are
/// kept while the menu is open.
#[derive(Default)]
pub struct TypedNumbers {
    generation: String,
    step_size: String,
    /// The reason why the number that was last entered could not be read.
    error: Option<String>,
}

/// A system parameter that draws the menu of the generation counter, and keeps what is typed in it.
#[derive(SystemParam)]
pub struct GenerationMenu<'w, 's> {
    /// The number of generations that the Step button advances.
    pub step_size: Res<'w, StepSize>,
    permissions: Permissions<'w>,
    layout: MessageReader<'w, 's, LayoutCommand>,
    typed: Local<'s, TypedNumbers>,
}

impl GenerationMenu<'_, '_> {
    /// Draws the menu beside `counter` while it is open. A click on the counter opens it, and so
    /// does [`LayoutCommand::AskForGeneration`].
    pub fn show(&mut self, counter: &Response, requests: &mut Requests) {
        let is_asked_for = self.layout.read().last() == Some(&LayoutCommand::AskForGeneration);
        if is_asked_for {
            Popup::open_id(&counter.ctx, Popup::default_response_id(counter));
        }
        let has_just_opened = is_asked_for || counter.clicked();
        form_menu(counter).show(|ui| self.add_widgets(ui, has_just_opened, requests));
    }

    /// Adds the generation menu's widgets, and sends the command for a number that is entered.
    fn add_widgets(&mut self, ui: &mut Ui, has_just_opened: bool, requests: &mut Requests) {
        let step_size = (**self.step_size).to_string();
        let typed = &mut *self.typed;
        if has_just_opened {
            *typed = TypedNumbers::default();
        }
        ui.set_width(WIDTH);
        let go_to = labelled_field(ui, "Go to generation", "", &mut typed.generation);
        let step_by = labelled_field(ui, "Step by", &step_size, &mut typed.step_size);
        let request = if was_submitted(ui, &go_to) {
            Some(parse_count(&typed.generation).map(PlaybackCommand::GoTo))
        } else if was_submitted(ui, &step_by) {
            Some(parse_count(&typed.step_size).map(PlaybackCommand::StepBy))
        } else {
            None
        };
        match request {
            Some(Ok(command)) => {
                requests.send(command);
                ui.close();
            }
            Some(Err(error)) => typed.error = Some(error.to_string()),
            None => {}
        }
        let has_focus = ui.memory(|memory| memory.focused().is_some());
        if has_just_opened || !has_focus {
            go_to.request_focus();
        }
        match &typed.error {
            Some(error) => warning(ui, error),
            None => footnote(ui, "Such as 500 or 2^40. Press Enter."),
        };
        if self.permissions.allow(Permission::ResetGame) {
            ui.separator();
            let label = "Make this generation 0";
            let renumber = requests.button(ui, icons::FLAG, label, GameCommand::Renumber);
            if renumber.clicked() {
                ui.close();
            }
        }
    }
}

/// Adds a label, and under it a text field that shows `hint` while it is empty.
fn labelled_field(ui: &mut Ui, label: &str, hint: &str, text: &mut String) -> Response {
    let label = ui.label(label);
    ui.add(field(text).hint_text(hint)).labelled_by(label.id)
}
