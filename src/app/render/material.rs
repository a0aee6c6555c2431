//! The material that draws tiles on the GPU, with its shader, its texture and its uniform.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::SystemParam;
use bevy::image::ToExtents;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::fade::TileFade;
use super::overlays::Overlay;
use crate::app::camera::Viewpoint;
use crate::app::common::Settings;
use crate::app::expansion::BoardExtent;
use crate::app::grid::Grid;
use crate::life::board::projection::Projection;
use crate::life::geometry::{Coord, Point};
use crate::life::picture::ink;

/// The handle of the shader that draws the tiles, which is `assets/tiles.wgsl`.
const SHADER: Handle<Shader> = uuid_handle!("6f1d8a52-3c0e-4b7a-9d41-5e2b7c90a1f3");
/// The texture that holds an ink (palette index) for each texel of the view.
pub(super) const INK_TEXTURE: Handle<Image> = uuid_handle!("b3a7c4e9-52d1-4f60-8e2a-7c19d05f6b84");
/// The side, in logical pixels, of the square mesh on which the tiles are drawn. It is larger than
/// any window.
const CANVAS_SIDE: f32 = 20_000.0;
/// The distance in texels to which the board's corners are clamped for the shader. It is outside
/// any view, and small enough for an `f32` to be precise.
const FAR_AWAY: f64 = 2e4;
/// The width of a cell, in pixels, above which tiles begin to get their shape and grid lines begin
/// to appear.
const DETAILED_FROM: f32 = 3.0;
/// The width of a cell, in pixels, at which tiles have their full shape and grid lines their full
/// strength.
const DETAILED_AT: f32 = 7.0;
/// The strength of the grid lines beyond the board's edge, as a share of the edge's colour.
const GRID_OUTSIDE: f32 = 0.06;
/// The share of the edge's colour that is mixed into every tenth grid line, to make it stand out.
const STRONG_GRID: f32 = 0.16;
/// The number of cells from one strong grid line to the next. The shader has the same constant.
const STRONG_LINE_EVERY: Coord = 10;
/// The width, in points, of the line round a board that grows or wraps.
const THIN_EDGE: f32 = 2.0;
/// The width, in points, of the line round a board with walls.
const THICK_EDGE: f32 = 5.0;
/// The length, in points, of the dashes in which the edge of a board that wraps is drawn.
const DASH: f32 = 12.0;

/// Adds the material that draws the tiles, and spawns the camera and the mesh that show it.
pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<TileMaterial>::default());
    app.add_systems(Startup, spawn_board);
}

/// The material that draws each texel of the ink texture as a tile, together with the grid lines
/// and the board's edge.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct TileMaterial {
    #[uniform(0)]
    uniform: TileUniform,
    #[texture(1, sample_type = "u_int")]
    inks: Handle<Image>,
}

impl Material2d for TileMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// Loads the tile shader, and spawns the 2D camera and the one square mesh on which the whole board
/// is drawn.
fn spawn_board(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<TileMaterial>>,
    sources: UniformSources,
) -> Result {
    let source = include_str!("../../../assets/tiles.wgsl");
    shaders.insert(&SHADER, Shader::from_wgsl(source, "tiles.wgsl"))?;
    images.insert(&INK_TEXTURE, ink_image(vec![ink::DEAD], 1, 1))?;
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    commands.spawn((
        Mesh2d(meshes.add(Rectangle::from_length(CANVAS_SIDE))),
        MeshMaterial2d(materials.add(TileMaterial {
            uniform: sources.uniform(),
            inks: INK_TEXTURE,
        })),
    ));
    Ok(())
}

/// Tells the tile shader where the texture and the board lie in the window, and how they look.
pub(super) fn update_uniform(
    sources: UniformSources,
    material: Single<&MeshMaterial2d<TileMaterial>>,
    mut materials: ResMut<Assets<TileMaterial>>,
) {
    if let Some(mut material) = materials.get_mut(&material.0) {
        material.uniform = sources.uniform();
    }
}

/// Makes an image with one ink (palette index) for each texel, row by row.
pub(super) fn ink_image(inks: Vec<u8>, width: usize, height: usize) -> Image {
    let size = UVec2::new(width as u32, height as u32).to_extents();
    let format = TextureFormat::R8Uint;
    Image::new(size, TextureDimension::D2, inks, format, default())
}

/// The values that the tile shader (`assets/tiles.wgsl`) needs besides its texture. Lengths are in
/// the window's pixels unless they say texels.
#[derive(ShaderType, Clone)]
struct TileUniform {
    palette: [Vec4; ink::COUNT],
    /// The board's left, top, right and bottom, in texels from the texture's top left corner.
    board: Vec4,
    grid_colour: Vec4,
    strong_grid_colour: Vec4,
    outside_colour: Vec4,
    edge_colour: Vec4,
    /// The colour that a tile fades from when it dies.
    life_colour: Vec4,
    /// The position of the texture's top left corner in the window.
    first_texel: Vec2,
    /// The number of cells by which the texture's corner is past a strong grid line.
    past_strong_line: Vec2,
    /// The first and last inks of a trail.
    trail_inks: UVec2,
    texel_side: f32,
    /// The amount of detail, from 0 for bare texels to 1 for shaped tiles on a grid.
    detail: f32,
    /// The strength of the grid lines beyond the board's edge.
    grid_outside: f32,
    edge_width: f32,
    /// The length of the edge's dashes, or 0 for an unbroken edge.
    edge_dash: f32,
    /// The progress of the fade, from 0 when a generation has just come to 1 when its tiles have
    /// settled.
    fade: f32,
    /// The ink that is drawn as a dot instead of a tile.
    dot_ink: u32,
    /// The ink that is drawn as the outline of a tile.
    hollow_ink: u32,
    /// The end of the inks that stand for a History rule's states. The even ones below it are marks
    /// on dead cells, which are drawn flat.
    marks_end: u32,
    /// The shape of the cells: 1 for hexagons and 0 for squares.
    is_hexagonal: u32,
}

/// A system parameter with the resources from which the tile shader's [`TileUniform`] is computed.
#[derive(SystemParam)]
pub(super) struct UniformSources<'w, 's> {
    grid: Res<'w, Grid>,
    extent: Res<'w, BoardExtent>,
    view: Res<'w, Viewpoint>,
    settings: Res<'w, Settings>,
    overlays: Query<'w, 's, &'static Overlay>,
    fade: Res<'w, TileFade>,
}

impl UniformSources<'_, '_> {
    /// Computes the tile shader's colours, positions and sizes for this frame.
    fn uniform(&self) -> TileUniform {
        let rule = &self.grid.board().rule;
        let linear = |[red, green, blue]: [u8; 3]| Color::srgb_u8(red, green, blue).to_linear();
        let palette = self.settings.theme.palette_for(rule);
        let palette = palette.map(|rgb| linear(rgb).to_vec4());
        let colour = |ink: u8| palette[usize::from(ink)];
        let near_corner = self.texel_position(self.extent.corner());
        let far_corner = self.texel_position(Point::new(self.extent.right, self.extent.bottom));

        let topology = rule.topology;
        let is_walled = !topology.is_unbounded() && !topology.wraps();
        let extends_grid =
            topology.is_unbounded() && self.overlays.iter().any(|overlay| overlay.extends_grid);
        let point = self.view.pixels_per_point() as f32;
        let cell_width = self.view.points_per_cell() as f32 * point;
        let detail = (cell_width - DETAILED_FROM) / (DETAILED_AT - DETAILED_FROM);
        // Under a rule with more than two states the trail's inks stand for states, so the shader
        // is given an empty range.
        let trail_inks = match rule.state_count() {
            2 => UVec2::new((*ink::TRAIL.start()).into(), (*ink::TRAIL.end()).into()),
            _ => UVec2::new(1, 0),
        };
        let first_cell = self.view.viewport().corner;
        let past_line = |along: Coord| along.rem_euclid(STRONG_LINE_EVERY) as f32;
        TileUniform {
            palette,
            board: Vec4::from((near_corner, far_corner)),
            grid_colour: colour(ink::GRID),
            strong_grid_colour: colour(ink::GRID).lerp(colour(ink::EDGE), STRONG_GRID),
            outside_colour: colour(ink::OUTSIDE),
            edge_colour: colour(ink::EDGE),
            life_colour: colour(ink::ALIVE),
            first_texel: (self.view.position_of(first_cell) * self.view.pixels_per_point())
                .as_vec2(),
            past_strong_line: Vec2::new(past_line(first_cell.x), past_line(first_cell.y)),
            trail_inks,
            texel_side: self.view.pixels_per_texel() as f32,
            detail: detail.clamp(0.0, 1.0),
            grid_outside: if extends_grid { GRID_OUTSIDE } else { 0.0 },
            edge_width: point * if is_walled { THICK_EDGE } else { THIN_EDGE },
            edge_dash: if topology.wraps() { point * DASH } else { 0.0 },
            fade: self.fade.progress(),
            dot_ink: ink::BORN.into(),
            hollow_ink: ink::FORECAST.into(),
            marks_end: rule.marks().map_or(0, |marks| marks.state_count().into()),
            is_hexagonal: (self.view.projection() == Projection::Hexagons).into(),
        }
    }

    /// Returns the position of a cell's top left corner, in texels from the texture's top left
    /// corner.
    fn texel_position(&self, cell: Point) -> Vec2 {
        let viewport = self.view.viewport();
        let offset = cell - viewport.corner;
        let exact = DVec2::new(offset.x as f64, offset.y as f64) / f64::from(viewport.scale).exp2();
        exact
            .map(|along| along.clamp(-FAR_AWAY, FAR_AWAY))
            .as_vec2()
    }
}
