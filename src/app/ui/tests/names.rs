//! Tests of what the interface calls the parts and the unnamed objects on a board.

use super::{TestWindow, assert_shows, click, click_each, has, open, play_to_end, send, until};
use crate::app::editing::TextPasted;
use crate::app::explore::{Highlight, LatestSurvey};
use crate::app::tests::{Clipboard, empty, library_pattern, parsed_pattern};
use crate::life::geometry::Rect;

/// The apgcode of the largest still life of the Snark, which has no name.
const UNNAMED: &str = "xs31_0ca178b96z69d1d96";

/// Opens the Discover tab, and waits until it lists the present board.
fn show_census(window: &mut TestWindow) {
    window.state_mut().until_surveyed();
    click(window, "Discover tab");
}

#[test]
fn the_census_and_identify_name_a_snark_in_place_of_its_still_lifes() {
    let mut window = open(library_pattern("Snark"));
    show_census(&mut window);
    assert_shows(&window, "1 × Snark");
    assert_shows(&window, "Generation 0: 1 part.");
    assert!(!has(&window, "× block") && !has(&window, "unnamed"));

    click(&mut window, "Find Snark");
    let test = window.state();
    let marked = test.get::<Highlight>().areas(test.get(), 0);
    assert_eq!(marked, Vec::<Rect>::from_iter(test.board().cells.bounds()));
}

#[test]
fn identify_lists_the_parts_of_a_pattern() {
    let mut window = open(library_pattern("Snark with glider"));
    click_each(&mut window, &["Discover tab", "Identify"]);
    assert_shows(&window, "Contains 1 Snark");
}

#[test]
fn the_card_of_a_finished_game_shows_its_parts() {
    let mut window = open(library_pattern("Snark with glider"));
    play_to_end(&mut window);
    window.state_mut().until_surveyed();
    click(&mut window, "Board tab");
    assert!(has(&window, "Find Snark") && has(&window, "Find glider"));
    assert!(!has(&window, "Find block"));
}

#[test]
fn an_unnamed_object_is_described_and_its_code_can_be_copied() {
    let title = "unnamed still life, 31 cells";
    let mut window = open(parsed_pattern(UNNAMED));
    show_census(&mut window);
    click(&mut window, &format!("Copy the apgcode of 1 × {title}"));
    assert_eq!(window.state().get::<Clipboard>().0, UNNAMED);
    assert_eq!(window.state().get::<Highlight>().target(), None);

    let mut window = open(parsed_pattern(UNNAMED));
    play_to_end(&mut window);
    window.state_mut().until_surveyed();
    click_each(
        &mut window,
        &["Board tab", &format!("Find {title}"), "Copy apgcode"],
    );
    assert_eq!(window.state().get::<Clipboard>().0, UNNAMED);
}

#[test]
fn a_pasted_part_is_recognised_once_it_is_stamped() {
    let mut window = open(empty());
    let post = "#N Twin\nx = 33, y = 14\n2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$\
                21b3o3bo3b2o$26bo!";
    send(&mut window, TextPasted(post.to_owned()));
    window.state_mut().click([0, 0]);
    until(&mut window, |test| {
        let found = test.get::<LatestSurvey>().get();
        found.is_some_and(|found| found.parts.iter().any(|it| it.part.name == "Twin"))
    });
    click(&mut window, "Discover tab");
    assert_shows(&window, "1 × Twin");
}

#[test]
fn a_game_from_an_apgcode_is_not_called_what_the_prefix_claims() {
    let mut window = open(parsed_pattern("xp999_153"));
    click(&mut window, "Board tab");
    assert_shows(&window, "Your board");
    assert!(!has(&window, "period 999"));
}
