//! [`Storage`], the window's end of the channels to the storage thread.
//!
//! The connection also holds the changes that wait for the next autosave, and saves them when it is
//! dropped. Dropping happens even where no last frame does: Cmd+Q on a Mac just clears the world.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use bevy::prelude::*;
use parking_lot::{Mutex, MutexGuard};

use super::thread::{self, StorageReply, StorageRequest, Unsaved};
use crate::app::schedule::FrameStep;

/// Starts the storage thread, and adds the system that turns its replies into messages.
pub fn plugin(app: &mut App) {
    app.init_resource::<Storage>().add_message::<StorageReply>();
    app.add_systems(PreUpdate, collect_replies.in_set(FrameStep::CollectResults));
}

/// A handle for sending requests to the storage thread. Dropping the last clone saves what is
/// unsaved, and waits until that has been written.
#[derive(Resource, Clone)]
pub struct Storage(Arc<Connection>);

impl FromWorld for Storage {
    fn from_world(world: &mut World) -> Self {
        let (requests, request_receiver) = channel();
        let (reply_sender, replies) = channel();
        Self(Arc::new(Connection {
            requests: Some(requests),
            thread: Some(thread::start(world, request_receiver, reply_sender)),
            replies: Mutex::new(replies),
            unsaved: Mutex::default(),
        }))
    }
}

impl Storage {
    /// Queues a request for the storage thread, without waiting for it to be handled.
    pub(super) fn send(&self, request: StorageRequest) {
        self.0.send(request);
    }

    /// Returns a channel that signals when every request sent so far has been handled.
    pub(super) fn ask_for_acknowledgement(&self) -> Receiver<()> {
        let (sender, receiver) = channel();
        self.send(StorageRequest::Acknowledge(sender));
        receiver
    }

    /// Returns the changes that wait for the next save, so that more can be added.
    pub(super) fn unsaved(&self) -> MutexGuard<'_, Unsaved> {
        self.0.unsaved.lock()
    }

    /// Sends the [unsaved](Self::unsaved) changes to the storage thread to be written.
    pub(super) fn save(&self) {
        self.0.save();
    }

    /// Returns a function that saves from any thread, without a frame, and waits until everything
    /// has been written. If the connection is already being dropped, the function returns false
    /// at once, because the drop is then saving.
    #[cfg(any(windows, test))]
    pub fn blocking_saver(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let connection = Arc::downgrade(&self.0);
        move || {
            // This handle is dropped before waiting. If the window closes meanwhile, the window's
            // handle is then the last one, and dropping it waits for the storage thread too.
            let written = connection.upgrade().map(Self).map(|storage| {
                storage.save();
                storage.ask_for_acknowledgement()
            });
            written.is_some_and(|written| written.recv().is_ok())
        }
    }
}

/// The channels to and from the storage thread, and the changes that it has not been sent yet.
struct Connection {
    /// The sender of requests. It and `thread` are `None` only while the connection is being
    /// dropped.
    requests: Option<Sender<StorageRequest>>,
    thread: Option<JoinHandle<()>>,
    replies: Mutex<Receiver<StorageReply>>,
    unsaved: Mutex<Unsaved>,
}

impl Connection {
    fn send(&self, request: StorageRequest) {
        if let Some(requests) = &self.requests {
            // The thread catches panics, so it outlives every handle.
            requests.send(request).ok();
        }
    }

    fn save(&self) {
        // The lock is held while sending, so that an older state cannot overtake a newer one.
        let mut unsaved = self.unsaved.lock();
        let changes = std::mem::take(&mut *unsaved);
        self.send(StorageRequest::Save(Box::new(changes)));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.save();
        // Closing the channel ends the thread's loop, once it has handled what is queued.
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// Writes each reply from the storage thread as a message.
fn collect_replies(storage: Res<Storage>, mut messages: MessageWriter<StorageReply>) {
    messages.write_batch(storage.0.replies.lock().try_iter());
}
