//! The Board tab: the status of the game, its speed, and the next board.
//!
//! [`EndingCard`] takes the place of the status when the game is over, and [`NewBoardCard`]
//! describes the next board.

mod ending;
mod new_board;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, ResMut, State};
use bevy_egui::egui::{Frame, Label, Margin, Panel, RichText, Ui};
use egui_phosphor::regular as icons;
use ending::EndingCard;
use new_board::NewBoardCard;

use crate::app::common::SPEEDS;
use crate::app::editing::Hand;
use crate::app::expansion::BoardExtent;
use crate::app::grid::Grid;
use crate::app::playback::{PlayState, PlaybackCommand, Speed, SpeedCommand, Speedometer};
use crate::app::ui::game_summary::{coming_ending, game_name, outlook, population_text};
use crate::app::ui::kit::{BODY_SIZE, UiColours, bold, card, from_right, slider, text_row};
use crate::app::ui::requests::Requests;
use crate::app::ui::tabs::widgets::back_to_life_button;
use crate::app::ui::window_space::{PANEL_MARGIN, WindowSpace};
use crate::app::ui::words;

/// The scale of the speed slider, as pairs of a position from 0 to 1 and the speed there. The scale
/// is logarithmic between these points, and most of its length goes to the speeds that the eye can
/// follow.
const SPEED_SCALE: [(f64, f64); 4] = [
    (0.0, *SPEEDS.start()),
    (0.06, 1.0),
    (0.76, 60.0),
    (1.0, *SPEEDS.end()),
];
/// The fraction of the chosen speed that play must reach. If play is slower than that, the Board
/// tab shows the measured speed in place of the chosen one.
const MIN_SHARE_OF_SPEED: f64 = 0.6;

/// The height of the lowest window, in points, in which the whole Board tab fits without scrolling.
const MIN_HEIGHT_TO_PIN: f32 = 730.0;
/// The further height, in points, that is taken by the cards for a pattern in hand, or by the card
/// for drawing states and the button that goes back to Conway's Life.
const HEIGHT_OF_EXTRAS: f32 = 180.0;

/// The resources that the status card and the speed card of the Board tab read.
#[derive(SystemParam)]
pub struct GameStatus<'w> {
    grid: Res<'w, Grid>,
    extent: Res<'w, BoardExtent>,
    state: Res<'w, State<PlayState>>,
    speed: Res<'w, Speed>,
    speedometer: Res<'w, Speedometer>,
}

/// A run condition: true if the window is tall enough to fix the speed and "New board" cards at the
/// bottom of the Board tab, and still show the card of a finished game above them.
pub fn is_tall_enough_to_pin(space: Res<WindowSpace>, grid: Res<Grid>, hand: Res<Hand>) -> bool {
    let rule = &grid.board().rule;
    let has_extras = hand.held().is_some() || rule.state_count() > 2 || !rule.is_life();
    let extras = if has_extras { HEIGHT_OF_EXTRAS } else { 0.0 };
    space.context().viewport_rect().height() >= MIN_HEIGHT_TO_PIN + extras
}

/// Draws the cards for the speed and the new board at the bottom of the side panel, where no ending
/// or notice can push them away from under the pointer.
pub fn pin_controls(
    mut space: ResMut<WindowSpace>,
    status: GameStatus,
    mut new_board: NewBoardCard,
    mut requests: Requests,
) {
    let margin = Margin {
        top: 4,
        ..Margin::same(PANEL_MARGIN)
    };
    let panel = Panel::bottom("controls").frame(Frame::new().inner_margin(margin));
    space.panel_in_side("controls", panel.show_separator_line(false), |ui| {
        // This panel grows upwards, so a button that comes and goes must be at its top, or it would
        // move the others.
        new_board.offer_move(ui, &mut requests);
        card(ui, |ui| speed_card(ui, &status, &mut requests));
        new_board.show(ui, &mut requests);
    });
}

/// Draws the Board tab, apart from the cards that [`pin_controls`] draws in a tall window.
pub fn show(
    space: Res<WindowSpace>,
    (status, hand): (GameStatus, Res<Hand>),
    mut ending: EndingCard,
    mut new_board: NewBoardCard,
    mut requests: Requests,
) {
    let is_pinned = is_tall_enough_to_pin(Res::clone(&space), Res::clone(&status.grid), hand);
    space.tab("play", |ui| {
        if *status.state == PlayState::Over {
            ending.show(ui, &mut requests);
        } else {
            card(ui, |ui| status_card(ui, &status, &mut requests));
        }
        let rule = &status.grid.board().rule;
        if !rule.without_marks().is_life() {
            back_to_life_button(ui, &mut requests)
                .on_hover_text(format!("This is {}", words::rule(rule)));
        }
        if !is_pinned {
            new_board.show(ui, &mut requests);
            new_board.offer_move(ui, &mut requests);
            card(ui, |ui| speed_card(ui, &status, &mut requests));
        }
    });
}

/// Fills the Board tab's top card while the game is not over: its name, its population, and what is
/// known of its future. If play has gone past the point where the pattern died out, settled or
/// repeated, a button goes back to that generation.
fn status_card(ui: &mut Ui, status: &GameStatus, requests: &mut Requests) {
    let game = &status.grid.game;
    let board = game.board();
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add(Label::new(bold(game_name(game), BODY_SIZE + 1.0)).truncate());
    ui.add(Label::new(population_text(board, **status.extent)).truncate());
    match outlook(game) {
        Some(sentence) => ui.colored_label(UiColours::current(ui.ctx()).life, sentence),
        None if board.cells.is_empty() => ui.weak("Draw some cells, then press Play."),
        None => ui.weak(format!(
            "{}. {}",
            words::rule(&board.rule),
            coming_ending(game)
        )),
    };
    if let Some(ending) = game.ending()
        && ending.since > game.last_edit().generation
        && ending.last_generation() < board.generation
    {
        ui.add_space(4.0);
        let go_back = PlaybackCommand::GoTo(ending.last_generation());
        requests.button(ui, icons::FLAG_CHECKERED, "Go to that ending", go_back);
    }
}

/// Fills the Board tab's speed card with a slider for the speed of play, and that speed in words.
fn speed_card(ui: &mut Ui, status: &GameStatus, requests: &mut Requests) {
    let speed = *status.speed;
    // At full speed, or when the engine cannot keep up, the measured speed says more than the
    // chosen one.
    let is_playing = *status.state == PlayState::Playing;
    let text = match status.speedometer.reading {
        Some(reading)
            if is_playing && (speed.is_full() || reading < *speed * MIN_SHARE_OF_SPEED) =>
        {
            format!("managing {} a second", words::roughly(reading))
        }
        _ => words::speed(speed),
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    let label = text_row(ui, |ui| {
        let label = ui.label(bold("Speed", BODY_SIZE + 1.0));
        let readout = Label::new(RichText::new(text).weak()).truncate();
        from_right(ui, |ui| ui.add(readout));
        label
    });
    let mut position = slider_position(*speed);
    if slider(ui, &mut position).labelled_by(label.id).changed() {
        requests.send(SpeedCommand::Set(slider_speed(position)));
    }
}

/// Returns the position of a speed on the slider, from 0 to 1. See [`SPEED_SCALE`].
fn slider_position(speed: f64) -> f64 {
    for &[(left, slower), (right, faster)] in SPEED_SCALE.array_windows() {
        if speed <= faster {
            let share = (speed / slower).ln() / (faster / slower).ln();
            return left + share * (right - left);
        }
    }
    1.0
}

/// Returns the rounded speed at a position on the slider, from 0 to 1. See [`SPEED_SCALE`].
fn slider_speed(position: f64) -> f64 {
    for &[(left, slower), (right, faster)] in SPEED_SCALE.array_windows() {
        if position < right {
            let share = (position - left) / (right - left);
            return round_speed(slower * (faster / slower).powf(share));
        }
    }
    *SPEEDS.end()
}

/// Rounds a speed to two significant digits, or to tenths if it is below 1, so that the slider
/// gives numbers that read well.
fn round_speed(speed: f64) -> f64 {
    let unit = 10_f64.powf(speed.max(1.0).log10().floor() - 1.0);
    (speed / unit).round() * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_of_the_slider_is_for_1_to_60_generations_a_second() {
        assert!(slider_position(60.0) - slider_position(1.0) > 2.0 / 3.0);
        for speed in [0.2, 1.0, 20.0, 60.0, 3500.0, 1e6] {
            let back = slider_speed(slider_position(speed));
            let error = (back / speed - 1.0).abs();
            assert!(error < 1e-9, "{speed} came back as {back}");
        }
    }
}
