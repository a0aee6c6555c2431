//! Says what will come of the pattern in hand, or of a selection that is being moved, if it is
//! placed where it is now.
//!
//! If the piece has to do with ships, its trial has a verdict. Otherwise each move starts a short
//! forecast on another thread, and cancels the previous one. If the short forecast finds no ending,
//! it is shown while a longer one runs.

use bevy::prelude::*;

use super::current_trial::CurrentTrial;
use crate::app::jobs::{Job, Jobs};
use crate::app::playback::PlayState;
use crate::app::render::{Overlay, OverlayWriter};
use crate::app::schedule::BuildStep;
use crate::life::board::placement::Placement;
use crate::life::fitting::Verdict;
use crate::life::forecast::Forecast;

/// The number of generations that the first forecast of a placement looks ahead. Nearly every
/// collision of small objects ends within them.
const FIRST_LIMIT: u64 = 1_000;
/// The number of generations for which the pattern that is being placed is run ahead in a second,
/// longer forecast, if the first found no ending.
const SECOND_LIMIT: u64 = 20_000;

/// Adds the [`PlacementPreview`], and the systems that compute and draw it.
pub fn plugin(app: &mut App) {
    app.init_resource::<PlacementPreview>()
        .init_resource::<ForecastJob>();
    app.add_systems(
        Update,
        (
            start_forecast,
            poll_forecast,
            show_forecast.run_if(resource_changed::<PlacementPreview>),
        )
            .chain()
            .in_set(BuildStep::Forecast),
    );
}

/// The prediction of what the held pattern or the moved selection will do from where it is now. A
/// prediction for any earlier position is never kept.
#[derive(Resource, Debug, Default, PartialEq)]
pub enum PlacementPreview {
    /// Nothing is being placed, or no forecast could be made.
    #[default]
    Nothing,
    /// The game is playing, so a forecast would be out of date before it could be read.
    Running,
    /// The piece is being tried, or its first forecast is being computed.
    Pending,
    /// The piece's trial has this verdict, so it needs no forecast.
    Judged(Verdict),
    /// A forecast is ready.
    Ready(Forecast),
}

impl PlacementPreview {
    /// Returns the line that tells the player what the pattern will do, if there is one yet.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Nothing | Self::Pending => None,
            Self::Running => Some("pause to see what it will do".to_owned()),
            Self::Judged(verdict) => Some(verdict.to_string()),
            Self::Ready(forecast) => Some(forecast.outcome.to_string()),
        }
    }

    /// Returns the prediction of what the pattern that is being placed will do there, if it is
    /// ready.
    pub fn forecast(&self) -> Option<&Forecast> {
        match self {
            Self::Ready(forecast) => Some(forecast),
            _ => None,
        }
    }
}

/// The background job that predicts what the pattern that is being placed will do. Its result
/// becomes the [`PlacementPreview`].
#[derive(Resource, Default)]
struct ForecastJob {
    /// The placement that is being forecast.
    placement: Option<Placement>,
    job: Job<Forecast>,
    /// True once the job is the second, longer forecast.
    is_second: bool,
}

/// Shows the verdict on the piece that is being placed if it has one, and otherwise starts a
/// background job that forecasts what it will do, unless the game is playing. The old prediction is
/// discarded whenever the piece's placement or the state of play changes.
fn start_forecast(
    current: Res<CurrentTrial>,
    state: Res<State<PlayState>>,
    jobs: Jobs,
    mut forecasting: ResMut<ForecastJob>,
    mut preview: ResMut<PlacementPreview>,
) {
    let trial = current.latest.as_ref().filter(|_| current.tried.is_some());
    let (status, to_forecast) = match trial.and_then(|trial| trial.verdict.clone()) {
        _ if !current.has_piece => (PlacementPreview::Nothing, None),
        _ if state.is_running() && !current.is_snapped => (PlacementPreview::Running, None),
        Some(verdict) => (PlacementPreview::Judged(verdict), None),
        None => (PlacementPreview::Pending, current.tried.clone()),
    };
    let is_same = match (&to_forecast, &forecasting.placement) {
        (Some(new), Some(last)) => new.is_clone_of(last),
        (None, None) => status == *preview,
        _ => false,
    };
    if is_same {
        return;
    }
    *preview = status;
    *forecasting = ForecastJob::default();
    if let Some(placement) = to_forecast {
        forecasting.placement = Some(placement.clone());
        forecasting.job = jobs.start_short(move |control| placement.forecast(FIRST_LIMIT, control));
    }
}

/// Stores a finished prediction for the pattern that is being placed in the [`PlacementPreview`],
/// and starts a longer one if the first found no ending.
fn poll_forecast(
    jobs: Jobs,
    mut forecasting: ResMut<ForecastJob>,
    mut preview: ResMut<PlacementPreview>,
) {
    match forecasting.job.poll() {
        Some(Ok(forecast)) => {
            let needs_second = forecast.outcome.is_provisional() && !forecasting.is_second;
            if needs_second && let Some(placement) = forecasting.placement.clone() {
                forecasting.is_second = true;
                forecasting.job =
                    jobs.start_long(move |control| placement.forecast(SECOND_LIMIT, control));
            }
            *preview = PlacementPreview::Ready(forecast);
        }
        // A forecast that fails does no harm to the game, so the player is not told.
        Some(Err(_)) if preview.forecast().is_none() => *preview = PlacementPreview::Nothing,
        Some(Err(_)) | None => {}
    }
}

/// Outlines the cells that the forecast says will be alive because of the placed pattern.
fn show_forecast(preview: Res<PlacementPreview>, mut overlay: OverlayWriter) {
    let new_cells = preview.forecast().map(|ready| ready.new_cells.clone());
    overlay.show(Overlay {
        hollow: new_cells.unwrap_or_default(),
        ..default()
    });
}
