//! What whole patterns are taken for.

use super::{beside, identity, named};
use crate::life::analysis::Class;
use crate::life::analysis::names::NAMES;
use crate::life::testing::board;

/// One of the labelled lines about a pattern of the library.
fn fact(pattern: &str, label: &str) -> String {
    let facts = identity(&named(pattern)).facts();
    let (_, value) = facts.into_iter().find(|(own, _)| *own == label).unwrap();
    value
}

#[test]
fn every_name_belongs_to_the_object_that_its_code_describes() {
    assert!(NAMES.len() >= 100);
    for (&apgcode, name) in NAMES.iter() {
        let Class::Repeating(found) = identity(&board(apgcode)).class else {
            panic!("{name} does not repeat")
        };
        assert_eq!(found.apgcode.as_deref(), Some(apgcode), "{name}");
    }
}

#[test]
fn vital_figures_are_the_published_ones() {
    assert_eq!(fact("pulsar", "Population range"), "48 to 72");
    assert_eq!(fact("pulsar", "Heat"), "42.7");
    assert_eq!(fact("pulsar", "Volatility"), "0.73");
    assert_eq!(fact("Gosper glider gun", "Fires"), "1 glider each period");
}

#[test]
fn a_ship_may_have_period_one() {
    let moon = board("x = 3, y = 3, rule = B2/S\nb2o$o2bo!");
    assert_eq!(
        identity(&moon).summary(),
        "spaceship, c orthogonal, period 1"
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
