//! `lifeboard census`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::play::Cap;
use super::run::End;
use super::source::{Resources, Source};
use super::terminal::{Output, warn, with_progress};
use crate::life::analysis::{Census, Ending, Fate, IDENTIFY_LIMIT, Survey};
use crate::life::engine::Simulation;
use crate::life::error::Result;
use crate::life::text::{counted, grouped, parse_count};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Count what is there after this many generations, if it has not ended by then [default: 131,072, giving up on a pattern that explodes]
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Report<'a> {
    objects: Vec<Row<'a>>,
    generation: u64,
    end: Option<End>,
    unidentified_cells: u128,
}

#[derive(Serialize)]
pub struct Row<'a> {
    apgcode: &'a str,
    name: Option<&'a str>,
    count: u64,
}

impl<'a> Row<'a> {
    pub fn all(census: &'a Census) -> Vec<Self> {
        census
            .0
            .iter()
            .map(|tally| Self {
                apgcode: &tally.species.apgcode,
                name: tally.species.name,
                count: tally.count,
            })
            .collect()
    }
}

impl Options {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let board = self.source.load(&self.resources)?.board;
        let limits = self.resources.limits(&board)?;
        let mut simulation = Simulation::new(board, limits);
        let ending = with_progress("Running", |control| {
            Cap::new(self.generations, IDENTIFY_LIMIT).play(
                &mut simulation,
                control,
                Survey::check_size,
            )
        })?;
        let (census, unidentified_cells) = match &ending {
            Some(Ending {
                fate: Fate::Settled(census),
                ..
            }) => (census.clone(), 0),
            _ => {
                let horizon = Survey::horizon_for(ending.as_ref());
                let survey = with_progress("Counting", |control| {
                    Survey::of(&simulation.board(), horizon, limits, control)
                })?;
                (Census::of(&survey.objects), survey.active.population())
            }
        };
        let generation = simulation.generation();
        if ending.is_none() {
            warn(
                "warning",
                format!(
                    "no ending by generation {}; this is what was there then",
                    grouped(generation)
                ),
            );
        }
        if self.json {
            return out.json(&Report {
                objects: Row::all(&census),
                generation,
                end: ending.as_ref().map(End::new),
                unidentified_cells,
            });
        }
        ending
            .iter()
            .try_for_each(|ending| writeln!(out, "{}", ending.headline()))?;
        for row in Row::all(&census) {
            writeln!(
                out,
                "{:>9}  {:26}  {}",
                grouped(row.count),
                row.name.unwrap_or("-"),
                row.apgcode
            )?;
        }
        if unidentified_cells > 0 {
            writeln!(
                out,
                "and {} in no object",
                counted(unidentified_cells, "cell")
            )?;
        }
        Ok(())
    }
}
