//! Counts the named objects that the player's own random games leave.

use bevy::prelude::*;

use super::explore::Findings;
use super::grid::{Grid, future_changed};
use super::progress::{Progress, RandomBoard};
use super::seeding::{RandomGames, ReplayBoard};
use super::stage::Stage;

/// Adds to [`Progress::finds`] when a random game has ended.
pub fn plugin(app: &mut App) {
    app.init_resource::<NewFinds>()
        .init_resource::<CountedBoards>();
    app.add_systems(
        PreUpdate,
        forget_news.run_if(future_changed()).in_set(Stage::React),
    );
    let has_news = resource_changed::<Grid>.or_eager(resource_changed::<Findings>);
    app.add_systems(
        Update,
        (note_replays, count_finds.run_if(has_news))
            .chain()
            .after(Stage::Survey),
    );
}

/// The names of the objects that the game in play was the first to leave.
#[derive(Resource, Debug, Default, Deref)]
pub struct NewFinds(Vec<&'static str>);

/// The boards whose objects are counted already. Playing one again finds nothing more.
#[derive(Resource, Default)]
struct CountedBoards(Vec<RandomBoard>);

fn note_replays(mut replays: MessageReader<ReplayBoard>, mut counted: ResMut<CountedBoards>) {
    counted
        .0
        .extend(replays.read().map(|replay| replay.0.clone()));
}

fn count_finds(
    grid: Res<Grid>,
    random: Res<RandomGames>,
    findings: Res<Findings>,
    mut counted: ResMut<CountedBoards>,
    mut progress: ResMut<Progress>,
    mut news: ResMut<NewFinds>,
) {
    let Some(census) = findings.survivors(&grid.game) else {
        return;
    };
    let Some(board) = random.board_of(&grid.game) else {
        return;
    };
    if counted.0.contains(&board) {
        return;
    }
    for tally in &census.0 {
        if let Some(name) = tally.species.name
            && progress.add_finds(&tally.species.apgcode, tally.count, &board)
        {
            news.0.push(name);
        }
    }
    // The rarest comes first, since it is the most worth telling.
    news.0.reverse();
    counted.0.push(board);
}

fn forget_news(mut news: ResMut<NewFinds>) {
    news.0.clear();
}
