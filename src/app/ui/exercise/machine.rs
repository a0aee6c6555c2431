//! The controls of a machine puzzle: its tray, its score, and the row that switches a gate's
//! inputs.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Button, Color32, Margin, Panel, Rect, Response, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::app::editing::Hand;
use crate::app::puzzles::{ActivePuzzle, MachineCommand};
use crate::app::ui::kit::{ThumbnailCache, UiColours, bold_font, pictures, with_accessible_name};
use crate::app::ui::{Requests, WindowSpace};
use crate::life::built_in::title_as_noun;
use crate::life::puzzle::{Machine, Puzzle};
use crate::life::text::{pluralise, with_commas};

/// The side of a part's button in the tray, in points.
const PART_SIDE: f32 = 60.0;
/// The height of the label on that button, in points.
const LABEL_HEIGHT: f32 = 15.0;
/// The height of the row that switches the inputs, in points.
const SWITCHES_HEIGHT: f32 = 38.0;

/// Adds the advice for a player whose machine took too many generations, with a tooltip that says
/// how they are counted.
pub fn advice_on_time(ui: &mut Ui, machine: &Machine) -> Response {
    if machine.must_stop_gliders {
        ui.label("Stop the first glider sooner, or shorten its route.")
            .on_hover_text(
                "Generations count until every ring is lit and the first gliders have \
                 been stopped.",
            )
    } else {
        ui.label("Find a shorter route.")
            .on_hover_text("Generations count until every ring is lit.")
    }
}

/// Adds a button for each kind of part in the tray, with the number that are left. A click takes
/// one in hand, or puts back the one that is in hand.
pub fn tray(
    ui: &mut Ui,
    machine: &Machine,
    (active, hand): (&ActivePuzzle, &Hand),
    thumbnails: &mut ThumbnailCache,
    requests: &mut Requests,
) {
    let colours = UiColours::current(ui.ctx());
    for (index, part) in machine.tray.iter().enumerate() {
        let (name, left) = (
            &part.kind.pattern.notes.name,
            part.left_after(&active.attempt),
        );
        let is_held = hand
            .held()
            .is_some_and(|held| held.pattern.notes.name == *name);
        let thumbnail = thumbnails.get(name, || part.kind.pattern.board.cells.clone());
        let button = pictures::button(
            ui,
            PART_SIDE,
            &format!("Take {name}"),
            is_held,
            |ui, frame| {
                let colour = if left > 0 {
                    colours.life
                } else {
                    colours.hovered
                };
                pictures::paint(ui, frame, None);
                let above = frame.with_max_y(frame.bottom() - LABEL_HEIGHT);
                pictures::paint_with_colour(ui, above, Some(thumbnail), colour);
                let label =
                    Rect::from_min_max(frame.left_bottom() - vec2(0.0, LABEL_HEIGHT), frame.max);
                ui.painter().rect_filled(label, 4.0, colours.control);
                let text = format!("{left}× {}", plain_name(name));
                ui.painter().text(
                    label.center(),
                    Align2::CENTER_CENTER,
                    text,
                    bold_font(10.5),
                    colours.text,
                );
            },
        );
        if button
            .on_hover_text(format!("{name}: {left} left"))
            .clicked()
        {
            requests.send(if is_held {
                MachineCommand::PutBack
            } else {
                MachineCommand::Take(index)
            });
        }
    }
}

/// Returns a part's name without its period or its number, as "bouncer" for "P8 bouncer".
fn plain_name(name: &str) -> String {
    let words = name
        .split(' ')
        .filter(|word| !word.contains(char::is_numeric));
    words.map(title_as_noun).next_back().unwrap_or_default()
}

/// Returns the line that tells the player what to do with the tray or with the part in hand, or
/// what their machine still lacks.
pub fn instructions(active: &ActivePuzzle, hand: &Hand) -> String {
    match active.machine_verdict() {
        _ if hand.lifted_area().is_some() => {
            "Put it down near a path, or drag it here to take it off the board.".to_owned()
        }
        _ if hand.held().is_some() => {
            "Bring it near a path, and click when it has jumped into place. \
            A part that turns gliders sends them to the side that you point at."
                .to_owned()
        }
        _ if active.attempt.piece_count() == 0 => "Click a part here to take it.".to_owned(),
        Some(verdict) if verdict.is_won => "It works. Press Play!".to_owned(),
        Some(verdict) => format!("Drag a part to move it. {}", verdict.message),
        None => "Drag a part to move it.".to_owned(),
    }
}

/// Returns the line that compares a machine's parts, and its `time` if it works, with their pars.
pub fn score(puzzle: &Puzzle, machine: &Machine, used: usize, time: Option<u64>) -> String {
    let [parts, par] = [used, puzzle.par].map(|count| pluralise(count as u128, "part"));
    let quick = with_commas(machine.par_generations);
    let Some(time) = time else {
        return format!("{parts} so far. Stars are for at most {par} and {quick} generations.");
    };
    let star = |is_earned, needed| match is_earned {
        true => icons::STAR.to_owned(),
        false => format!("(a star takes {needed})"),
    };
    format!(
        "{parts} {}  ·  {} generations {}",
        star(used <= puzzle.par, puzzle.par.to_string()),
        with_commas(time),
        star(time <= machine.par_generations, quick),
    )
}

/// Draws the row of buttons that switch the inputs, if the open puzzle is a logic gate. Each says
/// what the ring must do, and whether the machine does that.
pub fn show_switches(
    mut space: ResMut<WindowSpace>,
    active: Res<ActivePuzzle>,
    mut requests: Requests,
) {
    let Some(machine) =
        (active.puzzle.machine.as_ref()).filter(|machine| !machine.inputs.is_empty())
    else {
        return;
    };
    let panel = Panel::top("switches").exact_size(SWITCHES_HEIGHT);
    space.bar("switches", panel, Margin::symmetric(12, 0), |ui| {
        let colours = UiColours::current(ui.ctx());
        ui.spacing_mut().button_padding.x = 7.0;
        ui.label("The ring must be:");
        for (index, switches) in machine.all_switches().enumerate() {
            let (icon, colour) = match active.passed_runs().get(index) {
                Some(true) => (icons::CHECK_CIRCLE, colours.life),
                Some(false) => (icons::X_CIRCLE, colours.warning),
                None => (icons::CIRCLE, colours.weak),
            };
            let case = machine.describe(switches);
            let demand = if machine.must_light(switches) {
                "lit"
            } else {
                "dark"
            };
            let text = (
                RichText::new(icon).color(colour),
                format!(
                    "{} {} {demand}",
                    case.replace(" and", ","),
                    icons::ARROW_RIGHT
                ),
            );
            // The usual colour of a chosen button would look like a case that works.
            let outline = if switches == active.switches {
                colours.text
            } else {
                Color32::TRANSPARENT
            };
            let button = Button::new(text).stroke((2.0, outline));
            let button = |ui: &mut Ui| with_accessible_name(ui.add(button), &case);
            requests.control(ui, button, MachineCommand::Switch(switches));
        }
    });
}
