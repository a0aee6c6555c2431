//! The actions that start a game, or swap it for another.

use std::sync::Arc;
use std::time::Duration;

use super::Controls;
use crate::app::action::Action;
use crate::app::camera::Follow;
use crate::app::jobs::Purpose;
use crate::life::analysis::longest_lived;
use crate::life::engine::EngineConfig;
use crate::life::game::Game;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::seeding::{Seeding, fresh_seed};
use crate::life::text::counted;

const SEEDS_TRIED: u64 = 5000;
const SEARCH_TIME: Duration = Duration::from_secs(6);

impl Controls<'_> {
    pub(super) fn restart(&mut self) {
        let game = &self.grid.game;
        let (origin, notes, is_on_timeline) = (
            game.origin().clone(),
            game.notes().clone(),
            game.span().contains(&game.origin().generation),
        );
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

    /// Swaps the whole game for another, paused. The view stays unless it would show something else.
    pub(super) fn change_game(&mut self, change: impl FnOnce(&mut Game)) {
        let (notes, topology) = (
            self.grid.game.notes().clone(),
            self.grid.board().rule.topology,
        );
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

    pub(super) fn load(&mut self, pattern: &Pattern, play: bool) {
        self.tasks.cancel(Purpose::NewGame);
        self.change_game(|game| game.begin(pattern.board.clone(), pattern.notes.clone()));
        self.grid.reset_extent();
        self.view.frame(&self.grid);
        self.editor.ghost = None;
        self.notices.0.clear();
        pattern
            .warnings
            .iter()
            .for_each(|warning| self.notices.warn(warning));
        if play {
            self.playback.play_from(pattern.board.generation);
            // The first board is seen before it changes.
            self.playback.owed = 0.0;
        }
    }

    pub(super) fn pick(&mut self, pattern: &Pattern, rule: Rule) {
        let kept = pattern
            .board
            .moved_onto(pattern.board.rule.on(rule.topology));
        let fits = kept.cells.population() == pattern.board.cells.population();
        let centred = kept.with_cells(
            &kept
                .cells
                .shifted(-kept.cells.bounds().unwrap_or_default().centre()),
        );
        self.load(
            &Pattern {
                board: if fits { centred } else { pattern.board.clone() },
                ..pattern.clone()
            },
            true,
        );
        if !fits {
            self.notices
                .tell("It does not fit on that board, so the board now expands");
        }
    }

    pub(super) fn seed(&mut self, seed: u64, rule: Rule) {
        self.settings.seeding.seed = seed;
        let seeding = self.settings.seeding_for(rule);
        self.start(Purpose::NewGame, "Seeding", move |control| {
            Ok(vec![Action::Load {
                pattern: Arc::new(seeding.pattern(rule, control)?),
                play: true,
            }])
        });
    }

    pub(super) fn find_long_lived(&mut self, rule: Rule) {
        let first = Seeding {
            seed: fresh_seed(),
            ..self.settings.seeding_for(rule)
        };
        self.start(Purpose::NewGame, "Trying seeds", move |control| {
            let (best, lifespan) = longest_lived(
                first,
                rule,
                SEEDS_TRIED,
                SEARCH_TIME,
                EngineConfig::for_window(),
                control,
            )?;
            let mut pattern = best.pattern(rule, control)?;
            let verdict = format!(
                "Seed {} lasts {}.",
                best.seed,
                counted(lifespan.into(), "generation")
            );
            pattern.notes.comment(&verdict);
            Ok(vec![
                Action::Seeded(best.seed),
                Action::Load {
                    pattern: Arc::new(pattern),
                    play: true,
                },
                Action::Tell(verdict),
            ])
        });
    }
}
