//! Tests of opening the clipboard as a game.

use super::{Clipboard, TestGame, parsed_pattern};
use crate::app::editing::{ClipboardCommand, SelectionCommand};
use crate::app::files::OpenClipboard;
use crate::app::learn::{Exercise, LESSONS};
use crate::app::new_game::GameCommand;
use crate::app::playback::PlayState;

/// Puts `text` on the clipboard, and asks the game to open it.
fn open(test: &mut TestGame, text: &str) {
    test.app.insert_resource(Clipboard(text.into()));
    test.send(OpenClipboard);
}

#[test]
fn the_clipboard_opens_with_its_own_rule_and_notes_and_undo_leads_back() {
    for lesson in [None, Some(LESSONS[0].id)] {
        let mut test = TestGame::with_pattern("pulsar");
        if let Some(id) = lesson {
            test.start_lesson(id);
        }
        open(
            &mut test,
            "#N Row\n#C From a forum.\nx = 3, y = 1, rule = B36/S23:T9,9\n3o!",
        );
        assert_eq!(
            (test.rule().as_str(), test.population()),
            ("B36/S23:T9,9", 3)
        );
        let notes = test.game().notes();
        assert_eq!(notes.name, "Row");
        assert_eq!(Vec::from_iter(notes.description()), ["From a forum."]);
        assert_eq!(test.state(), PlayState::Paused);
        assert!(test.try_get::<Exercise>().is_none());

        test.send(GameCommand::Undo);
        assert_eq!((test.rule().as_str(), test.population()), ("B3/S23", 48));
    }
}

#[test]
fn a_clipboard_without_a_pattern_says_so_and_the_game_stays() {
    let mut test = TestGame::with_pattern("pulsar");
    for (text, notice) in [
        (" ", "The clipboard holds no text"),
        ("Dear Sir,", "The clipboard: "),
    ] {
        open(&mut test, text);
        test.assert_notice(notice);
        assert_eq!(test.population(), 48);
    }
}

#[test]
fn the_first_of_several_patterns_opens_and_the_others_are_mentioned() {
    let mut test = TestGame::empty();
    open(
        &mut test,
        "x = 3, y = 1\n3o!\nor else\nx = 2, y = 2\n2o$2o!",
    );
    assert_eq!(test.population(), 3);
    test.assert_notice("the first of 2 patterns");
}

#[test]
fn a_copy_of_the_whole_board_keeps_what_its_future_depends_on() {
    let walled = "#CXRLE Pos=-14,-9\nx = 3, y = 3, rule = B3/S23:P30,20\nb2o$2o$bo!";
    let flashing = "#CXRLE Pos=0,0 Gen=1\nx = 3, y = 3, rule = B03/S23\nb2o$2o$bo!";
    let wick = "x = 8, y = 1, rule = B3/S23:T8,20\n8o!";
    for (text, selecting, is_whole_board) in [
        (walled, SelectionCommand::Deselect, true),
        (walled, SelectionCommand::SelectAll, false),
        (flashing, SelectionCommand::Deselect, true),
        (wick, SelectionCommand::SelectAll, true),
    ] {
        let mut test = TestGame::paused(parsed_pattern(text), 1.0);
        test.send(selecting);
        test.send(ClipboardCommand::Copy);
        let copy = parsed_pattern(&test.get::<Clipboard>().0);
        assert_eq!(&copy.board == test.board(), is_whole_board, "{text}");
    }
}
