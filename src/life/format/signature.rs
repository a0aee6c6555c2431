//! The first lines by which some formats announce themselves.

use super::lines::Line;

/// The first line of a format that has one of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signature {
    /// `[M2]`.
    Macrocell,
    /// `#Life 1.05`, or an earlier version such as `#Life 1.03`.
    Life105,
    /// `#Life 1.06`.
    Life106,
    /// `#MCell`.
    Mcell,
}

impl Signature {
    /// How each signature starts, in lower case and without spaces. The first match counts.
    const SPELLINGS: [(&str, Self); 4] = [
        ("[m2]", Self::Macrocell),
        ("#life1.06", Self::Life106),
        ("#life1.0", Self::Life105),
        ("#mcell", Self::Mcell),
    ];

    /// The signature that the line starts with, if any.
    pub fn on(line: Line) -> Option<Self> {
        // Readers ask this of every line of cells, which must be quick to rule out.
        if !line.text.starts_with(['#', '[']) {
            return None;
        }
        for (spelling, signature) in Self::SPELLINGS {
            let signs = line.text.chars().filter(|sign| !sign.is_whitespace());
            let start = signs.take(spelling.len());
            if start
                .map(|sign| sign.to_ascii_lowercase())
                .eq(spelling.chars())
            {
                return Some(signature);
            }
        }
        None
    }

    /// Whether the signature's own line has more of the file on it.
    pub fn has_lost_line_ends(self, line: Line) -> bool {
        let later_words = line.text.split_whitespace().skip(2);
        let mut numbers = later_words.filter(|word| word.parse::<i64>().is_ok());
        let has_list = match self {
            Self::Life106 => numbers.next().is_some(),
            // One or two numbers may be a date.
            Self::Life105 => numbers.nth(2).is_some(),
            Self::Macrocell | Self::Mcell => false,
        };
        has_list || line.text[1..].contains(['#', '$', '*'])
    }
}
