//! What is on the board: the last identification, and the live census.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Grid as Table, Label, Panel, RichText, Ui};

use super::outbox::Outbox;
use super::pictures::{self, Thumbnails};
use super::surface::Surface;
use super::widgets::scrolling;
use crate::app::explore::{Findings, Found, Highlight, HighlightCommand, Identified, Scope};
use crate::app::notices::Notice;
use crate::life::text::{counted, grouped};

/// Kinds of object that are listed. Rarer ones are only counted.
const MAX_ROWS: usize = 150;
const PICTURE_SIDE: f32 = 38.0;

/// Draws the drawer.
pub fn show(
    mut surface: ResMut<Surface>,
    identified: Option<Res<Identified>>,
    findings: Res<Findings>,
    highlight: Res<Highlight>,
    mut thumbnails: Local<Thumbnails>,
    mut outbox: Outbox,
) {
    surface.panel("drawer", Panel::right("drawer").exact_size(300.0), |ui| {
        ui.heading("On the board");
        scrolling(ui, |ui| {
            if let Some(identified) = identified {
                facts(ui, &identified);
                ui.separator();
            }
            if let Some(found) = findings.latest() {
                census(ui, found, &highlight, &mut thumbnails, &mut outbox);
            } else if let Some(error) = findings.error() {
                let cause = Notice::error(error).text;
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("It cannot be counted. {cause}"),
                );
            } else {
                ui.weak("Counting…");
            }
        });
    });
}

fn facts(ui: &mut Ui, identified: &Identified) {
    ui.strong(format!(
        "Identified at generation {}",
        grouped(identified.generation)
    ));
    let table = Table::new("identity")
        .num_columns(2)
        .min_row_height(16.0)
        .max_col_width(160.0);
    table.show(ui, |ui| {
        for (label, value) in identified.identity.facts() {
            ui.weak(label);
            ui.add(Label::new(value).wrap().selectable(true));
            ui.end_row();
        }
    });
}

fn census(
    ui: &mut Ui,
    found: &Found,
    highlight: &Highlight,
    thumbnails: &mut Thumbnails,
    outbox: &mut Outbox,
) {
    let place = match found.scope {
        Scope::Board => "On the whole board",
        Scope::View => "The board is huge, so this is only what is in view",
        Scope::MiddleOfView => "The board is huge, so this is only the middle of the view",
    };
    let objects = counted(found.survey.objects.len() as u128, "object");
    let active = counted(found.survey.active.population(), "other cell");
    ui.label(format!("{objects} and {active}"));
    let generation = grouped(found.survey.generation);
    ui.label(
        RichText::new(format!("{place}, at generation {generation}"))
            .small()
            .weak(),
    );
    let tallies = &found.census.0;
    for tally in tallies.iter().take(MAX_ROWS) {
        let species = &tally.species;
        let is_chosen = highlight.apgcode() == Some(&species.apgcode);
        let picture = thumbnails.get(&species.apgcode, || species.orbit.cells());
        let row =
            pictures::clickable_row(ui, &format!("Find {}", species.label()), is_chosen, |ui| {
                pictures::square(ui, PICTURE_SIDE, Some(picture));
                pictures::caption(ui, |ui| {
                    let title = format!("{} × {}", grouped(tally.count), species.label());
                    ui.add(Label::new(RichText::new(title).strong()).truncate());
                    let kind = species.orbit.kind().describe(species.orbit.velocity());
                    ui.label(RichText::new(kind).small().weak());
                });
            });
        if row
            .on_hover_text("Mark them all, and go to the next one")
            .clicked()
        {
            outbox.send(HighlightCommand::Next(species.apgcode.clone()));
        }
    }
    if tallies.len() > MAX_ROWS {
        ui.weak(format!(
            "and {}",
            counted((tallies.len() - MAX_ROWS) as u128, "rarer kind")
        ));
    }
}
