//! What kind of pattern a board is, and the words for it.

use super::gun::Gun;
use super::puffer::Puffer;
use super::repeating::Repeating;
use super::trend::Trend;
use super::velocity::Kind;
use crate::life::geometry::Rect;
use crate::life::projection::Projection;
use crate::life::text::{counted, excerpt, grouped};

/// A longer apgcode is cut short for people. Scripts get all of it.
const MAX_CODE_LETTERS: usize = 300;
/// The kinds of object that are named in the one line on what a gun or a puffer gives off.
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
        /// What is known of how it grows.
        growth: GrowthFinding,
    },
}

/// What is known of a pattern that has no class.
#[derive(Clone, Debug, PartialEq)]
pub enum GrowthFinding {
    /// It is proved to be a puffer or a rake.
    Puffer(Puffer),
    /// It is proved to lay an endless trail, which does not come apart into objects.
    Stretcher,
    /// Nothing is proved, and this is what its population did for as long as it was run.
    Seen(Trend),
}

impl GrowthFinding {
    /// What the population does, such as "linear growth".
    pub fn trend(&self) -> Trend {
        match self {
            Self::Puffer(_) | Self::Stretcher => Trend::Linear,
            Self::Seen(trend) => *trend,
        }
    }

    /// Whether the trend is known to last for ever.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Seen(_))
    }

    /// The puffer or rake, if it is one.
    pub fn puffer(&self) -> Option<&Puffer> {
        match self {
            Self::Puffer(puffer) => Some(puffer),
            Self::Stretcher | Self::Seen(_) => None,
        }
    }
}

/// All that is known about a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// What it is.
    pub class: Class,
    /// Its live cells, as it was given.
    pub population: u128,
    /// The box round those cells, if there are any.
    pub bounds: Option<Rect>,
    /// What its rule or its walls kept from being found, in words.
    pub not_looked_for: Option<&'static str>,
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
            Class::Unclassified { growth, .. } => match growth.puffer() {
                Some(puffer) => puffer.to_string(),
                None => format!("unclassified, {}", growth.trend()),
            },
        }
    }

    /// What people call it, if it is a well-known object or gun.
    pub fn name(&self) -> Option<&'static str> {
        match &self.class {
            Class::Repeating(repeating) => repeating.name,
            Class::Gun(gun) => gun.name,
            Class::Transient { .. } | Class::Unclassified { .. } => None,
        }
    }

    /// Catagolue's code in full, if it has one.
    pub fn apgcode(&self) -> Option<&str> {
        match &self.class {
            Class::Repeating(repeating) => repeating.apgcode.as_deref(),
            _ => None,
        }
    }

    /// Labelled lines for people who see the cells laid out as `projection` has them.
    pub fn facts(&self, projection: Projection) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(name) = self.name() {
            facts.push(("Name", name.to_owned()));
        }
        facts.push(("Class", self.summary()));
        facts.push(("Population", grouped(self.population)));
        if let Some(bounds) = self.bounds {
            facts.push(("Bounding box", size(bounds)));
        }
        match &self.class {
            Class::Repeating(repeating) => facts.extend(repeating_facts(repeating, projection)),
            Class::Gun(gun) => {
                let ships = gun.fires.summary(NAMED_KINDS);
                facts.push(("Fires", format!("{ships} each period")));
                if gun.full_period != gun.period {
                    let period = grouped(gun.full_period);
                    facts.push(("With boat-bits", format!("period {period}")));
                }
            }
            Class::Transient { outcome, .. } => facts.push(("Outcome", outcome.clone())),
            Class::Unclassified {
                generations,
                growth,
            } => facts.extend(growth_facts(growth, *generations, projection)),
        }
        if let Some(omitted) = self.not_looked_for {
            facts.push(("Not looked for", omitted.to_owned()));
        }
        facts
    }
}

fn repeating_facts(repeating: &Repeating, projection: Projection) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(code) = &repeating.apgcode {
        facts.push(("apgcode", excerpt(code, MAX_CODE_LETTERS)));
    }
    if repeating.kind() == Kind::Ship {
        facts.push(("Heading", repeating.cycle.heading_in(projection).to_owned()));
    }
    if repeating.kind() != Kind::StillLife
        && let Some(vitals) = repeating.vitals
    {
        let least = grouped(vitals.min_population);
        let most = grouped(vitals.max_population);
        facts.push(("Population range", format!("{least} to {most}")));
        if let Some(bounds) = vitals.period_bounds {
            facts.push(("Box of all phases", size(bounds)));
        }
        facts.push(("Mod", grouped(vitals.modulus)));
        facts.push(("Heat", format!("{:.1}", vitals.heat)));
        if let Some(volatility) = vitals.volatility {
            facts.push(("Volatility", format!("{volatility:.2}")));
        }
        if let Some(volatility) = vitals.strict_volatility {
            facts.push(("Strict volatility", format!("{volatility:.2}")));
        }
    }
    facts
}

fn growth_facts(growth: &GrowthFinding, generations: u64, projection: Projection) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(puffer) = growth.puffer() {
        let objects = puffer.leaves.summary(NAMED_KINDS);
        facts.push(("Heading", puffer.cycle.heading_in(projection).to_owned()));
        facts.push(("Leaves", format!("{objects} each period")));
    }
    if growth.is_proved() {
        facts.push(("Growth", "linear, for ever".to_owned()));
    } else {
        facts.push(("Looked at", in_generations(generations)));
        facts.push(("After that", "not known".to_owned()));
    }
    facts
}

/// "36 × 9".
fn size(bounds: Rect) -> String {
    format!("{} × {}", grouped(bounds.width()), grouped(bounds.height()))
}

fn in_generations(count: u64) -> String {
    counted(count.into(), "generation")
}
