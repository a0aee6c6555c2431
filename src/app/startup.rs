//! From the command line to a running window.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_egui::EguiPlugin;

use super::grid::Grid;
use super::jobs::Waker;
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use super::storage::{Folders, Storage};
use super::worker::Worker;
use super::{fonts, game_plugin, pace, render, ui, window};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};

#[derive(Default)]
pub struct Launch {
    pub pattern: Option<Pattern>,
    /// Where the pattern came from, if from a file or a seed.
    pub path: Option<PathBuf>,
    pub seeding: Option<Seeding>,
    pub rule: Option<Rule>,
    pub paused: bool,
    pub speed: Option<f64>,
}

pub fn play(launch: Launch) -> Result<()> {
    let mut app = open_window()?;
    let waker = pace::waker(app.world());
    begin_game(&mut app, launch, Folders::usual(), waker)?;
    app.add_plugins((
        EguiPlugin::default(),
        ui::plugin,
        render::plugin,
        window::plugin,
        pace::plugin,
        fonts::plugin,
    ));
    if app.run().is_error() {
        Err(Error::invalid("the window closed with an error"))
    } else {
        Ok(())
    }
}

fn no_window(cause: &str) -> Error {
    Error::invalid(format!(
        "the window cannot open: {cause}. `lifeboard run` plays in the terminal instead"
    ))
}

fn open_window() -> Result<App> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
    {
        return Err(no_window("there is no display"));
    }
    let graphics =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if bevy::tasks::block_on(graphics.enumerate_adapters(wgpu::Backends::all())).is_empty() {
        return Err(no_window(
            "there is no graphics adapter with a Vulkan, Metal or DirectX 12 driver",
        ));
    }
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window::primary()),
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "rfd=off,sctk_adwaita=off".into(),
            ..default()
        })
        // The loop sleeps when idle, so a frame must be complete when it is drawn.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<PipelinedRenderingPlugin>()
        // Its handler waits for the next frame, which may be a long time coming.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PanicHandlerPlugin>();
    // Bevy reports a display that will not answer only by panicking.
    let (mut app, usual_hook) = (App::new(), panic::take_hook());
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    added
        .map(|()| app)
        .map_err(|panic| match panic.downcast_ref::<String>() {
            Some(message) if message.contains("xkbcommon") => {
                no_window("the library libxkbcommon-x11 is not installed")
            }
            _ => no_window("the display or the graphics adapter does not answer"),
        })
}

/// Adds the game itself, which needs no display.
pub fn begin_game(
    app: &mut App,
    launch: Launch,
    folders: Option<Folders>,
    waker: Waker,
) -> Result<()> {
    let mut notices = Notices::default();
    let (mut storage, stored) = Storage::open(folders, &mut notices);
    storage.offers_resume = launch.pattern.is_none();
    let seeding = launch.seeding.unwrap_or(Seeding {
        seed: fresh_seed(),
        ..stored.seeding
    });
    let (fills_board, rule) = (
        stored.fills_board && launch.seeding.is_none(),
        launch.rule.unwrap_or_default(),
    );
    let mut settings = Settings {
        speed: launch.speed.unwrap_or(stored.speed),
        seeding,
        fills_board,
        ..stored
    }
    .in_range();
    storage.assume_saved(&settings);
    let pattern = match (launch.pattern, launch.path) {
        (Some(pattern), Some(path)) => {
            settings.note_recent(path.clone());
            pattern.named_after(&path)
        }
        (Some(pattern), None) => pattern,
        (None, _) => settings
            .seeding_for(rule)
            .pattern(rule, &Control::default())?,
    };
    pattern
        .warnings
        .iter()
        .for_each(|warning| notices.warn(warning));
    let mut playback = Playback::default();
    if !launch.paused {
        playback.play_from(pattern.board.generation);
    }
    app.insert_resource(Grid::new(Game::new(
        pattern.board,
        pattern.notes,
        settings.history_budget(),
    )));
    app.insert_resource(Worker::spawn(waker.clone()))
        .insert_resource(waker)
        .insert_resource(playback);
    app.insert_resource(settings)
        .insert_resource(storage)
        .insert_resource(notices)
        .add_plugins(game_plugin);
    Ok(())
}
