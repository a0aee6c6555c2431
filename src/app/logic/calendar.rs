//! The date, which decides the daily puzzle.

use bevy::prelude::Resource;
use jiff::ZonedDateTime;
use jiff::civil::Date;

/// The source of today's date. A test sets a date of its own here.
#[derive(Resource, Default)]
pub struct Calendar(pub Option<Date>);

impl Calendar {
    /// Returns today's date in the player's time zone.
    pub fn today(&self) -> Date {
        self.0.unwrap_or_else(|| ZonedDateTime::now().date())
    }
}
