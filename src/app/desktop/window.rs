//! The window itself: its title, its icon, and files dropped on it.

use std::io::Cursor;

use bevy::ecs::system::{NonSendMarker, SystemParam};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated};
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use crate::app::common::Screen;
use crate::app::files::{FileUse, UseFile};
use crate::app::grid::Grid;
use crate::app::playback::PlayState;
use crate::app::schedule::FrameStep;
use crate::life::game::name_or_default;
use crate::life::text::excerpt;

/// The width of the window when it opens, in logical pixels.
pub const WIDTH: u32 = 1200;
/// The height of the window when it opens, in logical pixels.
pub const HEIGHT: u32 = 750;
/// The most characters of a game's name that the window's title shows.
const MAX_TITLE: usize = 60;
/// The window's icon, as a PNG file in 8-bit RGBA.
const ICON: &[u8] = include_bytes!("../../../assets/icons/lifeboard-128.png");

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

/// Puts the game's name in the window's title, and its generation too unless it is playing. A
/// logic puzzle or a duel hides that game, so the title then leaves it out.
fn set_title(
    grid: Res<Grid>,
    (state, screen): (Res<State<PlayState>>, Res<State<Screen>>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let name = excerpt(name_or_default(&grid.game.notes().name), MAX_TITLE);
    let generation = grid.board().generation;
    let title = match **state {
        _ if matches!(**screen, Screen::Logic | Screen::Duel) => "Lifeboard".to_owned(),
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

/// Decodes the window's icon.
fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(Cursor::new(ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let picture = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, picture.width, picture.height).ok()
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_icon_can_be_decoded() {
        assert!(super::icon().is_some());
    }
}
