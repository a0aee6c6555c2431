//! What the game says on and beside the board: the ending, notices, progress, legends and hints.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, Query, Res, ResMut};
use bevy_egui::egui::{Align2, Area, Frame, Panel, ProgressBar, Ui};

use super::outbox::Outbox;
use super::stored_games::name_of;
use super::style::colour;
use super::surface::Surface;
use crate::app::editing::{
    ClipboardCommand, Hand, HandCommand, PendingRule, RuleCommand, Selection, SelectionCommand,
};
use crate::app::grid::Grid;
use crate::app::notices::{DismissNotice, Notices};
use crate::app::playback::{PlaybackCommand, Seek};
use crate::app::seeding::SeedingCommand;
use crate::app::settings::{Setting, Settings};
use crate::app::storage::{ResumeOffer, StoredGameCommand, StoredGames};
use crate::app::tasks::{CancelTask, Task};
use crate::life::geometry::Turn;
use crate::life::picture::{Colouring, ink};
use crate::life::text::counted;

/// Quicker work would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// Draws the banner above the board.
pub fn show_ending(mut surface: ResMut<Surface>, grid: Res<Grid>, mut outbox: Outbox) {
    let Some(ending) = grid.game.ending() else {
        return;
    };
    surface.panel("ending", Panel::top("ending"), |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.heading(ending.headline());
            outbox.button(ui, "New board", SeedingCommand::NewBoard);
            outbox.button(ui, "Replay", PlaybackCommand::Replay);
            outbox.button(ui, "Keep going", PlaybackCommand::PlayOrPause);
        });
        ui.label(ending.detail().unwrap_or_default());
    });
}

/// Says what the colours mean.
pub fn show_legend(mut surface: ResMut<Surface>, settings: Res<Settings>) {
    let entries: &[(u8, &str)] = match settings.colouring {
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
    surface.panel("legend", Panel::bottom("legend"), |ui| {
        ui.horizontal_wrapped(|ui| {
            for &(ink, meaning) in entries {
                ui.colored_label(colour(settings.theme, ink), "⏹");
                ui.label(meaning);
            }
        });
    });
}

/// Everything that may have something to say.
#[derive(SystemParam)]
pub struct News<'w, 's> {
    notices: Res<'w, Notices>,
    tasks: Query<'w, 's, (Entity, &'static Task)>,
    seek: Option<Res<'w, Seek>>,
    pending_rule: Option<Res<'w, PendingRule>>,
    offer: Option<Res<'w, ResumeOffer>>,
    stored: Res<'w, StoredGames>,
    hand: Res<'w, Hand>,
    selection: Res<'w, Selection>,
    settings: Res<'w, Settings>,
}

/// Stacks the cards at the foot of the board.
pub fn show(surface: Res<Surface>, news: News, mut outbox: Outbox) {
    let area = Area::new("cards".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(surface.free().center_bottom());
    area.show(surface.context(), |ui| {
        ui.set_max_width(surface.free().width().min(560.0));
        questions(ui, &news, &mut outbox);
        progress(ui, &news, &mut outbox);
        in_hand(ui, &news, &mut outbox);
    });
}

fn card(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    Frame::window(ui.style()).show(ui, |ui| ui.horizontal_wrapped(fill));
}

fn questions(ui: &mut Ui, news: &News, outbox: &mut Outbox) {
    for notice in news.notices.iter() {
        card(ui, |ui| {
            ui.label(&notice.text);
            if notice.is_problem() && ui.button("OK").clicked() {
                outbox.send(DismissNotice(notice.text.clone()));
            }
        });
    }
    if let Some(pending) = &news.pending_rule {
        card(ui, |ui| {
            ui.label(format!(
                "That board would cut off {}.",
                counted(pending.lost, "cell")
            ));
            outbox.button(ui, "Change anyway", RuleCommand::Confirm);
            outbox.button(ui, "Keep this board", RuleCommand::Decline);
        });
    }
    if let Some(last) = news.stored.all().first().filter(|_| news.offer.is_some()) {
        card(ui, |ui| {
            ui.label(format!("Last time: {}", name_of(last)));
            outbox.button(ui, "Resume", StoredGameCommand::Resume(last.path.clone()));
            outbox.button(ui, "No, thanks", StoredGameCommand::DeclineOffer);
        });
    } else if news.settings.show_hint {
        card(ui, |ui| {
            ui.label("Drag to draw cells, scroll to zoom, and point at a shape to learn its name.");
            outbox.button(ui, "Got it", Setting::HideHint);
        });
    }
}

fn progress(ui: &mut Ui, news: &News, outbox: &mut Outbox) {
    let mut bar = |label: &str, fraction: f32| {
        let mut is_cancelled = false;
        card(ui, |ui| {
            ui.label(label);
            ui.add(ProgressBar::new(fraction).desired_width(120.0));
            is_cancelled = ui.button("Cancel").clicked();
        });
        is_cancelled
    };
    if let Some(seek) = &news.seek
        && seek.started.elapsed() >= PROGRESS_DELAY
        && bar("Going to that generation", seek.fraction())
    {
        outbox.send(PlaybackCommand::Pause);
    }
    for (entity, task) in &news.tasks {
        if task.elapsed() >= PROGRESS_DELAY && bar(task.label, task.fraction()) {
            outbox.send(CancelTask(entity));
        }
    }
}

fn in_hand(ui: &mut Ui, news: &News, outbox: &mut Outbox) {
    let turns = |ui: &mut Ui, outbox: &mut Outbox| {
        outbox.button(ui, "Rotate", HandCommand::Turn(Turn::CLOCKWISE));
        outbox.button(ui, "Flip X", HandCommand::Turn(Turn::FLIP_X));
        outbox.button(ui, "Flip Y", HandCommand::Turn(Turn::FLIP_Y));
    };
    if let Some(held) = news.hand.held() {
        card(ui, |ui| {
            ui.label(format!(
                "Click to place it. It was made for {}.",
                held.pattern.board.rule
            ));
            turns(ui, outbox);
            outbox.button(ui, "Phase", HandCommand::NextPhase);
            outbox.button(ui, "Open alone", HandCommand::OpenAlone);
            outbox.button(ui, "Done", HandCommand::Drop);
        });
    } else if news.selection.area().is_some() {
        card(ui, |ui| {
            outbox.button(ui, "Copy", ClipboardCommand::Copy);
            outbox.button(ui, "Cut", ClipboardCommand::Cut);
            outbox.button(ui, "Delete", SelectionCommand::Delete);
            turns(ui, outbox);
            outbox.button(ui, "Done", SelectionCommand::Deselect);
        });
    }
}
