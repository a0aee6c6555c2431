//! Borrows the system's fonts for scripts that the built-in ones lack, the first time that one is needed.

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontFamily};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::grid::Grid;
use super::jobs::{Job, Waker};
use super::layout::Layout;
use super::settings::Settings;
use super::storage::Storage;

/// The first installed family of each list is used. Names match by their start.
const FAMILIES: [&[&str]; 2] = [
    &[
        "Noto Sans CJK",
        "Source Han Sans",
        "WenQuanYi",
        "Microsoft YaHei",
        "PingFang",
        "Hiragino Sans",
        "Droid Sans Fallback",
        "SimSun",
        "AR PL",
        "Noto Serif CJK",
        "Unifont",
    ],
    &["DejaVu Sans", "Segoe UI", "Arial", "Noto Sans"],
];
/// The built-in fonts cover Latin, Greek and Cyrillic.
const LAST_BUILT_IN: char = '\u{52f}';

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, add_system_fonts);
}

#[derive(Default)]
enum Search {
    #[default]
    NotNeeded,
    Running(Job<Vec<FontInsert>>),
    Done,
}

fn add_system_fonts(
    mut contexts: EguiContexts,
    mut search: Local<Search>,
    grid: Res<Grid>,
    storage: Res<Storage>,
    settings: Res<Settings>,
    layout: Res<Layout>,
    waker: Res<Waker>,
) {
    match &mut *search {
        Search::NotNeeded => {
            let notes = grid.game.notes();
            let texts = [&notes.name, &notes.author]
                .into_iter()
                .chain(&notes.comments);
            let names = storage
                .my_patterns
                .iter()
                .map(|pattern| &pattern.notes.name)
                .chain(storage.saved_games.iter().map(|(_, game)| &game.name));
            let mut texts = texts
                .chain(names)
                .map(String::as_str)
                .chain(settings.recent.iter().filter_map(|path| path.to_str()));
            if layout.browsing.is_some()
                || texts
                    .any(|text| !text.is_ascii() && text.chars().any(|sign| sign > LAST_BUILT_IN))
            {
                *search = Search::Running(Job::start(&waker, |_| Ok(find_fonts())));
            }
        }
        Search::Running(job) => {
            if let (Ok(context), Some(fonts)) = (contexts.ctx_mut(), job.poll()) {
                fonts
                    .into_iter()
                    .flatten()
                    .for_each(|font| context.add_font(font));
                context.request_repaint();
                *search = Search::Done;
            }
        }
        Search::Done => {}
    }
}

fn find_fonts() -> Vec<FontInsert> {
    let mut installed = fontdb::Database::new();
    installed.load_system_fonts();
    let load = |wanted: &&str| {
        let faces = installed.faces().filter(|face| {
            face.families
                .iter()
                .any(|(name, _)| name.starts_with(wanted))
        });
        let plainest = faces.min_by_key(|face| {
            (
                face.weight.0.abs_diff(400),
                face.style != fontdb::Style::Normal,
                face.post_script_name.len(),
            )
        })?;
        let data = installed.with_face_data(plainest.id, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.to_vec())
        })?;
        let as_fallback =
            [FontFamily::Proportional, FontFamily::Monospace].map(|family| InsertFontFamily {
                family,
                priority: FontPriority::Lowest,
            });
        Some(FontInsert::new(wanted, data, as_fallback.into()))
    };
    FAMILIES
        .iter()
        .filter_map(|families| families.iter().find_map(load))
        .collect()
}
