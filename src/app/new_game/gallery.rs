//! The gallery of rules: records an animation of each rule, and starts a game of the chosen one.

use std::time::Duration;

use bevy::prelude::*;

use super::start::StartGame;
use crate::app::common::{AddRequest, LayoutCommand, MenuPage, Screen, Tab};
use crate::app::jobs::{Job, Jobs, TaskKind, Tasks};
use crate::app::schedule::FrameStep;
use crate::life::cells::Viewport;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::Rect;
use crate::life::library::gallery::{GALLERY_RULES, GalleryRule};
use crate::life::picture::Animation;

/// The time for which each frame of an animation in the gallery of rules is shown.
pub const FRAME_TIME: Duration = Duration::from_millis(100);
/// The number of frames in each animation of the gallery of rules.
const FRAMES: usize = 240;
/// The cells that an animation of the gallery shows. They are only the middle of the board, so that
/// single cells can be seen.
const ANIMATED_AREA: Rect = Rect::centred(66, 40);
/// The highest speed of a gallery rule, in generations a second, at which its animation shows every
/// generation. The animation of a faster rule skips generations.
const STEP_BY_STEP_SPEED: f64 = 30.0;

/// Adds the systems that record the [`GalleryAnimations`] and answer [`PlayGalleryRule`].
pub fn plugin(app: &mut App) {
    app.init_resource::<GalleryAnimations>()
        .add_request::<PlayGalleryRule>();
    let is_open = in_state(Screen::Menu(MenuPage::Rules));
    app.add_systems(
        PreUpdate,
        start_gallery_game.in_set(FrameStep::HandleRequests),
    );
    app.add_systems(
        Update,
        record_animations.run_if(is_open).in_set(FrameStep::Analyse),
    );
}

/// A request to start a game from the starting pattern of a rule in the gallery.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PlayGalleryRule(pub &'static GalleryRule);

/// The animated previews of the gallery's rules. They are recorded one after another in the
/// background, while the gallery is open.
#[derive(Resource, Default)]
pub struct GalleryAnimations {
    /// The animations so far, in the order of [`GALLERY_RULES`], with `None` for any that failed.
    finished: Vec<Option<Animation>>,
    job: Job<Animation>,
}

impl GalleryAnimations {
    /// Returns the animation of the rule at `index` in [`GALLERY_RULES`], if it has been recorded.
    pub fn get(&self, index: usize) -> Option<&Animation> {
        self.finished.get(index)?.as_ref()
    }
}

/// Collects the gallery animation that has just been recorded, and starts a job for the next.
fn record_animations(jobs: Jobs, mut animations: ResMut<GalleryAnimations>) {
    if let Some(outcome) = animations.job.poll() {
        animations.finished.push(outcome.ok());
    }
    if !animations.job.is_running()
        && let Some(entry) = GALLERY_RULES.get(animations.finished.len())
    {
        animations.job = jobs.start_long(|control| record_animation(entry, control));
    }
}

/// Runs a gallery rule from its starting pattern, and records the middle of the board as an
/// animation.
fn record_animation(entry: &GalleryRule, control: &Control) -> Result<Animation> {
    let start = entry.start_pattern(control)?.board;
    let area = ANIMATED_AREA
        .intersection(start.rule.topology.area())
        .unwrap_or(ANIMATED_AREA);
    let viewport = Viewport::fitting(area, ANIMATED_AREA.longest_side() as usize);
    let stride = if entry.speed > STEP_BY_STEP_SPEED {
        (entry.speed * FRAME_TIME.as_secs_f64()).ceil() as u64
    } else {
        1
    };
    Animation::record(&start, viewport, FRAMES, stride, control)
}

/// Starts a task that opens the chosen gallery rule as a new game, and closes the gallery.
fn start_gallery_game(
    mut requests: MessageReader<PlayGalleryRule>,
    mut tasks: Tasks,
    mut layout: MessageWriter<LayoutCommand>,
) {
    for &PlayGalleryRule(entry) in requests.read() {
        tasks.start(TaskKind::NewGame, "Opening", move |control| {
            let pattern = entry.start_pattern(control)?;
            Ok(StartGame::from_gallery(pattern, entry.speed))
        });
        layout.write(LayoutCommand::Open(Screen::Board));
        layout.write(LayoutCommand::Show(Tab::Board));
    }
}
