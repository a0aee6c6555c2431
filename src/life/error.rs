//! Everything that can go wrong, worded for the player.

use std::path::Path;

use super::text::{grouped, printable};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error("the board needs more than the memory limit of {} MiB", grouped(.limit >> 20))]
    OutOfMemory { limit: usize },
    /// Holds the end of the sentence, which names the limit.
    #[error("too large: {0}")]
    TooLarge(String),
    #[error("rule \"{}\": {}", printable(.rule), printable(.cause))]
    Rule { rule: String, cause: String },
    #[error("{}", printable(.0))]
    Invalid(String),
    /// The system could not read or write, which says nothing about what the file holds.
    #[error("{}", printable(.0))]
    Io(String),
    /// A file that Lifeboard stored does not hold what it should. The text says what is wrong.
    #[error("it is damaged ({})", printable(.0))]
    Damaged(String),
    /// A stored file has a format that only a later release knows.
    #[error("it comes from a newer Lifeboard")]
    NewerFormat,
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Box<Error> },
    #[error("{}: {cause}", printable(.file))]
    InFile { file: String, cause: Box<Error> },
}

impl Error {
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(cause.into())
    }

    /// A stored file is at fault, for the reason given.
    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub fn beyond_coordinates() -> Self {
        Self::TooLarge("coordinates are limited to 2^62 either side of the origin".into())
    }

    pub fn beyond_generations() -> Self {
        Self::TooLarge("generations are limited to 2^62".into())
    }

    /// What went wrong, without the file and line at which it did.
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::AtLine { cause, .. } | Self::InFile { cause, .. } => cause.root_cause(),
            cause => cause,
        }
    }

    pub fn at_line(self, line: usize) -> Self {
        match self {
            Self::Cancelled | Self::AtLine { .. } => self,
            cause => Self::AtLine {
                line,
                cause: Box::new(cause),
            },
        }
    }

    pub fn in_file(self, file: &Path) -> Self {
        match self {
            Self::Cancelled => self,
            cause => Self::InFile {
                file: file.display().to_string(),
                cause: Box::new(cause),
            },
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error.to_string())
    }
}
