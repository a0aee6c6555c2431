//! The parts of the JSON that more than one subcommand gives. Scripts rely on every field.

use serde::Serialize;

use crate::life::analysis::{Census, Ending, Fate, Gun, PartTally, Tally, Velocity};
use crate::life::geometry::{Coord, Rect};

/// The JSON for how a game ended: the kind of ending, its first generation, and any period and
/// motion.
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
        let (kind, period, shift) = match ending.fate {
            Fate::Extinct => ("extinct", None, None),
            Fate::Stable => ("stable", None, None),
            Fate::Periodic { period } => ("periodic", Some(period), None),
            Fate::Moving(velocity) => ("moving", Some(velocity.period), Some(velocity.shift)),
            Fate::Settled { .. } => ("settled", None, None),
        };
        Self {
            kind,
            since: ending.since,
            period,
            dx: shift.map(|shift| shift.x),
            dy: shift.map(|shift| shift.y),
        }
    }
}

/// The JSON for one line of a census: an object and its count.
#[derive(Serialize)]
pub struct TallyJson<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
}

impl<'a> TallyJson<'a> {
    /// Returns the JSON for each line of a census, in the same order.
    pub fn from_census(census: &'a Census) -> Vec<Self> {
        census.0.iter().map(Self::from).collect()
    }
}

impl<'a> From<&'a Tally> for TallyJson<'a> {
    fn from(tally: &'a Tally) -> Self {
        Self {
            apgcode: &tally.species.apgcode,
            name: tally.species.name,
            count: tally.count,
        }
    }
}

/// The JSON for the copies of one part, such as the Snark, with the bounding box of each.
#[derive(Serialize)]
pub struct PartJson<'a> {
    name: &'a str,
    kind: &'static str,
    count: usize,
    places: Vec<BoundsJson>,
}

impl<'a> From<&'a PartTally> for PartJson<'a> {
    fn from(tally: &'a PartTally) -> Self {
        Self {
            name: &tally.part.name,
            kind: tally.part.kind.name(),
            count: tally.areas.len(),
            places: tally.areas.iter().copied().map(BoundsJson::from).collect(),
        }
    }
}

/// The JSON for a bounding box: its top left cell and its size.
#[derive(Serialize)]
pub struct BoundsJson {
    x: Coord,
    y: Coord,
    width: Coord,
    height: Coord,
}

impl From<Rect> for BoundsJson {
    fn from(bounds: Rect) -> Self {
        Self {
            x: bounds.left,
            y: bounds.top,
            width: bounds.width(),
            height: bounds.height(),
        }
    }
}

/// The JSON for how far a pattern moves in one period, with its speed in words.
#[derive(Serialize)]
pub struct MotionJson {
    dx: Coord,
    dy: Coord,
    speed: String,
}

impl From<Velocity> for MotionJson {
    fn from(velocity: Velocity) -> Self {
        Self {
            dx: velocity.shift.x,
            dy: velocity.shift.y,
            speed: velocity.to_string(),
        }
    }
}

/// The JSON for a gun: its period, the spaceships that it fires, and their lanes.
#[derive(Serialize)]
pub struct GunJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    period: u64,
    full_period: u64,
    fires: Vec<TallyJson<'a>>,
    lanes: Vec<LaneJson>,
}

impl<'a> From<&'a Gun> for GunJson<'a> {
    fn from(gun: &'a Gun) -> Self {
        let lanes = gun.lanes.iter().map(|lane| LaneJson {
            x: lane.start.x,
            y: lane.start.y,
            motion: MotionJson::from(lane.velocity),
        });
        Self {
            name: gun.name,
            period: gun.period,
            full_period: gun.full_period,
            fires: TallyJson::from_census(&gun.output),
            lanes: lanes.collect(),
        }
    }
}

/// The JSON for one lane of a gun: where its spaceships start, and how they move.
#[derive(Serialize)]
struct LaneJson {
    x: Coord,
    y: Coord,
    #[serde(flatten)]
    motion: MotionJson,
}
