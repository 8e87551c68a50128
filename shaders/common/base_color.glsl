// A model's texture.
uniform sampler2D picture;
uniform vec2 mirrored;  // 1 along an axis where every other repeat is flipped

vec4 picture_at(vec2 uv) {
    vec4 texel = texture(picture, mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrored));
    return vec4(from_texture(texel.rgb), texel.a);
}
