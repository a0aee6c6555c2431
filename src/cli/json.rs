//! The parts of the JSON that more than one subcommand gives. Scripts rely on every field.

use serde::Serialize;

use crate::life::analysis::{Census, Ending, Fate};
use crate::life::geometry::Coord;

/// How a game ended.
#[derive(Serialize)]
pub struct EndingJson {
    kind: &'static str,
    since: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dx: Option<Coord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dy: Option<Coord>,
}

impl From<&Ending> for EndingJson {
    fn from(ending: &Ending) -> Self {
        let plain = |kind| Self {
            kind,
            since: ending.since,
            period: None,
            dx: None,
            dy: None,
        };
        match ending.fate {
            Fate::Extinct => plain("extinct"),
            Fate::Stable => plain("stable"),
            Fate::Periodic { period } => Self {
                period: Some(period),
                ..plain("periodic")
            },
            Fate::Moving(cycle) => Self {
                period: Some(cycle.period),
                dx: Some(cycle.shift.x),
                dy: Some(cycle.shift.y),
                ..plain("moving")
            },
            Fate::Settled(_) => plain("settled"),
        }
    }
}

/// How many there are of one object.
#[derive(Serialize)]
pub struct TallyJson<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
}

impl<'a> TallyJson<'a> {
    /// One for each object of the census, in the same order.
    pub fn all(census: &'a Census) -> Vec<Self> {
        let tallies = census.0.iter().map(|tally| Self {
            apgcode: &tally.species.apgcode,
            name: tally.species.name,
            count: tally.count,
        });
        tallies.collect()
    }
}
