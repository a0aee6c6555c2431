//! Tests of the logic puzzles. Their answers are held to a search that knows nothing of deduction.

use itertools::{Itertools, iproduct};
use jiff::civil::date;
use rand::seq::IteratorRandom;

use super::deduction::deduce_all;
use super::*;
use crate::life::testing::seeded_rng;

/// Returns the puzzle of a code.
fn puzzle(code: &str) -> LogicPuzzle {
    LogicPuzzle::generate(code.parse().unwrap())
}

/// Yields `count` puzzles, of each grade and each goal in turn.
fn puzzles(count: u32) -> impl Iterator<Item = LogicPuzzle> {
    let codes = (0..count).zip(Grade::ALL.into_iter().cycle());
    codes.map(|(seed, grade)| LogicPuzzle::generate(PuzzleCode { grade, seed }))
}

/// Adds to `found` every board that meets the puzzle's goal, and that starts with `cells` in
/// reading order. Each cell is checked by Conway's rule as soon as all its neighbours are there.
fn find_answers(puzzle: &LogicPuzzle, cells: &mut Vec<bool>, found: &mut Vec<Vec<bool>>) {
    let side = i32::from(puzzle.grid.side);
    let cell_at = |index: i32| Cell::new((index % side) as u8, (index / side) as u8);
    let is_alive = |x: i32, y: i32| {
        (0..side).contains(&x) && (0..side).contains(&y) && cells[(y * side + x) as usize]
    };
    let meets_goal = |index: i32| {
        let (x, y) = (index % side, index / side);
        let block = iproduct!(x - 1..=x + 1, y - 1..=y + 1)
            .filter(|&(x, y)| is_alive(x, y))
            .count();
        let lives = block == 3 || (block == 4 && is_alive(x, y));
        lives
            == match puzzle.grid.goal {
                Goal::StandStill => is_alive(x, y),
                Goal::Become(picture) => picture.contains(cell_at(index)),
            }
    };
    let length = cells.len() as i32;
    if length == side * side {
        found.extend((0..length).all(meets_goal).then(|| cells.clone()));
        return;
    } else if length > side + 1 && !meets_goal(length - side - 2) {
        return;
    }
    for state in [false, true] {
        if puzzle.given.get(cell_at(length)) != Some(!state) {
            cells.push(state);
            find_answers(puzzle, cells, found);
            cells.pop();
        }
    }
}

#[test]
fn a_thousand_generated_puzzles_each_have_one_answer() {
    for puzzle in puzzles(1000) {
        let mut found = Vec::new();
        find_answers(&puzzle, &mut Vec::new(), &mut found);
        let answer = puzzle
            .grid
            .cells
            .cells()
            .map(|cell| puzzle.answer.contains(cell));
        assert_eq!(found, [answer.collect_vec()], "{}", puzzle.code);
    }
}

#[test]
fn hints_solve_a_puzzle_from_any_right_marks_and_an_easier_grade_does_not() {
    let rng = &mut seeded_rng(1);
    for puzzle in puzzles(120) {
        let (grid, grade) = (&puzzle.grid, puzzle.code.grade);
        let mut marks = puzzle.given;
        if let Some(easier) = Grade::ALL.into_iter().rfind(|&other| other < grade) {
            let stuck = deduce_all(grid, marks, easier, usize::MAX);
            assert!(!puzzle.is_solved_by(stuck), "{}", puzzle.code);
        }
        for cell in grid
            .cells
            .cells()
            .sample(rng, puzzle.code.seed as usize % 5)
        {
            marks = marks.with(cell, Some(puzzle.answer.contains(cell)));
        }
        while let Some(hint) = puzzle.hint(marks) {
            let last = hint.paragraphs.last().unwrap();
            assert!(
                hint.subjects
                    .cells()
                    .all(|cell| last.contains(&cell.to_string())),
                "{last}"
            );
            marks = hint.result;
            assert!(grid.broken_cells(marks).is_empty(), "{}", puzzle.code);
        }
        assert!(
            puzzle.is_solved_by(marks) && marks.decided() == grid.cells,
            "{}",
            puzzle.code
        );
    }
}

#[test]
fn a_puzzle_hint_points_out_a_wrong_mark_first() {
    let puzzle = puzzle("E1");
    let hidden = (puzzle.answer - puzzle.given.alive).cells().next().unwrap();
    let hint = puzzle.hint(puzzle.given.with(hidden, Some(false))).unwrap();
    let advice = format!("{hidden} is not empty in the answer. Take that mark back.");
    assert_eq!((hint.paragraphs, hint.result), (vec![advice], puzzle.given));
}

#[test]
fn a_puzzle_marks_the_cells_whose_needs_cannot_be_met() {
    let grid = Grid::new(5, Goal::StandStill);
    let row = |row| {
        (0..3)
            .map(|column| Cell::new(column, row))
            .collect::<CellMask>()
    };
    let blinker = Marks::default().with(row(1), Some(true));
    assert!(grid.broken_cells(blinker).is_empty());
    let broken = grid.broken_cells(blinker.with(row(0), Some(false)));
    assert_eq!(broken, Cell::new(1, 0).into());
    assert_eq!(
        grid.describe(Cell::new(0, 1), blinker),
        "A2 must live on, so it needs 2 or 3 live neighbours. It has 1 so far, and 4 neighbours \
         are undecided."
    );
}

#[test]
fn a_code_gives_the_same_puzzle_in_every_release() {
    let fingerprint = |code| {
        let LogicPuzzle { given, answer, .. } = puzzle(code);
        format!("{:x} {:x}", answer.0, given.decided().0)
    };
    assert_eq!(
        ["E1", "E2", "M20261231", "M4", "H5", "H6"].map(fingerprint),
        [
            "a1a0a0516 1200000a08",
            "181311140e 150000050e",
            "380b16003d12 1302000006",
            "161a00001b1b 10a0c00390a",
            "4a252934601d6a 20240804010260",
            "814146b22497f 4421004360055"
        ]
    );
}

#[test]
fn a_puzzle_code_is_read_from_a_shared_result_and_a_wrong_one_is_refused() {
    let code = PuzzleCode {
        grade: Grade::Hard,
        seed: 4821,
    };
    for text in [
        "H4821",
        "H 4821",
        " h4821\n",
        "Solved with 2 hints. Try it: H4821.",
    ] {
        assert_eq!(text.parse(), Ok(code));
    }
    for text in ["", "H", "4821", "X4821", "H99999999999", "É1"] {
        let error = text.parse::<PuzzleCode>().unwrap_err().to_string();
        assert!(error.contains("is not a puzzle's code"), "{error}");
    }
}

#[test]
fn the_daily_puzzle_follows_the_date_and_a_streak_lasts_until_a_day_is_missed() {
    let today = date(2027, 1, 2);
    assert_eq!(daily::code_for(today).to_string(), "H20270102");
    assert_eq!(daily::code_for(date(2026, 12, 31)).to_string(), "M20261231");
    let streak = |solved: &[i8]| {
        daily::streak(today, |day| {
            day >= date(2026, 12, 28) && solved.contains(&day.day())
        })
    };
    assert_eq!(streak(&[29, 31, 1, 2]), 3);
    assert_eq!(streak(&[30, 31, 1]), 3);
    assert_eq!(streak(&[30, 31]), 0);
}
