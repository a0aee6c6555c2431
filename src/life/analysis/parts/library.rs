//! The parts among the built-in patterns. Each is run only when a search first needs it.

use std::sync::{Arc, LazyLock, OnceLock};

use itertools::Itertools;

use super::landmarks::Landmarks;
use super::part::{Part, PartKind};
use super::search::find_parts;
use crate::life::analysis::objects::Survey;
use crate::life::analysis::objects::names::NAMES;
use crate::life::analysis::shape::{Lookahead, shape_in_place};
use crate::life::board::Board;
use crate::life::built_in::{BuiltInPattern, all_entries, entries_of};
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};
use crate::life::text::parse_count;

/// The longest period of the parts in [`SHORT_PERIODS`]. Ash seldom holds a longer one.
const MAX_SHORT_PERIOD: u64 = 15;
/// A population that every part with a longer period exceeds, in all its phases.
const BELOW_LONG_PERIOD_CELLS: u128 = 15;
/// The distance from a gun's box within which the rest of a pattern must lie, apart from ships, for
/// the pattern to have the gun's name.
const GUN_MARGIN: Coord = 8;

/// The built-in patterns that are parts.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(list_sources);
/// The landmarks of the parts with short periods, which are quick to work out.
static SHORT_PERIODS: LazyLock<Landmarks> =
    LazyLock::new(|| landmarks_of(|source| source.period <= MAX_SHORT_PERIOD));
/// The landmarks of all other parts, which include the guns.
static LONG_PERIODS: LazyLock<Landmarks> =
    LazyLock::new(|| landmarks_of(|source| source.period > MAX_SHORT_PERIOD));

/// A built-in pattern that is a part.
struct Source {
    /// The bare pattern.
    entry: &'static BuiltInPattern,
    /// The built-in pattern that shows the part with its input, if it takes one.
    with_input: Option<&'static BuiltInPattern>,
    kind: PartKind,
    /// The period that is claimed of the pattern.
    period: u64,
    /// The part, once the pattern has been run.
    part: OnceLock<Arc<Part>>,
}

impl Source {
    /// Describes the part that a bare built-in pattern is, without running it.
    fn new(entry: &'static BuiltInPattern, kind: PartKind) -> Self {
        let period = entry.claim.rsplit_once("period ");
        let period = period.and_then(|(_, number)| parse_count(number).ok());
        Self {
            entry,
            with_input: None,
            kind,
            period: period.unwrap_or(1),
            part: OnceLock::new(),
        }
    }

    /// Returns the part, or `None` if the engines have no memory left to run it.
    fn part(&self) -> Option<Arc<Part>> {
        if self.part.get().is_none() {
            let part = self.run().ok()??;
            self.part.get_or_init(|| part.into());
        }
        self.part.get().cloned()
    }

    /// Runs the pattern to make a part of it.
    fn run(&self) -> Result<Option<Part>> {
        // A part that a census knows as an object keeps that spelling, as "eater 1" does.
        let mut object_names = NAMES.values().copied();
        let name = object_names.find(|name| name.eq_ignore_ascii_case(self.entry.name));
        let name = name.unwrap_or(self.entry.name);
        let lookahead = &Lookahead::new(EngineConfig::default(), &Control::default());
        let board = self.entry.open(None)?.board;
        let mut part = Part::new(name, self.kind, &board, self.period, lookahead)?;
        if let Some((part, with_input)) = part.as_mut().zip(self.with_input) {
            part.job = Some(with_input.claim);
            part.trial = shape_in_place(&with_input.open(None)?.board.cells);
        }
        Ok(part)
    }
}

/// Lists the guns, the parts that are shown with an input, and the oscillators that an ordinary
/// survey cannot find.
fn list_sources() -> Vec<Source> {
    let bare = |heading, kind| {
        let entries = entries_of(heading).iter();
        entries.map(move |entry| Source::new(entry, kind))
    };
    let oscillators = bare("Oscillators", PartKind::Oscillator);
    let slow_oscillators = oscillators.filter(|source| source.period > Survey::HORIZON);
    let mut sources = bare("Guns", PartKind::Gun)
        .chain(slow_oscillators)
        .collect_vec();
    for (heading, kind) in [
        ("Eaters", PartKind::Eater),
        ("Reflectors", PartKind::Reflector),
        ("Conduits", PartKind::Conduit),
    ] {
        let with_inputs = entries_of(heading).iter().filter_map(|with_input| {
            let (name, _) = with_input.name.split_once(" with ")?;
            Some(Source {
                with_input: Some(with_input),
                ..Source::new(all_entries().find(|entry| entry.name == name)?, kind)
            })
        });
        sources.extend(with_inputs.unique_by(|source| source.entry.name));
    }
    sources
}

/// Returns the landmarks of the built-in parts that are wanted.
fn landmarks_of(is_wanted: impl Fn(&&Source) -> bool) -> Landmarks {
    let sources = SOURCES.iter().filter(is_wanted);
    Landmarks::new(sources.filter_map(Source::part).collect())
}

/// Returns the landmarks of the built-in parts, or at least of those that a board may hold if it
/// has this population and no period above `max_period`.
pub fn library_landmarks(population: u128, max_period: u64) -> Vec<&'static Landmarks> {
    let may_have_long = max_period > MAX_SHORT_PERIOD && population > BELOW_LONG_PERIOD_CELLS;
    let long = may_have_long.then(|| &*LONG_PERIODS);
    [&*SHORT_PERIODS].into_iter().chain(long).collect()
}

/// Returns the name of the gun of this period that is running on `board`, if it is a built-in gun
/// and nothing more. Everything on the board but the ships must lie in `stationary_bounds`.
pub fn library_gun_name(
    board: &Board,
    stationary_bounds: Rect,
    period: u64,
    lookahead: &Lookahead,
) -> Result<Option<&'static str>> {
    let is_wanted = |source: &&Source| source.kind == PartKind::Gun && source.period == period;
    let guns = landmarks_of(is_wanted);
    if guns.parts.is_empty() {
        return Ok(None);
    }
    let nearby = board.inside(stationary_bounds.grown(GUN_MARGIN));
    let mut found = find_parts(&nearby, &[&guns], lookahead)?;
    found.retain(|gun| gun.area().grown(GUN_MARGIN).covers(stationary_bounds));
    let mut names = SOURCES.iter().map(|source| source.entry.name);
    Ok(names.find(|&name| found.iter().any(|gun| gun.part.name == name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_source_makes_a_part_and_those_with_long_periods_are_never_tiny() {
        let count = SHORT_PERIODS.parts.len() + LONG_PERIODS.parts.len();
        assert_eq!(count, SOURCES.len());
        for part in &LONG_PERIODS.parts {
            for phase in &part.phases {
                let population = phase.iter().flatten().count() as u128;
                assert!(population > BELOW_LONG_PERIOD_CELLS, "{}", part.name);
            }
        }
    }
}
