//! The results of a soup search, which Catagolue calls a haul. They do not depend on how the soups
//! were shared among threads.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use super::thorough::SetAsideReason;
use crate::life::analysis::{Species, Tally};

/// The number of soups that a soup search keeps for each object, as examples that leave it.
const SAMPLE_SOUPS: usize = 5;
/// The number of longest-lived soups that are kept.
pub const LONGEST_LIVED_SOUPS: usize = 5;

/// The record of one object in a haul: how often it occurred, and in which soups.
#[derive(Clone, Debug, PartialEq)]
pub struct HaulEntry {
    /// The object, and the total number of its copies.
    pub tally: Tally,
    /// The number of soups that left at least one copy.
    pub soups: u64,
    /// The lowest few numbers of those soups, in rising order.
    pub samples: Vec<u64>,
    /// The soup that was added last, so that a soup with several copies is counted once.
    latest_soup: Option<u64>,
}

/// A soup that is left out of the haul's counts, because it has no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetAsideSoup {
    /// The soup's number in its series.
    pub soup: u64,
    /// The reason why the soup has no census.
    pub reason: SetAsideReason,
}

/// The number of generations that one soup took to reach its ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupLifespan {
    /// The soup's number in its series.
    pub soup: u64,
    /// The generation of the soup's ending.
    pub lifespan: u64,
}

/// The combined census of the soups that a soup search has run.
#[derive(Clone, Debug, Default)]
pub struct Haul {
    /// The number of soups that were run, including those that were set aside.
    pub soups: u64,
    /// The number of soups that were set aside, because they have no census.
    pub set_aside: u64,
    /// The longest-lived of the soups whose lifespans were measured, longest first.
    pub longest_lived: Vec<SoupLifespan>,
    /// The record of each object, by its apgcode.
    entries: HashMap<String, HaulEntry>,
}

impl Haul {
    /// Returns the number of different objects that were found.
    pub fn distinct_objects(&self) -> usize {
        self.entries.len()
    }

    /// Yields the record of each object that a soup search has found, in no order.
    pub fn unsorted_entries(&self) -> impl Iterator<Item = &HaulEntry> {
        self.entries.values()
    }

    /// Returns the record of each object, in the order of a census: commonest first.
    pub fn entries(&self) -> Vec<&HaulEntry> {
        let mut entries: Vec<_> = self.unsorted_entries().collect();
        entries.sort_by_key(|entry| entry.tally.sort_key());
        entries
    }

    /// Records `count` copies of an object that the soup with this number left. Soups must be added
    /// in the order of their numbers.
    #[inline]
    pub(super) fn add(&mut self, soup: u64, species: &Arc<Species>, count: u64) {
        let entry = match self.entries.get_mut(&species.apgcode) {
            Some(entry) => entry,
            None => self.entry_for(species),
        };
        debug_assert!(entry.latest_soup <= Some(soup), "soups must come in order");
        entry.tally.count += count;
        if entry.latest_soup.replace(soup) != Some(soup) {
            entry.soups += 1;
            if entry.samples.len() < SAMPLE_SOUPS {
                entry.samples.push(soup);
            }
        }
    }

    /// Returns a soup search's record of an object, and creates an empty one if there is none.
    fn entry_for(&mut self, species: &Arc<Species>) -> &mut HaulEntry {
        let entry = self.entries.entry(species.apgcode.clone());
        entry.or_insert_with(|| HaulEntry {
            tally: Tally {
                species: species.clone(),
                count: 0,
            },
            soups: 0,
            samples: Vec::new(),
            latest_soup: None,
        })
    }

    /// Records a soup's lifespan, if it is among the longest.
    pub(super) fn add_lifespan(&mut self, record: SoupLifespan) {
        self.longest_lived.push(record);
        self.longest_lived
            .sort_by_key(|record| (Reverse(record.lifespan), record.soup));
        self.longest_lived.truncate(LONGEST_LIVED_SOUPS);
    }

    /// Returns the lifespan below which a soup cannot be among the longest-lived.
    pub(super) fn lifespan_to_beat(&self) -> u64 {
        let last = self.longest_lived.get(LONGEST_LIVED_SOUPS - 1);
        last.map_or(0, |record| record.lifespan)
    }

    /// Adds the haul of other soups to this one.
    pub(super) fn merge(&mut self, other: Self) {
        self.soups += other.soups;
        self.set_aside += other.set_aside;
        for record in other.longest_lived {
            self.add_lifespan(record);
        }
        for theirs in other.entries.into_values() {
            let ours = self.entry_for(&theirs.tally.species);
            ours.tally.count += theirs.tally.count;
            ours.soups += theirs.soups;
            ours.samples.extend(theirs.samples);
            ours.samples.sort_unstable();
            ours.samples.truncate(SAMPLE_SOUPS);
        }
    }
}
