//! Messages for the player.

use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use crate::life::error::Error;

const MAX_SHOWN: usize = 3;
const READING_TIME: Duration = Duration::from_secs(6);

#[derive(Debug)]
pub struct Notice {
    pub text: String,
    /// A problem has no end time, and stays until it is dismissed.
    pub until: Option<Instant>,
}

#[derive(Resource, Debug, Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: &str) {
        self.add(text, Some(Instant::now() + READING_TIME));
    }

    pub fn warn(&mut self, text: &str) {
        self.add(text, None);
    }

    pub fn fail(&mut self, error: &Error) {
        match error {
            Error::Cancelled => {}
            // A file's name keeps its case.
            Error::InFile { .. } => self.push(error.to_string(), None),
            _ => self.warn(&error.to_string()),
        }
    }

    fn add(&mut self, text: &str, until: Option<Instant>) {
        self.push(
            text.chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(text.chars().skip(1))
                .collect(),
            until,
        );
    }

    fn push(&mut self, text: String, until: Option<Instant>) {
        self.0
            .retain(|notice| notice.text != text && (notice.until.is_none() || until.is_none()));
        self.0.push(Notice { text, until });
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub fn expire(&mut self) {
        self.0
            .retain(|notice| notice.until.is_none_or(|until| until > Instant::now()));
    }
}
