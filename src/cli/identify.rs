//! `lifeboard identify`.

use clap::Args;
use serde::Serialize;

use super::json::TallyJson;
use super::source::{Resources, Source};
use super::terminal::{Output, with_progress};
use crate::life::analysis::{Class, IDENTIFY_LIMIT, Identity, Kind, Repeating, identify};
use crate::life::error::Result;
use crate::life::geometry::Coord;
use crate::life::text::parse_count;

/// The arguments of `identify`.
#[derive(Args)]
pub struct IdentifyOptions {
    #[command(flatten)]
    source: Source,
    /// How far to look
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    #[arg(default_value_t = IDENTIFY_LIMIT)]
    generations: u64,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl IdentifyOptions {
    /// Reports what kind of pattern the source is.
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let board = self.source.load(&self.resources)?.board;
        let config = self.resources.engine_config(&board)?;
        let identity = with_progress("Identifying", |control| {
            identify(&board, self.generations, config, control)
        })?;
        if self.json {
            out.json(&IdentityJson::from(&identity))
        } else {
            out.table(&identity.facts())
        }
    }
}

/// One flat object, which has only the fields that apply.
#[derive(Serialize)]
struct IdentityJson<'a> {
    class: &'static str,
    population: u128,
    #[serde(flatten)]
    details: ClassJson<'a>,
}

impl<'a> From<&'a Identity> for IdentityJson<'a> {
    fn from(identity: &'a Identity) -> Self {
        let details = match &identity.class {
            Class::Repeating(repeating) => ClassJson::repeating(repeating),
            Class::Gun(gun) => ClassJson::Gun {
                period: gun.period,
                fires: TallyJson::all(&gun.fires),
            },
            Class::Transient { lifespan, outcome } => ClassJson::Transient {
                lifespan: *lifespan,
                outcome,
            },
            Class::Unclassified {
                generations,
                growth,
            } => ClassJson::Unclassified {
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

#[derive(Serialize)]
#[serde(untagged)]
enum ClassJson<'a> {
    Repeating {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<&'a str>,
        period: u64,
        #[serde(flatten)]
        motion: Option<MotionJson>,
        #[serde(flatten)]
        vitals: Option<VitalsJson>,
    },
    Gun {
        period: u64,
        fires: Vec<TallyJson<'a>>,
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

impl<'a> ClassJson<'a> {
    fn repeating(repeating: &'a Repeating) -> Self {
        let cycle = repeating.cycle;
        let motion = (repeating.kind() == Kind::Ship).then(|| MotionJson {
            dx: cycle.shift.x,
            dy: cycle.shift.y,
            speed: cycle.to_string(),
        });
        let vitals = repeating.vitals.map(|vitals| VitalsJson {
            min_population: vitals.min_population,
            max_population: vitals.max_population,
            heat: vitals.heat,
            volatility: vitals.volatility,
        });
        Self::Repeating {
            name: repeating.name,
            apgcode: repeating.apgcode.as_deref(),
            period: cycle.period,
            motion,
            vitals,
        }
    }
}

#[derive(Serialize)]
struct MotionJson {
    dx: Coord,
    dy: Coord,
    speed: String,
}

#[derive(Serialize)]
struct VitalsJson {
    min_population: u128,
    max_population: u128,
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
}
