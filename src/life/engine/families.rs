//! Which boards have an engine of their own, in place of tiles and HashLife.

use super::backend::Runner;
use super::budget::Claim;
use super::bytes::ByteEngine;
use super::config::EngineConfig;
use super::tiles::TileEngine;
use crate::life::board::Board;
use crate::life::error::Result;
use crate::life::rule::{Family, Rule};

/// Loads a board into an engine, unless it is too large for the claim.
pub type Loader = fn(&Board, EngineConfig, Claim) -> Result<Box<dyn Runner>>;

/// The way to the engine that runs `rule` alone, unless the referee is to choose one.
pub fn own_engine(rule: &Rule) -> Option<Loader> {
    match rule.family {
        Family::TwoStates(_) => None,
        _ if TileEngine::runs(rule) => Some(load_tiles),
        _ => Some(load_bytes),
    }
}

fn load_tiles(board: &Board, config: EngineConfig, claim: Claim) -> Result<Box<dyn Runner>> {
    let tiles = TileEngine::new(board, config.instructions, claim)?;
    Ok(Box::new(tiles))
}

fn load_bytes(board: &Board, config: EngineConfig, claim: Claim) -> Result<Box<dyn Runner>> {
    let engine = ByteEngine::new(board, config.instructions, claim)?;
    Ok(Box::new(engine))
}
