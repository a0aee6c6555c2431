//! The cards that say what the colours of the cells mean.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Sense, Ui, Vec2};

use super::stack::CardStack;
use crate::app::common::{Mode, SettingChange, Settings};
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

/// Adds the legend card for the "Why?" view, whose colours show the cells that will live on, die or
/// be born.
pub fn why(
    (grid, settings): (Res<Grid>, Res<Settings>),
    (mode, space): (Res<State<Mode>>, Res<WindowSpace>),
    mut cards: ResMut<CardStack>,
) {
    let entries: &[_] = if grid.board().rule.is_multistate_without_marks() {
        &[(ink::DYING, "becomes empty"), (ink::BORN, "is born")]
    } else {
        &[
            (ink::ALIVE, "lives on"),
            (ink::DYING, "dies"),
            (ink::BORN, "is born"),
        ]
    };
    let theme = settings.theme;
    let fill = move |ui: &mut Ui| {
        legend(ui, theme, entries);
        footnote(ui, "Point at a cell for the reason.");
    };
    if *mode == Mode::Sandbox {
        return cards.add(move |ui, _| fill(ui));
    }
    // A card would move the board of a lesson or a puzzle, so the legend lies in its corner.
    let area = Area::new("why legend".into())
        .interactable(false)
        .pivot(Align2::LEFT_BOTTOM);
    let area = area.fixed_pos(space.free().shrink(8.0).left_bottom());
    area.show(space.context(), |ui| card_frame(ui).show(ui, fill));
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
