//! The Settings tab: how the game looks, the [`RuleForm`] for the game in play, and the settings
//! for stopping and rewinding.

mod rule_form;

use bevy::prelude::Res;
use bevy_egui::egui::{DragValue, Ui};
use rule_form::RuleForm;

use crate::app::common::{
    HISTORY_MIB, LayoutCommand, SettingChange, Settings, TEXT_SIZES, UiLayout,
};
use crate::app::grid::Grid;
use crate::app::input::{CONTROL_KEY, tooltip};
use crate::app::ui::kit::{Choice, footnote, from_right, titled_card};
use crate::app::ui::requests::Requests;
use crate::app::ui::window_space::WindowSpace;
use crate::life::picture::{Colouring, Theme};
use crate::life::text::with_commas;

/// The choices of colour theme.
const THEMES: [Choice<Theme>; 4] = [
    Choice::new(Theme::Dark, "Dark", ""),
    Choice::new(Theme::Light, "Light", ""),
    Choice::new(Theme::Classic, "Classic", "White on black"),
    Choice::new(
        Theme::ColourBlind,
        "Distinct",
        "Colours that are safe with colour blindness",
    ),
];

/// The choices for what decides the colour of a live cell.
const COLOURINGS: [Choice<Colouring>; 3] = [
    Choice::new(
        Colouring::Age,
        "By age",
        "A cell changes colour as it grows old",
    ),
    Choice::new(
        Colouring::Class,
        "By kind",
        "Still lifes, oscillators and ships differ",
    ),
    Choice::new(Colouring::Plain, "All alike", ""),
];

/// Draws the Settings tab.
pub fn show(
    space: Res<WindowSpace>,
    settings: Res<Settings>,
    layout: Res<UiLayout>,
    grid: Res<Grid>,
    mut rule_form: RuleForm,
    mut requests: Requests,
) {
    space.tab("settings", |ui| {
        titled_card(ui, "Look", |ui| {
            look_settings(ui, &settings, &layout, &mut requests)
        });
        titled_card(ui, "Rule", |ui| {
            rule_form.show(ui, &mut requests);
            // Only under a B0 rule does empty space come to life, so no other needs this switch.
            if grid.board().rule.is_inverted(1) {
                let label = "Show empty space alive";
                let is_on = settings.true_background;
                let switch = requests.switch(ui, label, is_on, SettingChange::TrueBackground);
                switch.on_hover_text("This rule brings empty space to life (B0). It may flash.");
            }
        });
        titled_card(ui, "Time", |ui| {
            time_settings(ui, &settings, &grid, &mut requests)
        });
    });
}

/// Adds the settings for the game's appearance: theme, cell colours, text size, trails, motion and
/// full screen.
fn look_settings(ui: &mut Ui, settings: &Settings, layout: &UiLayout, requests: &mut Requests) {
    let Settings {
        theme,
        colouring,
        text_scale,
        reduce_motion,
        ..
    } = *settings;
    ui.spacing_mut().item_spacing.y = 5.0;
    footnote(ui, "Theme");
    requests.choice(ui, &THEMES, theme, SettingChange::Theme);
    footnote(ui, "Colour cells");
    requests.choice(ui, &COLOURINGS, colouring, SettingChange::Colouring);
    footnote(ui, format!("Text size ({CONTROL_KEY} and + or -)"));
    let sizes = TEXT_SIZES.map(|(scale, label)| Choice::new(scale, label, ""));
    requests.choice(ui, &sizes, text_scale, SettingChange::TextScale);
    let scale = ui.ctx().zoom_factor();
    if scale < text_scale {
        let percent = scale * 100.0;
        footnote(ui, format!("This window has room for {percent:.0}%."));
    }
    ui.add_space(2.0);
    ui.add_enabled_ui(!reduce_motion, |ui| {
        let is_on = settings.shows_trails();
        requests.switch(ui, "Fading trails", is_on, SettingChange::Trails);
    });
    let paths = requests.switch(
        ui,
        "Paths of spaceships",
        settings.show_paths,
        SettingChange::ShowPaths,
    );
    paths.on_hover_text("Show where each glider and stream will go, and snap parts to them  (T)");
    let label = "Reduce motion";
    let switch = requests.switch(ui, label, reduce_motion, SettingChange::ReduceMotion);
    switch.on_hover_text("No trails, fading, glowing or gliding of the view");
    let toggle = LayoutCommand::ToggleFullScreen;
    requests
        .switch(ui, "Full screen", layout.full_screen, |_| toggle)
        .on_hover_text(tooltip(&toggle).unwrap_or_default());
}

/// Adds the settings for whether play stops at a cycle, and for how much memory is kept for
/// rewinding.
fn time_settings(ui: &mut Ui, settings: &Settings, grid: &Grid, requests: &mut Requests) {
    let label = "Stop when it repeats or settles";
    let is_on = settings.stop_at_cycles;
    requests.switch(ui, label, is_on, SettingChange::StopAtCycles);
    ui.horizontal(|ui| {
        let label = ui.label("Memory for rewinding");
        let mut mebibytes = settings.history_mib;
        let budget = DragValue::new(&mut mebibytes)
            .range(HISTORY_MIB)
            .suffix(" MiB");
        let budget = from_right(ui, |ui| ui.add(budget.update_while_editing(false)));
        let in_use = with_commas(grid.game.history_bytes() >> 20);
        let tooltip = format!("Undo shares it. {in_use} MiB is in use.");
        let budget = budget.labelled_by(label.id).on_hover_text(tooltip);
        if budget.changed() {
            requests.send(SettingChange::HistoryMib(mebibytes));
        }
    });
}
