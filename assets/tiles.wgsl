// Draws a texture of inks as tiles. `Look` in render/look.rs says what each field means.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    palette: array<vec4<f32>, 128>,
    board: vec4<f32>,
    grid_colour: vec4<f32>,
    strong_grid_colour: vec4<f32>,
    outside_colour: vec4<f32>,
    edge_colour: vec4<f32>,
    life_colour: vec4<f32>,
    first_texel: vec2<f32>,
    past_strong_line: vec2<f32>,
    trail_inks: vec2<u32>,
    texel_side: f32,
    detail: f32,
    grid_outside: f32,
    edge_width: f32,
    edge_dash: f32,
    fade: f32,
    dot_ink: u32,
    hollow_ink: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var inks: texture_2d<u32>;

// The flag beside an ink that says that its texel has just come to life or died.
const CHANGED: u32 = 128u;

const STRONG_LINE_EVERY: f32 = 10.0;

// Sizes are shares of a cell's side.
const TILE_SIZE: f32 = 0.88;
const HOLE_SIZE: f32 = 0.62;
const DOT_SIZE: f32 = 0.42;
const OLDEST_TRAIL_SIZE: f32 = 0.3;
const NEWEST_TRAIL_SIZE: f32 = 0.56;
// The radius of a tile's corners, as a share of its side.
const ROUNDING: f32 = 0.24;

// How nearly the middle of a hollow tile has the colour of the board.
const HOLE_DEPTH: f32 = 0.88;

// How much of a pixel lies on a grid that has a line every so many cells.
fn grid_line(cell: vec2<f32>, every: f32) -> f32 {
    let within = fract(cell / every);
    let to_line = min(within, 1.0 - within) * every * look.texel_side;
    return look.detail * (1.0 - smoothstep(0.3, 1.0, min(to_line.x, to_line.y)));
}

// The board, its edge, or what lies beyond, without any life.
fn backdrop(pixel: vec2<f32>, place: vec2<f32>) -> vec4<f32> {
    let line = grid_line(place, 1.0);
    let beyond = max(look.board.xy - pixel, pixel - look.board.zw);
    let distance = max(beyond.x, beyond.y);
    if distance <= 0.0 {
        let strong_line = grid_line(place + look.past_strong_line, STRONG_LINE_EVERY);
        let ruled = mix(look.palette[0], look.grid_colour, line);
        return mix(ruled, look.strong_grid_colour, strong_line);
    }
    let along = pixel - look.board.xy;
    let is_gap = look.edge_dash > 0.0 && fract((along.x + along.y) / look.edge_dash) > 0.6;
    if distance <= look.edge_width && !is_gap {
        return look.edge_colour;
    }
    return mix(look.outside_colour, look.edge_colour, line * look.grid_outside);
}

// How much of a pixel a rounded square covers. From far away a tile fills its whole cell.
fn coverage(within: vec2<f32>, size: f32, rounding: f32) -> f32 {
    let radius = size * rounding;
    let corner = abs(within - 0.5) - (size / 2.0 - radius);
    let outside = length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - radius;
    let shaped = clamp(0.5 - outside * look.texel_side, 0.0, 1.0);
    return mix(1.0, shaped, look.detail);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = in.position.xy;
    let place = (pixel - look.first_texel) / look.texel_side;
    let within = fract(place);
    let behind = backdrop(pixel, place);

    let texel = vec2<i32>(floor(place));
    if any(texel < vec2(0)) || any(texel >= vec2<i32>(textureDimensions(inks))) {
        return behind;
    }
    let flagged = textureLoad(inks, texel, 0).r;
    if flagged == 0u {
        return behind;
    }
    let ink = flagged % CHANGED;
    var colour = look.palette[ink];
    var size = TILE_SIZE;
    var rounding = ROUNDING;
    var is_alive = false;
    if ink == 0u {
        size = 0.0;
    } else if ink == look.dot_ink {
        // A cell that is not yet born must not look like a neighbour.
        size = DOT_SIZE;
        rounding = 0.5;
    } else if ink >= look.trail_inks.x && ink <= look.trail_inks.y {
        let freshness = f32(ink - look.trail_inks.x) / f32(look.trail_inks.y - look.trail_inks.x);
        size = mix(OLDEST_TRAIL_SIZE, NEWEST_TRAIL_SIZE, freshness);
    } else {
        is_alive = true;
    }

    // A tile that is only foretold is hollow, where there is room for that to show.
    if ink == look.hollow_ink {
        let hole = look.detail * coverage(within, HOLE_SIZE, rounding);
        colour = mix(colour, behind, HOLE_DEPTH * hole);
    }

    // A newborn tile swells into place, and a dead one shrinks into what it leaves.
    if flagged >= CHANGED {
        let colour_before = select(look.life_colour, behind, is_alive);
        let size_before = select(TILE_SIZE, OLDEST_TRAIL_SIZE, is_alive);
        colour = mix(colour_before, colour, look.fade);
        size = mix(size_before, size, look.fade);
    }
    return mix(behind, colour, coverage(within, size, rounding));
}
