//! The interface's look, taken from the board's theme.

use bevy::prelude::Res;
use bevy_egui::egui::epaint::FontColorTransferFunction;
use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontId, Id, Stroke, Style, TextStyle, Vec2, Visuals, vec2,
};

use super::surface::Surface;
use crate::app::layout::Layout;
use crate::app::settings::Settings;
use crate::life::picture::{Theme, ink};

/// The least room, in points, in which the interface leaves the board something.
const ROOM_WITH_PANEL: Vec2 = vec2(720.0, 480.0);
const ROOM_WITHOUT_PANEL: Vec2 = vec2(560.0, 380.0);
/// The interface shrinks in steps of this size, because each size draws the fonts afresh.
const SCALE_STEP: f32 = 0.125;
const SMALLEST_SCALE: f32 = 0.625;

/// The colours that widgets of our own need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skin {
    /// A dead cell.
    pub ground: Color32,
    /// A live cell.
    pub life: Color32,
    /// Whatever is marked.
    pub accent: Color32,
    /// The face of a button.
    pub control: Color32,
    /// Behind the choice that is in force.
    pub chosen: Color32,
}

impl Skin {
    /// The skin that is in force.
    pub fn of(context: &Context) -> Self {
        context
            .data(|data| data.get_temp(Id::NULL))
            .unwrap_or_default()
    }
}

/// An ink's colour in a theme.
pub fn colour(theme: Theme, ink: u8) -> Color32 {
    let [red, green, blue] = theme.palette()[usize::from(ink)];
    Color32::from_rgb(red, green, blue)
}

/// Makes text as large as was asked, or as large as leaves the board some room.
pub fn fit_text(surface: Res<Surface>, settings: Res<Settings>, layout: Res<Layout>) {
    let context = surface.context();
    let needed = if layout.panel_hidden {
        ROOM_WITHOUT_PANEL
    } else {
        ROOM_WITH_PANEL
    };
    let Some(window) = context.input(|input| input.raw.screen_rect) else {
        return;
    };
    let largest = (window.size() * context.zoom_factor() / needed).min_elem();
    // The small addition keeps a rounding error from costing a whole step.
    let stepped = (largest / SCALE_STEP + 0.01).floor() * SCALE_STEP;
    context.set_zoom_factor(settings.text_scale.min(stepped.max(SMALLEST_SCALE)));
}

/// Gives egui the style of the chosen theme.
pub fn apply_theme(surface: Res<Surface>, settings: Res<Settings>) {
    let is_light = settings.theme == Theme::Light;
    let ground = colour(settings.theme, ink::DEAD);
    let life = colour(settings.theme, ink::ALIVE);
    let text = if is_light {
        Color32::BLACK
    } else {
        Color32::from_rgb(225, 235, 255)
    };
    let raised = |share| ground.lerp_to_gamma(text, share);
    let skin = Skin {
        ground,
        life,
        accent: colour(settings.theme, ink::ACCENT),
        control: raised(0.13),
        chosen: ground.lerp_to_gamma(life, 0.3),
    };
    let mut visuals = if is_light {
        Visuals::light()
    } else {
        Visuals::dark()
    };
    visuals.panel_fill = raised(0.04);
    visuals.window_fill = raised(0.06);
    visuals.extreme_bg_color = ground;
    visuals.window_stroke = Stroke::new(1.0, raised(0.2));
    visuals.weak_text_color = Some(raised(if is_light { 0.78 } else { 0.66 }));
    visuals.selection.bg_fill = skin.chosen;
    visuals.selection.stroke = Stroke::new(1.0, text);
    visuals.slider_trailing_fill = true;
    if is_light {
        // Bevy blends in linear light, which thins dark letters.
        visuals.text_options.color_transfer_function = FontColorTransferFunction::Gamma(0.4);
    }
    // A blinking cursor would keep the window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.inactive, skin.control),
        (&mut widgets.hovered, raised(0.2)),
        (&mut widgets.active, raised(0.28)),
        (&mut widgets.open, raised(0.2)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(5);
    }
    widgets.noninteractive.fg_stroke.color = text;
    widgets.noninteractive.bg_stroke.color = raised(0.14);

    let mut style = Style {
        visuals,
        ..Style::default()
    };
    style
        .text_styles
        .insert(TextStyle::Small, FontId::proportional(11.5));
    style
        .text_styles
        .insert(TextStyle::Body, FontId::proportional(14.0));
    style
        .text_styles
        .insert(TextStyle::Button, FontId::proportional(14.0));
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(8.0, 4.0);
    style.spacing.interact_size.y = 24.0;
    style.interaction.selectable_labels = false;
    if settings.reduce_motion {
        style.animation_time = 0.0;
    }
    let context = surface.context();
    context.all_styles_mut(|each| *each = style.clone());
    context.data_mut(|data| data.insert_temp(Id::NULL, skin));
}
