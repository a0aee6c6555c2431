//! The one system that applies actions.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, PreUpdate, Res, ResMut};
use bevy_egui::EguiClipboard;

use super::Stage;
use super::action::{Action, Command, FileUse};
use super::camera::{self, Follow, Viewpoint};
use super::editor::{Edit, Editor, Ghost};
use super::explorer::Explorer;
use super::grid::Grid;
use super::jobs::{Purpose, Tasks, Waker};
use super::layout::{Drawer, Layout};
use super::notices::Notices;
use super::playback::Playback;
use super::settings::{SEEDING_SIDES, Settings};
use super::storage::Storage;
use super::worker::Worker;
use crate::life::analysis::{IDENTIFY_LIMIT, identify, longest_lived};
use crate::life::board::{Board, MAX_GENERATION};
use crate::life::cells::Cells;
use crate::life::control::Control;
use crate::life::engine::Limits;
use crate::life::error::{Error, Result};
use crate::life::game::Game;
use crate::life::geometry::{Point, Rect};
use crate::life::pattern::{Notes, Pattern};
use crate::life::picture::Colouring;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};
use crate::life::text::{counted, grouped};

const ZOOM_STEP: f64 = 2.0;
/// Of the view, for one press of an arrow.
const PAN_STEP: f64 = 0.1;
const SEEDS_TRIED: u64 = 5000;
const SEARCH_TIME: Duration = Duration::from_secs(6);

pub fn plugin(app: &mut App) {
    app.add_message::<Action>().init_resource::<Editor>().init_resource::<Layout>();
    app.add_systems(PreUpdate, apply_actions.in_set(Stage::Apply));
}

/// Everything that an action can change.
#[derive(SystemParam)]
pub struct Controls<'w> {
    pub grid: ResMut<'w, Grid>,
    pub playback: ResMut<'w, Playback>,
    pub worker: ResMut<'w, Worker>,
    pub view: ResMut<'w, Viewpoint>,
    pub editor: ResMut<'w, Editor>,
    pub explorer: ResMut<'w, Explorer>,
    pub settings: ResMut<'w, Settings>,
    pub layout: ResMut<'w, Layout>,
    pub notices: ResMut<'w, Notices>,
    pub tasks: ResMut<'w, Tasks>,
    pub storage: ResMut<'w, Storage>,
    pub clipboard: Option<ResMut<'w, EguiClipboard>>,
    pub waker: Res<'w, Waker>,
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
            Action::Seed(seeding) => self.seed(seeding, board.rule),
            Action::Seeded(seeding) => self.settings.seeding = seeding,

            Action::Resize { corner, size, pixels_per_point } => {
                self.view.resize(corner, size, pixels_per_point, &self.grid)
            }
            Action::Pan(points) => self.view.pan(points, false),
            Action::Zoom { factor, at } => self.view.zoom(factor, at),
            Action::Hover(pointer) => self.view.pointer = pointer,
            Action::Press { cell, selecting } => self.edit_with(|editor| editor.press(cell, selecting, board)),
            Action::Drag(cell) => self.edit_with(|editor| editor.drag(cell, board)),
            Action::Release => self.release(),

            Action::Load { pattern, play } => self.load(&pattern, play),
            Action::Pasted(pattern) if board.cells.is_empty() && pattern.board.rule != board.rule => {
                self.load(&pattern, false)
            }
            Action::Hold(pattern) | Action::Pasted(pattern) => {
                pattern.warnings.iter().for_each(|warning| self.notices.warn(warning));
                self.editor.hold(Ghost::new(pattern, board));
            }
            Action::Fill(cells) => self.edit_selection(|old, area| old.outside(area).union(&cells.inside(area)))?,
            Action::File(file_use, path) => self.use_file(file_use, path),
            Action::Browse(file_use) => self.layout.browsing = Some(file_use),
            Action::Opened(path, pattern) => {
                self.settings.note_recent(path);
                self.load(&pattern, false);
            }
            Action::Saved(path, warnings) => {
                self.notices.tell(&format!("Saved {}", path.display()));
                warnings.iter().for_each(|warning| self.notices.warn(warning));
                self.settings.note_recent(path);
            }
            Action::KeepPattern(name) => self.keep_pattern(&name)?,
            Action::Resume(path) => self.resume(path),
            Action::Resumed(saved) => self.change_game(|game| game.resume(Arc::unwrap_or_clone(saved))),

            Action::Identified(identity) => {
                (self.explorer.identity, self.layout.drawer) = (Some(identity), Some(Drawer::Explore))
            }
            Action::Highlight(apgcode) => {
                if let Some(object) = self.explorer.highlight(apgcode) {
                    self.view.fit(object.area_at(board.generation).grown(36), Follow::Nothing);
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
            Command::Faster | Command::Slower => self.settings.shift_speed(command == Command::Faster),
            Command::Restart => self.restart(),
            Command::Replay => {
                self.restart();
                self.playback.play_from(self.grid.board().generation);
            }
            Command::NewBoard => self.seed(Seeding { seed: fresh_seed(), ..self.settings.seeding }, board.rule),
            Command::FindLongLived => self.find_long_lived(board.rule),
            Command::Clear => {
                self.load(&Pattern::new(&Board::new(&Cells::default(), board.rule, 0), Notes::default()), false)
            }
            Command::Undo if self.grid.game.can_undo() => self.change_game(Game::undo),
            Command::Redo if self.grid.game.can_redo() => self.change_game(Game::redo),
            Command::Undo | Command::Redo => {}
            Command::Cancel => self.cancel(),

            Command::ZoomIn => self.view.zoom(ZOOM_STEP, aim),
            Command::ZoomOut => self.view.zoom(1.0 / ZOOM_STEP, aim),
            Command::Fit => self.view.fit(camera::whole(&self.grid), Follow::Everything),
            Command::Pan(x, y) => {
                let step = DVec2::new(x.into(), y.into()) * self.view.size.min_element() * PAN_STEP;
                self.view.pan(step, true);
            }

            Command::SelectAll => (self.editor.selection, self.editor.ghost) = (board.cells.bounds(), None),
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
            Command::Nudge(x, y) => self.edit_with(|editor| editor.nudge(Point::new(x.into(), y.into()), board)),
            Command::Turn(turn) => self.edit_with(|editor| editor.turn(turn, board)),
            Command::NextPhase => self.editor.ghost.iter_mut().try_for_each(Ghost::next_phase)?,
            Command::Dab => {
                let cell = self.view.cell_at(aim);
                self.edit_with(|editor| editor.press(cell, false, board));
                self.release();
            }
            Command::OpenGhost => self.editor.ghost.take().iter().for_each(|ghost| self.load(&ghost.pattern, false)),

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
                        Limits::default(),
                        control,
                    )?))])
                });
            }
            Command::Library => self.layout.toggle(Drawer::Library),
            Command::Census => self.layout.toggle(Drawer::Explore),
            Command::Why => {
                self.settings.colouring =
                    if self.settings.colouring == Colouring::Why { Colouring::Plain } else { Colouring::Why }
            }
            Command::Help => self.layout.help ^= true,
            Command::HidePanel => self.layout.panel_hidden ^= true,
            Command::FullScreen => self.layout.full_screen ^= true,
        }
        Ok(())
    }

    pub fn start(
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

    fn restart(&mut self) {
        let game = &self.grid.game;
        let (origin, notes, is_on_timeline) =
            (game.origin().clone(), game.notes().clone(), game.span().contains(&game.origin().generation));
        self.pause();
        self.playback.keeps_going = false;
        if is_on_timeline {
            self.grid.game.arrive(origin)
        } else {
            self.grid.game.begin(origin, notes)
        }
        self.grid.reset_extent();
        (self.explorer.findings, self.explorer.core) = (None, None);
        if self.view.follow != Follow::Nothing {
            self.view.frame(&self.grid);
        }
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

    /// Swaps the whole game for another, paused. The view stays unless it would show something else.
    fn change_game(&mut self, change: impl FnOnce(&mut Game)) {
        let (notes, topology) = (self.grid.game.notes().clone(), self.grid.board().rule.topology);
        self.worker.stop();
        change(&mut self.grid.game);
        (*self.playback, *self.explorer, self.layout.pending_rule) = Default::default();
        self.editor.release();
        self.editor.selection = None;
        if *self.grid.game.notes() != notes || self.grid.board().rule.topology != topology {
            self.grid.reset_extent();
            self.view.frame(&self.grid);
        }
    }

    fn load(&mut self, pattern: &Pattern, play: bool) {
        self.tasks.cancel(Purpose::NewGame);
        self.change_game(|game| game.begin(pattern.board.clone(), pattern.notes.clone()));
        self.grid.reset_extent();
        self.view.frame(&self.grid);
        self.editor.ghost = None;
        self.notices.0.clear();
        pattern.warnings.iter().for_each(|warning| self.notices.warn(warning));
        if play {
            self.playback.play_from(pattern.board.generation);
            // The first board is seen before it changes.
            self.playback.owed = 0.0;
        }
    }

    fn seed(&mut self, seeding: Seeding, rule: Rule) {
        self.settings.seeding = seeding;
        self.start(Purpose::NewGame, "Seeding", move |control| {
            Ok(vec![Action::Load { pattern: Arc::new(seeding.pattern(rule, control)?), play: true }])
        });
    }

    fn find_long_lived(&mut self, rule: Rule) {
        let first = Seeding { seed: fresh_seed(), ..self.settings.seeding };
        self.start(Purpose::NewGame, "Trying seeds", move |control| {
            let (best, lifespan) = longest_lived(first, rule, SEEDS_TRIED, SEARCH_TIME, Limits::default(), control)?;
            let mut pattern = best.pattern(rule, control)?;
            let verdict = format!("Seed {} lasts {}.", best.seed, counted(lifespan.into(), "generation"));
            pattern.notes.comment(&verdict);
            Ok(vec![
                Action::Seeded(best),
                Action::Load { pattern: Arc::new(pattern), play: true },
                Action::Tell(verdict),
            ])
        });
    }

    fn set_rule(&mut self, rule: Rule, confirmed: bool, board: &Board) {
        let changed = board.moved_onto(rule);
        self.layout.pending_rule =
            (changed.cells.population() < board.cells.population() && !confirmed).then_some(rule);
        if self.layout.pending_rule.is_some() || rule == board.rule {
            return;
        }
        self.edit(Edit { board: changed, is_new_step: true });
        if rule.topology != board.rule.topology {
            let ((width, height), seeding) = (rule.topology.size(), &mut self.settings.seeding);
            if SEEDING_SIDES.contains(&width) && SEEDING_SIDES.contains(&height) {
                (seeding.width, seeding.height) = (width, height);
            }
            self.editor.selection = None;
            self.grid.reset_extent();
            self.view.fit(camera::whole(&self.grid), Follow::Action);
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.worker.stop();
        let generation = edit.board.generation;
        self.grid.game.edit(edit.board, edit.is_new_step);
        (self.playback.seek, self.playback.goal, self.playback.began_at, self.playback.keeps_going) =
            (None, generation, generation, false);
    }

    fn edit_with(&mut self, change: impl FnOnce(&mut Editor) -> Option<Edit>) {
        if let Some(edit) = change(&mut self.editor) {
            self.edit(edit);
        }
    }

    fn release(&mut self) {
        // The order in hand was given without a watch for endings.
        if self.editor.is_drawing() {
            self.worker.stop();
        }
        self.editor.release();
    }

    pub fn selection(&self) -> Result<Rect> {
        self.editor.selection.ok_or_else(|| Error::invalid("select some cells first: hold Shift and drag"))
    }

    fn edit_selection(&mut self, change: impl FnOnce(&Cells, Rect) -> Cells) -> Result<()> {
        let board = self.grid.board();
        let edit = Edit::new(board, &change(&board.cells, self.selection()?));
        self.edit(edit);
        Ok(())
    }

    fn random_fill(&mut self) -> Result<()> {
        let area = self.selection()?;
        let side = |cells| u32::try_from(cells).ok().filter(|side| SEEDING_SIDES.contains(side));
        let (width, height) = side(area.width()).zip(side(area.height())).ok_or_else(|| {
            Error::TooLarge(format!("the limit for a random fill is {} cells a side", grouped(SEEDING_SIDES.end())))
        })?;
        let seeding = Seeding { width, height, seed: fresh_seed(), ..self.settings.seeding };
        self.start(Purpose::Edit, "Filling", move |control| {
            Ok(vec![Action::Fill(seeding.cells(control)?.shifted(area.centre()))])
        });
        Ok(())
    }
}
