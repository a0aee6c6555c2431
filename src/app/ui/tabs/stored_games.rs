//! The list of stored games, with their pictures.

use std::time::SystemTime;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Label, RichText, Ui};

use crate::app::grid::Grid;
use crate::app::learn::LearnCommand;
use crate::app::storage::{StoredGame, StoredGameCommand, StoredGames};
use crate::app::ui::kit::pictures;
use crate::app::ui::kit::renaming::{Decision, Item, Pending};
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::outbox::Outbox;
use crate::life::text::{counted, grouped};

const PICTURE_SIDE: f32 = 60.0;

/// Everything that the list reads.
#[derive(SystemParam)]
pub struct GameList<'w, 's> {
    stored: Res<'w, StoredGames>,
    grid: Res<'w, Grid>,
    pending: Local<'s, Pending>,
}

/// Where a stored game is being played, if anywhere.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    InPlay,
    /// It waits for a lesson or a puzzle to be left.
    SetAside,
    OnDiskOnly,
}

impl Place {
    fn of(stored: &StoredGame, grid: &Grid) -> Self {
        if stored.ids.contains(&grid.game.id()) {
            Self::InPlay
        } else if grid
            .set_aside()
            .is_some_and(|game| stored.ids.contains(&game.id()))
        {
            Self::SetAside
        } else {
            Self::OnDiskOnly
        }
    }
}

impl GameList<'_, '_> {
    /// Adds a row for each game.
    pub fn show(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        if self.stored.all().is_empty() {
            ui.weak("Every game that you draw on is kept here.");
        }
        for game in self.stored.all() {
            let place = Place::of(game, &self.grid);
            ui.horizontal_top(|ui| {
                let picture = pictures::square(ui, PICTURE_SIDE, self.stored.picture(&game.path));
                if ui.is_rect_visible(picture.rect) && self.stored.lacks_picture(&game.path) {
                    outbox.send(StoredGameCommand::Picture(game.path.clone()));
                }
                pictures::caption(ui, |ui| {
                    describe(ui, game, place);
                    ui.horizontal(|ui| actions(ui, game, place, &mut self.pending, outbox));
                });
            });
        }
    }
}

fn describe(ui: &mut Ui, game: &StoredGame, place: Place) {
    ui.add(Label::new(bold(game.name(), BODY)).truncate());
    let when = match place {
        Place::InPlay => "in play".to_owned(),
        Place::SetAside => "set aside".to_owned(),
        Place::OnDiskOnly => time_since(game.modified),
    };
    let facts = format!("Generation {}, {when}", grouped(game.summary.generation));
    let facts = ui.add(Label::new(RichText::new(facts).small().weak()).truncate());
    if !game.summary.edited {
        facts.on_hover_text("You only watched this one, so it will go. Rename it to keep it.");
    }
}

fn actions(
    ui: &mut Ui,
    game: &StoredGame,
    place: Place,
    pending: &mut Pending,
    outbox: &mut Outbox,
) {
    let path = game.path.clone();
    let item = Item {
        path: &game.path,
        name: &game.summary.name,
        can_go: place == Place::OnDiskOnly,
    };
    let decision = pending.show(ui, item, |ui| {
        if place == Place::InPlay || !ui.small_button("Resume").clicked() {
            return;
        }
        // The game that is set aside still has its undo, which its file has not.
        if place == Place::SetAside {
            outbox.send(LearnCommand::Leave);
        } else {
            outbox.send(StoredGameCommand::Resume(path.clone()));
        }
    });
    match decision {
        Some(Decision::Rename(name)) => outbox.send(StoredGameCommand::Rename(path, name)),
        Some(Decision::Delete) => outbox.send(StoredGameCommand::Delete(path)),
        None => {}
    }
}

/// "3 days ago".
fn time_since(then: SystemTime) -> String {
    const UNITS: [(u64, &str); 3] = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];
    let seconds = then.elapsed().unwrap_or_default().as_secs();
    match UNITS.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", counted((seconds / length).into(), unit)),
        None => "just now".to_owned(),
    }
}
