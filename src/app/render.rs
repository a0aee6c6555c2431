//! Renders the [`Grid`]'s cells as tiles.
//!
//! A texture holds one ink for each cell in view, and a shader draws the tiles from it. There is
//! no entity per cell, so a frame costs by the window's size and not by the population.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::camera::{Pointer, Viewpoint};
use super::editing::Hand;
use super::expansion::Extent;
use super::explore::Findings;
use super::grid::Grid;
use super::settings::Settings;
use super::stage::Stage;
use crate::life::geometry::Point;
use crate::life::picture::{Painter, Scene, ink};

const SHADER: Handle<Shader> = uuid_handle!("6f1d8a52-3c0e-4b7a-9d41-5e2b7c90a1f3");
/// The side of the square that the tiles are drawn on, which is larger than any window.
const CANVAS_SIDE: f32 = 20_000.0;
/// Positions are clamped to this many pixels, beyond which an `f32` is too coarse to be of use.
const FAR_AWAY: f64 = 1e6;

/// Draws the board whenever anything that shows on it has changed.
pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<TileMaterial>::default());
    app.add_systems(Startup, spawn_board);
    let picture_changed = resource_changed::<Grid>
        .or_eager(resource_changed::<Extent>)
        .or_eager(resource_changed::<Viewpoint>)
        .or_eager(resource_changed::<Settings>)
        .or_eager(resource_changed::<Findings>)
        .or_eager(resource_changed::<Hand>)
        .or_eager(held_pattern_moved);
    app.add_systems(
        Update,
        (render_tiles, place_tiles)
            .run_if(picture_changed)
            .in_set(Stage::Render),
    );
}

fn held_pattern_moved(hand: Res<Hand>, pointer: Res<Pointer>) -> bool {
    hand.held().is_some() && pointer.is_changed()
}

/// How the shader draws the inks. Lengths are in the window's pixels.
#[derive(ShaderType, Clone)]
struct Look {
    palette: [Vec4; ink::COUNT],
    /// The board's left, top, right and bottom.
    board: Vec4,
    grid_colour: Vec4,
    outside_colour: Vec4,
    first_texel: Vec2,
    texel_side: f32,
    /// 0 when a texel is more than one cell.
    is_cell: f32,
    /// The ink that is drawn as a dot instead of a tile.
    dot_ink: u32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct TileMaterial {
    #[uniform(0)]
    look: Look,
    #[texture(1, sample_type = "u_int")]
    inks: Handle<Image>,
}

impl Material2d for TileMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// The texture that [`render_tiles`] fills.
#[derive(Resource)]
struct InkTexture(Handle<Image>);

fn spawn_board(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TileMaterial>>,
    settings: Res<Settings>,
) -> Result {
    let source = include_str!("../../assets/tiles.wgsl");
    shaders.insert(&SHADER, Shader::from_wgsl(source, "tiles.wgsl"))?;
    let inks = images.add(texture(vec![ink::DEAD], 1, 1));
    commands.insert_resource(InkTexture(inks.clone()));
    let look = look(&Extent::default(), &Viewpoint::default(), &settings);
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::from_length(CANVAS_SIDE))),
        MeshMaterial2d(materials.add(TileMaterial { look, inks })),
    ));
    Ok(())
}

/// Chooses an ink for each cell in view.
#[expect(
    clippy::too_many_arguments,
    reason = "a system's arguments are its dependencies"
)]
fn render_tiles(
    grid: Res<Grid>,
    view: Res<Viewpoint>,
    settings: Res<Settings>,
    findings: Res<Findings>,
    hand: Res<Hand>,
    pointer: Res<Pointer>,
    target: Res<InkTexture>,
    mut images: ResMut<Assets<Image>>,
    mut painter: Local<Painter>,
) -> Result {
    let viewport = view.viewport();
    let mut inks = painter.paint(&Scene {
        board: grid.board(),
        viewport,
        colouring: settings.colouring,
        trails: settings.trails,
        true_background: settings.true_background,
        survey: findings.latest().map(|found| &found.survey),
    });
    if let Some(held) = hand.held() {
        let shades = held.cells_at(pointer.cell(&view)).density(&viewport);
        for (ink, shade) in inks.iter_mut().zip(shades) {
            if shade > 0 {
                *ink = ink::ACCENT;
            }
        }
    }
    images.insert(&target.0, texture(inks, viewport.width, viewport.height))?;
    Ok(())
}

/// Tells the shader where the texture and the board lie in the window.
fn place_tiles(
    extent: Res<Extent>,
    view: Res<Viewpoint>,
    settings: Res<Settings>,
    material: Single<&MeshMaterial2d<TileMaterial>>,
    mut materials: ResMut<Assets<TileMaterial>>,
) {
    if let Some(mut material) = materials.get_mut(&material.0) {
        material.look = look(&extent, &view, &settings);
    }
}

fn look(extent: &Extent, view: &Viewpoint, settings: &Settings) -> Look {
    let linear = |[red, green, blue]: [u8; 3]| Color::srgb_u8(red, green, blue).to_linear();
    let palette = settings.theme.palette().map(|rgb| linear(rgb).to_vec4());
    let pixel = |cell: Point| {
        let exact = view.position_of(cell) * view.pixels_per_point();
        exact
            .map(|along| along.clamp(-FAR_AWAY, FAR_AWAY))
            .as_vec2()
    };
    let viewport = view.viewport();
    let near_corner = pixel(extent.corner());
    let far_corner = pixel(Point::new(extent.right, extent.bottom));
    Look {
        palette,
        board: Vec4::from((near_corner, far_corner)),
        grid_colour: palette[usize::from(ink::GRID)],
        outside_colour: palette[usize::from(ink::OUTSIDE)],
        first_texel: pixel(viewport.corner),
        texel_side: view.pixels_per_texel() as f32,
        is_cell: f32::from(viewport.scale == 0),
        dot_ink: ink::BORN.into(),
    }
}

fn texture(inks: Vec<u8>, width: usize, height: usize) -> Image {
    let size = Extent3d {
        width: width as u32,
        height: height as u32,
        depth_or_array_layers: 1,
    };
    let usage = RenderAssetUsages::default();
    Image::new(
        size,
        TextureDimension::D2,
        inks,
        TextureFormat::R8Uint,
        usage,
    )
}
