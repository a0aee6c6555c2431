//! What the subcommands write to the terminal.
//!
//! Results go to an [`Output`], which is standard output, as tables or as [`json`]. Everything else
//! goes to standard error: messages by [`warn()`], and progress bars by [`with_progress`]. Control
//! characters in text from files are replaced or escaped, so that no file can steer the terminal.

pub mod json;
mod progress;
mod terminal;

pub use progress::{describe_sample, progress_bar, with_progress, with_ticker};
pub use terminal::{Output, Row, printable_path, usage_error, warn, write_table};
