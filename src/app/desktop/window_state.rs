//! Tracks whether the window is maximised, fills the screen, or cannot be seen.
//!
//! The player can change each of these with the desktop's own buttons and keys, and Bevy's
//! [`Window`] does not follow. So they are read from winit.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated, WindowMode, WindowOccluded, WindowResized};

use super::window::{HEIGHT, NativeWindow, WIDTH};
use crate::app::common::{LayoutCommand, SettingChange, Settings, UiLayout};
use crate::app::schedule::FrameStep;

/// An estimate of the height, in logical pixels, that a title bar and a taskbar or dock take from
/// the screen. The window system does not report the real figure.
const ROOM_FOR_BARS: u32 = 100;

/// Adds the systems that keep the window's state, the [`Settings`], the [`UiLayout`] and
/// [`WindowHidden`] in agreement.
pub fn plugin(app: &mut App) {
    app.init_resource::<WindowHidden>();
    app.add_systems(
        PreUpdate,
        (
            track_hidden,
            track_full_screen,
            track_maximised.run_if(on_message::<WindowResized>),
            maximise_new_window.run_if(on_message::<WindowCreated>),
        )
            .chain()
            .in_set(FrameStep::ReadInput),
    );
    app.add_systems(
        Update,
        (
            apply_full_screen.run_if(resource_changed::<UiLayout>),
            draw_unless_hidden.run_if(resource_changed::<WindowHidden>),
        )
            .in_set(FrameStep::Render),
    );
}

/// True while the window is minimised, or wholly covered by others.
#[derive(Resource, Default, PartialEq)]
pub struct WindowHidden(pub bool);

/// Updates [`WindowHidden`]. Windows reports only minimising, and macOS covering. Wayland reports
/// neither, but holds back a hidden window's frames by itself.
fn track_hidden(
    window: NativeWindow,
    mut changes: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
    mut hidden: ResMut<WindowHidden>,
) {
    if let Some(change) = changes.read().last() {
        *is_covered = change.occluded;
    }
    let is_minimised = window.with(|window| window.is_minimized()).flatten() == Some(true);
    hidden.set_if_neq(WindowHidden(*is_covered || is_minimised));
}

/// Notices when the desktop puts the window into or out of full screen, as a Mac's green button
/// does. No event announces that, and the last resize may come before it.
fn track_full_screen(
    window: NativeWindow,
    layout: Res<UiLayout>,
    mut was_full_screen: Local<bool>,
    mut commands: Commands,
) {
    let is_full_screen = window
        .with(|window| window.fullscreen())
        .flatten()
        .is_some();
    let has_changed = std::mem::replace(&mut *was_full_screen, is_full_screen) != is_full_screen;
    if has_changed && is_full_screen != layout.full_screen {
        commands.write_message(LayoutCommand::ToggleFullScreen);
    }
}

/// Remembers for the next launch whether the player has maximised the window.
fn track_maximised(
    window: NativeWindow,
    (settings, hidden): (Res<Settings>, Res<WindowHidden>),
    mut commands: Commands,
) {
    window.with(|window| {
        // In each of these cases, the window's size is not the player's choice.
        let is_forced = hidden.0 || window.fullscreen().is_some() || is_screen_too_small(window);
        if !is_forced && window.is_maximized() != settings.maximised {
            commands.write_message(SettingChange::Maximised(!settings.maximised));
        }
    });
}

/// Maximises the newly created window if the player left it so, or if it would not fit otherwise.
fn maximise_new_window(window: NativeWindow, settings: Res<Settings>) {
    window.with(|window| {
        if settings.maximised || is_screen_too_small(window) {
            window.set_maximized(true);
        }
    });
}

/// True if the window's screen has no room for the size at which the window opens.
fn is_screen_too_small(window: &winit::window::Window) -> bool {
    window.current_monitor().is_some_and(|monitor| {
        let screen = monitor.size().to_logical::<u32>(window.scale_factor());
        screen.width < WIDTH || screen.height < HEIGHT + ROOM_FOR_BARS
    })
}

/// Makes the window fill the screen or not, as the [`UiLayout`] says.
fn apply_full_screen(layout: Res<UiLayout>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = if layout.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

/// Switches the camera off while nobody can see its picture.
fn draw_unless_hidden(hidden: Res<WindowHidden>, mut camera: Single<&mut Camera>) {
    camera.is_active = !hidden.0;
}
