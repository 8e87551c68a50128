// The haze over the live ground. Needs frame_uniforms.glsl and lighting.glsl.
uniform float shore_distance;  // m; the marsh has no more haze than its far shore, or a bright line would part them

vec4 ground_haze(vec3 position, float mist) {
    return haze_at(position, mist * min(shore_distance / distance(position, eye), 1.0));
}
