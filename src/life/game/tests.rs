use std::collections::BTreeMap;

use rand::RngExt;

use super::budget::{MAX_CHECKPOINTS, MAX_EDITS};
use super::*;
use crate::life::geometry::{Point, Rect};
use crate::life::rule::Rule;
use crate::life::testing::*;

fn go_to(game: &mut Game, generation: u64) {
    let from = game.route_to(generation);
    game.arrive(later(from, generation - from.generation));
}

/// One state of the model, which keeps every board of its game.
#[derive(Clone)]
struct Boards {
    by_generation: BTreeMap<u64, Board>,
    present: u64,
}

impl Boards {
    fn new(board: Board) -> Self {
        Self {
            present: board.generation,
            by_generation: [(board.generation, board)].into(),
        }
    }

    fn end(&self) -> u64 {
        *self.by_generation.keys().next_back().unwrap()
    }
}

/// What a [`Game`] should do, done the obvious way.
struct Model {
    now: Boards,
    undo: Vec<Boards>,
    redo: Vec<Boards>,
}

impl Model {
    fn go_to(&mut self, generation: u64) {
        for last in self.now.end()..generation {
            let next = naive_step(&self.now.by_generation[&last]);
            self.now.by_generation.insert(last + 1, next);
        }
        self.now.present = generation;
    }

    fn save_for_undo(&mut self) {
        self.undo.push(self.now.clone());
        self.redo.clear();
    }

    fn edit(&mut self, board: Board) {
        self.save_for_undo();
        self.now.by_generation.split_off(&self.now.present);
        self.now.by_generation.insert(self.now.present, board);
    }

    fn begin(&mut self, board: Board) {
        self.save_for_undo();
        self.now = Boards::new(board);
    }

    fn undo(&mut self) {
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.now, earlier));
        }
    }

    fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.now, later));
        }
    }
}

/// Does one random thing to both.
fn act_on_both(rng: &mut Rng, game: &mut Game, model: &mut Model) {
    let board = game.board().clone();
    match rng.random_range(0..14) {
        0..=3 => {
            let generation = board.generation + rng.random_range(1..6);
            go_to(game, generation);
            model.go_to(generation);
        }
        4 | 5 => {
            let generation = rng.random_range(game.span());
            go_to(game, generation);
            model.go_to(generation);
        }
        6 | 7 => {
            let patch = soup(rng, Rect::at(Point::ORIGIN, 4, 4), Rule::LIFE).cells;
            let edited = board.with_cells(&board.cells.union(&patch));
            game.edit(edited.clone(), true);
            model.edit(edited);
        }
        8 => {
            let edited = board.with_rule(any_rule(rng));
            game.edit(edited.clone(), true);
            model.edit(edited);
        }
        9 => {
            let fresh = soup(rng, Rect::centred(10, 10), Rule::LIFE);
            game.begin(NewGame::pattern(fresh.clone(), Notes::default()));
            model.begin(fresh);
        }
        10 | 11 => {
            game.undo();
            model.undo();
        }
        _ => {
            game.redo();
            model.redo();
        }
    }
}

#[test]
fn any_sequence_of_play_edit_rewind_undo_and_redo_matches_keeping_every_board() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let start = soup(rng, Rect::centred(12, 12), Rule::LIFE);
        let mut game = Game::new(
            NewGame::pattern(start.clone(), Notes::default()),
            DEFAULT_BUDGET,
        );
        let mut model = Model {
            now: Boards::new(start),
            undo: Vec::new(),
            redo: Vec::new(),
        };
        for step in 0..120 {
            act_on_both(rng, &mut game, &mut model);
            let expected = &model.now.by_generation[&model.now.present];
            assert_eq!(game.board(), expected, "seed {seed}, step {step}");
            assert_eq!(game.span(), 0..=model.now.end());
            assert_eq!(game.can_undo(), !model.undo.is_empty());
            assert_eq!(game.can_redo(), !model.redo.is_empty());
        }
    }
}

#[test]
fn a_game_keeps_its_identity_through_edits_and_undo() {
    let mut game = Game::new(
        NewGame::pattern(board("3o!"), Notes::default()),
        DEFAULT_BUDGET,
    );
    let first = game.id();
    game.edit(board("4o!"), true);
    go_to(&mut game, 5);
    assert_eq!(game.id(), first);
    game.begin(NewGame::pattern(board("3o!"), Notes::default()));
    assert_ne!(game.id(), first);
    game.undo();
    assert_eq!(game.id(), first);
}

#[test]
fn checkpoints_thin_out_with_age_and_the_plot_keeps_its_peak() {
    let torus = "B3/S23:T30,30".parse().unwrap();
    let start = soup(&mut rng(1), Rect::centred(30, 30), torus);
    let mut peak = start.cells.population();
    let mut game = Game::new(NewGame::pattern(start, Notes::default()), DEFAULT_BUDGET);
    for generation in 1..=5000 {
        go_to(&mut game, generation);
        peak = peak.max(game.board().cells.population());
    }
    assert!(game.now.timeline.len() <= MAX_CHECKPOINTS + 1);
    assert!(game.plot().len() <= 2048);
    assert_eq!(game.route_to(4999).generation, 4999);
    assert!(game.route_to(2500).generation > 2300);
    let populations = game.plot().iter().map(|sample| sample.population);
    assert_eq!(populations.max(), Some(peak));
}

#[test]
fn past_the_budget_the_oldest_edits_go_but_never_the_start_or_the_last_undo() {
    for budget in [0, 200_000] {
        let start = soup(&mut rng(2), Rect::centred(200, 200), Rule::LIFE);
        let mut game = Game::new(NewGame::pattern(start.clone(), Notes::default()), budget);
        let mut before_last = Board::default();
        for generation in 1..60 {
            go_to(&mut game, generation);
            before_last = game.board().clone();
            let with_hole = before_last.cells.outside(Rect::centred(9, 9));
            game.edit(before_last.with_cells(&with_hole), true);
            assert!(budget == 0 || game.bytes() <= budget);
        }
        assert_eq!(game.gap().unwrap().start, 1);
        assert_eq!(game.origin(), &start);
        game.undo();
        assert_eq!(game.board(), &before_last);
    }
}

/// Adds a far-off cell to the present board.
fn edit_one_cell(game: &mut Game) {
    let cell = [Point::new(500, 500)].into_iter().collect();
    let edited = game.board().with_cells(&game.board().cells.union(&cell));
    game.edit(edited, true);
}

#[test]
fn boards_that_can_be_replayed_go_before_any_edit() {
    let start = soup(&mut rng(2), Rect::centred(200, 200), Rule::LIFE);
    let mut game = Game::new(NewGame::pattern(start, Notes::default()), DEFAULT_BUDGET);
    for generation in 1..=100 {
        go_to(&mut game, generation);
        if generation % 20 == 0 {
            edit_one_cell(&mut game);
        }
    }
    let stored = game.saved();
    // The last step of undo holds one more board, and the plot takes a little.
    let bytes_of_edits = Game::resumed(&stored, DEFAULT_BUDGET).bytes();
    game.set_budget(bytes_of_edits * 5 / 4);
    assert!(game.bytes() <= bytes_of_edits * 5 / 4);
    assert_eq!(game.saved(), stored);
}

#[test]
fn no_game_loses_an_edit_to_make_room_for_another() {
    let start = |board| NewGame::pattern(board, Notes::default());
    let mut game = Game::new(start(board("3o!")), 100_000);
    for generation in [10, 20, 30] {
        go_to(&mut game, generation);
        edit_one_cell(&mut game);
    }
    let small = game.saved();
    let over_budget = soup(&mut rng(3), Rect::centred(1500, 1500), Rule::LIFE);

    game.begin(start(over_budget.clone()));
    game.undo();
    assert_eq!(game.saved(), small);

    game.begin(start(over_budget));
    game.resume(&small);
    assert_eq!(game.saved(), small);
}

#[test]
fn a_board_that_follows_from_an_edit_dropped_meanwhile_is_not_taken() {
    let mut game = Game::new(
        NewGame::pattern(board("3o!"), Notes::default()),
        DEFAULT_BUDGET,
    );
    for generation in [10, 20] {
        go_to(&mut game, generation);
        edit_one_cell(&mut game);
    }
    let on_its_way = later(game.route_to(15), 5);
    game.set_budget(0);
    game.pass(on_its_way.clone());
    game.arrive(on_its_way);
    assert_eq!(game.board().generation, 20);
    assert_eq!(game.gap(), Some(10..20));
}

#[test]
fn too_many_edits_leave_a_gap_that_is_crossed_and_stored() {
    let start = board("3o!");
    let mut game = Game::new(
        NewGame::pattern(start.clone(), Notes::default()),
        DEFAULT_BUDGET,
    );
    let last = 10 + MAX_EDITS as u64 + 3;
    for generation in 10..=last {
        go_to(&mut game, generation);
        edit_one_cell(&mut game);
    }
    let mut bytes = Vec::new();
    game.saved().write(&mut bytes).unwrap();
    let stored = SavedGame::read(&bytes[..], &Default::default()).unwrap();

    let mut game = Game::resumed(&stored, DEFAULT_BUDGET);
    assert_eq!(game.origin(), &start);
    assert_eq!(game.span(), 0..=last);
    assert_eq!(game.gap(), Some(10..15));
    assert_eq!([9, 10, 14, 15].map(|to| game.reachable(to)), [9, 9, 9, 15]);
    go_to(&mut game, 9);
    assert_eq!(game.board(), &later(&start, 9));
    assert_eq!(game.reachable(10), 15);

    edit_one_cell(&mut game);
    assert_eq!(game.gap(), None);
}
