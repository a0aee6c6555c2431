//! Tests of solving, failing and opening puzzles.

use std::sync::Arc;

use super::home::Home;
use super::{TestGame, library_pattern};
use crate::app::editing::{Hand, HandCommand, SelectionCommand, TakeInHand};
use crate::app::files::{FileUse, UseFile};
use crate::app::learn::{Exercise, LearnCommand};
use crate::app::new_game::GameCommand;
use crate::app::playback::{PlayState, PlaybackCommand, StopAt};
use crate::app::progress::Progress;
use crate::app::puzzles::{ActivePuzzle, RestoreBestAnswer};
use crate::life::cells::Cells;
use crate::life::geometry::{Isometry, Point};
use crate::life::puzzle::tests::sample;
use crate::life::puzzle::{PUZZLES, PieceError, Puzzle, Verdict};

/// Launches the game, and starts the built-in puzzle or the sample with this id.
pub fn open_puzzle(id: &str) -> (TestGame, Arc<Puzzle>) {
    let built_in = PUZZLES.iter().find(|puzzle| puzzle.id == id).cloned();
    let puzzle = built_in.unwrap_or_else(|| sample(id));
    let mut test = TestGame::with_pattern("block");
    test.send(LearnCommand::Start(Exercise::Puzzle(puzzle.clone())));
    (test, puzzle)
}

fn click(test: &mut TestGame, cell: Point) {
    test.click([cell.x, cell.y]);
}

/// Turns and steps the stamp in hand as a player would, until it has the shape of `piece`.
fn match_stamp_to(test: &mut TestGame, piece: &Cells) {
    let full_turn = [Isometry::CLOCKWISE; 4].map(HandCommand::Turn);
    let moves = [
        &full_turn[..],
        &[HandCommand::Turn(Isometry::FLIP_X)],
        &full_turn,
        &[HandCommand::NextPhase],
    ];
    for &command in moves.concat().iter().cycle().take(100) {
        let held = test.get::<Hand>().held_or_hidden().unwrap();
        if held.cells_at(Point::ORIGIN).moved_to_origin() == piece.moved_to_origin() {
            return;
        }
        test.send_and_update(command);
    }
    panic!("the stamp never takes that shape");
}

/// Plays the attempt at the open puzzle until it stops, and returns the verdict.
pub fn run_to_verdict(test: &mut TestGame) -> Verdict {
    test.until(|test| test.get::<StopAt>().0.is_some());
    assert!(test.get::<ActivePuzzle>().verdict().is_none());
    test.send_and_update(PlaybackCommand::PlayOrPause);
    test.until(|test| test.get::<ActivePuzzle>().verdict().is_some());
    test.get::<ActivePuzzle>().verdict().unwrap().clone()
}

#[test]
fn each_kind_of_puzzle_is_solved_by_clicks_and_gives_its_verdict_in_time() {
    for id in [
        "birth",
        "spaceship",
        "pulsar",
        "crowd",
        "diehard",
        "bank-shot",
        "shield",
    ] {
        let (mut test, puzzle) = open_puzzle(id);
        for piece in puzzle.solution.placed() {
            if puzzle.stamp.is_some() {
                match_stamp_to(&mut test, piece);
            }
            click(&mut test, piece.bounds().unwrap().centre());
        }
        let verdict = run_to_verdict(&mut test);
        assert!(verdict.is_won, "{id}: {}", verdict.message);
        assert_eq!(test.board().generation, verdict.generation.max(1), "{id}");
        let pieces_used = test.get::<Progress>().puzzles[&puzzle.id];
        assert_eq!(pieces_used, puzzle.solution.piece_count());
    }
}

#[test]
fn a_failed_puzzle_says_what_happened_and_keeps_the_attempt() {
    let (mut test, puzzle) = open_puzzle("toad");
    click(&mut test, puzzle.area.corner());
    let attempted = test.board().clone();
    let verdict = run_to_verdict(&mut test);
    assert!(!verdict.is_won && verdict.message.ends_with('.'));
    assert!(test.get::<Progress>().puzzles.is_empty());
    test.until(|test| test.state() == PlayState::Paused);

    click(&mut test, puzzle.area.corner());
    assert_eq!(test.board(), &attempted);
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &puzzle.start);
}

#[test]
fn nothing_but_its_own_pieces_can_change_a_puzzle() {
    let (mut test, puzzle) = open_puzzle("toad");
    click(&mut test, puzzle.area.corner() - Point::new(1, 1));
    assert_eq!(
        test.get::<ActivePuzzle>().refusal,
        Some(PieceError::OutsideArea)
    );
    test.send(SelectionCommand::SelectAll);
    test.send(SelectionCommand::Delete);
    test.send(TakeInHand(library_pattern("glider").into()));
    assert!(test.get::<Hand>().held_or_hidden().is_none());
    assert_eq!(test.board(), &puzzle.start);
}

#[test]
fn a_puzzle_file_opens_and_a_broken_one_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.puzzle");
    let text = include_str!("../../../assets/puzzles/01-birth.puzzle");
    let mut test = TestGame::with_pattern("block");

    std::fs::write(&path, text.replace("budget: 2", "budget: plenty")).unwrap();
    test.send(UseFile(FileUse::Open, path.clone()));
    let index = text.lines().position(|line| line.starts_with("budget"));
    let line = index.unwrap() + 1;
    test.assert_notice(&format!("mine.puzzle: line {line}:"));

    std::fs::write(&path, text).unwrap();
    test.send(UseFile(FileUse::Open, path));
    assert_eq!(test.get::<ActivePuzzle>().puzzle.id, "file:mine");
    assert_eq!(test.get::<Exercise>().next(), None);
}

#[test]
fn an_attempt_at_a_puzzle_outlasts_clearing_and_leaving() {
    let (mut test, puzzle) = open_puzzle("toad");
    click(&mut test, puzzle.area.corner());
    let attempted = test.board().clone();
    test.send(GameCommand::Clear);
    assert_eq!(test.board(), &puzzle.start);
    test.send(GameCommand::Undo);
    assert_eq!(test.board(), &attempted);
    test.send(GameCommand::Undo);
    test.send(GameCommand::Redo);

    test.send(LearnCommand::Leave);
    test.send(LearnCommand::Start(Exercise::Puzzle(puzzle)));
    assert_eq!(test.board(), &attempted);
}

#[test]
fn a_puzzle_plays_at_one_speed_whatever_the_attempt_and_a_win_plays_on() {
    let (mut test, puzzle) = open_puzzle("toad");
    let speed = test.speed();
    click(
        &mut test,
        puzzle.solution.cells().bounds().unwrap().corner(),
    );
    let verdict = run_to_verdict(&mut test);
    assert!(verdict.is_won);
    assert_eq!(test.speed(), speed);
    test.until(|test| test.board().generation > verdict.generation + 5);
}

#[test]
fn the_attempt_at_a_puzzle_and_its_best_answer_survive_quitting() {
    let (home, (_, puzzle)) = (Home::new(), open_puzzle("toad"));
    let start = LearnCommand::Start(Exercise::Puzzle(puzzle.clone()));
    let mut test = home.launch_empty();
    test.send(start.clone());
    click(
        &mut test,
        puzzle.solution.cells().bounds().unwrap().corner(),
    );
    run_to_verdict(&mut test);
    test.send(GameCommand::Clear);
    click(&mut test, puzzle.area.corner());
    let attempted = test.board().clone();
    drop(test);

    let mut test = home.launch_empty();
    test.send(start);
    assert_eq!(test.board(), &attempted);
    test.send(RestoreBestAnswer);
    assert_eq!(test.get::<ActivePuzzle>().attempt, puzzle.solution);
}
