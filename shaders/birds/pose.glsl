// Animates a bird from a vertex animation texture. Needs bird.glsl.
uniform sampler2D poses;  // for each vertex, for each frame: a position, and a normal packed into 24 bits
uniform int frame_count;  // of all clips together
uniform vec4 clips[6];    // by gait: first frame, frame count, cycles per wingbeat, cycles added by the clock

void add_frame(float frame, float weight, inout vec3 position, inout vec3 normal) {
    int index = gl_VertexID * frame_count + int(frame);
    vec4 texel = texelFetch(poses, ivec2(index & ((1 << POSE_WIDTH_BITS) - 1), index >> POSE_WIDTH_BITS), 0);
    position += weight * texel.xyz;
    normal += weight * (vec3((ivec3(texel.w) >> ivec3(0, 8, 16)) & 255) - 127.5);
}

void add_clip(vec4 clip, Bird bird, float weight, inout vec3 position, inout vec3 normal) {
    float playhead = clip.y * fract(bird.wing_phase * clip.z + clip.w + bird.clip_trait * max(1.0 - clip.z, 0.0));
    float frame = min(floor(playhead), clip.y - 1.0);
    float next_frame = frame + 1.0 < clip.y ? frame + 1.0 : 0.0;
    float blend = playhead - frame;
    add_frame(clip.x + frame, weight * (1.0 - blend), position, normal);
    add_frame(clip.x + next_frame, weight * blend, position, normal);
}

// A bird blends the clip of this gait with that of the next.
int lower_gait(Bird bird) {
    return int(min(floor(bird.gait), 4.0));
}

void blend_clips(vec4 lower, vec4 upper, Bird bird, out vec3 position, out vec3 normal) {
    position = vec3(0.0);
    normal = vec3(0.0);
    float blend = smoothstep(0.0, 1.0, bird.gait - float(lower_gait(bird)));
    add_clip(lower, bird, 1.0 - blend, position, normal);
    add_clip(upper, bird, blend, position, normal);
}

// This vertex in model space, where the beak points along +z, the left wing along +x, and the span is 1.
void pose_vertex(Bird bird, out vec3 position, out vec3 normal) {
    int gait = lower_gait(bird);
    blend_clips(clips[gait], clips[gait + 1], bird, position, normal);
}
