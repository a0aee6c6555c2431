//! The line between long work and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::error::{Error, Result};

/// Clones share one cancellation flag and one progress figure.
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Arc<[AtomicU64; 2]>,
}

impl Control {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    /// For a part of the work: cancelled with the whole, but its progress goes unheard.
    pub fn silent(&self) -> Self {
        Self {
            cancelled: self.cancelled.clone(),
            progress: Arc::default(),
        }
    }

    pub fn report(&self, done: u64, total: u64) {
        self.progress[0].store(done, Relaxed);
        self.progress[1].store(total, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let [done, total] = [0, 1].map(|index| self.progress[index].load(Relaxed));
        (done as f64 / total.max(1) as f64).min(1.0) as f32
    }
}
