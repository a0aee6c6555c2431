//! How the objects on a board are told apart and named.

use itertools::assert_equal;

use super::*;
use crate::life::geometry::Isometry;
use crate::life::testing::{evolve, parse_board};

#[test]
fn objects_are_told_apart_as_on_catagolue() {
    let traffic_light = evolve(&parse_board("3o$bo!"), 12);
    let across_corners =
        parse_board("#CXRLE Pos=-5,-5\nx = 0, y = 0, rule = B3/S23:T10,10\no8bo9$o8bo!");
    for (cells, summary) in [
        (traffic_light, "4 blinkers"),
        (parse_board("2ob2o$2ob2o!"), "2 blocks"),
        (library_pattern("aircraft carrier"), "1 aircraft carrier"),
        (library_pattern("pulsar"), "1 pulsar"),
        (
            evolve(&library_pattern("pentadecathlon"), 7),
            "1 pentadecathlon",
        ),
        (library_pattern("LWSS"), "1 lightweight spaceship"),
        (library_pair("glider", "glider", 5, 0), "2 gliders"),
        (across_corners, "1 block"),
        (
            parse_board("x = 0, y = 0, rule = B36/S23\n2o$2o!"),
            "1 block",
        ),
    ] {
        let survey = survey(&cells);
        assert_eq!(Census::from_objects(&survey.objects).summary(5), summary);
        assert!(survey.active.is_empty(), "{summary}");
    }
}

#[test]
fn a_ship_is_whole_in_the_phases_that_leave_a_spark_behind() {
    for (name, period) in [("Coe ship", 16), ("Schick engine", 12)] {
        for phase in 0..period {
            let ship = evolve(&library_pattern(name), phase);
            let census = Census::from_objects(&survey(&ship).objects);
            assert_eq!(census.summary(1), format!("1 {name}"));

            let with_block = beside(&ship, &library_pattern("block"), 0, 90);
            assert_eq!(ending_within(&with_block, 300).unwrap().since, phase);
        }
    }
}

#[test]
fn objects_are_described_in_any_phase_and_orientation_beside_chaos() {
    for isometry in Isometry::all() {
        let vertical = if isometry.flip_y { "north" } else { "south" };
        let horizontal = if isometry.flip_x { "west" } else { "east" };
        for phase in 0..4 {
            let upright = parse_board(GLIDER);
            let glider = upright.with_cells(&evolve(&upright, phase).cells.transformed(isometry));
            let both = beside(&glider, &library_pattern("R-pentomino"), 14, 0);
            let survey = survey(&both);

            let centre = glider.cells.bounds().unwrap().centre();
            let species = &survey.object_at(centre, 0, &both).unwrap().species;
            let velocity = species.orbit.velocity();
            assert_eq!(species.noun(), "glider");
            assert_eq!(velocity.speed(), "c/4");
            assert_eq!(velocity.heading(), format!("{vertical}-{horizontal}"));
            assert_eq!(survey.active.population(), 5);
        }
    }
}

#[test]
fn objects_that_share_a_name_always_come_in_the_same_order() {
    let cuphooks = ["xp3_32q4w8ozx11dd", "xp3_6a889b8ozx33"];
    let [first, second] = cuphooks.map(parse_board);
    let found = survey(&beside(&second, &first, 40, 0));
    // Each count has a hash table with another seed.
    for _ in 0..20 {
        let Census(tallies) = Census::from_objects(&found.objects);
        assert_equal(tallies.iter().map(|tally| &tally.species.apgcode), cuphooks);
    }
}
