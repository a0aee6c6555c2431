//! Measures a repeating pattern over one period. The figures are defined as on LifeWiki.

use crate::life::analysis::shape::{GridSymmetry, Lookahead, ObjectKind, Velocity, prime_factors};
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::error::Result;
use crate::life::geometry::Rect;
use crate::life::rule::{Family, LifeLike};

/// The statistics that catalogues give for a repeating pattern, such as its heat and volatility.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PeriodStats {
    /// The population of the smallest phase.
    pub min_population: u128,
    /// The population of the largest phase.
    pub max_population: u128,
    /// The average number of cells that change state in a generation.
    pub heat: f64,
    /// The share of the cells that are ever alive which change state at some time. Ships have none.
    pub volatility: Option<f64>,
    /// The share of the cells that are ever alive which oscillate at the full period. Ships have
    /// none.
    pub strict_volatility: Option<f64>,
    /// The pattern's *mod*: the generations after which it first comes back, perhaps rotated or
    /// reflected. It is not known for a pattern that reaches a joined edge, because shapes that lie
    /// across the join cannot be compared.
    pub modulus: Option<u64>,
    /// The bounding box of all the phases. Ships have none.
    pub period_bounds: Option<Rect>,
}

impl PeriodStats {
    /// Measures a board that is known to repeat with this cycle. Returns `None` unless each cell is
    /// simply alive or dead and the rule's symmetries are known.
    pub fn measure(board: &Board, cycle: Velocity, lookahead: &Lookahead) -> Result<Option<Self>> {
        let symmetries = GridSymmetry::for_rule(match board.rule.family {
            Family::TwoStates(base) | Family::HistoryOrSuper(base, _) => base,
            // Every Larger than Life neighbourhood has all the symmetries of a square, as Life's
            // has.
            Family::LargerThanLife(ref rule) if rule.state_count == 2 => LifeLike::LIFE,
            _ => return Ok(None),
        });
        let mut cells = board.cells.clone();
        let mut ever_alive = cells.clone();
        let mut always_alive = cells.clone();
        let mut min_population = u128::MAX;
        let mut max_population = 0;
        let mut changes = 0;
        for later in lookahead.boards_after(board, 1..=cycle.period) {
            let next = later?.cells;
            let died = cells.without(&next);
            let born = next.without(&cells);
            changes += died.population() + born.population();
            min_population = min_population.min(next.population());
            max_population = max_population.max(next.population());
            ever_alive = ever_alive.union(&next);
            always_alive = always_alive.without(&died);
            cells = next;
        }
        let unchanging_share = always_alive.population() as f64 / ever_alive.population() as f64;
        let is_stationary = cycle.kind() != ObjectKind::Ship;
        let mut strict_volatility = None;
        if is_stationary {
            let rotor = ever_alive.without(&always_alive);
            let strict = full_period_cells(board, rotor, cycle.period, lookahead)?;
            strict_volatility = Some(strict.population() as f64 / ever_alive.population() as f64);
        }
        let topology = board.rule.topology;
        let is_at_edge = |bounds: Rect| !topology.area().covers(bounds.grown(1));
        let reaches_join = topology.wraps() && ever_alive.bounds().is_some_and(is_at_edge);
        let modulus = (cycle.period == 1 || !reaches_join)
            .then(|| modulus(board, cycle.period, &symmetries, lookahead));
        Ok(Some(Self {
            min_population,
            max_population,
            heat: changes as f64 / cycle.period as f64,
            volatility: is_stationary.then_some(1.0 - unchanging_share),
            strict_volatility,
            modulus: modulus.transpose()?,
            period_bounds: ever_alive.bounds().filter(|_| is_stationary),
        }))
    }
}

/// Returns a repeating pattern's mod, as catalogues call it: the generations after which it first
/// comes back under any of `symmetries`.
///
/// A symmetry of the grid has order 1, 2, 3, 4 or 6, so only those fractions of the period are
/// tried.
fn modulus(
    board: &Board,
    period: u64,
    symmetries: &[GridSymmetry],
    lookahead: &Lookahead,
) -> Result<u64> {
    let original = board.cells.moved_to_origin();
    for parts in [6, 4, 3, 2] {
        if !period.is_multiple_of(parts * board.rule.phase_count()) {
            continue;
        }
        let later = lookahead.board_after(board, period / parts)?;
        let shape = later.cells.moved_to_origin();
        let gives_shape = |symmetry: &GridSymmetry| {
            let transformed = original.points().map(|cell| symmetry.map_point(cell));
            Cells::from_iter(transformed).moved_to_origin() == shape
        };
        if shape.population() == board.cells.population() && symmetries.iter().any(gives_shape) {
            return Ok(period / parts);
        }
    }
    Ok(period)
}

/// Returns the cells of an oscillator's `rotor`, its changing cells, that have no shorter period
/// than the whole oscillator. They give its strict volatility.
fn full_period_cells(
    board: &Board,
    mut rotor: Cells,
    period: u64,
    lookahead: &Lookahead,
) -> Result<Cells> {
    let mut primes = prime_factors(period);
    primes.dedup();
    // Any shorter period divides the period over one of its primes, so only those are tried.
    for shorter in primes.into_iter().map(|prime| period / prime) {
        let behind = lookahead.boards_after(board, 0..period - shorter);
        let ahead = lookahead.boards_after(board, shorter..period);
        let mut in_step = rotor.clone();
        // A cell that matches at all these times also matches for the rest of the period.
        for (earlier, later) in behind.zip(ahead) {
            in_step = in_step.without(&earlier?.cells.symmetric_difference(&later?.cells));
        }
        rotor = rotor.without(&in_step);
    }
    Ok(rotor)
}
