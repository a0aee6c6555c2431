//! The column beside a logic puzzle's grid: the task and the hints, or the result once it is
//! solved.

use bevy_egui::egui::{Rect, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;
use itertools::iproduct;

use super::cell::CellLook;
use crate::app::common::Notice;
use crate::app::editing::TextCopied;
use crate::app::logic::{ActiveLogic, LogicCommand, StartLogic};
use crate::app::progress::Progress;
use crate::app::ui::kit::{
    BODY_SIZE, UiColours, bold, card, footnote, from_right, pictures, primary, with_icon,
};
use crate::app::ui::{Requests, words};
use crate::life::logic::{Cell, CellMask, Goal, Grid};
use crate::life::picture::Theme;
use crate::life::text::pluralise;

/// The side of a cell in the legend, in points.
const SAMPLE_SIDE: f32 = 24.0;
/// The side of a small picture of the whole grid, in points.
const PICTURE_SIDE: f32 = 112.0;

/// Adds the puzzle's task, the Hint button, and under it the hint on show. Without a hint, it adds
/// the need of the `pointed` cell, or else how to play.
pub fn show_task(
    ui: &mut Ui,
    active: &ActiveLogic,
    pointed: Option<Cell>,
    theme: Theme,
    requests: &mut Requests,
) {
    let grid = &active.puzzle.grid;
    card(ui, |ui| {
        ui.label(bold(
            match grid.goal {
                Goal::StandStill => "Fill in the cells so that nothing ever changes.",
                Goal::Become(_) => {
                    "Fill in the cells so that, one step later, only the circled cells \
                        are alive."
                }
            },
            BODY_SIZE + 1.5,
        ));
        ui.label(
            "A live cell lives on with 2 or 3 live neighbours. An empty cell is born with \
             exactly 3. Nothing lives outside the grid.",
        );
        ui.label(
            "The numbers are not clues. Each counts the live neighbours that its cell has \
             so far.",
        );
    });
    ui.horizontal(|ui| {
        requests.button(ui, icons::LIGHTBULB, "Hint", LogicCommand::Hint);
        if active.hint.is_some() {
            from_right(ui, |ui| {
                requests.button(
                    ui,
                    icons::PENCIL_SIMPLE,
                    "Do it for me",
                    LogicCommand::FollowHint,
                )
            });
        }
    });
    card(ui, |ui| match (&active.hint, pointed) {
        (Some(hint), _) => hint
            .paragraphs
            .iter()
            .for_each(|paragraph| _ = ui.label(paragraph)),
        (None, pointed) => {
            add_legend(ui, grid.goal, theme);
            match pointed {
                Some(cell) => ui.label(grid.describe(cell, active.marks)),
                None => ui.weak("Point at a cell to see what it needs."),
            };
        }
    });
}

/// Adds a sample of each way that a cell can look, with its meaning.
fn add_legend(ui: &mut Ui, goal: Goal, theme: Theme) {
    let marked = |is_alive| CellLook {
        state: Some(is_alive),
        ..CellLook::default()
    };
    let ring = (
        CellLook {
            is_in_goal: true,
            ..CellLook::default()
        },
        "Must be alive one step later.",
    );
    let samples = [
        (CellLook::default(), "Undecided."),
        (marked(true), "Alive. Click a cell."),
        (marked(false), "Empty. Right-click, or click twice."),
        (
            CellLook {
                is_given: true,
                ..marked(false)
            },
            "Locked. You cannot change it.",
        ),
        (
            CellLook {
                is_broken: true,
                ..marked(true)
            },
            "Has the wrong number of neighbours.",
        ),
    ];
    pictures::caption(ui, |ui| {
        for (look, meaning) in samples
            .into_iter()
            .chain((goal != Goal::StandStill).then_some(ring))
        {
            ui.horizontal(|ui| {
                let (place, _) = ui.allocate_exact_size(Vec2::splat(SAMPLE_SIDE), Sense::hover());
                look.paint(ui, place, theme);
                footnote(ui, meaning);
            });
        }
    });
}

/// Adds the result of a solved puzzle: the answer beside its next generation, the streak, and the
/// buttons that deal another puzzle and that copy the result.
pub fn show_result(
    ui: &mut Ui,
    active: &ActiveLogic,
    progress: &Progress,
    requests: &mut Requests,
) {
    let (puzzle, colours) = (&active.puzzle, UiColours::current(ui.ctx()));
    let hints = match active.hints_taken {
        0 => "no hints".to_owned(),
        count => pluralise(count.into(), "hint"),
    };
    let streak = active.day.map(|day| progress.logic.streak(day));
    card(ui, |ui| {
        ui.label(
            bold(format!("{}  Solved with {hints}!", icons::CONFETTI), 18.0).color(colours.life),
        );
        if let Some(days) = streak {
            ui.label(format!(
                "{}. There is a new puzzle tomorrow.",
                words::streak(days)
            ));
        }
        ui.horizontal(|ui| {
            add_picture(ui, &puzzle.grid, puzzle.answer);
            ui.weak(icons::ARROW_RIGHT);
            add_picture(ui, &puzzle.grid, puzzle.grid.next_generation(puzzle.answer));
        });
        footnote(ui, "Your answer, and what it is one step later.");
    });
    let grade = puzzle.code.grade;
    let another = format!("Another {} puzzle", grade.name().to_lowercase());
    requests.control(
        ui,
        primary(icons::ARROW_RIGHT, &another),
        StartLogic::Continue(grade),
    );
    if ui
        .add(with_icon(icons::COPY, "Copy my result, with the code"))
        .clicked()
    {
        let subject = active.day.map_or("a Lifeboard puzzle".to_owned(), |day| {
            format!("the Lifeboard puzzle of {day}")
        });
        let days = streak
            .filter(|&days| days > 1)
            .map(|days| format!(" That makes {days} days in a row."));
        let text = format!(
            "I solved {subject} with {hints}.{} Its code is {}",
            days.unwrap_or_default(),
            puzzle.code
        );
        requests.send(Notice::info(format!("Copied: {text}")));
        requests.send(TextCopied(text));
    }
}

/// Adds a small picture of the grid in which these cells are alive.
fn add_picture(ui: &mut Ui, grid: &Grid, alive: CellMask) {
    let colours = UiColours::current(ui.ctx());
    let (frame, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
    let pitch = (PICTURE_SIDE / f32::from(grid.side)).floor();
    for (column, row) in iproduct!(0..grid.side, 0..grid.side) {
        let corner = frame.min + vec2(column.into(), row.into()) * pitch;
        let colour = if alive.contains(Cell::new(column, row)) {
            colours.life
        } else {
            colours.inset
        };
        ui.painter().rect_filled(
            Rect::from_min_size(corner, Vec2::splat(pitch - 2.0)),
            3.0,
            colour,
        );
    }
}
