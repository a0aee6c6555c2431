//! The result of identifying a pattern, and the words for it.

use super::repeating::RepeatingPattern;
use crate::life::analysis::growth::{Puffer, Trend};
use crate::life::analysis::objects::Gun;
use crate::life::analysis::parts::{Part, PartTally};
use crate::life::analysis::shape::ObjectKind;
use crate::life::board::projection::Projection;
use crate::life::geometry::Rect;
use crate::life::text::{excerpt, pluralise, with_commas};

/// The length to which an apgcode is cut when it is shown to people. Scripts get all of it.
const MAX_APGCODE_CHARS: usize = 300;
/// The number of species that are named in the line on the output of a gun or a puffer.
const SPECIES_IN_SUMMARY: usize = 4;

/// The kind of pattern that a board turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum PatternClass {
    /// A still life, an oscillator or a spaceship.
    Repeating(Box<RepeatingPattern>),
    /// A gun, which stays in place and emits ships.
    Gun(Gun),
    /// A pattern that dies, settles, or turns into a repeating pattern or a gun.
    Transient {
        /// The number of generations that the change takes.
        lifespan: u64,
        /// A sentence for the player on what becomes of the pattern.
        outcome: String,
    },
    /// A pattern of none of the other classes. Puffers and rakes are among these.
    Unclassified {
        /// The number of generations for which the pattern was run.
        generations: u64,
        /// The proof or the observation of how the pattern grows.
        growth: GrowthFinding,
    },
}

/// The result of studying the growth of an unclassified pattern.
#[derive(Clone, Debug, PartialEq)]
pub enum GrowthFinding {
    /// The pattern is proved to be a puffer or a rake.
    Puffer(Puffer),
    /// The pattern is proved to lay an endless trail that does not come apart into objects.
    Wickstretcher,
    /// Nothing is proved, and the population followed this trend for as long as it was run.
    Observed(Trend),
}

impl GrowthFinding {
    /// Returns how the population changes, which is linear growth for anything that is proved.
    pub fn trend(&self) -> Trend {
        match self {
            Self::Puffer(_) | Self::Wickstretcher => Trend::Linear,
            Self::Observed(trend) => *trend,
        }
    }

    /// True if the trend is known to last for ever.
    pub fn is_proved(&self) -> bool {
        !matches!(self, Self::Observed(_))
    }

    /// Returns the puffer or rake, if the pattern is one.
    pub fn puffer(&self) -> Option<&Puffer> {
        match self {
            Self::Puffer(puffer) => Some(puffer),
            Self::Wickstretcher | Self::Observed(_) => None,
        }
    }
}

/// Everything that `identify` found out about a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The kind of pattern, with the details of that kind.
    pub class: PatternClass,
    /// The name of the whole pattern, if it is a known object, part or built-in pattern.
    pub name: Option<String>,
    /// The known parts in the pattern as it was given.
    pub parts: Vec<PartTally>,
    /// The number of live cells in the pattern as it was given.
    pub population: u128,
    /// The bounding box of those cells, or `None` if there are none.
    pub bounds: Option<Rect>,
    /// A description for the player of the findings that the pattern's rule or walls put out of
    /// scope, if any.
    pub not_looked_for: Option<&'static str>,
}

/// One line of a pattern's description: a label and its value.
type Fact = (&'static str, String);

impl Identity {
    /// Returns the name of an identified pattern's class as it appears in JSON, such as
    /// "still-life".
    pub fn class_name(&self) -> &'static str {
        match &self.class {
            PatternClass::Repeating(repeating) => match repeating.kind() {
                ObjectKind::StillLife => "still-life",
                ObjectKind::Oscillator => "oscillator",
                ObjectKind::Ship => "spaceship",
            },
            PatternClass::Gun(_) => "gun",
            PatternClass::Transient { .. } => "transient",
            PatternClass::Unclassified { .. } => "unclassified",
        }
    }

    /// Describes the pattern in one line, such as "spaceship, c/4 diagonal, period 4".
    pub fn summary(&self) -> String {
        match &self.class {
            PatternClass::Repeating(repeating) => repeating.cycle.describe(),
            PatternClass::Gun(gun) => format!("gun, period {}", with_commas(gun.period)),
            PatternClass::Transient { lifespan: 0, .. } => "transient, and over already".to_owned(),
            PatternClass::Transient { lifespan, .. } => {
                format!("transient, lasts {}", describe_generations(*lifespan))
            }
            PatternClass::Unclassified { growth, .. } => match growth.puffer() {
                Some(puffer) => puffer.to_string(),
                None => format!("unclassified, {}", growth.trend()),
            },
        }
    }

    /// Returns the part that the pattern is, if it is one part and nothing more.
    pub fn sole_part(&self) -> Option<&Part> {
        match &self.parts[..] {
            [only] if self.name.is_some() && only.areas.len() == 1 => Some(&only.part),
            _ => None,
        }
    }

    /// Lists the parts in the pattern, as in "1 Gosper glider gun and 2 Snarks". Returns `None` if
    /// it has none, or is itself a part.
    pub fn contents(&self) -> Option<String> {
        let is_machine = !self.parts.is_empty() && self.sole_part().is_none();
        is_machine.then(|| PartTally::summary(&self.parts))
    }

    /// Returns the pattern's apgcode in full, if it has one.
    pub fn apgcode(&self) -> Option<&str> {
        match &self.class {
            PatternClass::Repeating(repeating) => repeating.apgcode.as_deref(),
            _ => None,
        }
    }

    /// Describes the pattern in labelled lines. Headings are given as they appear in `projection`.
    pub fn facts(&self, projection: Projection) -> Vec<Fact> {
        let mut facts = Vec::from_iter(self.name.clone().map(|name| ("Name", name)));
        facts.push(("Class", self.summary()));
        let job = self.sole_part().and_then(|part| part.job);
        facts.extend(job.map(|job| ("Job", job.to_owned())));
        facts.extend(self.contents().map(|parts| ("Contains", parts)));
        facts.extend(self.details(projection));
        facts
    }

    /// Returns the labelled lines that describe an identified pattern, such as its population: all
    /// of [`facts`](Self::facts) after the name, the class and the parts.
    pub fn details(&self, projection: Projection) -> Vec<Fact> {
        let mut facts = vec![("Population", with_commas(self.population))];
        if let Some(bounds) = self.bounds {
            facts.push(("Bounding box", describe_size(bounds)));
        }
        match &self.class {
            PatternClass::Repeating(pattern) => facts.extend(repeating_facts(pattern, projection)),
            PatternClass::Gun(gun) => {
                let ships = gun.output.summary(SPECIES_IN_SUMMARY);
                facts.push(("Fires", format!("{ships} each period")));
                if gun.full_period != gun.period {
                    let period = with_commas(gun.full_period);
                    facts.push(("With boat-bits", format!("period {period}")));
                }
            }
            PatternClass::Transient { outcome, .. } => facts.push(("Outcome", outcome.clone())),
            PatternClass::Unclassified {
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

/// Returns the labelled lines that only a still life, an oscillator or a ship has.
fn repeating_facts(repeating: &RepeatingPattern, projection: Projection) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(code) = &repeating.apgcode {
        facts.push(("apgcode", excerpt(code, MAX_APGCODE_CHARS)));
    }
    if repeating.kind() == ObjectKind::Ship {
        facts.push(("Heading", repeating.cycle.heading_in(projection).to_owned()));
    }
    if repeating.kind() != ObjectKind::StillLife
        && let Some(stats) = repeating.stats
    {
        let least = with_commas(stats.min_population);
        let most = with_commas(stats.max_population);
        facts.push(("Population range", format!("{least} to {most}")));
        if let Some(bounds) = stats.period_bounds {
            facts.push(("Box of all phases", describe_size(bounds)));
        }
        if let Some(modulus) = stats.modulus {
            facts.push(("Mod", with_commas(modulus)));
        }
        facts.push(("Heat", format!("{:.1}", stats.heat)));
        if let Some(volatility) = stats.volatility {
            facts.push(("Volatility", format!("{volatility:.2}")));
        }
        if let Some(volatility) = stats.strict_volatility {
            facts.push(("Strict volatility", format!("{volatility:.2}")));
        }
    }
    facts
}

/// Returns the labelled lines on an unclassified pattern that was run for `generations`.
fn growth_facts(growth: &GrowthFinding, generations: u64, projection: Projection) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(puffer) = growth.puffer() {
        let objects = puffer.output.summary(SPECIES_IN_SUMMARY);
        facts.push(("Heading", puffer.cycle.heading_in(projection).to_owned()));
        facts.push(("Leaves", format!("{objects} each period")));
    }
    if growth.is_proved() {
        facts.push(("Growth", "linear, for ever".to_owned()));
    } else {
        facts.push(("Looked at", describe_generations(generations)));
        facts.push(("After that", "not known".to_owned()));
    }
    facts
}

/// Describes the size of a box, as in "36 × 9".
fn describe_size(bounds: Rect) -> String {
    let [width, height] = [bounds.width(), bounds.height()].map(with_commas);
    format!("{width} × {height}")
}

/// Describes a number of generations, as in "1,103 generations".
fn describe_generations(count: u64) -> String {
    pluralise(count.into(), "generation")
}
