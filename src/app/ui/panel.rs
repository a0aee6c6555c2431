//! The side panel: play, speed, seeding and the ending at the top, and the rest folded away.

use bevy_egui::egui::{Button, CollapsingHeader, Grid, Label, RichText, Slider, Ui, vec2};

use super::{Screen, board_form, scrolling, sections, seeding, style};
use crate::app::action::Command;
use crate::app::settings::SPEEDS;
use crate::life::picture::ink;
use crate::life::text::grouped;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    scrolling(ui, |ui| {
        play(ui, screen);
        speed(ui, screen);
        ui.separator();
        status(ui, screen);
        ui.separator();
        seeding::show(ui, screen);
        ui.separator();
        type Section = fn(&mut Ui, &mut Screen);
        let sections: [(&str, Section); 6] = [
            ("Board and rule", board_form::show),
            ("Time", sections::time),
            ("Edit", sections::edit),
            ("Look", sections::look),
            ("Files", sections::files),
            ("About this pattern", sections::notes),
        ];
        for (title, section) in sections {
            CollapsingHeader::new(title).show_unindented(ui, |ui| {
                section(ui, screen);
                ui.separator();
            });
        }
    });
}

pub fn play_button(ui: &mut Ui, screen: &mut Screen, width: f32) {
    let label = if screen.playback.playing {
        "Pause"
    } else {
        "Play"
    };
    let button = Button::new(RichText::new(label).strong())
        .fill(ui.visuals().selection.bg_fill)
        .min_size(vec2(width, 0.0));
    screen.control(ui, button, true, Command::PlayOrPause);
}

fn play(ui: &mut Ui, screen: &mut Screen) {
    let name = &screen.grid.game.notes().name;
    ui.add(
        Label::new(RichText::new(if name.is_empty() { "Your board" } else { name }).heading())
            .truncate(),
    );
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 34.0;
        ui.vertical_centered_justified(|ui| play_button(ui, screen, 0.0));
    });
    ui.columns_const(|columns: &mut [Ui; 4]| {
        let buttons = [
            ("Restart", Command::Restart),
            ("Back", Command::StepBack),
            ("Step", Command::Step),
            ("Clear", Command::Clear),
        ];
        for (column, (label, command)) in columns.iter_mut().zip(buttons) {
            column.vertical_centered_justified(|ui| screen.button(ui, label, command));
        }
    });
}

fn per_second(speed: f64) -> String {
    match speed {
        ..0.95 => format!("1 every {:.1} s", 1.0 / speed),
        ..9.95 => format!("{speed:.1} / s"),
        ..1e9 => format!("{} / s", grouped(speed.round())),
        _ => format!("{speed:.1e} / s"),
    }
}

fn speed(ui: &mut Ui, screen: &mut Screen) {
    let label = ui.horizontal(|ui| {
        let label = ui.label("Speed");
        ui.strong(if screen.settings.is_full_speed() {
            "as fast as possible".to_owned()
        } else {
            per_second(screen.settings.speed)
        });
        label
    });
    ui.horizontal(|ui| {
        screen.button(ui, "−", Command::Slower);
        ui.spacing_mut().slider_width = ui.available_width() - 34.0;
        ui.add(
            Slider::new(&mut screen.settings.speed, SPEEDS)
                .logarithmic(true)
                .show_value(false),
        )
        .labelled_by(label.inner.id);
        screen.button(ui, "+", Command::Faster);
    });
}

fn status(ui: &mut Ui, screen: &mut Screen) {
    let (game, board, extent) = (&screen.grid.game, screen.grid.board(), screen.grid.extent);
    let achieved = match screen.playback.achieved {
        _ if !screen.playback.playing => "paused".to_owned(),
        Some(speed) => per_second(speed),
        None => "measuring".to_owned(),
    };
    Grid::new("status")
        .num_columns(2)
        .min_row_height(16.0)
        .spacing([10.0, 3.0])
        .show(ui, |ui| {
            let side = |cells: i128| {
                if cells < 100_000_000 {
                    grouped(cells)
                } else {
                    format!("{:.1e}", cells as f64)
                }
            };
            let size = format!("{} × {}", side(extent.width()), side(extent.height()));
            let population = if board.rule.is_inverted(board.generation) {
                "Dead cells"
            } else {
                "Population"
            };
            for (label, value) in [
                ("Generation", grouped(board.generation)),
                (population, grouped(board.cells.population())),
                ("Board", size),
                ("Rule", board.rule.to_string()),
                ("Achieved", achieved),
            ] {
                ui.weak(label);
                ui.add(Label::new(value).truncate());
                ui.end_row();
            }
        });
    // Always the same height, so that the controls below never move.
    ui.allocate_ui(vec2(ui.available_width(), 34.0), |ui| {
        ui.set_min_height(34.0);
        match game
            .ending()
            .filter(|ending| board.generation >= ending.since)
        {
            Some(ending) => ui
                .colored_label(
                    style::colour(screen.settings.theme, ink::ACCENT),
                    ending.headline(),
                )
                .on_hover_text(ending.to_string()),
            None => ui.weak("No ending yet"),
        };
    });
}
