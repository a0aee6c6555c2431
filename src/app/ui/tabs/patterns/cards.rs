//! The card of one pattern.

use std::sync::Arc;

use bevy_egui::egui::{
    CursorIcon, Label, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, Vec2, vec2,
};
use egui_phosphor::regular as icons;

use super::listed::{Listed, open_built_in};
use crate::app::collections::{Glimpse, Glimpses};
use crate::app::storage::{MyPattern, MyPatternCommand};
use crate::app::ui::kit::buttons::known_as;
use crate::app::ui::kit::pictures::{self, Thumbnails};
use crate::app::ui::kit::renaming::{Decision, Item, Pending};
use crate::app::ui::kit::skin::Skin;
use crate::app::ui::kit::style::{BODY, bold};
use crate::app::ui::kit::widgets::{card_frame, footnote};
use crate::app::ui::outbox::Outbox;
use crate::life::collection::Member;
use crate::life::library::Entry;
use crate::life::text::counted;

const LARGE_PICTURE_HEIGHT: f32 = 78.0;
const SMALL_PICTURE_SIDE: f32 = 64.0;
const CARD_MARGIN: i8 = 6;
/// Every card of a file is this high, so that thousands that are out of sight need no laying out.
const FILE_CARD_HEIGHT: f32 = 80.0;

/// What the cards keep from one pass to the next.
#[derive(Default)]
pub struct CardMemory {
    /// The small card that was last played, from which the arrow keys go on.
    pub chosen: Option<Listed>,
    /// Whether that card is to be scrolled into sight.
    pub shows_chosen: bool,
    thumbnails: Thumbnails,
    pending: Pending,
}

/// The cards of one pass.
pub struct Cards<'a, 'w, 's> {
    /// Each small card so far, in sight or not.
    pub listed: Vec<Listed>,
    /// The files that are in sight and have no glimpse yet.
    pub unread: Vec<Arc<Member>>,
    /// Where their buttons send things.
    pub outbox: &'a mut Outbox<'w, 's>,
    memory: &'a mut CardMemory,
    glimpses: &'a Glimpses,
}

impl<'a, 'w, 's> Cards<'a, 'w, 's> {
    /// Begins a pass.
    pub fn new(
        memory: &'a mut CardMemory,
        glimpses: &'a Glimpses,
        outbox: &'a mut Outbox<'w, 's>,
    ) -> Self {
        Self {
            listed: Vec::new(),
            unread: Vec::new(),
            outbox,
            memory,
            glimpses,
        }
    }

    /// Adds a card that is mostly picture.
    pub fn large(&mut self, ui: &mut Ui, entry: &'static Entry) {
        let pattern = Listed::BuiltIn(entry);
        card_frame(ui).inner_margin(CARD_MARGIN).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            let size = vec2(ui.available_width(), LARGE_PICTURE_HEIGHT);
            let picture = self
                .picture(ui, &pattern, size)
                .on_hover_text(entry.sentence);
            ui.add(Label::new(bold(entry.name, BODY - 0.5)).truncate());
            if self.buttons(ui, &pattern) || picture.clicked() {
                pattern.play(self.outbox);
            }
        });
    }

    /// Adds a card that is one row of a list.
    pub fn small(&mut self, ui: &mut Ui, pattern: Listed) {
        let is_chosen = self.memory.chosen.as_ref() == Some(&pattern);
        let place = match pattern {
            Listed::File(_) => self.fixed_row(ui, &pattern, is_chosen),
            _ => self.row(ui, &pattern, is_chosen),
        };
        if is_chosen && std::mem::take(&mut self.memory.shows_chosen) {
            ui.scroll_to_rect(place, None);
        }
        self.listed.push(pattern);
    }

    fn fixed_row(&mut self, ui: &mut Ui, pattern: &Listed, is_chosen: bool) -> Rect {
        let (id, place) = ui.allocate_space(vec2(ui.available_width(), FILE_CARD_HEIGHT));
        if ui.is_rect_visible(place) {
            let mut inside = ui.new_child(UiBuilder::new().id(id).max_rect(place));
            self.row(&mut inside, pattern, is_chosen);
        }
        place
    }

    fn row(&mut self, ui: &mut Ui, pattern: &Listed, is_chosen: bool) -> Rect {
        let mut frame = card_frame(ui).inner_margin(CARD_MARGIN);
        if is_chosen {
            frame = frame.stroke(Stroke::new(1.0, Skin::of(ui.ctx()).life));
        }
        let card = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let mut picture = self.picture(ui, pattern, Vec2::splat(SMALL_PICTURE_SIDE));
                if let Listed::BuiltIn(entry) = pattern {
                    picture = picture.on_hover_text(entry.claim);
                }
                pictures::caption(ui, |ui| {
                    self.words(ui, pattern);
                    ui.add_space(2.0);
                    if self.buttons(ui, pattern) || picture.clicked() {
                        pattern.play(self.outbox);
                        self.memory.chosen = Some(pattern.clone());
                    }
                    if let Listed::Own(own) = pattern {
                        ui.horizontal(|ui| self.rename_or_delete(ui, own));
                    }
                });
            });
        });
        card.response.rect
    }

    fn words(&mut self, ui: &mut Ui, pattern: &Listed) {
        let name = Label::new(bold(pattern.name(), BODY));
        match pattern {
            Listed::BuiltIn(entry) => {
                ui.add(name.wrap());
                footnote(ui, entry.sentence);
            }
            Listed::Own(own) => {
                ui.add(name.truncate());
                footnote(ui, counted(own.board.cells.population(), "cell"));
            }
            Listed::File(member) => {
                ui.add(name.truncate());
                let caption = self.glimpse(member).map_or("…", |glimpse| &glimpse.caption);
                ui.add(Label::new(RichText::new(caption).small().weak()).truncate());
            }
        }
    }

    fn glimpse(&mut self, member: &Arc<Member>) -> Option<&'a Glimpse> {
        let glimpse = self.glimpses.of(member);
        if glimpse.is_none() && !self.unread.contains(member) {
            self.unread.push(member.clone());
        }
        glimpse
    }

    fn picture(&mut self, ui: &mut Ui, pattern: &Listed, size: Vec2) -> Response {
        let (frame, mut response) = ui.allocate_exact_size(size, Sense::CLICK);
        if !ui.is_rect_visible(frame) {
            return response;
        }
        let thumbnails = &mut self.memory.thumbnails;
        let thumbnail = match pattern {
            Listed::BuiltIn(entry) => {
                Some(thumbnails.get(entry.name, || open_built_in(entry).board.cells.clone()))
            }
            Listed::Own(own) => {
                Some(thumbnails.get(&own.path.to_string_lossy(), || own.board.cells.clone()))
            }
            Listed::File(member) => {
                if !member.folder.is_empty() {
                    response = response.on_hover_text(format!("In {}", member.folder));
                }
                self.glimpse(member)
                    .and_then(|glimpse| glimpse.picture.as_ref())
            }
        };
        pictures::paint(ui, frame, thumbnail);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Adds Play and Stamp, and tells whether Play was clicked.
    fn buttons(&mut self, ui: &mut Ui, pattern: &Listed) -> bool {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().interact_size.y = 24.0;
            let play = ui.button(format!("{} Play", icons::PLAY));
            let stamp = ui
                .button("Stamp")
                .on_hover_text("Add it to this board, wherever you click");
            if known_as(stamp, &format!("Stamp {}", pattern.name())).clicked() {
                pattern.stamp(self.outbox);
            }
            known_as(play, &format!("Play {}", pattern.name())).clicked()
        });
        row.inner
    }

    fn rename_or_delete(&mut self, ui: &mut Ui, own: &MyPattern) {
        let item = Item {
            path: &own.path,
            name: &own.notes.name,
            can_go: true,
        };
        let path = own.path.clone();
        match self.memory.pending.show(ui, item, |_| {}) {
            Some(Decision::Rename(name)) => self.outbox.send(MyPatternCommand::Rename(path, name)),
            Some(Decision::Delete) => self.outbox.send(MyPatternCommand::Delete(path)),
            None => {}
        }
    }
}
