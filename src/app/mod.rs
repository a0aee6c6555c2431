//! The window: Life as a Bevy game.
//!
//! Start with these four. [`grid`] holds the game, [`simulation`] advances it on a fixed timestep,
//! [`expansion`] grows its board, and [`render`] draws its cells as tiles. Then read [`schedule`],
//! which names every step of a frame, and [`launch`], which lists the features.
//!
//! Each folder is a plugin. It owns its resources, reads the messages that ask something of it,
//! and announces what happened.
//!
//! - The sandbox is [`playback`], [`new_game`], [`camera`], [`editing`], [`explore`], [`building`]
//!   and [`effects`].
//! - The games are [`learn`], [`puzzles`], [`logic`] and [`duel`], with the player's [`progress`].
//! - [`common`], [`jobs`], [`files`] and [`storage`] serve them.
//! - [`input`] and [`ui`] only read resources and write messages.
//! - [`desktop`] holds whatever needs a real display, so the rest can be tested without one.

mod building;
mod camera;
mod common;
mod desktop;
mod duel;
mod editing;
mod effects;
mod expansion;
mod explore;
mod files;
mod grid;
mod input;
mod jobs;
mod launch;
mod learn;
mod logic;
mod new_game;
mod playback;
mod progress;
mod puzzles;
mod render;
mod schedule;
mod simulation;
mod storage;
#[cfg(test)]
mod tests;
mod ui;

#[cfg(windows)]
pub use desktop::close_own_console;
pub use desktop::{play, show_message_box};
pub use launch::Launch;
