//! Finds the different ways in which a ship, or a gun's stream, can hit a target.

use foldhash::HashSet;
use itertools::{Itertools, iproduct};

use super::fitter::{Fitter, Places, Trial};
use super::piece::{Pose, Role};
use super::refusal::Refusal;
use super::target::Target;
use super::verdict::{Action, Verdict};
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::forecast::Outcome;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::paths::{Effort, Lane, Path, Ship, ShipFinder};

/// The most shots at one target that are run on the real board.
const MAX_SHOTS: usize = 400;
/// The generations for which each shot of a ship is forecast, after the hit.
const FORECAST_TIME: Coord = 1000;
/// The generations for which the board is run at least, after a hit.
const SETTLING_TIME: Coord = 400;
/// The least distance, in cells, that a ship flies before it comes near its target.
const MIN_RUN_UP: Coord = 8;
/// The greatest number of generations by which a ship is made early or late for another.
const MAX_TIME_OFFSET: Coord = 24;

/// The generations before and after they meet for which two ships are run on their own.
const COLLISION_TIME: Coord = 128;
/// The most shots of a gun that are run on the real board although two of the ships alone would
/// leave debris.
const MAX_DEBRIS_SHOTS: usize = 3;

/// What comes of two ships that pass close to each other, with nothing else around.
enum Collision {
    /// Both fly on.
    Miss,
    /// They hit each other, and leave nothing but ships.
    Clean,
    /// They hit each other, and leave something behind.
    Debris,
}

/// A pose from which the piece may hit its target, and the generation by which it would.
struct Shot {
    pose: Pose,
    hit_time: Coord,
}

/// A gun or a ship that has been turned towards its target, and put where the pointer is.
struct Aimed {
    /// The pose of the piece, from which each shot differs by a move and a phase.
    pose: Pose,
    /// The ship that the piece is or first fires, in the generations of the board.
    ship: Ship,
    /// The position of that ship's lane from which it is clear of the piece.
    muzzle: Coord,
}

impl Fitter {
    /// Returns a place of the gun or the ship for each different outcome of hitting its target. The
    /// target is the first thing in its way from `pointer`, or else the nearest thing.
    pub(super) fn ways_to_hit(&self, pointer: Point, control: &Control) -> Result<Places> {
        let as_held = self.aimed(Isometry::IDENTITY, pointer, 0);
        let prefers_streams = self.piece.role == Role::Gun;
        let Some(target) = Target::choose(
            self,
            &as_held.ship.lane,
            as_held.muzzle,
            prefers_streams,
            control,
        )?
        else {
            return Ok(Err(Refusal::NoTarget));
        };
        let aimed = self.turned_towards(&target, pointer);
        let mut shots = match target {
            Target::Object { area, period } => self.shots_at_object(&aimed, area, period),
            Target::Ships(path) => self.shots_at_ships(&aimed, path, control)?,
        };
        shots.sort_by_key(|shot| {
            let offset = shot.pose.offset - pointer;
            offset.dot(offset)
        });
        shots.truncate(MAX_SHOTS);
        let last_hit = shots
            .iter()
            .map(|shot| shot.hit_time)
            .max()
            .unwrap_or_default();
        let effort = Effort::BRIEF.reaching(last_hit + SETTLING_TIME);
        let forecast_limit = (last_hit + FORECAST_TIME) as u64 - self.board.generation;
        let mut outcomes = HashSet::default();
        let mut places = Vec::new();
        for shot in shots {
            let trial = self.try_pose(self.board.clone(), shot.pose, effort, control)?;
            let outcome = self.outcome_of(&trial, forecast_limit, control)?;
            if outcome.is_some_and(|outcome| outcomes.insert(outcome)) {
                places.push(trial);
            }
        }
        // The outcomes that a builder can use come before those that leave a mess.
        places.sort_by_key(|trial| trial.verdict.as_ref().is_none_or(Verdict::is_failure));
        Ok(if places.is_empty() {
            Err(Refusal::NoRoom)
        } else {
            Ok(places)
        })
    }

    /// Returns the piece after `isometry`, at `pointer`, aiming with the ship of this index.
    fn aimed(&self, isometry: Isometry, pointer: Point, index: usize) -> Aimed {
        let pose = Pose {
            isometry,
            ..Pose::shifted(pointer)
        };
        let now = Coord::from(self.board.generation);
        let ship = pose.apply_to_ship(&self.piece.ships[index]).delayed(now);
        let body = isometry.apply_to_rect(self.piece.area()).shifted(pointer);
        let muzzle = match self.piece.role {
            Role::Gun => ship.lane.positions_beside(body).1,
            _ => ship.position_at(now),
        };
        Aimed { muzzle, pose, ship }
    }

    /// Returns the piece at `pointer`, as it is held if the target is then ahead of it, and
    /// otherwise in the orientation that points most nearly at the target.
    fn turned_towards(&self, target: &Target, pointer: Point) -> Aimed {
        let all = iproduct!(Isometry::all(), 0..self.piece.ships.len());
        let all = all.map(|(isometry, index)| self.aimed(isometry, pointer, index));
        let key = |aimed: &Aimed| {
            let aim = target.aim_of(&aimed.ship.lane, aimed.muzzle);
            let is_as_held = aimed.pose.isometry == Isometry::IDENTITY;
            (!(aim.is_ahead && is_as_held), !aim.is_ahead, aim.miss)
        };
        all.min_by_key(key).expect("a gun or a ship has a ship")
    }

    /// Returns the shots along every lane that passes an object, in each of its phases.
    fn shots_at_object(&self, aimed: &Aimed, area: Rect, period: Coord) -> Vec<Shot> {
        let lane = &aimed.ship.lane;
        let near = area.grown(lane.kind.size() / 2 + INTERACTION_RANGE + 1);
        let (hit, _) = lane.positions_beside(near);
        let backwards = (aimed.muzzle + lane.positions_in(MIN_RUN_UP) - hit).max(0);
        let moves =
            sideways_moves(lane, near).map(|sideways| sideways - lane.shift().times(backwards));
        let hit_time = aimed
            .ship
            .arrival_at(hit + backwards + lane.positions_in(area.longest_side()));
        let shot = |(by, phase)| Shot {
            pose: Pose {
                phase: phase as u64,
                offset: aimed.pose.offset + by,
                ..aimed.pose
            },
            hit_time,
        };
        iproduct!(moves.collect_vec(), 0..period)
            .map(shot)
            .collect()
    }

    /// Returns the shots that pass close to a ship of `path`, each different from the others in how
    /// the two ships meet.
    fn shots_at_ships(&self, aimed: &Aimed, path: &Path, control: &Control) -> Result<Vec<Shot>> {
        let now = Coord::from(self.board.generation);
        let lane = &aimed.ship.lane;
        let Some((their_ship, meeting)) = Target::meeting_on(path, lane, aimed.muzzle, now) else {
            return Ok(Vec::new());
        };
        let (when, place) = (their_ship.arrival_at(meeting), path.lane.cell_at(meeting));
        let near = Rect::cell(place)
            .grown((lane.kind.size() + path.lane.kind.size()) / 2 + INTERACTION_RANGE);
        let there = lane.position_beside(place);
        let backwards =
            (aimed.muzzle + lane.positions_in(MIN_RUN_UP + near.width()) - there).max(0);
        let mut seen = HashSet::default();
        let mut finder = ShipFinder::for_board(&self.board)?;
        let mut debris_shots = 0..MAX_DEBRIS_SHOTS;
        let mut shots = Vec::new();
        let lateness = (-MAX_TIME_OFFSET..=MAX_TIME_OFFSET).sorted_by_key(|late| late.abs());
        for (sideways, late) in iproduct!(
            sideways_moves(lane, near).collect_vec(),
            lateness.collect_vec()
        ) {
            // The piece's ship must be this many generations further on to be there `late`.
            let advance = aimed.ship.arrival_at(there) - (when + late);
            let (phase, along) = match self.piece.role {
                Role::Gun => (
                    (advance + backwards * lane.period()).rem_euclid(self.piece.period()),
                    -backwards,
                ),
                _ => (
                    advance.rem_euclid(lane.period()),
                    advance.div_euclid(lane.period()),
                ),
            };
            let own_ship = aimed.ship.shifted(sideways).delayed(-advance);
            if !seen.insert(relative_state(&own_ship, &their_ship)) {
                continue;
            }
            let is_worth_a_run = match (
                self.collide(&own_ship, &their_ship, when, &mut finder, control)?,
                self.piece.role,
            ) {
                (Collision::Clean, _) | (Collision::Debris, Role::Ship) => true,
                (Collision::Miss, Role::Gun) => {
                    late.abs() == MAX_TIME_OFFSET || late.abs() == self.piece.period() / 2
                }
                // The debris of one pair is in the way of the next, so most such shots end alike.
                (Collision::Debris, _) => debris_shots.next().is_some(),
                (Collision::Miss, _) => false,
            };
            if is_worth_a_run {
                let offset = aimed.pose.offset + sideways + lane.shift().times(along);
                let pose = Pose {
                    phase: phase as u64,
                    offset,
                    ..aimed.pose
                };
                shots.push(Shot {
                    pose,
                    hit_time: when.max(aimed.ship.arrival_at(there + backwards)),
                });
            }
        }
        Ok(shots)
    }

    /// Returns what comes of two ships alone, which are close to each other in generation `when`.
    fn collide(
        &self,
        one: &Ship,
        other: &Ship,
        when: Coord,
        finder: &mut ShipFinder,
        control: &Control,
    ) -> Result<Collision> {
        let (start, end) = (when - COLLISION_TIME, when + COLLISION_TIME);
        let both = Board::new(
            &Ship::combined_cells([one, other], start),
            self.piece.board.rule.clone(),
            0,
        );
        let later = advance_board(
            &both,
            (end - start) as u64,
            EngineConfig::default(),
            control,
        )?;
        Ok(match finder.find_only_ships(&later.cells, end) {
            Some(ships) if ships.contains(one) && ships.contains(other) => Collision::Miss,
            Some(_) => Collision::Clean,
            None => Collision::Debris,
        })
    }

    /// Returns the outcome of a trial as the player would read it, without any generation, or
    /// `None` if the shot is of no interest because it misses or has no room.
    fn outcome_of(
        &self,
        trial: &Trial,
        forecast_limit: u64,
        control: &Control,
    ) -> Result<Option<String>> {
        let piece = trial
            .placement
            .piece
            .cells
            .bounds()
            .unwrap_or_default()
            .grown(INTERACTION_RANGE);
        if !self.board.cells.inside(piece).is_empty()
            || !self.board.rule.topology.area().covers(piece)
        {
            return Ok(None);
        }
        let Some(verdict) = &trial.verdict else {
            if self.piece.role == Role::Gun {
                return Ok(None);
            }
            let outcome = trial.placement.forecast(forecast_limit, control)?.outcome;
            let is_miss = matches!(
                outcome,
                Outcome::Misses | Outcome::NoEffectBy(_) | Outcome::EndsTheSame
            );
            return Ok((!is_miss).then(|| outcome.summary()));
        };
        Ok(match &verdict.action {
            Action::Misses | Action::Fires { .. } => None,
            Action::IsWrecked { .. } | Action::Crashes { .. } => {
                Some(Action::Crashes { generation: 0 }.to_string())
            }
            action => Some(
                Verdict {
                    action: action.clone(),
                    later_crash: verdict.later_crash.and(Some(0)),
                    horizon: None,
                }
                .to_string(),
            ),
        })
    }
}

/// Yields a move of `lane` for each of the lanes beside it that pass through `area`, those with the
/// shortest moves first.
fn sideways_moves(lane: &Lane, area: Rect) -> impl Iterator<Item = Point> {
    let level = lane.cell_at(lane.position_beside(area.centre()));
    let moved = |by: &Point| lane.ship(0).shifted(*by).lane;
    let moves = area.cells().map(move |cell| cell - level);
    let across = moves.map(|by| by - lane.shift().times(by.whole_steps_along(lane.shift())));
    across.unique_by(moved).sorted_by_key(|by| by.dot(*by))
}

/// Returns a value that two pairs of ships share if they meet in the same way, wherever and whenever
/// that is: the phase of the one and its offset from the other, at a moment when they are close.
fn relative_state(one: &Ship, other: &Ship) -> (Coord, Point) {
    let drift = (one.lane.kind.velocity()).relative_shift(other.lane.kind.velocity());
    let position = one.position_at(other.timing);
    let offset = one.lane.origin_at(position) - other.lane.origin_at(0);
    let phase = other.timing - one.arrival_at(position);
    // In one period of the ships, the offset changes by `step` and the phase comes back.
    let step = match one.lane.period() == other.lane.period() {
        true => one.lane.shift() - other.lane.shift(),
        false => drift,
    };
    if step == Point::ORIGIN {
        return (phase, offset);
    }
    (phase, offset - step.times(offset.whole_steps_along(step)))
}
