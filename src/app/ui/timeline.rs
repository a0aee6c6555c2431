//! The population over the whole game, which is also the way to any generation of it.

use bevy_egui::egui::{Color32, CursorIcon, Label, RichText, Sense, Ui, WidgetInfo, WidgetType};
use egui_plot::{Line, Plot, PlotBounds, Points, VLine};

use super::{Screen, style};
use crate::app::action::Action;
use crate::life::picture::ink;
use crate::life::text::grouped;

/// A young game does not fill the width, so that its plot grows rather than squirms.
const SHORTEST: f64 = 100.0;

pub fn show(ui: &mut Ui, screen: &mut Screen) {
    let game = &screen.grid.game;
    let (origin, span, now) = (
        game.origin().generation,
        game.span(),
        screen.playback.destination(game),
    );
    // Counted from the origin, since a float could not tell the generations of a very old pattern apart.
    let x = |generation: u64| generation.saturating_sub(origin) as f64;
    let peak = game
        .plot()
        .iter()
        .map(|sample| sample.1)
        .fold(0.0, f64::max);
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        ui.small(format!("Population, up to {}", grouped(peak as u128)));
        let range = format!("{} to {}", grouped(span.start()), grouped(span.end()));
        let caption = if *span.start() > origin {
            format!("Older history was dropped: now {range}")
        } else if span.start() == span.end() {
            "Play, then drag here to go back".to_owned()
        } else {
            format!("Drag to any generation from {range}")
        };
        ui.add(Label::new(RichText::new(caption).small().weak()).truncate());
    });
    let colour = |ink| style::colour(screen.settings.theme, ink);
    let (faint, strong) = (
        ui.visuals().weak_text_color(),
        ui.visuals().strong_text_color(),
    );
    let plot = Plot::new("population")
        .show_axes(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false)
        .sense(Sense::CLICK | Sense::DRAG);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let shown = plot.min_size([16.0, 16.0].into()).show(ui, |plot| {
        let length = x(*span.end()).max(SHORTEST);
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [-0.01 * length, 0.0],
            [1.01 * length, 1.08 * peak.max(1.0)],
        ));
        let samples: Vec<_> = game
            .plot()
            .iter()
            .map(|&(generation, population)| [x(generation), population])
            .collect();
        plot.line(
            Line::new("", samples)
                .color(colour(ink::ALIVE))
                .fill(0.0_f32)
                .fill_alpha(0.08_f32),
        );
        let edits: Vec<_> = game
            .edited_generations()
            .map(|generation| [x(generation), 0.04 * peak])
            .collect();
        plot.points(Points::new("", edits).color(faint).radius(2.5_f32));
        let mut mark = |generation, colour: Color32| {
            plot.vline(VLine::new("", x(generation)).color(colour).width(2.0_f32))
        };
        if *span.start() > origin {
            mark(*span.start(), faint);
        }
        mark(now, strong);
        game.ending()
            .iter()
            .for_each(|ending| mark(ending.since, colour(ink::ACCENT)));
    });
    let response = shown.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline"));
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let offset = shown.transform.value_from_position(pointer).x.round() as u64;
    let generation = origin
        .saturating_add(offset)
        .clamp(*span.start(), *span.end());
    if (response.is_pointer_button_down_on() || response.clicked()) && generation != now {
        screen.emit(Action::GoTo(generation));
    }
    response.on_hover_text_at_pointer(format!("Generation {}", grouped(generation)));
}
