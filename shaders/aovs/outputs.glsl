// What a vertex shader gives `surface.frag`. Needs frame_uniforms.glsl and transform.glsl.
uniform mat4 later_view_projection;
uniform vec3 later_eye;
uniform vec2 sample_offset;  // from the pixel's centre, pixels
out vec4 clip;
out vec4 later_clip;
out vec2 uv;
out float opacity;
flat out float id;

// Takes where the vertex is in the world, and where it will be at the later moment.
void emit_vertex(vec3 position, vec3 later_position) {
    clip = to_clip(position);
    later_clip = later_view_projection * vec4(later_position - later_eye, 1.0);
    gl_Position = vec4(clip.xy - 2.0 * sample_offset / viewport * clip.w, clip.zw);
}
