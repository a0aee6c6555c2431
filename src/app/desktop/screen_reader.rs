//! Connects the interface to a screen reader, through AccessKit.
//!
//! `bevy_egui` sends the reader egui's tree of widgets. The systems here add the way back, so that
//! the reader can press a button, and spare everyone else the cost of building that tree.

use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCreated};
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::egui::{Event, accesskit_root_id};
use bevy_egui::{EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass};

use crate::app::jobs::{Waker, spawn_thread};
use crate::app::ui::{UiStep, WindowSpace};

/// The time between two checks of whether a screen reader has connected.
const CHECK_FOR_READER: Duration = Duration::from_secs(1);
/// The time between two checks of whether a connected screen reader has asked for something.
const CHECK_FOR_REQUESTS: Duration = Duration::from_millis(50);

/// Adds the systems that build the tree of widgets for a screen reader, and pass on its requests.
pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            start_waking_for_reader.run_if(on_message::<WindowCreated>),
            build_tree_if_requested,
            forward_requests,
        )
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(EguiPrimaryContextPass, name_root.in_set(UiStep::Theme));
}

/// Starts a thread that wakes the window when a screen reader connects or asks for something. Bevy
/// only notes those events, and would leave them until the next frame, which may be an hour away.
fn start_waking_for_reader(
    requested: Res<AccessibilityRequested>,
    handlers: Res<WinitActionRequestHandlers>,
    waker: Res<Waker>,
) {
    let (requested, waker) = (requested.clone(), waker.clone());
    let queues: Vec<_> = handlers.values().cloned().collect();
    let watch = move || {
        while !requested.get() {
            std::thread::sleep(CHECK_FOR_READER);
        }
        waker.wake();
        loop {
            std::thread::sleep(CHECK_FOR_REQUESTS);
            let mut queues = queues.iter().flat_map(|queue| queue.lock());
            if queues.any(|queue| !queue.is_empty()) {
                waker.wake();
            }
        }
    };
    spawn_thread("screen reader", Box::new(watch));
}

/// Makes egui build its tree of widgets only once a screen reader has asked for it.
fn build_tree_if_requested(
    requested: Res<AccessibilityRequested>,
    mut contexts: EguiContexts,
) -> Result {
    let context = contexts.ctx_mut()?;
    if requested.get() {
        context.enable_accesskit();
    } else {
        context.disable_accesskit();
    }
    Ok(())
}

/// Gives the root of the tree the window's title, since egui leaves it without a name.
fn name_root(space: Res<WindowSpace>, window: Single<&Window, With<PrimaryWindow>>) {
    let (context, title) = (space.context(), window.title.as_str());
    context.accesskit_node_builder(accesskit_root_id(), |root| root.set_label(title));
}

/// Hands egui each request of the screen reader, such as to press a button or to move the focus.
fn forward_requests(mut requests: MessageReader<ActionRequest>, mut input: Single<&mut EguiInput>) {
    let requests = requests.read().map(|request| request.0.clone());
    let events = requests.map(Event::AccessKitActionRequest);
    input.events.extend(events);
}
