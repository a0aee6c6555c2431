//! Helpers that the tests share: seeded random boards and rules, and the [`naive`] engine that
//! every other engine is checked against.

mod naive;

pub use naive::{evolve_naively, next_state_naively, step_naively};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::board::Board;
use super::cells::Cells;
use super::control::Control;
use super::engine::{EngineConfig, advance_board};
use super::format;
use super::geometry::{Point, Rect};
use super::rule::{Rule, State, StateCode, Topology};

/// A random number generator that gives the same numbers on every platform.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// Returns the random number generator for one case of a property test.
pub fn seeded_rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Returns the board in a text of any format that the program reads. Panics if it is invalid.
pub fn parse_board(text: &str) -> Board {
    let pattern = format::read(text.as_bytes(), None, &Control::default());
    pattern.unwrap().board
}

/// Returns the board after `generations` on the real engines. Panics if they fail.
pub fn evolve(board: &Board, generations: u64) -> Board {
    let config = EngineConfig::default();
    advance_board(board, generations, config, &Control::default()).unwrap()
}

/// Returns random live cells in `area`, at a density that gives a long life.
pub fn random_soup(rng: &mut Rng, area: Rect, rule: Rule) -> Board {
    const DENSITY: f64 = 0.4;
    let live = area.cells().filter(|_| rng.random_bool(DENSITY));
    Board::new(&live.collect(), rule, 0)
}

/// Returns one of a list of two-state rules that exercise the kernel's circuits for the Moore
/// neighbourhood, B0 included. Life comes up most often.
pub fn random_rule(rng: &mut Rng) -> Rule {
    const RULES: [&str; 14] = [
        "Life",
        "Life",
        "Life",
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B1357/S02468",
        "B03/S23",
        "B0123478/S01234678",
        "B3/S2-i34q",
        "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8",
        "B0124-k/S1c25",
        "B1e3-c5y7c/S1c23-y6-i7e",
        "B2ikn3-nqy5-jry/S23-aqr4-jknt",
    ];
    RULES.choose(rng).unwrap().parse().unwrap()
}

/// Returns a random plane, torus or tube, with sides on and around the sizes of the engines' tiles
/// and windows.
pub fn random_topology(rng: &mut Rng) -> Topology {
    const SIDES: [u32; 14] = [0, 1, 2, 3, 7, 20, 47, 48, 49, 55, 56, 64, 97, 150];
    let width = *SIDES.choose(rng).unwrap();
    let height = *SIDES.choose(rng).unwrap();
    Topology::new(width, height, rng.random())
}

/// Returns the board whose cells have these states, less any cells that lie outside its topology.
pub fn board_from_states(
    states: impl IntoIterator<Item = (Point, State)>,
    rule: Rule,
    generation: u64,
) -> Board {
    let mut layers: [Vec<Point>; StateCode::BITS as usize] = Default::default();
    for (cell, state) in states {
        let code = rule.encoding().encode(state);
        for (bit, layer) in layers.iter_mut().enumerate() {
            if code >> bit & 1 != 0 {
                layer.push(cell);
            }
        }
    }
    let layers = layers.map(Cells::from_iter);
    Board::from_layers(layers, rule.clone(), generation).inside(rule.topology.area())
}

/// Returns random cells in `area`, mostly in states 0 and 1, and some in any state of the rule.
pub fn random_multistate_soup(rng: &mut Rng, area: Rect, rule: Rule) -> Board {
    let states = area.cells().map(|cell| {
        let any = rng.random_range(0..rule.state_count()) as State;
        (cell, *[0, 0, 0, 1, 1, any].choose(rng).unwrap())
    });
    board_from_states(states, rule.clone(), 0)
}

/// Returns how many mutated inputs a test of a reader should try: `usual`, unless
/// `LIFEBOARD_MUTATIONS` gives another number.
pub fn mutation_count(usual: u64) -> u64 {
    let asked = std::env::var("LIFEBOARD_MUTATIONS");
    asked.map_or(usual, |rounds| rounds.parse().unwrap())
}

/// Returns the text of a small rule file, for tests of how a table is found.
pub fn minimal_rule_file(name: &str, states: u16) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n\
         1,0,0,0,0,0\n"
    )
}
