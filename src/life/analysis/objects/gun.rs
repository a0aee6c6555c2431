//! The description of a gun. The proof that fills it in is in `growth`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::census::Census;
use super::lane::Lane;
use crate::life::built_in::title_as_noun;
use crate::life::geometry::Rect;
use crate::life::text::with_commas;

/// A pattern that stays in place and emits ships for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct Gun {
    /// The gun's period as catalogues give it, which ignores boat-bits: boats that one glider makes
    /// and the next destroys.
    pub period: u64,
    /// The period with which every cell of the gun repeats. It is twice `period` if there are
    /// boat-bits, and otherwise the same.
    pub full_period: u64,
    /// The title of the built-in gun that has these cells, if there is one.
    pub name: Option<&'static str>,
    /// The ships that the gun emits in one `period`.
    pub output: Census,
    /// The lane of each stream of ships, in the coordinates of the board that the gun was found on.
    pub lanes: Vec<Lane>,
    /// The generations that the pattern took to become a gun, or `None` if it was one from the
    /// start.
    pub built_after: Option<u64>,
}

impl Gun {
    /// Returns a singular noun for the gun: its name, or else a phrase such as "period-30 gun".
    pub fn label(&self) -> String {
        match self.name {
            Some(title) => title_as_noun(title),
            None => unnamed_gun_noun(self.period),
        }
    }
}

/// Returns the noun for a gun of this period that has no name, such as "period-46 gun".
pub fn unnamed_gun_noun(period: u64) -> String {
    format!("period-{} gun", with_commas(period))
}

/// A gun that a survey has found, with its position on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedGun {
    /// The gun's period, name, output and lanes.
    pub gun: Gun,
    /// The bounding box of the gun at the survey's generation, without the ships that have left it.
    pub area: Rect,
}

/// The number of guns that have one label.
#[derive(Clone, Debug, PartialEq)]
pub struct GunTally {
    /// The label of the guns, such as "Gosper glider gun" or "period-46 gun".
    pub label: String,
    /// The number of guns.
    pub count: u64,
}

impl GunTally {
    /// Counts the guns by their labels, commonest first.
    pub fn count_by_label(guns: &[PlacedGun]) -> Vec<Self> {
        let labels = guns.iter().map(|placed| placed.gun.label()).sorted();
        let tallies = labels.dedup_with_count().map(|(count, label)| Self {
            label,
            count: count as u64,
        });
        tallies
            .sorted_by_key(|tally| Reverse(tally.count))
            .collect()
    }
}
