//! Work that is done off the frame.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use bevy::prelude::*;

use super::Stage;
use super::action::Action;
use super::notices::Notices;
use crate::life::control::Control;
use crate::life::error::{Error, Result};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tasks>()
        .add_systems(PreUpdate, finish_tasks.in_set(Stage::Collect));
}

/// Wakes the window's loop, which sleeps while nothing happens.
#[derive(Resource, Clone, Default)]
pub struct Waker(pub Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn wake(&self) {
        self.0.iter().for_each(|wake| wake());
    }
}

/// One piece of work on a thread of its own. Dropping it cancels it.
pub struct Job<T> {
    pub control: Control,
    pub started: Instant,
    outcome: Arc<std::sync::Mutex<Option<Result<T>>>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce(&Control) -> Result<T> + Send + 'static) -> Self {
        let mut job = Self {
            control: Control::default(),
            started: Instant::now(),
            outcome: Arc::default(),
            thread: None,
        };
        let (control, outcome, waker) = (job.control.clone(), job.outcome.clone(), waker.clone());
        job.thread = Some(std::thread::spawn(move || {
            let result = work(&control);
            if let Ok(mut outcome) = outcome.lock() {
                *outcome = Some(result);
            }
            waker.wake();
        }));
        job
    }

    /// Gives the outcome once, when there is one.
    pub fn poll(&mut self) -> Option<Result<T>> {
        let has_ended = self.thread.as_ref().is_none_or(JoinHandle::is_finished);
        let outcome = self
            .outcome
            .lock()
            .ok()
            .and_then(|mut outcome| outcome.take());
        outcome
            .or_else(|| has_ended.then(|| Err(Error::invalid("the work stopped without a result"))))
    }

    pub fn wait(&mut self) -> Option<Result<T>> {
        let _a_panic_leaves_no_outcome = self.thread.take()?.join();
        self.poll()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// What a task is for. A new task replaces one of the same purpose, unless it writes a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    NewGame,
    Edit,
    Identify,
    Choose,
    Write,
}

pub struct Task {
    pub id: u64,
    pub label: &'static str,
    pub purpose: Purpose,
    pub job: Job<Vec<Action>>,
}

/// Jobs that the player asked for, each with a progress bar and a way to cancel it.
#[derive(Resource, Default)]
pub struct Tasks {
    pub running: Vec<Task>,
    started: u64,
}

impl Tasks {
    pub fn start(
        &mut self,
        waker: &Waker,
        purpose: Purpose,
        label: &'static str,
        work: impl FnOnce(&Control) -> Result<Vec<Action>> + Send + 'static,
    ) {
        if purpose != Purpose::Write {
            self.cancel(purpose);
        }
        self.started += 1;
        self.running.push(Task {
            id: self.started,
            label,
            purpose,
            job: Job::start(waker, work),
        });
    }

    pub fn cancel(&mut self, purpose: Purpose) {
        self.running.retain(|task| task.purpose != purpose);
    }

    /// Lets files that are being written be finished.
    pub fn finish_writing(&mut self) {
        self.running
            .iter_mut()
            .filter(|task| task.purpose == Purpose::Write)
            .for_each(|task| drop(task.job.wait()));
    }
}

fn finish_tasks(
    mut tasks: ResMut<Tasks>,
    mut notices: ResMut<Notices>,
    mut actions: MessageWriter<Action>,
) {
    notices.expire();
    tasks.running.retain_mut(|task| {
        match task.job.poll() {
            None => return true,
            Some(Ok(results)) => drop(actions.write_batch(results)),
            Some(Err(error)) => notices.fail(&error),
        }
        false
    });
}
