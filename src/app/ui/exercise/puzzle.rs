//! The bars of a puzzle: its task above the board, and under it the pieces that are left, or the
//! verdict and the next step.

use bevy::prelude::{Local, Res, ResMut, State};
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;

use super::bars::{
    NEXT_WIDTH, RETRY_ICON, congratulate, next_button, play_button, task_bar, verdict_bar,
    verdict_text,
};
use super::chapter::ChapterDialog;
use super::machine;
use crate::app::common::Thumbnail;
use crate::app::editing::{Hand, HandCommand, HeldPattern};
use crate::app::files::{ChooseFile, FileUse};
use crate::app::grid::Grid;
use crate::app::learn::Exercise;
use crate::app::new_game::GameCommand;
use crate::app::playback::{PlayState, PlaybackCommand};
use crate::app::progress::Progress;
use crate::app::puzzles::{ActivePuzzle, RestoreBestAnswer, ToggleHint};
use crate::app::ui::board::selection_bar::turn_buttons;
use crate::app::ui::kit::{
    BODY_SIZE, IconButton, ThumbnailCache, bold, from_right, pictures, primary_of_width, warning,
    with_icon,
};
use crate::app::ui::{Requests, WindowSpace};
use crate::life::geometry::Point;
use crate::life::text::pluralise;

/// The side, in points, of the picture of the pattern that a puzzle gives the player to place.
const STAMP_PICTURE_SIDE: f32 = 44.0;

/// Draws the bar above the board, with the open puzzle's task and the buttons that give a hint or
/// change all its pieces.
pub fn show_task(
    mut space: ResMut<WindowSpace>,
    (exercise, active): (Res<Exercise>, Res<ActivePuzzle>),
    progress: Res<Progress>,
    mut requests: Requests,
) {
    let puzzle = &active.puzzle;
    task_bar(
        &mut space,
        (&exercise, &puzzle.task),
        &mut requests,
        |ui, requests| {
            requests.button(ui, icons::LIGHTBULB, "Hint", ToggleHint);
            let clear = ui.add(with_icon(icons::ERASER, "Clear"));
            if clear.on_hover_text("Take everything back  (E)").clicked() {
                requests.send(GameCommand::Clear);
            }
            if let Some(best) = progress.answers.get(&puzzle.id) {
                let button = requests.button(ui, icons::STAR, "My best", RestoreBestAnswer);
                button.on_hover_text(match best.smallest == best.fastest {
                    true => "Bring back your best answer",
                    false => {
                        "Bring back your answer with the fewest parts. \
                        Click again for your fastest."
                    }
                });
            }
        },
    );
}

/// Draws the bar under the board, with the verdict on the attempt if it has been played, and
/// otherwise the pieces that are left.
pub fn show_verdict(
    mut space: ResMut<WindowSpace>,
    (exercise, active): (Res<Exercise>, Res<ActivePuzzle>),
    (grid, state, hand): (Res<Grid>, Res<State<PlayState>>, Res<Hand>),
    (mut chapter, mut thumbnails): (ResMut<ChapterDialog>, Local<ThumbnailCache>),
    mut requests: Requests,
) {
    let requests = &mut requests;
    verdict_bar(&mut space, |ui| {
        play_button(ui, **state, requests);
        let is_won = active.verdict().is_some_and(|verdict| verdict.is_won);
        if let Some(machine) = &active.puzzle.machine {
            machine::tray(ui, machine, (&active, &hand), &mut thumbnails, requests);
        } else if let Some(held) = hand
            .held_or_hidden()
            .filter(|_| grid.is_at_start() && !is_won)
        {
            stamp_controls(ui, held, requests);
        }
        ui.add_space(6.0);
        from_right(ui, |ui| {
            if is_won {
                win_buttons(ui, (&exercise, &active), &mut chapter, requests);
            } else if active.verdict().is_some() && !grid.is_at_start() {
                let again = primary_of_width(RETRY_ICON, "Try again", NEXT_WIDTH);
                requests.control(ui, again, PlaybackCommand::Restart);
            }
            verdict_text(ui, |ui| add_status(ui, &active, &hand));
        });
    });
}

/// Adds, from the right, the buttons that lead on from a solved puzzle and that save its animation.
fn win_buttons(
    ui: &mut Ui,
    (exercise, active): (&Exercise, &ActivePuzzle),
    chapter: &mut ChapterDialog,
    requests: &mut Requests,
) {
    if active.finishes_chapter && !chapter.was_shown {
        if ui
            .add(primary_of_width(
                icons::TROPHY,
                "See your trophy",
                NEXT_WIDTH,
            ))
            .clicked()
        {
            chapter.is_open = true;
            requests.send(PlaybackCommand::Pause);
        }
    } else {
        next_button(ui, exercise, requests);
    }
    let save = ui.add(IconButton::new(icons::FILM_STRIP, "Save a GIF"));
    if save.on_hover_text("Save your answer as a GIF").clicked() {
        requests.send(PlaybackCommand::Restart);
        requests.send(ChooseFile(FileUse::Gif));
    }
    requests.icon(
        ui,
        RETRY_ICON,
        "Back to the start",
        PlaybackCommand::Restart,
    );
}

/// Adds the lines on how the attempt stands: its verdict, or else what the player can still place.
fn add_status(ui: &mut Ui, active: &ActivePuzzle, hand: &Hand) {
    let (puzzle, used) = (&active.puzzle, active.attempt.piece_count());
    let win = active.verdict().filter(|verdict| verdict.is_won);
    let noun = puzzle.stamp.as_ref().map_or("change", |_| "piece");
    let par = pluralise(puzzle.par as u128, noun);
    let score = match (&puzzle.machine, win) {
        (Some(machine), _) => machine::score(
            puzzle,
            machine,
            used,
            active.machine_verdict().and_then(|verdict| verdict.time),
        ),
        (None, Some(_)) if used <= puzzle.par => format!("That earns a star {}", icons::STAR),
        (None, Some(_)) => format!("Do it with {par} for a star."),
        (None, None) => {
            let left = pluralise(puzzle.budget.saturating_sub(used) as u128, noun);
            format!("You have {left} left. A star is for using at most {par}.")
        }
    };
    if let Some(win) = win {
        congratulate(ui, &format!("Solved! {score}"));
        match (active.refusal, &puzzle.machine) {
            (Some(refusal), _) => warning(ui, refusal.to_string()),
            (None, Some(machine)) if win.time > Some(machine.par_generations) => {
                machine::advice_on_time(ui, machine)
            }
            (None, _) => ui.label(&win.message),
        };
        return;
    }
    ui.label(bold(score, BODY_SIZE));
    match (active.refusal, active.verdict()) {
        (Some(refusal), _) => warning(ui, refusal.to_string()),
        (None, Some(verdict)) if hand.held().is_none() || puzzle.machine.is_none() => {
            warning(ui, &verdict.message)
        }
        _ if puzzle.machine.is_some() => ui.weak(machine::instructions(active, hand)),
        _ if puzzle.stamp.is_some() => {
            ui.weak("Click in the dashed box to place it. Click it again to take it back.")
        }
        _ => ui.weak("Click a cell in the dashed box to change it. Click it again to undo that."),
    };
}

/// Adds a picture of a puzzle's stamp as the player now holds it, with the buttons that rotate it,
/// flip it and advance its phase.
fn stamp_controls(ui: &mut Ui, held: &HeldPattern, requests: &mut Requests) {
    let picture = Thumbnail::new(&held.cells_at(Point::ORIGIN));
    let name = &held.pattern.notes.name;
    pictures::square(ui, STAMP_PICTURE_SIDE, Some(&picture)).on_hover_text(match held.velocity {
        Some(velocity) => format!("{name}, heading {}", velocity.heading()),
        None => name.clone(),
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        turn_buttons(ui, requests);
        requests.icon(
            ui,
            icons::SKIP_FORWARD,
            "Next phase",
            HandCommand::NextPhase,
        );
    });
}
