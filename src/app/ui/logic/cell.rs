//! Paints one cell of a logic puzzle. Each thing that a cell shows has a shape as well as a colour.

use bevy_egui::egui::{Align2, FontId, Rect, Stroke, StrokeKind, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::app::ui::kit::{UiColours, bold_font, ink_colour};
use crate::life::picture::{Theme, ink};

/// All that is shown of one cell of a logic puzzle.
#[derive(Clone, Copy, Default)]
pub struct CellLook {
    /// Whether the cell is marked as alive, or `None` if it is undecided.
    pub state: Option<bool>,
    /// True if the puzzle gives the cell's state, which a padlock shows.
    pub is_given: bool,
    /// True if the cell belongs to the picture that is the goal, which a ring shows.
    pub is_in_goal: bool,
    /// True if the cell's need can no longer be met, which a warning sign shows.
    pub is_broken: bool,
    /// The number of the cell's neighbours that are marked as alive, if it is to be shown.
    pub count: Option<u32>,
}

impl CellLook {
    /// Paints the cell in `place`.
    pub fn paint(self, ui: &Ui, place: Rect, theme: Theme) {
        let (painter, colours, side) = (ui.painter(), UiColours::current(ui.ctx()), place.width());
        let (fill, marks, ring) = match self.state {
            Some(true) => (colours.life, colours.inset, colours.inset),
            Some(false) => (colours.inset, colours.weak, colours.life),
            None => (colours.hovered, colours.text, colours.life),
        };
        let rounding = side / 7.0;
        painter.rect(
            place,
            rounding,
            fill,
            Stroke::new(1.0, colours.line),
            StrokeKind::Inside,
        );
        if self.is_in_goal {
            painter.circle_stroke(
                place.center(),
                side * 0.29,
                Stroke::new((side / 22.0).max(1.5), ring),
            );
        }
        if let Some(count) = self.count {
            painter.text(
                place.center(),
                Align2::CENTER_CENTER,
                count,
                bold_font((side * 0.34).round()),
                marks,
            );
        }
        let small = FontId::proportional((side * 0.2).round().max(11.0));
        let corner = match (self.state, self.is_given) {
            (_, true) => icons::LOCK_SIMPLE,
            (Some(false), _) => icons::X,
            (None, _) => "?",
            (Some(true), _) => "",
        };
        let inset = vec2(0.16, 0.16) * side.max(40.0);
        painter.text(
            place.min + inset,
            Align2::CENTER_CENTER,
            corner,
            small.clone(),
            marks,
        );
        if self.is_broken {
            let colour = ink_colour(theme, ink::DYING);
            painter.rect_stroke(
                place,
                rounding,
                Stroke::new((side / 16.0).max(2.0), colour),
                StrokeKind::Inside,
            );
            let centre = place.max - inset;
            painter.circle_filled(centre, small.size * 0.65, colour);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                "!",
                bold_font(small.size),
                colours.inset,
            );
        }
    }
}
