//! The actions that change the present board.

use super::Controls;
use crate::app::action::Action;
use crate::app::camera::Follow;
use crate::app::editor::Editor;
use crate::app::jobs::Purpose;
use crate::app::settings::SEEDING_SIDES;
use crate::life::board::Board;
use crate::life::cells::Cells;
use crate::life::error::{Error, Result};
use crate::life::geometry::Rect;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};
use crate::life::text::grouped;

impl Controls<'_> {
    pub(super) fn set_rule(&mut self, rule: Rule, confirmed: bool, board: &Board) {
        let changed = board.moved_onto(rule);
        self.layout.pending_rule =
            (changed.cells.population() < board.cells.population() && !confirmed).then_some(rule);
        if self.layout.pending_rule.is_some() || rule == board.rule {
            return;
        }
        self.edit(changed);
        if rule.topology != board.rule.topology {
            self.editor.selection = None;
            self.grid.reset_extent();
            self.view.fit_board(&self.grid, Follow::Action);
        }
    }

    pub(super) fn edit(&mut self, board: Board) {
        // An edit that changes nothing must not cost the game its future.
        if board == *self.grid.board() {
            return;
        }
        self.worker.stop();
        let generation = board.generation;
        self.grid.game.edit(board, self.editor.begins_undo_step());
        (
            self.playback.seek,
            self.playback.goal,
            self.playback.began_at,
            self.playback.keeps_going,
        ) = (None, generation, generation, false);
    }

    pub(super) fn edit_with(&mut self, change: impl FnOnce(&mut Editor) -> Option<Board>) {
        if let Some(board) = change(&mut self.editor) {
            self.edit(board);
        }
    }

    pub(super) fn release(&mut self) {
        // The order in hand was given without a watch for endings.
        if self.editor.is_drawing() {
            self.worker.stop();
        }
        self.editor.release();
    }

    pub(super) fn selection(&self) -> Result<Rect> {
        self.editor
            .selection
            .ok_or_else(|| Error::invalid("select some cells first: hold Shift and drag"))
    }

    pub(super) fn edit_selection(
        &mut self,
        change: impl FnOnce(&Cells, Rect) -> Cells,
    ) -> Result<()> {
        let board = self.grid.board();
        let changed = board.with_cells(&change(&board.cells, self.selection()?));
        self.edit(changed);
        Ok(())
    }

    pub(super) fn random_fill(&mut self) -> Result<()> {
        let area = self.selection()?;
        let side = |cells| {
            u32::try_from(cells)
                .ok()
                .filter(|side| SEEDING_SIDES.contains(side))
        };
        let (width, height) = side(area.width()).zip(side(area.height())).ok_or_else(|| {
            Error::TooLarge(format!(
                "the limit for a random fill is {} cells a side",
                grouped(SEEDING_SIDES.end())
            ))
        })?;
        let seeding = Seeding {
            width,
            height,
            seed: fresh_seed(),
            ..self.settings.seeding
        };
        self.start(Purpose::Edit, "Filling", move |control| {
            Ok(vec![Action::Fill(
                seeding.cells(control)?.shifted(area.centre()),
            )])
        });
        Ok(())
    }
}
