//! The interface's colours, mixed from those of the board's theme.

use bevy_egui::egui::{Color32, Context, Id};

use crate::life::paths::LaneColour;
use crate::life::picture::{Theme, ink};

/// The interface's colours under one theme. Each text colour is readable on each background, which
/// a test checks.
#[derive(Clone, Copy, Debug, Default)]
pub struct UiColours {
    /// True if the backgrounds are light and the text is dark.
    pub is_light: bool,
    /// The background of a thumbnail or a text field, and the text of a primary button.
    pub inset: Color32,
    /// The background of the side panel and the bars.
    pub panel: Color32,
    /// The background of a card.
    pub card: Color32,
    /// The background of a button.
    pub control: Color32,
    /// The background of a button under the pointer.
    pub hovered: Color32,
    /// The background of a selected option.
    pub chosen: Color32,
    /// The colour of borders and separators.
    pub line: Color32,
    /// The colour of ordinary text.
    pub text: Color32,
    /// The colour of less important text.
    pub weak: Color32,
    /// The colour of warnings and error messages.
    pub warning: Color32,
    /// The colour of a live cell, which also fills primary buttons.
    pub life: Color32,
    /// The colour of outlines and other marks on the board.
    pub accent: Color32,
}

/// Returns the colour that a theme gives to `ink`, an index into the board's palette.
pub fn ink_colour(theme: Theme, ink: u8) -> Color32 {
    let [red, green, blue] = theme.palette()[usize::from(ink)];
    Color32::from_rgb(red, green, blue)
}

/// Returns the colour on screen of the lanes, and of the rings, that have this colour.
pub fn lane_colour(colours: UiColours, colour: LaneColour) -> Color32 {
    match colour {
        LaneColour::Even => colours.accent,
        LaneColour::Odd if colours.is_light => Color32::from_rgb(20, 90, 220),
        LaneColour::Odd => Color32::from_rgb(100, 190, 255),
    }
}

impl UiColours {
    /// Returns the interface's colours for a theme.
    pub fn new(theme: Theme) -> Self {
        let dead = ink_colour(theme, ink::DEAD);
        let life = ink_colour(theme, ink::ALIVE);
        let accent = ink_colour(theme, ink::ACCENT);
        if theme == Theme::Light {
            let text = Color32::from_rgb(22, 30, 38);
            let darkened = |share| dead.lerp_to_gamma(text, share);
            return Self {
                is_light: true,
                inset: darkened(0.03),
                panel: darkened(0.065),
                card: Color32::WHITE,
                control: darkened(0.095),
                hovered: darkened(0.15),
                chosen: dead.lerp_to_gamma(life, 0.22),
                line: darkened(0.17),
                text,
                weak: darkened(0.74),
                warning: Color32::from_rgb(140, 50, 0),
                life,
                accent,
            };
        }
        let text = Color32::from_rgb(232, 238, 250);
        let panel = dead.lerp_to_gamma(ink_colour(theme, ink::OUTSIDE), 0.45);
        let lightened = |share| panel.lerp_to_gamma(ink_colour(theme, ink::EDGE), share);
        Self {
            is_light: false,
            inset: panel.lerp_to_gamma(Color32::BLACK, 0.3),
            panel,
            card: lightened(0.13),
            control: lightened(0.3),
            hovered: lightened(0.42),
            chosen: lightened(0.1).lerp_to_gamma(life, 0.17),
            line: lightened(0.3),
            text,
            weak: panel.lerp_to_gamma(text, 0.74),
            warning: Color32::from_rgb(255, 200, 120),
            life,
            accent,
        }
    }

    /// Returns the colours that were last [installed](Self::install) in egui's context.
    pub fn current(context: &Context) -> Self {
        context
            .data(|data| data.get_temp(Id::NULL))
            .unwrap_or_default()
    }

    /// Stores these colours in egui's context, where any widget can find them with
    /// [`current`](Self::current).
    pub fn install(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, self));
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Rgba;
    use clap::ValueEnum;

    use super::*;

    /// Returns the contrast ratio of two colours, from 1 to 21, as the Web Content Accessibility
    /// Guidelines define it.
    fn contrast(one: Color32, other: Color32) -> f32 {
        let luminance = |colour| {
            let linear = Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        let ratio = luminance(one) / luminance(other);
        ratio.max(1.0 / ratio)
    }

    #[test]
    fn all_text_can_be_read_on_every_background_in_every_theme() {
        for theme in Theme::value_variants() {
            let colours = UiColours::new(*theme);
            let backgrounds = [
                colours.inset,
                colours.panel,
                colours.card,
                colours.control,
                colours.hovered,
                colours.chosen,
            ];
            for text in [colours.text, colours.weak, colours.warning, colours.life] {
                for background in backgrounds {
                    let ratio = contrast(text, background);
                    assert!(ratio >= 4.5, "{theme:?}: {text:?}, {background:?}: {ratio}");
                }
            }
        }
    }

    #[test]
    fn the_edge_of_the_board_stands_out_in_every_theme() {
        for &theme in Theme::value_variants() {
            for beside in [ink::DEAD, ink::OUTSIDE] {
                let ratio = contrast(ink_colour(theme, ink::EDGE), ink_colour(theme, beside));
                assert!(ratio >= 3.0, "{theme:?}: {ratio}");
            }
        }
    }
}
