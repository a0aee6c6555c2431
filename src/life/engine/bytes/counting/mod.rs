//! Steps Larger than Life, without visiting a cell's neighbours one by one.
//!
//! When a neighbourhood moves down a row, its count gains the cells of its lower edge and loses
//! those just above its upper edge. `edge` divides these into straight runs, and `sums` keeps
//! running sums in the directions of the runs, so that a run of any length costs one subtraction.
//! A square's edge is one run and a diamond's is two. A circle's needs more, but ever fewer for
//! each of its cells as it grows.
//!
//! All that is done in single bytes, for many columns at a time, and only the counts are as wide
//! as they have to be. The code is plain loops over arrays, which the compiler turns into vectors.

mod edge;
mod sums;

use edge::{EdgeRun, Stride};
use sums::{Difference, Sums};

use super::Stepper;
use super::swatch::Swatch;
use crate::life::engine::kernel::{Instructions, Loops};
use crate::life::rule::{Ranged, Span, State, decayed};

/// The columns that are counted together.
const LANES: usize = 64;
/// With no more cells of the edge than this, what a count gains or loses fits in a signed byte.
const BATCH_CELLS: usize = i8::MAX as usize;
/// With more spans than this, a search for each count is quicker than a pass for each span.
const SPANS_BY_PASSES: usize = 32;
/// A tile is this many ranges wide, so that most of a window is not margin...
const RANGES_PER_TILE: usize = 8;
/// ...but no narrower than this, or the work would go into visiting tiles...
const SMALLEST_TILE: usize = 128;
/// ...and no wider than this, or a window's sums would take hundreds of megabytes.
const LARGEST_TILE: usize = 1024;

/// A rule of long range, with the plan by which its neighbourhoods are counted.
pub struct ByCounting {
    rule: &'static Ranged,
    /// The cells of a neighbourhood, which is the highest count.
    size: u32,
    /// The runs of the lower edge, with at most [`BATCH_CELLS`] in each batch.
    batches: Vec<Vec<EdgeRun>>,
    strides: Vec<Stride>,
    instructions: Instructions,
}

impl ByCounting {
    /// Makes the plan for `rule`.
    pub fn new(rule: &'static Ranged, instructions: Instructions) -> Self {
        let depths: Vec<i32> = rule.outline.depths(rule.range).collect();
        let runs = edge::cover(&depths, BATCH_CELLS);
        let strides = edge::strides_of(&runs);
        let mut batches: Vec<Vec<EdgeRun>> = Vec::new();
        for run in runs {
            let cells_in = |batch: &[EdgeRun]| batch.iter().map(|run| run.length).sum::<usize>();
            let mut open = batches.iter_mut();
            match open.find(|batch| cells_in(batch) + run.length <= BATCH_CELLS) {
                Some(batch) => batch.push(run),
                None => batches.push(vec![run]),
            }
        }
        Self {
            rule,
            size: rule.size(),
            batches,
            strides,
            instructions,
        }
    }

    /// Goes down each strip of columns. The counts start at nothing, well above the window, where
    /// a neighbourhood holds none of its cells.
    #[inline(always)]
    fn step_with<C: Count>(&self, window: &Swatch, next: &mut Swatch) {
        let range = usize::from(self.rule.range);
        let sums = Sums::new(window, &self.strides, 2 * range + 1);
        let batches = self.differences(&sums);
        let width = window.width() as isize;
        let columns = next.width();
        for left in (0..columns).step_by(LANES) {
            let mut counts = [C::default(); LANES];
            let mut place = (left + range) as isize - range as isize * width;
            for _ in 0..2 * range {
                move_down(&mut counts, &sums, &batches, place);
                place += width;
            }
            for row in next.rows_mut(next.area()) {
                move_down(&mut counts, &sums, &batches, place);
                let states = first_lanes(&window.states()[place as usize..]);
                let states = self.next_states(&states, &counts);
                match row[left..].first_chunk_mut() {
                    Some(lanes) => *lanes = states,
                    None => row[left..].copy_from_slice(&states[..columns - left]),
                }
                place += width;
            }
        }
    }

    fn differences(&self, sums: &Sums) -> Vec<Vec<Difference>> {
        let of_batch = |runs: &Vec<EdgeRun>| {
            let mut differences = Vec::new();
            for run in runs {
                sums.add_differences(run, &mut differences);
            }
            differences
        };
        self.batches.iter().map(of_batch).collect()
    }

    #[inline(always)]
    fn next_states<C: Count>(&self, states: &[State; LANES], counts: &[C; LANES]) -> [u8; LANES] {
        let is_born = are_in(counts, &self.rule.birth);
        let survives = are_in(counts, &self.rule.survival);
        let mut next = [0; LANES];
        for lane in 0..LANES {
            let state = states[lane];
            let lives = ((state == 0) & is_born[lane]) | ((state == 1) & survives[lane]);
            let otherwise = decayed(state, self.rule.states);
            next[lane] = if lives { 1 } else { otherwise };
        }
        next
    }
}

impl Stepper for ByCounting {
    fn tile_side(&self) -> usize {
        let side = RANGES_PER_TILE * usize::from(self.rule.range);
        side.next_power_of_two().clamp(SMALLEST_TILE, LARGEST_TILE)
    }

    fn working_bytes(&self, cells: usize) -> usize {
        // The blank rows above a table are no more than those of the window.
        2 * cells * (1 + self.strides.len())
    }

    fn step(&self, window: &Swatch, next: &mut Swatch) {
        self.instructions.run_loops(Step {
            stepper: self,
            window,
            next,
        });
    }
}

/// The arguments of one step, on their way to the copy of the code that suits the processor.
struct Step<'a> {
    stepper: &'a ByCounting,
    window: &'a Swatch,
    next: &'a mut Swatch,
}

impl Loops for Step<'_> {
    #[inline(always)]
    fn run(self) {
        if u8::try_from(self.stepper.size).is_ok() {
            self.stepper.step_with::<u8>(self.window, self.next);
        } else if u16::try_from(self.stepper.size).is_ok() {
            self.stepper.step_with::<u16>(self.window, self.next);
        } else {
            self.stepper.step_with::<u32>(self.window, self.next);
        }
    }
}

/// Turns the counts of the cells above `place` into those of the cells from `place` on.
#[inline(always)]
fn move_down<C: Count>(
    counts: &mut [C; LANES],
    sums: &Sums,
    batches: &[Vec<Difference>],
    place: isize,
) {
    for differences in batches {
        let changes = sums.total(differences, place);
        for lane in 0..LANES {
            counts[lane] = counts[lane].changed_by(changes[lane].cast_signed());
        }
    }
}

/// Whether each count lies in one of the spans.
#[inline(always)]
fn are_in<C: Count>(counts: &[C; LANES], spans: &[Span]) -> [bool; LANES] {
    let mut found = [false; LANES];
    if spans.len() > SPANS_BY_PASSES {
        for lane in 0..LANES {
            let count: u32 = counts[lane].into();
            let nearest = spans.get(spans.partition_point(|span| *span.end() < count));
            found[lane] = nearest.is_some_and(|span| span.contains(&count));
        }
        return found;
    }
    for span in spans {
        for lane in 0..LANES {
            found[lane] |= counts[lane].is_in(span);
        }
    }
    found
}

/// The first states of the slice, and zeros if there are too few.
#[inline(always)]
fn first_lanes(states: &[State]) -> [State; LANES] {
    if let Some(lanes) = states.first_chunk() {
        return *lanes;
    }
    let mut lanes = [0; LANES];
    lanes[..states.len()].copy_from_slice(states);
    lanes
}

/// A number that can hold the highest count. The narrower it is, the more fit in a vector.
trait Count: Copy + Default + Into<u32> {
    /// It wraps round, since one batch may take away what another has yet to add.
    fn changed_by(self, change: i8) -> Self;
    fn is_in(self, span: &Span) -> bool;
}

macro_rules! impl_count {
    ($($number:ty),*) => {$(
        impl Count for $number {
            #[inline(always)]
            fn changed_by(self, change: i8) -> Self {
                self.wrapping_add_signed(change.into())
            }

            #[inline(always)]
            fn is_in(self, span: &Span) -> bool {
                let first = *span.start() as Self;
                self.wrapping_sub(first) <= *span.end() as Self - first
            }
        }
    )*};
}

impl_count!(u8, u16, u32);
