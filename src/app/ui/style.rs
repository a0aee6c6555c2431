//! The interface's look, taken from the board's theme.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, Visuals, vec2};

use crate::app::settings::Settings;
use crate::life::picture::{Rgb, Theme, ink};

/// The settings that the style was last made from.
pub type Applied = (Theme, bool);

fn colour_of([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn colour(theme: Theme, ink: u8) -> Color32 {
    colour_of(theme.palette()[usize::from(ink)])
}

/// Text is as large as was asked, or as large as leaves the board some room.
pub fn scale(ui: &Ui, asked: f32, panel_hidden: bool) {
    let needed = if panel_hidden {
        vec2(560.0, 380.0)
    } else {
        vec2(720.0, 480.0)
    };
    let room = ui.input(|input| input.raw.screen_rect.map_or(needed, |window| window.size()))
        * ui.ctx().zoom_factor()
        / needed;
    // In steps, because each size draws the fonts afresh.
    let fitting = (room.min_elem() * 8.0 + 0.01).floor() / 8.0;
    ui.ctx().set_zoom_factor(asked.min(fitting.max(0.625)));
}

pub fn apply(ui: &mut Ui, settings: &Settings, applied: &mut Option<Applied>) {
    let wanted = (settings.theme, settings.reduce_motion);
    if applied.replace(wanted) == Some(wanted) {
        return;
    }
    let is_light = settings.theme == Theme::Light;
    let (ground, life) = (
        colour(settings.theme, ink::DEAD),
        colour(settings.theme, ink::ALIVE),
    );
    let (mut visuals, ink) = if is_light {
        (Visuals::light(), Color32::BLACK)
    } else {
        (Visuals::dark(), Color32::from_rgb(225, 235, 255))
    };
    let raised = |share| ground.lerp_to_gamma(ink, share);
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (raised(0.04), raised(0.06), ground);
    visuals.window_stroke = Stroke::new(1.0, raised(0.2));
    visuals.weak_text_color = Some(raised(if is_light { 0.78 } else { 0.66 }));
    (visuals.warn_fg_color, visuals.error_fg_color) = match is_light {
        true => (
            Color32::from_rgb(150, 70, 0),
            Color32::from_rgb(180, 20, 20),
        ),
        false => (
            Color32::from_rgb(255, 200, 110),
            Color32::from_rgb(255, 150, 140),
        ),
    };
    visuals.selection.bg_fill = ground.lerp_to_gamma(life, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, raised(1.0));
    visuals.slider_trailing_fill = true;
    if is_light {
        // Bevy blends in linear light, which thins dark letters.
        visuals.text_options.color_transfer_function =
            egui::epaint::FontColorTransferFunction::Gamma(0.4);
    }
    // A blinking cursor would keep the window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.inactive, 0.13),
        (&mut widgets.hovered, 0.2),
        (&mut widgets.active, 0.28),
        (&mut widgets.open, 0.2),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) =
            (raised(fill), raised(fill), CornerRadius::same(5));
    }
    (
        widgets.noninteractive.fg_stroke.color,
        widgets.inactive.fg_stroke.color,
    ) = (raised(if is_light { 1.0 } else { 0.88 }), raised(0.96));
    widgets.noninteractive.bg_stroke.color = raised(0.14);

    let mut style = egui::Style {
        visuals,
        ..Default::default()
    };
    for (text, size) in [
        (TextStyle::Small, 11.5),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 18.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 6.0), vec2(8.0, 4.0));
    style.spacing.interact_size.y = 24.0;
    style.interaction.selectable_labels = false;
    style.animation_time = if settings.reduce_motion {
        0.0
    } else {
        style.animation_time
    };
    ui.ctx().all_styles_mut(|each| *each = style.clone());
    ui.set_style(style);
}
