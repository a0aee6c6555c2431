//! Tests of the interface for choosing a rule, and for drawing under one with many states.

use super::{assert_shows, click, enter, has, open, until};
use crate::app::editing::Pen;
use crate::app::new_game::{GalleryAnimations, RandomBoardCommand};
use crate::app::playback::PlayState;
use crate::app::tests::{TestGame, library_pattern, parsed_pattern};
use crate::life::library::gallery::GALLERY_RULES;

#[test]
fn the_gallery_has_a_picture_of_every_rule_and_a_click_plays_one() {
    let mut window = open(library_pattern("block"));
    click(&mut window, "Other rules");
    let has_animation =
        |test: &TestGame, index| test.get::<GalleryAnimations>().get(index).is_some();
    until(&mut window, |test| {
        (0..GALLERY_RULES.len()).all(|index| has_animation(test, index))
    });
    click(&mut window, "Play Star Wars");
    assert_eq!(window.state().rule(), "345/2/4:T160,110");
    assert_eq!(window.state().state(), PlayState::Playing);
    assert_eq!(window.state().speed(), 20.0);
    assert!(!has(&window, "Play Star Wars"));
}

#[test]
fn the_states_of_a_rule_are_offered_by_name_and_only_if_it_has_several() {
    assert!(!has(&open(library_pattern("block")), "Draw with"));
    let mut window = open(parsed_pattern("x = 1, y = 1, rule = LifeHistory\nA!"));
    click(&mut window, "wall");
    assert_eq!(window.state().get::<Pen>(), &Pen(6));
    assert_shows(&window, "Draw with: wall");
}

#[test]
fn a_rule_is_typed_and_marked_and_a_new_board_keeps_its_twist() {
    let mut window = open(library_pattern("block"));
    click(&mut window, "Settings tab");
    enter(&mut window, "Notation", "b36s23:k30*,20");
    click(&mut window, "Mark where life has been");
    window.state_mut().send(RandomBoardCommand::NewBoard);
    assert_eq!(window.state().rule(), "B36/S23History:K30*,20");
}

#[test]
fn conways_life_is_one_click_away_from_any_other_rule() {
    let mut window = open(parsed_pattern("x = 1, y = 1, rule = WireWorld\nC!"));
    let label = "Back to Conway's Life";
    click(&mut window, label);
    assert!(window.state().board().rule.is_life());
    assert!(!has(&window, label));
}
