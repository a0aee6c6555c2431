//! A part's ports turned to lie on a path, and the pose that puts one at any position along it.

use itertools::Itertools;

use super::piece::{Piece, PiecePose};
use super::ports::{Port, PortFinder};
use super::refusal::Refusal;
use crate::life::cells::Cells;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Isometry, Point};
use crate::life::paths::{Path, Ship};

/// The number of a path's ships that a part is tried with on its own, before any run of the board.
const SHIPS_TRIED: usize = 4;
/// The longest gap between two ships that is tried as it is. After so long any part has recovered,
/// so a longer gap is shortened by whole periods of the part.
const LONGEST_GAP: Coord = 2048;
/// The distance, in cells, by which [`PortOnPath::anchor_at`] lies to one side of the path.
const ANCHOR_OFFSET: Coord = 3;
/// The number of generations after which the side that a part's output takes is judged.
const OUTPUT_LOOKAHEAD: Coord = 400;

/// One port of a part, turned so that it takes the ships of one path.
pub struct PortOnPath<'a> {
    /// The path whose ships go into the port.
    pub path: &'a Path,
    /// The rotation or reflection of the part.
    isometry: Isometry,
    /// The port, after that rotation or reflection.
    port: Port,
    /// Every cell of the part in any phase, after that rotation or reflection.
    envelope: Cells,
    /// The part's period.
    period: Coord,
}

/// A part at one position of a path, in the phase that suits the path's ships.
pub struct PartOnPath {
    /// The pose of the part.
    pub pose: PiecePose,
    /// Every cell that the part has there in any phase.
    pub envelope: Cells,
    /// The first ship that goes into the part.
    pub first_ship: Ship,
    /// The generation in which that ship is about to come within range of the part.
    pub approach: Coord,
    /// The ships of the path that are at the part already, too late to go in properly.
    pub ships_in_the_way: Vec<Ship>,
}

impl<'a> PortOnPath<'a> {
    /// Returns each of the `ports` of `part` in each orientation in which it takes every ship of
    /// `path` from `generation` on, or the reason why there is none. Those that leave the part as
    /// it is turned come first.
    pub fn find_all(
        part: &Piece,
        ports: &[Port],
        path: &'a Path,
        generation: Coord,
        finder: &PortFinder,
    ) -> Result<std::result::Result<Vec<Self>, Refusal>> {
        let delays = delays_on(path, generation, part.period());
        let mut working = Vec::new();
        for port in ports {
            if finder.takes_ships(port, &delays)? {
                working.push(port);
            }
        }
        let envelope = part.envelope();
        let mut on_path: Vec<Self> = Vec::new();
        for (isometry, port) in part.isometries().into_iter().cartesian_product(working) {
            if isometry.apply(port.input.lane.shift()) != path.lane.shift() {
                continue;
            }
            let pose = PiecePose {
                isometry,
                ..PiecePose::shifted(Point::ORIGIN)
            };
            let (port, envelope) = (port.posed(pose), pose.apply_to_cells(&envelope));
            let turned = Self {
                path,
                isometry,
                port,
                envelope,
                period: part.period(),
            };
            if turned.port.input.lane.kind == path.lane.kind
                && !on_path.iter().any(|known| known.looks_like(&turned))
            {
                on_path.push(turned);
            }
        }
        if on_path.is_empty() {
            return Ok(Err(explain(part, ports, path, &delays, finder)?));
        }
        Ok(Ok(on_path))
    }

    /// True if two ports put the same cells on the same path, with outputs in the same directions,
    /// as those of a symmetrical part do.
    fn looks_like(&self, other: &Self) -> bool {
        let outputs = |turned: &Self| {
            turned
                .port
                .outputs
                .iter()
                .map(|(ship, _)| ship.lane.shift())
                .collect_vec()
        };
        let on_path = |turned: &Self| turned.envelope.shifted(turned.offset_at(0));
        outputs(self) == outputs(other) && on_path(self) == on_path(other)
    }

    /// True if two ports put the part on the same lane in the same way. A crash can leave one lane
    /// with several paths.
    pub fn is_same_port(&self, other: &Self) -> bool {
        self.path.lane == other.path.lane && self.looks_like(other)
    }

    /// Returns the position of the port's own lane at which its ship goes in.
    fn entry_position(&self) -> Coord {
        self.port.input.position_at(self.port.entry_time)
    }

    /// Returns the move that makes ships go into the part at `position` of the path.
    fn offset_at(&self, position: Coord) -> Point {
        self.path.lane.origin_at(position) - self.port.input.lane.origin_at(self.entry_position())
    }

    /// Returns the cell that stands for the part at `position` when places are compared by their
    /// distance from the pointer. It lies beside the path, on the side to which the part sends the
    /// ships, so that the player chooses the side by pointing at it.
    pub fn anchor_at(&self, position: Coord) -> Point {
        let towards = match self.port.outputs.first() {
            Some((ship, time)) => ship.middle_at(time + OUTPUT_LOOKAHEAD),
            None => self.envelope.bounds().unwrap_or_default().centre(),
        };
        let side = self.port.input.lane.side_of(towards).signum();
        let shift = self.path.lane.shift();
        let right = Point::new(-shift.y.signum(), shift.x.signum());
        self.path.lane.cell_at(position) + right.times(side * ANCHOR_OFFSET)
    }

    /// Returns the move from the part's origin to the cell that [`Self::anchor_at`] gives.
    pub fn anchor_in_part(&self) -> Point {
        self.anchor_at(0) - self.offset_at(0)
    }

    /// True if the part is neither turned nor flipped for this port.
    pub fn is_unturned(&self) -> bool {
        self.isometry == Isometry::IDENTITY
    }

    /// Returns the part placed in generation `now` so that ships go into it at `position`, or
    /// `None` if no ship is still to come there.
    pub fn part_at(&self, position: Coord, now: Coord) -> Option<PartOnPath> {
        // A ship is at `position` this long after the moment from which the port counts.
        let entry = self.port.input.arrival_at(self.entry_position());
        let in_time = now + entry - self.port.approach_time;
        let first_ship = self.path.ships_reaching(position, in_time).next()?;
        let zero = first_ship.arrival_at(position) - entry;
        let not_yet_past = self
            .path
            .ships_reaching(position, now + entry - self.port.passing_time);
        let in_the_way = not_yet_past.take_while(|ship| *ship != first_ship);
        let offset = self.offset_at(position);
        Some(PartOnPath {
            pose: PiecePose {
                phase: (now - zero).rem_euclid(self.period) as u64,
                isometry: self.isometry,
                offset,
            },
            envelope: self.envelope.shifted(offset),
            approach: zero + self.port.approach_time,
            ships_in_the_way: in_the_way.collect(),
            first_ship,
        })
    }
}

/// Returns the generations by which the next few ships of a path follow the first that is still to
/// reach its end at `generation`.
fn delays_on(path: &Path, generation: Coord, part_period: Coord) -> Vec<Coord> {
    let last = if path.is_open() && !path.is_stream {
        Coord::from(i64::MAX)
    } else {
        *path.positions.end()
    };
    let timings = path
        .ships_reaching(last, generation)
        .take(SHIPS_TRIED)
        .map(|ship| ship.timing);
    let shorten = |gap: Coord| gap - (gap - LONGEST_GAP).max(0) / part_period * part_period;
    let gaps = timings
        .tuple_windows()
        .map(|(ahead, behind)| shorten(behind - ahead));
    gaps.scan(0, |delay, gap| {
        *delay += gap;
        Some(*delay)
    })
    .collect()
}

/// Returns the reason why none of a part's `ports` takes the ships of `path`, which follow the
/// first after these `delays`.
fn explain(
    part: &Piece,
    ports: &[Port],
    path: &Path,
    delays: &[Coord],
    finder: &PortFinder,
) -> Result<Refusal> {
    let noun = path.lane.kind.species.noun();
    let gaps = std::iter::once(&0).chain(delays).tuple_windows();
    let gaps = gaps.map(|(ahead, behind)| behind - ahead).collect_vec();
    let lasting = ports.iter().filter(|port| !port.is_used_up);
    let repeat_times: Vec<Coord> = lasting.map(|port| finder.repeat_time(port)).try_collect()?;
    let (Some(&gap), Some(&repeat_time)) = (gaps.iter().min(), repeat_times.iter().min()) else {
        return Ok(match (ports.is_empty(), gaps.is_empty()) {
            (true, _) => Refusal::NoPort { noun },
            (false, false) => Refusal::UsedUp { noun },
            (false, true) => Refusal::NoRoom,
        });
    };
    let period = part.period();
    Ok(match gaps.iter().find(|&gap| gap % period != 0) {
        _ if gap < repeat_time => Refusal::TooFast {
            noun,
            repeat_time,
            gap,
        },
        Some(&gap) => Refusal::OutOfPhase { noun, period, gap },
        None => Refusal::WrongGap { noun, gap },
    })
}
