//! `lifeboard search`: runs random soups, and counts the objects in their ash.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;

use crate::cli::interrupt::stop_on_interrupt;
use crate::cli::options::rule_folders;
use crate::cli::output::json::TallyJson;
use crate::cli::output::{Output, progress_bar, warn, with_ticker, write_table};
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::rule::Rule;
use crate::life::search::{
    Haul, HaulEntry, SearchPlan, SetAsideSoup, SoupSearch, SoupSeries, SoupSymmetry,
};
use crate::life::text::{parse_count, pluralise, printable, with_commas};

/// The time between two drawings of the search's progress line.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// The most soups that a search's final report lists as set aside, which means that they could not
/// be counted. The limit keeps memory bounded.
const MAX_LISTED_SOUPS: usize = 10_000;

/// The arguments of `search`.
#[derive(Args)]
pub struct SearchOptions {
    /// Any text. The same seed gives the same soups, here and on Catagolue [default: a new one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// How many soups to run, as in 50,000 or 1e6 [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: Option<u64>,
    /// C1, D2_+2, D2_+1, C2_4, C2_2, C2_1, C4_4, C4_1, D8_4 or D8_1, as on Catagolue; or mirror,
    /// two-fold, four-fold or eight-fold
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: SoupSymmetry,
    /// Any two-state rule that has a census
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// Accepted as it is wherever --rule is, though no rule table has a census
    #[arg(long, value_name = "DIR", hide = true)]
    rules: Vec<PathBuf>,
    /// Results are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give the result as JSON
    #[arg(long)]
    json: bool,
}

impl SearchOptions {
    /// Searches until the soups run out or the user interrupts, and then reports.
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let search = Arc::new(SoupSearch::new(self.plan()?, EngineConfig::default())?);
        if self.seed.is_none() {
            warn("seed", &search.plan().series.seed);
        }
        let for_handler = search.clone();
        stop_on_interrupt(move || for_handler.stop());

        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or(cores, usize::from);
        let mut set_aside = Vec::new();
        let outcome = run_with_progress(&search, threads, &mut set_aside);
        // If the search stopped with an error, what it had found is still reported.
        let write = if self.json { write_json } else { write_text };
        let reported = search.with_haul(|haul| write(search.plan(), haul, &set_aside, out));
        outcome.and(reported)
    }

    /// Builds the [`SearchPlan`] from the arguments of `search`: which soups to run, how many, and
    /// under which rule. A random seed is drawn if none was given.
    fn plan(&self) -> Result<SearchPlan> {
        let folders = rule_folders(&self.rules)?;
        let mut series = SoupSeries::random(self.symmetry, &mut rand::rng());
        if let Some(seed) = &self.seed {
            series.seed.clone_from(seed);
        }
        Ok(SearchPlan {
            series,
            rule: Rule::parse_with(&self.rule, folders.sources())?,
            soups: self.soups.unwrap_or(u64::MAX),
            measures_lifespans: false,
        })
    }
}

/// Runs the soup search, shows its progress on a terminal, and collects in `listed` the soups that
/// it sets aside because they cannot be counted.
fn run_with_progress(
    search: &SoupSearch,
    threads: usize,
    listed: &mut Vec<SetAsideSoup>,
) -> Result<()> {
    let line = progress_bar("{wide_msg}");
    let started = Instant::now();
    // The report lists the soups with the lowest numbers. Any others are printed as they come.
    let mut collect_set_aside = || {
        listed.extend(search.take_set_aside());
        listed.sort_by_key(|set_aside| set_aside.soup);
        for unlisted in listed.split_off(listed.len().min(MAX_LISTED_SOUPS)) {
            line.suspend(|| warn("set aside", describe_set_aside(unlisted)));
        }
    };
    let tick = || {
        collect_set_aside();
        let elapsed = started.elapsed();
        line.set_message(search.with_haul(|haul| progress_message(search.plan(), haul, elapsed)));
    };
    let outcome = with_ticker(PROGRESS_INTERVAL, tick, || {
        search.run(threads, &Control::default())
    });
    collect_set_aside();
    outcome
}

/// Returns a line with the number of a soup that could not be counted, and the reason.
fn describe_set_aside(set_aside: SetAsideSoup) -> String {
    format!("soup {} {}", set_aside.soup, set_aside.reason)
}

/// Returns the search's progress line: the soups done, their rate, and the kinds of object found.
fn progress_message(plan: &SearchPlan, haul: &Haul, elapsed: Duration) -> String {
    let done = with_commas(haul.soups);
    let goal = match plan.soups {
        u64::MAX => String::new(),
        soups => format!(" of {}", with_commas(soups)),
    };
    let pace = with_commas((haul.soups as f64 / elapsed.as_secs_f64()) as u64);
    let kinds = pluralise(haul.distinct_objects() as u128, "kind");
    format!("{done}{goal} soups, {pace} a second, {kinds} of object (Ctrl+C stops and reports)")
}

/// The JSON that `search` prints when it ends.
#[derive(Serialize)]
struct SearchJson<'a> {
    seed: &'a str,
    symmetry: &'static str,
    rule: String,
    soups: u64,
    objects: Vec<HaulEntryJson<'a>>,
    soups_set_aside: u64,
    set_aside: Vec<SetAsideJson>,
}

/// The JSON for one kind of object that a search found, with some of the soups that made it.
#[derive(Serialize)]
struct HaulEntryJson<'a> {
    #[serde(flatten)]
    tally: TallyJson<'a>,
    soups: u64,
    samples: &'a [u64],
}

/// The JSON for a soup that a search could not count, with the reason.
#[derive(Serialize)]
struct SetAsideJson {
    soup: u64,
    reason: &'static str,
}

/// Writes the results of a search as JSON, with the set-aside soups that are `listed`.
fn write_json(
    plan: &SearchPlan,
    haul: &Haul,
    listed: &[SetAsideSoup],
    out: &mut Output,
) -> Result<()> {
    let objects = haul.entries().into_iter().map(|entry| HaulEntryJson {
        tally: TallyJson::from(&entry.tally),
        soups: entry.soups,
        samples: &entry.samples,
    });
    let set_aside_json = |set_aside: &SetAsideSoup| SetAsideJson {
        soup: set_aside.soup,
        reason: set_aside.reason.keyword(),
    };
    out.json(&SearchJson {
        seed: &plan.series.seed,
        symmetry: plan.series.symmetry.name,
        rule: plan.rule.to_string(),
        soups: haul.soups,
        objects: objects.collect(),
        soups_set_aside: haul.set_aside,
        set_aside: listed.iter().map(set_aside_json).collect(),
    })
}

/// Writes the results of a search as tables, with the set-aside soups that are `listed`.
fn write_text(
    plan: &SearchPlan,
    haul: &Haul,
    listed: &[SetAsideSoup],
    out: &mut Output,
) -> Result<()> {
    let rows = [
        ("Seed", printable(&plan.series.seed)),
        ("Symmetry", plan.series.symmetry.name.to_owned()),
        ("Rule", plan.rule.to_string()),
        ("Soups", with_commas(haul.soups)),
    ];
    write_table(&rows, out)?;
    let [count, name, soup] = ["Count", "Name", "First soup"];
    writeln!(out, "\n{count:>13}  {name:30}  {soup:>10}  Code")?;
    for HaulEntry { tally, samples, .. } in haul.entries() {
        let count = with_commas(tally.count);
        let name = tally.species.title();
        let code = &tally.species.apgcode;
        writeln!(out, "{count:>13}  {name:30}  {:>10}  {code}", samples[0])?;
    }
    if haul.set_aside > 0 {
        let soups = pluralise(haul.set_aside.into(), "soup");
        writeln!(out, "\nSet aside, and not counted above: {soups}")?;
    }
    for &set_aside in listed {
        writeln!(out, "  {}", describe_set_aside(set_aside))?;
    }
    Ok(())
}
