//! The side panel: play, speed, seeding and the ending at the top, and the rest folded away.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res, ResMut, State};
use bevy_egui::egui::{DragValue, Panel, Slider, TextEdit, Ui};

use super::outbox::Outbox;
use super::sections::Sections;
use super::surface::Surface;
use super::widgets::{entered, scrolling};
use crate::app::expansion::Extent;
use crate::app::games::GameCommand;
use crate::app::grid::Grid;
use crate::app::playback::{PlayState, PlaybackCommand, Speed, SpeedCommand, Speedometer};
use crate::app::seeding::SeedingCommand;
use crate::app::settings::{SEEDING_SIDES, SPEEDS, Setting, Settings};
use crate::life::seeding::Symmetry;
use crate::life::text::grouped;

/// What the top of the panel reads.
#[derive(SystemParam)]
pub struct Status<'w> {
    grid: Res<'w, Grid>,
    extent: Res<'w, Extent>,
    state: Res<'w, State<PlayState>>,
    speed: Res<'w, Speed>,
    speedometer: Res<'w, Speedometer>,
}

/// Draws the panel.
pub fn show(
    mut surface: ResMut<Surface>,
    status: Status,
    settings: Res<Settings>,
    mut sections: Sections,
    mut seed: Local<String>,
    mut outbox: Outbox,
) {
    surface.panel("panel", Panel::left("panel").exact_size(292.0), |ui| {
        scrolling(ui, |ui| {
            play(ui, &status, &mut outbox);
            ui.separator();
            seeding(ui, &settings, &mut seed, &mut outbox);
            ui.separator();
            sections.show(ui, &mut outbox);
        });
    });
}

fn play(ui: &mut Ui, status: &Status, outbox: &mut Outbox) {
    let board = status.grid.board();
    ui.heading(&status.grid.game.notes().name);
    ui.horizontal_wrapped(|ui| {
        let label = if *status.state == PlayState::Playing {
            "Pause"
        } else {
            "Play"
        };
        outbox.button(ui, label, PlaybackCommand::PlayOrPause);
        outbox.button(ui, "Restart", PlaybackCommand::Restart);
        outbox.button(ui, "Back", PlaybackCommand::StepBack);
        outbox.button(ui, "Step", PlaybackCommand::Step);
        outbox.button(ui, "Clear", GameCommand::Clear);
    });
    let mut speed = **status.speed;
    if ui
        .add(
            Slider::new(&mut speed, SPEEDS)
                .logarithmic(true)
                .text("Speed"),
        )
        .changed()
    {
        outbox.send(SpeedCommand::Set(speed));
    }
    ui.label(format!("Generation {}", grouped(board.generation)));
    ui.label(format!("Population {}", grouped(board.cells.population())));
    ui.label(format!(
        "Board {} × {}",
        grouped(status.extent.width()),
        grouped(status.extent.height())
    ));
    if let Some(reading) = status.speedometer.reading {
        ui.label(format!("Achieved {reading:.1} / s"));
    }
    match status
        .grid
        .game
        .ending()
        .filter(|ending| board.generation >= ending.since)
    {
        Some(ending) => ui.label(ending.headline()),
        None => ui.weak("No ending yet"),
    };
}

fn seeding(ui: &mut Ui, settings: &Settings, seed: &mut String, outbox: &mut Outbox) {
    let mut seeding = settings.seeding;
    outbox.button(ui, "New random board", SeedingCommand::NewBoard);
    ui.horizontal(|ui| {
        ui.weak("Size");
        if ui
            .add(DragValue::new(&mut seeding.width).range(SEEDING_SIDES))
            .changed()
        {
            outbox.send(Setting::SeedingWidth(seeding.width));
        }
        if ui
            .add(DragValue::new(&mut seeding.height).range(SEEDING_SIDES))
            .changed()
        {
            outbox.send(Setting::SeedingHeight(seeding.height));
        }
        outbox.checkbox(
            ui,
            "All of a fixed board",
            settings.fills_board,
            Setting::FillsBoard,
        );
    });
    if ui
        .add(Slider::new(&mut seeding.density, 0.0..=1.0).text("Density"))
        .changed()
    {
        outbox.send(Setting::Density(seeding.density));
    }
    let label = ui.weak("Seed");
    let field = TextEdit::singleline(seed).hint_text(seeding.seed.to_string());
    let field = ui.add(field).labelled_by(label.id);
    if let Some(seed) = seed.trim().parse().ok().filter(|_| entered(ui, &field)) {
        outbox.send(SeedingCommand::UseSeed(seed));
    }
    ui.horizontal_wrapped(|ui| {
        for (symmetry, name) in Symmetry::NAMED {
            if ui.radio(seeding.symmetry == symmetry, name).clicked() {
                outbox.send(Setting::Symmetry(symmetry));
            }
        }
    });
    outbox.button(ui, "Find a long-lived one", SeedingCommand::FindLongLived);
}
