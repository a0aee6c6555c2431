//! What the game says on and beside the board: the ending, notices, progress, legends and hints.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, Area, Frame, Order, ProgressBar, RichText, Ui, vec2};

use super::sections::TURNS;
use super::{Screen, style};
use crate::app::action::{Action, Command};
use crate::app::explorer::Scope;
use crate::life::picture::{Colouring, ink};
use crate::life::text::{counted, grouped};

/// Quicker work would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);
const MAX_WIDTH: f32 = 560.0;

/// Lays cards out one after another from an edge of the board.
struct Stack<'a> {
    context: &'a egui::Context,
    board: egui::Rect,
    pivot: Align2,
    used: f32,
}

impl Stack<'_> {
    /// A card keeps the width that it first took, so `name` must change when its text does.
    fn card(&mut self, name: impl std::hash::Hash + std::fmt::Debug, fill: impl FnOnce(&mut Ui)) {
        let inward = if self.pivot == Align2::CENTER_TOP {
            1.0
        } else {
            -1.0
        };
        let place = self.pivot.pos_in_rect(&self.board) + vec2(0.0, inward * (self.used + 8.0));
        let width = MAX_WIDTH.min(self.board.width() - 40.0).max(80.0);
        let area = Area::new(egui::Id::new(name))
            .order(Order::Middle)
            .pivot(self.pivot)
            .fixed_pos(place)
            .fade_in(false);
        let shown = area
            .default_width(width)
            .constrain_to(self.board)
            .show(self.context, |ui| {
                Frame::window(ui.style())
                    .inner_margin(vec2(10.0, 7.0))
                    .shadow(egui::Shadow::NONE)
                    .show(ui, |ui| {
                        ui.set_max_width(width);
                        fill(ui);
                    });
            });
        self.used += shown.response.rect.height() + 6.0;
    }

    fn row(&mut self, name: impl std::hash::Hash + std::fmt::Debug, fill: impl FnOnce(&mut Ui)) {
        self.card(name, |ui| drop(ui.horizontal_wrapped(fill)));
    }
}

pub fn show(ui: &mut Ui, board: egui::Rect, screen: &mut Screen) {
    let [mut top, mut bottom] = [Align2::CENTER_TOP, Align2::CENTER_BOTTOM].map(|pivot| Stack {
        context: ui.ctx(),
        board,
        pivot,
        used: 0.0,
    });
    cut_off_warning(&mut top, screen);
    label(&mut top, screen);
    progress(&mut top, screen);
    for notice in &screen.notices.0 {
        top.row(&notice.text, |ui| {
            ui.colored_label(
                if notice.until.is_some() {
                    ui.visuals().text_color()
                } else {
                    ui.visuals().warn_fg_color
                },
                &notice.text,
            );
            if notice.until.is_none() && ui.button("OK").clicked() {
                screen.emit(Action::DismissNotice(notice.text.clone()));
            }
        });
    }
    in_hand(&mut bottom, screen);
    welcome(&mut bottom, screen);
}

fn cut_off_warning(stack: &mut Stack, screen: &mut Screen) {
    let (Some(rule), board) = (screen.layout.pending_rule, screen.grid.board()) else {
        return;
    };
    stack.row("cut off", |ui| {
        let lost = board.cells.population() - board.moved_onto(rule).cells.population();
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("That board would cut off {}.", counted(lost, "cell")),
        );
        if ui.button("Change anyway").clicked() {
            screen.emit(Action::SetRule {
                rule,
                confirmed: true,
            });
        }
        if ui.button("Keep this board").clicked() {
            screen.layout.pending_rule = None;
        }
    });
}

/// Above the board rather than on it, so that it hides nothing.
pub fn banner(ui: &mut Ui, screen: &mut Screen) {
    let game = &screen.grid.game;
    let Some(ending) = game
        .ending()
        .filter(|_| screen.playback.is_over(game, &screen.settings))
    else {
        return;
    };
    let accent = style::colour(screen.settings.theme, ink::ACCENT);
    let frame = Frame::new()
        .fill(ui.visuals().panel_fill.lerp_to_gamma(accent, 0.1))
        .inner_margin(vec2(12.0, 8.0));
    egui::Panel::top("ending").frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(ending.headline()).heading().color(accent));
            ui.add_space(8.0);
            for (label, command) in [
                ("New board", Command::NewBoard),
                ("Replay", Command::Replay),
                ("Keep going", Command::KeepGoing),
            ] {
                screen.button(ui, label, command);
            }
        });
        ending
            .detail()
            .into_iter()
            .for_each(|detail| drop(ui.label(detail)));
    });
}

/// For an ending that does not stop the game.
fn label(stack: &mut Stack, screen: &Screen) {
    let game = &screen.grid.game;
    let ending = game
        .ending()
        .filter(|ending| game.board().generation >= ending.since);
    if let Some(ending) = ending.filter(|_| {
        screen
            .playback
            .stopping_ending(game, &screen.settings)
            .is_none()
    }) {
        let accent = style::colour(screen.settings.theme, ink::ACCENT);
        stack.card("label", |ui| {
            drop(ui.colored_label(accent, ending.headline()))
        });
    }
}

fn progress(stack: &mut Stack, screen: &mut Screen) {
    let seek = screen.playback.seek.map(|seek| {
        let done = seek.reached.saturating_sub(seek.from) as f64
            / seek.target.saturating_sub(seek.from).max(1) as f64;
        (
            u64::MAX,
            format!("Going to generation {}", grouped(seek.target)),
            done as f32,
            seek.started,
            Command::Cancel.into(),
        )
    });
    let tasks = screen.tasks.running.iter().map(|task| {
        (
            task.id,
            task.label.to_owned(),
            task.job.control.fraction(),
            task.job.started,
            Action::CancelTask(task.id),
        )
    });
    for (id, label, done, started, cancel) in seek.into_iter().chain(tasks) {
        if started.elapsed() >= PROGRESS_DELAY {
            stack.row(id, |ui| {
                ui.label(label);
                ui.add(
                    ProgressBar::new(done)
                        .desired_width(120.0)
                        .desired_height(8.0),
                );
                if ui
                    .button("Cancel")
                    .on_hover_text(Command::Cancel.tooltip())
                    .clicked()
                {
                    screen.emit(cancel);
                }
            });
        }
    }
}

/// The controls for a ghost or a selection.
fn in_hand(stack: &mut Stack, screen: &mut Screen) {
    if let Some(ghost) = &screen.editor.ghost {
        stack.card("ghost", |ui| {
            let heading = ghost.velocity.map(|velocity| {
                format!(" It heads {} at {}.", velocity.heading(), velocity.speed())
            });
            ui.label(format!(
                "Click to place it, as often as you like.{}",
                heading.unwrap_or_default()
            ));
            let rule = ghost.pattern.board.rule;
            if rule.unbounded() != screen.grid.board().rule.unbounded() {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("It was made for {rule}, which is not this board's rule."),
                );
            }
            ui.horizontal_wrapped(|ui| {
                let others = [
                    ("Phase", Command::NextPhase),
                    ("Open alone", Command::OpenGhost),
                    ("Done", Command::Cancel),
                ];
                TURNS
                    .into_iter()
                    .chain(others)
                    .for_each(|(label, command)| drop(screen.button(ui, label, command)));
            });
        });
    } else if let Some(selection) = screen
        .editor
        .selection
        .filter(|_| !screen.editor.is_dragging())
    {
        stack.row("selection", |ui| {
            ui.label(format!(
                "{} × {}",
                grouped(selection.width()),
                grouped(selection.height())
            ));
            let buttons = [
                ("Copy", Command::Copy),
                ("Cut", Command::Cut),
                ("Delete", Command::Delete),
                TURNS[1],
                ("Done", Command::Cancel),
            ];
            buttons
                .into_iter()
                .for_each(|(label, command)| drop(screen.button(ui, label, command)));
        });
    }
}

pub fn legend(ui: &mut Ui, screen: &Screen) {
    let entries: &[(u8, &str)] = match screen.settings.colouring {
        Colouring::Class => &[
            (ink::STILL_LIFE, "still life"),
            (ink::OSCILLATOR, "oscillator"),
            (ink::SHIP, "spaceship"),
            (ink::ACTIVE, "active"),
        ],
        Colouring::Why => &[
            (ink::ALIVE, "survives"),
            (ink::DYING, "about to die"),
            (ink::BORN, "about to be born"),
        ],
        _ => return,
    };
    let swatches = |ui: &mut Ui| {
        for &(ink, meaning) in entries {
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), egui::Sense::empty());
            ui.painter().rect_filled(
                swatch.shrink(if ink == ink::BORN { 3.0 } else { 0.0 }),
                2.0,
                style::colour(screen.settings.theme, ink),
            );
            ui.label(meaning);
            ui.add_space(4.0);
        }
        if screen.settings.colouring == Colouring::Why {
            ui.weak("Point at a cell for the reason.");
        } else if screen
            .explorer
            .findings
            .as_ref()
            .is_some_and(|findings| findings.scope != Scope::Board)
        {
            ui.weak("The board is huge, so only part of it is coloured.");
        }
    };
    egui::Panel::bottom("legend").show(ui, |ui| ui.horizontal_wrapped(swatches));
}

fn welcome(stack: &mut Stack, screen: &mut Screen) {
    if let Some((path, summary)) = screen.storage.offer(&screen.grid.game) {
        stack.row("resume", |ui| {
            ui.label(format!("Last time: {summary}"));
            if ui.button("Resume").clicked() {
                screen.emit(Action::Resume(path.clone()));
            }
            if ui.button("No, thanks").clicked() {
                screen.emit(Action::DeclineResume);
            }
        });
    } else if screen.settings.show_hint && stack.used == 0.0 && stack.board.height() > 300.0 {
        stack.card("hint", |ui| {
            ui.label("Drag to draw cells, scroll to zoom, and point at a shape to learn its name.");
            ui.horizontal_wrapped(|ui| {
                screen.button(ui, "What is this?", Command::Help);
                screen.button(ui, "Famous patterns", Command::Library);
                screen.settings.show_hint = !ui.button("Got it").clicked();
            });
        });
    }
}
