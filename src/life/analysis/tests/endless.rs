//! The proof that a game goes on for ever.

use std::time::Duration;

use super::*;
use crate::life::testing::evolve;

/// Returns the description of a board's endless growth, if that can be proved.
fn proved_growth(start: &Board) -> Option<String> {
    let endless =
        EndlessGrowth::prove_within(start, 8192, EngineConfig::default(), &Control::default());
    endless.unwrap().map(|endless| endless.to_string())
}

#[test]
fn guns_puffers_and_stretchers_go_on_for_ever() {
    for (name, expected) in [
        ("Gosper glider gun", "Gosper glider gun, period 30"),
        ("New gun", "new gun, period 46"),
        ("Space rake", "rake, c/2 orthogonal, period 20"),
        ("Puffer train", "puffer, c/2 orthogonal, period 140"),
        ("Tubstretcher", "a growing trail"),
    ] {
        assert_eq!(proved_growth(&library_pattern(name)).expect(name), expected);
    }
}

#[test]
fn a_gun_goes_on_for_ever_beside_other_things() {
    let gun = library_pattern(GOSPER_GUN);
    for other in ["diehard", "pulsar", "Gosper glider gun"] {
        let found = proved_growth(&beside(&gun, &library_pattern(other), 0, -60)).expect(other);
        assert!(found.ends_with("gun, period 30"), "{other}: {found}");
    }
}

#[test]
fn a_board_that_may_yet_end_is_not_said_to_go_on_for_ever() {
    let gun = library_pattern(GOSPER_GUN);
    let on_a_torus = gun.with_rule("B3/S23:T9000,9000".parse().unwrap());
    let aimed_at_a_block = beside(&gun, &library_pattern("block"), 50_014, 50_000);
    for start in [
        library_pattern("acorn"),
        library_pattern("glider"),
        on_a_torus,
        aimed_at_a_block,
    ] {
        assert_eq!(proved_growth(&start), None);
    }
}

#[test]
fn a_watched_gun_is_proved_early_in_the_game() {
    let gun = library_pattern(GOSPER_GUN);
    let mut watcher = EndingWatcher::new(gun.clone(), EngineConfig::default());
    assert_eq!(watcher.endless_growth(), None);
    // An hour of play fills the time budgets, however slow the last check was.
    let played = Duration::from_secs(3600);
    for generation in 1..=100 {
        let ending = watcher.observe(&evolve(&gun, generation), played, &Control::default());
        assert_eq!(ending, Ok(None));
    }
    let Some(EndlessGrowth::Gun(gun)) = watcher.endless_growth() else {
        panic!("no gun was proved");
    };
    assert_eq!((gun.name, gun.period), (Some("Gosper glider gun"), 30));
}
