//! The player's settings, which are kept from one launch to the next, and the requests that change
//! them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::redraw::AddRequest;
use super::text_size::{LARGEST_TEXT, SMALLEST_TEXT};
use crate::app::grid::Grid;
use crate::app::schedule::FrameStep;
use crate::life::game::DEFAULT_HISTORY_BUDGET;
use crate::life::pattern::seeding::{Seeding, Symmetry};
use crate::life::picture::{Colouring, Theme};

/// The speeds of play that the player can choose, in generations a second. The top of the range
/// means as fast as possible.
pub const SPEEDS: RangeInclusive<f64> = 0.2..=1e6;
/// The amounts of memory, in MiB, that the player can allow for rewinding and undo.
pub const HISTORY_MIB: RangeInclusive<u32> = 16..=8192;
/// The widths and heights, in cells, that a random board or a random fill can have in the window.
pub const SEEDING_SIDES: RangeInclusive<u32> = 1..=16_384;
/// The most files that the list of recent files holds.
const MAX_RECENT: usize = 10;

/// Adds the systems that apply each [`SettingChange`]. The [`Settings`] themselves are read at
/// launch.
pub fn plugin(app: &mut App) {
    app.add_request::<SettingChange>();
    app.add_systems(
        PreUpdate,
        (
            apply_setting_changes,
            apply_history_budget.run_if(resource_changed::<Settings>),
        )
            .chain()
            .in_set(FrameStep::ApplySettings),
    );
}

/// The player's preferences, which are stored between launches. The names of the fields are the
/// keys of the stored file, so they must not change.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The speed of play, in generations a second.
    pub speed: f64,
    /// Whether a game stops when it repeats or settles.
    pub stop_at_cycles: bool,
    /// How the next random board is made.
    pub seeding: Seeding,
    /// What happens at the edge of the next board.
    pub edge: Edge,
    /// The colours of the board and the interface.
    pub theme: Theme,
    /// What the colour of a live cell shows, such as its age.
    pub colouring: Colouring,
    /// Whether dead cells leave a fading mark.
    pub trails: bool,
    /// Whether the paths of spaceships are drawn, and parts snap to them.
    pub show_paths: bool,
    /// Whether fades, trails, easing and other decorative motion are turned off.
    pub reduce_motion: bool,
    /// Whether the live background of a B0 rule is drawn.
    pub true_background: bool,
    /// The size of the interface, where 1 is normal.
    pub text_scale: f32,
    /// Whether the window was left maximised.
    pub maximised: bool,
    /// The memory for rewinding and undo, in MiB.
    pub history_mib: u32,
    /// The most pixels that the longer side of an exported GIF may have.
    pub gif_side: u32,
    /// The generations that an exported GIF shows in a second.
    pub gif_speed: u32,
    /// Whether the hint that invites a newcomer to draw is still shown.
    pub show_hint: bool,
    /// Files that were opened or saved, newest first.
    pub recent: Vec<PathBuf>,
    /// The folders and archives that were added to the library.
    pub collections: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: 20.0,
            stop_at_cycles: true,
            seeding: Seeding {
                width: 64,
                height: 40,
                ..Seeding::default()
            },
            edge: Edge::Grows,
            theme: Theme::default(),
            colouring: Colouring::Age,
            trails: true,
            show_paths: true,
            reduce_motion: false,
            true_background: false,
            text_scale: 1.0,
            maximised: false,
            history_mib: (DEFAULT_HISTORY_BUDGET >> 20) as u32,
            gif_side: 800,
            gif_speed: 10,
            show_hint: true,
            recent: Vec::new(),
            collections: Vec::new(),
        }
    }
}

/// What happens at the edge of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    /// The edge moves out as life comes near.
    Grows,
    /// Every cell past the edge is always dead.
    Walls,
    /// The edge is joined to the opposite one.
    Wraps,
}

/// Asks for a new value of one of the [`Settings`], whose fields say what each means.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum SettingChange {
    Speed(f64),
    StopAtCycles(bool),
    SeedingSize { width: u32, height: u32 },
    Density(f64),
    Symmetry(Symmetry),
    Edge(Edge),
    Theme(Theme),
    Colouring(Colouring),
    Trails(bool),
    ShowPaths(bool),
    ReduceMotion(bool),
    TrueBackground(bool),
    TextScale(f32),
    Maximised(bool),
    HistoryMib(u32),
    GifSide(u32),
    GifSpeed(u32),
    HideHint,
    RecentFile(PathBuf),
    AddCollection(PathBuf),
    RemoveCollection(PathBuf),
}

/// Writes each [`SettingChange`] into the [`Settings`], and keeps every value within its limits.
fn apply_setting_changes(
    mut changes: MessageReader<SettingChange>,
    mut settings: ResMut<Settings>,
) {
    for change in changes.read() {
        match *change {
            SettingChange::Speed(speed) => settings.speed = speed,
            SettingChange::StopAtCycles(stops) => settings.stop_at_cycles = stops,
            SettingChange::SeedingSize { width, height } => {
                settings.seeding.width = width;
                settings.seeding.height = height;
            }
            SettingChange::Density(density) => settings.seeding.density = density,
            SettingChange::Symmetry(symmetry) => settings.seeding.symmetry = symmetry,
            SettingChange::Edge(edge) => settings.edge = edge,
            SettingChange::Theme(theme) => settings.theme = theme,
            SettingChange::Colouring(colouring) => settings.colouring = colouring,
            SettingChange::Trails(trails) => settings.trails = trails,
            SettingChange::ShowPaths(shows) => settings.show_paths = shows,
            SettingChange::ReduceMotion(reduces) => settings.reduce_motion = reduces,
            SettingChange::TrueBackground(is_drawn) => settings.true_background = is_drawn,
            SettingChange::TextScale(scale) => settings.text_scale = scale,
            SettingChange::Maximised(is_maximised) => settings.maximised = is_maximised,
            SettingChange::HistoryMib(mebibytes) => settings.history_mib = mebibytes,
            SettingChange::GifSide(pixels) => settings.gif_side = pixels,
            SettingChange::GifSpeed(speed) => settings.gif_speed = speed,
            SettingChange::HideHint => settings.show_hint = false,
            SettingChange::RecentFile(ref path) => settings.add_recent(path),
            SettingChange::AddCollection(ref path) => {
                settings.collections.retain(|known| known != path);
                settings.collections.push(path.clone());
            }
            SettingChange::RemoveCollection(ref path) => {
                settings.collections.retain(|known| known != path)
            }
        }
        settings.clamp_to_limits();
    }
}

/// Gives each game the memory for rewind and undo that the settings allow.
fn apply_history_budget(settings: Res<Settings>, mut grid: ResMut<Grid>) {
    // Only the games' histories can change here, and no system watches those.
    for game in grid.bypass_change_detection().games_mut() {
        game.set_history_budget(settings.history_budget());
    }
}

/// Returns `value` clamped to `range`. Unlike `f64::clamp`, this turns NaN into the start of the
/// range.
fn clamp_to<T: PartialOrd + Copy>(value: T, range: RangeInclusive<T>) -> T {
    if range.contains(&value) {
        value
    } else if value > *range.end() {
        *range.end()
    } else {
        *range.start()
    }
}

impl Settings {
    /// Brings each setting into its allowed range, since a stored file may hold any value.
    pub fn clamp_to_limits(&mut self) {
        self.speed = clamp_to(self.speed, SPEEDS);
        self.text_scale = clamp_to(self.text_scale, SMALLEST_TEXT..=LARGEST_TEXT);
        self.history_mib = clamp_to(self.history_mib, HISTORY_MIB);
        self.seeding.width = clamp_to(self.seeding.width, SEEDING_SIDES);
        self.seeding.height = clamp_to(self.seeding.height, SEEDING_SIDES);
        self.seeding.density = clamp_to(self.seeding.density, 0.0..=1.0);
        self.recent.truncate(MAX_RECENT);
    }

    /// True if dead cells leave trails: they are turned on, and motion is not reduced.
    pub fn shows_trails(&self) -> bool {
        self.trails && !self.reduce_motion
    }

    /// Returns the memory that a game may use for rewinding and undo, in bytes.
    pub fn history_budget(&self) -> usize {
        (self.history_mib as usize).saturating_mul(1 << 20)
    }

    /// Puts `path` at the top of the list of recent files.
    fn add_recent(&mut self, path: &Path) {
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
