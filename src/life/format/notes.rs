//! Writing a pattern's notes as comment lines that no reader takes for anything else.

use std::io::Write;

use super::lines::strip_prefix_any_case;
use super::markup::is_invisible;
use crate::life::error::Result;
use crate::life::pattern::Notes;

/// How a format starts the lines of its notes.
pub struct NoteTags {
    name: &'static str,
    author: &'static str,
    comment: &'static str,
    /// The words that give a comment a meaning of its own when it starts with one.
    keywords: &'static [&'static str],
}

impl NoteTags {
    /// For RLE and macrocell files.
    pub const HASHED: Self = Self {
        name: "#N ",
        author: "#O ",
        comment: "#C ",
        keywords: &[],
    };

    /// For plaintext files.
    pub const PLAINTEXT: Self = Self {
        name: "!Name: ",
        author: "!Author: ",
        comment: "!",
        keywords: &["name:", "author:", "rule:"],
    };

    /// Writes a line for the name and the author, if there are any, and for each comment.
    pub fn write(&self, notes: &Notes, out: &mut dyn Write) -> Result<()> {
        if !notes.name.is_empty() {
            write_line(self.name, &notes.name, out)?;
        }
        if !notes.author.is_empty() {
            write_line(self.author, &notes.author, out)?;
        }
        for comment in &notes.comments {
            let visible = comment.replace(is_invisible, "");
            let starts_with =
                |keyword: &&str| strip_prefix_any_case(visible.trim(), keyword).is_some();
            if self.keywords.iter().any(starts_with) {
                // Behind a second tag, the keyword is only a word.
                write!(out, "{}", self.comment)?;
            }
            write_line(self.comment, comment, out)?;
        }
        Ok(())
    }
}

/// A reader ends a line at HTML's `<br>`, so a space goes into any that the text has.
fn write_line(tag: &str, text: &str, out: &mut dyn Write) -> Result<()> {
    write!(out, "{tag}")?;
    let visible = text.replace(is_invisible, "");
    for (index, piece) in visible.split_inclusive('<').enumerate() {
        if index > 0 && strip_prefix_any_case(piece, "br").is_some() {
            write!(out, " ")?;
        }
        write!(out, "{piece}")?;
    }
    Ok(writeln!(out)?)
}
