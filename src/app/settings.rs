//! What the player has chosen, and finds again at the next launch.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::stage::Stage;
use crate::life::game::DEFAULT_BUDGET;
use crate::life::picture::{Colouring, Theme};
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, Symmetry};

/// Generations a second. The top of the range means as fast as possible.
pub const SPEEDS: RangeInclusive<f64> = 0.2..=1e6;
/// The memory for rewind and undo, in MiB.
pub const HISTORY_MIB: RangeInclusive<u32> = 16..=8192;
/// The sides of a random board or fill that is made in the window.
pub const SEEDING_SIDES: RangeInclusive<u32> = 1..=16_384;
const TEXT_SCALES: RangeInclusive<f32> = 0.75..=2.0;
const MAX_RECENT: usize = 10;

/// Applies each [`Setting`]. The [`Settings`] themselves are read at launch.
pub fn plugin(app: &mut App) {
    app.add_message::<Setting>();
    app.add_systems(
        PreUpdate,
        apply_changes.after(Stage::Input).before(Stage::Request),
    );
}

/// The fields' names are those of the stored file, so they never change.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Generations a second.
    pub speed: f64,
    /// Whether a game stops when it repeats or settles.
    pub stop_at_cycles: bool,
    /// How the next random board is made.
    pub seeding: Seeding,
    /// On a bounded board, seeds all of it rather than the size in `seeding`.
    pub fills_board: bool,
    /// The colours of the board and the interface.
    pub theme: Theme,
    /// What a live cell's colour says.
    pub colouring: Colouring,
    /// Whether dead cells leave a fading mark.
    pub trails: bool,
    /// Whether everything but Life itself keeps still.
    pub reduce_motion: bool,
    /// Whether the live background of a B0 rule is drawn.
    pub true_background: bool,
    /// The size of the interface, where 1 is normal.
    pub text_scale: f32,
    /// The memory for rewind and undo.
    pub history_mib: u32,
    /// Whether the newcomer's hint is still shown.
    pub show_hint: bool,
    /// Files that were opened or saved, newest first.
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

/// Asks for a new value of one of the [`Settings`], whose fields say what each means.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Setting {
    Speed(f64),
    StopAtCycles(bool),
    SeedingWidth(u32),
    SeedingHeight(u32),
    Density(f64),
    Symmetry(Symmetry),
    Seed(u64),
    FillsBoard(bool),
    Theme(Theme),
    Colouring(Colouring),
    /// Turns the Why? colouring on or off.
    ToggleWhy,
    Trails(bool),
    ReduceMotion(bool),
    TrueBackground(bool),
    TextScale(f32),
    HistoryMib(u32),
    HideHint,
    RecentFile(PathBuf),
}

fn apply_changes(mut changes: MessageReader<Setting>, mut settings: ResMut<Settings>) {
    for change in changes.read() {
        match *change {
            Setting::Speed(speed) => settings.speed = speed,
            Setting::StopAtCycles(stops) => settings.stop_at_cycles = stops,
            Setting::SeedingWidth(width) => settings.seeding.width = width,
            Setting::SeedingHeight(height) => settings.seeding.height = height,
            Setting::Density(density) => settings.seeding.density = density,
            Setting::Symmetry(symmetry) => settings.seeding.symmetry = symmetry,
            Setting::Seed(seed) => settings.seeding.seed = seed,
            Setting::FillsBoard(fills) => settings.fills_board = fills,
            Setting::Theme(theme) => settings.theme = theme,
            Setting::Colouring(colouring) => settings.colouring = colouring,
            Setting::ToggleWhy if settings.colouring == Colouring::Why => {
                settings.colouring = Colouring::Plain;
            }
            Setting::ToggleWhy => settings.colouring = Colouring::Why,
            Setting::Trails(trails) => settings.trails = trails,
            Setting::ReduceMotion(reduces) => settings.reduce_motion = reduces,
            Setting::TrueBackground(is_drawn) => settings.true_background = is_drawn,
            Setting::TextScale(scale) => settings.text_scale = scale,
            Setting::HistoryMib(mebibytes) => settings.history_mib = mebibytes,
            Setting::HideHint => settings.show_hint = false,
            Setting::RecentFile(ref path) => settings.note_recent(path),
        }
        settings.bring_into_range();
    }
}

/// Like `clamp`, but what is not a number becomes the start of the range.
fn within<T: PartialOrd + Copy>(value: T, range: RangeInclusive<T>) -> T {
    if range.contains(&value) {
        value
    } else if value > *range.end() {
        *range.end()
    } else {
        *range.start()
    }
}

impl Settings {
    /// Mends values that came from a file or the command line.
    pub fn bring_into_range(&mut self) {
        self.speed = within(self.speed, SPEEDS);
        self.text_scale = within(self.text_scale, TEXT_SCALES);
        self.history_mib = within(self.history_mib, HISTORY_MIB);
        self.seeding.width = within(self.seeding.width, SEEDING_SIDES);
        self.seeding.height = within(self.seeding.height, SEEDING_SIDES);
        self.seeding.density = within(self.seeding.density, 0.0..=1.0);
        self.recent.truncate(MAX_RECENT);
    }

    /// How to seed a board of this rule.
    pub fn seeding_for(&self, rule: Rule) -> Seeding {
        let (width, height) = rule.topology.size();
        let mut seeding = self.seeding;
        if self.fills_board && SEEDING_SIDES.contains(&width) {
            seeding.width = width;
        }
        if self.fills_board && SEEDING_SIDES.contains(&height) {
            seeding.height = height;
        }
        seeding
    }

    /// The memory for rewind and undo, in bytes.
    pub fn history_budget(&self) -> usize {
        (self.history_mib as usize).saturating_mul(1 << 20)
    }

    fn note_recent(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else {
            return;
        };
        // JSON cannot hold a name that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| *known != path);
            self.recent.insert(0, path);
        }
    }
}
