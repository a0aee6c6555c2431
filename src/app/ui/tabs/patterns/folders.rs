//! Shows the files of a collection by their folders, which the player opens and closes.
//!
//! Every row has a fixed height, so only the rows in sight are laid out, however many there are.

use std::sync::Arc;

use bevy_egui::egui::{Atom, Button, Rect, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icons;

use super::cards::{FILE_CARD_HEIGHT, PatternCards};
use super::listed::ListedPattern;
use crate::app::ui::kit::with_accessible_name;
use crate::life::library::folder_tree::{FolderTree, TreeFolder, TreeItem, TreeRow};
use crate::life::text::{pluralise, with_commas};

/// The height of a folder's row, in points.
const FOLDER_HEIGHT: f32 = 28.0;
/// The space under a folder's row, in points.
const FOLDER_GAP: f32 = 2.0;
/// The space under the card of a file, in points.
const CARD_GAP: f32 = 6.0;
/// The distance, in points, by which the contents of a folder are indented.
const INDENT: f32 = 10.0;
/// The depth beyond which rows are indented no further, so that a card still has room.
const MAX_INDENTS: usize = 5;

/// The folders of one collection, with the ones that the player has opened.
pub struct FolderList {
    tree: Arc<FolderTree>,
    /// For each row of the tree, whether it is an open folder.
    is_open: Vec<bool>,
}

impl FolderList {
    /// Makes the list for `tree`. Only a folder that holds the whole collection starts open.
    pub fn new(tree: &Arc<FolderTree>) -> Self {
        let holds_all = |(index, row): (usize, &TreeRow)| match &row.item {
            TreeItem::Folder(folder) => row.depth == index && folder.end == tree.rows.len(),
            TreeItem::File(_) => false,
        };
        Self {
            tree: tree.clone(),
            is_open: tree.rows.iter().enumerate().map(holds_all).collect(),
        }
    }

    /// True if the list was made for this very tree, and not for an earlier listing of its folder.
    pub fn is_for(&self, tree: &Arc<FolderTree>) -> bool {
        Arc::ptr_eq(&self.tree, tree)
    }

    /// Adds a row for each folder and a card for each file that is not in a closed folder. The
    /// arrow keys reach the other files too, and open their folders.
    pub fn show(&mut self, ui: &mut Ui, cards: &mut PatternCards) {
        let chosen = match &cards.state.chosen {
            Some(ListedPattern::File(file)) => self.tree.row_of(file),
            _ => None,
        };
        self.list_for_arrow_keys(chosen, cards);
        let scroll_to = chosen.filter(|_| std::mem::take(&mut cards.state.scroll_to_chosen));
        for folder in scroll_to
            .iter()
            .flat_map(|&row| self.tree.folders_round(row))
        {
            self.is_open[folder] = true;
        }

        let (origin, width) = (ui.cursor().min, ui.available_width());
        let (mut height, mut toggled) = (0.0, None);
        for index in self.tree.unfolded(|folder| self.is_open[folder]) {
            let TreeRow { depth, item } = &self.tree.rows[index];
            let (row_height, gap) = match item {
                TreeItem::Folder(_) => (FOLDER_HEIGHT, FOLDER_GAP),
                TreeItem::File(_) => (FILE_CARD_HEIGHT, CARD_GAP),
            };
            let indent = MAX_INDENTS.min(*depth) as f32 * INDENT;
            let corner = origin + vec2(indent, height);
            let rect = Rect::from_min_size(corner, vec2(width - indent, row_height));
            height += row_height + gap;
            if scroll_to == Some(index) {
                ui.scroll_to_rect(rect, None);
            }
            if !ui.is_rect_visible(rect) {
                continue;
            }
            let ui = &mut ui.new_child(UiBuilder::new().id(ui.id().with(index)).max_rect(rect));
            match item {
                TreeItem::Folder(folder) if folder_button(ui, folder, self.is_open[index]) => {
                    toggled = Some(index);
                }
                TreeItem::Folder(_) => {}
                TreeItem::File(file) => {
                    cards.row_card(
                        ui,
                        &ListedPattern::File(file.clone()),
                        chosen == Some(index),
                    );
                }
            }
        }
        ui.allocate_space(vec2(width, height));
        if let Some(folder) = toggled {
            self.is_open[folder] ^= true;
            ui.ctx().request_repaint();
        }
    }

    /// Lists the files that one press of an arrow key can reach: the neighbours of the `chosen` row
    /// with that row itself, or else the first and the last.
    fn list_for_arrow_keys(&self, chosen: Option<usize>, cards: &mut PatternCards) {
        let first = |rows: &[TreeRow]| rows.iter().find_map(TreeRow::file).cloned();
        let last = |rows: &[TreeRow]| rows.iter().rev().find_map(TreeRow::file).cloned();
        let rows = &self.tree.rows;
        let files = match chosen {
            Some(row) => [
                last(&rows[..row]),
                first(&rows[row..]),
                first(&rows[row + 1..]),
            ],
            None => [first(rows), None, last(rows)],
        };
        cards
            .listed
            .extend(files.into_iter().flatten().map(ListedPattern::File));
    }
}

/// Adds the button that opens or closes a folder, with its name and its number of patterns. Returns
/// true if it was clicked.
fn folder_button(ui: &mut Ui, folder: &TreeFolder, is_open: bool) -> bool {
    let icon = if is_open {
        format!("{} {}", icons::CARET_DOWN, icons::FOLDER_OPEN)
    } else {
        format!("{} {}", icons::CARET_RIGHT, icons::FOLDER)
    };
    let count = RichText::new(with_commas(folder.file_count)).small().weak();
    let name = format!("{icon}  {}", folder.name);
    ui.spacing_mut().button_padding.x = 4.0;
    let button = Button::new((name, Atom::grow(), count)).frame_when_inactive(false);
    let response = ui.add(button.truncate().min_size(ui.available_size()));
    let patterns = pluralise(folder.file_count as u128, "pattern");
    with_accessible_name(response, &format!("{}, {patterns}", folder.name)).clicked()
}
