//! The panel's folded sections.

use bevy_egui::egui::{Button, ComboBox, DragValue, Label, ScrollArea, TextEdit, TextStyle, Ui};

use super::{Screen, entered};
use crate::app::action::{Action, Command, FileUse};
use crate::app::settings::HISTORY_MIB;
use crate::life::geometry::Turn;
use crate::life::picture::{Colouring, Theme};
use crate::life::text::{grouped, parse_count};

pub const TURNS: [(&str, Command); 4] = [
    ("Rotate left", Command::Turn(Turn::ANTICLOCKWISE)),
    ("Rotate right", Command::Turn(Turn::CLOCKWISE)),
    ("Flip X", Command::Turn(Turn::FLIP_X)),
    ("Flip Y", Command::Turn(Turn::FLIP_Y)),
];

pub fn time(ui: &mut Ui, screen: &mut Screen) {
    let mut asked = false;
    ui.horizontal(|ui| {
        let label = ui.weak("Go to generation");
        let field = TextEdit::singleline(&mut screen.fields.go_to)
            .hint_text("10^12")
            .desired_width(106.0);
        let field = ui.add(field).labelled_by(label.id);
        asked = ui.button("Go").clicked() || entered(ui, &field);
    });
    match parse_count(&screen.fields.go_to) {
        Ok(generation) if asked => screen.emit(Action::GoTo(generation)),
        Err(error) if !screen.fields.go_to.is_empty() => drop(ui.small(error.to_string())),
        _ => {}
    }
    ui.checkbox(
        &mut screen.settings.stop_at_cycles,
        "Stop when it repeats or settles",
    );
    ui.horizontal(|ui| {
        let label = ui.weak("Memory for history");
        let budget = DragValue::new(&mut screen.settings.history_mib)
            .range(HISTORY_MIB)
            .suffix(" MiB")
            .update_while_editing(false);
        let used = format!(
            "Rewind and undo share it. {} MiB in use.",
            grouped(screen.grid.game.bytes() >> 20)
        );
        ui.add(budget).labelled_by(label.id).on_hover_text(used);
    });
}

pub fn edit(ui: &mut Ui, screen: &mut Screen) {
    let has_selection = screen.editor.selection.is_some();
    ui.horizontal_wrapped(|ui| {
        for (label, command) in [
            ("Select all", Command::SelectAll),
            ("Copy", Command::Copy),
            ("Paste", Command::Paste),
            ("Flip a cell", Command::Dab),
        ] {
            screen.button(ui, label, command);
        }
    });
    if !has_selection {
        ui.small("Hold Shift and drag on the board to select. Drag a selection to move it.");
    }
    ui.add_enabled_ui(has_selection, |ui| {
        ui.horizontal_wrapped(|ui| {
            let others = [
                ("Cut", Command::Cut),
                ("Delete", Command::Delete),
                ("Clear outside", Command::ClearOutside),
                ("Random fill", Command::RandomFill),
            ];
            others
                .into_iter()
                .chain(TURNS)
                .for_each(|(label, command)| drop(screen.button(ui, label, command)));
        });
        arrows(ui, screen, "Nudge", Command::Nudge);
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut screen.fields.pattern_name)
                    .hint_text("Name")
                    .desired_width(108.0),
            );
            if ui.button("Save to My patterns").clicked() || entered(ui, &field) {
                let name = std::mem::take(&mut screen.fields.pattern_name);
                screen.emit(Action::KeepPattern(name));
            }
        });
    });
}

fn arrows(ui: &mut Ui, screen: &mut Screen, label: &str, command: fn(i8, i8) -> Command) {
    ui.horizontal(|ui| {
        ui.weak(label);
        for (arrow, x, y) in [("⏴", -1, 0), ("⏶", 0, -1), ("⏷", 0, 1), ("⏵", 1, 0)] {
            screen.button(ui, arrow, command(x, y));
        }
    });
}

pub fn look(ui: &mut Ui, screen: &mut Screen) {
    let settings = &mut screen.settings;
    ui.horizontal_wrapped(|ui| {
        Theme::NAMED
            .into_iter()
            .for_each(|(theme, name)| drop(ui.radio_value(&mut settings.theme, theme, name)))
    });
    ui.weak("Colour cells");
    ui.horizontal_wrapped(|ui| {
        for (colouring, name) in [
            (Colouring::Plain, "plainly"),
            (Colouring::Age, "by age"),
            (Colouring::Class, "by class"),
            (Colouring::Why, "by what happens next"),
        ] {
            ui.radio_value(&mut settings.colouring, colouring, name);
        }
    });
    ui.checkbox(&mut settings.trails, "Fading trails");
    ui.checkbox(&mut settings.reduce_motion, "Reduce motion");
    ui.checkbox(
        &mut settings.true_background,
        "Live background in B0 rules (flashes)",
    );
    let percent = |scale: f32| format!("{:.0}%", scale * 100.0);
    ComboBox::from_label("Text size")
        .selected_text(percent(settings.text_scale))
        .show_ui(ui, |ui| {
            [0.75, 1.0, 1.25, 1.5, 2.0].into_iter().for_each(|scale| {
                drop(ui.selectable_value(&mut settings.text_scale, scale, percent(scale)))
            });
        });
    arrows(ui, screen, "Pan", Command::Pan);
    screen.control(
        ui,
        Button::new("Full screen").selected(screen.layout.full_screen),
        true,
        Command::FullScreen,
    );
}

pub fn files(ui: &mut Ui, screen: &mut Screen) {
    ui.horizontal_wrapped(|ui| {
        for (label, command) in [
            ("Open…", Command::Open),
            ("Save…", Command::Save),
            ("Export PNG…", Command::ExportPng),
            ("Export GIF…", Command::ExportGif),
        ] {
            screen.button(ui, label, command);
        }
    });
    if !screen.settings.recent.is_empty() {
        ui.weak("Recent files");
    }
    for path in &screen.settings.recent {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui
            .add(Button::new(name).truncate())
            .on_hover_text(path.to_string_lossy())
            .clicked()
        {
            screen
                .actions
                .push(Action::File(FileUse::Open, path.clone()));
        }
    }
    if !screen.storage.saved_games.is_empty() {
        ui.weak("Earlier games");
    }
    for (path, summary) in &screen.storage.saved_games {
        if ui
            .add(Button::new(summary.to_string()).truncate())
            .clicked()
        {
            screen.emit(Action::Resume(path.clone()));
        }
    }
}

pub fn notes(ui: &mut Ui, screen: &mut Screen) {
    let notes = screen.grid.game.notes();
    for (label, text) in [
        ("Name", &notes.name),
        ("Author", &notes.author),
        ("Rule", &screen.grid.board().rule.to_string()),
    ] {
        if !text.is_empty() {
            ui.add(Label::new(format!("{label}: {text}")).selectable(true));
        }
    }
    // Laying out thousands of wrapped lines would slow every frame.
    const MAX_WRAPPED: usize = 300;
    let area = ScrollArea::vertical()
        .id_salt("comments")
        .max_height(260.0)
        .min_scrolled_height(260.0);
    if notes.comments.len() <= MAX_WRAPPED {
        area.show(ui, |ui| {
            ui.add(Label::new(notes.comments.join("\n")).selectable(true))
        });
    } else {
        area.show_rows(
            ui,
            ui.text_style_height(&TextStyle::Body),
            notes.comments.len(),
            |ui, rows| {
                notes.comments[rows]
                    .iter()
                    .for_each(|line| drop(ui.add(Label::new(line).truncate())));
            },
        );
    }
}
