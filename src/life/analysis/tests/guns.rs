//! Guns: their lanes, their names, and finding them on a board that holds more.

use itertools::{Itertools, assert_equal, iproduct};

use super::*;
use crate::life::built_in::title_as_noun;
use crate::life::cells::Cells;
use crate::life::geometry::{Isometry, Rect};
use crate::life::testing::{evolve, parse_board, random_soup, seeded_rng};

/// The names of some built-in guns.
const GUNS: [&str; 7] = [
    "Gosper glider gun",
    "Simkin glider gun",
    "New gun",
    "Period-22 gun",
    "Period-60 gun",
    "Period-44 MWSS gun",
    "Period-256 gun",
];

/// Returns the gun that a board is or becomes within [`QUICK_GUN_LIMIT`].
fn quick_gun(board: &Board) -> Option<Gun> {
    let config = EngineConfig::default();
    find_gun(board, QUICK_GUN_LIMIT, config, &Control::default()).unwrap()
}

/// Returns the label of each gun in a survey.
fn labels(survey: &Survey) -> Vec<String> {
    let guns = survey.guns.iter();
    guns.map(|placed| placed.gun.label()).collect()
}

#[test]
fn every_ship_of_a_gun_flies_along_one_of_its_lanes() {
    for (name, isometry) in iproduct!(GUNS, Isometry::all().step_by(3).collect_vec()) {
        let turned = library_pattern(name).transformed(isometry);
        let start = turned.shifted(Point::new(500, -70));
        let lanes = quick_gun(&start).expect(name).lanes;
        let home = start.cells.bounds().unwrap();

        let mut ships_by_lane = vec![0; lanes.len()];
        for ship in survey(&evolve(&start, 2048)).objects {
            let area = ship.area_at(2048);
            if home.grown(30).intersection(area).is_some() {
                continue;
            }
            let lane = lanes.iter().position(|lane| {
                let mut path = (0..1024).map(|steps| lane.velocity.shift.times(steps));
                lane.velocity == ship.species.orbit.velocity()
                    && path.any(|travelled| area.contains(lane.start + travelled))
            });
            ships_by_lane[lane.expect(name)] += 1;
        }
        assert!(!ships_by_lane.contains(&0), "{name}");
        for lane in lanes {
            assert!(home.grown(12).contains(lane.start), "{name}");
        }
    }
}

#[test]
fn a_quick_search_finds_no_gun_in_anything_else() {
    for name in [
        "glider",
        "pulsar",
        "acorn",
        "Space rake",
        "Spacefiller",
        "Tubstretcher",
    ] {
        assert_eq!(quick_gun(&library_pattern(name)), None, "{name}");
    }
    assert_eq!(quick_gun(&Board::default()), None);
}

#[test]
fn boat_bits_do_not_count_in_a_period() {
    let with_snake = parse_board(
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$\
         26bo5$24bob2o$24b2obo!",
    );
    let PatternClass::Gun(gun) = identity(&with_snake).class else {
        panic!("it is a gun")
    };
    assert_eq!(gun.period, 120);
    assert_eq!(gun.full_period, 240);
    assert_eq!(gun.output.summary(1), "1 glider");
}

#[test]
fn a_survey_names_a_gun_in_any_phase_and_leaves_only_its_ships() {
    for name in GUNS {
        for generation in [0].into_iter().chain((300..560).step_by(13)) {
            let board = evolve(&library_pattern(name), generation);
            let survey = survey_with_guns(&board);
            assert_eq!(
                labels(&survey),
                [title_as_noun(name)],
                "{name} at {generation}"
            );
            assert!(survey.active.is_empty(), "{name} at {generation}");
            for object in survey.objects {
                assert_eq!(object.kind(), ObjectKind::Ship, "{name} at {generation}");
            }
        }
    }
}

/// Asserts that a survey finds one gun of this period and only ships with the apgcode `ship`, in
/// every phase of the first two periods and of one long after.
fn assert_gun_in_every_phase(start: &Board, period: u64, ship: &str) {
    for generation in (0..2 * period).chain(20 * period..21 * period) {
        let survey = survey_with_guns(&evolve(start, generation));
        let periods: Vec<_> = survey.guns.iter().map(|placed| placed.gun.period).collect();
        assert_eq!(periods, [period], "at {generation}");
        assert!(survey.active.is_empty(), "at {generation}");
        for object in &survey.objects {
            assert_eq!(object.species.apgcode, ship, "at {generation}");
        }
    }
}

#[test]
fn a_gun_of_small_scattered_parts_is_found_in_every_phase() {
    let gun = parse_board("x = 3, y = 18, rule = B2-ak3ain/S1\nobo$obo$bo5$obo3$obo5$bo$obo$obo!");
    let fires = quick_gun(&gun).unwrap().output;
    assert_gun_in_every_phase(&gun, 58, &fires.0[0].species.apgcode);
}

#[test]
fn a_gun_with_a_long_stream_is_found_in_every_phase() {
    assert_gun_in_every_phase(&library_pattern(GOSPER_GUN), 30, "xq4_153");
    assert_gun_in_every_phase(&library_pattern("Period-44 MWSS gun"), 44, "xq4_27dee6");
}

#[test]
fn a_gun_of_one_cluster_is_found_before_its_first_ship_has_left() {
    assert_gun_in_every_phase(&library_pattern("Period-22 gun"), 22, "xq4_153");
    assert_gun_in_every_phase(&library_pattern("Period-24 gun"), 24, "xq4_153");
}

/// Returns the gun with a Snark in the path of its first glider, which has flown for `flight`
/// generations.
fn with_distant_snark(gun: &Board, flight: u64) -> Board {
    let snark = library_pattern("Snark with glider");
    let gliders = |board: &Board| -> Vec<Cells> {
        let objects = survey(board).objects.into_iter();
        let ships = objects.filter(|object| object.kind() == ObjectKind::Ship);
        ships
            .map(|ship| ship.cells_at(board.generation).collect())
            .collect()
    };
    let incoming = gliders(&snark).remove(0);
    let corner = |cells: &Cells| cells.bounds().unwrap().corner();
    for (isometry, delay) in iproduct!(Isometry::all(), 0..4) {
        let fired = evolve(&gun.transformed(isometry), flight + delay);
        let distance = |glider: &Cells| corner(glider).x.abs();
        let first = gliders(&fired).into_iter().max_by_key(distance).unwrap();
        if first.moved_to_origin() == incoming.moved_to_origin() {
            let offset = corner(&first) - corner(&incoming);
            return beside(&fired, &snark, offset.x, offset.y);
        }
    }
    panic!("some orientation of the gun fires at the Snark")
}

#[test]
fn a_large_gun_is_found_whole() {
    let start = with_distant_snark(&library_pattern("Period-60 gun"), 900);
    for generation in (1000..1060).step_by(7) {
        let survey = survey_with_guns(&evolve(&start, generation));
        assert_eq!(labels(&survey), ["period-60 gun"], "{generation}");
        assert_eq!(survey.guns[0].gun.name, None, "{generation}");
        assert!(survey.guns[0].area.longest_side() > 200, "{generation}");
        assert!(survey.active.is_empty(), "{generation}");
    }
}

#[test]
fn a_survey_tells_guns_from_their_neighbours() {
    let gun = library_pattern(GOSPER_GUN);
    let mut all = beside(&gun, &gun, 0, -60);
    all = beside(&all, &library_pattern("New gun"), -200, 0);
    all = beside(&all, &library_pattern("beehive"), 0, 14);
    all = beside(&all, &library_pattern("acorn"), 300, -300);
    let survey = survey_with_guns(&evolve(&all, 200));

    let tallies = GunTally::count_by_label(&survey.guns);
    let counts = tallies.iter().map(|tally| (&*tally.label, tally.count));
    assert_equal(counts, [("Gosper glider gun", 2), ("new gun", 1)]);
    let hovered = survey.gun_at(Point::new(18, 4), 0).unwrap();
    assert_eq!(hovered.area.width(), 36);
    assert_eq!(survey.gun_at(Point::new(1, 15), 0), None);
    let beehive = survey.object_at(Point::new(1, 15), 0, &evolve(&all, 200));
    assert_eq!(beehive.unwrap().species.noun(), "beehive");
}

#[test]
fn a_gun_is_named_while_it_fires_at_something() {
    let at_a_pond = library_pair(GOSPER_GUN, "pond", 74, 60);
    for generation in (150..330).step_by(17) {
        let survey = survey_with_guns(&evolve(&at_a_pond, generation));
        assert_eq!(labels(&survey), ["Gosper glider gun"], "{generation}");
    }
}

#[test]
fn a_survey_finds_no_gun_in_chaos_or_in_a_broken_gun() {
    for seed in 0..6 {
        let start = random_soup(&mut seeded_rng(seed), Rect::centred(120, 120), Rule::LIFE);
        assert_eq!(survey_with_guns(&evolve(&start, 150 * seed)).guns, []);
    }
    let gun = library_pattern(GOSPER_GUN);
    let without_a_block = gun.with_cells(&gun.cells.outside(Rect::at(Point::ORIGIN, 2, 9)));
    assert_eq!(survey_with_guns(&without_a_block).guns, []);
}
