//! The window itself: its title, its icon, and files dropped on it.

use bevy::ecs::system::{NonSendMarker, SystemParam};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated};
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use crate::app::files::{FileUse, UseFile};
use crate::app::grid::Grid;
use crate::app::playback::PlayState;
use crate::app::schedule::FrameStep;
use crate::life::picture::{Theme, ink};
use crate::life::text::excerpt;

/// The width of the window when it opens, in logical pixels.
pub const WIDTH: u32 = 1200;
/// The height of the window when it opens, in logical pixels.
pub const HEIGHT: u32 = 750;
/// The most characters of a game's name that the window's title shows.
const MAX_TITLE: usize = 60;

/// Adds the systems that set the window's icon and title, and open files that are dropped on it.
pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped_files.in_set(FrameStep::ReadInput));
    app.add_systems(
        Update,
        (set_icon.run_if(on_message::<WindowCreated>), set_title).in_set(FrameStep::Render),
    );
}

/// A system parameter that reaches winit's window, for what Bevy's [`Window`] does not offer.
#[derive(SystemParam)]
pub struct NativeWindow<'w, 's> {
    entity: Single<'w, 's, Entity, With<PrimaryWindow>>,
    /// Keeps the system on the main thread, which owns winit's windows.
    _main_thread: NonSendMarker,
}

impl NativeWindow<'_, '_> {
    /// Calls `action` with winit's window, unless that has not been created yet.
    pub fn with<T>(&self, action: impl FnOnce(&winit::window::Window) -> T) -> Option<T> {
        WINIT_WINDOWS.with_borrow(|windows| Some(action(windows.get_window(*self.entity)?)))
    }
}

/// Returns the title, size and least size with which the window opens.
pub fn primary_window() -> Window {
    Window {
        title: "Lifeboard".into(),
        name: Some("lifeboard".into()),
        resolution: (WIDTH, HEIGHT).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    }
}

/// Puts the game's name in the window's title, and its generation too unless it is playing.
fn set_title(
    grid: Res<Grid>,
    state: Res<State<PlayState>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let name = &grid.game.notes().name;
    let name = excerpt(if name.is_empty() { "Your board" } else { name }, MAX_TITLE);
    let generation = grid.board().generation;
    let title = match **state {
        PlayState::Playing => format!("{name} - Lifeboard"),
        _ => format!("{name} - generation {generation} - Lifeboard"),
    };
    if window.title != title {
        window.title = title;
    }
}

/// Gives the newly created window its icon.
fn set_icon(window: NativeWindow) {
    window.with(|window| window.set_window_icon(icon()));
}

/// Draws the window's icon, which is a glider. Its lengths are in pixels.
fn icon() -> Option<Icon> {
    const SIDE: usize = 64;
    const BORDER: usize = 6;
    const TILE: usize = 16;
    const PITCH: usize = 18;
    const GLIDER: [(usize, usize); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let palette = Theme::Dark.palette();
    let opaque = |ink: u8| {
        let [red, green, blue] = palette[usize::from(ink)];
        [red, green, blue, u8::MAX]
    };
    let mut pixels = vec![opaque(ink::DEAD); SIDE * SIDE];
    for (column, row) in GLIDER {
        for y in 0..TILE {
            let first = (BORDER + row * PITCH + y) * SIDE + BORDER + column * PITCH;
            pixels[first..first + TILE].fill(opaque(ink::ALIVE));
        }
    }
    Icon::from_rgba(pixels.into_flattened(), SIDE as u32, SIDE as u32).ok()
}

/// Asks for each file that the player drops on the window to be opened.
fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut files: MessageWriter<UseFile>,
) {
    for dropped in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = dropped {
            files.write(UseFile(FileUse::Open, path_buf.clone()));
        }
    }
}
