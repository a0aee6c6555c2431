//! Snaps a gun to where its stream cancels with the nearest stream on the board.

use itertools::{Itertools, iproduct};

use super::fitter::{Fitter, Places, Trial};
use super::refusal::Refusal;
use super::shots::{AimedPiece, Shot};
use super::target::Target;
use super::verdict::Action;
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point};
use crate::life::paths::{Effort, Path};

/// The greatest distance, in positions of its lane, from the pointer to a stream that a gun aims
/// at.
const MAX_RANGE: Coord = 90;
/// The most runs of the whole board that are spent on confirming a place.
const MAX_TRIALS: usize = 5;
/// The generations for which the board is run at least, after the first ships have met.
const SETTLING_TIME: Coord = 800;

impl Fitter {
    /// Returns the place nearest to `pointer` in which the gun's stream cancels with the nearest
    /// stream, or the reason why there is none. Returns `None` if no stream passes at a right angle
    /// within range.
    pub fn snap_to_cancel(&self, pointer: Point, control: &Control) -> Result<Option<Places>> {
        let streams = (self.paths.list.iter()).filter(|path| self.paths.is_lasting_stream(path));
        let aims = iproduct!(streams, self.piece.isometries(), &self.piece.ships);
        let aims =
            aims.map(|(path, turn, ship)| (path, AimedPiece::new(self, turn, pointer, ship)));
        let nearest = aims
            .filter(|(path, aimed)| is_in_range(path, aimed, pointer))
            .min_set_by_key(|(path, _)| path.lane.side_of(pointer).abs());
        if nearest.is_empty() {
            return Ok(None);
        }
        let mut trials = 0..MAX_TRIALS;
        for (path, aimed) in nearest {
            let shots = aimed.shots_at(&Target::Ships(path), control)?.into_iter();
            let distance =
                |shot: &Shot| (shot.pose.offset - pointer).dot(shot.pose.offset - pointer);
            for shot in shots
                .filter(|shot| shot.both_vanish)
                .sorted_by_key(distance)
            {
                let cells = self.piece.posed(shot.pose, control)?.board.cells;
                let room = cells.bounds().unwrap_or_default().grown(INTERACTION_RANGE);
                let is_free = self.board.cells.inside(room).is_empty() && self.allows(&cells);
                if !is_free {
                    continue;
                } else if trials.next().is_none() {
                    break;
                }
                let effort = Effort::BRIEF.reaching(shot.hit_time + SETTLING_TIME);
                let trial = self.try_pose(self.board.clone(), shot.pose, effort, control)?;
                if cancels(&trial) {
                    return Ok(Some(Ok(vec![trial])));
                }
            }
        }
        Ok(Some(Err(Refusal::NoRoomToAim)))
    }
}

/// True if the gun's lane meets `path` ahead of the pointer and within range, at a place that the
/// ships of `path` reach.
fn is_in_range(path: &Path, aimed: &AimedPiece, pointer: Point) -> bool {
    let lane = &aimed.ship.lane;
    let crossings = lane.crossing(&path.lane).zip(path.lane.crossing(lane));
    crossings.is_some_and(|(own, theirs)| {
        let is_reached =
            theirs > *path.positions.start() && (path.is_open() || theirs < *path.positions.end());
        is_reached && (1..=MAX_RANGE).contains(&(own - lane.position_beside(pointer)))
    })
}

/// True if, in a trial, the gun's stream and another destroy each other wholly.
fn cancels(trial: &Trial) -> bool {
    let action = trial.verdict.as_ref().map(|verdict| &verdict.action);
    action
        == Some(&Action::Cancels {
            do_some_pass: false,
        })
}
