//! The one system that applies actions.

mod edits;
mod files;
mod games;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, PreUpdate, Res, ResMut};
use bevy_egui::EguiClipboard;

use super::Stage;
use super::action::{Action, Command, FileUse};
use super::camera::{Follow, Viewpoint};
use super::editor::{Editor, Ghost};
use super::explorer::Explorer;
use super::grid::Grid;
use super::jobs::{Purpose, Tasks, Waker};
use super::layout::{Drawer, Layout};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::Settings;
use super::storage::Storage;
use super::worker::Worker;
use crate::life::analysis::{IDENTIFY_LIMIT, identify};
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::EngineConfig;
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::geometry::Point;
use crate::life::pattern::{Notes, Pattern};
use crate::life::picture::Colouring;
use crate::life::seeding::fresh_seed;

const ZOOM_STEP: f64 = 2.0;
/// Of the view, for one press of an arrow.
const PAN_STEP: f64 = 0.1;

pub fn plugin(app: &mut App) {
    app.add_message::<Action>()
        .init_resource::<Editor>()
        .init_resource::<Layout>();
    app.add_systems(PreUpdate, apply_actions.in_set(Stage::Apply));
}

/// Everything that an action can change.
#[derive(SystemParam)]
struct Controls<'w> {
    grid: ResMut<'w, Grid>,
    playback: ResMut<'w, Playback>,
    worker: ResMut<'w, Worker>,
    view: ResMut<'w, Viewpoint>,
    editor: ResMut<'w, Editor>,
    explorer: ResMut<'w, Explorer>,
    settings: ResMut<'w, Settings>,
    layout: ResMut<'w, Layout>,
    notices: ResMut<'w, Notices>,
    tasks: ResMut<'w, Tasks>,
    storage: ResMut<'w, Storage>,
    clipboard: Option<ResMut<'w, EguiClipboard>>,
    waker: Res<'w, Waker>,
}

fn apply_actions(mut actions: MessageReader<Action>, mut controls: Controls) {
    for action in actions.read() {
        if let Err(error) = controls.apply(action.clone()) {
            controls.notices.fail(&error);
        }
    }
}

impl Controls<'_> {
    fn apply(&mut self, action: Action) -> Result<()> {
        let board = &self.grid.board().clone();
        match action {
            Action::Command(command) => self.obey(command, board)?,
            Action::Settings(settings) => {
                *self.settings = settings.in_range();
                self.grid.game.set_budget(self.settings.history_budget());
            }
            Action::GoTo(generation) => self.go_to(generation)?,
            Action::SetRule { rule, confirmed } => self.set_rule(rule, confirmed, board),
            Action::Seed(seed) => self.seed(seed, board.rule),
            Action::Seeded(seed) => self.settings.seeding.seed = seed,

            Action::Resize {
                corner,
                size,
                pixels_per_point,
            } => self.view.resize(corner, size, pixels_per_point, &self.grid),
            Action::Pan(points) => self.view.pan(points, false),
            Action::Zoom { factor, at } => self.view.zoom(factor, at),
            Action::Hover(pointer) => {
                (self.view.pointer, self.view.shows_cursor) = (pointer, false)
            }
            Action::Press { cell, selecting } => {
                self.edit_with(|editor| editor.press(cell, selecting, board))
            }
            Action::Drag(cell) => self.edit_with(|editor| editor.drag(cell, board)),
            Action::Release => self.release(),

            Action::Load { pattern, play } => self.load(&pattern, play),
            Action::Pick(pattern) => self.pick(&pattern, board.rule),
            Action::Pasted(pattern)
                if board.cells.is_empty() && pattern.board.rule != board.rule =>
            {
                self.load(&pattern, false)
            }
            Action::Hold(pattern) | Action::Pasted(pattern) => {
                pattern
                    .warnings
                    .iter()
                    .for_each(|warning| self.notices.warn(warning));
                self.editor.hold(Ghost::new(pattern, board));
            }
            Action::Fill(cells) => {
                self.edit_selection(|old, area| old.outside(area).union(&cells.inside(area)))?
            }
            Action::File(file_use, path) => self.use_file(file_use, path),
            Action::Browse(file_use) => self.layout.browsing = Some(file_use),
            Action::Opened(path, pattern) => {
                self.settings.note_recent(path);
                self.load(&pattern, false);
            }
            Action::Saved(path, warnings) => {
                self.notices.tell(&format!("Saved {}", path.display()));
                warnings
                    .iter()
                    .for_each(|warning| self.notices.warn(warning));
                self.settings.note_recent(path);
            }
            Action::KeepPattern(name) => self.keep_pattern(&name)?,
            Action::Resume(path) => self.resume(path),
            Action::DeclineResume => self.storage.offers_resume = false,
            Action::Resumed(saved) => {
                self.change_game(|game| game.resume(Arc::unwrap_or_clone(saved)))
            }

            Action::Identified(identity) => {
                (self.explorer.identity, self.layout.drawer) =
                    (Some(identity), Some(Drawer::Explore))
            }
            Action::Highlight(apgcode) => {
                if let Some(object) = self.explorer.highlight(apgcode) {
                    self.view
                        .fit(object.area_at(board.generation).grown(36), Follow::Nothing);
                }
            }
            Action::CancelTask(id) => self.tasks.running.retain(|task| task.id != id),
            Action::DismissNotice(text) => self.notices.0.retain(|notice| notice.text != text),
            Action::Tell(text) => self.notices.tell(&text),
        }
        Ok(())
    }

    fn obey(&mut self, command: Command, board: &Board) -> Result<()> {
        let (destination, aim) = (self.playback.destination(&self.grid.game), self.view.aim());
        match command {
            Command::PlayOrPause | Command::Step if self.playback.playing => self.pause(),
            Command::PlayOrPause | Command::KeepGoing => {
                self.playback.keeps_going |= self.playback.is_over(&self.grid.game, &self.settings);
                self.playback.play_from(destination);
            }
            Command::Step => self.go_to(destination + 1)?,
            Command::StepBack if destination == *self.grid.game.span().start() => self.pause(),
            Command::StepBack => self.go_to(destination - 1)?,
            Command::Faster | Command::Slower => {
                self.settings.shift_speed(command == Command::Faster)
            }
            Command::Restart => self.restart(),
            Command::Replay => {
                self.restart();
                self.playback.play_from(self.grid.board().generation);
            }
            Command::NewBoard => self.seed(fresh_seed(), board.rule),
            Command::FindLongLived => self.find_long_lived(board.rule),
            Command::Clear => self.load(
                &Pattern::new(
                    &Board::new(&Cells::default(), board.rule, 0),
                    Notes::default(),
                ),
                false,
            ),
            Command::Undo if self.grid.game.can_undo() => self.change_game(Game::undo),
            Command::Redo if self.grid.game.can_redo() => self.change_game(Game::redo),
            Command::Undo | Command::Redo => {}
            Command::Cancel => self.cancel(),

            Command::ZoomIn => self.view.zoom(ZOOM_STEP, aim),
            Command::ZoomOut => self.view.zoom(1.0 / ZOOM_STEP, aim),
            Command::Fit => self.view.fit_board(&self.grid, Follow::Everything),
            Command::Pan(x, y) => {
                let step = DVec2::new(x.into(), y.into()) * self.view.size.min_element() * PAN_STEP;
                self.view.pan(step, true);
            }

            Command::SelectAll => {
                (self.editor.selection, self.editor.ghost) = (board.cells.bounds(), None)
            }
            Command::Copy => self.copy()?,
            Command::Cut => {
                self.selection()?;
                self.copy()?;
                self.edit_selection(Cells::outside)?;
            }
            Command::Paste => self.paste()?,
            Command::Delete => self.edit_selection(Cells::outside)?,
            Command::ClearOutside => self.edit_selection(Cells::inside)?,
            Command::RandomFill => self.random_fill()?,
            Command::Nudge(x, y) if self.editor.selection.is_none() => {
                self.view.move_cursor(Point::new(x.into(), y.into()))
            }
            Command::Nudge(x, y) => {
                self.edit_with(|editor| editor.nudge(Point::new(x.into(), y.into()), board))
            }
            Command::Turn(turn) => self.edit_with(|editor| editor.turn(turn, board)),
            Command::NextPhase => self
                .editor
                .ghost
                .iter_mut()
                .try_for_each(Ghost::next_phase)?,
            Command::Dab => {
                let cell = self.view.cell_at(aim);
                self.view.shows_cursor = true;
                self.edit_with(|editor| editor.press(cell, false, board));
                self.release();
            }
            Command::OpenGhost => self
                .editor
                .ghost
                .take()
                .iter()
                .for_each(|ghost| self.load(&ghost.pattern, false)),

            Command::Open => self.choose_file(FileUse::Open),
            Command::Save => self.choose_file(FileUse::Save),
            Command::ExportPng => self.choose_file(FileUse::Png),
            Command::ExportGif => self.choose_file(FileUse::Gif),
            Command::Identify => {
                let subject = self.editor.subject(board);
                self.start(Purpose::Identify, "Identifying", move |control| {
                    Ok(vec![Action::Identified(Arc::new(identify(
                        &subject,
                        IDENTIFY_LIMIT,
                        EngineConfig::for_window(),
                        control,
                    )?))])
                });
            }
            Command::Library => self.layout.toggle(Drawer::Library),
            Command::Census => self.layout.toggle(Drawer::Explore),
            Command::Why => {
                self.settings.colouring = if self.settings.colouring == Colouring::Why {
                    Colouring::Plain
                } else {
                    Colouring::Why
                }
            }
            Command::Help => self.layout.help ^= true,
            Command::HidePanel => self.layout.panel_hidden ^= true,
            Command::FullScreen => self.layout.full_screen ^= true,
        }
        Ok(())
    }

    fn start(
        &mut self,
        purpose: Purpose,
        label: &'static str,
        work: impl FnOnce(&Control) -> Result<Vec<Action>> + Send + 'static,
    ) {
        self.tasks.start(&self.waker, purpose, label, work);
    }

    fn pause(&mut self) {
        self.worker.stop();
        self.playback.pause();
    }

    fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation > MAX_GENERATION {
            return Err(Error::beyond_generations());
        }
        self.worker.stop();
        self.playback.seek(generation, &self.grid.game);
        Ok(())
    }

    /// Lets go of one thing at a time, the most pressing first.
    fn cancel(&mut self) {
        if self.playback.seek.is_some() {
            return self.pause();
        }
        let _ = self.tasks.running.pop().is_some()
            || self.layout.pending_rule.take().is_some()
            || self.editor.ghost.take().is_some()
            || self.editor.selection.take().is_some()
            || self.explorer.highlighted.take().is_some()
            || self.notices.0.pop().is_some()
            || self.layout.drawer.take().is_some()
            || std::mem::take(&mut self.layout.full_screen);
    }
}
