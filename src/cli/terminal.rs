//! Standard output, standard error and the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::life::control::Control;
use crate::life::error::Result;
use crate::life::text::grouped;

/// Standard output, for which a reader that has left is no error.
pub struct Output {
    out: BufWriter<Stdout>,
    is_closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout()),
            is_closed: false,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.out.get_ref().is_terminal()
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut *self, value).map_err(io::Error::from)?;
        Ok(writeln!(self)?)
    }

    /// Labels and values in two columns.
    pub fn table(&mut self, rows: &[(&str, String)]) -> Result<()> {
        let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        Ok(rows
            .iter()
            .try_for_each(|(label, value)| writeln!(self, "{label:width$}  {value}"))?)
    }

    pub fn finish(&mut self, outcome: Result<()>) -> Result<()> {
        let flushed = self.flush();
        if self.is_closed {
            Ok(())
        } else {
            outcome.and(Ok(flushed?))
        }
    }

    fn noting_closure<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|error| self.is_closed |= error.kind() == ErrorKind::BrokenPipe)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.out.write(bytes);
        self.noting_closure(outcome)
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.out.flush();
        self.noting_closure(outcome)
    }
}

pub fn warn(label: &str, message: impl Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

fn progress_message(label: &str, control: &Control) -> String {
    let Some(milestone) = control.milestone() else {
        return label.to_owned();
    };
    let generation = grouped(milestone.generation);
    let population = grouped(milestone.population);
    format!("Generation {generation}, population {population}")
}

/// Shows a bar on a terminal once the work has taken a moment.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    let control = &Control::default();
    if !io::stderr().is_terminal() {
        return work(control);
    }
    let (working, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working = |millis| {
                finished.recv_timeout(Duration::from_millis(millis))
                    == Err(RecvTimeoutError::Timeout)
            };
            if !still_working(400) {
                return;
            }
            let style = ProgressStyle::with_template(
                "{msg} {wide_bar} {percent}% {elapsed} (Ctrl+C stops)",
            );
            let bar =
                ProgressBar::new(1000).with_style(style.unwrap_or(ProgressStyle::default_bar()));
            while still_working(100) {
                bar.set_message(progress_message(label, control));
                bar.set_position((control.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _until_done = working;
        work(control)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::analysis::advance_reporting;
    use crate::life::board::Board;
    use crate::life::engine::{EngineConfig, Simulation};
    use crate::life::testing::board;

    #[test]
    fn the_progress_line_shows_generation_and_population_once_a_board_runs() {
        let control = Control::default();
        assert_eq!(progress_message("Running", &control), "Running");

        let blinker = Board {
            generation: 5000,
            ..board("3o!")
        };
        let mut simulation = Simulation::new(blinker, EngineConfig::default());
        advance_reporting(&mut simulation, 1, &control).unwrap();
        assert_eq!(
            progress_message("Running", &control),
            "Generation 5,000, population 3"
        );
    }
}
