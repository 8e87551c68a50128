#version 330
// Core OpenGL has no wide lines, so each is a strip of two triangles.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
in vec3 in_start;
in vec3 in_end;
in vec4 in_color;
in float in_width;  // pixels, in an image 720 high
out vec4 color;
// Pixels from the line's centre to this point, and to its edge, times w. WebGL has no `noperspective`.
out vec2 scaled_edge;

// Moves an end that is behind the eye up to the near plane.
vec4 clip_to_near_plane(vec4 end, vec4 other) {
    float depth = end.z + end.w;
    float other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(end, other, depth / (depth - other_depth)) : end;
}

void main() {
    vec4 start = clip_to_near_plane(to_clip(in_start), to_clip(in_end));
    vec4 end = clip_to_near_plane(to_clip(in_end), start);
    vec2 along = normalize((end.xy / end.w - start.xy / start.w) * viewport + 1e-6);
    float half_width = 0.5 * max(in_width * viewport.y / 720.0, 1.0) + 0.5;
    vec2 edge = vec2((gl_VertexID & 1) * 2 - 1, 1.0) * half_width;
    color = in_color;
    gl_Position = gl_VertexID < 2 ? start : end;
    gl_Position.xy += vec2(-along.y, along.x) * edge.x * 2.0 / viewport * gl_Position.w;
    scaled_edge = edge * gl_Position.w;
}
