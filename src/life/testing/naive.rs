//! The naive engine, which works out one cell at a time and is the oracle for all the others.
//!
//! An oracle that called the code under test could never disagree with it. So each family of rules
//! is written out here from its definition, and only the parsed parameters of a rule are taken from
//! `rule`. Two things are borrowed, and have tests of their own against fixed definitions: the
//! look-up in a rule table, and `Topology::fold`.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::board_from_states;
use crate::life::board::Board;
use crate::life::geometry::{Coord, Point, Rect};
use crate::life::rule::{
    Family, LargerThanLife, LifeLike, Marks, NeighbourhoodKind, NeighbourhoodStates, Rule, State,
};

/// Returns the board after `generations` on the naive engine.
pub fn evolve_naively(board: &Board, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| step_naively(&board))
}

/// Returns the next generation of a board on the naive engine.
pub fn step_naively(board: &Board) -> Board {
    let rule = &board.rule;
    let mut states = HashMap::default();
    for (state, cells) in board.cells_by_state() {
        states.extend(cells.points().map(|cell| (cell, state)));
    }
    let state_at = |point: Point| {
        let state = rule.topology.fold(point).and_then(|cell| states.get(&cell));
        state.copied().unwrap_or(0)
    };
    let step = |cell: Point| next_state_naively(rule, board.generation, &|by| state_at(cell + by));
    let cells = cells_that_may_change(rule, &states);
    let next = cells.into_iter().map(|cell| (cell, step(cell)));
    board_from_states(next, rule.clone(), board.generation + 1)
}

/// Returns the cells within range of an occupied one, and all along the edges of a twisted board.
fn cells_that_may_change(rule: &Rule, states: &HashMap<Point, State>) -> HashSet<Point> {
    let topology = rule.topology;
    let near = |&cell: &Point| Rect::cell(cell).grown(rule.range().into()).cells();
    let near = states.keys().flat_map(near);
    let mut cells: HashSet<Point> = near.filter_map(|point| topology.fold(point)).collect();
    let (width, height) = topology.size();
    if !topology.is_plane_or_torus() && width > 0 && height > 0 {
        let inner = topology.area().grown(-1);
        cells.extend(
            topology
                .area()
                .cells()
                .filter(|&cell| !inner.contains(cell)),
        );
    }
    cells
}

/// Returns what a cell of `generation` becomes, given the state at each offset from it.
pub fn next_state_naively(
    rule: &Rule,
    generation: u64,
    state_at: &dyn Fn(Point) -> State,
) -> State {
    let square: NeighbourhoodStates =
        std::array::from_fn(|at| state_at(Point::new(at as Coord % 3 - 1, at as Coord / 3 - 1)));
    let state = square[4];
    match &rule.family {
        Family::TwoStates(base) => {
            // Under B0, the stored cells are those that differ from the background.
            let background = is_background_alive(base, generation);
            let lives = lives(base, square.map(|state| (state == 1) != background));
            State::from(lives != is_background_alive(base, generation + 1))
        }
        Family::Generations(base, state_count) => {
            let lives = lives(base, square.map(|state| state == 1));
            next_with_decay(state, lives, *state_count)
        }
        Family::HistoryOrSuper(base, marks) => {
            let lives = lives(base, square.map(|state| state % 2 == 1));
            let positions = neighbour_positions(base.neighbourhood).iter();
            let neighbours: Vec<State> = positions.map(|&at| square[at]).collect();
            match marks {
                Marks::History => next_in_history(state, lives, &neighbours),
                Marks::Super => next_in_super(state, lives, &neighbours),
            }
        }
        Family::LargerThanLife(rule) => next_in_larger_than_life(rule, state_at),
        Family::Table(_) => rule.next_state(&square),
    }
}

/// True if `base` makes the middle of these nine cells alive.
fn lives(base: &LifeLike, alive: [bool; 9]) -> bool {
    let bits = (0..9).filter(|&at| alive[at]).map(|at| 1 << at);
    base.truth_table.lives(bits.sum())
}

/// True if empty space is alive in `generation`. A background that comes alive and stays so is
/// taken to have been alive from the start, as in Golly.
fn is_background_alive(base: &LifeLike, generation: u64) -> bool {
    lives(base, [false; 9]) && (lives(base, [true; 9]) || generation % 2 == 1)
}

/// Returns the positions of a cell's neighbours among nine cells in reading order.
fn neighbour_positions(kind: NeighbourhoodKind) -> &'static [usize] {
    match kind {
        NeighbourhoodKind::Moore => &[0, 1, 2, 3, 5, 6, 7, 8],
        NeighbourhoodKind::Hexagonal => &[0, 1, 3, 5, 7, 8],
        NeighbourhoodKind::VonNeumann => &[1, 3, 5, 7],
    }
}

/// Returns the next state under a rule in which a dying cell counts up through the other states.
/// `lives` says whether the cell's neighbours call for a birth or a survival.
fn next_with_decay(state: State, lives: bool, state_count: u16) -> State {
    match (state, lives) {
        (0 | 1, true) => 1,
        (0, false) => 0,
        _ => ((u16::from(state) + 1) % state_count) as State,
    }
}

/// Returns the next state under Larger than Life, by counting the neighbours one by one.
fn next_in_larger_than_life(rule: &LargerThanLife, state_at: &dyn Fn(Point) -> State) -> State {
    let r = Coord::from(rule.range);
    let is_neighbour = |&Point { x, y }: &Point| match rule.shape.letter() {
        "M" => true,
        "N" => x.abs() + y.abs() <= r,
        "C" => x * x + y * y <= r * r + r,
        "2" => x * x + y * y <= r * r,
        other => panic!("the naive engine has no neighbourhood N{other}"),
    };
    let offsets = Rect::cell(Point::ORIGIN)
        .grown(r)
        .cells()
        .filter(is_neighbour);
    // The parser has adjusted the counts for survival so that they include the cell itself.
    let count = offsets.filter(|&offset| state_at(offset) == 1).count() as u32;
    let state = state_at(Point::ORIGIN);
    let counts = if state == 0 {
        &rule.birth
    } else {
        &rule.survival
    };
    let lives = counts.iter().any(|counts| counts.contains(&count));
    next_with_decay(state, lives, rule.state_count)
}

/// Returns the next state under History. `lives` is the outcome under the base rule.
fn next_in_history(state: State, lives: bool, neighbours: &[State]) -> State {
    let survives = lives && !neighbours.contains(&6);
    let (condition, if_so, if_not) = match state {
        0 => (lives, 1, 0),
        1 => (survives, 1, 2),
        2 => (lives, 1, 2),
        3 => (survives, 3, 4),
        4 => (lives, 3, 4),
        5 => (survives, 5, 4),
        6 => return 6,
        _ => panic!("History has no state {state}"),
    };
    if condition { if_so } else { if_not }
}

/// Returns the next state under Super, as Golly 5.1 runs it. `lives` is the outcome under the base
/// rule. The first arm that applies decides.
fn next_in_super(state: State, lives: bool, neighbours: &[State]) -> State {
    let beside = |state: State| neighbours.contains(&state);
    let live_states = neighbours.iter().copied().filter(|s| s % 2 == 1);
    let live_states = live_states.sorted_unstable().dedup().collect_vec();
    let beside_life = !live_states.is_empty();
    match state {
        6 => 6,
        // A wall kills its neighbours.
        1 if beside(6) => 2,
        3 | 5 if beside(6) => 4,
        9 if beside(6) => 10,
        11 if beside(6) => 12,
        7 | 8 | 13.. if beside(6) => 0,
        // A live cell survives or dies.
        _ if state % 2 == 1 && lives => state,
        1 => 2,
        3 | 5 => 4,
        7 => 8,
        9 => 10,
        11 => 12,
        _ if state % 2 == 1 => 0,
        // A dead cell is born.
        4 if lives => 3,
        8 if lives => 7,
        _ if lives => match live_states[..] {
            [only @ (9..)] | [3, only @ (13..)] | [7, only @ (9 | 11)] => only,
            _ if live_states.iter().all(|&state| state == 7 || state >= 13) => 13,
            _ => 1,
        },
        // A dead cell stays dead, and its label may change.
        14 => 0,
        16 if beside_life || beside(14) => 14,
        18 if beside(22) => 22,
        20 if beside(18) => 18,
        22 if beside(20) => 20,
        24 if beside_life || beside(14) || beside(18) => 18,
        _ => state,
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::life::testing::seeded_rng;

    /// Asserts that `Rule::next_state` agrees with the naive engine on one neighbourhood.
    fn assert_agrees(rule: &Rule, square: NeighbourhoodStates) {
        let state_at = |Point { x, y }| square[(3 * y + x + 4) as usize];
        let expected = next_state_naively(rule, 0, &state_at);
        assert_eq!(rule.next_state(&square), expected, "{rule}, {square:?}");
    }

    #[test]
    fn history_and_super_follow_their_definitions_beside_any_three_states() {
        // With three neighbours, one base rule keeps alive whatever it can, and the other nothing.
        for base in ["B123/S0123", "B8/S8"] {
            for marks in ["History", "Super"] {
                let rule: Rule = format!("{base}{marks}").parse().unwrap();
                let states = rule.state_count() as State;
                for (state, a, b) in itertools::iproduct!(0..states, 0..states, 0..states) {
                    for c in (b..states).filter(|_| a <= b) {
                        assert_agrees(&rule, [a, 0, 0, 0, state, b, 0, c, 0]);
                    }
                }
            }
        }
    }

    #[test]
    fn every_family_follows_its_definition_on_random_neighbourhoods() {
        let rng = &mut seeded_rng(1);
        for rule in [
            "B3/S2-i34q",
            "LifeHistory",
            "B2/S34HHistory",
            "LifeSuper",
            "B2/S34HSuper",
            "B13/S012VSuper",
            "345/2/4",
            "23/3/256",
            "R1,C3,S2-3,B3",
            "R1,C0,S1,B1-2,NN",
        ] {
            let rule: Rule = rule.parse().unwrap();
            for _ in 0..10_000 {
                let square = std::array::from_fn(|_| match rng.random_range(0..4) {
                    0 => 0,
                    1 => 1,
                    _ => rng.random_range(0..rule.state_count()) as State,
                });
                assert_agrees(&rule, square);
            }
        }
    }
}
