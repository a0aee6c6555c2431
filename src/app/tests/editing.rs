//! Tests of drawing, selecting, pasting and stamping, and of undoing them.

use std::sync::Arc;

use super::home::Home;
use super::{Clipboard, TestGame, library_pattern, parsed_pattern};
use crate::app::camera::{CameraCommand, Viewpoint};
use crate::app::common::SettingChange;
use crate::app::editing::{
    ClipboardCommand, Hand, HandCommand, PendingRuleChange, RuleCommand, Selection,
    SelectionCommand, Stroke, TakeInHand, ToggleCell, Tool,
};
use crate::app::expansion::BoardExtent;
use crate::app::new_game::GameCommand;
use crate::app::playback::PlaybackCommand;
use crate::life::geometry::{Isometry, Point, Rect};
use crate::life::pattern::Notes;
use crate::life::rule::Rule;
use crate::life::testing::parse_board;

const RIGHT: Point = Point::new(1, 0);

/// Puts `text` on the clipboard, and asks the game to paste it.
fn paste(test: &mut TestGame, text: &str) {
    test.app.insert_resource(Clipboard(text.into()));
    test.send(ClipboardCommand::Paste);
}

#[test]
fn a_stroke_is_one_step_of_undo_and_erases_if_it_starts_on_a_live_cell() {
    let mut test = TestGame::empty();
    test.draw([0, 0], [4, 0]);
    test.draw([3, 0], [9, 0]);
    assert_eq!(test.board(), &parse_board("3o!"));
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &parse_board("5o!"));
    test.send(GameCommand::Undo);
    assert!(test.board().cells.is_empty());
}

#[test]
fn nothing_is_drawn_from_too_far_out_to_see_it() {
    let mut test = TestGame::with_pattern("glider");
    let at = test.get::<Viewpoint>().middle();
    test.send_and_let_view_rest(CameraCommand::Zoom { factor: 0.01, at });
    test.draw([-500, 9], [500, 9]);
    test.send(ToggleCell);
    assert!(!test.game().is_edited());
    assert_eq!(test.notices(), "Zoom in to draw");
}

#[test]
fn a_selection_moves_over_other_cells_without_picking_them_up() {
    let mut test = TestGame::with_cells("2o3bo$o!");
    let start = test.board().clone();
    test.select([0, 0], [2, 1]);
    for _ in 0..4 {
        test.send(HandCommand::Turn(Isometry::CLOCKWISE));
    }
    assert_eq!(test.board(), &start);
    for _ in 0..8 {
        test.send(SelectionCommand::Nudge(RIGHT));
    }
    assert_eq!(test.board(), &parse_board("5bo2b2o$8bo!"));
    test.draw([8, 0], [8, 3]);
    assert_eq!(test.board(), &parse_board("5bo3$8b2o$8bo!"));
    test.send(SelectionCommand::ClearOutside);
    assert_eq!(test.population(), 3);
    test.send(SelectionCommand::Delete);
    assert!(test.board().cells.is_empty());
}

#[test]
fn a_held_pattern_turns_and_is_placed_again_and_again() {
    let mut test = TestGame::empty();
    test.send(TakeInHand(Arc::new(library_pattern("glider"))));
    test.send(HandCommand::Turn(Isometry::CLOCKWISE));
    test.send(HandCommand::NextPhase);
    let held = test.get::<Hand>().held().unwrap();
    assert_eq!(held.velocity.unwrap().heading(), "south-west");
    let expected = held
        .cells_at(Point::ORIGIN)
        .union(&held.cells_at(Point::new(20, 0)));
    test.click([0, 0]);
    test.click([20, 0]);
    assert_eq!(test.board().cells, expected);
    assert_eq!(expected.population(), 10);
}

#[test]
fn cut_takes_the_selected_cells_and_needs_a_selection() {
    let mut test = TestGame::with_cells("3o5b2o!");
    test.send(ClipboardCommand::Cut);
    assert_eq!(test.population(), 5);
    test.assert_notice("Select some cells first");

    test.select([-1, -1], [4, 1]);
    test.send(ClipboardCommand::Cut);
    assert_eq!(test.board(), &parse_board("8b2o!"));
    let copied = parse_board(&test.get::<Clipboard>().0).cells;
    assert_eq!(copied.moved_to_origin(), parse_board("3o!").cells);
}

#[test]
fn cut_and_paste_on_a_torus_keep_the_torus() {
    let mut test = TestGame::with_cells("x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!");
    let before = test.board().clone();
    test.send(SelectionCommand::SelectAll);
    test.send(ClipboardCommand::Cut);
    test.send(ClipboardCommand::Paste);
    assert!(test.board().cells.is_empty());
    test.click([0, 0]);
    assert_eq!(test.board(), &before);
}

#[test]
fn a_paste_of_another_rule_waits_in_hand_until_it_is_opened_alone() {
    let mut test = TestGame::empty();
    paste(&mut test, "x = 3, y = 1, rule = B36/S23:P9,9\n3o!");
    assert_eq!(test.rule(), "B3/S23");
    assert!(test.board().cells.is_empty());
    test.send(HandCommand::OpenAsGame);
    assert_eq!(test.rule(), "B36/S23:P9,9");
    assert_eq!(test.population(), 3);
    assert!(test.get::<Hand>().held().is_none());
}

#[test]
fn a_paste_of_prose_says_so_and_changes_nothing() {
    let mut test = TestGame::with_pattern("block");
    paste(&mut test, "Dear Sir, I write to complain.");
    let notices = test.notices();
    assert!(notices.starts_with("The clipboard: "), "{notices}");
    assert!(test.get::<Hand>().held().is_none());
}

#[test]
fn a_fill_lands_in_the_area_that_it_was_asked_for() {
    let mut test = TestGame::empty();
    test.send(SettingChange::Density(1.0));
    test.select([-3, 2], [6, 8]);
    test.send_and_update(SelectionCommand::RandomFill);
    test.send(SelectionCommand::Deselect);
    let selected = Rect::at(Point::new(-3, 2), 10, 7);
    assert_eq!(test.board().cells.bounds(), Some(selected));
    assert_eq!(test.population(), 70);
}

#[test]
fn a_fill_never_lands_on_another_game() {
    let mut test = TestGame::empty();
    test.select([0, 0], [4000, 4000]);
    test.send_and_update(SelectionCommand::RandomFill);
    test.send(GameCommand::Clear);
    assert!(test.board().cells.is_empty());
}

#[test]
fn a_smaller_board_asks_before_it_cuts_cells_off() {
    let mut test = TestGame::with_pattern("pulsar");
    let roomy = "B3/S23:T20,20".parse::<Rule>().unwrap();
    test.send(RuleCommand::Set(roomy.clone()));
    test.send(RuleCommand::Set("B3/S23:P10,10".parse().unwrap()));
    assert_eq!(test.board().rule, roomy);
    let lost = test.get::<PendingRuleChange>().cells_lost;

    test.send(RuleCommand::Confirm);
    assert_eq!(**test.get::<BoardExtent>(), Rect::centred(10, 10));
    assert_eq!(test.population(), 48 - lost);
    test.send(GameCommand::Undo);
    assert_eq!(test.population(), 48);
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_future() {
    let mut test = TestGame::with_pattern("acorn");
    test.send(PlaybackCommand::GoTo(20));
    test.send(PlaybackCommand::GoTo(10));
    test.select([50, 50], [60, 60]);
    test.send(SelectionCommand::Nudge(RIGHT));
    test.send(SelectionCommand::Delete);
    assert_eq!(test.game().played_generations(), 0..=20);
    assert!(!test.game().can_undo());
}

#[test]
fn a_straight_line_is_laid_down_only_where_the_drag_ends_as_one_step_of_undo() {
    let mut test = TestGame::empty();
    test.send(Tool::Line);
    test.send(Stroke::Press {
        cell: Point::ORIGIN,
        tool: None,
    });
    test.send(Stroke::Move(Point::new(0, 7)));
    test.send(Stroke::Move(Point::new(2, 2)));
    assert!(test.board().cells.is_empty());
    test.send(Stroke::Release);
    assert_eq!(test.board(), &parse_board("o$bo$2bo!"));
    test.send(GameCommand::Undo);
    assert!(test.board().cells.is_empty());
}

#[test]
fn only_the_selection_is_advanced_or_inverted() {
    let mut test = TestGame::with_cells("$3o3b3o!");
    test.select([0, 1], [2, 1]);
    test.send(HandCommand::NextPhase);
    assert_eq!(test.board(), &parse_board("bo$bo4b3o$bo!"));
    test.send(SelectionCommand::Invert);
    assert_eq!(test.board(), &parse_board("obo$obo3b3o$obo!"));
}

#[test]
fn undo_and_redo_take_the_selection_along_with_its_cells() {
    let mut test = TestGame::with_cells("2o$2o!");
    let selected = |test: &TestGame| test.get::<Selection>().area();
    test.send(SelectionCommand::SelectAll);
    test.send(SelectionCommand::Nudge(Point::new(5, 0)));
    for command in [GameCommand::Undo, GameCommand::Redo] {
        test.send(command);
        assert_eq!(selected(&test), test.board().cells.bounds());
    }
}

#[test]
fn an_edited_board_is_copied_with_no_notes_but_the_players_own() {
    let mut test = TestGame::with_pattern("pulsar");
    let copy = |test: &mut TestGame| {
        test.send(ClipboardCommand::Copy);
        test.get::<Clipboard>().0.clone()
    };
    assert!(copy(&mut test).contains("#N Pulsar"));
    test.click([30, 30]);
    assert!(!copy(&mut test).contains('#'));
    assert_eq!(test.game().notes_to_save().name, "Pulsar (edited)");

    let mut notes = test.game().notes().clone();
    notes.name = "Mine".to_owned();
    test.write_notes(notes);
    test.click([31, 30]);
    assert!(copy(&mut test).starts_with("#N Mine\nx = "));
}

#[test]
fn the_players_notes_are_stored_with_their_game() {
    let home = Home::new();
    let mut test = home.launch_on("pulsar");
    let mut notes = Notes::named("Mine");
    notes.add_comment("It took all week.");
    test.write_notes(notes.clone());
    test.click([30, 30]);
    drop(test);

    let mut next = home.launch();
    next.until(|test| !test.stored_games().is_empty());
    next.resume_latest();
    assert_eq!(next.game().notes_to_copy(), notes);
}

#[test]
fn a_selection_that_undo_puts_back_over_other_cells_still_leaves_them_behind() {
    let mut test = TestGame::with_cells("o3bo$4bo!");
    test.select([0, 0], [0, 1]);
    test.send(SelectionCommand::Nudge(Point::new(4, 0)));
    test.send(SelectionCommand::Nudge(RIGHT));
    test.send(GameCommand::Undo);
    test.send(SelectionCommand::Nudge(Point::new(-4, 0)));
    assert_eq!(test.board(), &parse_board("o3bo$4bo!"));
}

#[test]
fn a_pattern_in_hand_follows_a_change_of_rule() {
    let wires = || parsed_pattern("x = 3, y = 1, rule = WireWorld\nABC!");
    let mut test = TestGame::empty();
    test.send(RuleCommand::Set(wires().board.rule));
    test.send(TakeInHand(wires().into()));
    test.send(RuleCommand::Set(Rule::LIFE));
    test.click([0, 0]);
    assert_eq!(test.board().layers().count(), 1);
    assert_eq!(test.population(), 1);
}

#[test]
fn a_pattern_in_hand_stays_turned_when_the_rule_changes() {
    let mut test = TestGame::empty();
    test.send(TakeInHand(library_pattern("glider").into()));
    test.send(HandCommand::Turn(Isometry::CLOCKWISE));
    test.send(RuleCommand::Set("LifeHistory".parse().unwrap()));
    let held = test.get::<Hand>().held().unwrap();
    assert_eq!(held.shape().rule, test.board().rule);
    assert_eq!(held.velocity.unwrap().heading(), "south-west");
}

#[test]
fn the_key_for_a_cell_flips_it_whatever_the_tool() {
    for tool in [Tool::Select, Tool::Line] {
        let mut test = TestGame::empty();
        test.until_view_rests();
        test.send(tool);
        for population in [1, 0] {
            test.send(ToggleCell);
            assert_eq!(test.population(), population, "{tool:?}");
        }
    }
}

#[test]
fn no_selected_cell_is_lost_over_the_edge_of_a_bounded_board() {
    for edges in ["P", "T"] {
        let text = format!("x = 8, y = 1, rule = B3/S23:{edges}10,4\n2o4b2o!");
        let mut test = TestGame::paused(parsed_pattern(&text), 1.0);
        let start = test.board().clone();
        test.send(SelectionCommand::SelectAll);
        test.send(SelectionCommand::Turn(Isometry::CLOCKWISE));
        assert_eq!(test.board(), &start);
        let refusal = "That would put 3 cells beyond the edge of the board";
        assert_eq!(test.notices(), refusal);

        test.send(SelectionCommand::Nudge(Point::new(7, -1)));
        assert_eq!(test.board(), &start.shifted(Point::new(1, -1)));
    }
}
