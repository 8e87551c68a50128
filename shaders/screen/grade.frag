#version 330
// From the HDR image to the display: bloom, a vignette and the filmic curve. The result is premultiplied.
// With PLATE it is laid over footage, which is already graded and so gets none of this.
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
uniform sampler2D source;
uniform sampler2D bloom;
uniform float bloom_share;
uniform float bloom_scale;  // makes the pyramid's sum a mean
uniform float vignette;     // the light that the corners lose
uniform sampler2D plate;
uniform vec2 plate_scale;
in vec2 uv;
out vec4 frag_color;

void main() {
    vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 radiance = mix(texel.rgb / max(texel.a, 1e-4), bloom_scale * textureLod(bloom, uv, 0.0).rgb, bloom_share);
    vec2 off_center = (2.0 * uv - 1.0) * normalize(viewport);
    radiance *= 1.0 - vignette * dot(off_center, off_center);
    vec3 graded = film(radiance) + dither(gl_FragCoord.xy);
#ifdef PLATE
    vec2 in_plate = (uv - 0.5) * plate_scale * vec2(1.0, -1.0);
    vec3 footage = texture(plate, in_plate + 0.5).rgb * step(max(abs(in_plate.x), abs(in_plate.y)), 0.5);
    frag_color = vec4(sqrt(mix(to_linear(footage), to_linear(graded), texel.a)), 1.0);
#else
    frag_color = texel.a * vec4(graded, 1.0);
#endif
}
