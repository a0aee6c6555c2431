//! `lifeboard identify`: says whether a pattern is a still life, an oscillator, a spaceship, a gun
//! or something else, with its period and other measures.

use clap::Args;
use serde::Serialize;

use crate::cli::options::{BatchOptions, EngineOptions, Report};
use crate::cli::output::json::{BoundsJson, GunJson, MotionJson, PartJson, TallyJson};
use crate::cli::output::{Output, with_progress, write_table};
use crate::life::analysis::{
    Gun, IDENTIFY_LIMIT, Identity, ObjectKind, PartCatalogue, PatternClass, Puffer,
    RepeatingPattern, identify,
};
use crate::life::board::Board;
use crate::life::board::projection::Projection;
use crate::life::error::Result;
use crate::life::text::parse_count;

/// The arguments of `identify`.
#[derive(Args)]
pub struct IdentifyOptions {
    #[command(flatten)]
    batch: BatchOptions,
    /// How far to look
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    #[arg(default_value_t = IDENTIFY_LIMIT)]
    generations: u64,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

impl IdentifyOptions {
    /// Reports what kind of pattern each source is.
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let examine = |board: Board| {
            let config = self.engine.engine_config(&board);
            with_progress("Identifying", |control| {
                let catalogue = &PartCatalogue::default();
                identify(&board, self.generations, catalogue, config, control)
            })
        };
        self.batch
            .report_each(&self.engine, self.json, out, examine)
    }
}

impl Report for Identity {
    fn json(&self) -> impl Serialize {
        let details = match &self.class {
            PatternClass::Repeating(repeating) => ClassJson::repeating(repeating),
            PatternClass::Gun(gun) => ClassJson::Gun(GunJson::from(gun)),
            PatternClass::Transient { lifespan, outcome } => ClassJson::Transient {
                lifespan: *lifespan,
                outcome,
            },
            PatternClass::Unclassified {
                generations,
                growth,
            } => ClassJson::Unclassified {
                limit: *generations,
                seen: growth.trend().to_string(),
                proved: growth.is_proved(),
                puffer: growth.puffer().map(PufferJson::from),
            },
        };
        IdentityJson {
            class: self.class_name(),
            // The JSON of a gun has the name already.
            name: match self.class {
                PatternClass::Gun(Gun { name: Some(_), .. }) => None,
                _ => self.name.as_deref(),
            },
            parts: self.parts.iter().map(PartJson::from).collect(),
            population: self.population,
            not_looked_for: self.not_looked_for,
            bounds: self.bounds.map(BoundsJson::from),
            details,
        }
    }

    fn write_text(&self, out: &mut Output) -> Result<()> {
        // A terminal has only rows and columns, so even hexagons are described as squares.
        write_table(&self.facts(Projection::Squares), out)
    }
}

/// The JSON that `identify` prints for one pattern: one flat object with only the fields that
/// apply.
#[derive(Serialize)]
struct IdentityJson<'a> {
    class: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartJson<'a>>,
    population: u128,
    bounds: Option<BoundsJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    not_looked_for: Option<&'static str>,
    #[serde(flatten)]
    details: ClassJson<'a>,
}

/// The fields of `identify`'s JSON that depend on the class of the pattern.
#[derive(Serialize)]
#[serde(untagged)]
enum ClassJson<'a> {
    Repeating {
        #[serde(skip_serializing_if = "Option::is_none")]
        apgcode: Option<&'a str>,
        period: u64,
        #[serde(flatten)]
        motion: Option<MotionJson>,
        #[serde(flatten)]
        stats: Option<PeriodStatsJson>,
    },
    Gun(GunJson<'a>),
    Transient {
        lifespan: u64,
        outcome: &'a str,
    },
    Unclassified {
        limit: u64,
        seen: String,
        proved: bool,
        #[serde(flatten)]
        puffer: Option<PufferJson<'a>>,
    },
}

impl<'a> ClassJson<'a> {
    /// Returns the fields that `identify --json` prints for a still life, an oscillator or a
    /// spaceship.
    fn repeating(repeating: &'a RepeatingPattern) -> Self {
        let cycle = repeating.cycle;
        let motion = (repeating.kind() == ObjectKind::Ship).then(|| MotionJson::from(cycle));
        let stats = repeating.stats.map(|stats| PeriodStatsJson {
            min_population: stats.min_population,
            max_population: stats.max_population,
            heat: stats.heat,
            volatility: stats.volatility,
            strict_volatility: stats.strict_volatility,
            modulus: stats.modulus,
            period_bounds: stats.period_bounds.map(BoundsJson::from),
        });
        Self::Repeating {
            apgcode: repeating.apgcode.as_deref(),
            period: cycle.period,
            motion,
            stats,
        }
    }
}

/// The JSON for a puffer or a rake: its period, its motion and the objects that it leaves.
#[derive(Serialize)]
struct PufferJson<'a> {
    kind: &'static str,
    period: u64,
    #[serde(flatten)]
    motion: MotionJson,
    leaves: Vec<TallyJson<'a>>,
}

impl<'a> From<&'a Puffer> for PufferJson<'a> {
    fn from(puffer: &'a Puffer) -> Self {
        Self {
            kind: puffer.kind_name(),
            period: puffer.cycle.period,
            motion: MotionJson::from(puffer.cycle),
            leaves: TallyJson::from_census(&puffer.output),
        }
    }
}

/// The JSON for the measures of a repeating pattern over one period, such as its heat.
#[derive(Serialize)]
struct PeriodStatsJson {
    min_population: u128,
    max_population: u128,
    heat: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    volatility: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    strict_volatility: Option<f64>,
    #[serde(rename = "mod")]
    modulus: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period_bounds: Option<BoundsJson>,
}
