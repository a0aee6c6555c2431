//! Shared by the tests: seeded boards, and the obvious algorithm that everything else is held to.

use foldhash::HashSet;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::board::Board;
use super::control::Control;
use super::engine::{EngineConfig, advanced};
use super::format;
use super::geometry::{Coord, Point, Rect};
use super::rule::{Rule, Topology};

/// A generator that gives the same numbers on every platform.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The generator for one case of a property test.
pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// The board in any text that the program opens.
pub fn board(text: &str) -> Board {
    let pattern = format::read(text.as_bytes(), None, &Control::default());
    pattern.unwrap().board
}

/// What the real engines make of a board.
pub fn later(board: &Board, generations: u64) -> Board {
    advanced(
        board,
        generations,
        EngineConfig::default(),
        &Control::default(),
    )
    .unwrap()
}

/// Random cells in `area`, at a density that gives a long life.
pub fn soup(rng: &mut Rng, area: Rect, rule: Rule) -> Board {
    const DENSITY: f64 = 0.4;
    let mut points = Vec::new();
    for y in area.top..area.bottom {
        for x in area.left..area.right {
            if rng.random_bool(DENSITY) {
                points.push(Point::new(x, y));
            }
        }
    }
    Board::new(&points.into_iter().collect(), rule, 0)
}

/// A rule for any of the kernel's kinds of logic, B0 included. Life comes up most often.
pub fn any_rule(rng: &mut Rng) -> Rule {
    const RULES: [&str; 12] = [
        "Life",
        "Life",
        "Life",
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B1357/S02468",
        "B03/S23",
        "B0123478/S01234678",
        "B3/S2-i34q",
        "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
        "B0124-k/S1c25",
    ];
    RULES.choose(rng).unwrap().parse().unwrap()
}

/// A plane, torus or tube, with sides on and around the sizes of the engines' own squares.
pub fn any_topology(rng: &mut Rng) -> Topology {
    const SIDES: [u32; 14] = [0, 1, 2, 3, 7, 20, 47, 48, 49, 55, 56, 64, 97, 150];
    let width = *SIDES.choose(rng).unwrap();
    let height = *SIDES.choose(rng).unwrap();
    Topology::new(width, height, rng.random())
}

/// The nine cells round and including `cell`, in reading order.
fn neighbourhood(cell: Point, topology: Topology) -> [Point; 9] {
    let area = topology.area();
    let wrap = |at: Coord, start: Coord, size: Coord| start + (at - start).rem_euclid(size);
    std::array::from_fn(|index| {
        let index = index as Coord;
        let mut near = cell + Point::new(index % 3 - 1, index / 3 - 1);
        if topology.wraps() {
            near.x = wrap(near.x, area.left, area.width());
            near.y = wrap(near.y, area.top, area.height());
        }
        near
    })
}

/// One generation, worked out a cell at a time.
pub fn naive_step(board: &Board) -> Board {
    let topology = board.rule.topology;
    let table = board.rule.table(board.generation);
    let alive: HashSet<Point> = board.cells.points().collect();
    let mut next: HashSet<Point> = alive
        .iter()
        .flat_map(|&cell| neighbourhood(cell, topology))
        .collect();
    next.retain(|&cell| {
        let mut bits = 0;
        for (bit, near) in neighbourhood(cell, topology).iter().enumerate() {
            bits |= usize::from(alive.contains(near)) << bit;
        }
        table.lives(bits)
    });
    Board::new(
        &next.into_iter().collect(),
        board.rule,
        board.generation + 1,
    )
}

/// What [`naive_step`] makes of a board.
pub fn naive(board: &Board, generations: u64) -> Board {
    let mut board = board.clone();
    for _ in 0..generations {
        board = naive_step(&board);
    }
    board
}
