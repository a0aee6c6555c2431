//! Finds the different ways in which a ship, or a gun's stream, can hit a target.

use super::fitter::{Fitter, Places, Trial};
use super::piece::Role;
use super::refusal::Refusal;
use super::shots::AimedPiece;
use super::snap::MAX_WAIT;
use super::target::Target;
use super::verdict::{Action, Verdict};
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::forecast::Outcome;
use crate::life::geometry::{Coord, Point};
use crate::life::paths::Effort;

/// The most shots at one target that are run on the real board.
const MAX_SHOTS: usize = 400;
/// The generations for which each shot of a ship is forecast, after the hit.
const FORECAST_TIME: Coord = 1000;
/// The generations for which the board is run at least, after a hit.
const SETTLING_TIME: Coord = 400;

/// What two shots must differ in to be offered as different ways of hitting a target. The
/// generation at which something happens makes no difference.
#[derive(PartialEq)]
enum OutcomeKind {
    /// The gun is wrecked, or its stream crashes.
    Failure,
    /// The shot has a verdict with this action, which a crash may follow.
    Action {
        action: Action,
        is_followed_by_crash: bool,
    },
    /// The shot has a forecast with this [summary](Outcome::summary).
    Forecast(String),
}

impl Fitter {
    /// Returns a place of the gun or the ship for each different outcome of hitting its target. The
    /// target is the first thing in its way from `pointer`, or else the nearest thing.
    pub(super) fn ways_to_hit(&self, pointer: Point, control: &Control) -> Result<Places> {
        let as_held = AimedPiece::as_held(self, pointer);
        let Some(target) = Target::choose(self, &as_held.ship.lane, as_held.start, control)? else {
            return Ok(Err(Refusal::NoTarget));
        };
        let mut shots = AimedPiece::towards(self, &target, pointer).shots_at(&target, control)?;
        shots.sort_by_key(|shot| {
            let offset = shot.pose.offset - pointer;
            offset.dot(offset)
        });
        shots.truncate(MAX_SHOTS);
        let now = Coord::from(self.board.generation);
        let last_hit = shots.iter().map(|shot| shot.hit_time).fold(now, Coord::max);
        let effort = Effort::BRIEF.reaching(last_hit + SETTLING_TIME);
        let forecast_limit = (last_hit - now).min(MAX_WAIT) + FORECAST_TIME;
        let (mut outcomes, mut places) = (Vec::new(), Vec::new());
        for shot in shots {
            let trial = self.try_pose(self.board.clone(), shot.pose, effort, control)?;
            let outcome = self.outcome_of(&trial, forecast_limit as u64, control)?;
            if let Some(outcome) = outcome.filter(|outcome| !outcomes.contains(outcome)) {
                outcomes.push(outcome);
                places.push(trial);
            }
        }
        // The outcomes that a builder can use come before those that leave a mess.
        places.sort_by_key(|trial| trial.verdict.as_ref().is_none_or(Verdict::is_failure));
        Ok(if places.is_empty() {
            Err(Refusal::NoHit)
        } else {
            Ok(places)
        })
    }

    /// Returns the kind of outcome that a trial has, or `None` if the shot is of no interest
    /// because it misses or has no room.
    fn outcome_of(
        &self,
        trial: &Trial,
        forecast_limit: u64,
        control: &Control,
    ) -> Result<Option<OutcomeKind>> {
        let bounds = trial.placement.piece.cells.bounds().unwrap_or_default();
        let room = bounds.grown(INTERACTION_RANGE);
        if !self.board.cells.inside(room).is_empty()
            || !self.allows(&trial.placement.piece.cells)
            || !self.board.rule.topology.area().covers(room)
        {
            return Ok(None);
        }
        Ok(match trial.verdict.clone() {
            Some(Verdict {
                action,
                later_crash,
                ..
            }) => match action {
                Action::Fires { .. } => None,
                Action::IsWrecked { .. } | Action::Crashes { .. } => Some(OutcomeKind::Failure),
                action => Some(OutcomeKind::Action {
                    action,
                    is_followed_by_crash: later_crash.is_some(),
                }),
            },
            None if self.piece.role == Role::Gun => None,
            None => match trial.placement.forecast(forecast_limit, control)?.outcome {
                Outcome::Misses | Outcome::NoEffectBy(_) | Outcome::EndsTheSame => None,
                hit => Some(OutcomeKind::Forecast(hit.summary())),
            },
        })
    }
}
