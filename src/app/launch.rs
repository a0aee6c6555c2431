//! Builds the game in an [`App`], from what the command line asked for and what the player has
//! stored. Nothing here needs a display, so the tests start the game in the same way.

use std::path::PathBuf;

use bevy::prelude::*;

use super::common::{self, Edge, Notice, RuleSearchPath, SeedSource, SettingChange, Settings};
use super::grid::{self, GameStarted, Grid, StartKind};
use super::jobs::{self, Waker};
use super::learn::{self, Exercise, LearnCommand, LessonOffer, PuzzleOffer};
use super::new_game::{self, BoardSpec, StartGame};
use super::playback::{self, Speed};
use super::progress::{self, Progress};
use super::storage::{self, Folders, ResumeOffer, read_progress, read_settings};
use super::{
    building, camera, duel, editing, effects, expansion, explore, files, input, logic, puzzles,
    render, schedule, simulation,
};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::game::{Game, GameOrPattern};
use crate::life::pattern::seeding::Seeding;
use crate::life::puzzle::Puzzle;
use crate::life::rule::{Rule, RuleFolders};

/// The command line's options for opening the window. They apply to this launch only, and are not
/// stored as settings.
#[derive(Default)]
pub struct Launch {
    /// The game or pattern to play. Without one, the window opens on a random board and offers to
    /// resume the last game.
    pub source: Option<GameOrPattern>,
    /// A puzzle to open at once.
    pub puzzle: Option<Puzzle>,
    /// The file that `source` came from, if any.
    pub path: Option<PathBuf>,
    /// The size, density and seed from which `source` was made, if it is a random board.
    pub seeding: Option<Seeding>,
    /// The rule for the random board, when there is no `source`.
    pub rule: Option<Rule>,
    /// The folders to search for rule files, besides those of collections.
    pub rule_folders: RuleFolders,
    /// True if the game should start paused.
    pub paused: bool,
    /// The speed in generations a second, in place of the stored setting.
    pub speed: Option<f64>,
    /// The reason why the file that was asked for did not open, which the window is to show.
    pub problem: Option<Error>,
}

/// Reads the stored settings and progress, makes the first game, and adds it to `app` with every
/// feature except drawing and the interface.
pub fn add_game(
    app: &mut App,
    launch: Launch,
    folders: Folders,
    waker: Waker,
    mut seeds: SeedSource,
) -> Result<()> {
    let mut notices = Vec::from_iter(launch.problem.as_ref().map(Notice::error));
    let settings = read_settings(&folders).unwrap_or_else(|error| {
        notices.push(Notice::error(&error));
        Settings::default()
    });
    let progress = read_progress(&folders).unwrap_or_else(|error| {
        notices.push(Notice::error(&error));
        Progress::default()
    });
    let spec = launch.board_spec(&settings, &mut seeds);
    if launch.source.is_none() && launch.puzzle.is_none() {
        app.insert_resource(ResumeOffer);
        if !progress.offer_answered {
            app.insert_resource(LessonOffer);
        }
        if progress.has_visited || progress.offer_answered {
            app.insert_resource(PuzzleOffer);
        }
    }
    let (game, kind) = launch.first_game(&settings, &spec, &mut notices)?;

    app.insert_resource(Grid::new(game));
    app.insert_resource(
        launch
            .speed
            .map_or(Speed::at_launch(settings.speed), Speed::new),
    );
    app.insert_resource(settings);
    app.insert_resource(spec);
    app.insert_resource(progress);
    app.insert_resource(folders);
    app.insert_resource(RuleSearchPath::new(launch.rule_folders));
    app.insert_resource(waker);
    app.insert_resource(seeds);
    app.add_plugins(add_features);

    let world = app.world_mut();
    world.write_message(GameStarted {
        play: !launch.paused,
        kind,
    });
    world.write_message_batch(notices);
    if let Some(puzzle) = launch.puzzle {
        world.write_message(LearnCommand::Start(Exercise::Puzzle(puzzle.into())));
    }
    world.write_message_batch(launch.path.map(SettingChange::RecentFile));
    Ok(())
}

/// Adds the plugin of every feature that needs no display. Their order here does not matter,
/// because [`schedule`] orders their systems.
fn add_features(app: &mut App) {
    // The core.
    app.add_plugins((
        schedule::plugin,
        grid::plugin,
        simulation::plugin,
        expansion::plugin,
        render::inputs::plugin,
    ));
    // The sandbox.
    app.add_plugins((
        playback::plugin,
        new_game::plugin,
        camera::plugin,
        editing::plugin,
        explore::plugin,
        building::plugin,
        effects::plugin,
    ));
    // The games.
    app.add_plugins((
        learn::plugin,
        puzzles::plugin,
        logic::plugin,
        duel::plugin,
        progress::plugin,
    ));
    // The services that the features share.
    app.add_plugins((
        common::plugin,
        files::plugin,
        storage::plugin,
        jobs::plugin,
        input::plugin,
    ));
}

impl Launch {
    /// Returns the description of the next board: the stored settings, overridden by whatever the
    /// command line says about the board.
    fn board_spec(&self, settings: &Settings, seeds: &mut SeedSource) -> BoardSpec {
        let mut spec = BoardSpec::from_settings(settings, seeds);
        if let Some(seeding) = self.seeding {
            spec.seeding = seeding;
        }
        if self.seeding.is_some() || self.rule.is_some() {
            spec.edge = Edge::Grows;
            spec.adopt_topology(self.rule.as_ref().unwrap_or(&Rule::LIFE).topology);
        }
        spec
    }

    /// Makes the game that the window opens on: the launch's `source`, or else a random board made
    /// to `spec`. Any warnings about its pattern are added to `notices`.
    fn first_game(
        &self,
        settings: &Settings,
        spec: &BoardSpec,
        notices: &mut Vec<Notice>,
    ) -> Result<(Game, StartKind)> {
        let budget = settings.history_budget();
        let start = match &self.source {
            Some(GameOrPattern::Game(saved)) => {
                let kind = self.path.clone().map(StartKind::Stored);
                return Ok((Game::from_saved(saved, budget), kind.unwrap_or_default()));
            }
            Some(GameOrPattern::Pattern(pattern)) => match (self.seeding, &self.path) {
                (Some(seeding), _) => StartGame::random(pattern.clone(), seeding),
                (None, Some(path)) => StartGame::from_file(pattern.clone(), path),
                (None, None) => StartGame::new(pattern.clone(), false),
            },
            None => {
                let rule = self.rule.clone().unwrap_or(spec.rule_for(&Rule::LIFE));
                let pattern = spec.seeding.generate(rule, &Control::default())?;
                StartGame::random(pattern, spec.seeding)
            }
        };
        let (game, mut kind) = start.into_first_game(budget, notices);
        // A speed on the command line overrides one in the pattern's script.
        if let (StartKind::Pattern(script), Some(_)) = (&mut kind, self.speed) {
            script.generations_per_second = None;
        }
        Ok((game, kind))
    }
}
