//! The pattern in hand: a pasted or chosen pattern that follows the pointer until a click stamps it
//! on the board.

use std::sync::Arc;

use bevy::prelude::*;

use super::lifted::{
    LiftedPart, PickUp, drop_lifted_part, follow_lifted_part, let_go_on_undo, pick_up,
};
use super::phase::{is_quick_to_step, next_phase};
use super::selection::{Selection, SelectionCommand};
use crate::app::common::{AddRequest, Notice, report_error};
use crate::app::grid::{GameStarted, Grid, future_invalidated};
use crate::app::new_game::StartGame;
use crate::app::playback::PlayState;
use crate::app::schedule::{EditStep, FrameStep};
use crate::life::analysis::{Velocity, period_within};
use crate::life::board::Board;
use crate::life::board::placement::{PasteMode, Placement};
use crate::life::board::projection::Projection;
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::Result;
use crate::life::geometry::{Isometry, Point, Rect};
use crate::life::pattern::Pattern;

/// The most quadtree leaves that a held pattern may have to be tested for being a spaceship. The
/// test runs within the frame.
const MAX_SHIP_LEAVES: u64 = 16;
/// The longest period at which a held pattern is recognised as a spaceship.
const MAX_SHIP_PERIOD: u64 = 128;

/// Adds the [`Hand`], and the systems that take, turn and drop the pattern in it.
pub fn plugin(app: &mut App) {
    app.init_resource::<Hand>();
    app.add_request::<TakeInHand>();
    app.add_request::<TakeChoicesInHand>();
    app.add_request::<PickUp>().add_request::<HandCommand>();
    app.add_systems(
        PreUpdate,
        (
            take_in_hand,
            pick_up,
            let_go_on_undo,
            apply_hand_commands.pipe(report_error),
        )
            .chain()
            .in_set(EditStep::Hand),
    );
    app.add_systems(
        OnEnter(PlayState::Playing),
        (drop_lifted_part, drop_snapped_part).chain(),
    );
    let is_unwanted = on_message::<GameStarted>.or_eager(selecting_all);
    app.add_systems(
        PreUpdate,
        (
            empty_hand.run_if(is_unwanted),
            (forget_click, drop_lifted_part)
                .chain()
                .run_if(future_invalidated()),
            (convert_to_rule, follow_lifted_part)
                .chain()
                .run_if(resource_changed::<Grid>),
        )
            .chain()
            .in_set(FrameStep::React),
    );
}

/// A request for a pattern to follow the pointer, ready to be placed. The board and its rule stay
/// as they are.
#[derive(Message, Clone, Debug)]
pub struct TakeInHand(pub Arc<Pattern>);

/// A request for the first of several pasted patterns to follow the pointer. The player can then
/// swap it for any of the others.
#[derive(Message, Clone, Debug)]
pub struct TakeChoicesInHand(pub Vec<Arc<Pattern>>);

/// A request to change, hide or drop the pattern that follows the pointer.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum HandCommand {
    /// Rotates or flips the held pattern, or the selection if the hand is empty.
    Turn(Isometry),
    /// Steps the held pattern to its next phase, or the selection if the hand is empty.
    NextPhase,
    /// Swaps the held pattern for the one at this index of [`Hand::choices`].
    Choose(usize),
    /// Sets how a placed pattern combines with the cells under it.
    SetPasteMode(PasteMode),
    /// Sets whether a part in hand snaps to the paths near it.
    SetSnapping(bool),
    /// Starts a new game from the held pattern, with the pattern's own rule and notes.
    OpenAsGame,
    /// Hides the held pattern or shows it again. A hidden pattern keeps its orientation.
    SetHidden(bool),
    /// Empties the hand without placing the pattern.
    Drop,
}

/// A marker that exists while a lesson or a puzzle keeps a pattern in the player's hand for them to
/// place. Esc then does not drop the pattern, which would come straight back and keep Esc from
/// doing anything else.
#[derive(Resource)]
pub struct HandLock;

/// A click that is to place the pattern in hand.
#[derive(Clone, Copy)]
pub(super) struct WaitingClick {
    /// The cell that was clicked.
    pub cell: Point,
    /// True if the key for placing freely was held.
    pub is_free: bool,
    /// True if the hand is to be empty afterwards.
    pub empties_hand: bool,
}

/// The pattern that follows the pointer and is stamped by a click, if there is one.
#[derive(Resource, Clone, Default)]
pub struct Hand {
    held: Option<HeldPattern>,
    /// The part on the board that the held pattern is, if the player picked it up from there.
    pub(super) lifted: Option<LiftedPart>,
    /// The click that will place the held pattern as soon as it is known where that snaps to.
    pub(super) waiting_click: Option<WaitingClick>,
    /// True once a copy of the held pattern has been snapped into place.
    pub(super) has_snapped: bool,
    /// True if the player has switched snapping off on the pattern's card.
    pub never_snaps: bool,
    /// The patterns that were taken in hand together, including the held one.
    pub choices: Vec<Arc<Pattern>>,
    /// True while the held pattern is neither drawn nor placed by a click.
    is_hidden: bool,
    /// How a placed pattern combines with the cells under it.
    pub paste_mode: PasteMode,
}

impl Hand {
    /// Returns the pattern in hand, unless the hand is empty or the pattern is hidden.
    pub fn held(&self) -> Option<&HeldPattern> {
        self.held.as_ref().filter(|_| !self.is_hidden)
    }

    /// Returns the pattern that the player is holding to place, even while it is not drawn at the
    /// pointer.
    pub fn held_or_hidden(&self) -> Option<&HeldPattern> {
        self.held.as_ref()
    }

    /// Returns how a click on `cell` would place the held pattern on `board`, or `None` if no
    /// pattern is shown.
    pub fn placement(&self, cell: Point, board: &Board) -> Option<Placement> {
        Some(Placement {
            before: self.board_under(board),
            piece: self.held()?.piece_at(cell),
            mode: self.paste_mode,
        })
    }

    /// Returns the area of the part that the player has picked up. The part stays on the board
    /// until it is put down, so that letting go of it loses nothing.
    pub fn lifted_area(&self) -> Option<Rect> {
        self.lifted.as_ref().map(LiftedPart::area)
    }

    /// Returns the cells on the board of the part that the player has picked up.
    pub fn lifted_cells(&self) -> Option<Cells> {
        self.lifted.as_ref().map(LiftedPart::cells)
    }

    /// Returns the board that the held pattern would be placed on: `board` without the part that
    /// the player has picked up, if any.
    pub fn board_under(&self, board: &Board) -> Board {
        (self.lifted.as_ref()).map_or_else(|| board.clone(), |lifted| lifted.board_without(board))
    }

    /// Takes a part of the board in hand, in place of whatever was there.
    pub(super) fn lift(&mut self, held: HeldPattern, lifted: LiftedPart) {
        *self = Self {
            held: Some(held),
            lifted: Some(lifted),
            never_snaps: self.never_snaps,
            ..default()
        };
    }

    /// Lets go of the held pattern.
    pub(super) fn empty(&mut self) {
        (self.held, self.lifted, self.waiting_click) = (None, None, None);
        self.has_snapped = false;
    }

    /// Lets go of the held pattern, but only after a waiting click has placed it. A second call
    /// does not wait.
    fn empty_after_click(&mut self) {
        match &mut self.waiting_click {
            Some(click) if !click.empties_hand => click.empties_hand = true,
            _ => self.empty(),
        }
    }

    /// Takes `pattern` in hand for use on `board`, and shows the warnings from reading it.
    fn hold(&mut self, pattern: &Arc<Pattern>, board: &Board, notices: &mut MessageWriter<Notice>) {
        notices.write_batch(pattern.warnings.iter().map(Notice::problem));
        self.empty();
        self.held = Some(HeldPattern::for_board(pattern, &pattern.board, board));
    }
}

/// The pattern that follows the pointer, as the player has turned and stepped it.
#[derive(Clone)]
pub struct HeldPattern {
    /// The original pattern, before any turn, step or change of rule.
    pub pattern: Arc<Pattern>,
    /// The velocity of the pattern as it is turned now, if it is a spaceship.
    pub velocity: Option<Velocity>,
    /// The cells to place, under the rule of the board in play. Their origin follows the pointer.
    /// It is their centre, or else the cell by which a part was picked up.
    shape: Board,
    /// The cells of `shape` that are not empty. They are cached because each move draws them.
    occupied: Cells,
}

impl HeldPattern {
    /// Makes the pattern that follows the pointer from `shape`, which it centres on the origin.
    /// `pattern` is the original, and `shape` is its cells after any turns and steps.
    fn new(pattern: &Arc<Pattern>, shape: &Board) -> Self {
        let centre = shape.extent().unwrap_or_default().centre();
        Self::as_it_lies(pattern, shape.shifted(-centre))
    }

    /// Makes the pattern that follows the pointer from `shape`, which is held by its origin.
    pub(super) fn as_it_lies(pattern: &Arc<Pattern>, shape: Board) -> Self {
        Self {
            pattern: pattern.clone(),
            velocity: ship_velocity(&shape),
            occupied: shape.occupied(),
            shape,
        }
    }

    /// Makes a held pattern whose cells are `shape`, converted to the rule of `board` and to the
    /// phase of its background.
    fn for_board(pattern: &Arc<Pattern>, shape: &Board, board: &Board) -> Self {
        let mut shape = shape.with_rule(board.rule.unbounded());
        shape.generation = board.for_lookahead().generation;
        Self::new(pattern, &shape)
    }

    /// Returns the held pattern as it is turned now, around the origin.
    pub fn shape(&self) -> &Board {
        &self.shape
    }

    /// Returns the held pattern as a board, moved so that its origin is on `cell`.
    pub fn piece_at(&self, cell: Point) -> Board {
        self.shape.shifted(cell)
    }

    /// Returns the held pattern's non-empty cells, moved so that its origin is on `cell`.
    pub fn cells_at(&self, cell: Point) -> Cells {
        self.occupied.shifted(cell)
    }
}

/// Returns the velocity of `shape`, if it is a spaceship that is small enough to recognise within
/// the frame.
fn ship_velocity(shape: &Board) -> Option<Velocity> {
    if shape.cells.leaf_count() > MAX_SHIP_LEAVES || !is_quick_to_step(shape) {
        return None;
    }
    let (config, control) = (EngineConfig::default(), Control::default());
    let velocity = period_within(shape, None, MAX_SHIP_PERIOD, config, &control).ok()??;
    (velocity.shift != Point::ORIGIN).then_some(velocity)
}

/// Puts each requested pattern in the hand, and clears the selection.
fn take_in_hand(
    mut singles: MessageReader<TakeInHand>,
    mut sets: MessageReader<TakeChoicesInHand>,
    grid: Res<Grid>,
    mut hand: ResMut<Hand>,
    mut selection: ResMut<Selection>,
    mut notices: MessageWriter<Notice>,
) {
    let singles = singles.read().map(|single| vec![single.0.clone()]);
    for choices in singles.chain(sets.read().map(|set| set.0.clone())) {
        if let Some(first) = choices.first() {
            hand.hold(first, grid.board(), &mut notices);
            hand.choices = choices;
            hand.is_hidden = false;
            selection.set(None);
        }
    }
}

/// Forgets a click that is waiting, once the board that it was meant for has been edited or undone.
fn forget_click(mut hand: ResMut<Hand>) {
    if hand.waiting_click.is_some() {
        hand.waiting_click = None;
    }
}

/// Lets go of a part of which a copy has been snapped into place. The player is about to watch
/// their machine, and another copy would snap to its paths and change them.
fn drop_snapped_part(mut hand: ResMut<Hand>) {
    if hand.has_snapped {
        hand.empty_after_click();
    }
}

/// Carries out each [`HandCommand`]. With an empty hand, a turn or a step is passed on to the
/// selection.
fn apply_hand_commands(
    mut requests: MessageReader<HandCommand>,
    grid: Res<Grid>,
    mut hand: ResMut<Hand>,
    mut selection: MessageWriter<SelectionCommand>,
    mut starts: MessageWriter<StartGame>,
    mut notices: MessageWriter<Notice>,
) -> Result<()> {
    for &command in requests.read() {
        match (command, &mut hand.held) {
            (HandCommand::Turn(turn), Some(held)) => {
                let projection = Projection::for_rule(&held.shape.rule);
                let turned = projection.transform_board(&held.shape, turn)?;
                *held = HeldPattern::new(&held.pattern, &turned);
            }
            (HandCommand::Turn(turn), None) => {
                selection.write(SelectionCommand::Turn(turn));
            }
            (HandCommand::NextPhase, Some(held)) => {
                *held = HeldPattern::new(&held.pattern, &next_phase(&held.shape)?);
            }
            (HandCommand::NextPhase, None) => {
                selection.write(SelectionCommand::Advance);
            }
            (HandCommand::Choose(index), _) => {
                if let Some(pattern) = hand.choices.get(index).cloned() {
                    hand.hold(&pattern, grid.board(), &mut notices);
                }
            }
            (HandCommand::OpenAsGame, Some(held)) => {
                starts.write(StartGame::new(held.pattern.clone(), false));
            }
            (HandCommand::OpenAsGame, None) => {}
            (HandCommand::SetHidden(is_hidden), _) => hand.is_hidden = is_hidden,
            (HandCommand::SetPasteMode(blend), _) => hand.paste_mode = blend,
            (HandCommand::SetSnapping(snaps), _) => hand.never_snaps = !snaps,
            (HandCommand::Drop, _) => hand.empty_after_click(),
        }
    }
    Ok(())
}

/// A run condition that is true when the player asks to select all.
fn selecting_all(mut requests: MessageReader<SelectionCommand>) -> bool {
    let is_select_all = |request: &&SelectionCommand| **request == SelectionCommand::SelectAll;
    // Unlike `any`, `count` reads every message, so none is left over for the next frame.
    requests.read().filter(is_select_all).count() > 0
}

/// Drops the held pattern and its alternatives, and resets the paste mode.
fn empty_hand(mut hand: ResMut<Hand>) {
    *hand = Hand::default();
}

/// Converts the held pattern when the board's rule changes, so that the cell states of one rule are
/// never placed under another.
fn convert_to_rule(grid: Res<Grid>, mut hand: ResMut<Hand>) {
    let rule = grid.board().rule.unbounded();
    let Some(stale) = hand.held.as_ref().filter(|held| held.shape.rule != rule) else {
        return;
    };
    // A pattern with more than two states is converted from its original, because the previous rule
    // may have lacked some of them. Any other stays as the player turned it.
    let shape = if stale.pattern.board.planes.is_empty() {
        &stale.shape
    } else {
        &stale.pattern.board
    };
    hand.held = Some(HeldPattern::for_board(&stale.pattern, shape, grid.board()));
}
