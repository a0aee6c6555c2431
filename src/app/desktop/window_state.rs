//! Tracks whether the window is maximised, fills the screen, or cannot be seen.
//!
//! The player can change each of these with the desktop's own buttons and keys, and Bevy's
//! [`Window`] does not follow. So they are read from winit.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated, WindowMode, WindowOccluded, WindowResized};

use super::window::NativeWindow;
use crate::app::common::{LayoutCommand, SettingChange, Settings, UiLayout};
use crate::app::schedule::FrameStep;

/// An estimate of the height, in logical pixels, that a title bar and a taskbar or dock take from
/// the screen. The window system does not report the real figure.
const ROOM_FOR_BARS: f64 = 100.0;

/// Adds the systems that keep the window's state, the [`Settings`], the [`UiLayout`] and
/// [`WindowHidden`] in agreement.
pub fn plugin(app: &mut App) {
    app.init_resource::<WindowHidden>();
    app.add_systems(
        PreUpdate,
        (
            track_hidden,
            track_size.run_if(on_message::<WindowResized>),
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

/// Updates [`WindowHidden`]. No desktop reports both of its causes in the same way.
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

/// Notices that the desktop has put the window into or out of full screen, as a Mac's green button
/// does, and remembers for the next launch whether it is maximised.
fn track_size(
    window: NativeWindow,
    (layout, settings, hidden): (Res<UiLayout>, Res<Settings>, Res<WindowHidden>),
    mut commands: Commands,
) {
    window.with(|window| {
        let is_full_screen = window.fullscreen().is_some();
        if is_full_screen != layout.full_screen {
            commands.write_message(LayoutCommand::ToggleFullScreen);
        }
        // In full screen, or minimised, a window does not say how it will come back.
        if !is_full_screen && !hidden.0 && window.is_maximized() != settings.maximised {
            commands.write_message(SettingChange::Maximised(!settings.maximised));
        }
    });
}

/// Maximises the newly created window if the player left it so, or if the screen is too small for
/// its usual size.
fn maximise_new_window(window: NativeWindow, settings: Res<Settings>) {
    window.with(|window| {
        let size = window.inner_size();
        let bars = (ROOM_FOR_BARS * window.scale_factor()) as u32;
        let screen = window.current_monitor().map(|monitor| monitor.size());
        let is_too_large =
            screen.is_some_and(|room| room.width < size.width || room.height < size.height + bars);
        if settings.maximised || is_too_large {
            window.set_maximized(true);
        }
    });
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
