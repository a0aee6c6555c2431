//! The menu's page of logic puzzles: today's, a new one in each grade, and one by its code.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Align2, Rect, Ui, vec2};
use jiff::civil::Date;

use super::tiles::{CellPicture, group_title, page, paint_badge, tile, tile_rows};
use crate::app::common::Notice;
use crate::app::learn::Achievement;
use crate::app::logic::{Calendar, StartLogic};
use crate::app::progress::Progress;
use crate::app::ui::kit::{UiColours, bold_font, field, warning, was_submitted};
use crate::app::ui::{Requests, WindowSpace, words};
use crate::life::cells::Cells;
use crate::life::geometry::{Coord, Point, Rect as CellRect};
use crate::life::logic::{Grade, daily};

/// The width of the field for a puzzle's code, in points.
const CODE_FIELD_WIDTH: f32 = 160.0;

/// What the player has typed as a puzzle's code.
#[derive(Default)]
pub struct CodeInput {
    text: String,
    /// The reason why the text was refused, if it was.
    error: Option<String>,
}

/// Draws the page of logic puzzles.
pub fn show(
    space: Res<WindowSpace>,
    (progress, calendar): (Res<Progress>, Res<Calendar>),
    mut input: Local<CodeInput>,
    mut requests: Requests,
) {
    page(&space, "logic", |ui| {
        let remark = "Work out which cells are alive. You never have to guess.";
        group_title(ui, "Logic puzzles", remark);
        let grades = [None].into_iter().chain(Grade::ALL.map(Some));
        tile_rows(ui, grades, |ui, grade| match grade {
            Some(grade) => grade_tile(ui, grade, &progress, &mut requests),
            None => daily_tile(ui, calendar.today(), &progress, &mut requests),
        });
        group_title(
            ui,
            "From a friend",
            "Every logic puzzle has a code, such as M48213.",
        );
        code_form(ui, &mut input, &mut requests);
    });
}

/// Adds the tile that opens today's puzzle, with the date as its picture and the streak under it.
pub fn daily_tile(ui: &mut Ui, today: Date, progress: &Progress, requests: &mut Requests) {
    let grade = daily::code_for(today).grade.name();
    let note = match progress.logic.streak(today) {
        0 => format!("{grade}. A new one every day."),
        days => format!("{grade}. {}.", words::streak(days)),
    };
    let paint = |ui: &Ui, frame: Rect| {
        let colours = UiColours::current(ui.ctx());
        let (centre, unit) = (frame.center(), frame.height() / 10.0);
        for (format, offset, size, colour) in [
            ("%B", -2.8, 1.6, colours.weak),
            ("%-d", 1.0, 5.0, colours.life),
        ] {
            let (at, text) = (centre + vec2(0.0, offset * unit), today.strftime(format));
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                text,
                bold_font((size * unit).round()),
                colour,
            );
        }
        if progress.logic.is_day_solved(today) {
            paint_badge(ui, frame, Achievement::Done);
        }
    };
    if tile(ui, "Today's puzzle", &note, paint).clicked() {
        requests.send(StartLogic::Daily);
    }
}

/// Adds the tile that opens a puzzle of this grade, with a picture of a grid of its size.
fn grade_tile(ui: &mut Ui, grade: Grade, progress: &Progress, requests: &mut Requests) {
    let reasoning = match grade {
        Grade::Easy => "Look at one cell at a time.",
        Grade::Medium => "Sometimes you must think a move ahead.",
        Grade::Hard => "Sometimes you must think two moves ahead.",
    };
    let note = match progress.logic.solved_count(grade) {
        0 => reasoning.to_owned(),
        solved => format!("{reasoning} You have solved {solved}."),
    };
    let paint = |ui: &Ui, frame| {
        let (colours, side) = (UiColours::current(ui.ctx()), Coord::from(grade.side()));
        let area = CellRect::spanning(Point::ORIGIN, Point::new(side - 1, side - 1));
        let (picture, all) = (CellPicture::new(ui, frame, area), Cells::filled(area));
        let is_lit = |cell: &Point| (cell.x * cell.x + 3 * cell.y + cell.x * cell.y) % side == 1;
        picture.paint(&all, colours.control);
        picture.paint(&all.points().filter(is_lit).collect(), colours.life);
    };
    if tile(ui, grade.name(), &note, paint).clicked() {
        requests.send(StartLogic::Continue(grade));
    }
}

/// Adds the field and the button that open a puzzle by its code, and any complaint about the code.
fn code_form(ui: &mut Ui, input: &mut CodeInput, requests: &mut Requests) {
    ui.horizontal(|ui| {
        let label = ui.label("Code");
        let field = ui.add(field(&mut input.text).desired_width(CODE_FIELD_WIDTH));
        let field = field.labelled_by(label.id);
        if field.changed() {
            input.error = None;
        }
        if ui.button("Open it").clicked() || was_submitted(ui, &field) {
            match input.text.parse() {
                Ok(code) => requests.send(StartLogic::Code(code)),
                Err(error) => input.error = Some(Notice::error(&error).text),
            }
        }
    });
    if let Some(error) = &input.error {
        warning(ui, error);
    }
}
