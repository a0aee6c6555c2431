//! A board with what people have written about it.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::text::{excerpt, grouped, printable};

/// Holds no control characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
}

impl Notes {
    const MAX_COMMENTS: usize = 5000;
    const MAX_LINE: usize = 2000;

    pub fn named(name: &str) -> Self {
        Self {
            name: Self::line(name),
            ..Self::default()
        }
    }

    pub fn line(text: &str) -> String {
        printable(&excerpt(text.trim(), Self::MAX_LINE))
    }

    /// The same notes, held to the rules that notes from a pattern file are held to.
    pub fn made_harmless(&self) -> Self {
        let mut notes = Self::named(&self.name);
        notes.author = Self::line(&self.author);
        for comment in &self.comments {
            notes.comment(comment);
        }
        notes
    }

    pub fn comment(&mut self, text: &str) {
        if self.comments.len() < Self::MAX_COMMENTS {
            self.comments.push(Self::line(text));
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub board: Board,
    pub notes: Notes,
    /// What was assumed or dropped on the way in.
    pub warnings: Vec<String>,
}

impl Pattern {
    /// Takes its file's name, unless it has one of its own.
    pub fn named_after(mut self, file: &std::path::Path) -> Self {
        if self.notes.name.is_empty() {
            self.notes.name = Notes::line(&file.file_name().unwrap_or_default().to_string_lossy());
        }
        self
    }

    /// `board` may reach past its own edge; such cells are dropped, with a warning.
    pub fn new(board: &Board, notes: Notes) -> Self {
        let lost = board.cut_off_by(board.rule);
        let warning = match lost {
            0 => None,
            1 => Some("1 cell lies outside the board and was dropped".to_owned()),
            _ => Some(format!(
                "{} cells lie outside the board and were dropped",
                grouped(lost)
            )),
        };
        Self {
            board: board.with_rule(board.rule),
            notes,
            warnings: warning.into_iter().collect(),
        }
    }
}
