//! Closes the game on Ctrl+C, SIGTERM or SIGHUP as the window's own button does, so that it is
//! saved.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::app::input::KeyQueue;
use crate::app::jobs::Waker;
use crate::app::schedule::FrameStep;

/// The time after a first signal to quit beyond which another ends the program at once, saved or
/// not. A terminal that closes may send two in quick succession, and means only one.
const FORCE_QUIT_AFTER: Duration = Duration::from_secs(3);
/// The exit status of a program that was interrupted by Ctrl+C, as shells report it.
const INTERRUPTED: i32 = 130;

/// Installs the signal handler, and adds the system that exits in good order after a signal.
pub fn plugin(app: &mut App) {
    let quit = QuitRequest {
        first_sent: Arc::default(),
        waker: app.world().resource::<Waker>().clone(),
    };
    app.insert_resource(quit.clone());
    app.add_systems(Last, exit_if_requested.in_set(FrameStep::Sleep));

    let installed = ctrlc::set_handler(move || {
        let first_sent = quit.first_sent.get();
        if first_sent.is_some_and(|sent| sent.elapsed() > FORCE_QUIT_AFTER) {
            std::process::exit(INTERRUPTED);
        }
        quit.send();
    });
    if let Err(error) = installed {
        error!("the game will not be saved if it is interrupted: {error}");
    }
    #[cfg(windows)]
    super::session_end::install_handlers(app.world().resource(), app.world().resource());
}

/// A handle with which another thread asks the game to save itself and quit.
#[derive(Resource, Clone)]
struct QuitRequest {
    /// The instant of the first request, once there has been one.
    first_sent: Arc<OnceLock<Instant>>,
    waker: Waker,
}

impl QuitRequest {
    /// Asks the game to quit, and wakes the window so that it does.
    fn send(&self) {
        self.first_sent.get_or_init(Instant::now);
        self.waker.wake();
    }
}

/// Ends the app after a [`QuitRequest`], as soon as the keys that were pressed before it have been
/// handled.
fn exit_if_requested(
    quit: Res<QuitRequest>,
    keys: Res<KeyQueue>,
    mut exit: MessageWriter<AppExit>,
) {
    if quit.first_sent.get().is_some() && keys.is_empty() {
        exit.write(AppExit::Success);
    }
}
