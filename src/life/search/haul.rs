//! What a search has found. The order in which soups are added makes no difference to it.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use super::thorough::Reason;
use crate::life::analysis::{Kind, Species, Tally};

/// How many soups are named for each object.
const SAMPLES: usize = 5;
/// How many of the longest lives are kept.
pub const LONGEST_LIVES: usize = 5;

/// All the copies of one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    /// What it is, and how many there were.
    pub tally: Tally,
    /// How many soups left at least one.
    pub soups: u64,
    /// The lowest few numbers of those soups, in order.
    pub samples: Vec<u64>,
    /// The soup that was added last.
    latest: Option<u64>,
}

impl Catch {
    /// The order of [`Haul::rarest`].
    fn commonness(&self) -> impl Ord {
        let species = &self.tally.species;
        let is_still = species.orbit.kind() == Kind::StillLife;
        (
            self.soups,
            is_still,
            species.name.is_none(),
            &species.apgcode,
        )
    }
}

/// A soup that has no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetAside {
    /// Its number.
    pub soup: u64,
    /// Why it has none.
    pub reason: Reason,
}

/// How long one soup lasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupLife {
    /// Its number.
    pub soup: u64,
    /// The generation of its ending.
    pub lifespan: u64,
}

/// The sum of some soups.
#[derive(Clone, Debug, Default)]
pub struct Haul {
    /// How many there were, with those that were set aside.
    pub soups: u64,
    /// How many were set aside.
    pub set_aside: u64,
    /// The longest of the lives that were measured, longest first.
    pub longest: Vec<SoupLife>,
    /// By apgcode.
    catches: HashMap<String, Catch>,
}

impl Haul {
    /// How many different objects there were.
    pub fn kinds(&self) -> usize {
        self.catches.len()
    }

    /// In no order.
    pub fn unsorted_catches(&self) -> impl Iterator<Item = &Catch> {
        self.catches.values()
    }

    /// Commonest first, and those that are equally common in the order of a census.
    pub fn catches(&self) -> Vec<&Catch> {
        let mut catches: Vec<_> = self.unsorted_catches().collect();
        catches.sort_by_key(|catch| catch.tally.place());
        catches
    }

    /// The `count` rarest, rarest first. Of objects that are equally rare, those that move come
    /// first, and then those with names.
    pub fn rarest(&self, count: usize) -> Vec<Catch> {
        let mut catches: Vec<_> = self.unsorted_catches().collect();
        // There may be hundreds of thousands, so only the few that are wanted get sorted.
        if count < catches.len() {
            catches.select_nth_unstable_by_key(count, |catch| catch.commonness());
            catches.truncate(count);
        }
        catches.sort_by_key(|catch| catch.commonness());
        catches.into_iter().cloned().collect()
    }

    /// A copy without the objects that have no name, which is small however long the search ran.
    pub fn named_only(&self) -> Self {
        let all = self.catches.iter();
        let named = all.filter(|(_, catch)| catch.tally.species.name.is_some());
        Self {
            soups: self.soups,
            set_aside: self.set_aside,
            longest: self.longest.clone(),
            catches: named
                .map(|(code, catch)| (code.clone(), catch.clone()))
                .collect(),
        }
    }

    /// Counts objects that a soup left. Soups must come in the order of their numbers.
    #[inline]
    pub(super) fn add(&mut self, soup: u64, species: &Arc<Species>, count: u64) {
        let catch = match self.catches.get_mut(&species.apgcode) {
            Some(catch) => catch,
            None => self.start_catch(species),
        };
        catch.tally.count += count;
        if catch.latest.replace(soup) != Some(soup) {
            catch.soups += 1;
            if catch.samples.len() < SAMPLES {
                catch.samples.push(soup);
            }
        }
    }

    fn start_catch(&mut self, species: &Arc<Species>) -> &mut Catch {
        let entry = self.catches.entry(species.apgcode.clone());
        entry.or_insert_with(|| Catch {
            tally: Tally {
                species: species.clone(),
                count: 0,
            },
            soups: 0,
            samples: Vec::new(),
            latest: None,
        })
    }

    /// Keeps a life if it is among the longest.
    pub(super) fn add_life(&mut self, life: SoupLife) {
        self.longest.push(life);
        self.longest
            .sort_by_key(|life| (Reverse(life.lifespan), life.soup));
        self.longest.truncate(LONGEST_LIVES);
    }

    /// A life that is shorter than this is not among the longest.
    pub(super) fn lifespan_to_beat(&self) -> u64 {
        let last = self.longest.get(LONGEST_LIVES - 1);
        last.map_or(0, |life| life.lifespan)
    }

    /// Adds the haul of other soups.
    pub(super) fn absorb(&mut self, other: Self) {
        self.soups += other.soups;
        self.set_aside += other.set_aside;
        for life in other.longest {
            self.add_life(life);
        }
        for theirs in other.catches.into_values() {
            let ours = self.start_catch(&theirs.tally.species);
            ours.tally.count += theirs.tally.count;
            ours.soups += theirs.soups;
            ours.samples.extend(theirs.samples);
            ours.samples.sort_unstable();
            ours.samples.truncate(SAMPLES);
        }
    }
}
