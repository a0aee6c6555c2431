// Draws a texture of inks as tiles. Lengths are in the window's pixels.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    palette: array<vec4<f32>, 128>,
    board: vec4<f32>,
    grid_colour: vec4<f32>,
    outside_colour: vec4<f32>,
    first_texel: vec2<f32>,
    texel_side: f32,
    is_cell: f32,
    dot_ink: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var inks: texture_2d<u32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = in.position.xy;
    let place = (pixel - look.first_texel) / look.texel_side;
    let texel = vec2<i32>(floor(place));
    let last = vec2<i32>(textureDimensions(inks)) - 1;
    let in_view = all(texel >= vec2(0)) && all(texel <= last);
    let ink = select(0u, textureLoad(inks, clamp(texel, vec2(0), last), 0).r, in_view);

    let on_board = all(pixel >= look.board.xy) && all(pixel < look.board.zw + 1.0);
    if !on_board && ink == 0u {
        return look.outside_colour;
    }
    // Grid lines fade in as the tiles grow large enough to carry them.
    let within = fract(place) * look.texel_side;
    let on_line = min(within.x, within.y) < max(1.0, floor(look.texel_side / 24.0));
    let strength = look.is_cell * smoothstep(4.0, 8.0, look.texel_side);
    // A cell that is not yet born must not look like a neighbour.
    let beside_dot = ink == look.dot_ink && look.texel_side >= 6.0 && distance(fract(place), vec2(0.52)) > 0.22;
    return mix(look.palette[select(ink, 0u, beside_dot)], look.grid_colour, select(0.0, strength, on_line));
}
