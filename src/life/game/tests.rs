use std::collections::BTreeMap;

use rand::RngExt;

use super::*;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::Rule;
use crate::life::testing::*;

fn go_to(game: &mut Game, generation: u64) {
    let from = game.route_to(generation);
    game.arrive(later(from, generation - from.generation));
}

/// Keeps every board of the game.
#[derive(Clone)]
struct Model {
    boards: BTreeMap<u64, Board>,
    at: u64,
}

impl Model {
    fn new(board: Board) -> Self {
        Self {
            at: board.generation,
            boards: [(board.generation, board)].into(),
        }
    }

    fn go_to(&mut self, generation: u64) {
        for next in self.boards.keys().next_back().unwrap() + 1..=generation {
            self.boards
                .insert(next, naive_step(&self.boards[&(next - 1)]));
        }
        self.at = generation;
    }

    fn edit(&mut self, board: Board) {
        self.boards.split_off(&self.at);
        self.boards.insert(self.at, board);
    }
}

#[test]
fn any_sequence_of_play_edit_rewind_undo_and_redo_matches_keeping_every_board() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let start = soup(rng, Rect::centred(12, 12), Rule::LIFE);
        let (mut game, mut model) = (
            Game::new(start.clone(), Notes::default(), DEFAULT_BUDGET),
            Model::new(start),
        );
        let (mut undo, mut redo) = (Vec::new(), Vec::new());
        for step in 0..120 {
            let (board, action) = (game.board().clone(), rng.random_range(0..14));
            let mut change = |model: &mut Model, new: &dyn Fn(&mut Model)| {
                undo.push(model.clone());
                redo.clear();
                new(model);
            };
            match action {
                0..=5 => {
                    let generation = if action < 4 {
                        model.at + rng.random_range(1..6)
                    } else {
                        rng.random_range(game.span())
                    };
                    go_to(&mut game, generation);
                    model.go_to(generation);
                }
                6..=8 => {
                    let patch = soup(rng, Rect::at(Point::ORIGIN, 4, 4), Rule::LIFE).cells;
                    let edited = if action == 8 {
                        board.with_rule(any_rule(rng))
                    } else {
                        board.with_cells(&board.cells.union(&patch))
                    };
                    game.edit(edited.clone(), true);
                    change(&mut model, &|model| model.edit(edited.clone()));
                }
                9 => {
                    let fresh = soup(rng, Rect::centred(10, 10), Rule::LIFE);
                    game.begin(fresh.clone(), Notes::default());
                    change(&mut model, &|model| *model = Model::new(fresh.clone()));
                }
                10 | 11 => {
                    game.undo();
                    redo.extend(
                        undo.pop()
                            .map(|earlier| std::mem::replace(&mut model, earlier)),
                    );
                }
                _ => {
                    game.redo();
                    undo.extend(redo.pop().map(|later| std::mem::replace(&mut model, later)));
                }
            }
            assert_eq!(
                game.board(),
                &model.boards[&model.at],
                "seed {seed}, step {step}"
            );
            assert_eq!(game.span(), 0..=*model.boards.keys().next_back().unwrap());
            assert_eq!(
                (game.can_undo(), game.can_redo()),
                (!undo.is_empty(), !redo.is_empty())
            );
        }
    }
}

#[test]
fn checkpoints_thin_out_with_age_and_the_plot_keeps_its_peak() {
    let start = soup(
        &mut rng(1),
        Rect::centred(30, 30),
        "B3/S23:T30,30".parse().unwrap(),
    );
    let (mut game, mut peak) = (
        Game::new(start.clone(), Notes::default(), DEFAULT_BUDGET),
        start.cells.population(),
    );
    for generation in 1..=5000 {
        go_to(&mut game, generation);
        peak = peak.max(game.board().cells.population());
    }
    assert!(game.now.timeline.len() <= MAX_CHECKPOINTS + 1 && game.plot().len() <= 2048);
    assert_eq!(game.route_to(4999).generation, 4999);
    assert!(game.route_to(2500).generation > 2300);
    assert_eq!(
        game.plot().iter().map(|sample| sample.1 as u128).max(),
        Some(peak)
    );
}

#[test]
fn past_the_budget_the_oldest_history_goes_but_never_the_last_undo() {
    for budget in [0, 200_000] {
        let mut game = Game::new(
            soup(&mut rng(2), Rect::centred(200, 200), Rule::LIFE),
            Notes::default(),
            budget,
        );
        let mut before_last = Board::default();
        for generation in 1..60 {
            go_to(&mut game, generation);
            before_last = game.board().clone();
            game.edit(
                before_last.with_cells(&before_last.cells.outside(Rect::centred(9, 9))),
                true,
            );
            assert!(budget == 0 || game.bytes() <= budget);
        }
        assert!(*game.span().start() > 0 && game.origin().generation == 0);
        game.undo();
        assert_eq!(game.board(), &before_last);
    }
}
