//! The view of the soup search, which the player knows as the Hunt: how many soups it has tried,
//! its rarest finds and its longest-lived soups.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Label, Ui};
use egui_phosphor::regular as icons;

use crate::app::explore::ShowFind;
use crate::app::grid::Grid;
use crate::app::new_game::ReplayBoard;
use crate::app::progress::{ActiveSearch, SoupSearchCommand};
use crate::app::ui::kit::{
    ThumbnailCache, bold, card, footnote, form_row, pictures, primary, titled_card, warning,
};
use crate::app::ui::requests::Requests;
use crate::app::ui::tabs::widgets::{back_to_life_button, object_summary, symmetry_menu};
use crate::app::ui::words;
use crate::life::analysis::supports_census;
use crate::life::pattern::seeding::Symmetry;
use crate::life::rule::NeighbourhoodKind;
use crate::life::search::{HaulEntry, Rarity, SetAsideSoup, SoupLifespan};
use crate::life::text::{capitalised, pluralise, with_commas};

/// The "Hunt" view of the Discover tab, which starts and stops a soup search and lists its results.
#[derive(SystemParam)]
pub struct SoupSearchView<'w, 's> {
    /// The running search, or the last one that was stopped.
    search: Option<Res<'w, ActiveSearch>>,
    grid: Res<'w, Grid>,
    /// The symmetry that is chosen for the soups of the next search.
    symmetry: Local<'s, Symmetry>,
    thumbnails: Local<'s, ThumbnailCache>,
}

impl SoupSearchView<'_, '_> {
    /// Adds the controls of the soup search, and then a card for each list of its results.
    pub fn show(&mut self, ui: &mut Ui, requests: &mut Requests) {
        card(ui, |ui| self.controls(ui, requests));
        let Some(search) = self.search.as_deref() else {
            return;
        };
        if !search.rarest.is_empty() {
            titled_card(ui, "Rarest finds", |ui| {
                for entry in &search.rarest {
                    find_row(ui, search, entry, &mut self.thumbnails, requests);
                }
            });
        }
        if !search.haul.longest_lived.is_empty() {
            titled_card(ui, "Longest lives", |ui| {
                for &SoupLifespan { soup, lifespan } in &search.haul.longest_lived {
                    let generations = pluralise(lifespan.into(), "generation");
                    soup_row(ui, search, soup, &generations, requests);
                }
            });
        }
        if !search.set_aside.is_empty() {
            titled_card(ui, "Set aside", |ui| {
                let soups = pluralise(search.haul.set_aside.into(), "soup");
                footnote(ui, format!("{soups} could not be counted."));
                for &SetAsideSoup { soup, reason } in &search.set_aside {
                    let reason = capitalised(&reason.to_string());
                    soup_row(ui, search, soup, &reason, requests);
                }
            });
        }
    }

    /// Adds the totals of the search or an introduction to it, and the button that starts or stops
    /// it. Under a rule that has no census, it offers to go back to Conway's Life instead.
    fn controls(&mut self, ui: &mut Ui, requests: &mut Requests) {
        match self.search.as_deref() {
            Some(search) => add_totals(ui, search),
            None => {
                ui.label(bold("Hunt for rare objects", 14.5));
                footnote(
                    ui,
                    "Tries thousands of small random boards, called soups, every second while you \
                     play. Under Conway's rule, the named objects that they leave go into your \
                     field guide.",
                );
            }
        }
        if self.search.as_deref().is_some_and(ActiveSearch::is_running) {
            requests.button(ui, icons::STOP, "Stop hunting", SoupSearchCommand::Stop);
        } else if supports_census(&self.grid.board().rule) {
            self.choose_symmetry(ui);
            let start = primary(icons::CROSSHAIR, "Start a hunt");
            requests.control(ui, start, SoupSearchCommand::endless(*self.symmetry));
            if self.search.is_some() {
                footnote(
                    ui,
                    "These lists go with a new hunt, or when you quit. Your field guide stays.",
                );
            }
        } else {
            warning(ui, "Objects cannot be counted under the rule in play.");
            back_to_life_button(ui, requests);
        }
    }

    /// Adds the menu for the symmetry of the soups, with only those that suit the rule in play.
    fn choose_symmetry(&mut self, ui: &mut Ui) {
        // The mirrors and quarter turns of a square are not symmetries of a hexagonal grid.
        let is_hexagonal = self.grid.board().rule.neighbourhood() == NeighbourhoodKind::Hexagonal;
        let is_offered =
            |symmetry| !is_hexagonal || matches!(symmetry, Symmetry::None | Symmetry::TwoFold);
        let chosen = &mut *self.symmetry;
        if !is_offered(*chosen) {
            *chosen = Symmetry::None;
        }
        form_row(ui, "Symmetry", |ui, _| {
            let current = *chosen;
            let choose = |symmetry| *chosen = symmetry;
            symmetry_menu(ui, "soup symmetry", current, is_offered, choose)
                .on_hover_text("Symmetric soups leave larger and rarer oscillators");
        });
    }
}

/// Adds the numbers of soups that a search has tried and of kinds of object that it has found, with
/// its rule and its seed.
fn add_totals(ui: &mut Ui, search: &ActiveSearch) {
    let soups = pluralise(search.haul.soups.into(), "soup");
    ui.label(bold(format!("{soups} tried"), 18.0));
    let kinds = pluralise(search.kinds as u128, "kind");
    ui.label(match search.new_names.len() {
        0 => format!("{kinds} of object"),
        new => format!("{kinds} of object, {new} new to your field guide"),
    });
    let plan = search.plan();
    let series = &plan.series;
    let origin = format!("{}, seed {}", words::rule(&plan.rule), series.seed);
    let tooltip = format!(
        "Catagolue makes the same soups from this seed, with {} and {}",
        plan.rule, series.symmetry.name
    );
    footnote(ui, origin).on_hover_text(tooltip);
}

/// Adds a row for a rare object that the soup search found. A click plays the first soup that left
/// the object, and highlights the object when the soup has settled.
fn find_row(
    ui: &mut Ui,
    search: &ActiveSearch,
    entry: &HaulEntry,
    thumbnails: &mut ThumbnailCache,
    requests: &mut Requests,
) {
    let species = &entry.tally.species;
    let title = capitalised(&species.title());
    let rarity = Rarity {
        soups: entry.soups,
        sample: search.haul.soups,
    };
    let row = pictures::clickable_row(ui, &format!("Play the soup of: {title}"), false, |ui| {
        let picture = thumbnails.get(&species.apgcode, || species.orbit.cells());
        object_summary(ui, picture, &title, &format!("From {rarity}"));
    });
    let soup = entry.samples[0];
    let number = with_commas(soup);
    let tooltip = format!("Play soup {number}, and point this out at its end");
    if row.on_hover_text(tooltip).clicked() {
        requests.send(ShowFind {
            board: search.board(soup),
            apgcode: species.apgcode.clone(),
        });
    }
}

/// Adds a row to the soup search's results, which shows `text` and plays soup number `soup` when it
/// is clicked.
fn soup_row(ui: &mut Ui, search: &ActiveSearch, soup: u64, text: &str, requests: &mut Requests) {
    let play = format!("Play soup {}", with_commas(soup));
    let row = pictures::clickable_row(ui, &play, false, |ui| {
        ui.weak(icons::PLAY);
        ui.add(Label::new(text).wrap());
    });
    if row.on_hover_text(play).clicked() {
        requests.send(ReplayBoard(search.board(soup)));
    }
}
