//! Shared by the tests: seeded boards, and the obvious algorithm that everything else is held to.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::board::Board;
use super::control::Control;
use super::engine::{EngineConfig, advanced};
use super::format;
use super::geometry::{Coord, Point, Rect};
use super::rule::{Rule, Topology};

pub type Rng = rand::rngs::Xoshiro256PlusPlus;

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Any text that the program opens.
pub fn board(text: &str) -> Board {
    format::read(text.as_bytes(), None, &Control::default())
        .unwrap()
        .board
}

pub fn later(board: &Board, generations: u64) -> Board {
    advanced(
        board,
        generations,
        EngineConfig::default(),
        &Control::default(),
    )
    .unwrap()
}

pub fn soup(rng: &mut Rng, area: Rect, rule: Rule) -> Board {
    let all = (area.top..area.bottom)
        .flat_map(|y| (area.left..area.right).map(move |x| Point::new(x, y)));
    Board::new(&all.filter(|_| rng.random_bool(0.4)).collect(), rule, 0)
}

/// One from each kind of kernel logic, B0 included.
pub fn any_rule(rng: &mut Rng) -> Rule {
    let rules = "Life Life Life B36/S23 B3678/S34678 B2/S B1357/S02468 B03/S23 B0123478/S01234678 B3/S2-i34q \
                 B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8 B0124-k/S1c25";
    rules
        .split_whitespace()
        .collect::<Vec<_>>()
        .choose(rng)
        .unwrap()
        .parse()
        .unwrap()
}

/// Sizes straddle the engines' own.
pub fn any_topology(rng: &mut Rng) -> Topology {
    let mut side = || {
        *[0, 1, 2, 3, 7, 20, 47, 48, 49, 55, 56, 64, 97, 150]
            .choose(rng)
            .unwrap()
    };
    Topology::new(side(), side(), rng.random())
}

pub fn naive_step(board: &Board) -> Board {
    let (area, table) = (
        board.rule.topology.area(),
        board.rule.table(board.generation),
    );
    let wrap = |at: Coord, start: Coord, size: Coord| start + (at - start).rem_euclid(size);
    let around = |cell: Point| {
        (0..9).map(
            move |bit| match cell + Point::new(bit % 3 - 1, bit / 3 - 1) {
                Point { x, y } if board.rule.topology.wraps() => Point::new(
                    wrap(x, area.left, area.width()),
                    wrap(y, area.top, area.height()),
                ),
                point => point,
            },
        )
    };
    let alive: foldhash::HashSet<_> = board.cells.points().collect();
    let candidates: HashSet<_> = alive.iter().flat_map(|&cell| around(cell)).collect();
    let lives = |&cell: &Point| {
        table.lives(
            around(cell)
                .enumerate()
                .map(|(bit, near)| usize::from(alive.contains(&near)) << bit)
                .sum(),
        )
    };
    Board::new(
        &candidates.into_iter().filter(lives).collect(),
        board.rule,
        board.generation + 1,
    )
}

pub fn naive(board: &Board, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| naive_step(&board))
}
