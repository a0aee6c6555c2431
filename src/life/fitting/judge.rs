//! Reads a piece's verdict off a run of the board with the piece on it.

use itertools::Itertools;

use super::fitter::Fitter;
use super::piece::{Piece, Role};
use super::verdict::{Action, Amount, Output, ShipsAffected, Verdict};
use crate::life::board::Board;
use crate::life::board::projection::Projection;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::geometry::{Coord, Rect};
use crate::life::paths::{Path, PathEnd, Paths, Recording};

/// The generations for which a piece must fail to be whole before it counts as wrecked, on a board
/// whose future is not proved. The slowest reflectors in use take about 500 to recover.
const RECOVERY_TIME: Coord = 600;
/// The distance, in cells, beyond a piece's box within which a path counts as ending at the piece,
/// on top of the size of its ships.
const NEAR_PIECE: Coord = 4;
/// The greatest distance, in cells, between the ends of two streams that end in one reaction.
const SAME_REACTION: Coord = 16;

/// Returns the verdict on a `piece` in its place. `recording` and `paths` are of the fitter's board
/// with the piece on it.
pub fn judge(
    fitter: &Fitter,
    piece: &Piece,
    recording: &Recording,
    paths: &Paths,
    control: &Control,
) -> Result<Option<Verdict>> {
    let judge = Judge {
        fitter,
        piece,
        recording,
        paths,
        control,
    };
    match piece.role {
        Role::Part => judge.judge_part(),
        Role::Gun => Ok(judge.judge_gun()?.map(|verdict| Verdict {
            stops_other_gun: judge.stops_other_gun(),
            ..verdict
        })),
        Role::Ship => Ok(judge.judge_ship()),
        Role::Other => Ok(None),
    }
}

/// The evidence on one piece in one place.
struct Judge<'a> {
    /// The board and its paths without the piece.
    fitter: &'a Fitter,
    /// The piece, in its place on the board.
    piece: &'a Piece,
    /// The run of the board with the piece.
    recording: &'a Recording,
    /// The paths on the board with the piece.
    paths: &'a Paths,
    control: &'a Control,
}

impl Judge<'_> {
    /// Returns the verdict on a part: what it does to the ships whose paths now end at it.
    fn judge_part(&self) -> Result<Option<Verdict>> {
        let inputs = self
            .paths
            .list
            .iter()
            .filter(|path| self.ends_at_part(path));
        let is_crash = |path: &Path| matches!(path.end, PathEnd::Crashes { .. });
        let input = inputs.max_by_key(|path| (is_crash(path), path.is_stream));
        let has_streams = self.fitter.paths.list.iter().any(|path| path.is_stream);
        if input.is_none() && !has_streams {
            return Ok(None);
        }
        let wrecked_at = self.generation_of_wreck()?;
        let is_used_up = wrecked_at.is_some();
        if let Some(input) = input.filter(|input| input.end == PathEnd::Turns)
            && (!is_used_up || self.is_used_up_by(input))
        {
            let (affected, outputs) = (self.affected(input), self.outputs(input));
            let action = Action::Turns {
                affected,
                outputs,
                is_used_up,
            };
            return Ok((!input.next.is_empty()).then(|| self.verdict(action, input)));
        }
        if let Some(generation) = wrecked_at {
            // A block that a glider hits is not a part that failed, and a forecast says what is
            // left.
            let is_failure =
                has_streams || input.map_or(Ok(false), |input| self.has_ports_for(input))?;
            return Ok(is_failure.then(|| Action::IsWrecked { generation }.into()));
        }
        if input.is_none() && self.is_idle() {
            return Ok(Some(Action::IsIdle.into()));
        }
        Ok(input.and_then(|input| self.judge_stopped_ships(input)))
    }

    /// Returns the verdict on a part that survives, and at which the ships of `input` go no
    /// further.
    fn judge_stopped_ships(&self, input: &Path) -> Option<Verdict> {
        let affected = self.affected(input);
        match input.end {
            PathEnd::Eaten => Some(self.verdict(Action::Eats(affected), input)),
            PathEnd::Crashes { generation } => Some(
                Action::Obstructs {
                    affected,
                    generation,
                }
                .into(),
            ),
            _ => None,
        }
    }

    /// Returns the verdict on a gun: what becomes of the ships that it fires.
    fn judge_gun(&self) -> Result<Option<Verdict>> {
        let own = self.piece.own_paths(self.paths);
        if let Some(generation) = self.generation_of_wreck()? {
            return Ok(Some(Action::IsWrecked { generation }.into()));
        }
        if let Some(generation) = earliest_crash(own.iter().copied()) {
            return Ok(Some(Action::Crashes { generation }.into()));
        }
        let streams = own
            .iter()
            .copied()
            .filter(|path| self.paths.is_lasting_stream(path))
            .collect_vec();
        let Some(&path) = streams.iter().min_by_key(|path| path.is_open()) else {
            return Ok(None);
        };
        let outputs = self.outputs(path);
        let action = match path.end {
            PathEnd::Eaten if self.ends_other_stream(path) => Action::Cancels {
                do_some_pass: self.is_passed_by_others(path),
            },
            PathEnd::Eaten if self.ends_at_old_cells(path) => Action::IsEaten { is_stream: true },
            PathEnd::Eaten => Action::Vanishes,
            PathEnd::Cancels => Action::Cancels {
                do_some_pass: self.do_some_pass(path),
            },
            PathEnd::Turns if !outputs.is_empty() => Action::IsTurned {
                is_stream: true,
                outputs,
                uses_up_part: path.uses_up_part,
            },
            PathEnd::Merges if !outputs.is_empty() => Action::Merges(outputs),
            PathEnd::Escapes if self.crosses_a_stream(path) => Action::Crosses,
            PathEnd::Escapes => Action::Fires {
                outputs: streams.iter().map(|path| self.output(path)).collect(),
                period: path.stream_period(),
            },
            _ => return Ok(None),
        };
        Ok(Some(self.verdict(action, path)))
    }

    /// Returns the verdict on a ship, if it is eaten, turned or cancelled. Otherwise a forecast
    /// says what it leaves, since even a ship that flies on may have hit something with its sparks.
    fn judge_ship(&self) -> Option<Verdict> {
        let path = *self.piece.own_paths(self.paths).first()?;
        let outputs = self.outputs(path);
        let action = match path.end {
            PathEnd::Eaten => Action::IsEaten { is_stream: false },
            PathEnd::Turns if !outputs.is_empty() => Action::IsTurned {
                is_stream: false,
                outputs,
                uses_up_part: path.uses_up_part,
            },
            PathEnd::Cancels => {
                let is_hit =
                    |other: &&Path| other.is_stream && path.partner.as_ref() == Some(&other.lane);
                let other = self.fitter.paths.list.iter().find(is_hit)?;
                Action::KnocksOut {
                    noun: other.lane.kind.species.noun(),
                }
            }
            _ => return None,
        };
        Some(Verdict {
            horizon: None,
            ..self.verdict(action, path)
        })
    }

    /// Returns the verdict with this action, which is about the ships of `path`.
    fn verdict(&self, action: Action, path: &Path) -> Verdict {
        let downstream = self.paths.downstream_of(path);
        // A crash can change what happens to the ships behind it, which then have other paths.
        let is_onward = |other: &&Path| {
            downstream.iter().any(|onward| {
                onward.lane == other.lane && other.positions.end() >= onward.positions.start()
            })
        };
        let is_proved = !path.is_stream || self.paths.horizon.is_none();
        Verdict {
            action,
            later_crash: earliest_crash(self.paths.list.iter().filter(is_onward)),
            horizon: self.paths.horizon.filter(|_| !is_proved),
            stops_other_gun: false,
        }
    }

    /// True if the board's future is proved, and lacks a stream that a gun would have fired for
    /// ever without the piece.
    fn stops_other_gun(&self) -> bool {
        let before = &self.fitter.paths.list;
        let is_from_gun = |&index: &usize| !before.iter().any(|path| path.next.contains(&index));
        let goes_on = |old: &Path| {
            let is_same = |path: &Path| path.is_endless() && path.lane == old.lane;
            self.paths.list.iter().any(is_same)
        };
        let mut fired = before
            .iter()
            .positions(Path::is_endless)
            .filter(is_from_gun);
        self.paths.horizon.is_none() && fired.any(|index| !goes_on(&before[index]))
    }

    /// True if the piece makes another whole stream vanish where `own` does. The two then cancel,
    /// even though their ships do not hit each other in pairs.
    fn ends_other_stream(&self, own: &Path) -> bool {
        self.paths.list.iter().any(|other| {
            other.is_endless()
                && other.end == PathEnd::Eaten
                && other.lane != own.lane
                && other.last_cell().chebyshev_distance(own.last_cell()) <= SAME_REACTION
                && self.is_new_end(other)
                && !self.is_passed_by_others(other)
        })
    }

    /// True if `path` ends beside cells that were on the board without the piece, and that last.
    fn ends_at_old_cells(&self, path: &Path) -> bool {
        let near = Rect::cell(path.last_cell()).grown(NEAR_PIECE + path.lane.kind.size());
        let old = self.fitter.board.cells.inside(near);
        let last = self.recording.sample_at(self.recording.end());
        !old.intersection(&last.cells).is_empty()
    }

    /// True if `path` ends at the part, and did not end there in that way without the part.
    fn ends_at_part(&self, path: &Path) -> bool {
        let near = self.piece.area().grown(NEAR_PIECE + path.lane.kind.size());
        near.contains(path.last_cell()) && self.is_new_end(path)
    }

    /// True if `path` has an end that it did not have without the piece.
    fn is_new_end(&self, path: &Path) -> bool {
        let ends_alike = |old: &Path| {
            (&old.lane, old.end, old.positions.end())
                == (&path.lane, path.end, path.positions.end())
        };
        !path.is_open() && !self.fitter.paths.list.iter().any(ends_alike)
    }

    /// True if the board's whole future is known, and nothing but the part is ever near the part.
    fn is_idle(&self) -> bool {
        let near = self.piece.area().grown(2 * NEAR_PIECE);
        let is_alone = |board: &Board| {
            let elapsed = Coord::from(board.generation) - self.recording.start();
            board.cells.inside(near) == *self.piece.cells_after(elapsed)
        };
        let ends_near =
            |path: &Path| !path.is_open() && near.grown(NEAR_PIECE).contains(path.last_cell());
        self.paths.horizon.is_none()
            && self.recording.samples.iter().all(is_alone)
            && !self.paths.list.iter().any(ends_near)
    }

    /// Returns the ships of a path that ends at the part, as a verdict names them.
    fn affected(&self, input: &Path) -> ShipsAffected {
        let amount = if !input.is_stream {
            Amount::Ships(input.ships().count())
        } else if self.is_passed_by_others(input) {
            Amount::PartOfStream
        } else {
            Amount::Stream
        };
        ShipsAffected {
            noun: input.lane.kind.species.noun(),
            amount,
        }
    }

    /// True if some ships of the stream on the lane of `path` fly past the place where it ends.
    fn is_passed_by_others(&self, path: &Path) -> bool {
        let end = *path.positions.end();
        let passes = |other: &Path| {
            *other.positions.start() < end && (other.is_open() || *other.positions.end() > end)
        };
        let streams = self
            .paths
            .list
            .iter()
            .filter(|other| self.paths.is_lasting_stream(other) && other.lane == path.lane);
        streams.into_iter().any(passes)
    }

    /// True if ships of either stream fly past the place where `path` cancels with another.
    fn do_some_pass(&self, path: &Path) -> bool {
        let is_partner = |other: &&Path| other.partner.as_ref() == Some(&path.lane);
        let mut both = self.paths.list.iter().filter(is_partner).chain([path]);
        both.any(|either| self.is_passed_by_others(either))
    }

    /// True if the lane of another stream crosses `path` at a place that both streams reach.
    fn crosses_a_stream(&self, path: &Path) -> bool {
        let reaches = |path: &Path, other: &Path| {
            let crossing = path.lane.crossing(&other.lane);
            crossing.is_some_and(|at| {
                at >= *path.positions.start() && (path.is_open() || at <= *path.positions.end())
            })
        };
        let own = self.piece.own_paths(self.paths);
        let is_foreign =
            |other: &&Path| other.is_stream && own.iter().all(|own| own.lane != other.lane);
        let mut others = self.paths.list.iter().filter(is_foreign);
        others.any(|other| reaches(path, other) && reaches(other, path))
    }

    /// Returns the ships of `path` as the output of a gun or a reaction.
    fn output(&self, path: &Path) -> Output {
        let projection = Projection::for_rule(&self.fitter.board.rule);
        Output {
            noun: path.lane.kind.species.noun(),
            heading: path.lane.kind.velocity().heading_in(projection),
        }
    }

    /// Returns the ships that come out at the end of `path`.
    fn outputs(&self, path: &Path) -> Vec<Output> {
        path.next
            .iter()
            .map(|&next| self.output(&self.paths.list[next]))
            .sorted_by_key(|output| output.heading)
            .collect()
    }

    /// True if `input` is the path of one ship, and nothing is left where the part was.
    fn is_used_up_by(&self, input: &Path) -> bool {
        let is_gone = |sample: &Board| sample.cells.inside(self.piece.area()).is_empty();
        input.uses_up_part
            && input.ships().count() == 1
            && self.recording.samples.iter().any(is_gone)
    }

    /// True if the part can eat or turn ships like those of `path` again and again, on some lane.
    fn has_ports_for(&self, path: &Path) -> Result<bool> {
        let Fitter { piece, ports, .. } = self.fitter;
        let ports = ports
            .get(piece, &path.lane.kind, self.control)?
            .unwrap_or_default();
        Ok(ports.iter().any(|port| !port.is_used_up))
    }

    /// Returns the cells of the part or the gun that `board` lacks.
    fn missing_cells(&self, board: &Board) -> Cells {
        let elapsed = Coord::from(board.generation) - self.recording.start();
        self.piece.cells_after(elapsed).without(&board.cells)
    }

    /// Returns the generation from which the part or the gun is never whole again, or `None` if it
    /// survives as far as the board was run.
    fn generation_of_wreck(&self) -> Result<Option<u64>> {
        let recording = self.recording;
        let is_whole = |board: &&Board| self.missing_cells(board).is_empty();
        let sample = recording
            .samples
            .iter()
            .rfind(is_whole)
            .unwrap_or(&recording.samples[0]);
        let safe_from = recording
            .cycle_start
            .unwrap_or(recording.end() - RECOVERY_TIME);
        let mut last_whole = Coord::from(sample.generation);
        let area = self.piece.area();
        for board in recording.replay(area, last_whole, self.control) {
            let board = board?;
            let generation = Coord::from(board.generation);
            if last_whole >= safe_from || generation > last_whole + RECOVERY_TIME {
                break;
            } else if is_whole(&&board) {
                last_whole = generation;
            }
        }
        if last_whole >= safe_from {
            return Ok(None);
        }
        Ok((!self.is_always_busy()?).then_some(last_whole as u64 + 1))
    }

    /// True if the part is at work in the board's cycle, although it is never whole because each
    /// ship arrives before the last has left. Every cell of it then comes back at some time.
    fn is_always_busy(&self) -> Result<bool> {
        let is_fed = |path: &Path| path.is_endless() && self.ends_at_part(path);
        let start = self.recording.cycle_start;
        let Some(start) = start.filter(|_| self.paths.list.iter().any(is_fed)) else {
            return Ok(false);
        };
        let mut never_seen = self.piece.envelope();
        for board in self
            .recording
            .replay(self.piece.area(), start, self.control)
        {
            never_seen = never_seen.without(&board?.cells);
        }
        Ok(never_seen.is_empty())
    }
}

/// Returns the generation of the first crash at the end of any of these paths.
fn earliest_crash<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<u64> {
    let crash = |path: &Path| match path.end {
        PathEnd::Crashes { generation } => Some(generation),
        _ => None,
    };
    paths.into_iter().filter_map(crash).min()
}

impl From<Action> for Verdict {
    /// Makes the verdict for an action after which there is no more to say.
    fn from(action: Action) -> Self {
        Self {
            action,
            later_crash: None,
            horizon: None,
            stops_other_gun: false,
        }
    }
}
