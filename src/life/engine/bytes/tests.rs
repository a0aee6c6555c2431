//! The byte engine against the naive one.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::life::control::Control;
use crate::life::engine::{EngineConfig, MemoryBudget, Simulation};
use crate::life::error::Error;
use crate::life::geometry::Rect;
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
        let rng = &mut rng(seed);
        let mut rule: Rule = RULES.choose(rng).unwrap().parse().unwrap();
        if seed % 4 != 0 {
            rule = rule.on(any_topology(rng));
        }
        let area = Rect::centred(rng.random_range(1..66), rng.random_range(1..30));
        let mut expected = soup_of_states(rng, area, rule);
        let mut simulation = Simulation::new(expected.clone(), EngineConfig::default());
        for generations in [1, 2, 7] {
            expected = naive(&expected, generations);
            let control = Control::default();
            simulation.advance(generations, &control).unwrap();
            assert_eq!(simulation.population(), expected.cells.population());
            assert!(simulation.board() == expected, "seed {seed}, {rule}");
        }
    }
}

#[test]
fn too_little_memory_leaves_the_last_good_board() {
    const LIMIT: usize = 50_000;
    let rule = "B2/SSuper".parse().unwrap();
    let start = soup(&mut rng(1), Rect::centred(20, 20), rule);
    let config = EngineConfig::default().with_budget(MemoryBudget::separate(LIMIT));
    let mut simulation = Simulation::new(start.clone(), config);
    let outcome = simulation.advance(1 << 20, &Control::default());
    assert_eq!(outcome, Err(Error::OutOfMemory { limit: LIMIT }));
    let last = simulation.board();
    assert!(last.generation > 0);
    assert!(last == later(&start, last.generation));
}

#[test]
fn a_board_at_rest_reaches_any_generation() {
    let start = board("2o$o!").with_rule("LifeSuper".parse().unwrap());
    assert_eq!(later(&start, 1 << 60).cells, board("2o$2o!").cells);
}
