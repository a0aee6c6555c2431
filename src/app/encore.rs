//! After an ending, oscillators go on blinking while the game stays at its last generation.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::background::{Alarm, Job, Waker};
use super::editing::{Drag, Hand, Selection};
use super::explore::{Findings, Scope};
use super::grid::Grid;
use super::playback::PlayState;
use super::settings::Settings;
use super::stage::Stage;
use super::why::Why;
use crate::life::analysis::{Fate, Kind};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::engine::{EngineConfig, advanced};
use crate::life::picture::Colouring;

/// The time between two phases, which is slow enough to be calm.
const BEAT: Duration = Duration::from_millis(400);

/// A frame that comes this little before a beat takes it, rather than wait for the next frame.
const EARLINESS: Duration = Duration::from_millis(150);

/// Runs the [`Encore`] while the game is over.
pub fn plugin(app: &mut App) {
    app.init_resource::<Encore>();
    let is_wanted = in_state(PlayState::Over).and_then(is_welcome);
    app.add_systems(OnExit(PlayState::Over), stop);
    app.add_systems(
        Update,
        (
            stop.run_if(resource_changed::<Grid>.or_eager(not(is_welcome))),
            (
                start.run_if(not(resource_exists::<Performer>)),
                blink.run_if(resource_exists::<Performer>),
            )
                .chain()
                .run_if(is_wanted),
        )
            .chain()
            .after(Stage::Survey)
            .before(Stage::Render),
    );
}

/// The ending's board with its oscillators in a later phase, while there is one to show.
#[derive(Resource, Default, PartialEq)]
pub struct Encore(Option<Board>);

/// The board to draw.
#[derive(SystemParam)]
pub struct ShownBoard<'w> {
    grid: Res<'w, Grid>,
    encore: Res<'w, Encore>,
    state: Res<'w, State<PlayState>>,
}

impl ShownBoard<'_> {
    /// Whether the game is over and nothing on the board moves.
    pub fn is_at_rest(&self) -> bool {
        *self.state == PlayState::Over && self.encore.0.is_none()
    }

    /// The [`Grid`]'s board, unless there is an encore.
    pub fn board(&self) -> &Board {
        self.encore.0.as_ref().unwrap_or(self.grid.board())
    }
}

/// Steps a copy of the part that blinks. The game itself is never touched.
#[derive(Resource)]
struct Performer {
    /// Still lifes, and ships, which stay where the ending found them.
    still: Cells,
    blinking: Board,
    next_beat: Duration,
    job: Option<Job<Board>>,
}

/// Why?, the colours by kind and editing all concern the game's own board, so they need that shown.
fn is_welcome(
    settings: Res<Settings>,
    why: Res<Why>,
    selection: Res<Selection>,
    hand: Res<Hand>,
    drag: Res<Drag>,
) -> bool {
    let is_editing = selection.area().is_some() || hand.held().is_some() || drag.is_active();
    let colouring = why.colouring(&settings);
    !settings.reduce_motion && !is_editing && matches!(colouring, Colouring::Plain | Colouring::Age)
}

fn start(time: Res<Time<Real>>, grid: Res<Grid>, findings: Res<Findings>, mut commands: Commands) {
    let board = grid.board();
    let blinking = match grid.game.ending().map(|ending| &ending.fate) {
        Some(Fate::Periodic { .. }) => board.clone(),
        // Under marks the oscillators cannot be stepped apart from the marks round them.
        Some(Fate::Settled { .. }) if board.rule.states() == 2 => {
            let Some(cells) = oscillators(board, &findings) else {
                return;
            };
            board.with_cells(&cells)
        }
        _ => board.emptied(),
    };
    commands.insert_resource(Performer {
        still: board.cells.without(&blinking.cells),
        blinking,
        next_beat: time.elapsed() + BEAT,
        job: None,
    });
}

/// The cells of the board's oscillators, once a survey of this very board has found them.
fn oscillators(board: &Board, findings: &Findings) -> Option<Cells> {
    let found = findings.latest()?;
    if found.scope != Scope::Board || found.survey.generation != board.generation {
        return None;
    }
    let objects = found
        .survey
        .objects
        .iter()
        .filter(|object| object.kind() == Kind::Oscillator);
    Some(
        objects
            .flat_map(|object| object.cells_at(board.generation))
            .collect(),
    )
}

fn blink(
    time: Res<Time<Real>>,
    waker: Res<Waker>,
    mut performer: ResMut<Performer>,
    mut encore: ResMut<Encore>,
    mut alarm: ResMut<Alarm>,
) {
    if performer.blinking.cells.is_empty() {
        return;
    }
    alarm.wake_within(BEAT);
    if performer.job.is_none() {
        let board = performer.blinking.clone();
        performer.job = Some(Job::start(&waker, move |control| {
            advanced(&board, board.rule.beat(), EngineConfig::default(), control)
        }));
    }
    if time.elapsed() + EARLINESS < performer.next_beat {
        return;
    }
    let Some(outcome) = performer.job.as_mut().and_then(Job::poll) else {
        return;
    };
    performer.job = None;
    performer.next_beat = time.elapsed() + BEAT;
    // If the copy runs into a limit, the ending is simply shown standing still.
    performer.blinking = outcome.unwrap_or_default();
    let blinking = &performer.blinking;
    let goes_on = !blinking.cells.is_empty();
    encore.0 = goes_on.then(|| blinking.painted(&performer.still, 1));
}

fn stop(mut encore: ResMut<Encore>, mut commands: Commands) {
    commands.remove_resource::<Performer>();
    encore.set_if_neq(Encore(None));
}
