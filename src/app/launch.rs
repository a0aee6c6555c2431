//! From what the command line asked for to a game in an `App`. Nothing here needs a display.

use std::path::PathBuf;

use bevy::prelude::*;

use super::background::{Alarm, Waker};
use super::grid::{GameStarted, Grid};
use super::notices::Notice;
use super::playback::Speed;
use super::settings::Settings;
use super::storage::{Folders, ResumeOffer, read_settings};
use super::{
    camera, editing, expansion, explore, files, following, games, grid, input, layout, notices,
    playback, seeding, settings, simulation, stage, storage, tasks,
};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::game::{Game, Opened};
use crate::life::pattern::Notes;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};

/// What the command line asked for. None of it becomes a setting.
#[derive(Default)]
pub struct Launch {
    /// What to play. Without it, the game starts on a random board and offers the last game.
    pub source: Option<Opened>,
    /// The file that `source` came from, if any.
    pub path: Option<PathBuf>,
    /// The random board that `source` is, if it is one.
    pub seeding: Option<Seeding>,
    /// The rule for the random board, when there is no `source`.
    pub rule: Option<Rule>,
    /// Whether to start paused.
    pub paused: bool,
    /// Generations a second.
    pub speed: Option<f64>,
}

/// Adds the game and all its features, apart from rendering and the interface.
pub fn add_game(app: &mut App, launch: Launch, folders: Folders, waker: Waker) -> Result<()> {
    let mut notices = Vec::new();
    let stored = read_settings(&folders).unwrap_or_else(|error| {
        notices.push(Notice::error(&error));
        Settings::default()
    });
    let settings = launch.settings(stored);
    if launch.source.is_none() {
        app.insert_resource(ResumeOffer);
    }
    let (game, started) = launch.first_game(&settings, &mut notices)?;

    app.insert_resource(Grid { game });
    app.insert_resource(Speed::new(launch.speed.unwrap_or(settings.speed)));
    app.insert_resource(settings);
    app.insert_resource(folders);
    app.insert_resource(waker);
    app.add_plugins(features);

    let world = app.world_mut();
    world.write_message(started);
    world.write_message_batch(notices);
    world.write_message_batch(launch.path.map(settings::Setting::RecentFile));
    Ok(())
}

fn features(app: &mut App) {
    app.init_resource::<Alarm>();
    app.add_plugins((
        stage::plugin,
        grid::plugin,
        simulation::plugin,
        expansion::plugin,
    ));
    app.add_plugins((
        playback::plugin,
        games::plugin,
        seeding::plugin,
        editing::plugin,
    ));
    app.add_plugins((camera::plugin, following::plugin, explore::plugin));
    app.add_plugins((files::plugin, storage::plugin, settings::plugin));
    app.add_plugins((
        input::plugin,
        layout::plugin,
        notices::plugin,
        tasks::plugin,
    ));
}

impl Launch {
    /// The stored settings, with this launch's random board in place of theirs.
    fn settings(&self, mut settings: Settings) -> Settings {
        settings.seeding.seed = fresh_seed();
        if let Some(seeding) = self.seeding {
            settings.seeding = seeding;
            settings.fills_board = false;
        }
        settings.bring_into_range();
        settings
    }

    fn first_game(
        &self,
        settings: &Settings,
        notices: &mut Vec<Notice>,
    ) -> Result<(Game, GameStarted)> {
        let budget = settings.history_budget();
        let mut started = GameStarted {
            play: !self.paused,
            file: None,
        };
        let mut pattern = match &self.source {
            Some(Opened::Game(saved)) => {
                let mut game = Game::new(Board::default(), Notes::default(), budget);
                game.resume(saved.clone());
                game.forget_undo();
                started.file = self.path.clone();
                return Ok((game, started));
            }
            Some(Opened::Pattern(pattern)) => pattern.clone(),
            None => {
                let rule = self.rule.unwrap_or_default();
                settings
                    .seeding_for(rule)
                    .pattern(rule, &Control::default())?
            }
        };
        if let Some(path) = &self.path {
            pattern = pattern.named_after(path);
        }
        notices.extend(pattern.warnings.iter().map(Notice::problem));
        Ok((Game::new(pattern.board, pattern.notes, budget), started))
    }
}
