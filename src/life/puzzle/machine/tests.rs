//! Tests of the machine puzzles.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::fitting::{Fitter, Piece, PortCache, Reach, Role};
use crate::life::geometry::{Coord, Point};
use crate::life::paths::{Effort, PathEnd, Paths};
use crate::life::puzzle::file::{FILES, parse_and_verify};
use crate::life::puzzle::{Attempt, PUZZLES, Puzzle};
use crate::life::testing::{evolve, seeded_rng};

use super::*;

/// Snaps the parts of one puzzle's tray, as the window does.
struct Snapper<'a> {
    puzzle: &'a Puzzle,
    machine: &'a Machine,
    /// Each part of the tray, with the ports that have been found for it.
    pieces: Vec<(Arc<Piece>, Arc<PortCache>)>,
}

impl<'a> Snapper<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let machine = puzzle.machine.as_ref().unwrap();
        let study = |part: &TrayPart| {
            let board = &part.kind.pattern.board;
            let centred = board.shifted(-board.extent().unwrap().centre());
            (
                Piece::study(&centred, &Control::default()).unwrap().into(),
                Arc::default(),
            )
        };
        Self {
            puzzle,
            machine,
            pieces: machine.tray.iter().map(study).collect(),
        }
    }

    /// Returns the fitter for the tray's part with this index, on the board of an attempt.
    fn fitter(&self, part: usize, attempt: &Attempt, switches: Switches) -> Fitter {
        let board = self
            .machine
            .switched(&self.puzzle.board_with(attempt), switches);
        let paths = Paths::trace(&board, Effort::BRIEF, &Control::default())
            .unwrap()
            .into();
        let (piece, ports) = self.pieces[part].clone();
        Fitter {
            piece,
            ports,
            board,
            paths,
            site: Some(self.machine.site.clone()),
        }
    }

    /// Returns an attempt with par or more parts, each snapped to a random place on a random path.
    fn random_attempt(&self, seed: u64) -> Attempt {
        let (rng, mut attempt) = (&mut seeded_rng(seed), Attempt::default());
        let all_switches = Vec::from_iter(self.machine.all_switches());
        for _ in 0..rng.random_range(self.puzzle.par..=self.puzzle.budget) {
            let tray = self.machine.tray.iter().enumerate();
            let left = tray.flat_map(|(index, part)| vec![index; part.left_after(&attempt)]);
            let part = *Vec::from_iter(left).choose(rng).unwrap();
            let fitter = self.fitter(part, &attempt, *all_switches.choose(rng).unwrap());
            let on_paths = fitter.paths.list.iter().flat_map(|path| {
                let last = if path.is_open() {
                    Coord::MAX
                } else {
                    *path.positions.end()
                };
                let cells = (*path.positions.start()..last).map(|at| path.lane.cell_at(at));
                cells.take_while(|&cell| self.puzzle.area.contains(cell))
            });
            let Some(&cell) = Vec::from_iter(on_paths).choose(rng) else {
                continue;
            };
            let aside = if fitter.piece.role == Role::Gun {
                30
            } else {
                4
            };
            let pointer = cell + Point::new(0, *[-aside, aside].choose(rng).unwrap());
            if let Some(piece) = snap(&fitter, pointer) {
                self.puzzle.place(&mut attempt, &piece).ok();
            }
        }
        attempt
    }

    /// Returns how many of the random attempts with these seeds win.
    fn random_wins(&self, seeds: std::ops::Range<u64>) -> usize {
        let wins = |&seed: &u64| {
            // A crash in sight is a loss, and is much quicker to find than a verdict.
            let attempt = self.random_attempt(seed);
            let paths = Paths::trace(
                &self.puzzle.board_with(&attempt),
                Effort::BRIEF,
                &Control::default(),
            );
            paths.unwrap().first_crash().is_none()
                && self
                    .puzzle
                    .judge(&attempt, &Control::default())
                    .unwrap()
                    .is_won
        };
        seeds.into_par_iter().filter(wins).count()
    }
}

/// Returns the cells of the fitter's piece where it snaps to from `pointer`, if it does.
fn snap(fitter: &Fitter, pointer: Point) -> Option<Cells> {
    let (reach, control) = (
        Reach {
            distance: 14,
            includes_lone_ships: true,
        },
        &Control::default(),
    );
    let places = match fitter.piece.role {
        Role::Gun => fitter.snap_to_cancel(pointer, control),
        _ => fitter.snap(pointer, reach, control),
    };
    Some(places.unwrap()?.ok()?.remove(0).placement.piece.cells)
}

/// Yields the built-in machine puzzles, each with its machine.
fn machines() -> impl Iterator<Item = (&'static Puzzle, &'static Machine)> {
    PUZZLES
        .iter()
        .filter_map(|puzzle| Some((&**puzzle, puzzle.machine.as_ref()?)))
}

/// Returns the built-in puzzle with this id.
fn built_in_puzzle(id: &str) -> &'static Puzzle {
    PUZZLES.iter().find(|puzzle| puzzle.id == id).unwrap()
}

#[test]
fn the_stored_answer_to_each_machine_puzzle_earns_both_stars_and_holds_in_a_plain_run() {
    assert!(machines().count() >= 24);
    for (puzzle, machine) in machines() {
        let (id, verdict) = (
            &puzzle.id,
            puzzle.judge(&puzzle.solution, &Control::default()).unwrap(),
        );
        assert!(
            verdict
                .time
                .is_some_and(|time| time <= machine.par_generations),
            "{id}: {verdict:?}"
        );
        for switches in machine.all_switches() {
            let board = machine.switched(&puzzle.board_with(&puzzle.solution), switches);
            let is_gate = !machine.inputs.is_empty();
            // The first gliders of a gate may pass before the streams have met.
            let seen = Vec::from_iter(
                (if is_gate { 2000..2120 } else { 0..2000 })
                    .step_by(8)
                    .map(|time| evolve(&board, time).cells),
            );
            for ring in &machine.rings {
                let inside = Rect::cell(ring.centre).grown(Ring::RADIUS);
                let is_visited = seen
                    .iter()
                    .any(|cells| !cells.without(&board.cells).inside(inside).is_empty());
                assert_eq!(is_visited, machine.must_light(switches), "{id}");
            }
            let [early, late] = [7200, 14_400].map(|time| evolve(&board, time).cells.population());
            assert_eq!(early, late, "{id}");
        }
    }
}

#[test]
#[cfg_attr(
    debug_assertions,
    ignore = "takes minutes, so only release builds run it"
)]
fn under_2_percent_of_random_snapped_attempts_win_a_machine_puzzle_after_its_chapters_first() {
    for pair in PUZZLES
        .windows(2)
        .filter(|pair| pair[0].chapter == pair[1].chapter)
    {
        if pair[1].machine.is_some() {
            let wins = Snapper::new(&pair[1]).random_wins(0..100);
            assert!(wins < 2, "{}: {wins} of 100", pair[1].id);
        }
    }
}

#[test]
fn random_snapped_attempts_often_win_the_first_machine_puzzle() {
    assert!(Snapper::new(built_in_puzzle("first-bite")).random_wins(0..20) > 5);
}

#[test]
fn a_part_beyond_the_last_ring_takes_no_time_if_gliders_may_fly_away() {
    let puzzle = built_in_puzzle("one-turn");
    let time = |attempt| puzzle.judge(attempt, &Control::default()).unwrap().time;
    let snapper = Snapper::new(puzzle);
    let switches = snapper.machine.all_switches().next().unwrap();
    let fitter = snapper.fitter(0, &puzzle.solution, switches);
    let mut with_spare = puzzle.solution.clone();
    let beyond_the_ring = snap(&fitter, Point::new(128, 14)).unwrap();
    with_spare.placed.push(beyond_the_ring);
    assert_eq!(time(&with_spare).unwrap(), time(&puzzle.solution).unwrap());
}

#[test]
fn a_machine_puzzle_says_why_an_attempt_fails() {
    let message = |id, parts: &[usize]| {
        let puzzle = built_in_puzzle(id);
        let placed = parts
            .iter()
            .map(|&index| puzzle.solution.placed[index].clone())
            .collect();
        puzzle
            .judge(&Attempt { placed }, &Control::default())
            .unwrap()
            .message
    };
    assert_eq!(
        message("first-bite", &[]),
        "A glider crashes at generation 279."
    );
    assert_eq!(message("weave", &[0]), "2 rings stay dark.");
    assert_eq!(message("snark", &[0]), "A stream flies away.");
    assert_eq!(
        message("and", &[]),
        "With A on and B off, the ring is lit, and it must be dark."
    );
}

#[test]
fn in_a_puzzle_a_snark_keeps_the_colour_of_a_lane_and_a_bouncer_changes_it() {
    let puzzle = built_in_puzzle("other-colour");
    let snapper = Snapper::new(puzzle);
    for (part, side) in itertools::iproduct!(0..2, [-5, 5]) {
        let fitter = snapper.fitter(part, &Attempt::default(), Switches::default());
        let stream = fitter
            .paths
            .list
            .iter()
            .find(|path| path.is_open())
            .unwrap();
        let pointer = stream.lane.cell_at(stream.positions.start() + 50) + Point::new(0, side);
        let board = fitter
            .board
            .overlaid(&Board::default().with_cells(&snap(&fitter, pointer).unwrap()));
        let paths = Paths::trace(&board, Effort::QUICK, &Control::default()).unwrap();
        let turned = paths.list.iter().find(|path| path.is_open()).unwrap();
        assert_eq!(turned.lane.colour() == stream.lane.colour(), part == 0);
    }
}

#[test]
fn a_stream_that_hits_itself_in_a_puzzle_is_never_shown_as_turned_or_eaten_there() {
    let puzzle = built_in_puzzle("shoelace");
    let mut cancelling_loops = 0;
    for slide in -7..=7 {
        let mut placed = puzzle.solution.placed[..3].to_vec();
        placed[2] = placed[2].shifted(Point::new(slide, slide));
        let board = puzzle.board_with(&Attempt { placed });
        let paths = Paths::trace(&board, Effort::THOROUGH, &Control::default()).unwrap();
        for path in paths.list.iter().filter(|path| path.is_endless()) {
            let nearby = board.cells.inside(Rect::cell(path.last_cell()).grown(10));
            let needs_part = matches!(path.end, PathEnd::Turns | PathEnd::Eaten);
            assert!(
                !(needs_part && nearby.is_empty()),
                "{slide}: {:?} at {:?}",
                path.end,
                path.last_cell()
            );
        }
        cancelling_loops += usize::from(paths.list.iter().any(|path| path.end == PathEnd::Cancels));
    }
    assert!(cancelling_loops > 0);
}

#[test]
fn a_broken_machine_puzzle_is_reported_with_its_line() {
    let (_, text) = FILES
        .iter()
        .find(|(name, _)| name.ends_with("-snark.puzzle"))
        .unwrap();
    for (good, bad, cause) in [
        ("1 Snark", "Snark", "expected something like"),
        ("1 Snark", "1 Acorn", "cannot be used"),
        ("1 Snark", "1 Snark with glider", "only bare parts"),
        (
            "size: 200 120",
            "size: 200 9999",
            "two numbers from 0 to 400",
        ),
        ("  Period-60 gun,", "  New gun,", "whose period divides 120"),
        ("light rings;", "compute 01;", "one digit for each way"),
        ("light rings;", "win;", "is not a machine's goal"),
    ] {
        let line = text.lines().position(|line| line.contains(good)).unwrap() + 1;
        let error = parse_and_verify("broken", &text.replace(good, bad), &Control::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{error}"
        );
    }
}
