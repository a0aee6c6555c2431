//! Keeps a survey of the board's objects up to date in the background. The labels under the
//! pointer, the colouring by class, the census and the camera all use it.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::known_parts::KnownParts;
use crate::app::camera::{ActionArea, BoardPointer, Viewpoint};
use crate::app::common::{Settings, Tab};
use crate::app::editing::Drag;
use crate::app::grid::{Grid, game_replaced};
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::{GameRestarted, PlayState};
use crate::app::render::CellClasses;
use crate::app::schedule::FrameStep;
use crate::life::analysis::{
    Census, Fate, Inventory, ObjectKind, PartCatalogue, PartTally, Survey, find_guns,
    survey_horizon,
};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::geometry::{Coord, Rect};
use crate::life::picture::Colouring;

/// The most live cells that one survey covers. A larger board is surveyed only where it is in view.
const MAX_POPULATION: u128 = 250_000;
/// The most quadtree leaves that one survey covers. A board that is spread over more is surveyed
/// only where it is in view.
const MAX_LEAVES: u64 = 6000;
/// The pause between two surveys of the board's objects while the board or the view keeps changing,
/// as a multiple of the time that the last survey took.
const REST_PER_WORK: u32 = 24;
/// The shortest pause between two surveys of the board's objects while the board or the view keeps
/// changing.
const MIN_REST: Duration = Duration::from_millis(100);
/// The width, in cells, of the extra border that is examined when the objects in one area of a
/// board are surveyed, so that those on the edge of that area are seen whole.
const MARGIN: Coord = 48;

/// Adds the [`LatestSurvey`], which lists the objects on the board, and the systems that keep it up
/// to date in the background.
pub fn plugin(app: &mut App) {
    app.init_resource::<LatestSurvey>()
        .init_resource::<SurveyJob>();
    let is_another_board = game_replaced().or_eager(on_message::<GameRestarted>);
    app.add_systems(
        PreUpdate,
        clear_survey
            .run_if(is_another_board)
            .in_set(FrameStep::React),
    );
    app.add_systems(
        Update,
        (
            poll_survey,
            forget_request.run_if(resource_changed::<KnownParts>),
            publish_survey.run_if(resource_changed::<LatestSurvey>),
            start_survey.run_if(is_survey_wanted.and_then(not(is_resting))),
        )
            .chain()
            .in_set(FrameStep::Analyse),
    );
}

/// The area of the board in which a survey looked for objects. A large board is not covered whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurveyScope {
    /// The whole board.
    Board,
    /// The area that was in view.
    View,
    /// The middle of the view, because even the view held too many cells.
    MiddleOfView,
}

/// The objects that one survey of the board found, with their census.
pub struct SurveyResult {
    /// The objects, each with its position.
    pub survey: Arc<Survey>,
    /// The number of objects of each kind, as Catagolue counts them.
    pub census: Census,
    /// The same board divided into known parts and the rest, which is how the player is shown it.
    pub inventory: Inventory,
    /// The number of parts of each kind.
    pub parts: Vec<PartTally>,
    /// The number of objects of each kind that are in no part.
    pub loose_objects: Census,
    /// The live cells that were surveyed.
    pub cells: Cells,
    /// How much of the board was surveyed.
    pub scope: SurveyScope,
}

/// The objects that the latest survey found on the board in play. The survey may be some
/// generations old.
#[derive(Resource, Default)]
pub struct LatestSurvey {
    outcome: Option<Result<SurveyResult>>,
    /// The bounding box of everything but the spaceships, if the board has spaceships.
    core: Option<Rect>,
}

impl LatestSurvey {
    /// Returns the objects that the latest survey found on the board, unless there is no survey yet
    /// or it failed.
    pub fn get(&self) -> Option<&SurveyResult> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// Returns the census of the objects that remain after `game` has reached its ending. Returns
    /// `None` before the ending, or if the whole board has not been counted since.
    pub fn survivors<'a>(&'a self, game: &'a Game) -> Option<&'a Census> {
        let now = game.board().generation;
        let ending = game.ending().filter(|ending| now >= ending.since)?;
        if let Fate::Settled { census, .. } = &ending.fate {
            return Some(census);
        }
        Some(&self.of_ending(game)?.census)
    }

    /// Returns the latest survey, if it covers the whole board after `game` reached its ending.
    pub fn of_ending(&self, game: &Game) -> Option<&SurveyResult> {
        let since_ending = game.ending()?.since..=game.board().generation;
        let result = self.get()?;
        let is_of_ending = since_ending.contains(&result.survey.generation);
        (is_of_ending && result.scope == SurveyScope::Board).then_some(result)
    }

    /// Returns the error from the latest attempt to find the objects on the board, if it failed.
    pub fn error(&self) -> Option<&Error> {
        self.outcome.as_ref()?.as_ref().err()
    }
}

/// The background job that finds the objects on the board, and the state that decides when the next
/// such job starts.
#[derive(Resource, Default)]
struct SurveyJob {
    job: Job<SurveyResult>,
    /// The input of the latest survey. The same input is never surveyed twice, even after a
    /// failure.
    request: Option<SurveyRequest>,
    /// The time at which the latest survey began, by `Time<Real>`.
    started_at: Duration,
    /// The time before which no survey begins, as long as the board or the view keeps changing.
    resting_until: Duration,
}

/// The input of a background job that finds the objects on a board: the board, and the area of it
/// to cover.
#[derive(Clone)]
struct SurveyRequest {
    board: Board,
    /// The area in view, if the board is too large to survey whole.
    view: Option<Rect>,
}

/// True if `area` of the board holds few enough cells for its objects to be found quickly.
fn is_affordable(board: &Board, area: Rect) -> bool {
    let cells = board.cells.inside(area);
    cells.population() <= MAX_POPULATION && cells.leaf_count() <= MAX_LEAVES
}

/// A run condition that is true if the board's objects are worth finding again. That is always so
/// if the whole board is quick to survey, since the camera uses the result, and otherwise only
/// while something on screen shows the objects.
fn is_survey_wanted(
    grid: Res<Grid>,
    pointer: Res<BoardPointer>,
    settings: Res<Settings>,
    tab: Res<State<Tab>>,
) -> bool {
    let is_shown = *tab == Tab::Discover
        || settings.colouring == Colouring::Class
        || pointer.position.is_some();
    is_shown || is_affordable(grid.board(), Rect::WORLD)
}

/// A run condition that is true if the next survey of the board's objects must wait, because the
/// board or the view is changing and the last survey ended too recently.
fn is_resting(
    time: Res<Time<Real>>,
    survey_job: Res<SurveyJob>,
    state: Res<State<PlayState>>,
    drag: Res<Drag>,
    view: Res<Viewpoint>,
) -> bool {
    let is_changing = state.is_running() || drag.is_active() || view.is_moving();
    is_changing && time.elapsed() < survey_job.resting_until
}

/// Starts a background job that finds the objects on the board. Nothing starts if such a job is
/// running, or if neither the board nor the area to survey has changed since the last one.
fn start_survey(
    time: Res<Time<Real>>,
    grid: Res<Grid>,
    view: Res<Viewpoint>,
    known_parts: Res<KnownParts>,
    jobs: Jobs,
    mut survey_job: ResMut<SurveyJob>,
) {
    let board = grid.board();
    let view = (!is_affordable(board, Rect::WORLD)).then(|| view.visible());
    let is_same = |last: &SurveyRequest| last.board.is_clone_of(board) && last.view == view;
    if survey_job.job.is_running() || survey_job.request.as_ref().is_some_and(is_same) {
        return;
    }
    let request = SurveyRequest {
        board: board.clone(),
        view,
    };
    let horizon = survey_horizon(grid.game.ending());
    survey_job.started_at = time.elapsed();
    survey_job.request = Some(request.clone());
    let catalogue = known_parts.0.clone();
    survey_job.job =
        jobs.start_short(move |control| run_survey(&request, horizon, &catalogue, control));
}

/// Lets the board be surveyed again although it has not changed, since more parts are known now.
fn forget_request(mut survey_job: ResMut<SurveyJob>) {
    survey_job.request = None;
}

/// Stores the objects that a finished background survey found on the board in [`LatestSurvey`], and
/// sets how long the next survey must wait.
fn poll_survey(
    time: Res<Time<Real>>,
    grid: Res<Grid>,
    mut survey_job: ResMut<SurveyJob>,
    mut latest_survey: ResMut<LatestSurvey>,
) {
    let Some(outcome) = survey_job.job.poll() else {
        return;
    };
    let took = time.elapsed() - survey_job.started_at;
    survey_job.resting_until = time.elapsed() + MIN_REST.max(took * REST_PER_WORK);
    let last_core = latest_survey.core;
    latest_survey.core = match &outcome {
        Ok(result) if result.scope == SurveyScope::Board => {
            let survey = &result.survey;
            let has_ships = survey.objects.iter().any(|o| o.kind() == ObjectKind::Ship);
            survey.bounds_without_ships().filter(|_| has_ships)
        }
        // A gun's stream soon makes the board too large to survey whole. The gun has not moved, so
        // the last known bounds of everything but the spaceships still hold.
        _ => last_core.filter(|&core| is_affordable(grid.board(), core)),
    };
    latest_survey.outcome = Some(outcome);
}

/// Passes the latest survey to the renderer, which colours cells by their object's class, and to
/// the camera, which follows everything but the escaping spaceships.
fn publish_survey(
    latest_survey: Res<LatestSurvey>,
    mut classes: ResMut<CellClasses>,
    mut action: ResMut<ActionArea>,
) {
    classes.0 = latest_survey.get().map(|result| result.survey.clone());
    action.0 = latest_survey.core;
}

/// Forgets the objects that were found on the board, and cancels any survey that is running, when
/// the game is replaced or restarted.
fn clear_survey(mut survey_job: ResMut<SurveyJob>, mut latest_survey: ResMut<LatestSurvey>) {
    *survey_job = SurveyJob::default();
    *latest_survey = LatestSurvey::default();
}

/// Finds the objects, guns and parts in the requested area of a board, shrinking that area until it
/// is quick to survey. `horizon` limits the periods that are recognised.
fn run_survey(
    request: &SurveyRequest,
    horizon: u64,
    catalogue: &PartCatalogue,
    control: &Control,
) -> Result<SurveyResult> {
    let board = &request.board;
    let (mut area, mut scope) = match request.view {
        Some(view) => (view, SurveyScope::View),
        None => (Rect::WORLD, SurveyScope::Board),
    };
    while !is_affordable(board, area) {
        let shrunk = |side: Coord| side * 2 / 3 + 1;
        area = Rect::centred(shrunk(area.width()), shrunk(area.height())).shifted(area.centre());
        scope = SurveyScope::MiddleOfView;
    }
    let nearby = board.inside(area.grown(MARGIN));
    let config = EngineConfig::default();
    let mut survey = Survey::from_board(&nearby, horizon, config, control)?;
    find_guns(&mut survey, &nearby, config, control)?;
    survey.objects.retain(|object| {
        let bounds = object.area_at(board.generation);
        bounds.intersection(area).is_some()
    });
    survey.active = survey.active.inside(area);
    survey.area = area;
    let inventory = Inventory::from_survey(&survey, &nearby, catalogue, config, control)?;
    Ok(SurveyResult {
        parts: inventory.tallies(),
        loose_objects: Census::from_objects(&inventory.rest.objects),
        inventory,
        census: Census::from_objects(&survey.objects),
        survey: survey.into(),
        cells: nearby.cells,
        scope,
    })
}
