//! Tests the byte engine against the naive one.

use foldhash::HashSet;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::life::board::Board;
use crate::life::engine::tests::{assert_agrees, on_every_kernel, run};
use crate::life::engine::{EngineConfig, EngineMode};
use crate::life::error::Error;
use crate::life::geometry::{Coord, MAX_COORD, Point, Rect};
use crate::life::rule::Rule;
use crate::life::testing::*;

#[test]
fn rules_with_states_agree_with_the_naive_engine_on_every_board() {
    const RULES: [&str; 5] = [
        "LifeSuper",
        "B2/S34HSuper",
        "LifeHistory",
        "345/2/4",
        "23/3/256",
    ];
    for seed in 0..60 {
        let rng = &mut seeded_rng(seed);
        let mut rule: Rule = RULES.choose(rng).unwrap().parse().unwrap();
        if seed % 4 != 0 {
            rule = rule.with_topology(random_topology(rng));
        }
        let area = Rect::centred(rng.random_range(1..66), rng.random_range(1..30));
        let start = random_multistate_soup(rng, area, rule);
        assert_agrees(&[EngineConfig::default()], &start, &[1, 2, 7]);
    }
}

#[test]
fn sleeping_cells_wake_for_what_comes_across_any_edge() {
    const BOARDS: [&str; 7] = [
        "T35,20",
        "T35+9,20",
        "T35,20-3",
        "K35*,20",
        "K34*+1,20",
        "C35,20",
        "S35",
    ];
    for (seed, board) in (0..).zip(BOARDS) {
        let rule: Rule = format!("LifeSuper:{board}").parse().unwrap();
        let corner = Rect::at(rule.topology.area().corner(), 9, 9);
        let start = random_soup(&mut seeded_rng(seed), corner, rule.clone());
        assert!(evolve(&start, 60) == evolve_naively(&start, 60), "{rule}");
    }
}

#[test]
fn life_as_a_rule_of_long_range_is_life_across_many_tiles() {
    for (seed, board) in (0..).zip(["", ":T530,20", ":P20,530"]) {
        let life = format!("B3/S23{board}").parse().unwrap();
        let ranged: Rule = format!("R1,C0,S2-3,B3{board}").parse().unwrap();
        let area = [Rect::centred(530, 12), Rect::centred(12, 530)][seed / 2];
        let start = random_soup(&mut seeded_rng(seed as u64), area, life);
        let board = evolve(&start.with_rule(ranged.clone()), 150);
        assert!(board.cells == evolve(&start, 150).cells, "{ranged}");
    }
}

/// Returns a random Larger than Life rule whose counts are about those that a soup has.
fn random_ranged_rule(rng: &mut Rng, range: u32) -> Rule {
    let shape = ["M", "N", "C", "2"].choose(rng).unwrap();
    let states = [2, 2, 3, 256].choose(rng).unwrap();
    let mut spans = || {
        let first = rng.random_range(1..=range * range);
        let last = first + rng.random_range(0..=range * range);
        format!("{first}-{last},{}", rng.random_range(1..=2 * range))
    };
    let text = format!("R{range},C{states},S{},B{},N{shape}", spans(), spans());
    text.parse().unwrap()
}

#[test]
fn long_range_agrees_with_the_naive_engine_on_every_board_and_kernel() {
    for seed in 0..40 {
        let rng = &mut seeded_rng(seed);
        let range = rng.random_range(1..=5);
        let mut rule = random_ranged_rule(rng, range);
        if seed % 3 != 0 {
            rule = rule.with_topology(random_topology(rng));
        }
        let area = Rect::centred(rng.random_range(1..150), rng.random_range(1..12));
        let start = random_multistate_soup(rng, area, rule);
        assert_agrees(&on_every_kernel(EngineMode::Auto), &start, &[3]);
    }
}

/// Asserts that some random cells of the next generation are as the naive engine makes them. The
/// start must have two states, on an unbounded board.
fn spot_check(rng: &mut Rng, start: &Board) {
    let next = evolve(start, 1);
    let live: HashSet<Point> = start.cells.points().collect();
    let range = start.rule.range();
    let reach = start.cells.bounds().unwrap().grown(range.into());
    for _ in 0..60 {
        let x = rng.random_range(reach.left..reach.right);
        let y = rng.random_range(reach.top..reach.bottom);
        let cell = Point::new(x, y);
        let state_at = |offset| live.contains(&(cell + offset)).into();
        let expected = next_state_naively(&start.rule, 0, &state_at);
        assert_eq!(next.state_at(cell), expected, "R{range}, {cell:?}");
    }
}

#[test]
fn wide_neighbourhoods_are_counted_exactly() {
    let rng = &mut seeded_rng(7);
    for (range, shape) in [(8, "M"), (20, "C"), (70, "2"), (70, "N"), (130, "M")] {
        // Under this rule a count that is out by one gives the other state.
        let odd_counts = (1..range * range).map(|half| 2 * half - 1).join(",");
        let text = format!("R{range},C0,S{odd_counts},B{odd_counts},N{shape}");
        let side = Coord::from(range) + 20;
        let start = random_soup(rng, Rect::centred(side, side), text.parse().unwrap());
        spot_check(rng, &start);
    }
}

#[test]
fn counts_may_pass_what_two_bytes_hold() {
    let rule = "R130,C0,M1,S68121..68121,B68121..68121,NM".parse().unwrap();
    let square = Rect::centred(263, 263).cells().collect();
    let middle = Rect::centred(3, 3).cells().collect();
    assert_eq!(evolve(&Board::new(&square, rule, 0), 1).cells, middle);
}

#[test]
fn the_limit_on_coordinates_allows_for_the_range() {
    let cell = [Point::new(MAX_COORD - 20, 0)].into_iter().collect();
    let start = Board::new(&cell, "R10,C0,S,B1-440".parse().unwrap(), 0);
    let at_edge = evolve(&start, 2);
    assert_eq!(at_edge.cells.bounds().unwrap().right, MAX_COORD + 1);
    let too_far = run(&start, 3, EngineConfig::default());
    assert_eq!(too_far, Err(Error::BeyondCoordinates));
}

#[test]
fn a_board_at_rest_reaches_any_generation() {
    let start = parse_board("2o$o!").with_rule("LifeSuper".parse().unwrap());
    assert_eq!(evolve(&start, 1 << 60).cells, parse_board("2o$2o!").cells);
}
