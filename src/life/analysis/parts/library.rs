//! The parts among the built-in patterns. Each is run only when a board that could hold it is first
//! searched, since running them all takes longer than the whole analysis of a small pattern.

use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;

use super::landmarks::Landmarks;
use super::part::{Part, PartKind};
use super::search::find_parts;
use crate::life::analysis::objects::Survey;
use crate::life::analysis::shape::{Lookahead, shape_in_place};
use crate::life::board::Board;
use crate::life::built_in::{
    BuiltInPattern, PART_VARIANTS, all_entries, entries_of, title_as_noun,
};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};
use crate::life::text::parse_count;

/// The distance from a gun's box within which the rest of a pattern must lie, apart from ships, for
/// the pattern to have the gun's name.
const GUN_MARGIN: Coord = 8;

/// The built-in patterns that are parts.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(list_sources);

/// A built-in pattern that is a part.
struct Source {
    /// The title of the bare pattern.
    title: &'static str,
    /// The bare pattern.
    board: Board,
    /// The built-in pattern that shows the part with its input, if it takes one.
    with_input: Option<&'static BuiltInPattern>,
    kind: PartKind,
    /// The period that is claimed of the pattern.
    period: u64,
    /// The part and its landmarks, once the pattern has been run.
    landmarks: OnceLock<Landmarks>,
}

impl Source {
    /// Describes the part that a bare built-in pattern is, without running it. Returns `None` if
    /// there is no memory left to open the pattern.
    fn new(
        bare: &'static BuiltInPattern,
        with_input: Option<&'static BuiltInPattern>,
        kind: PartKind,
    ) -> Option<Self> {
        Some(Self {
            title: bare.name,
            board: bare.open(None).ok()?.board,
            with_input,
            kind,
            period: claimed_period(bare),
            landmarks: OnceLock::new(),
        })
    }

    /// True if `cells` are numerous and wide enough to hold the part. Its other phases may be
    /// smaller than the built-in pattern, but each has a third of its cells and three quarters of
    /// its length.
    fn may_be_among(&self, cells: &Cells) -> bool {
        let length = |cells: &Cells| cells.bounds().map_or(0, Rect::longest_side);
        let own = &self.board.cells;
        cells.population() >= own.population() / 3 && length(cells) >= length(own) * 3 / 4
    }

    /// Returns the part's landmarks, or `None` if the engines have no memory left to run it.
    fn landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.get().or_else(|| {
            let part = self.run().ok()??;
            Some(self.landmarks.get_or_init(|| Landmarks::new(part)))
        })
    }

    /// Runs the pattern to make a part of it.
    fn run(&self) -> Result<Option<Part>> {
        let name = &title_as_noun(self.title);
        let lookahead = &Lookahead::new(EngineConfig::default(), &Control::default());
        let mut part = Part::new(name, self.kind, &self.board, self.period, lookahead)?;
        if let Some((part, with_input)) = part.as_mut().zip(self.with_input) {
            part.job = Some(with_input.claim);
            part.trial = shape_in_place(&with_input.open(None)?.board.cells);
        }
        Ok(part)
    }
}

/// Returns the period in a built-in pattern's claim, which is 1 for a still life.
fn claimed_period(entry: &BuiltInPattern) -> u64 {
    let period = entry.claim.rsplit_once("period ");
    let period = period.and_then(|(_, number)| parse_count(number).ok());
    period.unwrap_or(1)
}

/// Lists the guns, the oscillators that an ordinary survey cannot find, and the parts that are
/// shown with an input, in all their variants.
fn list_sources() -> Vec<Source> {
    let guns = entries_of("Guns").iter().map(|gun| (gun, PartKind::Gun));
    let slow_oscillators = entries_of("Oscillators")
        .iter()
        .filter(|oscillator| claimed_period(oscillator) > Survey::HORIZON)
        .map(|oscillator| (oscillator, PartKind::Oscillator));
    let mut sources = guns
        .chain(slow_oscillators)
        .filter_map(|(bare, kind)| Source::new(bare, None, kind))
        .collect_vec();
    for (heading, kind) in [
        ("Eaters", PartKind::Eater),
        ("Reflectors", PartKind::Reflector),
        ("Conduits", PartKind::Conduit),
    ] {
        let pairs = entries_of(heading).iter().filter_map(|with_input| {
            let (name, _) = with_input.name.split_once(" with ")?;
            Some((all_entries().find(|entry| entry.name == name)?, with_input))
        });
        for pair @ (bare, _) in pairs.unique_by(|(bare, _)| bare.name) {
            let variants = PART_VARIANTS.iter().tuples();
            let variants = variants.filter(|(variant, _)| variant.name == bare.name);
            for (bare, with_input) in [pair].into_iter().chain(variants) {
                sources.extend(Source::new(bare, Some(with_input), kind));
            }
        }
    }
    sources
}

/// Yields the built-in parts that may be among `cells`, if nothing there has a period above
/// `max_period`.
fn possible_sources(cells: &Cells, max_period: u64) -> impl Iterator<Item = &'static Source> {
    let sources = SOURCES.iter();
    sources.filter(move |source| source.period <= max_period && source.may_be_among(cells))
}

/// Returns the landmarks of the built-in parts that may be among `cells`, if nothing there has a
/// period above `max_period`.
pub fn library_landmarks(cells: &Cells, max_period: u64) -> Vec<&'static Landmarks> {
    let sources = possible_sources(cells, max_period);
    sources.filter_map(Source::landmarks).collect()
}

/// Returns the title of the gun of this period that is running on `board`, if it is a built-in gun
/// and nothing more. Everything on the board but the ships must lie in `stationary_bounds`.
pub fn library_gun_name(
    board: &Board,
    stationary_bounds: Rect,
    period: u64,
    lookahead: &Lookahead,
) -> Result<Option<&'static str>> {
    let nearby = board.inside(stationary_bounds.grown(GUN_MARGIN));
    let is_wanted = |source: &&Source| source.kind == PartKind::Gun && source.period == period;
    for source in possible_sources(&nearby.cells, period).filter(is_wanted) {
        let found = find_parts(&nearby, source.landmarks().as_slice(), lookahead)?;
        let mut areas = found.iter().map(|gun| gun.area().grown(GUN_MARGIN));
        if areas.any(|area| area.covers(stationary_bounds)) {
            return Ok(Some(source.title));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_source_makes_a_part_and_is_looked_for_in_each_of_its_phases() {
        for source in SOURCES.iter() {
            for phase in source.run().unwrap().expect(source.title).phases {
                let cells = phase.iter().flatten().map(|cell| cell.to_point());
                assert!(source.may_be_among(&cells.collect()), "{}", source.title);
            }
        }
    }

    #[test]
    fn only_the_parts_that_a_board_could_hold_are_run() {
        let slow_titles = |side, max_period| {
            let cells = Cells::filled(Rect::centred(side, side));
            let slow = possible_sources(&cells, max_period).filter(|it| it.period > 15);
            slow.map(|source| source.title).collect_vec()
        };
        assert_eq!(slow_titles(16, u64::MAX), ["Gabriel's p138"]);
        assert_eq!(slow_titles(22, 30), ["Buckaroo"]);
        assert_eq!(slow_titles(100, 22), ["Period-22 gun"]);
    }
}
