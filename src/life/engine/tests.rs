use rand::RngExt;
use rand::seq::IndexedRandom;

use std::time::Duration;

use super::kernel::Instructions;
use super::*;
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::control::Control;
use crate::life::error::{Error, Result};
use crate::life::geometry::{MAX_COORD, Point, Rect};
use crate::life::rule::Rule;
use crate::life::testing::*;

const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];

fn config(engine: Engine, memory: Option<usize>) -> EngineConfig {
    let budget = memory.map_or(MemoryBudget::shared(), MemoryBudget::separate);
    EngineConfig::default()
        .with_engine(engine)
        .with_budget(budget)
}

fn run(board: &Board, generations: u64, engine: Engine, memory: Option<usize>) -> Result<Board> {
    advanced(
        board,
        generations,
        config(engine, memory),
        &Control::default(),
    )
}

#[test]
fn every_engine_and_kernel_agrees_with_the_naive_one() {
    for seed in 0..150 {
        let rng = &mut rng(seed);
        let rule = if seed % 2 == 0 {
            any_rule(rng)
        } else {
            any_rule(rng).on(any_topology(rng))
        };
        let corner = Point::new(rng.random_range(-70..0), rng.random_range(-70..0));
        let area = Rect::at(
            corner,
            rng.random_range(1..70) - corner.x,
            rng.random_range(1..30) - corner.y,
        );
        let mut expected = soup(rng, area, rule);
        let mut simulations: Vec<_> = Instructions::available()
            .flat_map(|instructions| {
                ENGINES.map(|engine| EngineConfig {
                    engine,
                    instructions,
                    ..EngineConfig::default()
                })
            })
            .map(|limits| Simulation::new(expected.clone(), limits))
            .collect();
        for _ in 0..3 {
            let generations = *[1, 1, 2, 3, 8, 19, 33].choose(rng).unwrap();
            expected = naive(&expected, generations);
            for simulation in &mut simulations {
                simulation
                    .advance(generations, &Control::default())
                    .unwrap();
                assert_eq!(simulation.population(), expected.cells.population());
                assert!(
                    simulation.board() == expected,
                    "seed {seed}, {rule}, {:?}",
                    simulation.limits()
                );
            }
        }
    }
}

#[test]
fn sleeping_tiles_wake_for_gliders_and_changes_of_stride() {
    for seed in 0..12 {
        let rng = &mut rng(seed);
        let rule = if seed % 3 == 0 {
            Rule::LIFE
        } else {
            Rule::LIFE.on(any_topology(rng))
        };
        let mut expected = soup(rng, Rect::centred(50, 50), rule);
        let mut simulation = Simulation::new(expected.clone(), config(Engine::Tiles, None));
        for _ in 0..25 {
            let (stride, repeats) = (
                *[1, 2, 3, 8, 24].choose(rng).unwrap(),
                rng.random_range(1..12),
            );
            (0..repeats).for_each(|_| simulation.advance(stride, &Control::default()).unwrap());
            expected = naive(&expected, stride * repeats);
            assert!(simulation.board() == expected, "seed {seed}, {rule}");
        }
    }
}

#[test]
fn engines_agree_over_long_runs_and_under_a_tiny_memory_cap() {
    for seed in 0..8 {
        let rng = &mut rng(seed);
        let (start, generations) = (
            soup(rng, Rect::centred(90, 90), Rule::LIFE),
            rng.random_range(3000..9000),
        );
        let expected = run(&start, generations, Engine::Tiles, None).unwrap();
        for (engine, memory) in [Engine::HashLife, Engine::Auto]
            .into_iter()
            .flat_map(|e| [(e, None), (e, Some(1 << 20))])
        {
            assert!(
                run(&start, generations, engine, memory).unwrap() == expected,
                "seed {seed}, {engine:?}, {memory:?}"
            );
        }
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let start = soup(&mut rng(1), Rect::centred(900, 900), Rule::LIFE);
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| run(&start, 203, Engine::Tiles, None).unwrap())
    });
    assert!(one == four && one == run(&start, 203, Engine::HashLife, None).unwrap());
}

#[test]
fn too_little_memory_leaves_the_last_good_board() {
    let start = soup(&mut rng(2), Rect::centred(20, 20), "B2/S".parse().unwrap());
    for engine in ENGINES {
        let mut simulation = Simulation::new(start.clone(), config(engine, Some(200_000)));
        assert_eq!(
            simulation.advance(1 << 20, &Control::default()),
            Err(Error::OutOfMemory { limit: 200_000 })
        );
        let last = simulation.board();
        assert!(
            last.generation > 0 && last == later(&start, last.generation),
            "{engine:?}"
        );
    }
}

#[test]
fn a_gun_reaches_a_trillion_generations() {
    let generations = 30 * 33_333_333_334;
    assert_eq!(
        later(&board(GUN), generations).cells.population(),
        36 + 5 * u128::from(generations / 30)
    );
}

#[test]
fn a_torus_reaches_a_trillion_generations() {
    let glider = board(GLIDER).with_rule("B3/S23:T101,97".parse().unwrap());
    let generations = 1_000_000_000_003;
    assert_eq!(
        later(&glider, generations).cells,
        naive(&glider, generations % (4 * 101 * 97)).cells
    );
}

#[test]
fn a_lone_glider_runs_on_tiles_in_constant_memory() {
    let last = run(&board(GLIDER), 400_000, Engine::Tiles, Some(16 << 10)).unwrap();
    assert_eq!(
        last.cells.bounds(),
        Some(Rect::at(Point::new(100_000, 100_000), 3, 3))
    );
}

#[test]
fn limits_are_exact_and_never_wrap() {
    let glider = board(GLIDER);
    assert_eq!(
        later(&glider, MAX_GENERATION).cells,
        glider.cells.shifted(Point::new(1 << 60, 1 << 60))
    );
    assert_eq!(
        run(&glider, MAX_GENERATION + 1, Engine::Auto, None),
        Err(Error::beyond_generations())
    );
    let near_edge = glider.with_cells(&glider.cells.shifted(Point::new(MAX_COORD - 100, 0)));
    for engine in ENGINES {
        assert_eq!(
            run(&near_edge, 392, engine, None)
                .unwrap()
                .cells
                .bounds()
                .unwrap()
                .right,
            MAX_COORD + 1
        );
        assert_eq!(
            run(&near_edge, 400, engine, None),
            Err(Error::beyond_coordinates())
        );
    }
}

#[test]
fn cancelling_stops_a_run_that_would_never_end() {
    let start = soup(&mut rng(3), Rect::centred(40, 40), "B2/S".parse().unwrap());
    for engine in ENGINES {
        let control = Control::default();
        std::thread::scope(|scope| {
            let running = scope.spawn(|| advanced(&start, 1 << 40, config(engine, None), &control));
            std::thread::sleep(Duration::from_millis(20));
            control.cancel();
            assert_eq!(running.join().unwrap(), Err(Error::Cancelled));
        });
    }
}
