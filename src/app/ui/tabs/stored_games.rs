//! The list of stored games, with their pictures.

use std::time::SystemTime;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Label, RichText, Ui};

use crate::app::grid::Grid;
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

impl GameList<'_, '_> {
    /// Adds a row for each game.
    pub fn show(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        if self.stored.all().is_empty() {
            ui.weak("Every game that you draw on is kept here.");
        }
        for game in self.stored.all() {
            let is_in_play = game.ids.contains(&self.grid.game.id());
            ui.horizontal_top(|ui| {
                let picture = pictures::square(ui, PICTURE_SIDE, self.stored.picture(&game.path));
                if ui.is_rect_visible(picture.rect) && self.stored.lacks_picture(&game.path) {
                    outbox.send(StoredGameCommand::Picture(game.path.clone()));
                }
                pictures::caption(ui, |ui| {
                    describe(ui, game, is_in_play);
                    ui.horizontal(|ui| actions(ui, game, is_in_play, &mut self.pending, outbox));
                });
            });
        }
    }
}

fn describe(ui: &mut Ui, game: &StoredGame, is_in_play: bool) {
    ui.add(Label::new(bold(game.name(), BODY)).truncate());
    let when = if is_in_play {
        "in play".to_owned()
    } else {
        time_since(game.modified)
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
    is_in_play: bool,
    pending: &mut Pending,
    outbox: &mut Outbox,
) {
    let path = game.path.clone();
    let item = Item {
        path: &game.path,
        name: &game.summary.name,
        can_go: !is_in_play,
    };
    let decision = pending.show(ui, item, |ui| {
        if !is_in_play && ui.small_button("Resume").clicked() {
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
