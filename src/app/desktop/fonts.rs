//! Loads the system's fonts for writing systems that the built-in fonts lack, once one is needed.

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontFamily, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, EguiPrimaryContextPass};
use fontique::{Collection, CollectionOptions, Script};

use crate::app::jobs::{Job, Jobs};
use crate::app::ui::{UiStep, WindowSpace, bold_family};

/// The last character of the Latin, Greek and Cyrillic blocks, which the built-in fonts cover.
const LAST_BUILT_IN: char = '\u{52f}';
/// The ISO 15924 codes of the writing systems for which a system font is loaded.
const SCRIPTS: [[u8; 4]; 7] = [
    *b"Hani", *b"Hira", *b"Hang", *b"Arab", *b"Hebr", *b"Deva", *b"Thai",
];

/// Adds the systems that load the system's fonts when some text first needs them. They are loaded
/// in the background, since they can take tens of megabytes.
pub fn plugin(app: &mut App) {
    let is_first_need = not(resource_exists::<FontSearch>).and_then(frame_has_another_script);
    app.add_systems(
        PostUpdate,
        start_font_search
            .run_if(is_first_need)
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        install_found_fonts
            .run_if(resource_exists::<FontSearch>)
            .in_set(UiStep::Theme),
    );
}

/// The background job that loads the system's fonts. The resource stays afterwards, so that they
/// are loaded only once.
#[derive(Resource)]
struct FontSearch(Job<Vec<FontInsert>>);

/// A run condition that is true if egui has just drawn a letter that the built-in fonts may lack.
/// Looking at what is drawn covers every source of text, from a file's name to a typed note.
fn frame_has_another_script(output: Single<&EguiFullOutput>) -> bool {
    let mut shapes = output.0.iter().flat_map(|output| &output.shapes);
    shapes.any(|clipped| has_another_script(&clipped.shape))
}

/// True if `shape` holds text with a letter beyond Latin, Greek and Cyrillic.
fn has_another_script(shape: &Shape) -> bool {
    match shape {
        Shape::Vec(shapes) => shapes.iter().any(has_another_script),
        Shape::Text(text) => {
            let mut letters = text.galley.chars();
            letters.any(|letter| letter > LAST_BUILT_IN && letter.is_alphabetic())
        }
        _ => false,
    }
}

/// Starts loading the system's fonts in the background.
fn start_font_search(jobs: Jobs, mut commands: Commands) {
    commands.insert_resource(FontSearch(jobs.start_long(|_| Ok(system_fonts()))));
}

/// Hands the system's fonts to egui once they have been loaded.
fn install_found_fonts(mut search: ResMut<FontSearch>, space: Res<WindowSpace>) {
    let Some(Ok(fonts)) = search.0.poll() else {
        return;
    };
    for font in fonts {
        space.context().add_font(font);
    }
    space.context().request_repaint();
}

/// Loads the font that the system prefers for each of the [`SCRIPTS`], as fallbacks for egui.
fn system_fonts() -> Vec<FontInsert> {
    let mut installed = Collection::new(CollectionOptions::default());
    let mut families = Vec::new();
    for script in SCRIPTS {
        let preferred = installed
            .fallback_families(Script::from_bytes(script))
            .next();
        families.extend(preferred.filter(|family| !families.contains(family)));
    }
    let load = |family| {
        let family = installed.family(family)?;
        let font = family.default_font()?;
        let mut data = FontData::from_owned(font.load(None)?.data().to_vec());
        data.index = font.index();
        let all_styles = [
            FontFamily::Proportional,
            FontFamily::Monospace,
            bold_family(),
        ];
        let as_last_resort = all_styles.map(|family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        });
        Some(FontInsert::new(family.name(), data, as_last_resort.into()))
    };
    families.into_iter().filter_map(load).collect()
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;

    use super::*;

    #[test]
    fn only_letters_of_other_writing_systems_need_more_fonts() {
        let icon = egui_phosphor::regular::PLAY;
        for (text, expected) in [
            ("滑翔机.rle", true),
            ("רחפן", true),
            ("Глайдер, 3 × 3…", false),
            (icon, false),
        ] {
            let harness = Harness::new_ui(|ui| drop(ui.label(text)));
            let mut shapes = harness.output().shapes.iter();
            let found = shapes.any(|clipped| has_another_script(&clipped.shape));
            assert_eq!(found, expected, "{text}");
        }
    }
}
