//! The window itself: its title, icon and size, and files dropped on it.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated, WindowMode};
use bevy::winit::WINIT_WINDOWS;

use super::Stage;
use super::action::{Action, FileUse};
use super::grid::Grid;
use super::layout::Layout;
use super::playback::Playback;
use crate::life::picture::{Theme, ink};
use crate::life::text::excerpt;

const SIZE: (u32, u32) = (1200, 750);
const ICON_SIDE: u32 = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped_files.in_set(Stage::Collect));
    app.add_systems(Update, (dress, describe.in_set(Stage::Render)));
}

pub fn primary() -> Window {
    Window {
        title: "Lifeboard".into(),
        name: Some("lifeboard".into()),
        resolution: SIZE.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    }
}

fn describe(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    grid: Res<Grid>,
    playback: Res<Playback>,
    layout: Res<Layout>,
) {
    let name = Some(excerpt(&grid.game.notes().name, 60)).filter(|name| !name.is_empty());
    let generation = (!playback.playing).then(|| format!("generation {}", grid.board().generation));
    let title = name
        .into_iter()
        .chain(generation)
        .chain(["Lifeboard".to_owned()])
        .collect::<Vec<_>>()
        .join(" - ");
    let mode = if layout.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.title != title || window.mode != mode {
        (window.title, window.mode) = (title, mode);
    }
}

/// Sets the icon, and shrinks a window that its screen is too small for.
fn dress(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for created in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            let Some(window) = windows.get_window(created.window) else {
                return;
            };
            window
                .set_window_icon(winit::window::Icon::from_rgba(icon(), ICON_SIDE, ICON_SIDE).ok());
            let size = window.inner_size();
            if window
                .current_monitor()
                .map(|monitor| monitor.size())
                .is_some_and(|screen| screen.width < size.width || screen.height < size.height)
            {
                window.set_maximized(true);
            }
        });
    }
}

/// A glider.
fn icon() -> Vec<u8> {
    let palette = Theme::Dark.palette();
    let pixel = |index: u32| {
        let [x, y] = [index % ICON_SIDE, index / ICON_SIDE].map(|at| at.wrapping_sub(6));
        let alive = x % 18 < 16
            && y % 18 < 16
            && [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(x / 18, y / 18));
        let [red, green, blue] = palette[usize::from(if alive { ink::ALIVE } else { ink::DEAD })];
        [red, green, blue, u8::MAX]
    };
    (0..ICON_SIDE * ICON_SIDE).flat_map(pixel).collect()
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut actions: MessageWriter<Action>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions.write(Action::File(FileUse::Open, path_buf.clone()));
        }
    }
}
