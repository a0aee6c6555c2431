//! One kind of part or object, as the census of the Discover tab and the card of a finished game
//! show it.

use bevy_egui::egui::Response;

use crate::app::common::{Notice, Thumbnail};
use crate::app::editing::TextCopied;
use crate::app::explore::HighlightTarget;
use crate::app::ui::kit::ThumbnailCache;
use crate::app::ui::requests::Requests;
use crate::app::ui::words;
use crate::life::analysis::{Census, PartTally, Tally};

/// The label of a button that copies an apgcode.
pub const COPY_CODE: &str = "Copy apgcode";

/// The copies of one part or one object on the board.
#[derive(Clone, Copy)]
pub enum CensusEntry<'a> {
    /// A part, such as the Snark.
    Part(&'a PartTally),
    /// A still life, an oscillator or a spaceship.
    Object(&'a Tally),
}

impl<'a> CensusEntry<'a> {
    /// Yields the entries for these parts, and then those for these objects.
    pub fn list(parts: &'a [PartTally], objects: &'a Census) -> impl Iterator<Item = Self> {
        let objects = objects.0.iter().map(Self::Object);
        parts.iter().map(Self::Part).chain(objects)
    }

    /// Returns the name, or a description if there is no name.
    pub fn title(self) -> String {
        match self {
            Self::Part(tally) => tally.part.noun(),
            Self::Object(tally) => tally.species.title(),
        }
    }

    /// Returns the number of copies.
    pub fn count(self) -> u64 {
        match self {
            Self::Part(tally) => tally.areas.len() as u64,
            Self::Object(tally) => tally.count,
        }
    }

    /// Returns a few words on what the part is for, or on what the object does.
    pub fn behaviour(self) -> String {
        match self {
            Self::Part(tally) => words::purpose(&tally.part),
            Self::Object(tally) => words::behaviour(tally.species.orbit.velocity()),
        }
    }

    /// Returns the target that highlights the copies on the board.
    pub fn target(self) -> HighlightTarget {
        match self {
            Self::Part(tally) => HighlightTarget::Part(tally.part.noun()),
            Self::Object(tally) => HighlightTarget::Object(tally.species.apgcode.clone()),
        }
    }

    /// Returns the picture of one copy.
    pub fn picture(self, thumbnails: &mut ThumbnailCache) -> &Thumbnail {
        match self {
            Self::Part(PartTally { part, .. }) => {
                // Two of the player's parts may have the same name.
                let key = format!("{} at {:p}", part.name, *part);
                thumbnails.get(&key, || part.cells())
            }
            Self::Object(Tally { species, .. }) => {
                thumbnails.get(&species.apgcode, || species.orbit.cells())
            }
        }
    }

    /// Returns the apgcode of an object that has no name, since only that can identify it.
    pub fn code_to_copy(self) -> Option<&'a str> {
        match self {
            Self::Object(Tally { species, .. }) if species.name.is_none() => Some(&species.apgcode),
            _ => None,
        }
    }
}

/// Gives a button that copies an apgcode its tooltip, and copies `code` if it was clicked.
pub fn copy_code_on_click(button: Response, code: &str, requests: &mut Requests) {
    let tooltip = "Copy the code by which catalogues know it (apgcode)";
    if button.on_hover_text(tooltip).clicked() {
        requests.send(TextCopied(code.to_owned()));
        requests.send(Notice::info("Copied the apgcode"));
    }
}
