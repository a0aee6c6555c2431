//! Keeps a survey of the board's objects up to date in the background, for names, colours and the census.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Update};

use super::Stage;
use super::camera::{Follow, Viewpoint};
use super::grid::Grid;
use super::jobs::{Job, Waker};
use super::layout::{Drawer, Layout};
use super::playback::Playback;
use super::settings::Settings;
use crate::life::analysis::{Census, Identity, Kind, Object, Survey};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::Rect;
use crate::life::picture::Colouring;

/// More than this is surveyed only where it is in view.
const MAX_POPULATION: u128 = 250_000;
const MAX_LEAVES: u64 = 6000;
/// While the game plays, it rests this many times as long as it worked.
const REST: u32 = 24;
const MIN_REST: Duration = Duration::from_millis(100);
/// Beyond the part that is counted, so that objects at its edge are seen whole.
const MARGIN: i128 = 48;

pub fn plugin(app: &mut App) {
    app.init_resource::<Explorer>().add_systems(
        Update,
        keep_surveying.after(Stage::Expand).before(Stage::Follow),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Board,
    View(Rect),
    /// Even the view holds too much.
    MiddleOfView(Rect),
}

pub struct Findings {
    pub survey: Survey,
    pub census: Census,
    pub scope: Scope,
    board: Board,
}

#[derive(Resource, Default)]
pub struct Explorer {
    pub findings: Option<Arc<Findings>>,
    /// Where the board's life is, apart from ships, when some ships are outside it.
    pub core: Option<Rect>,
    pub has_fresh_core: bool,
    pub identity: Option<Arc<Identity>>,
    pub highlighted: Option<String>,
    /// How many highlighted objects have been gone to.
    visits: usize,
    job: Option<Job<Findings>>,
    pub resting_until: Option<Instant>,
}

impl Explorer {
    /// Marks the objects with this code, and gives the next one of them.
    pub fn highlight(&mut self, apgcode: String) -> Option<&Object> {
        self.visits = if self.highlighted.as_ref() == Some(&apgcode) {
            self.visits + 1
        } else {
            0
        };
        self.highlighted = Some(apgcode);
        self.highlighted_objects()
            .nth(self.visits % self.highlighted_objects().count().max(1))
    }

    pub fn highlighted_objects(&self) -> impl Iterator<Item = &Object> {
        let objects = self
            .findings
            .iter()
            .filter(|_| self.highlighted.is_some())
            .flat_map(|findings| &findings.survey.objects);
        objects.filter(|object| self.highlighted.as_ref() == Some(&object.species.apgcode))
    }
}

pub fn is_affordable(board: &Board, area: Rect) -> bool {
    let cells = board.cells.inside(area);
    cells.population() <= MAX_POPULATION && cells.leaves() <= MAX_LEAVES
}

#[expect(
    clippy::too_many_arguments,
    reason = "a system's arguments are its dependencies"
)]
fn keep_surveying(
    mut explorer: ResMut<Explorer>,
    grid: Res<Grid>,
    view: Res<Viewpoint>,
    playback: Res<Playback>,
    layout: Res<Layout>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    editor: Res<super::editor::Editor>,
) {
    explorer.has_fresh_core = false;
    if let Some(job) = &mut explorer.job {
        let (Some(outcome), took) = (job.poll(), job.started.elapsed()) else {
            return;
        };
        explorer.job = None;
        explorer.resting_until = Some(Instant::now() + MIN_REST.max(took * REST));
        let Ok(findings) = outcome else { return };
        if findings.scope == Scope::Board {
            let has_ships = findings
                .survey
                .objects
                .iter()
                .any(|object| object.kind() == Kind::Ship);
            explorer.core = findings.survey.core().filter(|_| has_ships);
            explorer.has_fresh_core = findings.board.generation != grid.game.last_edit().generation;
        } else if explorer
            .core
            .is_some_and(|core| !is_affordable(grid.board(), core))
        {
            explorer.core = None;
        }
        explorer.findings = Some(Arc::new(findings));
    }
    let (board, seen) = (grid.board(), view.visible());
    let is_current = explorer.findings.as_ref().is_some_and(|findings| {
        let same_view = match findings.scope {
            Scope::Board => true,
            Scope::View(area) | Scope::MiddleOfView(area) => area == seen,
        };
        findings.board.is_clone_of(board) && same_view
    });
    let is_shown = layout.drawer == Some(Drawer::Explore)
        || settings.colouring == Colouring::Class
        || view.pointer.is_some();
    let is_wanted =
        is_shown || (view.follow == Follow::Action && is_affordable(board, Rect::WORLD));
    let is_resting = (playback.is_busy() || editor.is_dragging() || view.is_moving())
        && explorer
            .resting_until
            .is_some_and(|until| Instant::now() < until);
    if is_wanted && !is_current && !is_resting {
        let horizon = Survey::horizon_for(grid.game.ending());
        let board = board.clone();
        explorer.job = Some(Job::start(&waker, move |control| {
            survey(board, seen, horizon, control)
        }));
    }
}

fn survey(board: Board, seen: Rect, horizon: u64, control: &Control) -> Result<Findings> {
    let (mut scope, mut area) = if is_affordable(&board, Rect::WORLD) {
        (Scope::Board, Rect::WORLD)
    } else {
        (Scope::View(seen), seen)
    };
    while !is_affordable(&board, area) {
        area = Rect::centred(area.width() * 2 / 3 + 1, area.height() * 2 / 3 + 1)
            .shifted(area.centre());
        scope = Scope::MiddleOfView(seen);
    }
    let mut survey = Survey::of(
        &board.with_cells(&board.cells.inside(area.grown(MARGIN))),
        horizon,
        EngineConfig::for_window(),
        control,
    )?;
    survey.objects.retain(|object| {
        object
            .area_at(board.generation)
            .intersection(area)
            .is_some()
    });
    (survey.active, survey.area) = (survey.active.inside(area), area);
    Ok(Findings {
        census: Census::of(&survey.objects),
        survey,
        scope,
        board,
    })
}
