//! `lifeboard run`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::interrupt::save_or_clear_up;
use super::play::Cap;
use super::source::{Resources, Source};
use super::terminal::{Output, warn, with_progress};
use crate::life::analysis::{Ending, Fate, advance_reporting};
use crate::life::board::Board;
use crate::life::control::Control;
use crate::life::engine::Simulation;
use crate::life::error::{Error, Result};
use crate::life::format::{self, Format};
use crate::life::geometry::{Coord, Rect};
use crate::life::text::{counted, grouped, parse_count};

pub const DEFAULT_CAP: u64 = 1_000_000;
const MAX_PRINTED_SIDE: Coord = 4096;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The steps to take, as in 500, 1,000,000 or 2^40. Without it, play to the end, for at most 1,000,000
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Stop at the ending, with -g as the cap
    #[arg(long)]
    until_end: bool,
    /// Show each generation, with * for a live cell
    #[arg(long)]
    print: bool,
    /// Wait between the generations shown
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Save the last board as .rle, .cells, .lif, .mc, .rle.gz or .mc.gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Options {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        self.output.as_deref().map(Format::of).transpose()?;
        let pattern = self.source.load(&self.resources)?;
        let (limits, first) = (
            self.resources.limits(&pattern.board)?,
            pattern.board.generation,
        );
        let (cap, watched) = (
            Cap::new(self.generations, DEFAULT_CAP),
            self.until_end || self.generations.is_none(),
        );
        let mut simulation = Simulation::new(pattern.board, limits);
        let outcome = match (self.print, watched) {
            (true, _) => self.print_each(&mut simulation, cap, watched, out),
            (false, true) => with_progress("Running", |control| {
                cap.play(&mut simulation, control, |_| Ok(()))
            }),
            (false, false) => with_progress("Running", |control| {
                advance_reporting(&mut simulation, cap.generations, control)
            })
            .map(|()| None),
        };
        // After a limit, the last good board is still saved and reported.
        let board = simulation.board();
        drop(simulation);
        let saved = self.output.as_ref().map(|path| {
            with_progress("Saving", |control| {
                save_or_clear_up(path, control, || {
                    format::save(path, &board, &pattern.notes, control)
                })
            })
        });
        saved
            .iter()
            .flatten()
            .flatten()
            .for_each(|warning| warn("warning", warning));
        let ending = outcome.as_ref().ok().and_then(Option::as_ref);
        if self.json {
            out.json(&Report::new(&board, ending))?;
        } else {
            let none = (watched && outcome.is_ok()).then(|| {
                format!(
                    "none within {}",
                    counted((board.generation - first).into(), "generation")
                )
            });
            summarise(&board, ending.map(Ending::to_string).or(none), out)?;
        }
        saved.transpose()?;
        outcome.map(drop)
    }

    fn print_each(
        &self,
        simulation: &mut Simulation,
        limit: Cap,
        watched: bool,
        out: &mut Output,
    ) -> Result<Option<Ending>> {
        let (start, control) = (simulation.board(), &Control::default());
        let (mut ending, mut searched, mut frame) = (None::<Ending>, 0, None::<Rect>);
        let cap = limit.generations;
        for elapsed in 0..=cap {
            // A copy runs ahead, so that the last board shown is the ending's own.
            if watched
                && ending.is_none()
                && searched <= elapsed.saturating_mul(2)
                && (searched < cap || elapsed == 0)
            {
                searched = elapsed.saturating_mul(8).max(64).min(cap);
                let mut copy = Simulation::new(start.clone(), simulation.limits());
                ending = limit
                    .shortened_to(searched)
                    .play(&mut copy, control, |_| Ok(()))?;
            }
            simulation.advance(elapsed.min(1), control)?;
            let board = simulation.board();
            // The frame only grows, so that nothing jumps and a ship is seen to move.
            frame = frame
                .into_iter()
                .chain(board.cells.bounds())
                .reduce(Rect::union);
            self.show(
                &board,
                board.rule.topology.limit(frame.unwrap_or_default()),
                out,
            )?;
            if elapsed == cap
                || ending
                    .as_ref()
                    .is_some_and(|ending| board.generation >= ending.last_generation())
            {
                break;
            }
            std::thread::sleep(Duration::from_millis(self.delay.unwrap_or(0)));
        }
        Ok(ending)
    }

    fn show(&self, board: &Board, area: Rect, out: &mut Output) -> Result<()> {
        if area.longest_side() > MAX_PRINTED_SIDE {
            return Err(Error::TooLarge(format!(
                "the limit for --print is {} cells a side",
                grouped(MAX_PRINTED_SIDE)
            )));
        }
        if self.delay.is_some() && out.is_terminal() {
            write!(out, "\x1b[H\x1b[2J")?;
        }
        writeln!(
            out,
            "Generation {}, population {}",
            grouped(board.generation),
            grouped(board.cells.population())
        )?;
        Format::print(board, area, out)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }
}

fn summarise(board: &Board, ending: Option<String>, out: &mut Output) -> Result<()> {
    let bounds = board.cells.bounds().map(|bounds| {
        format!(
            "{} x {} from ({}, {})",
            grouped(bounds.width()),
            grouped(bounds.height()),
            bounds.left,
            bounds.top
        )
    });
    let mut rows = vec![
        ("Rule", board.rule.to_string()),
        ("Generation", grouped(board.generation)),
        ("Population", grouped(board.cells.population())),
    ];
    rows.extend(
        bounds
            .map(|bounds| ("Bounds", bounds))
            .into_iter()
            .chain(ending.map(|ending| ("Ending", ending))),
    );
    out.table(&rows)
}

#[derive(Serialize)]
struct Report {
    rule: String,
    generation: u64,
    population: u128,
    bounds: Option<Bounds>,
    end: Option<End>,
}

#[derive(Serialize)]
struct Bounds {
    x: Coord,
    y: Coord,
    width: Coord,
    height: Coord,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum End {
    Extinct {
        since: u64,
    },
    Stable {
        since: u64,
    },
    Periodic {
        since: u64,
        period: u64,
    },
    Moving {
        since: u64,
        period: u64,
        dx: Coord,
        dy: Coord,
    },
    Settled {
        since: u64,
    },
}

impl End {
    pub fn new(&Ending { ref fate, since }: &Ending) -> Self {
        match *fate {
            Fate::Extinct => Self::Extinct { since },
            Fate::Stable => Self::Stable { since },
            Fate::Periodic { period } => Self::Periodic { since, period },
            Fate::Moving(cycle) => Self::Moving {
                since,
                period: cycle.period,
                dx: cycle.shift.x,
                dy: cycle.shift.y,
            },
            Fate::Settled(_) => Self::Settled { since },
        }
    }
}

impl Report {
    fn new(board: &Board, ending: Option<&Ending>) -> Self {
        Self {
            rule: board.rule.to_string(),
            generation: board.generation,
            population: board.cells.population(),
            bounds: board.cells.bounds().map(|rect| Bounds {
                x: rect.left,
                y: rect.top,
                width: rect.width(),
                height: rect.height(),
            }),
            end: ending.map(End::new),
        }
    }
}
