// A mesh's base colour texture. Needs film.glsl.
uniform sampler2D base_color;
uniform vec2 mirrored_repeat;  // 1 for each axis with that wrap mode, else 0

// Linear RGBA.
vec4 sample_base_color(vec2 uv) {
    vec2 mirrored_uv = 1.0 - abs(mod(uv, 2.0) - 1.0);
    vec4 texel = texture(base_color, mix(uv, mirrored_uv, mirrored_repeat), -0.5);
    return vec4(to_linear(texel.rgb), texel.a);
}
