//! Buttons, switches and sliders, drawn in the game's own style.

use bevy_egui::egui::{
    Align2, Button, Color32, FontId, Rect, Response, Sense, Slider, Stroke, StrokeKind, TextStyle,
    TextWrapMode, Ui, Vec2, Widget, WidgetInfo, WidgetType, accesskit, pos2, vec2,
};

use super::colours::UiColours;
use super::style::{BODY_SIZE, CONTROL_HEIGHT, ROUNDING, bold, bold_font};

/// The width and height of an [`IconButton`], in points.
pub const ICON_BUTTON: f32 = 30.0;
/// The font size of an [`IconButton`]'s icon, as a fraction of the button's side.
const ICON_SHARE: f32 = 0.58;

/// Draws an outline round a widget if it has the keyboard focus.
pub fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = ui.visuals().widgets.active.bg_stroke;
        ui.painter()
            .rect_stroke(response.rect, ROUNDING, stroke, StrokeKind::Outside);
    }
}

/// Gives a button the name by which screen readers, and the tests, find it.
pub fn with_accessible_name(response: Response, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), label));
    response
}

/// Gives a field or a drop-down menu a name for screen readers, where it has no label of its own.
/// Unlike [`with_accessible_name`], this keeps the widget's role and value.
pub fn set_accessible_name(widget: &Response, name: &str) {
    let set_name = |node: &mut accesskit::Node| node.set_label(name);
    widget.ctx.accesskit_node_builder(widget.id, set_name);
}

/// Returns an ordinary button with an icon before its label.
pub fn with_icon<'a>(icon: &'a str, label: &'a str) -> impl Widget + 'a {
    move |ui: &mut Ui| with_accessible_name(ui.add(Button::new(format!("{icon}  {label}"))), label)
}

/// Returns a brightly filled button, for the action that the player most likely wants. The button
/// takes the rest of its row. `icon` may be empty.
pub fn primary<'a>(icon: &'a str, label: &'a str) -> impl Widget + 'a {
    move |ui: &mut Ui| {
        let colours = UiColours::current(ui.ctx());
        let text = bold(format!("{icon}  {label}").trim(), BODY_SIZE).color(colours.inset);
        let size = vec2(ui.available_width(), CONTROL_HEIGHT);
        let button = Button::new(text).fill(colours.life);
        let response = ui.add_sized(size, button.wrap_mode(TextWrapMode::Extend));
        show_focus(ui, &response);
        with_accessible_name(response, label)
    }
}

/// A small square button that shows only an icon.
#[derive(Clone, Copy)]
pub struct IconButton {
    icon: &'static str,
    /// The button's name for screen readers, which is not drawn.
    label: &'static str,
    /// The button's width and height, in points.
    side: f32,
    is_selected: bool,
    is_primary: bool,
    is_enabled: bool,
}

impl IconButton {
    /// Returns a button that shows `icon`. `label` is not drawn, and names the button for screen
    /// readers.
    pub fn new(icon: &'static str, label: &'static str) -> Self {
        Self {
            icon,
            label,
            side: ICON_BUTTON,
            is_selected: false,
            is_primary: false,
            is_enabled: true,
        }
    }

    /// Highlights the button as switched on if `is_selected` is true.
    pub fn selected(mut self, is_selected: bool) -> Self {
        self.is_selected = is_selected;
        self
    }

    /// Greys the button out, and makes it ignore clicks, unless `is_enabled` is true.
    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.is_enabled = is_enabled;
        self
    }

    /// Draws the button as a bright disc of `diameter` points, as the play button is.
    pub fn primary(mut self, diameter: f32) -> Self {
        self.side = diameter;
        self.is_primary = true;
        self
    }

    /// Allocates and paints the icon button, and returns its response.
    fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(self.side), Sense::click());
        let colours = UiColours::current(ui.ctx());
        let (painter, centre) = (ui.painter(), rect.center());
        let (font, colour) = if self.is_primary {
            painter.circle_filled(centre, self.side / 2.0, colours.life);
            (bold_font(self.side / 2.0), colours.inset)
        } else if self.is_selected {
            painter.rect_filled(rect, ROUNDING, colours.chosen);
            (bold_font(self.side * ICON_SHARE), colours.life)
        } else {
            if response.hovered() {
                painter.rect_filled(rect, ROUNDING, colours.control);
            }
            (FontId::proportional(self.side * ICON_SHARE), colours.text)
        };
        painter.text(centre, Align2::CENTER_CENTER, self.icon, font, colour);
        show_focus(ui, &response);
        with_accessible_name(response, self.label)
    }
}

impl Widget for IconButton {
    fn ui(self, ui: &mut Ui) -> Response {
        ui.add_enabled(self.is_enabled, |ui: &mut Ui| self.show(ui))
    }
}

/// One option in a row of [`segmented`] buttons.
pub struct Choice<T> {
    /// The value that a click on this option chooses.
    pub value: T,
    /// The text on the option's button.
    pub label: &'static str,
    /// The option's tooltip, which is empty if it has none.
    pub tooltip: &'static str,
}

impl<T> Choice<T> {
    /// Returns an option for `value`. An empty `tooltip` means that it has none.
    pub const fn new(value: T, label: &'static str, tooltip: &'static str) -> Self {
        Self {
            value,
            label,
            tooltip,
        }
    }
}

/// Adds a row of joined buttons that work as radio buttons, with `current` selected. Returns the
/// value of the one that was clicked, if any.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, choices: &[Choice<T>], current: T) -> Option<T> {
    /// The gap between an option's highlight and the edge of the row, in points.
    const INSET: f32 = 2.0;
    /// The font of an option that is not selected.
    const FONT: FontId = FontId::proportional(BODY_SIZE - 1.0);
    let colours = UiColours::current(ui.ctx());
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    let (track, whole) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter();
    painter.rect_filled(track, ROUNDING, ui.visuals().extreme_bg_color);
    // Each choice has the width of its label, and an equal share of what is left over.
    let label_width = |choice: &Choice<T>| {
        let galley = painter.layout_no_wrap(choice.label.to_owned(), FONT, colours.text);
        galley.size().x
    };
    let spare = track.width() - choices.iter().map(label_width).sum::<f32>();
    let mut corner = track.min;
    let mut clicked = None;
    for (index, choice) in choices.iter().enumerate() {
        let width = label_width(choice) + spare / choices.len() as f32;
        let rect = Rect::from_min_size(corner, vec2(width, track.height()));
        corner.x += width;
        let mut response = ui.interact(rect, whole.id.with(index), Sense::click());
        let is_chosen = choice.value == current;
        let (fill, colour, font) = match (is_chosen, response.hovered()) {
            (true, _) => (colours.chosen, colours.life, bold_font(FONT.size)),
            (false, true) => (colours.control, colours.weak, FONT),
            (false, false) => (Color32::TRANSPARENT, colours.weak, FONT),
        };
        let centre = rect.center();
        painter.rect_filled(rect.shrink(INSET), ROUNDING - 1, fill);
        painter.text(centre, Align2::CENTER_CENTER, choice.label, font, colour);
        show_focus(ui, &response);
        let kind = WidgetType::RadioButton;
        response.widget_info(|| WidgetInfo::selected(kind, true, is_chosen, choice.label));
        if !choice.tooltip.is_empty() {
            response = response.on_hover_text(choice.tooltip);
        }
        if response.clicked() {
            clicked = Some(choice.value);
        }
    }
    clicked
}

/// Adds a row with a label on the left and an on/off switch on the right. The caller changes the
/// value when the response is clicked.
pub fn switch(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    /// The size of the pill in which the switch's knob slides, in points.
    const TRACK: Vec2 = vec2(34.0, 18.0);
    let colours = UiColours::current(ui.ctx());
    let size = vec2(ui.available_width(), CONTROL_HEIGHT - 4.0);
    let (row, response) = ui.allocate_exact_size(size, Sense::click());
    let font = TextStyle::Body.resolve(ui.style());
    let (painter, left) = (ui.painter(), row.left_center());
    painter.text(left, Align2::LEFT_CENTER, label, font, colours.text);

    let track = Align2::RIGHT_CENTER.anchor_size(row.right_center(), TRACK);
    let radius = TRACK.y / 2.0;
    let travelled = ui.ctx().animate_bool(response.id, is_on) * (TRACK.x - TRACK.y);
    let knob = pos2(track.left() + radius + travelled, track.center().y);
    let (track_colour, knob_colour) = if is_on {
        (colours.life, colours.inset)
    } else {
        (colours.hovered, colours.weak)
    };
    painter.rect_filled(track, radius, track_colour);
    painter.circle_filled(knob, radius - 3.0, knob_colour);
    show_focus(ui, &response);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, label));
    response
}

/// Adds a slider for a value from 0 to 1, which takes the rest of its row.
pub fn slider(ui: &mut Ui, value: &mut f64) -> Response {
    let colours = UiColours::current(ui.ctx());
    let scope = ui.scope(|ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = 18.0;
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = colours.life;
        visuals.widgets.inactive.fg_stroke = Stroke::new(2.0, colours.life);
        visuals.widgets.hovered.fg_stroke = Stroke::new(3.0, colours.life);
        ui.add(Slider::new(value, 0.0..=1.0).show_value(false))
    });
    scope.inner
}

/// Returns a [`primary`] button that is `width` points wide.
pub fn primary_of_width<'a>(icon: &'a str, label: &'a str, width: f32) -> impl Widget + 'a {
    move |ui: &mut Ui| ui.add_sized([width, CONTROL_HEIGHT], primary(icon, label))
}
