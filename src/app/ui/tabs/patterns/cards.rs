//! The cards that show patterns in the Patterns tab, each with a picture and buttons to play it or
//! to stamp it on the board.

use std::sync::Arc;

use bevy_egui::egui::{
    CursorIcon, Label, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, Vec2, vec2,
};
use egui_phosphor::regular as icons;

use super::listed::{ListedPattern, open_built_in};
use crate::app::files::{FilePreview, FilePreviews};
use crate::app::storage::{MyPattern, MyPatternCommand};
use crate::app::ui::kit::{
    BODY_SIZE, FileItem, ItemChange, RenameOrDelete, ThumbnailCache, UiColours, bold, card_frame,
    footnote, pictures, with_accessible_name,
};
use crate::app::ui::requests::Requests;
use crate::life::library::BuiltInPattern;
use crate::life::library::collection::CollectionFile;
use crate::life::text::pluralise;

/// The height, in points, of the picture on the card of a featured pattern.
const LARGE_PICTURE_HEIGHT: f32 = 78.0;
/// The side, in points, of the picture on a card in a list of patterns.
const SMALL_PICTURE_SIDE: f32 = 64.0;
/// The space, in points, between the edge of a pattern's card and its contents.
const CARD_MARGIN: i8 = 6;
/// The height, in points, of the card of a file in a collection. It is fixed so that the thousands
/// of cards that may be out of sight need not be laid out.
pub const FILE_CARD_HEIGHT: f32 = 80.0;

/// The state that the cards of patterns keep from one frame to the next.
#[derive(Default)]
pub struct CardState {
    /// The pattern in the list that was last played, from which the arrow keys move on.
    pub chosen: Option<ListedPattern>,
    /// True until the card of the chosen pattern has been scrolled into sight.
    pub scroll_to_chosen: bool,
    thumbnails: ThumbnailCache,
    /// The renaming or deletion that the player has begun and not yet confirmed.
    pending: RenameOrDelete,
}

/// Draws the cards of the Patterns tab during one frame. It records the patterns listed, for the
/// arrow keys, and the files whose previews need loading.
pub struct PatternCards<'a, 'w, 's> {
    /// The patterns that the arrow keys can reach, in order, whether they are in sight or not.
    pub listed: Vec<ListedPattern>,
    /// The files whose cards are in sight, and whose previews have not been loaded yet.
    pub unread: Vec<Arc<CollectionFile>>,
    /// Sends the requests of the cards' buttons.
    pub requests: &'a mut Requests<'w, 's>,
    /// The state that the cards keep from one frame to the next.
    pub state: &'a mut CardState,
    /// The previews of the files that have been loaded.
    pub previews: &'a FilePreviews,
}

impl<'a> PatternCards<'a, '_, '_> {
    /// Adds a large card, mostly picture, for one of the patterns at the top of the tab.
    pub fn add_featured(&mut self, ui: &mut Ui, entry: &'static BuiltInPattern) {
        let pattern = ListedPattern::BuiltIn(entry);
        card_frame(ui).inner_margin(CARD_MARGIN).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            let size = vec2(ui.available_width(), LARGE_PICTURE_HEIGHT);
            let picture = self.picture(ui, &pattern, size);
            let picture = picture.on_hover_text(entry.description);
            ui.add(Label::new(bold(entry.name, BODY_SIZE - 0.5)).truncate());
            if self.buttons(ui, &pattern) || picture.clicked() {
                pattern.play(self.requests);
            }
        });
    }

    /// Adds a card that is one row of a list of patterns, which the arrow keys can reach.
    pub fn add_row(&mut self, ui: &mut Ui, pattern: ListedPattern) {
        let is_chosen = self.state.chosen.as_ref() == Some(&pattern);
        let rect = match pattern {
            ListedPattern::File(_) => self.fixed_height_row(ui, &pattern, is_chosen),
            _ => self.row_card(ui, &pattern, is_chosen),
        };
        if is_chosen && std::mem::take(&mut self.state.scroll_to_chosen) {
            ui.scroll_to_rect(rect, None);
        }
        self.listed.push(pattern);
    }

    /// Reserves a row of fixed height for the card of a pattern file, and returns its rectangle.
    /// The card is drawn only if it is in sight, since a collection may have thousands of files.
    fn fixed_height_row(&mut self, ui: &mut Ui, pattern: &ListedPattern, is_chosen: bool) -> Rect {
        let (id, rect) = ui.allocate_space(vec2(ui.available_width(), FILE_CARD_HEIGHT));
        if ui.is_rect_visible(rect) {
            let mut inside = ui.new_child(UiBuilder::new().id(id).max_rect(rect));
            self.row_card(&mut inside, pattern, is_chosen);
        }
        rect
    }

    /// Draws a card with a pattern's picture beside its description and buttons, and returns its
    /// rectangle.
    pub fn row_card(&mut self, ui: &mut Ui, pattern: &ListedPattern, is_chosen: bool) -> Rect {
        let mut frame = card_frame(ui).inner_margin(CARD_MARGIN);
        if is_chosen {
            frame = frame.stroke(Stroke::new(1.0, UiColours::current(ui.ctx()).life));
        }
        let card = frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let mut picture = self.picture(ui, pattern, Vec2::splat(SMALL_PICTURE_SIDE));
                if let ListedPattern::BuiltIn(entry) = pattern {
                    picture = picture.on_hover_text(entry.claim);
                }
                pictures::caption(ui, |ui| {
                    self.description(ui, pattern);
                    ui.add_space(2.0);
                    if self.buttons(ui, pattern) || picture.clicked() {
                        pattern.play(self.requests);
                        self.state.chosen = Some(pattern.clone());
                    }
                    if let ListedPattern::Own(own) = pattern {
                        ui.horizontal(|ui| self.rename_or_delete(ui, own));
                    }
                });
            });
        });
        card.response.rect
    }

    /// Adds a pattern's name, and a line about it in small print.
    fn description(&mut self, ui: &mut Ui, pattern: &ListedPattern) {
        let name = Label::new(bold(pattern.name(), BODY_SIZE));
        match pattern {
            ListedPattern::BuiltIn(entry) => {
                ui.add(name.wrap());
                footnote(ui, entry.description);
            }
            ListedPattern::Own(own) => {
                ui.add(name.truncate());
                footnote(ui, pluralise(own.board.cells.population(), "cell"));
            }
            ListedPattern::File(file) => {
                ui.add(name.truncate());
                let caption = self.preview(file).map_or("…", |preview| &preview.caption);
                ui.add(Label::new(RichText::new(caption).small().weak()).truncate());
            }
        }
    }

    /// Returns the thumbnail and caption of a pattern file. If they are not loaded yet, returns
    /// `None` and adds the file to [`unread`](Self::unread), the list of files to load.
    fn preview(&mut self, file: &Arc<CollectionFile>) -> Option<&'a FilePreview> {
        let preview = self.previews.get(file);
        if preview.is_none() && !self.unread.contains(file) {
            self.unread.push(file.clone());
        }
        preview
    }

    /// Adds a clickable picture of a pattern. Its thumbnail is made only when it comes into sight.
    pub(super) fn picture(&mut self, ui: &mut Ui, pattern: &ListedPattern, size: Vec2) -> Response {
        let (frame, mut response) = ui.allocate_exact_size(size, Sense::CLICK);
        if !ui.is_rect_visible(frame) {
            return response;
        }
        let thumbnails = &mut self.state.thumbnails;
        let thumbnail = match pattern {
            ListedPattern::BuiltIn(entry) => {
                Some(thumbnails.get(entry.name, || open_built_in(entry).board.cells.clone()))
            }
            ListedPattern::Own(own) => {
                Some(thumbnails.get(&own.path.to_string_lossy(), || own.board.cells.clone()))
            }
            ListedPattern::File(file) => {
                if !file.folder.is_empty() {
                    response = response.on_hover_text(format!("In {}", file.folder));
                }
                self.preview(file)
                    .and_then(|preview| preview.thumbnail.as_ref())
            }
        };
        pictures::paint(ui, frame, thumbnail);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Adds the Play and Stamp buttons of a pattern's card, and returns true if Play was clicked. A
    /// click on Stamp puts the pattern in the player's hand, to be placed on the board.
    fn buttons(&mut self, ui: &mut Ui, pattern: &ListedPattern) -> bool {
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().interact_size.y = 24.0;
            let play = ui.button(format!("{} Play", icons::PLAY));
            let stamp = ui.button("Stamp");
            let stamp = stamp.on_hover_text("Add it to this board, wherever you click");
            if with_accessible_name(stamp, &format!("Stamp {}", pattern.name())).clicked() {
                pattern.stamp(self.requests);
            }
            with_accessible_name(play, &format!("Play {}", pattern.name())).clicked()
        });
        row.inner
    }

    /// Adds the buttons that rename and delete one of the player's own patterns.
    fn rename_or_delete(&mut self, ui: &mut Ui, own: &MyPattern) {
        let item = FileItem {
            path: &own.path,
            name: &own.notes.name,
            can_delete: true,
        };
        let path = own.path.clone();
        if let Some(change) = self.state.pending.show(ui, item, |_| {}) {
            self.requests.send(match change {
                ItemChange::Rename(name) => MyPatternCommand::Rename(path, name),
                ItemChange::Delete => MyPatternCommand::Delete(path),
            });
        }
    }
}
