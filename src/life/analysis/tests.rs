use std::collections::HashMap;
use std::time::Duration;

use rand::RngExt;
use rayon::prelude::*;

use super::*;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::geometry::{Point, Rect, Turn};
use crate::life::library;
use crate::life::rule::{Rule, Topology};
use crate::life::seeding::Seeding;
use crate::life::testing::*;

fn named(name: &str) -> Board {
    library::find(name).unwrap().open(None).unwrap().board
}

fn beside(one: &Board, other: &Board, x: i128, y: i128) -> Board {
    one.with_cells(&one.cells.union(&other.cells.shifted(Point::new(x, y))))
}

fn end(board: &Board, cap: u64) -> Option<Ending> {
    play_to_end(
        &mut Simulation::new(board.clone(), EngineConfig::default()),
        cap,
        &Control::default(),
        |_| Ok(true),
    )
    .unwrap()
}

fn identity(board: &Board) -> Identity {
    identify(
        board,
        IDENTIFY_LIMIT,
        EngineConfig::default(),
        &Control::default(),
    )
    .unwrap()
}

fn survey(board: &Board) -> Survey {
    Survey::of(
        board,
        Survey::HORIZON,
        EngineConfig::default(),
        &Control::default(),
    )
    .unwrap()
}

#[test]
fn endings_on_bounded_boards_match_remembering_every_board() {
    for seed in 0..120 {
        let rng = &mut rng(seed);
        let rule = if seed % 3 == 0 {
            any_rule(rng)
        } else {
            Rule::LIFE
        };
        let side = if rule.is_life() { 14 } else { 5 };
        let rule = rule.on(Topology::new(
            rng.random_range(1..side),
            rng.random_range(1..side),
            rng.random(),
        ));
        let start = soup(rng, rule.topology.area(), rule);
        let (mut board, mut seen) = (start.clone(), HashMap::new());
        let since = loop {
            let state = (
                board.cells.points().collect::<Vec<_>>(),
                board.generation % rule.beat(),
            );
            match seen.insert(state, board.generation) {
                Some(since) => break since,
                None => board = naive_step(&board),
            }
        };
        let fate = match board.generation - since {
            _ if board.cells.is_empty() => Fate::Extinct,
            1 => Fate::Stable,
            period => Fate::Periodic { period },
        };
        // The cap is as tight as it can be.
        assert_eq!(
            end(&start, board.generation),
            Some(Ending { fate, since }),
            "seed {seed}"
        );
    }
}

#[test]
fn a_long_period_is_found_in_a_run_and_in_play() {
    let glider = named("glider").with_rule("B3/S23:T101,97".parse().unwrap());
    let expected = Some(Ending {
        fate: Fate::Periodic {
            period: 4 * 101 * 97,
        },
        since: 0,
    });
    assert_eq!(end(&glider, 50_000), expected);
    let (mut watch, mut board) = (Watch::new(glider.clone(), EngineConfig::default()), glider);
    let found = (0..20_000).find_map(|_| {
        board = later(&board, 97);
        watch
            .observe(&board, Duration::from_secs(1), &Control::default())
            .unwrap()
    });
    assert_eq!(found, expected);
}

#[test]
fn the_r_pentomino_settles_with_its_published_census() {
    assert_eq!(
        end(&named("R-pentomino"), 5000).unwrap().to_string(),
        "Settled at generation 1,103: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship"
    );
}

#[test]
fn nothing_is_settled_while_a_ship_is_on_course_to_hit_something() {
    let glider = board("bo$2bo$3o!");
    let oncoming = glider.with_cells(&glider.cells.turned(Turn::HALF));
    for target in [named("block"), oncoming] {
        let doomed = beside(&glider, &target, 5000, 5000);
        assert_eq!(end(&doomed, 9000), None);
        assert!(end(&doomed, 100_000).unwrap().since > 9000);
        assert_eq!(
            end(&beside(&glider, &target, 5000, 5020), 1000)
                .unwrap()
                .since,
            0
        );
    }
    assert_eq!(end(&named("Gosper glider gun"), 50_000), None);
}

#[test]
fn a_ship_is_whole_in_the_phases_that_leave_a_spark_behind() {
    for (name, period) in [("Coe ship", 16), ("Schick engine", 12)] {
        for phase in 0..period {
            let ship = later(&named(name), phase);
            assert_eq!(
                Census::of(&survey(&ship).objects).summary(1),
                format!("1 {name}")
            );
            assert_eq!(
                end(&beside(&ship, &named("block"), 0, 90), 300).map(|ending| ending.since),
                Some(phase)
            );
        }
    }
}

#[test]
fn a_vast_period_is_worked_out_from_its_parts() {
    let names = [
        "pentadecathlon",
        "tumbler",
        "figure eight",
        "twin bees shuttle",
        "snacker",
        "Achim's p16",
    ];
    let part = |name: &str| {
        board(
            names::NAMES
                .iter()
                .find(|(_, known)| **known == name)
                .unwrap()
                .0,
        )
    };
    let all = (1..).zip(names).fold(board("2o$o!"), |all, (place, name)| {
        beside(&all, &part(name), 80 * place, 0)
    });
    assert_eq!(
        end(&all, 300),
        Some(Ending {
            fate: Fate::Periodic {
                period: 16 * 9 * 5 * 7 * 23
            },
            since: 1
        })
    );
}

#[test]
fn a_flight_of_a_trillion_generations_has_an_exact_ending() {
    let (glider, far) = (board("bo$2bo$3o!"), 1_000_000_000_000);
    let near = end(&beside(&glider, &named("block"), 10, 10), 1000).unwrap();
    assert_eq!(
        end(&beside(&glider, &named("block"), far, far), 1 << 50),
        Some(Ending {
            since: near.since + 4 * (far as u64 - 10),
            ..near
        })
    );
}

#[test]
fn a_gun_beside_something_that_dies_is_not_yet_a_gun() {
    let both = beside(&named("Gosper glider gun"), &named("diehard"), 0, -60);
    assert_eq!(
        identity(&both).summary(),
        "transient, lasts 130 generations"
    );
}

#[test]
fn rare_periods_settle_too() {
    let ending = end(
        &beside(&named("twin bees shuttle"), &named("glider"), 60, 60),
        10_000,
    )
    .unwrap();
    assert_eq!(
        ending.to_string(),
        "Settled at generation 0: 1 glider, 1 twin bees shuttle"
    );
}

#[test]
fn random_boards_end_and_what_is_claimed_holds_far_ahead() {
    const BOARDS: usize = 2000;
    let check = |seed: usize| {
        let start = Board::new(
            &Seeding {
                seed: seed as u64,
                ..Seeding::default()
            }
            .cells(&Control::default())
            .unwrap(),
            Rule::LIFE,
            0,
        );
        let ending = end(&start, 100_000)?;
        let before = later(&start, ending.since - 1);
        let at_end = later(&before, 1);
        // A multiple of every period that turns up.
        let far = later(&at_end, 840 * 500);
        assert_eq!(
            far.cells.population(),
            at_end.cells.population(),
            "seed {seed}"
        );
        if let Fate::Settled(census) = &ending.fate {
            let counts = |census: &Census| {
                census
                    .0
                    .iter()
                    .map(|tally| (tally.species.apgcode.clone(), tally.count))
                    .collect::<Vec<_>>()
            };
            assert_eq!(
                counts(&Census::of(&survey(&far).objects)),
                counts(census),
                "seed {seed}"
            );
            assert_ne!(
                before.cells.population(),
                later(&far, 839).cells.population(),
                "seed {seed}"
            );
        }
        Some(())
    };
    assert!((0..BOARDS).into_par_iter().filter_map(check).count() >= BOARDS * 99 / 100);
}

#[test]
fn objects_are_told_apart_as_on_catagolue() {
    for (cells, summary) in [
        (later(&board("3o$bo!"), 12), "4 blinkers"),
        (board("2ob2o$2ob2o!"), "2 blocks"),
        (named("aircraft carrier"), "1 aircraft carrier"),
        (named("pulsar"), "1 pulsar"),
        (later(&named("pentadecathlon"), 7), "1 pentadecathlon"),
        (named("LWSS"), "1 lightweight spaceship"),
        (
            beside(&named("glider"), &named("glider"), 5, 0),
            "2 gliders",
        ),
        (
            board("#CXRLE Pos=-5,-5\nx = 0, y = 0, rule = B3/S23:T10,10\no8bo9$o8bo!"),
            "1 block",
        ),
        (board("x = 0, y = 0, rule = B36/S23\n2o$2o!"), "1 xs4_33"),
    ] {
        let survey = survey(&cells);
        assert_eq!(
            (
                Census::of(&survey.objects).summary(5).as_str(),
                survey.active.is_empty()
            ),
            (summary, true)
        );
    }
}

#[test]
fn objects_are_described_in_any_phase_and_orientation_beside_turmoil() {
    let headings = ["south-east", "south-west", "north-east", "north-west"];
    for (turn, phase) in Turn::all().flat_map(|turn| (0..4).map(move |phase| (turn, phase))) {
        let glider = later(&board("bo$2bo$3o!"), phase).cells.turned(turn);
        let board = beside(
            &Board::new(&glider, Rule::LIFE, 0),
            &named("R-pentomino"),
            14,
            0,
        );
        let survey = survey(&board);
        let heading = headings[usize::from(turn.flip_x) + 2 * usize::from(turn.flip_y)];
        let object = survey
            .object_at(glider.bounds().unwrap().centre(), 0, &board)
            .unwrap();
        assert_eq!(object.describe(), format!("glider, c/4, heading {heading}"));
        assert_eq!(survey.active.population(), 5);
    }
}

#[test]
fn every_name_belongs_to_the_object_that_its_code_describes() {
    assert!(names::NAMES.len() >= 100);
    for (code, name) in names::NAMES.iter() {
        let Class::Repeating(found) = identity(&board(code)).class else {
            panic!("{name} does not repeat")
        };
        assert_eq!(found.apgcode.as_deref(), Some(*code), "{name}");
    }
}

#[test]
fn vital_figures_are_the_published_ones() {
    let facts = |board: &Board| {
        identity(board)
            .facts()
            .into_iter()
            .collect::<HashMap<_, _>>()
    };
    let pulsar = facts(&named("pulsar"));
    assert_eq!(
        [
            &pulsar["Population range"],
            &pulsar["Heat"],
            &pulsar["Volatility"]
        ],
        ["48 to 72", "42.7", "0.73"]
    );
    assert_eq!(
        facts(&named("Gosper glider gun"))["Fires"],
        "1 glider each period"
    );
    assert_eq!(
        identity(&board("x = 3, y = 3, rule = B2/S\nb2o$o2bo!")).summary(),
        "spaceship, c orthogonal, period 1"
    );
}

#[test]
fn reasons_follow_the_rule() {
    let cross = board("bo$3o$bo3bo!");
    let why = |rule: &str, x, y| explain(&cross.with_rule(rule.parse().unwrap()), Point::new(x, y));
    assert_eq!(why("Life", 1, 1), "4 neighbours: dies of overcrowding");
    assert_eq!(why("Life", 5, 2), "0 neighbours: dies of loneliness");
    assert_eq!(why("Life", 0, 0), "3 neighbours: is born");
    assert_eq!(why("Maze", 1, 1), "4 neighbours: survives");
    assert_eq!(why("tlife", 1, 1), "4 neighbours in this arrangement: dies");
    assert_eq!(
        why("B0123478/S01234678", 1, 1),
        "4 neighbours: is born (empty space is alive now)"
    );
    let torus = soup(
        &mut rng(1),
        Rect::centred(9, 7),
        "B3/S23:T9,7".parse().unwrap(),
    );
    let (area, next) = (torus.rule.topology.area(), naive_step(&torus).cells);
    let expected = (area.top..area.bottom)
        .flat_map(|y| (area.left..area.right).map(move |x| Point::new(x, y)));
    assert!(next_states(&torus, area).eq(expected.map(|cell| next.contains(cell))));
}

#[test]
fn the_search_for_a_long_life_gives_the_best_seed() {
    let (first, control) = (
        Seeding {
            width: 8,
            height: 8,
            seed: 100,
            ..Seeding::default()
        },
        Control::default(),
    );
    let lifespan = |seed| {
        end(
            &Board::new(
                &Seeding { seed, ..first }.cells(&control).unwrap(),
                Rule::LIFE,
                0,
            ),
            1 << 16,
        )
        .unwrap()
        .since
    };
    let (best, found) = longest_lived(
        first,
        Rule::LIFE,
        30,
        Duration::MAX,
        EngineConfig::default(),
        &control,
    )
    .unwrap();
    assert_eq!(
        (Some(found), lifespan(best.seed)),
        ((100..130).map(lifespan).max(), found)
    );
}
