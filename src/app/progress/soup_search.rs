//! Runs a soup search beside the game, and adds the objects that it finds to the field guide.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use super::hunts::HuntRecord;
use super::player::{Find, Progress};
use crate::app::common::{AddRequest, RedrawRequest, SeedSource, report_error};
use crate::app::grid::Grid;
use crate::app::jobs::{Job, Jobs};
use crate::app::schedule::FrameStep;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::game::RandomBoard;
use crate::life::library::field_guide;
use crate::life::pattern::seeding::Symmetry;
use crate::life::search::{SearchPlan, SetAsideSoup, SoupSearch, SoupSymmetry};

/// How often the figures of a running soup search are updated on screen.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
/// The most soups that a search lists for the player to look at, among those whose objects it could
/// not count, such as soups that grow too large.
const KEPT_SET_ASIDE: usize = 5;

/// Adds the systems that start, poll and stop a soup search.
pub fn plugin(app: &mut App) {
    app.add_request::<SoupSearchCommand>();
    app.add_systems(
        PreUpdate,
        poll_search
            .pipe(report_error)
            .run_if(resource_exists::<ActiveSearch>)
            .in_set(FrameStep::CollectResults),
    );
    app.add_systems(
        Update,
        apply_search_commands
            .pipe(report_error)
            .in_set(FrameStep::Analyse),
    );
    app.add_systems(
        Last,
        keep_polling
            .run_if(resource_exists::<ActiveSearch>)
            .in_set(FrameStep::RequestFrames),
    );
}

/// A request to start or stop the soup search.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SoupSearchCommand {
    /// Starts a search of this many soups with this symmetry, under the rule in play. It replaces
    /// any earlier search.
    Start { symmetry: Symmetry, soups: u64 },
    /// Stops the search, and keeps its results on show.
    Stop,
}

impl SoupSearchCommand {
    /// Returns the request for a soup search that runs until it is stopped.
    pub fn endless(symmetry: Symmetry) -> Self {
        let soups = u64::MAX;
        Self::Start { symmetry, soups }
    }
}

/// The soup search that is running or was run last, with its results so far. Dropping it ends its
/// threads.
#[derive(Resource)]
pub struct ActiveSearch {
    /// The first few soups that were left out of the counts, because they have no census.
    pub set_aside: Vec<SetAsideSoup>,
    /// The names of the objects that this search was the first to add to the field guide.
    pub new_names: Vec<&'static str>,
    search: Arc<SoupSearch>,
    job: Job<()>,
    /// The time at which the figures were last copied from the search, by `Time<Real>`.
    refreshed_at: Duration,
    /// The census of this search alone, as of the last refresh.
    pub own: HuntRecord,
}

impl ActiveSearch {
    /// Starts a soup search in the background, on every core but one.
    fn start(plan: SearchPlan, jobs: &Jobs, now: Duration) -> Result<Self> {
        let search = Arc::new(SoupSearch::new(plan, EngineConfig::default())?);
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = (cores - 1).max(1);
        let for_job = search.clone();
        Ok(Self {
            set_aside: Vec::new(),
            new_names: Vec::new(),
            search,
            job: jobs.start_long(move |control| for_job.run(threads, control)),
            refreshed_at: now,
            own: HuntRecord::default(),
        })
    }

    /// True while the search is still trying soups.
    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Returns the rule and the series of soups that are being searched.
    pub fn plan(&self) -> &SearchPlan {
        self.search.plan()
    }

    /// Returns the key under which the search's census is stored.
    pub fn key(&self) -> String {
        HuntRecord::key(&self.plan().rule, self.plan().series.symmetry)
    }

    /// Returns the soup with this number as a random board that the player can replay.
    pub fn board(&self, soup: u64) -> RandomBoard {
        RandomBoard {
            cells: self.plan().series.soup(soup).into(),
            rule: self.plan().rule.to_string(),
        }
    }

    /// Copies the latest results from the searching threads, and adds whatever is new to the
    /// player's stored census and to their field guide.
    fn refresh(&mut self, progress: &mut Progress) {
        self.set_aside.extend(self.search.take_set_aside());
        self.set_aside.truncate(KEPT_SET_ASIDE);
        let latest =
            (self.search).with_haul(|haul| HuntRecord::from_haul(haul, |soup| self.board(soup)));
        let before = std::mem::replace(&mut self.own, latest);
        progress
            .hunts
            .entry(self.key())
            .or_default()
            .merge(&before, &self.own);
        // Objects have names under other rules too, but the field guide covers only Conway's Life.
        if !self.plan().rule.is_life() {
            return;
        }
        for entry in field_guide::entries() {
            let Some(object) = self.own.objects.get(entry.apgcode) else {
                continue;
            };
            let recorded = before.objects.get(entry.apgcode).map_or(0, |old| old.count);
            let find = Find {
                count: object.count - recorded,
                first: Some(object.first.clone()),
                ..default()
            };
            if progress.add_find(entry.apgcode, find) {
                self.new_names.push(entry.name);
            }
        }
    }
}

/// Starts or stops the soup search, as the last [`SoupSearchCommand`] of the frame asks.
fn apply_search_commands(
    mut requests: MessageReader<SoupSearchCommand>,
    active: Option<Res<ActiveSearch>>,
    grid: Res<Grid>,
    time: Res<Time<Real>>,
    jobs: Jobs,
    mut seeds: ResMut<SeedSource>,
    mut commands: Commands,
) -> Result<()> {
    match (requests.read().last(), active) {
        (Some(&SoupSearchCommand::Start { symmetry, soups }), _) => {
            let plan = SearchPlan {
                series: seeds.next_series(SoupSymmetry::from_kind(symmetry)),
                rule: grid.board().rule.unbounded(),
                soups,
                measures_lifespans: true,
            };
            commands.insert_resource(ActiveSearch::start(plan, &jobs, time.elapsed())?);
        }
        (Some(SoupSearchCommand::Stop), Some(active)) => active.search.stop(),
        _ => {}
    }
    Ok(())
}

/// Keeps the window waking while a soup search runs, so that [`poll_search`] can show its progress.
fn keep_polling(active: Res<ActiveSearch>, redraw: Res<RedrawRequest>) {
    if active.is_running() {
        redraw.request_within(REFRESH_INTERVAL);
    }
}

/// Refreshes the results of a running soup search at intervals, and adds its finds to the field
/// guide. Returns the search's error if it has failed.
fn poll_search(
    time: Res<Time<Real>>,
    mut active: ResMut<ActiveSearch>,
    mut progress: ResMut<Progress>,
) -> Result<()> {
    if !active.is_running() {
        return Ok(());
    }
    let now = time.elapsed();
    let outcome = active.job.poll();
    let has_ended = outcome.is_some();
    if has_ended || now - active.refreshed_at >= REFRESH_INTERVAL {
        active.refresh(&mut progress);
        active.refreshed_at = now;
    }
    outcome.unwrap_or(Ok(()))
}
