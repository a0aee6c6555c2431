//! Draws with OpenGL on a Linux machine that has no Vulkan driver for its graphics card.
//!
//! Bevy could pick OpenGL by itself, but it would not tell the driver which display it is for, and
//! the driver could then show nothing. So the device is opened here and handed to Bevy.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{
    Backends, DeviceDescriptor, DeviceType, Instance, InstanceDescriptor, PowerPreference,
    RequestAdapterOptions,
};

/// Opens an OpenGL device for Bevy if Vulkan has no graphics card, or if `WGPU_BACKEND=gl` asks for
/// one. Returns `None` to leave the choice to Bevy. The display must be open.
pub fn device_if_needed(
    world: &World,
    power_preference: PowerPreference,
) -> Option<RenderCreation> {
    if Backends::from_env() == Some(Backends::VULKAN) {
        return None;
    }
    let options = RequestAdapterOptions {
        power_preference,
        ..default()
    };
    let vulkan = Instance::new(InstanceDescriptor {
        backends: Backends::VULKAN,
        ..InstanceDescriptor::new_without_display_handle()
    });
    let on_vulkan = block_on(vulkan.request_adapter(&options));
    // OpenGL may have the graphics card. Even in software it is better, because Mesa 22's software
    // Vulkan leaks about a megabyte a frame.
    let has_card = on_vulkan.is_ok_and(|adapter| adapter.get_info().device_type != DeviceType::Cpu);
    if has_card && Backends::from_env() != Some(Backends::GL) {
        return None;
    }

    let display = world.get_resource::<DisplayHandleWrapper>()?.0.clone();
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle(Box::new(display))
    });
    let adapter = block_on(instance.request_adapter(&options)).ok()?;
    let wanted = DeviceDescriptor {
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
