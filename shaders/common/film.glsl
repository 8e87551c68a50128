// The filmic curve, from linear radiance to display RGB. Needs frame_uniforms.glsl.
// It is a sigmoid with a gamma of 2, and is steepest in the mid-tones, where birds are seen against the sky. It has no
// `pow`, which is slow on a software renderer. `graphics/film.py` has its inverse.

vec3 apply_contrast(vec3 radiance) {
    // Multisampling also shades just outside a triangle, where a colour can extrapolate to below zero.
    radiance = max(radiance, 0.0);
    return radiance * (radiance + FILM_TOE);
}

vec3 apply_shoulder(vec3 contrasted) {
    return sqrt(contrasted / (contrasted + FILM_PIVOT));
}

vec3 undo_shoulder(vec3 display) {
    return FILM_PIVOT * display * display / (1.002 - display * display);
}

vec3 film(vec3 radiance) {
    return apply_shoulder(apply_contrast(radiance));
}

// From -0.5 to 0.5 of an 8-bit step, against banding: interleaved gradient noise (Jimenez 2014).
float dither(vec2 pixel) {
    return (fract(52.98 * fract(dot(pixel, vec2(0.0671, 0.00584)))) - 0.5) / 255.0;
}

vec3 to_linear(vec3 texel) {
    return texel * texel;
}

// What a pass writes. With HDR the target holds radiance, and a last pass grades it. Without, each pass grades its own.
vec3 to_target(vec3 radiance) {
#ifdef HDR
    return max(radiance, 0.0);
#else
    return film(radiance);
#endif
}

// For smooth gradients.
vec3 to_dithered_target(vec3 radiance, vec2 pixel) {
#ifdef HDR
    return radiance;
#else
    return film(radiance) + dither(pixel);
#endif
}

// The factor on the target's colour that lets so much of a mid-tone's light through.
vec3 target_transmittance(vec3 transmittance) {
    return to_target(MID_TONE * transmittance) / to_target(vec3(MID_TONE));
}

// The alpha with which a dark thing blocks that share of a mid-tone's light.
float target_opacity(float opacity) {
    return 1.0 - target_transmittance(vec3(1.0 - opacity)).g;
}
