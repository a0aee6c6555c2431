//! Whatever needs a real display: the window, its frames, its fonts, the clipboard and signals.
//!
//! [`play`] opens the window and adds the game to it. [`graphics`] chooses the graphics device, and
//! [`device_loss`] replaces it if it fails. [`pace`] lets the window sleep between frames, and
//! [`clock`] keeps the time right when it wakes. [`egui_bridge`] connects the interface to the
//! window, and [`screen_reader`] to a screen reader.
//! [`executor`] comes last in the list of plugins, because it changes all their schedules.

mod clipboard;
mod clock;
#[cfg(windows)]
mod console;
mod device_loss;
mod double_click;
mod egui_bridge;
mod executor;
mod fonts;
mod graphics;
mod modifiers;
#[cfg(target_os = "linux")]
mod opengl;
mod pace;
mod screen_reader;
#[cfg(windows)]
mod session_end;
mod signals;
mod window;
mod window_state;

use std::panic;

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
#[cfg(windows)]
pub use console::close_own_console;
use rfd::{MessageDialog, MessageLevel};

use super::common::SeedSource;
use super::jobs::catch_panic;
use super::launch::{Launch, add_game};
use super::storage::Folders;
use super::{render, ui};
use crate::life::error::{Error, Result};
use crate::life::text::{capitalised, printable};

/// Opens the window and plays until it is closed. A panic in a frame ends the game with an error,
/// after it has been saved.
pub fn play(launch: Launch) -> Result<()> {
    catch_panic(|| run_window(launch))
}

/// Shows the text of an error in one of the desktop's own message boxes, and waits until that is
/// closed.
pub fn show_message_box(error: &str) {
    MessageDialog::new()
        .set_level(MessageLevel::Error)
        .set_title("Lifeboard")
        .set_description(capitalised(&printable(error)))
        .show();
}

/// Opens the window, adds the game to it, and runs frames until it is closed.
fn run_window(launch: Launch) -> Result<()> {
    let mut app = open_window()?;
    let waker = pace::waker(app.world());
    let seeds = SeedSource::new(rand::random());
    add_game(&mut app, launch, Folders::of_this_system(), waker, seeds)?;
    app.add_plugins((
        render::plugin,
        render::material::plugin,
        egui_bridge::plugin,
        ui::plugin,
    ));
    app.add_plugins((
        device_loss::plugin,
        window::plugin,
        window_state::plugin,
        pace::plugin,
        clock::plugin,
        modifiers::plugin,
        fonts::plugin,
        screen_reader::plugin,
        clipboard::plugin,
        signals::plugin,
        executor::plugin,
    ));
    match app.run() {
        AppExit::Success => Ok(()),
        device_loss::DEVICE_KEEPS_FAILING => Err(Error::invalid(
            "the graphics driver keeps failing, so the game has to close. The next launch offers \
             your game again.",
        )),
        AppExit::Error(_) => Err(Error::invalid("the window closed with an error")),
    }
}

/// Creates an [`App`] with Bevy's window and renderer. Fails with advice for the user if there is
/// no display or no graphics driver.
fn open_window() -> Result<App> {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window::primary_window()),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "sctk_adwaita=off".into(),
            ..default()
        })
        .add_before::<RenderPlugin>(graphics::add_render_plugin)
        .disable::<RenderPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        // Bevy's handler for Ctrl+C does not wake a sleeping window, so `signals` installs another.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>();

    // Bevy reports a missing display or driver only by panicking.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = catch_panic(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        Ok(app)
    });
    panic::set_hook(usual_hook);
    opened.map_err(|error| match error {
        Error::Panicked(cause) => Error::invalid(format!(
            "the window cannot open. It needs a display, and a Vulkan, OpenGL, Metal or \
             DirectX 12 driver; `lifeboard run` plays in the terminal instead. \
             The cause was: {cause}"
        )),
        other => other,
    })
}
