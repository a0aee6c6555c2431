//! The view of the soup search, which the player knows as the Hunt: how many soups it has tried,
//! every kind of object that they left, and the longest-lived.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Label, Rect, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::app::common::Thumbnail;
use crate::app::explore::ShowFind;
use crate::app::grid::Grid;
use crate::app::new_game::ReplayBoard;
use crate::app::progress::{ActiveSearch, HuntRecord, HuntedObject, Progress, SoupSearchCommand};
use crate::app::ui::kit::{
    ThumbnailCache, bold, card, footnote, form_row, pictures, primary, titled_card, warning,
};
use crate::app::ui::requests::Requests;
use crate::app::ui::tabs::widgets::{
    ROW_PICTURE_SIDE, back_to_life_button, object_summary, symmetry_menu,
};
use crate::app::ui::words;
use crate::life::analysis::supports_census;
use crate::life::game::RandomBoard;
use crate::life::library::field_guide;
use crate::life::pattern::seeding::Symmetry;
use crate::life::rule::NeighbourhoodKind;
use crate::life::search::{Rarity, SearchPlan, SetAsideSoup, SoupSymmetry};
use crate::life::text::{capitalised, pluralise};

/// The "Hunt" view of the Discover tab, which starts and stops a soup search and lists its results.
#[derive(SystemParam)]
pub struct SoupSearchView<'w, 's> {
    /// The running search, or the last one that was stopped.
    search: Option<Res<'w, ActiveSearch>>,
    grid: Res<'w, Grid>,
    progress: Res<'w, Progress>,
    /// The symmetry that is chosen for the soups of the next search.
    symmetry: Local<'s, Symmetry>,
    thumbnails: Local<'s, ThumbnailCache>,
}

impl SoupSearchView<'_, '_> {
    /// Adds the controls of the soup search, and then a card for each list of its results.
    pub fn show(&mut self, ui: &mut Ui, requests: &mut Requests) {
        let progress = Res::clone(&self.progress);
        let search = self.search.as_ref().map(Res::clone);
        let key = match search.as_deref() {
            Some(search) if search.is_running() => search.key(),
            _ => HuntRecord::key(
                &self.grid.board().rule,
                SoupSymmetry::from_kind(*self.symmetry),
            ),
        };
        let search = search.as_deref().filter(|search| search.key() == key);
        let census = progress.hunts.get(&key);
        card(ui, |ui| {
            add_totals(ui, census, search);
            self.controls(ui, requests);
        });
        let Some(census) = census else {
            return;
        };
        self.object_list(
            ui,
            "Spaceships",
            census,
            |code| code.starts_with("xq"),
            requests,
        );
        self.object_list(
            ui,
            "Oscillators",
            census,
            |code| code.starts_with("xp"),
            requests,
        );
        titled_card(ui, "Longest lives", |ui| {
            for record in &census.longest_lived {
                let generations = pluralise(record.lifespan.into(), "generation");
                soup_row(ui, &record.board, &generations, requests);
            }
        });
        if let Some(search) = search.filter(|search| !search.set_aside.is_empty()) {
            titled_card(ui, "Soups that could not be counted", |ui| {
                for &SetAsideSoup { soup, reason } in &search.set_aside {
                    soup_row(
                        ui,
                        &search.board(soup),
                        &capitalised(&reason.to_string()),
                        requests,
                    );
                }
            });
        }
        let is_other = |code: &str| !code.starts_with("xq") && !code.starts_with("xp");
        self.object_list(ui, "Still lifes", census, is_other, requests);
    }

    /// Adds a card with a row for each of the census's objects whose apgcode passes `is_listed`,
    /// the rarest first. It adds nothing if there are none.
    fn object_list(
        &mut self,
        ui: &mut Ui,
        title: &str,
        census: &HuntRecord,
        is_listed: fn(&str) -> bool,
        requests: &mut Requests,
    ) {
        let mut objects = Vec::from_iter(census.objects.iter().filter(|(code, _)| is_listed(code)));
        if objects.is_empty() {
            return;
        }
        objects.sort_by_key(|(_, object)| object.soups);
        titled_card(
            ui,
            &format!("{title}: {}", pluralise(objects.len() as u128, "kind")),
            |ui| {
                for (apgcode, object) in objects {
                    // There may be thousands of rows, so only those in sight are laid out.
                    let size = vec2(ui.available_width(), ROW_PICTURE_SIDE);
                    if ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
                        let picture = self
                            .thumbnails
                            .get(apgcode, || field_guide::cells_of(apgcode));
                        object_row(ui, (apgcode, object), census.soups, picture, requests);
                    } else {
                        ui.allocate_space(size);
                    }
                }
            },
        );
    }

    /// Adds the button that starts or stops the search. Under a rule that has no census, it offers
    /// to go back to Conway's Life instead.
    fn controls(&mut self, ui: &mut Ui, requests: &mut Requests) {
        if self.search.as_deref().is_some_and(ActiveSearch::is_running) {
            requests.button(ui, icons::STOP, "Stop hunting", SoupSearchCommand::Stop);
        } else if supports_census(&self.grid.board().rule) {
            self.choose_symmetry(ui);
            let start = primary(icons::CROSSHAIR, "Start a hunt");
            requests.control(ui, start, SoupSearchCommand::endless(*self.symmetry));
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

/// Adds the numbers of soups that have been tried and of kinds of object that they left, with the
/// rule and the seed of the latest `search`. Without a `census` it adds an introduction instead.
fn add_totals(ui: &mut Ui, census: Option<&HuntRecord>, search: Option<&ActiveSearch>) {
    let Some(census) = census else {
        ui.label(bold("Hunt for rare objects", 14.5));
        footnote(
            ui,
            "Tries thousands of small random boards, called soups, every second while you play. \
             What they leave is kept, and each hunt adds to the last.",
        );
        return;
    };
    ui.label(bold(
        format!("{} tried", pluralise(census.soups.into(), "soup")),
        18.0,
    ));
    let kinds = pluralise(census.objects.len() as u128, "kind");
    ui.label(match search.map_or(0, |search| search.new_names.len()) {
        0 => format!("{kinds} of object"),
        new => format!("{kinds} of object, {new} new to your field guide"),
    });
    if let Some(SearchPlan { rule, series, .. }) = search.map(ActiveSearch::plan) {
        let origin = format!("{}, seed {}", words::rule(rule), series.seed);
        let symmetry = series.symmetry.name;
        let tooltip =
            format!("Catagolue makes the same soups from this seed, with {rule} and {symmetry}");
        footnote(ui, origin).on_hover_text(tooltip);
    }
}

/// Adds a row for one kind of object that was found among a `sample` of soups. A click plays the
/// first soup that left the object, and highlights the object when the soup has settled.
fn object_row(
    ui: &mut Ui,
    (apgcode, object): (&str, &HuntedObject),
    sample: u64,
    picture: &Thumbnail,
    requests: &mut Requests,
) {
    let (title, soups) = (capitalised(&object.title), object.soups);
    let note = capitalised(&Rarity { soups, sample }.to_string());
    let label = format!("Play the soup of: {title}");
    let row = pictures::clickable_row(ui, &label, false, |ui| {
        object_summary(ui, picture, &title, &note)
    });
    if row
        .on_hover_text("Play the first soup that left it, and point it out at the end")
        .clicked()
    {
        let (board, apgcode) = (object.first.clone(), apgcode.to_owned());
        requests.send(ShowFind { board, apgcode });
    }
}

/// Adds a row to the soup search's results, which shows `text` and plays a soup when it is clicked.
fn soup_row(ui: &mut Ui, soup: &RandomBoard, text: &str, requests: &mut Requests) {
    let row = pictures::clickable_row(ui, &format!("Play the soup: {text}"), false, |ui| {
        ui.weak(icons::PLAY);
        ui.add(Label::new(text).wrap());
    });
    if row.on_hover_text("Play this soup").clicked() {
        requests.send(ReplayBoard(soup.clone()));
    }
}
