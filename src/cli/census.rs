//! `lifeboard census`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::json::{EndingJson, TallyJson};
use super::play::Cap;
use super::source::{Resources, Source};
use super::terminal::{Output, warn, with_progress};
use crate::life::analysis::{Census, Ending, Fate, IDENTIFY_LIMIT, Survey};
use crate::life::board::Board;
use crate::life::engine::{EngineConfig, Simulation};
use crate::life::error::Result;
use crate::life::text::{counted, grouped, parse_count};

/// The arguments of `census`.
#[derive(Args)]
pub struct CensusOptions {
    #[command(flatten)]
    source: Source,
    /// Count what is there after this many generations, if it has not ended by then
    /// [default: 131,072, giving up on a pattern that explodes]
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    generations: Option<u64>,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl CensusOptions {
    /// Plays the pattern to its end, and reports the objects that are left.
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let start = self.source.load(&self.resources)?.board;
        let config = self.resources.engine_config(&start)?;
        let mut simulation = Simulation::new(start, config);
        let cap = Cap::new(self.generations, IDENTIFY_LIMIT);
        let ending = with_progress("Running", |control| {
            cap.play(&mut simulation, control, Survey::check_size)
        })?;
        let remains = Remains::of(&simulation.board(), ending, config)?;
        if remains.ending.is_none() {
            let generation = grouped(remains.generation);
            let text = format!("no ending by generation {generation}; this is what was there then");
            warn("warning", text);
        }
        if self.json {
            remains.write_json(out)
        } else {
            remains.write_text(out)
        }
    }
}

/// What was on the board when the run stopped.
struct Remains {
    census: Census,
    unidentified_cells: u128,
    generation: u64,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct CensusJson<'a> {
    objects: Vec<TallyJson<'a>>,
    generation: u64,
    end: Option<EndingJson>,
    unidentified_cells: u128,
}

impl Remains {
    fn of(board: &Board, ending: Option<Ending>, config: EngineConfig) -> Result<Self> {
        // The proof that a board has settled has counted its objects already.
        if let Some(Fate::Settled(census)) = ending.as_ref().map(|ending| &ending.fate) {
            return Ok(Self {
                census: census.clone(),
                unidentified_cells: 0,
                generation: board.generation,
                ending,
            });
        }
        let horizon = Survey::horizon_for(ending.as_ref());
        let survey = with_progress("Counting", |control| {
            Survey::of(board, horizon, config, control)
        })?;
        Ok(Self {
            census: Census::of(&survey.objects),
            unidentified_cells: survey.active.population(),
            generation: board.generation,
            ending,
        })
    }

    fn write_json(&self, out: &mut Output) -> Result<()> {
        out.json(&CensusJson {
            objects: TallyJson::all(&self.census),
            generation: self.generation,
            end: self.ending.as_ref().map(EndingJson::from),
            unidentified_cells: self.unidentified_cells,
        })
    }

    fn write_text(&self, out: &mut Output) -> Result<()> {
        if let Some(ending) = &self.ending {
            writeln!(out, "{}", ending.headline())?;
        }
        for tally in &self.census.0 {
            let count = grouped(tally.count);
            let name = tally.species.name.unwrap_or("-");
            writeln!(out, "{count:>9}  {name:26}  {}", tally.species.apgcode)?;
        }
        if self.unidentified_cells > 0 {
            let cells = counted(self.unidentified_cells, "cell");
            writeln!(out, "and {cells} in no object")?;
        }
        Ok(())
    }
}
