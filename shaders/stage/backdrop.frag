#version 330
// A user's equirectangular panorama.
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
uniform sampler2D panorama;  // radiance, with its top row first, and -z in its middle
in vec3 direction;
out vec4 frag_color;

void main() {
    vec2 angles = vec2(atan(direction.x, -direction.z), atan(direction.y, length(direction.xz)));
    vec2 uv = 0.5 + angles * vec2(0.5, -1.0) / 3.14159265;
    // From the direction, because the azimuth's own derivative jumps at the seam.
    float texels_per_pixel = length(dFdy(normalize(direction))) * float(textureSize(panorama, 0).y) / 3.14159265;
    vec3 radiance = textureLod(panorama, uv, log2(texels_per_pixel) - 0.3).rgb;
    frag_color = vec4(to_dithered_target(radiance, gl_FragCoord.xy), 1.0);
}
