//! Long work that the player asked for, each piece with a progress bar and a way to cancel it.
//!
//! A task is an entity. When its work is done, its result is written as a message for the feature
//! that started it.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use parking_lot::RwLock;

use super::job::{Job, Jobs};
use crate::app::common::{AddRequest, Notice, RedrawRequest};
use crate::app::grid::{GameLeft, Grid};
use crate::app::schedule::FrameStep;
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::game::GameId;

/// The time between frames while a task runs, which is how often its progress bar moves.
const PROGRESS_FRAME: Duration = Duration::from_millis(100);

/// Adds the systems that deliver the results of [`Task`]s and cancel them. The
/// [`Waker`](super::Waker) that they need is inserted at launch.
pub fn plugin(app: &mut App) {
    app.init_resource::<FileWrites>()
        .add_request::<CancelTask>();
    app.add_systems(PreUpdate, poll_tasks.in_set(FrameStep::CollectResults));
    app.add_systems(PreUpdate, cancel_tasks.in_set(FrameStep::HandleRequests));
    app.add_systems(
        PreUpdate,
        cancel_tasks_of_left_games.in_set(FrameStep::React),
    );
    app.add_systems(
        Last,
        request_progress_frames
            .run_if(any_with_component::<Task>)
            .in_set(FrameStep::RequestFrames),
    );
}

/// What a background task is for, which decides what may cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// Making or opening the next game.
    NewGame,
    /// Reading or making cells to put on the board.
    Edit,
    /// Working out what a pattern is.
    Identify,
    /// Looking for the birth of an object.
    Birth,
    /// Looking for a parent of the board.
    Parent,
    /// Writing a file. Only its own Cancel button stops that, and the program waits for it.
    Write,
}

/// A closure that hands a finished background task's result to the app, by writing it as a message
/// of whatever type the task gives.
type Delivery = Box<dyn FnOnce(&mut Commands) + Send>;

/// A piece of background work that the player asked for, and can watch and cancel. Despawning its
/// entity cancels the work, except that the writing of a file is waited for.
#[derive(Component)]
pub struct Task {
    /// The text beside the progress bar.
    pub label: &'static str,
    /// What the task is for.
    pub kind: TaskKind,
    /// When the task began, by `Time<Real>`.
    pub started_at: Duration,
    /// The game that was in play when the task began. Leaving that game cancels the task, unless it
    /// writes a file.
    game: GameId,
    job: Job<Delivery>,
}

impl Task {
    /// Returns the share of the task's work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.job.control.fraction_done()
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        // A task that is still writing is dropped only when the program ends.
        if self.kind == TaskKind::Write
            && let Some(Err(error)) = self.job.wait()
        {
            error!("{error}");
        }
    }
}

/// A handle with which another thread can wait for the [`TaskKind::Write`] tasks. The work of each
/// such task holds a shared lock, so the exclusive lock is free only when none is running.
#[derive(Resource, Clone, Default)]
pub struct FileWrites(Arc<RwLock<()>>);

impl FileWrites {
    /// Blocks until no task is writing a file.
    #[cfg(any(windows, test))]
    pub fn wait(&self) {
        drop(self.0.write());
    }
}

/// A request to stop the [`Task`] on this entity.
#[derive(Message, Clone, Copy, Debug)]
pub struct CancelTask(pub Entity);

/// A system parameter that starts background [`Task`]s for the game in play.
#[derive(SystemParam)]
pub struct Tasks<'w, 's> {
    commands: Commands<'w, 's>,
    running: Query<'w, 's, (Entity, &'static Task)>,
    grid: Res<'w, Grid>,
    time: Res<'w, Time<Real>>,
    jobs: Jobs<'w>,
    file_writes: Res<'w, FileWrites>,
}

impl Tasks<'_, '_> {
    /// Stops every task of this kind, without telling the player.
    pub fn cancel_all(&mut self, kind: TaskKind) {
        for (entity, task) in &self.running {
            if task.kind == kind {
                self.commands.entity(entity).try_despawn();
            }
        }
    }

    /// Starts `work` as a background task with a progress bar that says `label`. Any running task
    /// of the same kind is cancelled, unless that kind is [`TaskKind::Write`]. The result is
    /// written as a message, and an error is shown to the player.
    pub fn start<M: Message>(
        &mut self,
        kind: TaskKind,
        label: &'static str,
        work: impl FnOnce(&Control) -> Result<M> + Send + 'static,
    ) {
        if kind != TaskKind::Write {
            self.cancel_all(kind);
        }
        let file_writes = (kind == TaskKind::Write).then(|| self.file_writes.clone());
        let job = self.jobs.start_long(move |control| {
            let _writing = file_writes.as_ref().map(|writes| writes.0.read());
            let result = work(control)?;
            let delivery: Delivery = Box::new(|commands| {
                commands.write_message(result);
            });
            Ok(delivery)
        });
        self.commands.spawn(Task {
            label,
            kind,
            started_at: self.time.elapsed(),
            game: self.grid.game.id(),
            job,
        });
    }
}

/// Despawns each task that has finished, and writes its result as a message or its error as a
/// notice.
fn poll_tasks(mut commands: Commands, mut tasks: Query<(Entity, &mut Task)>) {
    for (entity, mut task) in &mut tasks {
        let Some(outcome) = task.job.poll() else {
            continue;
        };
        commands.entity(entity).despawn();
        match outcome {
            Ok(deliver) => deliver(&mut commands),
            Err(Error::Cancelled) => {
                let text = format!("{} was cancelled, and no file was changed", task.label);
                commands.write_message(Notice::info(text));
            }
            Err(error) => {
                commands.write_message(Notice::error(&error));
            }
        }
    }
}

/// Stops the task that each [`CancelTask`] request names.
fn cancel_tasks(
    mut requests: MessageReader<CancelTask>,
    tasks: Query<&Task>,
    mut commands: Commands,
) {
    for &CancelTask(entity) in requests.read() {
        match tasks.get(entity) {
            // The file may have been written already, so the task stays until it reports how it
            // ended.
            Ok(task) if task.kind == TaskKind::Write => task.job.control.cancel(),
            Ok(_) => commands.entity(entity).try_despawn(),
            Err(_) => {}
        }
    }
}

/// Stops the tasks that were started for a game that is no longer in play, except those that write
/// a file.
fn cancel_tasks_of_left_games(
    mut left: MessageReader<GameLeft>,
    tasks: Query<(Entity, &Task)>,
    mut commands: Commands,
) {
    for game in left.read() {
        for (entity, task) in &tasks {
            if task.game == game.id && task.kind != TaskKind::Write {
                commands.entity(entity).try_despawn();
            }
        }
    }
}

/// Asks for a few frames a second while a task runs, so that its progress bar moves.
fn request_progress_frames(redraw: Res<RedrawRequest>) {
    redraw.request_within(PROGRESS_FRAME);
}
