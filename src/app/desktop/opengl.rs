//! Draws with OpenGL on a Linux machine that has no Vulkan driver.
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
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor};

/// An OpenGL device for Bevy, if there is no Vulkan one. It needs the display to be open.
pub fn device_if_needed(world: &World) -> Option<RenderCreation> {
    let vulkan = Instance::new(InstanceDescriptor {
        backends: Backends::VULKAN,
        ..InstanceDescriptor::new_without_display_handle()
    });
    if block_on(vulkan.request_adapter(&default())).is_ok() {
        return None;
    }

    let display = world.get_resource::<DisplayHandleWrapper>()?.0.clone();
    let instance = Instance::new(InstanceDescriptor {
        backends: Backends::GL,
        ..InstanceDescriptor::new_with_display_handle(Box::new(display))
    });
    let adapter = block_on(instance.request_adapter(&default())).ok()?;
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
