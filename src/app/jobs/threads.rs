//! The threads that work runs on, and how they report back to the window.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;
use itertools::Itertools;

use crate::life::error::{Error, Result};

/// A handle with which another thread asks the sleeping window for a frame.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    /// Makes a waker that calls `wake`, which should post an event to the window's loop.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// Asks for a frame as soon as possible.
    pub fn wake(&self) {
        (self.0)();
    }
}

/// Runs `work` on a new thread. Like [`std::thread::spawn`], it panics if the system has no thread
/// to give.
pub fn spawn_thread(name: &str, work: Box<dyn FnOnce() + Send>) -> JoinHandle<()> {
    let builder = std::thread::Builder::new().name(name.to_owned());
    builder.spawn(work).expect("the system refused a thread")
}

/// Runs `work` on Bevy's task pool if one of the pool's threads is free, and otherwise on a new
/// thread.
///
/// Work never queues. On a machine with few cores the pool has a single thread, and work that is
/// quick on most boards can take seconds on a huge one, which would hold up everything behind it.
pub(super) fn spawn_pooled(work: Box<dyn FnOnce() + Send>) {
    static THREADS_TAKEN: AtomicUsize = AtomicUsize::new(0);
    let pool = AsyncComputeTaskPool::get();
    let take_one = |taken| (taken < pool.thread_num()).then_some(taken + 1);
    if THREADS_TAKEN
        .try_update(Relaxed, Relaxed, take_one)
        .is_err()
    {
        spawn_thread("job", work);
        return;
    }
    let task = pool.spawn(async move {
        work();
        THREADS_TAKEN.fetch_sub(1, Relaxed);
    });
    task.detach();
}

/// Runs the background `work`, and turns a panic into an error that the player can be shown.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let literal = panic.downcast_ref::<&str>().copied();
        let cause = formatted.or(literal).unwrap_or("no cause was given");
        // An error is shown as one line.
        Err(Error::Panicked(cause.split_whitespace().join(" ")))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use bevy::tasks::TaskPool;

    use super::*;

    #[test]
    fn work_that_fills_the_pool_does_not_hold_up_other_work() {
        let count = AsyncComputeTaskPool::get_or_init(TaskPool::new).thread_num() + 1;
        // No piece of work can finish until all of them have begun.
        let all_begun = Arc::new(Barrier::new(count));
        let (sender, finished) = channel();
        for _ in 0..count {
            let (all_begun, sender) = (all_begun.clone(), sender.clone());
            spawn_pooled(Box::new(move || {
                all_begun.wait();
                sender.send(()).ok();
            }));
        }
        assert_eq!(finished.recv_timeout(Duration::from_secs(60)), Ok(()));
    }
}
