//! Random boards.

use std::time::Duration;

use bevy::prelude::*;

use super::games::StartGame;
use super::grid::Grid;
use super::notices::Notice;
use super::settings::{Setting, Settings};
use super::stage::Stage;
use super::tasks::{Purpose, Tasks};
use crate::life::analysis::longest_lived;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};
use crate::life::text::counted;

/// The search for a long life stops at whichever of these two limits comes first.
const SEEDS_TRIED: u64 = 5000;
const SEARCH_TIME: Duration = Duration::from_secs(6);

/// Answers [`SeedingCommand`]s.
pub fn plugin(app: &mut App) {
    app.add_message::<SeedingCommand>();
    app.add_message::<Seeded>();
    app.add_systems(
        PreUpdate,
        (seed_board, play_seeded_board).in_set(Stage::Request),
    );
}

/// Asks for a random board of the size, density and symmetry in the settings.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SeedingCommand {
    /// From a new seed.
    NewBoard,
    /// From this seed.
    UseSeed(u64),
    /// From whichever of many seeds lasts longest.
    FindLongLived,
}

/// A random board is ready.
#[derive(Message)]
struct Seeded {
    seed: u64,
    pattern: Pattern,
    /// What to tell the player about it.
    remark: Option<String>,
}

fn seed_board(
    mut commands: MessageReader<SeedingCommand>,
    settings: Res<Settings>,
    grid: Res<Grid>,
    mut tasks: Tasks,
) {
    for &command in commands.read() {
        let rule = grid.board().rule;
        let seed = match command {
            SeedingCommand::UseSeed(seed) => seed,
            SeedingCommand::NewBoard | SeedingCommand::FindLongLived => fresh_seed(),
        };
        let seeding = Seeding {
            seed,
            ..settings.seeding_for(rule)
        };
        if command == SeedingCommand::FindLongLived {
            let search = move |control: &Control| find_long_lived(seeding, rule, control);
            tasks.start(Purpose::NewGame, "Trying seeds", search);
        } else {
            tasks.start(Purpose::NewGame, "Seeding", move |control| {
                let pattern = seeding.pattern(rule, control)?;
                Ok(Seeded {
                    seed,
                    pattern,
                    remark: None,
                })
            });
        }
    }
}

fn find_long_lived(first: Seeding, rule: Rule, control: &Control) -> Result<Seeded> {
    let config = EngineConfig::default();
    let (best, lifespan) = longest_lived(first, rule, SEEDS_TRIED, SEARCH_TIME, config, control)?;
    let lifespan = counted(lifespan.into(), "generation");
    let remark = format!("Seed {} lasts {lifespan}.", best.seed);
    let mut pattern = best.pattern(rule, control)?;
    pattern.notes.comment(&remark);
    Ok(Seeded {
        seed: best.seed,
        pattern,
        remark: Some(remark),
    })
}

fn play_seeded_board(
    mut boards: MessageReader<Seeded>,
    mut starts: MessageWriter<StartGame>,
    mut settings: MessageWriter<Setting>,
    mut notices: MessageWriter<Notice>,
) {
    for board in boards.read() {
        starts.write(StartGame::new(board.pattern.clone(), true));
        settings.write(Setting::Seed(board.seed));
        notices.write_batch(board.remark.iter().map(Notice::news));
    }
}
