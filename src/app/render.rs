//! Renders the [`Grid`]'s cells as tiles: one texel for each cell in view, and a shader that draws the tiles.
//! There is no entity per cell, so a frame costs by the window's size and not by the population.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::Stage;
use super::camera::Viewpoint;
use super::editor::Editor;
use super::explorer::Explorer;
use super::grid::Grid;
use super::settings::Settings;
use crate::life::board::Board;
use crate::life::cells::{Cells, Viewport};
use crate::life::geometry::Point;
use crate::life::picture::{Colouring, Painter, Scene, ink};

const SHADER: Handle<Shader> = uuid_handle!("6f1d8a52-3c0e-4b7a-9d41-5e2b7c90a1f3");

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Tiles>::default());
    app.add_systems(Startup, spawn_board)
        .add_systems(Update, render_tiles.in_set(Stage::Render));
}

/// Lengths are in the window's pixels.
#[derive(ShaderType, Clone, PartialEq)]
struct Look {
    palette: [Vec4; ink::COUNT],
    /// Left, top, right and bottom.
    board: Vec4,
    grid_colour: Vec4,
    outside_colour: Vec4,
    first_texel: Vec2,
    texel_side: f32,
    /// 0 when a texel is more than one cell.
    is_cell: f32,
    dot_ink: u32,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Tiles {
    #[uniform(0)]
    look: Look,
    #[texture(1, sample_type = "u_int")]
    inks: Handle<Image>,
}

impl Material2d for Tiles {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

fn texture(inks: Vec<u8>, width: usize, height: usize) -> Image {
    let size = Extent3d {
        width: width as u32,
        height: height as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        inks,
        TextureFormat::R8Uint,
        RenderAssetUsages::default(),
    )
}

fn spawn_board(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<Tiles>>,
    (grid, view, settings): (Res<Grid>, Res<Viewpoint>, Res<Settings>),
) -> Result {
    shaders.insert(
        &SHADER,
        Shader::from_wgsl(include_str!("../../assets/tiles.wgsl"), "tiles.wgsl"),
    )?;
    let tiles = Tiles {
        look: look(&grid, &view, &settings),
        inks: images.add(texture(vec![ink::DEAD], 1, 1)),
    };
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    // Larger than any window.
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::from_length(20_000.0))),
        MeshMaterial2d(materials.add(tiles)),
    ));
    Ok(())
}

fn look(grid: &Grid, view: &Viewpoint, settings: &Settings) -> Look {
    let palette = settings
        .theme
        .palette()
        .map(|[red, green, blue]| Color::srgb_u8(red, green, blue).to_linear().to_vec4());
    let pixel = |cell: Point| {
        (view.position_of(cell) * view.pixels_per_point)
            .clamp((-1e6, -1e6).into(), (1e6, 1e6).into())
            .as_vec2()
    };
    let (viewport, far_corner) = (
        view.viewport(),
        pixel(Point::new(grid.extent.right, grid.extent.bottom)),
    );
    Look {
        palette,
        board: pixel(grid.extent.corner())
            .extend(far_corner.x)
            .extend(far_corner.y),
        grid_colour: palette[usize::from(ink::GRID)],
        outside_colour: palette[usize::from(ink::OUTSIDE)],
        first_texel: pixel(viewport.corner),
        texel_side: (view.points_per_cell()
            * view.pixels_per_point
            * f64::from(viewport.scale).exp2()) as f32,
        is_cell: f32::from(viewport.scale == 0),
        dot_ink: ink::BORN.into(),
    }
}

/// All that the texture depends on.
struct Painted {
    board: Board,
    ghost: Cells,
    options: (Viewport, Colouring, bool, bool, Option<usize>),
}

fn render_tiles(
    (grid, view, settings): (Res<Grid>, Res<Viewpoint>, Res<Settings>),
    (editor, explorer): (Res<Editor>, Res<Explorer>),
    material: Single<&MeshMaterial2d<Tiles>>,
    (mut materials, mut images): (ResMut<Assets<Tiles>>, ResMut<Assets<Image>>),
    mut painter: Local<Painter>,
    mut painted: Local<Option<Painted>>,
) -> Result {
    let (board, viewport, look) = (grid.board(), view.viewport(), look(&grid, &view, &settings));
    let Settings {
        colouring,
        trails,
        true_background,
        ..
    } = *settings;
    let survey = explorer
        .findings
        .as_ref()
        .filter(|_| colouring == Colouring::Class)
        .map(|findings| &findings.survey);
    let ghost = editor
        .ghost
        .as_ref()
        .map(|ghost| ghost.cells_at(view.cell_at(view.aim())))
        .unwrap_or_default();
    let options = (
        viewport,
        colouring,
        trails,
        true_background,
        survey.map(|survey| std::ptr::from_ref(survey).addr()),
    );
    let is_painted = painted.as_ref().is_some_and(|old| {
        old.board.is_clone_of(board) && old.ghost.is_clone_of(&ghost) && old.options == options
    });
    if is_painted
        && materials
            .get(&material.0)
            .is_some_and(|tiles| tiles.look == look)
    {
        return Ok(());
    }
    let mut tiles = materials
        .get_mut(&material.0)
        .ok_or("the board has no material")?;
    tiles.look = look;
    if !is_painted {
        let mut inks = painter.paint(&Scene {
            board,
            viewport,
            colouring,
            trails,
            true_background,
            survey,
        });
        if !ghost.is_empty() {
            inks.iter_mut()
                .zip(ghost.density(&viewport))
                .filter(|(_, shade)| *shade > 0)
                .for_each(|(ink, _)| *ink = ink::ACCENT);
        }
        images.insert(&tiles.inks, texture(inks, viewport.width, viewport.height))?;
        *painted = Some(Painted {
            board: board.clone(),
            ghost,
            options,
        });
    }
    Ok(())
}
