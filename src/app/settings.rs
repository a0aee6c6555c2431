//! What the player has chosen, and finds again at the next launch.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::life::game::DEFAULT_BUDGET;
use crate::life::picture::{Colouring, Theme};
use crate::life::rule::Rule;
use crate::life::seeding::Seeding;

/// Generations per second. The top of the range means as fast as possible.
pub const SPEEDS: RangeInclusive<f64> = 0.2..=1e6;
pub const HISTORY_MIB: RangeInclusive<u32> = 16..=8192;
pub const TEXT_SCALES: RangeInclusive<f32> = 0.75..=2.0;
pub const SEEDING_SIDES: RangeInclusive<u32> = 1..=16_384;
const MAX_RECENT: usize = 10;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub speed: f64,
    pub stop_at_cycles: bool,
    pub seeding: Seeding,
    /// On a bounded board, seeds all of it rather than the size in `seeding`.
    pub fills_board: bool,
    pub theme: Theme,
    pub colouring: Colouring,
    pub trails: bool,
    pub reduce_motion: bool,
    /// Draws the live background of a B0 rule.
    pub true_background: bool,
    pub text_scale: f32,
    pub history_mib: u32,
    pub show_hint: bool,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: 20.0,
            stop_at_cycles: true,
            seeding: Seeding::default(),
            fills_board: true,
            theme: Theme::default(),
            colouring: Colouring::default(),
            trails: false,
            reduce_motion: false,
            true_background: false,
            text_scale: 1.0,
            history_mib: (DEFAULT_BUDGET >> 20) as u32,
            show_hint: true,
            recent: Vec::new(),
        }
    }
}

fn within<T: PartialOrd + Copy>(value: T, range: RangeInclusive<T>) -> T {
    match value {
        _ if range.contains(&value) => value,
        _ if value > *range.end() => *range.end(),
        _ => *range.start(),
    }
}

impl Settings {
    /// Brings values from a file or the command line into range.
    pub fn in_range(mut self) -> Self {
        self.speed = within(self.speed, SPEEDS);
        self.text_scale = within(self.text_scale, TEXT_SCALES);
        self.history_mib = within(self.history_mib, HISTORY_MIB);
        self.seeding.width = within(self.seeding.width, SEEDING_SIDES);
        self.seeding.height = within(self.seeding.height, SEEDING_SIDES);
        self.seeding.density = within(self.seeding.density, 0.0..=1.0);
        self.recent.truncate(MAX_RECENT);
        self
    }

    pub fn seeding_for(&self, rule: Rule) -> Seeding {
        let side = |board: u32, chosen| {
            if self.fills_board && SEEDING_SIDES.contains(&board) {
                board
            } else {
                chosen
            }
        };
        let (width, height) = rule.topology.size();
        Seeding {
            width: side(width, self.seeding.width),
            height: side(height, self.seeding.height),
            ..self.seeding
        }
    }

    pub fn is_full_speed(&self) -> bool {
        self.speed >= *SPEEDS.end()
    }

    /// Moves along 1, 2, 5, 10 and so on.
    pub fn shift_speed(&mut self, faster: bool) {
        let mut notches =
            (-1..=6).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let next = if faster {
            notches.find(|&notch| notch > self.speed * 1.01)
        } else {
            notches.rfind(|&notch| notch < self.speed * 0.99)
        };
        self.speed = within(next.unwrap_or(self.speed), SPEEDS);
    }

    pub fn history_budget(&self) -> usize {
        (self.history_mib as usize).saturating_mul(1 << 20)
    }

    pub fn note_recent(&mut self, path: PathBuf) {
        // JSON cannot hold a name that is not Unicode.
        if let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
            self.recent.truncate(MAX_RECENT);
        }
    }
}
