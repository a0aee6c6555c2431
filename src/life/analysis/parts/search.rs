//! Finds known parts on a board, at rest or at work.
//!
//! A part is *whole* when all the cells of one of its phases are alive and no other cell touches
//! them. It is recognised only if it is whole now, or if running the board shows that it soon will
//! be again, as a reflector is once its glider has gone. In a close stream a part may never be
//! whole all at once, and it is then enough that each of its islands keeps coming back.
//!
//! Running the board for every place that a part might be would be slow. So a few later boards are
//! taken as samples, in which [`landmarks`](super::landmarks) suggest places. A place is a
//! candidate only if most of the part's islands are seen there, each in at least one sample.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::landmarks::{Landmark, Landmarks, for_each_landmark};
use super::leaf_map::LeafMap;
use super::part::{DISTINCTIVE_CELLS, Part, PartKind, RECOVERY_GENERATIONS};
use super::placed::{PlacedPart, Pose};
use crate::life::analysis::scope::is_clear_of_walls;
use crate::life::analysis::shape::Lookahead;
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Isometry};

/// The generations, from now, at which a board is sampled. They are multiples of 8, so that most
/// ash is the same in all of them and is searched only once.
const SAMPLE_TIMES: [u64; 5] = [0, 8, 16, 32, 64];
/// The number of cells that may change between the first two samples, above which a board is so
/// busy that only the first is searched for landmarks.
const MAX_CHANGED_CELLS: u128 = 40_000;
/// The most cells of a part that may be unseen in every sample, for it to be a candidate.
const MAX_UNSEEN_CELLS: usize = 24;
/// The margin round a candidate that is run with it, to see whether it recovers.
pub const RECOVERY_MARGIN: Coord = 64;
/// The number of times in turn that all the islands of a candidate must have come back, if they are
/// never all there at once. Once would not show that the first to come back has lasted.
const RECOVERY_ROUNDS: usize = 3;
/// The number of candidates that may fail to recover before no more are run.
const MAX_FAILURES: usize = 32;

/// Returns the parts with these landmarks that are on a board, largest first. No two share a cell:
/// of those that would, the largest is kept.
pub fn find_parts(
    board: &Board,
    known: &[&Landmarks],
    lookahead: &Lookahead,
) -> Result<Vec<PlacedPart>> {
    let rule = board.rule.two_state_base().filter(|rule| !rule.has_b0());
    let Some(rule) = rule.filter(|_| !known.is_empty()) else {
        return Ok(Vec::new());
    };
    let walls = board.walls();
    let board = &if walls.is_empty() {
        board.without_marks()
    } else {
        board.clone()
    };
    let later = lookahead.boards_after(board, SAMPLE_TIMES.into_iter());
    let later: Vec<_> = later.try_collect()?;
    let samples = Samples::new(board.generation, &later);
    let mut found = Vec::new();
    let mut taken = HashSet::default();
    let mut works_under_rule = HashMap::default();
    let mut failures = 0;
    let changed = later[0].cells.symmetric_difference(&later[1].cells);
    let is_busy = changed.population() > MAX_CHANGED_CELLS;
    let searched = if is_busy { 1 } else { SAMPLE_TIMES.len() };
    for mut phases in samples.candidates(searched, known, lookahead)? {
        let area = phases[0].area();
        if !board.rule.topology.area().covers(area) || !is_clear_of_walls(&walls, area) {
            continue;
        }
        phases.retain(|placed| {
            let mut cells = placed.points_at(board.generation);
            !cells.any(|cell| taken.contains(&cell)) && samples.show_presence_of(placed)
        });
        let mut whole = phases.iter().find(|placed| samples.show_whole(placed));
        if whole.is_none() && !phases.is_empty() && failures < MAX_FAILURES {
            whole = first_to_recover(&phases, board, lookahead)?;
            failures += usize::from(whole.is_none());
        }
        if let Some(placed @ PlacedPart { part, pose, .. }) = whole
            && *works_under_rule
                .entry((Arc::as_ptr(part), orientation(pose.isometry)))
                .or_insert_with(|| part.works_under(rule, pose.isometry))
        {
            taken.extend(placed.points_at(board.generation));
            found.push(placed.clone());
        }
    }
    Ok(found)
}

/// Returns an isometry in a form that can be sorted and hashed.
fn orientation(isometry: Isometry) -> [bool; 3] {
    [isometry.transpose, isometry.flip_y, isometry.flip_x]
}

/// Runs the surroundings of a candidate, and returns the first of its possible `phases` that
/// recovers, if any does within [`RECOVERY_GENERATIONS`].
fn first_to_recover<'a>(
    phases: &'a [PlacedPart],
    board: &Board,
    lookahead: &Lookahead,
) -> Result<Option<&'a PlacedPart>> {
    let now = board.generation;
    let nearby = board.inside(phases[0].area().grown(RECOVERY_MARGIN));
    let lookahead = lookahead.for_single_steps();
    let later_boards = lookahead.boards_after(&nearby, 1..=RECOVERY_GENERATIONS);
    let all_islands = |placed: &'a PlacedPart| placed.islands_at(now).iter().collect_vec();
    // For each phase: the rounds that are complete, and the islands that the next one still awaits.
    let mut progress = phases.iter().map(|it| (0, all_islands(it))).collect_vec();
    for (elapsed, later) in (1..).zip(later_boards) {
        let later = later?;
        let cells = &LeafMap::new(&later.cells);
        for (placed, (rounds, awaited)) in phases.iter().zip(&mut progress) {
            if elapsed % placed.part.period() == 0 {
                awaited.retain(|island| !placed.pose.has_island(island, cells));
            }
            if awaited.is_empty() {
                *rounds += 1;
                *awaited = all_islands(placed);
            }
            if *rounds == RECOVERY_ROUNDS || placed.is_whole(cells, now + elapsed) {
                return Ok(Some(placed));
            }
        }
    }
    Ok(None)
}

/// The cells of a board at each of the [`SAMPLE_TIMES`], each with its generation.
struct Samples<'a>(Vec<(u64, LeafMap<'a>)>);

impl<'a> Samples<'a> {
    /// Makes the samples from the `boards` at those times after generation `now`.
    fn new(now: u64, boards: &'a [Board]) -> Self {
        let generations = SAMPLE_TIMES.iter().map(|elapsed| now + elapsed);
        let cells = boards.iter().map(|board| LeafMap::new(&board.cells));
        Self(generations.zip(cells).collect())
    }

    /// Returns the places where a part may be, from the landmarks in the first `count` samples.
    /// The largest part comes first. A place is given as the phases that the part may have there,
    /// likeliest first.
    fn candidates(
        &self,
        count: usize,
        known: &[&Landmarks],
        lookahead: &Lookahead,
    ) -> Result<Vec<Vec<PlacedPart>>> {
        let mut by_place: HashMap<_, Vec<_>> = HashMap::default();
        let mut searched = &LeafMap::default();
        for (generation, cells) in &self.0[..count] {
            lookahead.control.check_cancelled()?;
            for_each_landmark(cells, searched, known, |part, landmark, first_cell| {
                let pose = Pose {
                    isometry: landmark.isometry,
                    origin: first_cell - landmark.first_cell.to_point(),
                };
                if let Some(unseen) = self.count_unseen(part, landmark, pose, *generation) {
                    let place = (Arc::as_ptr(part), orientation(pose.isometry), pose.origin);
                    let phase = landmark.phase.into();
                    let placed = PlacedPart::new(part.clone(), pose, phase, *generation);
                    by_place.entry(place).or_default().push((unseen, placed));
                }
            });
            searched = cells;
        }
        let mut places: Vec<_> = by_place.into_values().collect();
        for phases in &mut places {
            phases.sort_by_key(|(unseen, _)| *unseen);
        }
        places.sort_by_cached_key(|phases| {
            let (unseen, PlacedPart { part, pose, .. }) = &phases[0];
            let place = (pose.origin.reading_order(), orientation(pose.isometry));
            (Reverse(part.size), *unseen, place, part.name.clone())
        });
        let distinct = |phases: Vec<(usize, PlacedPart)>| {
            let phases = phases.into_iter().map(|(_, placed)| placed);
            phases.unique_by(|placed| placed.phase_offset).collect()
        };
        Ok(places.into_iter().map(distinct).collect())
    }

    /// Counts the cells in the islands of a part that no sample shows, given that its `landmark`
    /// was seen at this generation. Returns `None` if they are too many for a candidate.
    fn count_unseen(
        &self,
        part: &Part,
        landmark: &Landmark,
        pose: Pose,
        generation: u64,
    ) -> Option<usize> {
        let islands = &part.phases[usize::from(landmark.phase)];
        let population: usize = islands.iter().map(Vec::len).sum();
        let spare = population.saturating_sub(DISTINCTIVE_CELLS);
        // Nothing passes through a gun or an oscillator, though a new gun may lack a few cells.
        let share = match part.kind {
            PartKind::Gun | PartKind::Oscillator => population / 12,
            _ => population / 3,
        };
        let most = spare.min(share).min(MAX_UNSEEN_CELLS);
        let mut unseen = 0;
        for (index, island) in islands.iter().enumerate() {
            let shows_island = |(sampled, cells): &(u64, LeafMap)| {
                sampled.abs_diff(generation).is_multiple_of(part.period())
                    && pose.has_island(island, cells)
            };
            if index != usize::from(landmark.island) && !self.0.iter().any(shows_island) {
                unseen += island.len();
                if unseen > most {
                    return None;
                }
            }
        }
        Some(unseen)
    }

    /// True if the part is whole in any sample.
    fn show_whole(&self, placed: &PlacedPart) -> bool {
        let mut samples = self.0.iter();
        samples.any(|(generation, cells)| placed.is_whole(cells, *generation))
    }

    /// True if the part is whole now, or if every sample has a third of its cells, and half of a
    /// common part's. Otherwise it is not at work, but has yet to be made.
    fn show_presence_of(&self, placed: &PlacedPart) -> bool {
        let divisor = if placed.part.is_common() { 2 } else { 3 };
        let has_enough = |(generation, cells): &(u64, LeafMap)| {
            let expected = || placed.points_at(*generation);
            divisor * expected().filter(|&cell| cells.contains(cell)).count() >= expected().count()
        };
        let (now, cells) = &self.0[0];
        placed.is_whole(cells, *now) || self.0.iter().all(has_enough)
    }
}
