//! Lists the poses from which a gun or a ship may hit a target, each on another lane or at another
//! time.

use foldhash::HashSet;
use itertools::{Itertools, iproduct};

use super::fitter::Fitter;
use super::piece::{PiecePose, Role};
use super::target::Target;
use crate::life::analysis::INTERACTION_RANGE;
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Isometry, Point, Rect};
use crate::life::paths::{Lane, Path, Ship, ShipFinder};

/// The least distance, in cells, that a ship flies before it comes near its target.
const MIN_RUN_UP: Coord = 8;
/// The greatest number of generations by which a ship is made early or late for another.
const MAX_TIME_OFFSET: Coord = 24;
/// The generations before and after they meet for which two ships are run on their own.
const COLLISION_TIME: Coord = 128;
/// The most shots of a gun that are listed although two of the ships alone would leave debris. The
/// debris of one pair is in the way of the next, so most such shots end alike.
const MAX_DEBRIS_SHOTS: usize = 3;

/// A pose from which the piece may hit its target.
pub struct Shot {
    /// The pose of the piece.
    pub pose: PiecePose,
    /// The generation by which the piece's ship would hit.
    pub hit_time: Coord,
    /// True if the shot is at a ship, and the two ships on their own would leave nothing.
    pub both_vanish: bool,
}

/// What comes of two ships that pass close to each other, with nothing else around.
#[derive(Clone, Copy, PartialEq)]
enum Collision {
    /// Both fly on.
    Miss,
    /// They hit each other, and leave nothing.
    Vanish,
    /// They hit each other, and leave nothing but ships.
    Clean,
    /// They hit each other, and leave something behind.
    Debris,
}

/// A gun or a ship in one orientation, at the pointer. Each shot differs from it by a move and a
/// phase.
pub struct AimedPiece<'a> {
    fitter: &'a Fitter,
    pose: PiecePose,
    /// The ship that the piece is or first fires, in the generations of the board.
    pub ship: Ship,
    /// The position of that ship's lane from which it is clear of the piece.
    pub start: Coord,
}

impl<'a> AimedPiece<'a> {
    /// Returns the fitter's piece at `pointer`, as the player is holding it.
    pub fn as_held(fitter: &'a Fitter, pointer: Point) -> Self {
        Self::new(fitter, Isometry::IDENTITY, pointer, &fitter.piece.ships[0])
    }

    /// Returns the fitter's piece at `pointer`, as it is held if the target is then ahead of it,
    /// and otherwise in the orientation that points most nearly at the target.
    pub fn towards(fitter: &'a Fitter, target: &Target, pointer: Point) -> Self {
        let all = iproduct!(fitter.piece.isometries(), &fitter.piece.ships);
        let all = all.map(|(isometry, ship)| Self::new(fitter, isometry, pointer, ship));
        let best = all.min_by_key(|aimed| {
            let aim = target.aim_of(&aimed.ship.lane, aimed.start);
            let is_as_held = aimed.pose.isometry == Isometry::IDENTITY;
            (!(aim.is_ahead && is_as_held), !aim.is_ahead, aim.miss)
        });
        best.unwrap_or_else(|| Self::as_held(fitter, pointer))
    }

    /// Returns the fitter's piece after `isometry`, at `pointer`, aiming with one of its ships.
    pub fn new(fitter: &'a Fitter, isometry: Isometry, pointer: Point, ship: &Ship) -> Self {
        let pose = PiecePose {
            isometry,
            ..PiecePose::shifted(pointer)
        };
        let now = Coord::from(fitter.board.generation);
        let ship = pose.apply_to_ship(ship).delayed(now);
        let body = isometry.apply_to_rect(fitter.piece.area()).shifted(pointer);
        let start = match fitter.piece.role {
            Role::Gun => ship.lane.positions_beside(body).1,
            _ => ship.position_at(now),
        };
        Self {
            fitter,
            pose,
            ship,
            start,
        }
    }

    /// Returns the shots at `target` that are worth a run of the real board.
    pub fn shots_at(&self, target: &Target, control: &Control) -> Result<Vec<Shot>> {
        match *target {
            Target::Object { area, period } => Ok(self.shots_at_object(area, period)),
            Target::Ships(path) => self.shots_at_ships(path, control),
        }
    }

    /// Returns the piece's pose after a `sideways` move, a move of `along` positions of its lane,
    /// and `phase` steps.
    fn pose_after(&self, sideways: Point, along: Coord, phase: Coord) -> PiecePose {
        PiecePose {
            phase: phase as u64,
            offset: self.pose.offset + sideways + self.ship.lane.shift().times(along),
            ..self.pose
        }
    }

    /// Returns the number of positions by which the piece must move back to be clear of `area`.
    fn retreat_from(&self, area: Rect) -> Coord {
        let lane = &self.ship.lane;
        let (first, _) = lane.positions_beside(area);
        (self.start + lane.positions_in(MIN_RUN_UP) - first).max(0)
    }

    /// Returns the shots along every lane that passes an object, in each of its phases.
    fn shots_at_object(&self, area: Rect, period: Coord) -> Vec<Shot> {
        let lane = &self.ship.lane;
        let near = area.grown(lane.kind.size() / 2 + INTERACTION_RANGE + 1);
        let retreat = self.retreat_from(near);
        let hit_time = self
            .ship
            .arrival_at(lane.positions_beside(near).1 + retreat);
        let shot = |(sideways, phase)| Shot {
            pose: self.pose_after(sideways, -retreat, phase),
            hit_time,
            both_vanish: false,
        };
        iproduct!(sideways_moves(lane, near), 0..period)
            .map(shot)
            .collect()
    }

    /// Returns the shots that pass close to a ship of `path`, each different from the others in how
    /// the two ships meet.
    fn shots_at_ships(&self, path: &Path, control: &Control) -> Result<Vec<Shot>> {
        let (lane, Fitter { piece, board, .. }) = (&self.ship.lane, self.fitter);
        let meeting = Target::meeting_on(path, lane, self.start, board.generation.into());
        let Some((theirs, position)) = meeting else {
            return Ok(Vec::new());
        };
        let (when, place) = (theirs.arrival_at(position), path.lane.cell_at(position));
        let near = Rect::cell(place)
            .grown((lane.kind.size() + path.lane.kind.size()) / 2 + INTERACTION_RANGE);
        let (there, retreat) = (
            lane.position_beside(place),
            self.retreat_from(near.grown(near.width() / 2)),
        );
        let hit_time = when.max(self.ship.arrival_at(there + retreat));
        let lateness = (-MAX_TIME_OFFSET..=MAX_TIME_OFFSET).sorted_by_key(|late| late.abs());
        let mut finder = ShipFinder::for_board(board)?;
        let (mut seen, mut debris_shots, mut shots) =
            (HashSet::default(), 0..MAX_DEBRIS_SHOTS, Vec::new());
        for (sideways, late) in iproduct!(sideways_moves(lane, near), lateness) {
            // The piece's ship must be this many generations further on to be there `late`.
            let advance = self.ship.arrival_at(there) - (when + late);
            let own = self.ship.shifted(sideways).delayed(-advance);
            if !seen.insert(relative_state(&own, &theirs)) {
                continue;
            }
            let collision = self.collide([&own, &theirs], when, &mut finder, control)?;
            let is_worth_a_run = match (collision, piece.role) {
                (Collision::Vanish | Collision::Clean, _) | (Collision::Debris, Role::Ship) => true,
                (Collision::Debris, _) => debris_shots.next().is_some(),
                // Streams cross most safely if the ships of one come halfway between the other's.
                (Collision::Miss, Role::Gun) => {
                    late.abs() == MAX_TIME_OFFSET.min(piece.period() / 2)
                }
                (Collision::Miss, _) => false,
            };
            let pose = self.pose_advanced(sideways, advance, retreat);
            shots.extend(is_worth_a_run.then_some(Shot {
                pose,
                hit_time,
                both_vanish: collision == Collision::Vanish,
            }));
        }
        Ok(shots)
    }

    /// Returns the piece's pose after a `sideways` move, with its ship `advance` generations
    /// further on. A ship is moved along its lane for that. A gun only changes its phase, and moves
    /// back by `retreat` positions.
    fn pose_advanced(&self, sideways: Point, advance: Coord, retreat: Coord) -> PiecePose {
        let (piece, period) = (&self.fitter.piece, self.ship.lane.period());
        match piece.role {
            Role::Gun => self.pose_after(
                sideways,
                -retreat,
                (advance + retreat * period).rem_euclid(piece.period()),
            ),
            _ => self.pose_after(
                sideways,
                advance.div_euclid(period),
                advance.rem_euclid(period),
            ),
        }
    }

    /// Returns what comes of two ships alone, which are close to each other in generation `when`.
    fn collide(
        &self,
        ships: [&Ship; 2],
        when: Coord,
        finder: &mut ShipFinder,
        control: &Control,
    ) -> Result<Collision> {
        let cells = Ship::combined_cells(ships, when - COLLISION_TIME);
        let both = Board::new(&cells, self.fitter.piece.board.rule.without_marks(), 0);
        let later = advance_board(
            &both,
            2 * COLLISION_TIME as u64,
            EngineConfig::default(),
            control,
        )?;
        Ok(
            match finder.find_only_ships(&later.cells, when + COLLISION_TIME) {
                Some(left) if ships.iter().all(|ship| left.contains(ship)) => Collision::Miss,
                Some(left) if left.is_empty() => Collision::Vanish,
                Some(_) => Collision::Clean,
                None => Collision::Debris,
            },
        )
    }
}

/// Returns a move of `lane` for each of the lanes beside it that pass through `area`, those with
/// the shortest moves first.
fn sideways_moves(lane: &Lane, area: Rect) -> Vec<Point> {
    let level = lane.cell_at(lane.position_beside(area.centre()));
    let moved = |by: &Point| lane.ship(0).shifted(*by).lane;
    let moves = area.cells().map(move |cell| cell - level);
    let across = moves.map(|by| by - lane.shift().times(by.whole_steps_along(lane.shift())));
    across
        .unique_by(moved)
        .sorted_by_key(|by| by.dot(*by))
        .collect()
}

/// Returns a value that two pairs of ships share if they meet in the same way, wherever and
/// whenever that is: the phase of the one and its offset from the other, at a moment when they are
/// close.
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
