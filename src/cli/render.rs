//! `lifeboard render`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::interrupt::save_or_clear_up;
use super::source::{Resources, Source};
use super::terminal::{Output, with_progress};
use crate::life::analysis::advance_reporting;
use crate::life::engine::Simulation;
use crate::life::error::Result;
use crate::life::picture::{Export, Theme};
use crate::life::text::{counted, parse_count, printable};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The steps to take before the first frame
    #[arg(short, long, value_name = "N", value_parser = parse_count, default_value_t = 0)]
    generations: u64,
    /// The frames of a GIF [default: one period, or 100 if it does not repeat]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    frames: Option<u64>,
    /// The side of a cell [default: what makes about 800 in all]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    cell_size: Option<u32>,
    /// The colours
    #[arg(long, value_enum, default_value = "dark")]
    theme: Theme,
    /// A .png or .gif file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    resources: Resources,
}

impl Options {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        Export::is_animated(&self.output)?;
        let board = self.source.load(&self.resources)?.board;
        let limits = self.resources.limits(&board)?;
        let board = with_progress("Running", |control| {
            let mut simulation = Simulation::new(board, limits);
            advance_reporting(&mut simulation, self.generations, control)
                .map(|()| simulation.board())
        })?;
        let export = Export {
            frames: self.frames,
            cell_pixels: self.cell_size,
            theme: self.theme,
            ..Export::default()
        };
        let picture = with_progress("Drawing", |control| {
            save_or_clear_up(&self.output, control, || {
                export.write(&self.output, &board, limits, control)
            })
        })?;
        let (name, frames) = (
            printable(&self.output.to_string_lossy()),
            counted(picture.frames.into(), "frame"),
        );
        Ok(writeln!(
            out,
            "{name}: {} x {} pixels, {frames}",
            picture.width, picture.height
        )?)
    }
}
