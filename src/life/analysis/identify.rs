//! What kind of pattern a board is, with its vital figures.

use super::ending::{Ending, Fate};
use super::gun::Gun;
use super::names::name;
use super::orbit::{Kind, Stepper, Velocity, shape};
use super::watch::play_to_end;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::geometry::Point;
use crate::life::text::{counted, excerpt, grouped};

/// How many generations to look ahead, unless told otherwise.
pub const IDENTIFY_LIMIT: u64 = 1 << 17;
/// The search stops early for a pattern that grows past this many 64x64 squares.
const MAX_LEAVES: u64 = 12_000;
/// The most cells, summed over a period, that are measured for heat or encoded.
const MAX_CELL_STEPS: u128 = 4_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Class {
    /// A still life, an oscillator or a spaceship.
    Repeating(Box<Repeating>),
    Gun(Gun),
    Transient {
        lifespan: u64,
        outcome: String,
    },
    Unclassified {
        generations: u64,
        growth: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeating {
    pub cycle: Velocity,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub vitals: Option<Vitals>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    pub min_population: u128,
    pub max_population: u128,
    /// The cells that change in a generation, on average.
    pub heat: f64,
    /// Of the cells that are ever alive, the share that change. Not for ships.
    pub volatility: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub class: Class,
    pub population: u128,
}

pub fn identify(
    start: &Board,
    limit: u64,
    limits: EngineConfig,
    control: &Control,
) -> Result<Identity> {
    let (silent, population) = (&control.silent(), start.cells.population());
    let mut simulation = Simulation::new(start.clone(), limits);
    let (mut gun, mut growth) = (None, vec![(0, population)]);
    let ending = play_to_end(&mut simulation, limit, control, |board| {
        growth.push((
            board.generation - start.generation,
            board.cells.population(),
        ));
        gun = Gun::find(start, board, limits, silent)?;
        Ok(gun.is_none()
            && board.cells.leaves() <= MAX_LEAVES.max(start.cells.leaves().saturating_mul(4)))
    })?;
    let class = match (ending, gun) {
        (Some(ending), _) => match cycle_of(&ending).filter(|_| ending.since == start.generation) {
            Some(cycle) => Class::Repeating(Box::new(Repeating::of(start, cycle, limits, silent)?)),
            None => Class::Transient {
                lifespan: ending.since - start.generation,
                outcome: ending.to_string(),
            },
        },
        (
            None,
            Some(Gun {
                built_after: Some(lifespan),
                period,
                ..
            }),
        ) => Class::Transient {
            lifespan,
            outcome: format!("Becomes a gun of period {}", grouped(period)),
        },
        (None, Some(gun)) => Class::Gun(gun),
        (None, None) => Class::Unclassified {
            generations: simulation.generation() - start.generation,
            growth: describe_growth(&growth),
        },
    };
    Ok(Identity { class, population })
}

fn cycle_of(ending: &Ending) -> Option<Velocity> {
    match ending.fate {
        Fate::Stable => Some(Velocity {
            shift: Point::ORIGIN,
            period: 1,
        }),
        Fate::Periodic { period } => Some(Velocity {
            shift: Point::ORIGIN,
            period,
        }),
        Fate::Moving(velocity) => Some(velocity),
        Fate::Extinct | Fate::Settled(_) => None,
    }
}

/// Compares what the population gained over the last two doublings of time.
fn describe_growth(samples: &[(u64, u128)]) -> &'static str {
    let [.., (_, first), (middle_time, middle), (last_time, last)] = *samples else {
        return "no ending";
    };
    if last <= middle.saturating_add(middle / 20) || middle <= first {
        return "no ending and no steady growth";
    }
    let first_time = samples[samples.len() - 3].0;
    let rate = |gain: u128, time: u64| gain as f64 / time.max(1) as f64;
    match rate(last - middle, last_time - middle_time)
        / rate(middle - first, middle_time - first_time)
    {
        ..0.8 => "slow growth",
        ..1.3 => "linear growth",
        _ => "quadratic growth",
    }
}

impl Repeating {
    fn of(board: &Board, cycle: Velocity, limits: EngineConfig, control: &Control) -> Result<Self> {
        let affordable =
            board.cells.population().saturating_mul(cycle.period.into()) <= MAX_CELL_STEPS;
        let compact = board
            .cells
            .bounds()
            .is_some_and(|bounds| bounds.longest_side() <= 2048);
        let stepper = Stepper::new(board.rule, board.generation);
        let orbit = (affordable && compact).then(|| {
            stepper.orbit(
                shape(&board.cells.points().collect::<Vec<_>>()),
                cycle.period as usize,
            )
        });
        // On a bounded board, the code stands only if the pattern does the same in open space.
        let apgcode = orbit
            .flatten()
            .filter(|orbit| orbit.velocity() == cycle)
            .map(|orbit| stepper.apgcode(&orbit, board.generation));
        let vitals = affordable
            .then(|| Vitals::of(board, cycle, limits, control))
            .transpose()?;
        Ok(Self {
            cycle,
            name: apgcode.as_ref().and_then(|code| name(code, board.rule)),
            apgcode,
            vitals,
        })
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.cycle.period, self.cycle.shift)
    }
}

impl Vitals {
    fn of(board: &Board, cycle: Velocity, limits: EngineConfig, control: &Control) -> Result<Self> {
        let mut simulation = Simulation::new(board.restarted(), limits);
        let (mut cells, mut ever, mut always) = (
            board.cells.clone(),
            board.cells.clone(),
            board.cells.clone(),
        );
        let (mut min_population, mut max_population, mut changes) = (u128::MAX, 0, 0);
        for _ in 0..cycle.period {
            simulation.advance(1, control)?;
            let next = simulation.board().cells;
            let died = cells.without(&next);
            changes += died.population() + next.without(&cells).population();
            (min_population, max_population) = (
                min_population.min(next.population()),
                max_population.max(next.population()),
            );
            (ever, always, cells) = (ever.union(&next), always.without(&died), next);
        }
        let volatility = (cycle.shift == Point::ORIGIN)
            .then(|| 1.0 - always.population() as f64 / ever.population() as f64);
        Ok(Self {
            min_population,
            max_population,
            heat: changes as f64 / cycle.period as f64,
            volatility,
        })
    }
}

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
                format!(
                    "transient, lasts {}",
                    counted((*lifespan).into(), "generation")
                )
            }
            Class::Unclassified { growth, .. } => format!("unclassified, {growth}"),
        }
    }

    /// Labelled lines for people to read.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![
            ("Class", self.summary()),
            ("Population", grouped(self.population)),
        ];
        match &self.class {
            Class::Repeating(repeating) => {
                let Repeating {
                    cycle,
                    apgcode,
                    name,
                    vitals,
                } = &**repeating;
                facts.splice(0..0, name.map(|name| ("Name", name.to_owned())));
                facts.extend(apgcode.as_ref().map(|code| ("apgcode", excerpt(code, 300))));
                facts.extend(
                    (repeating.kind() == Kind::Ship)
                        .then(|| ("Heading", cycle.heading().to_owned())),
                );
                if let Some(vitals) = vitals.filter(|_| repeating.kind() != Kind::StillLife) {
                    facts.push((
                        "Population range",
                        format!(
                            "{} to {}",
                            grouped(vitals.min_population),
                            grouped(vitals.max_population)
                        ),
                    ));
                    facts.push(("Heat", format!("{:.1}", vitals.heat)));
                    facts.extend(
                        vitals
                            .volatility
                            .map(|share| ("Volatility", format!("{share:.2}"))),
                    );
                }
            }
            Class::Gun(gun) => {
                facts.push(("Fires", format!("{} each period", gun.fires.summary(4))))
            }
            Class::Transient { outcome, .. } => facts.push(("Outcome", outcome.clone())),
            Class::Unclassified { generations, .. } => {
                facts.push(("Looked at", counted((*generations).into(), "generation")))
            }
        }
        facts
    }
}
