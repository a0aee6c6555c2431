//! Chooses the graphics device.

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::initialize_renderer;
use bevy::render::settings::{Backends, PowerPreference, RenderCreation, WgpuSettings};
use bevy::tasks::block_on;
use bevy::window::RawHandleWrapperHolder;

/// Adds Bevy's [`RenderPlugin`]. It is configured this late because an OpenGL device can be made
/// only once the display is open.
pub fn add_render_plugin(app: &mut App) {
    let device = open_device(app.world_mut());
    app.add_plugins(RenderPlugin {
        render_creation: device,
        // The loop sleeps when idle, so a frame must be complete when it is drawn.
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

/// Opens a graphics device, and panics if there is none. Of a laptop's two, it takes the integrated
/// one unless `WGPU_POWER_PREF=high` is set, since one textured square is not worth waking the
/// other.
pub fn open_device(world: &mut World) -> RenderCreation {
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    #[cfg(target_os = "linux")]
    if let Some(device) = super::opengl::device_if_needed(world, power_preference) {
        return device;
    }
    let backends = Backends::from_env().unwrap_or(Backends::PRIMARY);
    let settings = WgpuSettings {
        power_preference,
        ..default()
    };
    let mut windows = world.query::<&RawHandleWrapperHolder>();
    let window = windows.single(world).ok().cloned();
    block_on(initialize_renderer(backends, window, &settings)).into()
}
