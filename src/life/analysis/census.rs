//! Objects counted by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use super::survey::{Object, Species};
use crate::life::text::{counted, excerpt, grouped};

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub species: Arc<Species>,
    pub count: u64,
}

/// Commonest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census(pub Vec<Tally>);

impl Census {
    pub fn of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut tallies = HashMap::default();
        for Object { species, .. } in objects {
            tallies
                .entry(&species.apgcode)
                .or_insert_with(|| Tally {
                    species: species.clone(),
                    count: 0,
                })
                .count += 1;
        }
        let mut tallies: Vec<_> = tallies.into_values().collect();
        tallies
            .sort_by_cached_key(|tally| (Reverse(tally.count), tally.species.label().to_owned()));
        Self(tallies)
    }

    pub fn count(&self, apgcode: &str) -> u64 {
        self.0
            .iter()
            .find(|tally| tally.species.apgcode == apgcode)
            .map_or(0, |tally| tally.count)
    }

    /// "8 blocks, 6 gliders and 12 more", naming about `kinds`.
    pub fn summary(&self, kinds: usize) -> String {
        let (named, others) = self.0.split_at(if self.0.len() > kinds + 1 {
            kinds
        } else {
            self.0.len()
        });
        let phrase = |tally: &Tally| match tally.species.name {
            Some(name) => counted(tally.count.into(), name),
            None => format!(
                "{} {}",
                grouped(tally.count),
                excerpt(&tally.species.apgcode, 40)
            ),
        };
        let named = named.iter().map(phrase).collect::<Vec<_>>().join(", ");
        match others.iter().map(|tally| tally.count).sum() {
            0_u64 => named,
            more => format!("{named} and {} more", grouped(more)),
        }
    }
}
