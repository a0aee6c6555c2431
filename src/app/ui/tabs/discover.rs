//! The tab that says what is on the board: what it is, the live census, and the pattern's notes.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{CollapsingHeader, Grid as Table, Label, ScrollArea, TextStyle, Ui};
use egui_phosphor::regular as icons;

use crate::app::explore::{
    Findings, Found, Highlight, HighlightCommand, Identified, Identify, Scope,
};
use crate::app::grid::Grid;
use crate::app::notices::Notice;
use crate::app::ui::kit::pictures::{self, Thumbnails};
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::kit::widgets::{footnote, titled_card, warning};
use crate::app::ui::outbox::Outbox;
use crate::app::ui::surface::Surface;
use crate::app::ui::words;
use crate::life::analysis::Tally;
use crate::life::pattern::Notes;
use crate::life::text::{counted, grouped};

/// Kinds of object that are listed. Rarer ones are only counted.
const MAX_ROWS: usize = 150;
const PICTURE_SIDE: f32 = 40.0;
/// Laying out more wrapped lines of comment than this would slow every frame.
const MAX_WRAPPED: usize = 300;
const COMMENTS_HEIGHT: f32 = 240.0;

/// Draws the tab.
pub fn show(
    surface: Res<Surface>,
    grid: Res<Grid>,
    identified: Option<Res<Identified>>,
    findings: Res<Findings>,
    highlight: Res<Highlight>,
    mut thumbnails: Local<Thumbnails>,
    mut outbox: Outbox,
) {
    surface.tab("discover", |ui| {
        titled_card(ui, "What is it?", |ui| {
            match &identified {
                Some(identified) => facts(ui, identified),
                None => drop(footnote(
                    ui,
                    "Find out what the board, or a selection, will do.",
                )),
            }
            outbox.button(ui, icons::BINOCULARS, "Identify", Identify);
            notes(ui, grid.game.notes());
        });
        titled_card(ui, "On the board", |ui| {
            if let Some(found) = findings.latest() {
                census(ui, found, &highlight, &mut thumbnails, &mut outbox);
            } else if let Some(error) = findings.error() {
                warning(
                    ui,
                    format!("It cannot be counted. {}", Notice::error(error).text),
                );
            } else {
                ui.weak("Counting…");
            }
        });
    });
}

fn facts(ui: &mut Ui, identified: &Identified) {
    footnote(
        ui,
        format!("As it was at generation {}", grouped(identified.generation)),
    );
    let table = Table::new("identity")
        .num_columns(2)
        .min_row_height(16.0)
        .max_col_width(165.0);
    table.spacing([10.0, 4.0]).show(ui, |ui| {
        for (label, value) in identified.identity.facts() {
            ui.weak(label);
            ui.add(Label::new(value).wrap().selectable(true));
            ui.end_row();
        }
    });
}

fn notes(ui: &mut Ui, notes: &Notes) {
    if notes.author.is_empty() && notes.comments.is_empty() {
        return;
    }
    CollapsingHeader::new("Its notes").show_unindented(ui, |ui| {
        if !notes.author.is_empty() {
            ui.add(Label::new(format!("By {}", notes.author)).selectable(true));
        }
        let area = ScrollArea::vertical()
            .id_salt("comments")
            .max_height(COMMENTS_HEIGHT);
        if notes.comments.len() <= MAX_WRAPPED {
            area.show(ui, |ui| {
                ui.add(Label::new(notes.comments.join("\n")).selectable(true))
            });
            return;
        }
        let line_height = ui.text_style_height(&TextStyle::Body);
        area.show_rows(ui, line_height, notes.comments.len(), |ui, lines| {
            for line in &notes.comments[lines] {
                ui.add(Label::new(line).truncate());
            }
        });
    });
}

fn census(
    ui: &mut Ui,
    found: &Found,
    highlight: &Highlight,
    thumbnails: &mut Thumbnails,
    outbox: &mut Outbox,
) {
    let objects = counted(found.survey.objects.len() as u128, "object");
    let others = counted(found.survey.active.population(), "other cell");
    let generation = grouped(found.survey.generation);
    let part = match found.scope {
        Scope::Board => "",
        Scope::View => " The board is huge, so this is only what is in view.",
        Scope::MiddleOfView => " The board is huge, so this is only the middle of the view.",
    };
    footnote(
        ui,
        format!("{objects} and {others} at generation {generation}.{part}"),
    );
    let tallies = &found.census.0;
    for tally in tallies.iter().take(MAX_ROWS) {
        let is_chosen = highlight.apgcode() == Some(&tally.species.apgcode);
        let label = format!("Find {}", tally.species.label());
        let row = pictures::clickable_row(ui, &label, is_chosen, |ui| row(ui, tally, thumbnails));
        if row
            .on_hover_text("Mark them all, and go to the next one")
            .clicked()
        {
            outbox.send(HighlightCommand::Next(tally.species.apgcode.clone()));
        }
    }
    if tallies.len() > MAX_ROWS {
        ui.weak(format!(
            "and {}",
            counted((tallies.len() - MAX_ROWS) as u128, "rarer kind")
        ));
    }
}

fn row(ui: &mut Ui, tally: &Tally, thumbnails: &mut Thumbnails) {
    let species = &tally.species;
    let picture = thumbnails.get(&species.apgcode, || species.orbit.cells());
    pictures::square(ui, PICTURE_SIDE, Some(picture));
    pictures::caption(ui, |ui| {
        let title = format!("{} × {}", grouped(tally.count), species.label());
        ui.add(Label::new(bold(title, BODY)).truncate());
        footnote(ui, words::behaviour(species.orbit.velocity()));
    });
}
