//! Chooses the thing on the board that a gun or a ship in hand is aimed at.

use itertools::Itertools;

use super::fitter::Fitter;
use super::piece::Role;
use crate::life::analysis::{find_clumps, period_within};
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};
use crate::life::paths::{Lane, Path, Ship, ShipFinder};

/// The greatest distance between two cells of one target that stays in place. It is wide enough
/// for the separate still lifes of a reflector to be one target.
const OBJECT_GAP: Coord = 10;
/// The longest side that such a target may have. Of a larger one, only a part is aimed at.
const MAX_OBJECT_SIDE: Coord = 64;
/// The longest period of a target whose phases are all tried.
const MAX_OBJECT_PERIOD: u64 = 30;
/// The greatest distance, in cells, at which a lane that passes a thing counts as aimed at it.
const AIM_TOLERANCE: Coord = 4;
/// The least distance, in cells, from either end of a path to the place where it is hit.
const END_CLEARANCE: Coord = 20;
/// The least time, in generations, from now until a ship in flight is hit.
const MIN_WARNING: Coord = 48;
/// The most ships of a stream from which the one to hit is chosen.
const MAX_SHIPS_CONSIDERED: usize = 200;

/// A thing that a gun or a ship can be aimed at.
pub enum Target<'a> {
    /// A group of cells that are not a ship's, with its period if it has a short one, and else 1.
    Object { area: Rect, period: Coord },
    /// The ships of a path.
    Ships(&'a Path),
}

/// How well a lane is aimed at a [`Target`].
pub struct Aim {
    /// True if the lane leads towards the target.
    pub is_ahead: bool,
    /// The distance, in cells, by which the lane passes the target.
    pub miss: Coord,
    /// The distance, in cells, from the start of the lane to the target.
    distance: Coord,
}

impl<'a> Target<'a> {
    /// Returns the first thing on the fitter's board that lies in `lane` after `start`, or else the
    /// thing nearest to there. For a gun, any stream comes before a thing that is only
    /// near.
    pub fn choose(
        fitter: &'a Fitter,
        lane: &Lane,
        start: Coord,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Fitter { board, paths, .. } = fitter;
        let now = Coord::from(board.generation);
        let ships = ShipFinder::for_board(board)?.find(&board.cells, now).ships;
        let rest = board.cells.without(&Ship::combined_cells(&ships, now));
        let groups = find_clumps(&rest, OBJECT_GAP).into_iter();
        let objects = groups
            .filter_map(Rect::bounding)
            .map(|area| Self::Object { area, period: 1 });
        let is_used = |path: &&Path| path.first_position_at(board.generation).is_some();
        let targets = objects.chain(paths.list.iter().filter(is_used).map(Self::Ships));
        let best = targets.min_by_key(|target| {
            let aim = target.aim_of(lane, start);
            let is_hit = aim.is_ahead && aim.miss <= AIM_TOLERANCE;
            let is_preferred = fitter.piece.role == Role::Gun
                && matches!(target, Self::Ships(path) if path.is_stream);
            (!is_hit, !is_hit && !is_preferred, aim.distance)
        });
        let Some(Self::Object { area, .. }) = best else {
            return Ok(best);
        };
        let alone = board.inside(area).with_rule(board.rule.unbounded());
        let cycle = period_within(
            &alone,
            None,
            MAX_OBJECT_PERIOD,
            EngineConfig::default(),
            control,
        )?;
        let nearest = area.nearest_cell(lane.cell_at(lane.position_beside(area.centre())));
        Ok(Some(Self::Object {
            area: area
                .intersection(Rect::cell(nearest).grown(MAX_OBJECT_SIDE / 2))
                .unwrap_or(area),
            period: cycle.map_or(1, |cycle| cycle.period.into()),
        }))
    }

    /// Returns how well `lane`, from the position `start` on, is aimed at this target.
    pub fn aim_of(&self, lane: &Lane, start: Coord) -> Aim {
        let from = lane.cell_at(start);
        let area = match *self {
            Self::Object { area, .. } => area,
            Self::Ships(path) => Rect::cell(path.lane.cell_at(place_to_hit(path, lane, start))),
        };
        let level = lane.position_beside(area.centre());
        let beside = lane.cell_at(level);
        // Ships that fly the same way never meet.
        let is_parallel = matches!(self, Self::Ships(path) if path.lane.shift() == lane.shift());
        Aim {
            is_ahead: level > start && !is_parallel,
            miss: match lane.passes_through(area) {
                true => 0,
                false => area.nearest_cell(beside).chebyshev_distance(beside),
            },
            distance: area.nearest_cell(from).chebyshev_distance(from),
        }
    }

    /// Returns a ship of `path`, and the position of its lane at which it can be hit from `lane`
    /// after `start`. That is as near as can be to where the lanes cross, but not too soon after
    /// `now`.
    pub fn meeting_on(path: &Path, lane: &Lane, start: Coord, now: Coord) -> Option<(Ship, Coord)> {
        let position = place_to_hit(path, lane, start);
        let flight_time =
            (lane.position_beside(path.lane.cell_at(position)) - start) * lane.period();
        let in_time = path
            .ships_reaching(position, now + MIN_WARNING)
            .take(MAX_SHIPS_CONSIDERED);
        let best = in_time.min_by_key(|ship| (ship.arrival_at(position) - now - flight_time).abs());
        best.map(|ship| (ship, position)).or_else(|| {
            let last = path.ships().take(MAX_SHIPS_CONSIDERED).last()?;
            let position = last.position_at(now + 2 * MIN_WARNING);
            (path.is_open() || position <= *path.positions.end()).then_some((last, position))
        })
    }
}

/// Returns the position of `path` at which a ship that flies along `lane` from `start` would best
/// hit it: where the lanes cross, or else some way ahead of `start`, but clear of the path's ends.
fn place_to_hit(path: &Path, lane: &Lane, start: Coord) -> Coord {
    let clearance = path.lane.positions_in(END_CLEARANCE);
    let (first, last) = path.positions.clone().into_inner();
    let wanted = path.lane.crossing(lane).unwrap_or_else(|| {
        let beside = path.lane.position_beside(lane.cell_at(start));
        // A lone ship and one that flies to meet it each cover half of the way.
        if path.is_stream {
            beside - 2 * clearance
        } else {
            first.midpoint(beside)
        }
    });
    let last = if path.is_open() {
        Coord::MAX
    } else {
        last - clearance
    };
    let (lowest, highest) = [first + clearance, last]
        .into_iter()
        .minmax()
        .into_option()
        .unwrap_or_default();
    wanted.clamp(lowest, highest)
}
