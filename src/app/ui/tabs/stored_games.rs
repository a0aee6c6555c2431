//! The list of stored games, with their pictures.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Label, RichText, Ui};

use crate::app::grid::Grid;
use crate::app::storage::{StoredGame, StoredGameCommand, StoredGames};
use crate::app::ui::kit::pictures;
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::kit::widgets::{entered, field, from_right};
use crate::app::ui::outbox::Outbox;
use crate::life::text::{counted, grouped};

const PICTURE_SIDE: f32 = 60.0;

/// What the player is in the middle of doing to one game.
#[derive(Default)]
pub enum Pending {
    #[default]
    Nothing,
    Renaming {
        path: PathBuf,
        name: String,
    },
    Deleting(PathBuf),
}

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
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let own_path = game.path.clone();
    match pending {
        Pending::Renaming { path, name } if *path == own_path => {
            let field = ui.add(field(name).hint_text("Name"));
            if entered(ui, &field) {
                outbox.send(StoredGameCommand::Rename(own_path, name.clone()));
            }
            if field.lost_focus() {
                *pending = Pending::Nothing;
            } else {
                field.request_focus();
            }
        }
        Pending::Deleting(path) if *path == own_path => {
            // "Keep it" takes the place of "Delete", so that a double click deletes nothing.
            let delete = ui.small_button("Delete for good");
            let keep = from_right(ui, |ui| ui.small_button("Keep it"));
            if delete.clicked() {
                outbox.send(StoredGameCommand::Delete(own_path));
            }
            if keep.clicked() || delete.clicked() {
                *pending = Pending::Nothing;
            }
        }
        _ => {
            if !is_in_play && ui.small_button("Resume").clicked() {
                outbox.send(StoredGameCommand::Resume(own_path.clone()));
            }
            if ui.small_button("Rename").clicked() {
                let name = game.summary.name.clone();
                *pending = Pending::Renaming {
                    path: own_path.clone(),
                    name,
                };
            }
            if !is_in_play && ui.small_button("Delete").clicked() {
                *pending = Pending::Deleting(own_path);
            }
        }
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
