//! Objects counted by species.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::object::{Object, Species};
use crate::life::text::{pluralise, with_commas};

/// The number of copies of one object, in any phase and orientation.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// The object, in the phase and orientation of the first copy that was found.
    pub species: Arc<Species>,
    /// The number of copies.
    pub count: u64,
}

impl Tally {
    /// Returns a key that sorts the commonest objects first, and then alphabetically. Some names
    /// belong to several objects, so the apgcode breaks ties.
    pub fn sort_key(&self) -> impl Ord {
        let species = &self.species;
        let name_or_code = species.name.unwrap_or(&species.apgcode);
        (Reverse(self.count), name_or_code, &species.apgcode)
    }
}

/// A count of objects: one tally for each apgcode, commonest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census(pub Vec<Tally>);

impl Census {
    /// Counts the objects. Equally common ones come in alphabetical order.
    pub fn from_objects<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut by_apgcode = HashMap::default();
        for Object { species, .. } in objects {
            let tally = by_apgcode.entry(&species.apgcode).or_insert_with(|| Tally {
                species: species.clone(),
                count: 0,
            });
            tally.count += 1;
        }
        let mut tallies: Vec<_> = by_apgcode.into_values().collect();
        tallies.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        Self(tallies)
    }

    /// Returns the number of objects that have this apgcode.
    pub fn count(&self, apgcode: &str) -> u64 {
        let tally = self.0.iter().find(|tally| tally.species.apgcode == apgcode);
        tally.map_or(0, |tally| tally.count)
    }

    /// Returns the objects that this census has more of than an `earlier` one, with how many more.
    pub fn gain_over(&self, earlier: &Self) -> Self {
        let mut gains = self.clone();
        gains.0.retain_mut(|tally| {
            let before = earlier.count(&tally.species.apgcode);
            tally.count = tally.count.saturating_sub(before);
            tally.count > 0
        });
        gains
    }

    /// Returns the census with half as many of each object, or `None` if any count is odd.
    pub fn halved(&self) -> Option<Self> {
        let mut half = self.clone();
        for tally in &mut half.0 {
            if !tally.count.is_multiple_of(2) {
                return None;
            }
            tally.count /= 2;
        }
        Some(half)
    }

    /// Describes the census, as in "8 blocks, 6 gliders and 12 more". Names the `max_species`
    /// commonest species, or all of them if only one would be left over.
    pub fn summary(&self, max_species: usize) -> String {
        // A single species that is left over takes no more room to name than to sum up.
        let named_species = if self.0.len() > max_species + 1 {
            max_species
        } else {
            self.0.len()
        };
        let (named, others) = self.0.split_at(named_species);
        let list = list_tallies(named);
        if others.is_empty() {
            return list;
        }
        let more: u64 = others.iter().map(|tally| tally.count).sum();
        format!("{list} and {} more", with_commas(more))
    }
}

/// Lists tallies, as in "8 blocks, 2 unnamed 14-cell still lifes". Species that have the same noun
/// are counted together.
fn list_tallies(tallies: &[Tally]) -> String {
    let mut counts: Vec<(String, u128)> = Vec::new();
    for tally in tallies {
        let noun = tally.species.noun();
        match counts.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, count)) => *count += u128::from(tally.count),
            None => counts.push((noun, tally.count.into())),
        }
    }
    let mut phrases = counts.iter().map(|(noun, count)| pluralise(*count, noun));
    phrases.join(", ")
}
