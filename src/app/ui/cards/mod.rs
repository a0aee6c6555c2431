//! The cards that come and go with the state of the game: notices, questions, progress bars,
//! legends and hints.
//!
//! Each card is a system with a run condition, which adds the card to the [`CardStack`]. The stack
//! is drawn at the bottom of the side panel, or under the board while the panel is hidden. It never
//! covers the board.

mod alerts;
mod ancestry;
mod hand;
mod hint;
mod legends;
mod offers;
mod overview;
mod pen;
mod places;
mod stack;
mod stand_ins;
mod work;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use legends::colouring_is;
use stack::CardStack;

use super::bars::readout::Readout;
use super::board::selection_bar::SelectionBar;
use super::schedule::UiStep;
use crate::app::common::{Mode, Permission, Screen, Tab, allowed, panel_is_shown, tab_is_shown};
use crate::app::editing::{Hand, PendingRuleChange};
use crate::app::explore::Ancestry;
use crate::app::grid::Grid;
use crate::app::learn::{LessonOffer, PuzzleOffer};
use crate::app::playback::{PlayState, Seek};
use crate::app::puzzles::ActivePuzzle;
use crate::app::storage::ResumeOffer;
use crate::life::picture::Colouring;

/// Adds the systems that fill the [`CardStack`] with notices, progress bars, legends and hints,
/// from the top down, each with the condition under which its card is shown.
pub fn plugin(app: &mut App) {
    let may_offer = || in_state(Mode::Sandbox).and_then(tab_is_shown(Tab::Board));
    let shows_aids = || allowed(Permission::SeeBuildingAids);
    let is_over = || in_state(PlayState::Over);
    let on_board_tab = || tab_is_shown(Tab::Board);
    let may_suggest = || may_offer().and_then(not(is_over()));
    let is_multistate = |grid: Res<Grid>| grid.board().rule.state_count() > 2;
    let is_holding = |hand: Res<Hand>| hand.held().is_some();
    let is_docked = |bar: Res<SelectionBar>| bar.is_docked;
    let is_drawing = not(is_holding).and_then(not(is_docked));
    let needs_readout = |readout: Readout| readout.needs_card();
    let beside_board = (
        alerts::rule_change.run_if(resource_exists::<PendingRuleChange>),
        hint::show.run_if(resource_exists::<ActivePuzzle>),
        work::seek.run_if(resource_exists::<Seek>),
        work::tasks,
        ancestry::show.run_if(resource_exists::<Ancestry>),
        places::show.run_if(is_holding.and_then(shows_aids())),
        hand::show.run_if(is_holding.and_then(shows_aids())),
        pen::show.run_if(panel_is_shown.and_then(is_multistate).and_then(is_drawing)),
        stand_ins::selection.run_if(is_docked),
        stand_ins::readout.run_if(needs_readout.and_then(shows_aids())),
        stand_ins::ending.run_if(is_over().and_then(not(on_board_tab()))),
        legends::why.run_if(colouring_is(Colouring::Why).and_then(in_state(Mode::Sandbox))),
        legends::classes.run_if(colouring_is(Colouring::Class).and_then(not(is_multistate))),
        work::soup_search.run_if(panel_is_shown.and_then(work::is_search_out_of_sight)),
        offers::last_game.run_if(resource_exists::<ResumeOffer>.and_then(may_offer())),
        offers::puzzles.run_if(resource_exists::<PuzzleOffer>.and_then(may_suggest())),
        legends::first_board.run_if(legends::is_first_board_wanted.and_then(may_suggest())),
        offers::first_lesson.run_if(
            resource_exists::<LessonOffer>
                .and_then(not(resource_exists::<PuzzleOffer>))
                .and_then(may_suggest()),
        ),
        // The overview comes last, where no other card can move it from under a drag.
        overview::show.run_if(panel_is_shown.and_then(overview::is_useful)),
    );
    let beside_board = beside_board.chain().run_if(in_state(Screen::Board));
    let cards = (alerts::notices, beside_board);
    app.init_resource::<CardStack>();
    app.add_systems(
        EguiPrimaryContextPass,
        (
            cards.chain().in_set(UiStep::CollectCards),
            stack::draw_cards.in_set(UiStep::DrawCards),
            legends::why_in_corner
                .run_if(colouring_is(Colouring::Why).and_then(not(in_state(Mode::Sandbox))))
                .in_set(UiStep::BoardMarks),
        ),
    );
}
