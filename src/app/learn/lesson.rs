//! Sets a lesson up, and notices when it is done.

use bevy::prelude::*;

use super::exercise::Exercise;
use super::syllabus::{Lesson, LessonAttempt, Mark};
use crate::app::background::Alarm;
use crate::app::editing::{Hand, HandCommand, TakeInHand};
use crate::app::grid::{CellsEdited, Grid};
use crate::app::mode::Mode;
use crate::app::playback::{FinishLine, PlaybackCommand, SpeedCommand};
use crate::app::progress::Progress;
use crate::app::stage::Stage;
use crate::app::why::WhyCommand;
use crate::life::cells::Cells;
use crate::life::game::Game;

/// Keeps the [`LessonRun`] while the mode is [`Mode::Lesson`].
pub fn plugin(app: &mut App) {
    app.add_message::<LessonFinished>();
    app.add_systems(OnEnter(Mode::Lesson), begin);
    app.add_systems(OnExit(Mode::Lesson), end);
    app.add_systems(
        Update,
        (
            put_stamp_down.run_if(on_message::<CellsEdited>),
            hand_over_stamp,
            check.run_if(resource_changed::<Grid>),
        )
            .run_if(in_state(Mode::Lesson))
            .after(Stage::Expand),
    );
}

/// The lesson that is open.
#[derive(Resource)]
pub struct LessonRun {
    /// Which it is.
    pub lesson: &'static Lesson,
    /// The cells that are outlined for the player.
    pub marked: Cells,
    /// How it stands. Once it is done it stays so.
    pub mark: Mark,
}

impl LessonRun {
    /// Whether the lesson keeps its stamp in the player's hand. The task says that they hold it, so
    /// they do until it is on the board.
    pub fn keeps_stamp_in_hand(&self, game: &Game) -> bool {
        self.lesson.hands_over_stamp && !game.is_edited()
    }
}

/// The player has just finished a lesson.
#[derive(Message)]
pub struct LessonFinished;

fn begin(exercise: Res<Exercise>, mut alarm: ResMut<Alarm>, mut commands: Commands) {
    let Exercise::Lesson(lesson) = *exercise else {
        return;
    };
    commands.insert_resource(LessonRun {
        lesson,
        marked: lesson.marked_cells(),
        mark: Mark::NotYet,
    });
    commands.insert_resource(FinishLine(lesson.plays_until));
    commands.write_message(SpeedCommand::Suggest(lesson.speed));
    commands.write_message(WhyCommand::Set(lesson.asks_why));
    if lesson.plays_until.is_some() {
        commands.write_message(PlaybackCommand::Replay);
    }
    alarm.wake_now();
}

fn end(mut commands: Commands) {
    commands.remove_resource::<LessonRun>();
    commands.write_message(WhyCommand::Set(false));
}

fn hand_over_stamp(
    run: Res<LessonRun>,
    grid: Res<Grid>,
    hand: Res<Hand>,
    mut alarm: ResMut<Alarm>,
    mut offers: MessageWriter<TakeInHand>,
) {
    if run.keeps_stamp_in_hand(&grid.game) && hand.held().is_none() {
        offers.write(TakeInHand(run.lesson.stamp().into()));
        alarm.wake_now();
    }
}

/// One stamp is all that a lesson needs.
fn put_stamp_down(mut hand: MessageWriter<HandCommand>) {
    hand.write(HandCommand::Drop);
}

fn check(
    grid: Res<Grid>,
    mut run: ResMut<LessonRun>,
    mut progress: ResMut<Progress>,
    mut finished: MessageWriter<LessonFinished>,
) {
    if run.mark == Mark::Done {
        return;
    }
    let attempt = LessonAttempt {
        game: &grid.game,
        growth: grid.game.area().height() - grid.game.area_before_growth().height(),
    };
    run.mark = (run.lesson.check)(&attempt);
    if run.mark == Mark::Done {
        progress.lessons.insert(run.lesson.id.to_owned());
        finished.write(LessonFinished);
    }
}
