//! Shows what will come of the pattern in hand, or of a selection that is being moved, before it
//! is put down.
//!
//! Each nudge starts a short look ahead on another thread, and cancels the last. If that finds no
//! ending, it is shown while a longer one goes on.

use std::mem::discriminant;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::background::{Job, Waker};
use super::camera::{Pointer, Viewpoint};
use super::editing::{Hand, Selection};
use super::grid::Grid;
use super::mode::Mode;
use super::playback::PlayState;
use super::stage::Stage;
use crate::life::forecast::Forecast;
use crate::life::placement::Placement;

/// The generations of each look ahead. Nearly every collision of small things ends in the first.
const LIMITS: [u64; 2] = [1_000, 20_000];

/// Keeps the [`Preview`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Preview>().init_resource::<LookAhead>();
    app.add_systems(
        Update,
        (follow_piece, hear_forecast)
            .chain()
            .after(Stage::Follow)
            .before(Stage::Render),
    );
}

/// What is known of the piece, where it is just now. Nothing stale is ever kept.
#[derive(Resource, Debug, Default)]
pub enum Preview {
    /// There is no piece.
    #[default]
    Nothing,
    /// The board is changing, so no answer would hold for long enough to read.
    Running,
    /// The first look ahead is under way.
    Pending,
    /// It has been run ahead.
    Ready(Forecast),
}

impl Preview {
    /// The forecast, if there is one.
    pub fn forecast(&self) -> Option<&Forecast> {
        match self {
            Self::Ready(forecast) => Some(forecast),
            _ => None,
        }
    }
}

/// The work behind the [`Preview`].
#[derive(Resource, Default)]
struct LookAhead {
    /// What the preview is about.
    subject: Option<Placement>,
    /// The look that is under way, with its place among the [`LIMITS`].
    job: Option<(usize, Job<Forecast>)>,
}

impl LookAhead {
    fn start(&mut self, depth: usize, waker: &Waker) {
        let Some((placement, &limit)) = self.subject.clone().zip(LIMITS.get(depth)) else {
            return;
        };
        let job = Job::start(waker, move |control| placement.forecast(limit, control));
        self.job = Some((depth, job));
    }
}

/// Where a piece may come from.
#[derive(SystemParam)]
struct Pieces<'w> {
    grid: Res<'w, Grid>,
    hand: Res<'w, Hand>,
    selection: Res<'w, Selection>,
    pointer: Res<'w, Pointer>,
    view: Res<'w, Viewpoint>,
    mode: Res<'w, State<Mode>>,
}

impl Pieces<'_> {
    fn placement(&self) -> Option<Placement> {
        // In a lesson or a puzzle, finding out is the point.
        if *self.mode != Mode::Sandbox {
            return None;
        }
        let board = self.grid.board();
        let held = self.hand.placement(self.pointer.cell(&self.view), board);
        let placement = held.or_else(|| self.selection.placement(board))?;
        (!placement.piece.cells.is_empty()).then_some(placement)
    }
}

fn follow_piece(
    pieces: Pieces,
    state: Res<State<PlayState>>,
    waker: Res<Waker>,
    mut look: ResMut<LookAhead>,
    mut preview: ResMut<Preview>,
) {
    let placement = pieces.placement();
    let status = match placement {
        None => Preview::Nothing,
        Some(_) if state.is_running() => Preview::Running,
        Some(_) => Preview::Pending,
    };
    let subject = placement.filter(|_| !state.is_running());
    let is_same = match (&subject, &look.subject) {
        (Some(new), Some(known)) => new.is_same_as(known),
        (None, None) => discriminant(&status) == discriminant(&*preview),
        _ => false,
    };
    if is_same {
        return;
    }
    *preview = status;
    *look = LookAhead { subject, job: None };
    look.start(0, &waker);
}

fn hear_forecast(waker: Res<Waker>, mut look: ResMut<LookAhead>, mut preview: ResMut<Preview>) {
    let Some((depth, job)) = &mut look.job else {
        return;
    };
    let Some(answer) = job.poll() else { return };
    let next_depth = *depth + 1;
    look.job = None;
    match answer {
        Ok(forecast) => {
            if forecast.outcome.is_open_ended() {
                look.start(next_depth, &waker);
            }
            *preview = Preview::Ready(forecast);
        }
        // A copy that runs into a limit says nothing of the game, so the player is not told.
        Err(_) if preview.forecast().is_none() => *preview = Preview::Nothing,
        Err(_) => {}
    }
}
