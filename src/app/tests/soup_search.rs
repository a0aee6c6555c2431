//! Tests of the soup search that runs in the background of the window.

use super::home::Home;
use super::{FULL_SPEED, TestGame, empty, parsed_pattern};
use crate::app::common::SettingChange;
use crate::app::explore::{Highlight, HighlightTarget, ShowFind};
use crate::app::new_game::{GameCommand, ReplayBoard};
use crate::app::playback::SpeedCommand;
use crate::app::progress::{ActiveSearch, Progress, SoupSearchCommand};
use crate::life::pattern::seeding::Symmetry;

/// The apgcode of the block.
const BLOCK: &str = "xs4_33";

/// Runs a search of 200 soups to its end, so that the same soups are tried however fast the machine
/// is.
fn search_briefly(test: &mut TestGame) {
    test.send(SoupSearchCommand::Start {
        symmetry: Symmetry::None,
        soups: 200,
    });
    test.until(|test| !test.get::<ActiveSearch>().is_running());
}

#[test]
fn an_endless_search_runs_until_it_is_stopped_and_keeps_its_finds_on_show() {
    let mut test = TestGame::empty();
    // With nothing else awake, the search must ask for its own frames.
    test.until_surveyed();
    test.eventually(|test| test.sleep_time.is_none());
    test.send(SoupSearchCommand::endless(Symmetry::None));
    test.eventually(|test| test.get::<ActiveSearch>().own.soups >= 200);
    assert!(test.get::<ActiveSearch>().is_running());
    test.send(SoupSearchCommand::Stop);
    test.until(|test| !test.get::<ActiveSearch>().is_running());
    assert!(!test.get::<ActiveSearch>().own.objects.is_empty());
}

#[test]
fn a_search_leaves_the_game_alone_and_its_longest_life_plays_as_long() {
    let mut test = TestGame::paused(parsed_pattern("3o!"), FULL_SPEED);
    let before = test.board().clone();
    search_briefly(&mut test);
    assert!(*test.board() == before);

    let search = test.get::<ActiveSearch>();
    let longest = search.own.longest_lived[0].clone();
    test.send(ReplayBoard(longest.board));
    test.send(SpeedCommand::Set(FULL_SPEED));
    test.until_over();
    assert_eq!(test.game().ending().unwrap().since, longest.lifespan);
    assert_eq!(test.get::<Progress>().longest_random(), 0);
}

#[test]
fn the_finds_of_a_search_are_entered_once_and_its_census_is_kept_and_added_to() {
    let home = Home::new();
    let mut test = home.launch();
    test.send(GameCommand::Clear);
    search_briefly(&mut test);
    let search = test.get::<ActiveSearch>();
    let (key, census) = (search.key(), search.own.clone());
    assert!(search.new_names.contains(&"block"));
    drop(test);

    let mut test = home.launch();
    let find = &test.get::<Progress>().finds[BLOCK];
    let blocks = &census.objects[BLOCK];
    assert_eq!(
        (find.count, find.first.as_ref()),
        (blocks.count, Some(&blocks.first))
    );
    assert!(!find.is_by_hand());
    assert_eq!(test.get::<Progress>().hunts[&key], census);

    // A test's seeds are the same in each launch, so the same soups are tried again.
    test.send(GameCommand::Clear);
    search_briefly(&mut test);
    drop(test);
    let test = home.launch();
    let stored = &test.get::<Progress>().hunts[&key];
    assert_eq!(
        (stored.soups, stored.objects[BLOCK].count),
        (400, 2 * blocks.count)
    );
}

#[test]
fn a_search_under_another_rule_adds_nothing_to_the_guide() {
    let mut test = TestGame::paused(parsed_pattern("x = 3, y = 1, rule = B38/S23\n3o!"), 1.0);
    search_briefly(&mut test);
    let plan = test.get::<ActiveSearch>().plan();
    assert_eq!(plan.rule.to_string(), "B38/S23");
    assert!(test.get::<Progress>().finds.is_empty());
}

#[test]
fn a_search_is_refused_under_a_rule_without_objects() {
    let mut pattern = empty();
    pattern.board.rule = "345/2/4".parse().unwrap();
    let mut test = TestGame::paused(pattern, 1.0);
    test.send(SoupSearchCommand::endless(Symmetry::None));
    assert!(test.try_get::<ActiveSearch>().is_none());
    test.assert_notice("two-state rules");
}

#[test]
fn a_find_is_pointed_out_when_its_soup_has_ended_however_often_it_is_asked_for() {
    let mut test = TestGame::paused(empty(), FULL_SPEED);
    search_briefly(&mut test);
    let search = test.get::<ActiveSearch>();
    let objects = search.own.objects.iter();
    let (apgcode, rarest) = objects.min_by_key(|(_, object)| object.soups).unwrap();
    let find = ShowFind {
        board: rarest.first.clone(),
        apgcode: apgcode.clone(),
    };
    test.send(SpeedCommand::Set(5000.0));
    for stops in [true, true, false] {
        test.send(SettingChange::StopAtCycles(stops));
        test.send(find.clone());
        test.until(|test| test.get::<Highlight>().target().is_some());
        if stops {
            assert!(test.is_over());
        }
        let generation = test.board().generation;
        assert!(generation >= test.game().ending().unwrap().since);
        let highlight = test.get::<Highlight>();
        let target = HighlightTarget::Object(find.apgcode.clone());
        assert_eq!(highlight.target(), Some(&target));
        assert!(!highlight.areas(test.get(), generation).is_empty());
    }
}
