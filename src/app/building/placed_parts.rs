//! Keeps track of the parts that the player has placed, so that they are named and can be picked up
//! again.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board_paths::BoardPaths;
use super::held_piece::HeldPiece;
use super::site::{BuildSite, SitePart};
use crate::app::camera::Viewpoint;
use crate::app::common::{Permission, Permissions, allowed};
use crate::app::editing::{PartOnBoard, PatternStamped, PickUp, PlacesFreely, SnapTarget};
use crate::app::explore::{LatestSurvey, PartsToLearn};
use crate::app::grid::{GameStarted, Grid};
use crate::app::playback::SpeedCommand;
use crate::app::schedule::FrameStep;
use crate::life::analysis::{PartKind, PlacedPart};
use crate::life::board::Board;
use crate::life::fitting::Role;
use crate::life::geometry::{Coord, Point};
use crate::life::pattern::Pattern;

/// The least distance, in cells, from a part in a puzzle within which a click picks it up.
const MIN_SLACK_ON_SITE: Coord = 3;

/// Adds the systems that note what the player stamps.
pub fn plugin(app: &mut App) {
    app.init_resource::<IsBuilding>();
    let systems = (
        reset_for_new_game.run_if(on_message::<GameStarted>),
        note_stamps.run_if(allowed(Permission::SeeBuildingAids)),
    );
    app.add_systems(PreUpdate, systems.chain().in_set(FrameStep::React));
}

/// True once the player has stamped anything in this game, or if they had edited it before it was
/// resumed. Until then a click on a gun that is alone on the board flips a cell, as a newcomer who
/// pokes at it expects.
#[derive(Resource, Default)]
struct IsBuilding(bool);

/// A system parameter that tells which part a click on the board would pick up.
#[derive(SystemParam)]
pub struct MovableParts<'w> {
    is_building: Res<'w, IsBuilding>,
    grid: Res<'w, Grid>,
    survey: Res<'w, LatestSurvey>,
    paths: Res<'w, BoardPaths>,
    view: Res<'w, Viewpoint>,
    freely: Res<'w, PlacesFreely>,
    permissions: Permissions<'w>,
    site: Option<Res<'w, BuildSite>>,
}

impl MovableParts<'_> {
    /// True if the parts are those of a puzzle, on which the player cannot draw.
    pub fn is_on_site(&self) -> bool {
        self.site.is_some()
    }

    /// Returns the request for a click on `cell` to pick a part up, if it would.
    pub fn at(&self, cell: Point) -> Option<PickUp> {
        let Some(site) = &self.site else {
            let placed = self.recognised_at(cell)?.clone();
            return Some(PickUp::recognised(placed, cell, self.grid.board()));
        };
        // A boat is only three cells wide, on a board of a few points a cell.
        let slack = self.view.pointer_slack().max(MIN_SLACK_ON_SITE);
        let distance = |part: &&SitePart| {
            Some(
                part.cells
                    .bounds()?
                    .nearest_cell(cell)
                    .chebyshev_distance(cell),
            )
        };
        let part = site
            .placed
            .iter()
            .min_by_key(|part| (distance(part), part.cells.population()))
            .filter(|part| distance(part) <= Some(slack))?;
        // A gun is taken afresh, since each snap steps it, and it would gather gliders.
        let shape = match part.is_gun {
            true => part
                .pattern
                .board
                .cells
                .shifted(-part.pattern.board.extent()?.centre()),
            false => part.cells.shifted(-cell),
        };
        Some(PickUp {
            part: PartOnBoard::Piece(part.cells.clone()),
            held: Pattern::new(
                &Board::default().with_cells(&shape),
                part.pattern.notes.clone(),
            )
            .into(),
        })
    }

    /// Returns the gun, eater, reflector or conduit that the survey has found at `cell`, if a click
    /// there picks it up.
    fn recognised_at(&self, cell: Point) -> Option<&PlacedPart> {
        let inventory = &self.survey.get()?.inventory;
        let placed = inventory.part_at(cell, self.view.pointer_slack())?;
        let is_machine = self.is_building.0 || inventory.parts.len() > 1;
        let is_by_chance = placed.is_ordinary_object && self.paths.is_random_game;
        // The survey may be from before an edit. A part at work lacks a few of its cells.
        let board = self.grid.board();
        let cells = placed.cells_at(board.generation);
        let is_there = 2 * cells.without(&board.cells).population() < cells.population();
        let is_movable = is_there && !is_by_chance && placed.part.kind != PartKind::Oscillator;
        let is_allowed = self.permissions.allow(Permission::SeeBuildingAids);
        (is_machine && is_movable && is_allowed && !self.freely.0).then_some(placed)
    }
}

/// Notes whether the player has built on the game that has just come into play.
fn reset_for_new_game(grid: Res<Grid>, mut is_building: ResMut<IsBuilding>) {
    is_building.0 = grid.game.is_edited();
}

/// Notes that the player is building. A gun, or a pattern that has been seen to eat or turn ships,
/// is offered for recognition as a part. A gun also ends the slow speed that suits a drawing.
fn note_stamps(
    mut stamps: MessageReader<PatternStamped>,
    (held, snap): (Res<HeldPiece>, Res<SnapTarget>),
    mut last_offered: Local<Option<Arc<Pattern>>>,
    mut is_building: ResMut<IsBuilding>,
    mut to_learn: ResMut<PartsToLearn>,
    mut commands: Commands,
) {
    for PatternStamped(pattern) in stamps.read() {
        is_building.0 = true;
        if held.role() == Some(Role::Gun) {
            commands.write_message(SpeedCommand::LeaveDrawingSpeed);
        }
        let has_ports = held.ports.as_ref().is_some_and(|ports| !ports.is_empty());
        let is_new = last_offered
            .as_ref()
            .is_none_or(|last| !Arc::ptr_eq(last, pattern));
        if let Some(piece) = &held.piece
            && is_new
            && (piece.role == Role::Gun || has_ports || snap.placement.is_some())
        {
            *last_offered = Some(pattern.clone());
            // The studied piece lacks any glider that a pasted part came with.
            to_learn.offer(&pattern.notes.name, &piece.board);
        }
    }
}
