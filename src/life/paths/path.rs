//! The result of tracing a board: [`Paths`], and each [`Path`] with its end.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::ship::{Lane, Ship};
use crate::life::geometry::{Coord, Point, Rect};

/// What happens to the ships at the end of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// The ships fly on for ever.
    Escapes,
    /// The board was not run far enough to tell.
    NotKnown,
    /// The ships vanish, and nothing piles up.
    Eaten,
    /// Each ship vanishes together with a ship of another path.
    Cancels,
    /// Each ship becomes one or more others.
    Turns,
    /// Each ship hits a ship of another path, and only ships come out.
    Merges,
    /// The ships cross a joined edge of the board.
    Wraps,
    /// The ships go into something that is not seen to be damaged, as in a large machine. What
    /// comes of them is not known.
    Reacts,
    /// A ship loses its shape in this generation, and leaves damage there.
    Crashes { generation: u64 },
}

/// One straight stretch that a ship, or a stream of them, will fly along.
#[derive(Clone, Debug)]
pub struct Path {
    /// The lane that the path is a part of.
    pub lane: Lane,
    /// The positions of the lane at which the ships were seen whole. Ships that escape go on past
    /// the last.
    pub positions: RangeInclusive<Coord>,
    /// What happens after the last position.
    pub end: PathEnd,
    /// The indices, in [`Paths::list`], of the paths that the ships go on along.
    pub next: Vec<usize>,
    /// True if turning the ship destroys something, as it does a boat.
    pub uses_up_part: bool,
    /// The lane of the ships that these hit, if they cancel or merge.
    pub partner: Option<Lane>,
    /// True if ships keep appearing at the start of the path. Otherwise it is the path of ships
    /// that were in flight already.
    pub is_stream: bool,
    /// The timings of the ships that take the path once, in rising order.
    pub(super) timings: Vec<Coord>,
    /// The ships that follow those for ever, if the stream is proved to be endless.
    pub(super) recurring: Option<Recurring>,
}

/// The ships of a stream that never ends.
#[derive(Clone, Debug)]
pub(super) struct Recurring {
    /// The timings of the ships of one cycle, in rising order.
    pub timings: Vec<Coord>,
    /// The number of generations after which a copy of each of those ships follows.
    pub period: Coord,
}

impl Path {
    /// True if ships are proved to keep coming for ever.
    pub fn is_endless(&self) -> bool {
        self.recurring.is_some()
    }

    /// True if the ships may fly on past the last of the path's positions.
    pub fn is_open(&self) -> bool {
        matches!(self.end, PathEnd::Escapes | PathEnd::NotKnown)
    }

    /// Returns the cell in the middle of a ship at the path's first position.
    pub fn first_cell(&self) -> Point {
        self.lane.cell_at(*self.positions.start())
    }

    /// Returns the cell in the middle of a ship at the path's last position.
    pub fn last_cell(&self) -> Point {
        self.lane.cell_at(*self.positions.end())
    }

    /// True if the line through the middle of the path's ships passes through `area`.
    pub fn passes_through(&self, area: Rect) -> bool {
        let (enters, leaves) = self.lane.positions_beside(area);
        let has_ended = enters > *self.positions.end() && self.end != PathEnd::Escapes;
        self.lane.passes_through(area) && leaves >= *self.positions.start() && !has_ended
    }

    /// Yields the path's ships, the foremost first. An endless stream never runs out.
    pub fn ships(&self) -> impl Iterator<Item = Ship> {
        self.ships_from_timing(self.timings.first().copied())
    }

    /// Returns the generation in which the path's first ship reaches `position`.
    pub fn first_arrival_at(&self, position: Coord) -> Coord {
        let first = self.ships().next();
        first.map_or(Coord::MAX, |ship| ship.arrival_at(position))
    }

    /// Yields, in order, the path's ships that reach `position` at `generation` or later.
    pub fn ships_reaching(&self, position: Coord, generation: Coord) -> impl Iterator<Item = Ship> {
        self.ships_from_timing(Some(generation - position * self.lane.period()))
    }

    /// Yields the path's ships in order, leaving out any whose timing is below `earliest`.
    fn ships_from_timing(&self, earliest: Option<Coord>) -> impl Iterator<Item = Ship> {
        let recurring = self
            .recurring
            .iter()
            .flat_map(move |Recurring { timings, period }| {
                let past_cycles = earliest.map_or(0, |earliest| (earliest - timings[0]) / period);
                let cycles = past_cycles.max(0)..;
                cycles.flat_map(move |cycle| {
                    timings.iter().map(move |timing| timing + cycle * period)
                })
            });
        let timings = self.timings.iter().copied().chain(recurring);
        timings
            .filter(move |&timing| Some(timing) >= earliest)
            .map(|timing| self.lane.ship(timing))
    }

    /// Returns the first position that a ship has still to leave at `generation`, or `None` if the
    /// last ship has reached the end of the path by then.
    pub fn first_position_at(&self, generation: u64) -> Option<Coord> {
        let start = *self.positions.start();
        // A stream that is not known to be endless is not known to stop either.
        if self.is_endless() || (self.is_stream && self.end == PathEnd::NotKnown) {
            return Some(start);
        }
        let last_ship = self.lane.ship(*self.timings.last()?);
        let position = last_ship.position_at(generation.into()).max(start);
        (self.end == PathEnd::Escapes || position <= *self.positions.end()).then_some(position)
    }

    /// Returns the number of generations from each ship of an endless stream to the next, if that
    /// is always the same.
    pub fn stream_period(&self) -> Option<u64> {
        let Recurring { timings, period } = self.recurring.as_ref()?;
        let cycle = timings.iter().copied().chain([timings[0] + period]);
        let gaps = cycle.tuple_windows().map(|(ahead, behind)| behind - ahead);
        Some(gaps.into_iter().all_equal_value().ok()? as u64)
    }
}

/// The paths of all the streams and lone ships on a board.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// The paths, in no particular order.
    pub list: Vec<Path>,
    /// The generation of the board that was traced.
    pub generation: u64,
    /// The generation that the board was run to, unless all its future is known.
    pub horizon: Option<u64>,
    /// The first generation in which a crash or a chaotic region lets out a ship that has no path
    /// in the list, if one was seen.
    pub next_new_ship: Option<u64>,
}

impl Paths {
    /// Returns the generation from which the board should be traced again, to find the paths of new
    /// ships or to see further ahead. Returns `None` if that will never be needed.
    pub fn expiry(&self) -> Option<u64> {
        let halfway = self
            .horizon
            .map(|horizon| horizon.midpoint(self.generation));
        halfway.into_iter().chain(self.next_new_ship).min()
    }

    /// True if `path` is that of a stream, unless that stream is proved to stop without a crash, as
    /// the few ships do that get past before two streams first meet.
    pub fn is_lasting_stream(&self, path: &Path) -> bool {
        let may_last = self.horizon.is_some() || self.first_crash().is_some();
        path.is_stream && (path.is_endless() || may_last)
    }

    /// Returns the generation and the path of the earliest crash, if there is one.
    pub fn first_crash(&self) -> Option<(u64, &Path)> {
        let crashes = self.list.iter().filter_map(|path| match path.end {
            PathEnd::Crashes { generation } => Some((generation, path)),
            _ => None,
        });
        crashes.min_by_key(|&(generation, _)| generation)
    }

    /// True if a crash is still to come at `generation`, and the ships of `path` set out after it,
    /// or behind the ships that crash. Such paths lead through the wreckage, and would hide its
    /// cause.
    pub fn follows_a_crash(&self, path: &Path, generation: u64) -> bool {
        let Some((first, _)) = self.first_crash().filter(|&(first, _)| first > generation) else {
            return false;
        };
        let start = *path.positions.start();
        let crashes_ahead = |other: &Path| {
            matches!(other.end, PathEnd::Crashes { .. })
                && other.lane == path.lane
                && *other.positions.end() >= start
                && other.first_arrival_at(start) < path.first_arrival_at(start)
        };
        let is_cut_off = path.first_arrival_at(start) > first.into();
        is_cut_off || self.list.iter().any(crashes_ahead)
    }

    /// Returns `path` and all the paths that its ships go on along, however many turns away.
    pub fn downstream_of<'a>(&'a self, path: &'a Path) -> Vec<&'a Path> {
        let mut indices = path.next.clone();
        let mut visited = 0;
        while let Some(&index) = indices.get(visited) {
            let next = self.list[index].next.iter();
            let unseen = next.filter(|next| !indices.contains(next)).collect_vec();
            indices.extend(unseen);
            visited += 1;
        }
        let later = indices.into_iter().map(|index| &self.list[index]);
        std::iter::once(path).chain(later).collect()
    }
}
