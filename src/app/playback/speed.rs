//! The speed at which the game plays, and the commands that change it.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::state::PlayState;
use crate::app::common::{
    AddRequest, Permission, Permissions, RedrawRequest, SPEEDS, SettingChange,
};
use crate::app::grid::{GameLeft, GameStarted, Grid, StartKind};
use crate::app::schedule::FrameStep;
use crate::life::game::{Game, GameId};
use crate::life::pattern::ScriptSettings;

/// The fewest generations a second that full speed asks of the simulation.
const FULL_SPEED_FLOOR: f64 = 1e7;
/// The factor by which a long game's number of generations so far is multiplied to get its
/// generations a second at full speed. The game then doubles in length about twice a second.
const FULL_SPEED_GROWTH: f64 = 1.5;
/// The time between frames at full speed. Frames are fewer then, which leaves more processor time
/// for the simulation.
const FULL_SPEED_FRAME: Duration = Duration::from_millis(33);
/// The speeds, in generations a second, between which the frame rate follows the speed of play.
const FRAME_RATE_SPEEDS: std::ops::RangeInclusive<f64> = 5.0..=60.0;
/// The highest speed, in generations a second, at which a new empty board starts, so that the
/// player can follow what becomes of a drawing.
const DRAWING_SPEED: f64 = 4.0;
/// The highest speed, in generations a second, at which the first board or a pattern of the library
/// starts. Either plays at once, and must not be gone before the player has seen it.
const BROWSING_SPEED: f64 = 30.0;
/// The ratio within which a speed counts as equal to a preset speed, so that Faster and Slower go
/// on to the next preset.
const PRESET_TOLERANCE: f64 = 1.01;

/// Adds the systems that change the [`Speed`] and ask for frames during play. The resource itself
/// is inserted at launch.
pub fn plugin(app: &mut App) {
    app.init_resource::<UsualSpeed>()
        .add_request::<SpeedCommand>();
    app.add_systems(PreUpdate, adapt_speed_to_game.in_set(FrameStep::React));
    app.add_systems(PreUpdate, change_speed.in_set(FrameStep::ApplyControls));
    app.add_systems(
        Last,
        request_play_frames
            .run_if(in_state(PlayState::Playing))
            .in_set(FrameStep::RequestFrames),
    );
}

/// The speed of play, in generations a second. It starts from the setting or the command line, and
/// is stored as the setting only when the player changes it in the sandbox.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Deref)]
pub struct Speed(f64);

/// The player's own speed, kept while the game in play has a speed that was chosen for it. The next
/// game goes back to this speed.
#[derive(Resource, Default)]
struct UsualSpeed(Option<Speed>);

/// A request to change the [`Speed`] of play.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SpeedCommand {
    /// Goes up to the next preset speed: 1, 2, 5, 10 and so on.
    Faster,
    /// Goes down to the next preset speed.
    Slower,
    /// Sets the speed to this many generations a second.
    Set(f64),
    /// Sets the speed for the game in play only, as a lesson does. It is not stored as the setting.
    Suggest(f64),
    /// Gives up the slow speed that an empty board starts at, unless the player has chosen it.
    LeaveDrawingSpeed,
}

impl Speed {
    /// Creates a speed of `per_second` generations a second, clamped to the range that the game
    /// offers.
    pub fn new(per_second: f64) -> Self {
        Self(per_second.max(*SPEEDS.start()).min(*SPEEDS.end()))
    }

    /// Returns the speed at which the window opens, given the one that is stored as the setting.
    /// The first board must not be over before the player has seen it.
    pub fn at_launch(setting: f64) -> Self {
        Self::new(setting.min(BROWSING_SPEED))
    }

    /// True if this is the top of the range of speeds, which means as fast as possible.
    pub fn is_full(self) -> bool {
        self.0 >= *SPEEDS.end()
    }

    /// Returns the generations a second to ask of the simulation. That is the speed itself, except
    /// that full speed rises with the length of `game`.
    pub fn per_second(self, game: &Game) -> f64 {
        if !self.is_full() {
            return self.0;
        }
        let length = game.board().generation - game.first_board().generation;
        FULL_SPEED_FLOOR.max(FULL_SPEED_GROWTH * length as f64)
    }
}

/// Returns the preset speeds that Faster and Slower step through, in rising order: 0.1, 0.2, 0.5,
/// 1, 2 and so on.
fn presets() -> impl DoubleEndedIterator<Item = f64> {
    (-1..=6).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)))
}

/// Changes the [`Speed`] as each [`SpeedCommand`] asks, and stores it as the setting if the player
/// chose it for a game of their own.
fn change_speed(
    mut requests: MessageReader<SpeedCommand>,
    permissions: Permissions,
    mut speed: ResMut<Speed>,
    mut usual: ResMut<UsualSpeed>,
    mut settings: MessageWriter<SettingChange>,
) {
    for &command in requests.read() {
        let now = speed.0;
        let wanted = match command {
            SpeedCommand::Faster => presets().find(|&preset| preset > now * PRESET_TOLERANCE),
            SpeedCommand::Slower => presets().rfind(|&preset| preset < now / PRESET_TOLERANCE),
            SpeedCommand::LeaveDrawingSpeed => {
                let before = usual.0.filter(|_| now == DRAWING_SPEED);
                *speed = before.map_or(*speed, |before| Speed(before.min(BROWSING_SPEED)));
                continue;
            }
            SpeedCommand::Set(per_second) | SpeedCommand::Suggest(per_second) => Some(per_second),
        };
        *speed = Speed::new(wanted.unwrap_or(now));
        // A speed that was suggested, or chosen in a lesson or a puzzle, lasts for this game only.
        if matches!(command, SpeedCommand::Suggest(_))
            || !permissions.allow(Permission::KeepResults)
        {
            usual.0.get_or_insert(Speed(now));
        } else {
            usual.0 = None;
            settings.write(SettingChange::Speed(speed.0));
        }
    }
}

/// Sets the speed when a game starts. An empty board, a gallery rule or a pattern's script may
/// bring a speed of its own, and any other game gets the player's usual one. A pattern of the
/// library starts no faster than [`BROWSING_SPEED`]. A game that had a speed of its own gets it
/// again when it comes back, after a lesson or by undo.
fn adapt_speed_to_game(
    (mut left, mut started): (MessageReader<GameLeft>, MessageReader<GameStarted>),
    grid: Res<Grid>,
    mut own_speeds: Local<HashMap<GameId, Speed>>,
    mut speed: ResMut<Speed>,
    mut usual: ResMut<UsualSpeed>,
) {
    let Some(game) = started.read().last() else {
        return;
    };
    // If several games were left in this frame, the speed is still that of the first.
    if let Some(first) = left.read().next()
        && usual.0.is_some()
    {
        own_speeds.insert(first.id, *speed);
    }
    left.clear();
    *speed = usual.0.take().unwrap_or(*speed);
    let suited = match game.kind {
        _ if let Some(own) = own_speeds.remove(&grid.game.id()) => own.0,
        StartKind::Empty => speed.0.min(DRAWING_SPEED),
        StartKind::Library(script) => {
            let wanted = script.generations_per_second.unwrap_or(speed.0);
            wanted.min(BROWSING_SPEED)
        }
        StartKind::Gallery { speed }
        | StartKind::Pattern(ScriptSettings {
            generations_per_second: Some(speed),
            ..
        }) => speed,
        _ => return,
    };
    usual.0 = Some(*speed);
    *speed = Speed::new(suited);
}

/// Asks for frames during play: about two for each generation, so that each is shown close to when
/// it is due.
fn request_play_frames(speed: Res<Speed>, redraw: Res<RedrawRequest>) {
    let per_second = speed.clamp(*FRAME_RATE_SPEEDS.start(), *FRAME_RATE_SPEEDS.end());
    let half_generation = Duration::from_secs_f64(0.5 / per_second);
    redraw.request_within(if speed.is_full() {
        FULL_SPEED_FRAME
    } else {
        half_generation
    });
}
