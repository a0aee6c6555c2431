//! `lifeboard patterns`.

use std::io::Write;

use clap::Args;
use serde::Serialize;

use super::terminal::Output;
use crate::life::error::Result;
use crate::life::library::GROUPS;

#[derive(Args)]
pub struct Options {
    /// Give the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    group: &'static str,
    description: &'static str,
    summary: &'static str,
}

impl Options {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        if self.json {
            let rows = GROUPS.iter().flat_map(|group| {
                group.entries.iter().map(|entry| Row {
                    name: entry.name,
                    group: group.name,
                    description: entry.sentence,
                    summary: entry.claim,
                })
            });
            return out.json(&rows.collect::<Vec<_>>());
        }
        for group in GROUPS.iter() {
            writeln!(out, "{}. {}", group.name, group.about)?;
            group
                .entries
                .iter()
                .try_for_each(|entry| writeln!(out, "  {:32}{}", entry.name, entry.claim))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
