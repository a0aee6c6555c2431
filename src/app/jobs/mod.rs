//! All work that is done in the background. Every thread that the window starts is started here.
//!
//! A [`Job`] is one piece of work whose result a feature polls for, and [`Jobs`] starts one. A
//! [`Task`] is a job that the player asked for: [`Tasks`] spawns it as an entity, with a progress
//! bar and a Cancel button, and its result arrives as a message. The simulation and the storage
//! each keep a thread for the whole launch, which they get from [`spawn_thread`].
//!
//! The window sleeps while nothing changes, so whatever finishes on another thread must use the
//! [`Waker`]. Jobs and tasks do that by themselves.

mod job;
mod task;
mod threads;

pub use job::{Job, Jobs};
#[cfg(any(windows, test))]
pub use task::FileWrites;
pub use task::{CancelTask, Task, TaskKind, Tasks, plugin};
pub use threads::{Waker, catch_panic, spawn_thread};
