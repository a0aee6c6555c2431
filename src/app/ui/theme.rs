//! Gives egui its fonts, its style and its scale.

use bevy::prelude::{
    App, In, IntoScheduleConfigs, IntoSystem, Local, MessageReader, Res, State, resource_changed,
    run_once,
};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::epaint::FontColorTransferFunction;
use bevy_egui::egui::style::{HandleShape, ScrollStyle};
use bevy_egui::egui::{
    CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Vec2, Visuals, vec2,
};
use egui_phosphor::Variant;

use super::kit::{BODY_SIZE, CONTROL_HEIGHT, ROUNDING, UiColours, bold_family, bold_font};
use super::window_space::PANEL_WIDTH;
use super::{Requests, UiStep, WindowSpace};
use crate::app::common::{
    DismissNotice, Mode, Notice, Screen, Settings, TextSizeCommand, UiLayout,
};
use crate::life::picture::Theme;

/// The smallest window, in points, that fits the bars, the side panel and a usable board.
const MIN_SIZE_WITH_PANEL: Vec2 = vec2(800.0, 520.0);
/// The smallest window, in points, that fits the bars and a usable board while the side panel is
/// hidden.
const MIN_SIZE_WITHOUT_PANEL: Vec2 = vec2(560.0, 380.0);
/// The smallest window, in points, that fits the menu, a logic puzzle or a duel.
const MIN_SIZE_FOR_OTHER_SCREENS: Vec2 = vec2(780.0, 560.0);
/// The width, in points, that the bars of a lesson or a puzzle need beside any side panel.
const EXERCISE_WIDTH: f32 = 750.0;
/// The step by which the interface's scale shrinks to fit a small window. The scale does not change
/// smoothly, because egui rasterises the fonts again for each new value.
const SCALE_STEP: f32 = 0.125;
/// The smallest scale to which the interface shrinks to fit a small window.
const MIN_SCALE: f32 = 0.5;

/// The font file for ordinary text.
const REGULAR_FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
/// The font file for headings and other bold text.
const SEMIBOLD_FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

/// Adds the systems that keep egui's fonts, style and scale in step with the settings and the
/// window's size.
pub fn plugin(app: &mut App) {
    let systems = (
        (add_fonts, disable_zoom_keys).chain().run_if(run_once),
        apply_theme.run_if(resource_changed::<Settings>),
        fit_scale_to_window.pipe(report_lack_of_room),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        systems.chain().in_set(UiStep::Theme),
    );
}

/// Installs the Inter font and the Phosphor icons, each in a regular and a bold weight. egui's own
/// fonts stay as fallbacks.
fn add_fonts(space: Res<WindowSpace>) {
    let mut fonts = FontDefinitions::default();
    let built_in = fonts.families.remove(&FontFamily::Proportional);
    for (family, letters, icons) in [
        (FontFamily::Proportional, REGULAR_FONT, Variant::Regular),
        (bold_family(), SEMIBOLD_FONT, Variant::Fill),
    ] {
        let mut names = Vec::new();
        for (kind, bytes) in [("letters", letters), ("icons", icons.font_bytes())] {
            let name = format!("{family} {kind}");
            let data = FontData::from_static(bytes);
            fonts.font_data.insert(name.clone(), data.into());
            names.push(name);
        }
        names.extend(built_in.iter().flatten().cloned());
        fonts.families.insert(family, names);
    }
    space.context().set_fonts(fonts);
    space.context().request_repaint();
}

/// Returns the smallest window, in points, that fits what is open.
fn size_needed(layout: &UiLayout, mode: Mode, screen: Screen) -> Vec2 {
    if screen != Screen::Board {
        return MIN_SIZE_FOR_OTHER_SCREENS;
    }
    let (usual, panel) = if layout.panel_hidden {
        (MIN_SIZE_WITHOUT_PANEL, 0.0)
    } else {
        (MIN_SIZE_WITH_PANEL, PANEL_WIDTH)
    };
    match mode {
        Mode::Sandbox => usual,
        _ => vec2(panel + EXERCISE_WIDTH, usual.y),
    }
}

/// Turns off egui's own zooming with Ctrl and + or -, because the game has those keys.
fn disable_zoom_keys(space: Res<WindowSpace>) {
    let context = space.context();
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

/// Sets egui's zoom to the player's text size, or to less if the interface would otherwise leave
/// too little of the window for the board. Returns that zoom, unless the window's size is unknown.
fn fit_scale_to_window(
    space: Res<WindowSpace>,
    (settings, layout): (Res<Settings>, Res<UiLayout>),
    (mode, screen): (Res<State<Mode>>, Res<State<Screen>>),
) -> Option<f32> {
    let context = space.context();
    let needed = size_needed(&layout, **mode, **screen);
    let window = context.input(|input| input.raw.screen_rect)?;
    let largest = (window.size() * context.zoom_factor() / needed).min_elem();
    // The small addition keeps a rounding error from costing a whole step.
    let stepped = (largest / SCALE_STEP + 0.01).floor() * SCALE_STEP;
    let scale = settings.text_scale.min(stepped.max(MIN_SCALE));
    context.set_zoom_factor(scale);
    Some(scale)
}

/// Shows a notice if a key has just asked for larger text than the `scale` that fits, and takes it
/// back as soon as it is no longer true.
fn report_lack_of_room(
    In(scale): In<Option<f32>>,
    (settings, layout, screen): (Res<Settings>, Res<UiLayout>, Res<State<Screen>>),
    mut size_keys: MessageReader<TextSizeCommand>,
    mut shown: Local<Option<Notice>>,
    mut requests: Requests,
) {
    let Some(scale) = scale else {
        return;
    };
    let notice = (scale < settings.text_scale).then(|| {
        let (chosen, fitting) = (settings.text_scale * 100.0, scale * 100.0);
        let has_panel = !layout.panel_hidden && *screen == Screen::Board;
        let advice = if has_panel { " H hides the panel, which makes more." } else { "" };
        Notice::info(format!(
            "The text size is set to {chosen:.0}%, but this window has room for {fitting:.0}%.{advice}"
        ))
    });
    if let Some(outdated) = shown.take_if(|shown| Some(&*shown) != notice.as_ref()) {
        requests.send(DismissNotice(outdated));
    }
    if size_keys.read().count() > 0
        && let Some(notice) = notice
    {
        requests.send(shown.insert(notice).clone());
    }
}

/// Sets egui's text sizes, spacing and colours from the player's settings.
fn apply_theme(space: Res<WindowSpace>, settings: Res<Settings>) {
    let colours = UiColours::new(settings.theme);
    let mut style = Style {
        visuals: visuals(colours),
        ..Style::default()
    };
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Heading, bold_font(17.0)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 8.0);
    style.spacing.button_padding = vec2(10.0, 5.0);
    style.spacing.interact_size.y = CONTROL_HEIGHT;
    style.spacing.window_margin = Margin::same(14);
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.slider_rail_height = 5.0;
    style.spacing.tooltip_width = 300.0;
    // A faint scroll bar is always visible, so that the player can tell that there is more below.
    style.spacing.scroll = ScrollStyle::floating();
    style.spacing.scroll.dormant_handle_opacity = 0.35;
    style.spacing.scroll.floating_width = 4.0;
    style.interaction.selectable_labels = false;
    if settings.reduce_motion {
        style.animation_time = 0.0;
    }
    space.context().all_styles_mut(|each| *each = style.clone());
    colours.install(space.context());
}

/// Returns the style for the file dialog, which is dark in every theme. The dialog's crate paints
/// its fields black, and draws some text in egui's background colour for selected widgets.
pub fn dialog_style(usual: &Style) -> Style {
    let colours = UiColours::new(Theme::Dark);
    let mut visuals = visuals(colours);
    visuals.selection.bg_fill = colours.life;
    visuals.selection.stroke.color = colours.inset;
    Style {
        visuals,
        ..usual.clone()
    }
}

/// Returns egui's `Visuals` (its colours, outlines and corners) for a set of [`UiColours`].
fn visuals(colours: UiColours) -> Visuals {
    let mut visuals = if colours.is_light {
        Visuals::light()
    } else {
        Visuals::dark()
    };
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.card;
    visuals.faint_bg_color = colours.panel;
    visuals.extreme_bg_color = colours.inset;
    visuals.window_stroke = Stroke::new(1.0, colours.hovered);
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.popup_shadow = Shadow::NONE;
    visuals.weak_text_color = Some(colours.weak);
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.warning;
    visuals.selection.bg_fill = colours.chosen;
    visuals.selection.stroke = Stroke::new(1.0, colours.life);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    // A blinking cursor would keep the window from sleeping.
    visuals.text_cursor.blink = false;
    // bevy_egui's blending makes text look thin, and dark text most of all. A gamma below 1
    // thickens it again.
    let gamma = if colours.is_light { 0.45 } else { 0.6 };
    visuals.text_options.color_transfer_function = FontColorTransferFunction::Gamma(gamma);

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = colours.text;
    widgets.noninteractive.bg_stroke.color = colours.line;
    for (widget, fill) in [
        (&mut widgets.inactive, colours.control),
        (&mut widgets.hovered, colours.hovered),
        (&mut widgets.active, colours.hovered),
        (&mut widgets.open, colours.hovered),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = colours.text;
        widget.corner_radius = CornerRadius::same(ROUNDING);
        widget.expansion = 0.0;
    }
    // egui also draws the widget that has the keyboard focus in the active style.
    widgets.active.bg_stroke = Stroke::new(1.5, colours.life);
    visuals
}
