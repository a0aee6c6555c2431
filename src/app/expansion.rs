//! Grows the board on any side that life comes close to.
//!
//! The engines need no edge. The edge is for the player: it moves out by a strip at a time, each
//! new strip lights up, and rewinding takes the strips back.

use std::time::Duration;

use bevy::prelude::*;

use super::background::Alarm;
use super::grid::{BoardReshaped, CellsEdited, EditUndone, GameKind, GameStarted, Grid};
use super::playback::Speed;
use super::settings::Settings;
use super::stage::Stage;
use crate::life::board::Board;
use crate::life::geometry::{Coord, Rect};

/// Life with fewer free cells than this before an edge moves that edge.
const CLEARANCE: Coord = 3;
/// How many cells an edge moves by.
pub const STRIP: Coord = 10;
/// The least that an expanding board measures. It is wide, as a window is.
const SMALLEST: Rect = Rect::centred(40, 28);
/// The board of a lesson or a puzzle may be smaller, so that its few cells are large.
const SMALLEST_EXERCISE: Rect = Rect::centred(22, 16);
/// The free cells round the life on a new board.
const MARGIN: Coord = 6;
/// The most steps of growth that are remembered. Past this, every other one is forgotten.
const MAX_STEPS: usize = 4096;
/// How long a new strip glows.
const GLOW_TIME: Duration = Duration::from_millis(1400);
/// At high speed strips come too fast to tell apart, and only this many glow at once.
const MAX_GLOWS: usize = 12;
/// At more generations a second than this, new strips come so fast that they would flood the view.
const FASTEST_GLOW: f64 = 200.0;

/// Keeps the [`Extent`] clear of life.
pub fn plugin(app: &mut App) {
    app.init_resource::<Extent>().init_resource::<Growth>();
    app.add_message::<BoardExpanded>();
    app.add_systems(
        Update,
        (
            forget_future.run_if(on_message::<CellsEdited>),
            forget_present.run_if(on_message::<EditUndone>),
            start_board,
            start_reshaped_board.run_if(on_message::<BoardReshaped>),
            expand_board.run_if(resource_changed::<Grid>),
            (dim_strips, light_new_strips).chain(),
        )
            .chain()
            .in_set(Stage::Expand),
    );
}

/// The board that the player sees, at the present generation.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Extent(Rect);

/// How the board of this game has grown.
#[derive(Resource, Debug, Default)]
pub struct Growth {
    /// The board that the game began on.
    pub start: Rect,
    /// In order of generation.
    steps: Vec<Expansion>,
}

#[derive(Clone, Copy, Debug)]
struct Expansion {
    generation: u64,
    board: Rect,
}

/// The board has grown.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
struct BoardExpanded {
    /// What it was.
    pub from: Rect,
    /// What it is now.
    pub to: Rect,
}

/// A strip that was added a moment ago.
#[derive(Component)]
pub struct NewStrip {
    /// Its cells.
    pub area: Rect,
    glow: Timer,
}

impl NewStrip {
    /// From 1 when it is new to 0.
    pub fn brightness(&self) -> f32 {
        self.glow.fraction_remaining()
    }
}

fn expand_board(
    grid: Res<Grid>,
    mut growth: ResMut<Growth>,
    mut extent: ResMut<Extent>,
    mut expansions: MessageWriter<BoardExpanded>,
) {
    let board = grid.board();
    let known = board.rule.topology.limit(growth.board_at(board.generation));
    let needed = clear_of_life(known, board);
    if needed != known {
        growth.record(board.generation, needed);
    }
    let before = extent.0;
    if extent.set_if_neq(Extent(needed)) && needed.covers(before) {
        expansions.write(BoardExpanded {
            from: before,
            to: needed,
        });
    }
}

/// `area`, with each edge that life is close to moved out by whole strips.
fn clear_of_life(area: Rect, board: &Board) -> Rect {
    let Some(life) = board.extent() else {
        return area;
    };
    let growth = |free: Coord| {
        let missing = (CLEARANCE - free).max(0);
        (missing + STRIP - 1) / STRIP * STRIP
    };
    board.rule.topology.limit(Rect {
        left: area.left - growth(life.left - area.left),
        top: area.top - growth(life.top - area.top),
        right: area.right + growth(area.right - life.right),
        bottom: area.bottom + growth(area.bottom - life.bottom),
    })
}

impl Growth {
    /// A board that has not grown yet, and suits a game of this kind.
    fn around(board: &Board, kind: &GameKind) -> Self {
        let life = board.extent();
        let at_least = |smallest: Rect, cells: Option<Rect>| {
            let cells = cells.unwrap_or_default();
            cells.grown(MARGIN).union(smallest.shifted(cells.centre()))
        };
        let start = match *kind {
            GameKind::Empty(size) => size,
            GameKind::Exercise(scene) => at_least(
                SMALLEST_EXERCISE,
                life.into_iter().chain(scene).reduce(Rect::union),
            ),
            _ => at_least(SMALLEST, life),
        };
        Self {
            start: board.rule.topology.limit(start),
            steps: Vec::new(),
        }
    }

    fn steps_until(&self, generation: u64) -> usize {
        self.steps
            .partition_point(|step| step.generation <= generation)
    }

    fn board_at(&self, generation: u64) -> Rect {
        let so_far = &self.steps[..self.steps_until(generation)];
        so_far.last().map_or(self.start, |step| step.board)
    }

    fn record(&mut self, generation: u64, board: Rect) {
        if self.steps.len() >= MAX_STEPS {
            self.steps = self.steps.iter().copied().step_by(2).collect();
        }
        self.steps.insert(
            self.steps_until(generation),
            Expansion { generation, board },
        );
    }
}

fn start_board(
    mut started: MessageReader<GameStarted>,
    grid: Res<Grid>,
    mut growth: ResMut<Growth>,
    mut extent: ResMut<Extent>,
) {
    let Some(game) = started.read().last() else {
        return;
    };

    *growth = Growth::around(grid.game.origin(), &game.kind);
    extent.0 = clear_of_life(growth.start, grid.board());
}

fn start_reshaped_board(grid: Res<Grid>, mut growth: ResMut<Growth>, mut extent: ResMut<Extent>) {
    *growth = Growth::around(grid.board(), &GameKind::Other);
    extent.0 = growth.start;
}

/// After an edit, later generations will be other ones.
fn forget_future(grid: Res<Grid>, mut growth: ResMut<Growth>) {
    let kept = growth.steps_until(grid.board().generation);
    growth.steps.truncate(kept);
}

/// Undo also takes back what the board grew by to hold the undone edit.
fn forget_present(grid: Res<Grid>, mut growth: ResMut<Growth>) {
    let generation = grid.board().generation;
    growth.steps.retain(|step| step.generation < generation);
}

impl BoardExpanded {
    /// The parts that are new, which do not overlap.
    fn strips(self) -> impl Iterator<Item = Rect> {
        let Self { from, to } = self;
        let sides = [
            Rect {
                bottom: from.top,
                ..to
            },
            Rect {
                top: from.bottom,
                ..to
            },
            Rect {
                left: to.left,
                right: from.left,
                ..from
            },
            Rect {
                left: from.right,
                right: to.right,
                ..from
            },
        ];
        sides
            .into_iter()
            .filter(|strip| strip.width() > 0 && strip.height() > 0)
    }
}

fn light_new_strips(
    mut expansions: MessageReader<BoardExpanded>,
    settings: Res<Settings>,
    speed: Res<Speed>,
    glowing: Query<(), With<NewStrip>>,
    mut commands: Commands,
) {
    let room = if settings.reduce_motion || **speed > FASTEST_GLOW {
        0
    } else {
        MAX_GLOWS.saturating_sub(glowing.count())
    };
    let strips: Vec<_> = expansions
        .read()
        .flat_map(|expansion| expansion.strips())
        .collect();
    for area in strips.into_iter().take(room) {
        commands.spawn(NewStrip {
            area,
            glow: Timer::new(GLOW_TIME, TimerMode::Once),
        });
    }
}

/// A strip goes when its glow has faded, or when it is no longer on the board.
fn dim_strips(
    time: Res<Time>,
    extent: Res<Extent>,
    mut strips: Query<(Entity, &mut NewStrip)>,
    mut alarm: ResMut<Alarm>,
    mut commands: Commands,
) {
    for (entity, mut strip) in &mut strips {
        if strip.glow.tick(time.delta()).is_finished() || !extent.covers(strip.area) {
            commands.entity(entity).despawn();
        }
        alarm.wake_now();
    }
}
