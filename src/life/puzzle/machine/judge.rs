//! Judges a machine by the paths of its gliders, with its inputs switched in every way.

use itertools::Itertools;

use super::{Machine, Ring, Switches};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::{EngineConfig, advance_board};
use crate::life::error::Result;
use crate::life::geometry::Coord;
use crate::life::paths::{Effort, Path, PathEnd, Paths};
use crate::life::puzzle::goal::Verdict;
use crate::life::text::{pluralise, with_commas};

/// The generation at which the guns and fences must be whole. It is a multiple of the period of
/// every gun that a machine may have.
pub(super) const INSPECTION_TIME: u64 = 7200;
/// The generations for which play goes on after a crash, so that the player sees the damage.
const TIME_AFTER_CRASH: u64 = 90;
/// The fewest and the most generations that are played before a verdict is shown.
const TIME_SHOWN: std::ops::RangeInclusive<u64> = 120..=3000;

impl Machine {
    /// Judges `board`, which has the player's parts and every input on it. The message of a loss is
    /// about the first way of switching the inputs that fails.
    pub(in crate::life::puzzle) fn judge(
        &self,
        board: &Board,
        control: &Control,
    ) -> Result<Verdict> {
        let runs: Vec<Verdict> = self
            .all_switches()
            .map(|switches| self.judge_run(board, switches, control))
            .try_collect()?;
        let passed_runs = runs.iter().map(|run| run.is_won).collect();
        let time = runs.iter().map(|run| run.generation).max().unwrap_or(0);
        let failure = (self.all_switches().zip(&runs)).find(|(_, run)| !run.is_won);
        let mut verdict = match failure {
            Some((switches, failure)) if !self.inputs.is_empty() => {
                let cause = failure.message.to_lowercase();
                let message = format!("With {}, {cause}", self.describe(switches));
                Verdict::new(false, failure.generation, message)
            }
            Some((_, failure)) => failure.clone(),
            // Every run of a machine that works has the same message.
            None => Verdict {
                time: Some(time),
                generation: time,
                ..runs[0].clone()
            },
        };
        verdict.generation = verdict
            .generation
            .clamp(*TIME_SHOWN.start(), *TIME_SHOWN.end());
        Ok(Verdict {
            passed_runs,
            ..verdict
        })
    }

    /// Judges one run of the machine. The generation of a win is that by which the first gliders
    /// have lit the rings and, if the puzzle asks for that, have been stopped.
    fn judge_run(&self, board: &Board, switches: Switches, control: &Control) -> Result<Verdict> {
        let board = self.switched(board, switches);
        let paths = Paths::trace(&board, Effort::THOROUGH, control)?;
        let lose =
            |generation, message: &str| Ok(Verdict::new(false, generation, message.to_owned()));
        if let Some((generation, _)) = paths.first_crash() {
            let message = format!(
                "A glider crashes at generation {}.",
                with_commas(generation)
            );
            return lose(generation + TIME_AFTER_CRASH, &message);
        }
        let has_endless_streams = paths.list.iter().any(Path::is_endless);
        let main_paths = paths
            .list
            .iter()
            .filter(|path| path.is_endless() || !has_endless_streams);
        let (escaping, stopped): (Vec<_>, Vec<_>) =
            main_paths.partition(|path| path.end == PathEnd::Escapes);
        let stop_times = stopped
            .iter()
            .map(|path| path.first_arrival_at(*path.positions.end()));
        let stopped_at = stop_times.max().unwrap_or(0).max(0) as u64;
        let left_at = escaping.iter().map(|path| self.time_of_leaving(path)).max();
        let seen_at = stopped_at.max(left_at.unwrap_or(0));

        let later = advance_board(&board, INSPECTION_TIME, EngineConfig::default(), control)?;
        let must_survive = self
            .must_survive
            .without(&self.cells_switched_off(switches));
        let lit = self
            .rings
            .iter()
            .filter_map(|ring| ring.lit_at(&paths))
            .collect_vec();
        if paths.horizon.is_some() {
            lose(seen_at + TIME_AFTER_CRASH, "It does not settle down.")
        } else if !must_survive.without(&later.cells).is_empty() {
            lose(seen_at + TIME_AFTER_CRASH, "A gun or a fence is wrecked.")
        } else if !self.must_light(switches) && !lit.is_empty() {
            lose(seen_at, "The ring is lit, and it must be dark.")
        } else if self.must_light(switches) && lit.len() < self.rings.len() {
            lose(seen_at, &self.describe_dark_rings(&paths))
        } else if self.must_stop_gliders && !escaping.is_empty() {
            lose(
                seen_at,
                if has_endless_streams {
                    "A stream flies away."
                } else {
                    "A glider flies away."
                },
            )
        } else {
            let required_stop = self.must_stop_gliders.then_some(stopped_at);
            let time = lit.into_iter().chain(required_stop).max().unwrap_or(0);
            let message = self.describe_success(has_endless_streams);
            Ok(Verdict::new(true, time, message))
        }
    }

    /// Returns the generation in which the first ship of `path` is past the edge of the site.
    fn time_of_leaving(&self, path: &Path) -> u64 {
        let is_inside = |&position: &Coord| self.site.area.contains(path.lane.cell_at(position));
        let inside = (*path.positions.start()..).take_while(is_inside).last();
        path.first_arrival_at(inside.unwrap_or(*path.positions.start()))
            .max(0) as u64
    }

    /// Returns a sentence on the rings that are not lit, and on why, if the colour is the reason.
    fn describe_dark_rings(&self, paths: &Paths) -> String {
        let dark = self
            .rings
            .iter()
            .filter(|ring| ring.lit_at(paths).is_none())
            .collect_vec();
        let is_passed = |ring: &&Ring| {
            Ring {
                colour: None,
                ..**ring
            }
            .lit_at(paths)
            .is_some()
        };
        match dark.len() {
            _ if dark.iter().any(is_passed) => {
                "Gliders pass a ring on a path of the wrong colour.".to_owned()
            }
            1 if self.rings.len() == 1 => "The ring stays dark.".to_owned(),
            1 => "One ring stays dark.".to_owned(),
            count => format!("{} stay dark.", pluralise(count as u128, "ring")),
        }
    }

    /// Returns the sentence for a machine that works. The first few gliders of a gun may get away.
    fn describe_success(&self, has_guns: bool) -> String {
        match (self.inputs.len(), self.must_stop_gliders) {
            (1.., _) => "It gives the right answer for every input.",
            (0, true) if has_guns => "Every ring is lit, and every stream is stopped.",
            (0, true) => "Every ring is lit, and every glider is stopped.",
            (0, false) => "Every ring is lit.",
        }
        .to_owned()
    }
}
