//! Lessons and puzzles.
//!
//! Each is played on the real board, as a game of its own. The player's sandbox game is set aside
//! whole meanwhile, undo and all, and comes back when they leave or start another game.

mod exercise;
mod lesson;
mod puzzle;
mod syllabus;

use std::time::Duration;

use bevy::prelude::*;
pub use exercise::Exercise;
pub use lesson::LessonRun;
pub use puzzle::PuzzleRun;
pub use syllabus::{LESSONS, Mark};

use super::background::Alarm;
use super::editing::Tool;
use super::games::{GameCommand, GameSystems, ResumeGame, StartGame};
use super::grid::GridWriter;
use super::layout::{LayoutCommand, Tab};
use super::mode::Mode;
use super::playback::FinishLine;
use super::progress::Progress;
use super::settings::Settings;
use super::stage::Stage;
use crate::life::game::{DEFAULT_BUDGET, Game, NewGame};

const CELEBRATION_TIME: Duration = Duration::from_millis(1600);

/// Answers [`LearnCommand`]s, and runs whichever exercise is open.
pub fn plugin(app: &mut App) {
    app.add_message::<LearnCommand>();
    app.add_plugins((lesson::plugin, puzzle::plugin));
    let another_game_is_asked_for = on_message::<StartGame>.or_eager(on_message::<ResumeGame>);
    app.add_systems(
        PreUpdate,
        (
            answer_offer,
            clear_means_start_over.run_if(in_state(Mode::Lesson)),
            make_way.run_if(another_game_is_asked_for),
            apply_commands,
        )
            .chain()
            .before(GameSystems)
            .in_set(Stage::Switch),
    );
    let has_succeeded =
        on_message::<lesson::LessonFinished>.or_eager(on_message::<puzzle::PuzzleSolved>);
    app.add_systems(
        PostUpdate,
        (
            celebrate.run_if(has_succeeded),
            run_celebration.run_if(resource_exists::<Celebration>),
        ),
    );
}

/// The ways into and out of exercises.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum LearnCommand {
    /// Opens an exercise.
    Start(Exercise),
    /// Opens the present one afresh.
    StartOver,
    /// Goes back to the sandbox game.
    Leave,
    /// Turns down the [`LessonOffer`].
    DeclineOffer,
}

/// While this exists, the first lesson is offered without being asked for.
#[derive(Resource, Debug)]
pub struct LessonOffer;

/// The moment after a success. It exists for as long as that is being celebrated.
#[derive(Resource, Debug, Deref)]
pub struct Celebration(Timer);

fn answer_offer(
    mut requests: MessageReader<LearnCommand>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    if requests
        .read()
        .any(|request| *request != LearnCommand::Leave)
        && !progress.offer_answered
    {
        progress.offer_answered = true;
        commands.remove_resource::<LessonOffer>();
    }
}

fn clear_means_start_over(
    mut requests: MessageReader<GameCommand>,
    mut commands: MessageWriter<LearnCommand>,
) {
    for _ in requests
        .read()
        .filter(|&&request| request == GameCommand::Clear)
    {
        commands.write(LearnCommand::StartOver);
    }
}

/// Another game follows the sandbox game, so that undo leads back to that.
fn make_way(mut commands: MessageWriter<LearnCommand>) {
    commands.write(LearnCommand::Leave);
}

fn apply_commands(
    mut requests: MessageReader<LearnCommand>,
    open: Option<Res<Exercise>>,
    mut grid: GridWriter,
    mut mode: ResMut<NextState<Mode>>,
    mut commands: Commands,
) {
    for request in requests.read() {
        let exercise = match (request, &open) {
            (LearnCommand::Start(exercise), _) => exercise.clone(),
            (LearnCommand::StartOver, Some(open)) => Exercise::clone(open),
            (LearnCommand::Leave, _) => {
                if grid.leave_exercise() {
                    mode.set(Mode::Sandbox);
                    commands.remove_resource::<Exercise>();
                    commands.remove_resource::<FinishLine>();
                }
                continue;
            }
            (LearnCommand::StartOver | LearnCommand::DeclineOffer, _) => continue,
        };
        let start = NewGame::exercise(exercise.first_board(), exercise.title(), exercise.scene());
        grid.begin_exercise(Game::new(start, DEFAULT_BUDGET));
        mode.set(match exercise {
            Exercise::Lesson(_) => Mode::Lesson,
            Exercise::Puzzle(_) => Mode::Puzzle,
        });
        commands.insert_resource(exercise);
        commands.insert_resource(FinishLine(None));
        commands.write_message(LayoutCommand::Show(Tab::Learn));
        // Every exercise begins with a click on a cell, which the other tools would swallow.
        commands.write_message(Tool::Draw);
    }
}

fn celebrate(settings: Res<Settings>, mut alarm: ResMut<Alarm>, mut commands: Commands) {
    if !settings.reduce_motion {
        commands.insert_resource(Celebration(Timer::new(CELEBRATION_TIME, TimerMode::Once)));
    }
    alarm.wake_now();
}

fn run_celebration(
    time: Res<Time>,
    mut celebration: ResMut<Celebration>,
    mut alarm: ResMut<Alarm>,
    mut commands: Commands,
) {
    if celebration.0.tick(time.delta()).is_finished() {
        commands.remove_resource::<Celebration>();
    }
    alarm.wake_now();
}
