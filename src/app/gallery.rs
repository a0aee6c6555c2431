//! The gallery of rules: a moving picture of each, and the way to play it.

use std::time::Duration;

use bevy::prelude::*;

use super::background::{Job, Waker};
use super::games::StartGame;
use super::layout::{Layout, LayoutCommand, Tab};
use super::stage::Stage;
use super::tasks::{Purpose, Tasks};
use crate::life::cells::Viewport;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::gallery::{EXHIBITS, Exhibit};
use crate::life::geometry::Rect;
use crate::life::picture::Reel;

/// How long each frame of a picture is shown.
pub const FRAME_TIME: Duration = Duration::from_millis(100);
/// A picture starts again after this many.
const FRAMES: usize = 240;
/// The cells that a picture shows: the middle of the board, which is close enough to see them.
const FILMED: Rect = Rect::centred(66, 40);
/// A picture takes more than a generation a frame only if its rule is played faster than this.
const STEP_BY_STEP_SPEED: f64 = 30.0;

/// Keeps the [`Reels`], and answers [`VisitExhibit`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Reels>().add_message::<VisitExhibit>();
    let is_open = |layout: Res<Layout>| layout.gallery;
    app.add_systems(PreUpdate, visit.in_set(Stage::Request));
    app.add_systems(Update, make_reels.run_if(is_open));
}

/// Asks for a game from an exhibit's start.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct VisitExhibit(pub &'static Exhibit);

/// The pictures. They are made one after another, when the gallery is first opened.
#[derive(Resource, Default)]
pub struct Reels {
    /// In the order of [`EXHIBITS`]. One that ran into a limit has no picture.
    made: Vec<Option<Reel>>,
    job: Option<Job<Reel>>,
}

impl Reels {
    /// The picture of the exhibit at this place in [`EXHIBITS`], if it has been made.
    pub fn get(&self, index: usize) -> Option<&Reel> {
        self.made.get(index)?.as_ref()
    }
}

fn make_reels(waker: Res<Waker>, mut reels: ResMut<Reels>) {
    if let Some(outcome) = reels.job.as_mut().and_then(Job::poll) {
        reels.made.push(outcome.ok());
        reels.job = None;
    }
    if let Some(exhibit) = EXHIBITS
        .get(reels.made.len())
        .filter(|_| reels.job.is_none())
    {
        reels.job = Some(Job::start(&waker, |control| film(exhibit, control)));
    }
}

fn film(exhibit: &Exhibit, control: &Control) -> Result<Reel> {
    let start = exhibit.pattern(control)?.board;
    let area = FILMED
        .intersection(start.rule.topology.area())
        .unwrap_or(FILMED);
    let viewport = Viewport::fitting(area, FILMED.longest_side() as usize);
    let stride = if exhibit.speed > STEP_BY_STEP_SPEED {
        (exhibit.speed * FRAME_TIME.as_secs_f64()).ceil() as u64
    } else {
        1
    };
    Reel::of(&start, viewport, FRAMES, stride, control)
}

fn visit(
    mut requests: MessageReader<VisitExhibit>,
    mut tasks: Tasks,
    mut layout: MessageWriter<LayoutCommand>,
) {
    for &VisitExhibit(exhibit) in requests.read() {
        tasks.start(Purpose::NewGame, "Opening", move |control| {
            Ok(StartGame::exhibit(exhibit.pattern(control)?, exhibit.speed))
        });
        layout.write(LayoutCommand::ShowGallery(false));
        layout.write(LayoutCommand::Show(Tab::Play));
    }
}
