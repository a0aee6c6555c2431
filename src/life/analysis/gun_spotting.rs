//! Picks out the guns on a surveyed board, which may hold anything else besides.
//!
//! A survey leaves the working parts of a gun as active cells. Turmoil never comes back, so a clump
//! of active cells that does come back, twice, is a suspect. All that the suspect touches is then
//! lifted out and run alone, and counts as a gun only if it is proved to be one as it stands. As
//! with any object of a survey, that does not say that nothing will ever hit it.

use std::cmp::Reverse;

use super::groups::groups;
use super::gun::Gun;
use super::placed_gun::PlacedGun;
use super::scope::is_clear_of;
use super::survey::Survey;
use super::velocity::Kind;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::{Engine, EngineConfig, Simulation, advanced};
use crate::life::error::Result;
use crate::life::geometry::{Coord, Point, Rect};

/// No gun of a longer period is looked for.
const MAX_PERIOD: u64 = 256;
/// A clump that comes back sooner is a common oscillator beside turmoil. No known gun is so quick.
const MIN_PERIOD: u64 = 9;
/// A board with more active cells than this is too busy to be searched.
const MAX_ACTIVE_CELLS: u128 = 10_000;
/// Generations times leaves may be this much, so on a wide board only shorter periods are tried.
const MAX_LEAF_STEPS: u64 = 32_000;
/// A smaller clump too often comes back by chance.
const MIN_CLUMP_CELLS: usize = 6;
/// How far round a clump the other parts of its gun are looked for.
const MAX_GUN_REACH: Coord = 128;
/// In this many generations, the first ships of one part of a small gun reach the next part.
const LONG_TOUCH: u64 = 96;
/// The search ends after this many suspects have turned out to be no guns.
const MAX_FAILURES: usize = 4;
/// A gun's period shows within this many of its suspect's, which may be only a part of it.
const PERIODS_RUN: u64 = 8;

/// A gun is proved without walls, so none may lie this near. Its other phases reach less far.
const WALL_MARGIN: Coord = 32;

/// Active cells that lie together.
struct Clump {
    cells: Vec<Point>,
    area: Rect,
}

impl Clump {
    fn new(cells: Vec<Point>) -> Self {
        let area = cells.iter().copied().map(Rect::cell).reduce(Rect::union);
        Self {
            cells,
            area: area.unwrap_or_default(),
        }
    }

    /// Whether all its cells are alive.
    fn is_on(&self, board: &Cells) -> bool {
        self.cells.iter().all(|&cell| board.contains(cell))
    }
}

/// A clump that has come back.
struct Suspect {
    clump: Clump,
    period: u64,
}

impl Survey {
    /// Finds the guns on `board`, of which this is a survey. Their parts are then no longer among
    /// the objects or the active cells, though the ships that have left them are.
    pub fn find_guns(
        &mut self,
        board: &Board,
        config: EngineConfig,
        control: &Control,
    ) -> Result<()> {
        let Some(active_area) = self.active.bounds() else {
            return Ok(());
        };
        if self.active.population() > MAX_ACTIVE_CELLS {
            return Ok(());
        }
        let control = &control.silent();
        let walls = board.walls();
        let board = &board.unmarked();
        let surroundings = board.cells.inside(active_area.grown(MAX_GUN_REACH));
        let nearby = board.with_cells(&surroundings).restarted();
        let is_clear =
            |gun: &Cells| is_clear_of(&walls, gun.bounds().unwrap_or_default().grown(WALL_MARGIN));
        let mut failures = 0;
        for suspect in suspects(&nearby, &self.active, config, control)? {
            if !self.active.contains(suspect.clump.cells[0]) {
                continue;
            }
            match suspect.as_gun(&nearby, config, control)? {
                Some((gun, cells)) if is_clear(&cells) => self.add_gun(gun, &cells),
                _ => failures += 1,
            }
            if failures == MAX_FAILURES {
                break;
            }
        }
        Ok(())
    }

    /// Takes over what the survey had made of these cells, which are a gun's and its ships'.
    fn add_gun(&mut self, gun: Gun, cells: &Cells) {
        let generation = self.generation;
        let ships = self
            .objects
            .iter()
            .filter(|object| object.kind() == Kind::Ship);
        let ship_cells = ships.flat_map(|ship| ship.cells_at(generation));
        let body = cells.without(&ship_cells.collect());
        let area = body.bounds().unwrap_or_default();
        // A ship that is still within the gun may be one of its working parts.
        self.objects.retain(|object| {
            let is_own = |cell| area.contains(cell) && cells.contains(cell);
            !object.cells_at(generation).all(is_own)
        });
        self.active = self.active.without(cells);
        self.guns.push(PlacedGun { gun, area });
    }
}

/// The clumps of active cells that come back twice, those with the longest periods first.
fn suspects(
    board: &Board,
    active: &Cells,
    config: EngineConfig,
    control: &Control,
) -> Result<Vec<Suspect>> {
    let mut clumps = groups(&board.with_cells(active), 0, config, control)?;
    clumps.retain(|cells| cells.len() >= MIN_CLUMP_CELLS);
    let mut waiting: Vec<_> = clumps.into_iter().map(Clump::new).collect();

    let longest = MAX_PERIOD.min(MAX_LEAF_STEPS / board.cells.leaves().max(1));
    // HashLife gains nothing when every generation is looked at.
    let mut simulation = Simulation::new(board.clone(), config.with_engine(Engine::Tiles));
    let mut suspects = Vec::new();
    for period in 1..=longest {
        if waiting.is_empty() {
            break;
        }
        simulation.advance(1, control)?;
        let later = simulation.board();
        let is_back = |clump: &mut Clump| {
            clump.is_on(&later.cells)
                && later.cells.inside(clump.area) == board.cells.inside(clump.area)
        };
        let returned = waiting.extract_if(.., is_back);
        suspects.extend(returned.map(|clump| Suspect { clump, period }));
    }
    suspects.retain(|suspect| suspect.period >= MIN_PERIOD);

    let mut simulation = Simulation::new(board.clone(), config);
    let mut confirmed = Vec::new();
    for suspect in suspects {
        simulation.advance_to(board.generation + 2 * suspect.period, control)?;
        if suspect.clump.is_on(&simulation.board().cells) {
            confirmed.push(suspect);
        }
    }
    confirmed.sort_by_key(|suspect| Reverse(suspect.period));
    Ok(confirmed)
}

impl Suspect {
    /// The gun that this is a part of, and the cells that were run to prove it.
    fn as_gun(
        &self,
        board: &Board,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Option<(Gun, Cells)>> {
        let around = board.with_cells(&board.cells.inside(self.clump.area.grown(MAX_GUN_REACH)));
        // Its ships may lead to a target, which is no part of it. That does not come back.
        let later = advanced(&around, 2 * self.period, config, control)?;
        let mut pieces = groups(&around, 0, config, control)?;
        pieces.retain(|piece| piece.iter().all(|&cell| later.cells.contains(cell)));
        let returning = board.with_cells(&pieces.into_iter().flatten().collect());

        // The larger parts come first, since one gun may be built of others.
        let long = self.period.max(LONG_TOUCH);
        let mut tried = Vec::new();
        for (source, horizon) in [
            (&around, long),
            (&returning, long),
            (&returning, self.period),
        ] {
            let part = self.all_it_touches(source, horizon, config, control)?;
            if tried.contains(&part.cells) {
                continue;
            }
            if let Some(gun) = self.prove(&part, config, control)? {
                return Ok(Some((gun, part.cells)));
            }
            tried.push(part.cells);
        }
        Ok(None)
    }

    /// The part of the board that has to do with the clump in the next `horizon` generations.
    fn all_it_touches(
        &self,
        board: &Board,
        horizon: u64,
        config: EngineConfig,
        control: &Control,
    ) -> Result<Board> {
        let groups = groups(board, horizon, config, control)?;
        let own = groups
            .into_iter()
            .find(|group| group.contains(&self.clump.cells[0]));
        Ok(board.with_cells(&own.into_iter().flatten().collect()))
    }

    /// The gun that these cells are, when alone in open space.
    fn prove(&self, part: &Board, config: EngineConfig, control: &Control) -> Result<Option<Gun>> {
        let alone = part.with_rule(part.rule.unbounded());
        let limit = Gun::QUICK_LIMIT.max(PERIODS_RUN * self.period);
        let gun = Gun::within(&alone, limit, config, control)?;
        Ok(gun.filter(|gun| gun.built_after.is_none()))
    }
}
