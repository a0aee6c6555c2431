//! What kind of pattern a board is, and the words for it.

use super::gun::Gun;
use super::repeating::Repeating;
use super::velocity::Kind;
use crate::life::text::{counted, excerpt, grouped};

/// A longer apgcode is cut short for people. Scripts get all of it.
const MAX_CODE_LETTERS: usize = 300;
/// The kinds of ship that are named in a gun's one line.
const NAMED_KINDS: usize = 4;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Class {
    /// A still life, an oscillator or a spaceship.
    Repeating(Box<Repeating>),
    /// A part that stays and repeats, sending out ships.
    Gun(Gun),
    /// It dies, settles, or turns into one of the above.
    Transient {
        /// The generations that this takes.
        lifespan: u64,
        /// What becomes of it, in words.
        outcome: String,
    },
    /// None of these was found.
    Unclassified {
        /// How far the search looked.
        generations: u64,
        /// What the population was seen to do, such as "linear growth".
        growth: &'static str,
    },
}

/// All that is known about a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// What it is.
    pub class: Class,
    /// Its live cells, as it was given.
    pub population: u128,
}

/// A label and its value.
type Fact = (&'static str, String);

impl Identity {
    /// The class as scripts know it.
    pub fn class_name(&self) -> &'static str {
        match &self.class {
            Class::Repeating(repeating) => match repeating.kind() {
                Kind::StillLife => "still-life",
                Kind::Oscillator => "oscillator",
                Kind::Ship => "spaceship",
            },
            Class::Gun(_) => "gun",
            Class::Transient { .. } => "transient",
            Class::Unclassified { .. } => "unclassified",
        }
    }

    /// One line, such as "spaceship, c/4 diagonal, period 4".
    pub fn summary(&self) -> String {
        match &self.class {
            Class::Repeating(repeating) => repeating.kind().describe(repeating.cycle),
            Class::Gun(gun) => format!("gun, period {}", grouped(gun.period)),
            Class::Transient { lifespan: 0, .. } => "transient, and over already".to_owned(),
            Class::Transient { lifespan, .. } => {
                format!("transient, lasts {}", in_generations(*lifespan))
            }
            Class::Unclassified { growth, .. } => format!("unclassified, {growth}"),
        }
    }

    /// Labelled lines for people to read.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Class::Repeating(repeating) = &self.class
            && let Some(name) = repeating.name
        {
            facts.push(("Name", name.to_owned()));
        }
        facts.push(("Class", self.summary()));
        facts.push(("Population", grouped(self.population)));
        match &self.class {
            Class::Repeating(repeating) => facts.extend(repeating_facts(repeating)),
            Class::Gun(gun) => {
                let ships = gun.fires.summary(NAMED_KINDS);
                facts.push(("Fires", format!("{ships} each period")));
            }
            Class::Transient { outcome, .. } => facts.push(("Outcome", outcome.clone())),
            Class::Unclassified { generations, .. } => {
                facts.push(("Looked at", in_generations(*generations)));
            }
        }
        facts
    }
}

fn repeating_facts(repeating: &Repeating) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(code) = &repeating.apgcode {
        facts.push(("apgcode", excerpt(code, MAX_CODE_LETTERS)));
    }
    if repeating.kind() == Kind::Ship {
        facts.push(("Heading", repeating.cycle.heading().to_owned()));
    }
    if repeating.kind() != Kind::StillLife
        && let Some(vitals) = repeating.vitals
    {
        let least = grouped(vitals.min_population);
        let most = grouped(vitals.max_population);
        facts.push(("Population range", format!("{least} to {most}")));
        facts.push(("Heat", format!("{:.1}", vitals.heat)));
        if let Some(volatility) = vitals.volatility {
            facts.push(("Volatility", format!("{volatility:.2}")));
        }
    }
    facts
}

fn in_generations(count: u64) -> String {
    counted(count.into(), "generation")
}
