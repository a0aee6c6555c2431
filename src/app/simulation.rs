//! The fixed-timestep system. Each tick owes some generations, and the worker pays what it can.

use bevy::prelude::*;

use super::Stage;
use super::editor::Editor;
use super::grid::Grid;
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use super::worker::{Order, Worker};
use crate::life::board::MAX_GENERATION;
use crate::life::error::Error;
use crate::life::game::Game;

const TICKS_PER_SECOND: f64 = 120.0;
/// Debts older than this many seconds are dropped.
const BACKLOG: f64 = 0.5;
/// Full speed is at least this, and beyond it grows with the game's length, doubling it about twice a second.
const FULL_SPEED_FLOOR: f64 = 1e7;
const FULL_SPEED_GROWTH: f64 = 1.5;
/// A seek this short is stepping, and may find an ending. A longer one takes its generations regardless.
const STEPPING: u64 = 16;

pub fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND));
    app.add_systems(PreUpdate, collect_report.in_set(Stage::Collect));
    app.add_systems(FixedUpdate, simulate);
    app.add_systems(Update, (seek, measure_speed).before(Stage::Expand));
}

fn simulate(
    time: Res<Time>,
    settings: Res<Settings>,
    editor: Res<Editor>,
    mut playback: ResMut<Playback>,
    mut grid: ResMut<Grid>,
    mut worker: ResMut<Worker>,
    mut notices: ResMut<Notices>,
) {
    // The first frame of play may have slept long before it began, and owes nothing for that.
    if !playback.playing || playback.seek.is_some() || playback.mark.is_none() {
        return;
    }
    let game = &mut grid.game;
    let now = game.board().generation;
    let stop = playback
        .stopping_ending(game, &settings)
        .map(|ending| ending.last_generation());
    if let Some(stop) = stop.filter(|&stop| now >= stop) {
        worker.stop();
        let target = stop.max(playback.began_at);
        let is_correction = target == stop;
        playback.seek(target, game);
        playback
            .seek
            .iter_mut()
            .for_each(|seek| seek.is_correction = is_correction);
        return;
    }
    if now == MAX_GENERATION {
        playback.pause();
        return notices.fail(&Error::beyond_generations());
    }
    let length = (now - game.origin().generation) as f64;
    let speed = if settings.is_full_speed() {
        FULL_SPEED_FLOOR.max(FULL_SPEED_GROWTH * length)
    } else {
        settings.speed
    };
    playback.owed += speed * time.delta_secs_f64();
    let due = playback.owed.floor();
    playback.owed -= due;
    let ceiling = now
        .saturating_add((speed * BACKLOG).ceil() as u64)
        .min(stop.unwrap_or(MAX_GENERATION))
        .min(MAX_GENERATION);
    playback.goal = playback
        .goal
        .max(now)
        .saturating_add(due as u64)
        .min(ceiling.max(playback.goal));
    // Half a stroke dying out is not the end of the game.
    head_for(playback.goal, !editor.is_drawing(), game, &mut worker);
}

/// Jumps to the last known board on the way to `goal`, and has the worker do the rest.
fn head_for(goal: u64, watch: bool, game: &mut Game, worker: &mut Worker) {
    let from = game.route_to(goal).clone();
    if !from.is_clone_of(game.board())
        && (from.generation > game.board().generation || from.generation == goal)
    {
        worker.stop();
        game.arrive(from.clone());
    }
    if from.generation < goal {
        let last_edit = game.last_edit();
        let watch = watch && game.ending().is_none() && from.generation >= last_edit.generation;
        worker.pursue(goal, || Order {
            from,
            origin: game.origin().generation,
            watch_from: watch.then(|| last_edit.clone()),
        });
    }
}

/// Outside the fixed timestep, so that a step or a scrub never waits for a tick.
fn seek(mut playback: ResMut<Playback>, mut grid: ResMut<Grid>, mut worker: ResMut<Worker>) {
    let Some(seek) = playback.seek else { return };
    let now = grid.board().generation;
    head_for(
        seek.target,
        seek.target > now && seek.target - now <= STEPPING,
        &mut grid.game,
        &mut worker,
    );
    if grid.board().generation == seek.target {
        worker.stop();
        playback.seek = None;
        if seek.is_correction {
            grid.game.end_here();
            grid.trim_extent();
        }
    }
}

fn collect_report(
    mut playback: ResMut<Playback>,
    mut grid: ResMut<Grid>,
    mut worker: ResMut<Worker>,
    mut notices: ResMut<Notices>,
) {
    let (report, game) = (worker.take_report(), &mut grid.game);
    report
        .populations
        .into_iter()
        .for_each(|(generation, population)| game.record_population(generation, population));
    if let Some(board) = report.board {
        playback
            .seek
            .iter_mut()
            .for_each(|seek| seek.reached = board.generation);
        let is_on_the_way_back = playback.seek.is_some_and(|seek| {
            board.generation < seek.target && seek.target < game.board().generation
        });
        if is_on_the_way_back {
            game.pass(board)
        } else {
            game.arrive(board)
        }
    }
    if let Some(ending) = report.ending {
        worker.stop();
        playback.goal = playback.goal.min(ending.last_generation());
        game.set_ending(ending);
    }
    if let Some(error) = report.error {
        worker.stop();
        playback.pause();
        notices.fail(&error);
    }
}

fn measure_speed(time: Res<Time<Real>>, grid: Res<Grid>, mut playback: ResMut<Playback>) {
    if !playback.playing || playback.seek.is_some() {
        return;
    }
    let (now, generation) = (time.elapsed_secs_f64(), grid.board().generation);
    let (then, earlier) = *playback.mark.get_or_insert((now, generation + 1));
    if generation > earlier && now - then >= 1.0 {
        playback.achieved = Some((generation - earlier) as f64 / (now - then));
        playback.mark = Some((now, generation));
    }
}
