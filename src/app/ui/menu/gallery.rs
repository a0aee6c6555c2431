//! The gallery: the page of the menu that offers other rules, each with an animation and a
//! description.

use bevy::prelude::Res;
use bevy_egui::egui::{Color32, Mesh, Rect, Ui, Vec2, vec2};
use itertools::Itertools;

use super::tiles::{group_title, page, tile, tile_rows};
use crate::app::common::Settings;
use crate::app::new_game::{FRAME_TIME, GalleryAnimations, PlayGalleryRule};
use crate::app::ui::kit::ink_colour;
use crate::app::ui::{Requests, WindowSpace};
use crate::life::board::projection::Projection;
use crate::life::library::gallery::GALLERY_RULES;
use crate::life::picture::{Animation, Theme, ink};

/// The frame of each animation that is shown when the player has asked for reduced motion. By this
/// frame, every rule's pattern has taken shape.
const STILL_FRAME: usize = 100;

/// Draws the gallery of rules, and starts a game under the rule that is clicked.
pub fn show(
    space: Res<WindowSpace>,
    animations: Res<GalleryAnimations>,
    settings: Res<Settings>,
    mut requests: Requests,
) {
    let context = space.context();
    let mut frame_number = STILL_FRAME;
    if !settings.reduce_motion {
        frame_number = (context.input(|input| input.time) / FRAME_TIME.as_secs_f64()) as usize;
        requests.redraw_within(FRAME_TIME);
    }
    page(&space, "rules", |ui| {
        group_title(
            ui,
            "Other rules",
            "Conway's is only one way for cells to live and die.",
        );
        tile_rows(
            ui,
            GALLERY_RULES.iter().enumerate(),
            |ui, (index, entry)| {
                let paint = |ui: &Ui, frame: Rect| {
                    let (theme, inside) = (settings.theme, frame.shrink(2.0));
                    ui.painter()
                        .rect_filled(frame, 7.0, ink_colour(theme, ink::DEAD));
                    if let Some(animation) = animations.get(index) {
                        ui.painter_at(inside).add(frame_mesh(
                            animation,
                            frame_number,
                            frame,
                            theme,
                        ));
                    }
                };
                if tile(ui, entry.name, entry.description, paint)
                    .on_hover_text(entry.rule)
                    .clicked()
                {
                    requests.send(PlayGalleryRule(entry));
                }
            },
        );
    });
}

/// Returns a mesh of one frame of a looping animation, as large as fits in `place`.
fn frame_mesh(animation: &Animation, frame_number: usize, place: Rect, theme: Theme) -> Mesh {
    let palette = theme.palette_for(&animation.rule);
    let projection = Projection::for_rule(&animation.rule);
    let (width, height) = (animation.viewport.width, animation.viewport.height);
    let texels = vec2(width as f32, height as f32);
    let pitch = (place.size() / texels).min_elem();
    let mut mesh = Mesh::default();
    let inks = &animation.frames[frame_number % animation.frames.len()];
    for index in inks.iter().positions(|&ink| ink != ink::DEAD) {
        let from_middle = vec2((index % width) as f32, (index / width) as f32) - texels / 2.0;
        let [x, y] = projection.to_picture([from_middle.x.into(), from_middle.y.into()]);
        let corner = place.center() + vec2(x as f32, y as f32) * pitch;
        let [red, green, blue] = palette[usize::from(inks[index])];
        let tile = Rect::from_min_size(corner, Vec2::splat(pitch));
        mesh.add_colored_rect(tile, Color32::from_rgb(red, green, blue));
    }
    mesh
}
