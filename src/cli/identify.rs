//! `lifeboard identify`.

use clap::Args;
use serde::Serialize;

use super::census::Row;
use super::source::{Resources, Source};
use super::terminal::{Output, with_progress};
use crate::life::analysis::{Class, IDENTIFY_LIMIT, Identity, Kind, identify};
use crate::life::error::Result;
use crate::life::geometry::Coord;
use crate::life::text::parse_count;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// How far to look
    #[arg(short, long, value_name = "N", value_parser = parse_count, default_value_t = IDENTIFY_LIMIT)]
    generations: u64,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Options {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let board = self.source.load(&self.resources)?.board;
        let limits = self.resources.limits(&board)?;
        let identity = with_progress("Identifying", |control| {
            identify(&board, self.generations, limits, control)
        })?;
        if self.json {
            out.json(&Report::new(&identity))
        } else {
            out.table(&identity.facts())
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    class: &'static str,
    population: u128,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Repeating {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<&'a str>,
        period: u64,
        #[serde(flatten)]
        motion: Option<Motion>,
        #[serde(flatten)]
        vitals: Option<Vitals>,
    },
    Gun {
        period: u64,
        fires: Vec<Row<'a>>,
    },
    Transient {
        lifespan: u64,
        outcome: &'a str,
    },
    Unclassified {
        limit: u64,
        seen: &'a str,
    },
}

#[derive(Serialize)]
struct Motion {
    dx: Coord,
    dy: Coord,
    speed: String,
}

#[derive(Serialize)]
struct Vitals {
    min_population: u128,
    max_population: u128,
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity) -> Self {
        let details = match &identity.class {
            Class::Repeating(found) => Details::Repeating {
                name: found.name,
                apgcode: found.apgcode.as_deref(),
                period: found.cycle.period,
                motion: (found.kind() == Kind::Ship).then(|| Motion {
                    dx: found.cycle.shift.x,
                    dy: found.cycle.shift.y,
                    speed: found.cycle.to_string(),
                }),
                vitals: found.vitals.map(|vitals| Vitals {
                    min_population: vitals.min_population,
                    max_population: vitals.max_population,
                    heat: vitals.heat,
                    volatility: vitals.volatility,
                }),
            },
            Class::Gun(gun) => Details::Gun {
                period: gun.period,
                fires: Row::all(&gun.fires),
            },
            Class::Transient { lifespan, outcome } => Details::Transient {
                lifespan: *lifespan,
                outcome,
            },
            Class::Unclassified {
                generations,
                growth,
            } => Details::Unclassified {
                limit: *generations,
                seen: growth,
            },
        };
        Self {
            class: identity.class_name(),
            population: identity.population,
            details,
        }
    }
}
