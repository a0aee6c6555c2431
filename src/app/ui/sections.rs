//! The panel's folded sections.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{ComboBox, DragValue, TextEdit, Ui};

use super::outbox::Outbox;
use super::stored_games::GameList;
use super::widgets::entered;
use crate::app::editing::{ClipboardCommand, RuleCommand, SelectionCommand};
use crate::app::expansion::Extent;
use crate::app::files::{ChooseFile, FileUse, UseFile};
use crate::app::grid::Grid;
use crate::app::notices::Notice;
use crate::app::playback::PlaybackCommand;
use crate::app::settings::{HISTORY_MIB, Setting, Settings};
use crate::app::storage::KeepPattern;
use crate::life::picture::{Colouring, Theme};
use crate::life::rule::{NAMED_RULES, Rule, Topology};
use crate::life::text::parse_count;

/// What is typed and not yet entered.
#[derive(Default)]
pub struct Typed {
    rule: String,
    generation: String,
    pattern_name: String,
}

/// Everything that the sections read.
#[derive(SystemParam)]
pub struct Sections<'w, 's> {
    grid: Res<'w, Grid>,
    extent: Res<'w, Extent>,
    settings: Res<'w, Settings>,
    games: GameList<'w, 's>,
    typed: Local<'s, Typed>,
}

impl Sections<'_, '_> {
    /// Adds them all.
    pub fn show(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        ui.collapsing("Board and rule", |ui| self.rule(ui, outbox));
        ui.collapsing("Time", |ui| self.time(ui, outbox));
        ui.collapsing("Edit", |ui| self.edit(ui, outbox));
        ui.collapsing("Look", |ui| self.look(ui, outbox));
        ui.collapsing("Files", |ui| self.files(ui, outbox));
        let notes = self.grid.game.notes();
        ui.collapsing("About this pattern", |ui| {
            ui.label(&notes.author);
            ui.label(notes.comments.join("\n"));
        });
    }

    fn rule(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        let rule = self.grid.board().rule;
        let side = |cells: i128| cells.min(Topology::MAX_SIDE.into()) as u32;
        let bounded =
            |wraps| Topology::new(side(self.extent.width()), side(self.extent.height()), wraps);
        ui.horizontal(|ui| {
            for (label, topology) in [
                ("Expanding", Topology::OPEN),
                ("Fixed", bounded(false)),
                ("Torus", bounded(true)),
            ] {
                if ui.radio(rule.topology == topology, label).clicked() {
                    outbox.send(RuleCommand::Set(rule.on(topology)));
                }
            }
        });
        let label = ui.weak("Rule");
        let field = TextEdit::singleline(&mut self.typed.rule).hint_text(rule.to_string());
        let field = ui.add(field).labelled_by(label.id);
        let mut wanted = entered(ui, &field).then(|| self.typed.rule.clone());
        ComboBox::from_id_salt("rule")
            .selected_text("Named rules")
            .show_ui(ui, |ui| {
                for (name, text) in NAMED_RULES {
                    if ui.button(name).clicked() {
                        wanted = Some(text.to_owned());
                    }
                }
            });
        let Some(text) = wanted else { return };
        match text.parse::<Rule>() {
            Ok(typed) if text.contains(':') => outbox.send(RuleCommand::Set(typed)),
            Ok(typed) => outbox.send(RuleCommand::Set(typed.on(rule.topology))),
            Err(error) => outbox.send(Notice::error(&error)),
        }
    }

    fn time(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        let label = ui.weak("Go to generation");
        let field = ui
            .text_edit_singleline(&mut self.typed.generation)
            .labelled_by(label.id);
        if entered(ui, &field) {
            match parse_count(&self.typed.generation) {
                Ok(generation) => outbox.send(PlaybackCommand::GoTo(generation)),
                Err(error) => outbox.send(Notice::problem(error.to_string())),
            }
        }
        let stops = self.settings.stop_at_cycles;
        outbox.checkbox(
            ui,
            "Stop when it repeats or settles",
            stops,
            Setting::StopAtCycles,
        );
        let mut mebibytes = self.settings.history_mib;
        let budget = DragValue::new(&mut mebibytes)
            .range(HISTORY_MIB)
            .suffix(" MiB for history");
        if ui.add(budget.update_while_editing(false)).changed() {
            outbox.send(Setting::HistoryMib(mebibytes));
        }
    }

    fn edit(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        ui.horizontal_wrapped(|ui| {
            outbox.button(ui, "Select all", SelectionCommand::SelectAll);
            outbox.button(ui, "Paste", ClipboardCommand::Paste);
            outbox.button(ui, "Clear outside", SelectionCommand::ClearOutside);
            outbox.button(ui, "Random fill", SelectionCommand::RandomFill);
        });
        ui.add(TextEdit::singleline(&mut self.typed.pattern_name).hint_text("Name"));
        if ui.button("Save to My patterns").clicked() {
            outbox.send(KeepPattern(std::mem::take(&mut self.typed.pattern_name)));
        }
    }

    fn look(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let settings = &self.settings;
        for (theme, name) in Theme::NAMED {
            if ui.radio(settings.theme == theme, name).clicked() {
                outbox.send(Setting::Theme(theme));
            }
        }
        ui.weak("Colour cells");
        for (colouring, name) in [
            (Colouring::Plain, "plainly"),
            (Colouring::Age, "by age"),
            (Colouring::Class, "by class"),
        ] {
            if ui.radio(settings.colouring == colouring, name).clicked() {
                outbox.send(Setting::Colouring(colouring));
            }
        }
        outbox.checkbox(ui, "Fading trails", settings.trails, Setting::Trails);
        outbox.checkbox(
            ui,
            "Reduce motion",
            settings.reduce_motion,
            Setting::ReduceMotion,
        );
        let label = "Live background in B0 rules (flashes)";
        outbox.checkbox(ui, label, settings.true_background, Setting::TrueBackground);
        ui.horizontal_wrapped(|ui| {
            for scale in [0.75, 1.0, 1.25, 1.5, 2.0] {
                if ui
                    .radio(settings.text_scale == scale, format!("{}%", scale * 100.0))
                    .clicked()
                {
                    outbox.send(Setting::TextScale(scale));
                }
            }
        });
    }

    fn files(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        ui.horizontal_wrapped(|ui| {
            outbox.button(ui, "Open…", ChooseFile(FileUse::Open));
            outbox.button(ui, "Save…", ChooseFile(FileUse::Save));
            outbox.button(ui, "Export PNG…", ChooseFile(FileUse::Png));
            outbox.button(ui, "Export GIF…", ChooseFile(FileUse::Gif));
        });
        for path in &self.settings.recent {
            if ui
                .button(path.file_name().unwrap_or_default().to_string_lossy())
                .clicked()
            {
                outbox.send(UseFile(FileUse::Open, path.clone()));
            }
        }
        self.games.show(ui, outbox);
    }
}
