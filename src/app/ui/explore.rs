//! The drawer that says what is on the board: the last identification, and the live census.

use bevy_egui::egui::{Grid, Label, RichText, Ui};

use super::thumbnail::{self, Picture};
use super::{Screen, drawer_heading, scrolling};
use crate::app::action::{Action, Command};
use crate::app::explorer::{Findings, Scope};
use crate::life::analysis::Identity;
use crate::life::picture::Colouring;
use crate::life::text::{counted, grouped};

const MAX_ROWS: usize = 150;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    drawer_heading(ui, screen, "On the board", Command::Census);
    scrolling(ui, |ui| {
        if let Some(identity) = &screen.explorer.identity {
            facts(ui, identity);
            ui.separator();
        }
        let mut by_class = screen.settings.colouring == Colouring::Class;
        if ui.checkbox(&mut by_class, "Colour by class").changed() {
            screen.settings.colouring = if by_class {
                Colouring::Class
            } else {
                Colouring::Plain
            };
        }
        match &screen.explorer.findings {
            Some(findings) => census(ui, screen, findings),
            None => drop(ui.weak("Counting…")),
        }
    });
}

fn facts(ui: &mut Ui, identity: &Identity) {
    ui.strong("Identified");
    Grid::new("identity")
        .num_columns(2)
        .min_row_height(16.0)
        .max_col_width(180.0)
        .show(ui, |ui| {
            for (label, value) in identity.facts() {
                ui.weak(label);
                ui.add(Label::new(value).wrap().selectable(true));
                ui.end_row();
            }
        });
}

fn census(ui: &mut Ui, screen: &mut Screen, findings: &Findings) {
    let place = match findings.scope {
        Scope::Board => "Whole board",
        Scope::View(_) => "The board is huge, so only what is in view",
        Scope::MiddleOfView(_) => "The board is huge, so only the middle of the view",
    };
    let (counted_at, active) = (
        findings.survey.generation,
        findings.survey.active.population(),
    );
    let lag = if counted_at == screen.grid.board().generation {
        "at"
    } else {
        "lagging at"
    };
    ui.label(
        RichText::new(format!("{place}, {lag} generation {}", grouped(counted_at)))
            .small()
            .weak(),
    );
    ui.label(format!(
        "{}, {}",
        counted(findings.survey.objects.len() as u128, "object"),
        counted(active, "active cell")
    ));
    for tally in findings.census.0.iter().take(MAX_ROWS) {
        let species = &tally.species;
        let is_selected = screen.explorer.highlighted.as_ref() == Some(&species.apgcode);
        let picture = Picture {
            key: &species.apgcode,
            side: 36.0,
            cells: || species.orbit.cells(),
        };
        let row = thumbnail::row(
            ui,
            screen,
            &format!("Find {}", species.label()),
            picture,
            is_selected,
            |ui, _| {
                ui.add(
                    Label::new(
                        RichText::new(format!("{} × {}", grouped(tally.count), species.label()))
                            .strong(),
                    )
                    .truncate(),
                );
                ui.label(
                    RichText::new(species.orbit.kind().describe(species.orbit.velocity()))
                        .small()
                        .weak(),
                );
            },
        );
        if row
            .on_hover_text("Mark them all, and go to the next one")
            .clicked()
        {
            screen.emit(Action::Highlight(species.apgcode.clone()));
        }
    }
    if findings.census.0.len() > MAX_ROWS {
        ui.weak(format!(
            "and {}",
            counted((findings.census.0.len() - MAX_ROWS) as u128, "rarer kind")
        ));
    }
}
