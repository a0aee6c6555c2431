//! Opens a new graphics device if the one in use is lost.
//!
//! A device is lost when its driver is updated or reset, when an external card is unplugged, and on
//! some laptops after sleep. Bevy would then quit.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{PollType, SpecializedRenderPipelines};
use bevy::render::renderer::RenderDevice;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderScheduleOrder};
use bevy_egui::render::EguiPipeline;
use bevy_egui::render::systems::{EguiRenderData, EguiTransforms};

use super::graphics::open_device;
use super::pace::{FRAME_WITHOUT_PICTURE, FRAMES_AT_START};
use crate::app::common::RedrawRequest;
use crate::app::jobs::{Waker, catch_panic};
use crate::app::render::material::TileMaterial;

/// The way in which the app exits when new graphics devices keep failing too.
pub const DEVICE_KEEPS_FAILING: AppExit = AppExit::Error(NonZero::new(2).unwrap());
/// The least time between two attempts to open a new device, which keeps the window from flashing.
const RETRY_AFTER: Duration = Duration::from_secs(2);
/// The most attempts that are made within [`RECENT`]. They span the half minute for which an update
/// of the driver may leave the machine without any device.
const MAX_RECENT_ATTEMPTS: usize = 15;
/// The time for which an attempt counts against [`MAX_RECENT_ATTEMPTS`].
const RECENT: Duration = Duration::from_secs(60);

/// Makes the renderer start again on a new device after an error.
pub fn plugin(app: &mut App) {
    app.init_resource::<Attempts>();
    app.insert_resource(RenderErrorHandler(recover));
    let uploads = (
        upload_again::<Image>,
        upload_again::<Mesh>,
        upload_again::<TileMaterial>,
    );
    app.add_systems(First, uploads.run_if(resource_changed::<RenderDevice>));

    let waker = app.world().resource::<Waker>().clone();
    let render_app = app.sub_app_mut(RenderApp);
    render_app.insert_resource(waker);
    render_app.add_systems(GuardedRender, render_or_skip_frame);
    let mut order = render_app.world_mut().resource_mut::<RenderScheduleOrder>();
    order.insert_after(Render, GuardedRender);
    order.labels.retain(|&label| label != Render.intern());
    // Bevy makes its own resources again for a new device, but `bevy_egui` does not.
    render_app
        .init_gpu_resource::<EguiPipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<EguiPipeline>>()
        .init_gpu_resource::<EguiTransforms>()
        .init_gpu_resource::<EguiRenderData>();
}

/// The schedule that runs in place of Bevy's [`Render`], and runs that in turn.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuardedRender;

/// Runs Bevy's [`Render`] schedule, and gives the frame up if that panics.
///
/// Bevy looks for a lost device only between frames, and wgpu panics when a buffer is filled on
/// one. So the frame in which a device is lost may panic. If the next frame does too, the cause
/// was something else, and the panic goes on.
fn render_or_skip_frame(world: &mut World, mut did_last_frame_panic: Local<bool>) {
    world.schedule_scope(Render, |world, schedule| {
        let outcome = catch_unwind(AssertUnwindSafe(|| schedule.run(world)));
        let is_repeated = std::mem::replace(&mut *did_last_frame_panic, outcome.is_err());
        match outcome {
            Ok(()) => {}
            Err(panic) if is_repeated => resume_unwind(panic),
            Err(_) => {
                // The old executor would start the next frame where this one stopped.
                schedule.set_executor(SingleThreadedExecutor::new());
                // Polling makes wgpu report the loss to Bevy, and may itself fail because of it.
                world.resource::<RenderDevice>().poll(PollType::Poll).ok();
                world.resource::<Waker>().wake();
            }
        }
    });
}

/// Answers an error of the renderer by opening a new device. Bevy calls this in every frame until
/// that succeeds. After too many attempts the game quits, which saves it as always.
fn recover(_: &RenderError, world: &mut World, _render_world: &mut World) -> RenderErrorPolicy {
    let now = world.resource::<Time<Real>>().elapsed();
    match world.resource_mut::<Attempts>().decide(now) {
        Recovery::Wait => {}
        Recovery::GiveUp => _ = world.write_message(DEVICE_KEEPS_FAILING),
        Recovery::Try => {
            // Bevy reports that there is no device only by panicking.
            if let Ok(device) = catch_panic(|| Ok(open_device(world))) {
                let redraw = world.resource::<RedrawRequest>();
                redraw.request_frames(FRAMES_AT_START);
                // The renderer runs after this frame has decided how long to sleep.
                world.resource::<Waker>().wake();
                return RenderErrorPolicy::Recover(device);
            }
        }
    }
    // Without a picture no refresh of the screen paces the frames, so this does.
    std::thread::sleep(FRAME_WITHOUT_PICTURE);
    world.resource::<Waker>().wake();
    RenderErrorPolicy::StopRendering
}

/// Marks every asset of one type as changed, so that it is sent to the new graphics device. Bevy
/// would leave out any that it was just sending when the old one was lost.
fn upload_again<A: Asset>(mut assets: ResMut<Assets<A>>) {
    assets.iter_mut().for_each(drop);
}

/// The times, by `Time<Real>`, of the recent attempts to open a new graphics device.
#[derive(Resource, Default)]
struct Attempts(Vec<Duration>);

/// What to do in a frame in which the renderer has no working device.
#[derive(Debug, PartialEq)]
enum Recovery {
    Try,
    Wait,
    GiveUp,
}

impl Attempts {
    /// Decides what to do at `now`, and records the attempt if there is to be one.
    fn decide(&mut self, now: Duration) -> Recovery {
        self.0.retain(|&earlier| now - earlier < RECENT);
        if self.0.last().is_some_and(|&last| now - last < RETRY_AFTER) {
            Recovery::Wait
        } else if self.0.len() == MAX_RECENT_ATTEMPTS {
            Recovery::GiveUp
        } else {
            self.0.push(now);
            Recovery::Try
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_may_be_lost_any_number_of_times_if_each_new_one_works_for_a_while() {
        let mut attempts = Attempts::default();
        for minute in 0..100 {
            assert_eq!(attempts.decide(Duration::from_mins(minute)), Recovery::Try);
        }
    }

    #[test]
    fn a_device_that_keeps_failing_is_tried_every_two_seconds_for_half_a_minute() {
        let mut attempts = Attempts::default();
        let mut decide_at = |second| attempts.decide(Duration::from_secs(second));
        for second in (0..30).step_by(2) {
            assert_eq!(decide_at(second), Recovery::Try);
            assert_eq!(decide_at(second + 1), Recovery::Wait);
        }
        assert_eq!(decide_at(30), Recovery::GiveUp);
    }
}
