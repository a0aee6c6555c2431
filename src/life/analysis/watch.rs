//! Looks for the ending of a game in play, within a small share of the game's time.
//!
//! A board that has stopped changing is always noticed at once. Everything else is paid for from
//! two allowances, which the game fills as it runs: one for glances, which find the common endings,
//! and one for a search for long periods, which goes on a step at a time. A look that overdraws
//! its allowance is not repeated until the game has made up for it.
//!
//! A third allowance pays for the proof that the game has no ending, because it is a gun or a
//! puffer. Once that is proved, nothing more is looked for.

use std::time::{Duration, Instant};

use super::cycle::CycleSearch;
use super::ending::Ending;
use super::endless::{Endless, EndlessSearch};
use super::finder::{EndingFinder, GLANCE};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::geometry::Coord;

/// The share of a running game's time that goes on looking for an ending, half of it to each of the
/// first two allowances.
const SHARE: f64 = 0.07;
/// The share that goes on proving endless growth, until that search has reached its limit.
const GROWTH_SHARE: f64 = 0.02;
/// The most seconds that an allowance holds, so that spending it all does not drop a frame.
const MAX_SAVINGS: f64 = 0.01;
/// The game stands still during a proof, so at first one may take only this many seconds.
const FIRST_PROOF_SECONDS: f64 = 0.3;
/// That grows to this as the game goes on, since a short wait then matters less than an answer.
const LONGEST_PROOF_SECONDS: f64 = 4.0;
/// What a glance is expected to take for each leaf, before one has been timed.
const GLANCE_SECONDS_PER_LEAF: f64 = 4e-6;
/// There is no point in searching for a period of more than this many times the game so far.
const REACH_PER_GENERATION: u64 = 16;
/// A longer game counts as this long, which keeps the reach far from the limit on generations.
const LONGEST_COUNTED_GAME: u64 = 1 << 40;
/// A sample takes in the leaves round one leaf, so that it is seldom a lone still life.
const SAMPLE_MARGIN: Coord = 64;
/// The longest beat of any rule, for which cells outside a sample can act on it.
const LONGEST_BEAT: Coord = 2;

/// Follows one game from its last edit on. What it finds is exact; only when depends on timing.
pub struct Watch {
    finder: EndingFinder,
    glance_allowance: Allowance,
    search_allowance: Allowance,
    /// The search for long periods that is under way.
    search: Option<CycleSearch>,
    /// The longest period that the last search could find.
    reach: u64,
    growth_allowance: Allowance,
    growth_search: EndlessSearch,
    endless: Option<Endless>,
}

impl Watch {
    /// For the game that goes on from `start`.
    pub fn new(start: Board, config: EngineConfig) -> Self {
        let growth_search = EndlessSearch::new(&start, config);
        let mut finder = EndingFinder::new(start, config);
        finder.max_proof_seconds = FIRST_PROOF_SECONDS;
        Self {
            finder,
            // A small board gets its first glance before it has earned one.
            glance_allowance: Allowance {
                seconds: MAX_SAVINGS,
            },
            search_allowance: Allowance { seconds: 0.0 },
            search: None,
            reach: GLANCE,
            growth_allowance: Allowance { seconds: 0.0 },
            growth_search,
            endless: None,
        }
    }

    /// The board that it was started with. No ending is dated earlier.
    pub fn start(&self) -> &Board {
        self.finder.start()
    }

    /// Why the game goes on for ever, once [`Self::observe`] has proved that it does. The proof
    /// holds for the whole game from [`Self::start`] on, and may come from a later generation than
    /// the game has reached.
    pub fn endless(&self) -> Option<&Endless> {
        self.endless.as_ref()
    }

    /// Takes the game's latest board, after the game has run for `played` since the last call.
    /// It fails only if it is cancelled.
    pub fn observe(
        &mut self,
        board: &Board,
        played: Duration,
        control: &Control,
    ) -> Result<Option<Ending>> {
        if self.endless.is_some() {
            return Ok(None);
        }
        self.finder.remember(board);
        self.earn(played);
        match self.look(board, control) {
            Ok(ending) => Ok(ending),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // A copy that runs into a limit says nothing about the game itself.
            Err(_) => {
                self.search = None;
                Ok(None)
            }
        }
    }

    fn earn(&mut self, played: Duration) {
        let seconds = played.as_secs_f64() * SHARE;
        self.glance_allowance.add(seconds / 2.0);
        self.search_allowance.add(seconds / 2.0);
        self.growth_allowance
            .add(played.as_secs_f64() * GROWTH_SHARE);
        let proof_seconds = self.finder.max_proof_seconds + seconds;
        self.finder.max_proof_seconds = proof_seconds.min(LONGEST_PROOF_SECONDS);
    }

    fn look(&mut self, board: &Board, control: &Control) -> Result<Option<Ending>> {
        if self.may_be_still(board, control)?
            && let Some(ending) =
                self.finder
                    .find_cycle_dividing(board.rule.beat(), board, control)?
        {
            return Ok(Some(ending));
        }
        let mut ending = None;
        if self.glance_allowance.has_time() {
            ending = self.glance(board, control)?;
        }
        while ending.is_none() && self.search_allowance.has_time() {
            let started = Instant::now();
            ending = self.search_on(board, control)?;
            self.search_allowance.spend(started.elapsed().as_secs_f64());
        }
        if ending.is_none() {
            self.look_for_endless_growth(board, control)?;
        }
        Ok(ending)
    }

    /// Goes on with the search for a gun or a puffer, for as long as its allowance lasts.
    fn look_for_endless_growth(&mut self, board: &Board, control: &Control) -> Result<()> {
        let limit = REACH_PER_GENERATION * self.counted_length(board);
        while self.endless.is_none()
            && self.growth_allowance.has_time()
            && self.growth_search.can_step_within(limit)
            && self.growth_search.expected_proof_seconds() <= self.finder.max_proof_seconds
        {
            let started = Instant::now();
            let seconds = self.growth_allowance.seconds;
            self.endless = self.growth_search.step(seconds, control)?;
            self.growth_allowance.spend(started.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Tries one beat on a sample, which rules out nearly every board for next to nothing.
    fn may_be_still(&self, board: &Board, control: &Control) -> Result<bool> {
        let Some(leaf) = board.cells.sample_area() else {
            return Ok(true);
        };
        // The sample is run in open space, so it must keep away from the board's edges.
        let reach = LONGEST_BEAT * Coord::from(board.rule.range());
        let interior = board.rule.topology.area().grown(-reach);
        let Some(area) = leaf.grown(SAMPLE_MARGIN).intersection(interior) else {
            return Ok(true);
        };
        let sample = board
            .inside(area.grown(reach))
            .with_rule(board.rule.unbounded());
        let comparison = self.finder.comparison.within(Some(area));
        comparison.returns(&sample, board.rule.beat(), control)
    }

    fn glance(&mut self, board: &Board, control: &Control) -> Result<Option<Ending>> {
        // A large board saves up for its first glance rather than stall before its first frame.
        let expected_seconds = board.cells.leaves() as f64 * GLANCE_SECONDS_PER_LEAF;
        if self.elapsed(board) < GLANCE && expected_seconds > MAX_SAVINGS {
            self.glance_allowance.spend(expected_seconds);
            return Ok(None);
        }
        let started = Instant::now();
        let ending = self.finder.glance(board, control)?;
        self.glance_allowance.spend(started.elapsed().as_secs_f64());
        Ok(ending)
    }

    /// Takes one step of the search for long periods, or begins another with twice the reach.
    fn search_on(&mut self, board: &Board, control: &Control) -> Result<Option<Ending>> {
        if let Some(search) = &mut self.search
            && !search.is_exhausted()
        {
            let Some(found) = search.step(control)? else {
                return Ok(None);
            };
            return self.finder.ending_of(&found, control).map(Some);
        }
        let game_length = self.counted_length(board);
        self.reach = (2 * self.reach).min(REACH_PER_GENERATION * game_length);
        self.search = Some(self.finder.cycle_search(board, self.reach));
        self.finder.find_rare_ash(board, self.reach, control)
    }

    /// The length of the game so far, as it counts towards how far a search may look ahead.
    fn counted_length(&self, board: &Board) -> u64 {
        self.elapsed(board).clamp(GLANCE, LONGEST_COUNTED_GAME)
    }

    fn elapsed(&self, board: &Board) -> u64 {
        board.generation - self.start().generation
    }
}

/// The time that one kind of look may still take. It goes below zero when a look overruns.
struct Allowance {
    seconds: f64,
}

impl Allowance {
    fn has_time(&self) -> bool {
        self.seconds > 0.0
    }

    fn add(&mut self, seconds: f64) {
        self.seconds = (self.seconds + seconds).min(MAX_SAVINGS);
    }

    fn spend(&mut self, seconds: f64) {
        self.seconds -= seconds;
    }
}
