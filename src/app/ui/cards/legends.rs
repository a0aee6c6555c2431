//! The cards that say what the colours of the cells mean.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Sense, Ui, Vec2};

use super::stack::CardStack;
use crate::app::common::{SettingChange, Settings};
use crate::app::explore::{LatestSurvey, SurveyScope};
use crate::app::grid::Grid;
use crate::app::render::ColouringOverride;
use crate::app::ui::WindowSpace;
use crate::app::ui::kit::{card_frame, footnote, ink_colour};
use crate::life::picture::{Colouring, Theme, ink};

/// Returns a run condition that is true while the cells are drawn in the `wanted` colouring, so
/// that the legend for that colouring is shown.
pub fn colouring_is(wanted: Colouring) -> impl Fn(Res<ColouringOverride>, Res<Settings>) -> bool {
    move |colouring, settings| colouring.or_setting(&settings) == wanted
}

/// A run condition that is true if the player has not dismissed the card about the first board, and
/// no other card has been added.
pub fn is_first_board_wanted(settings: Res<Settings>, cards: Res<CardStack>) -> bool {
    settings.show_hint && cards.count() == 0
}

/// Adds the card that tells a new player what the colours and the glowing strips mean, and that
/// they can draw.
pub fn first_board(settings: Res<Settings>, mut cards: ResMut<CardStack>) {
    let mut entries = match settings.colouring {
        Colouring::Age => vec![(*ink::AGE.start(), "new"), (*ink::AGE.end(), "old")],
        _ => vec![(ink::ALIVE, "alive")],
    };
    entries.extend(
        settings
            .shows_trails()
            .then_some((*ink::TRAIL.end(), "just died")),
    );
    let theme = settings.theme;
    cards.add_closable("Hide the hint", SettingChange::HideHint, move |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        legend(ui, theme, &entries);
        footnote(
            ui,
            "A strip glows where the board has just grown. Drag on the board to draw cells of \
             your own.",
        );
    });
}

/// Adds the card with the legend of the "Why?" view.
pub fn why(grid: Res<Grid>, settings: Res<Settings>, mut cards: ResMut<CardStack>) {
    let fill = why_legend(&grid, settings.theme);
    cards.add(move |ui, _| fill(ui));
}

/// Draws the legend of the "Why?" view in a corner of the board. A lesson or a puzzle has it there,
/// because a card would move its board.
pub fn why_in_corner(grid: Res<Grid>, settings: Res<Settings>, space: Res<WindowSpace>) {
    let fill = why_legend(&grid, settings.theme);
    Area::new("why legend".into())
        .interactable(false)
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(space.free().shrink(8.0).left_bottom())
        .show(space.context(), |ui| card_frame(ui).show(ui, fill));
}

/// Returns a closure that adds the legend of the "Why?" view, whose colours show the cells that
/// will live on, die or be born.
fn why_legend(grid: &Grid, theme: Theme) -> impl FnOnce(&mut Ui) + use<> {
    let entries: &[_] = if grid.board().rule.is_multistate_without_marks() {
        &[(ink::DYING, "becomes empty"), (ink::BORN, "is born")]
    } else {
        &[
            (ink::ALIVE, "lives on"),
            (ink::DYING, "dies"),
            (ink::BORN, "is born"),
        ]
    };
    move |ui| {
        legend(ui, theme, entries);
        footnote(ui, "Point at a cell for the reason.");
    }
}

/// Adds the card that explains the colours of still lifes, oscillators, spaceships and other cells,
/// for when cells are coloured by kind of object.
pub fn classes(
    latest_survey: Res<LatestSurvey>,
    settings: Res<Settings>,
    mut cards: ResMut<CardStack>,
) {
    let entries = [
        (ink::STILL_LIFE, "still"),
        (ink::OSCILLATOR, "repeats"),
        (ink::SHIP, "flies"),
        (ink::ACTIVE, "other"),
    ];
    let survey = latest_survey.get();
    let is_partial = survey.is_some_and(|survey| survey.scope != SurveyScope::Board);
    let theme = settings.theme;
    cards.add(move |ui, _| {
        legend(ui, theme, &entries);
        if is_partial {
            footnote(ui, "The board is huge, so only part of it is coloured.");
        }
    });
}

/// Adds a legend for the board's colours: a row with a sample of each ink (palette index), and what
/// it means.
fn legend(ui: &mut Ui, theme: Theme, entries: &[(u8, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for &(ink, meaning) in entries {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
            let colour = ink_colour(theme, ink);
            // The swatch for a birth is a dot, as it is on the board.
            if ink == ink::BORN {
                ui.painter().circle_filled(swatch.center(), 4.0, colour);
            } else {
                ui.painter().rect_filled(swatch, 3.0, colour);
            }
            ui.label(meaning);
            ui.add_space(3.0);
        }
    });
}
