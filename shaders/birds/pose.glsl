// Posing and placing one bird, from the frames that flock3d/creatures/ bakes.
uniform sampler2D poses;  // vertex by vertex and frame by frame: a position, and a normal in 24 bits
uniform int frames;       // of each vertex
uniform vec4 clips[6];    // by gait: the first frame, how many, turns a wingbeat, and the turns that the clock adds

void add_frame(float frame, float weight, inout vec3 position, inout vec3 normal) {
    int texel = gl_VertexID * frames + int(frame);
    vec4 stored = texelFetch(poses, ivec2(texel & 4095, texel >> 12), 0);
    position += weight * stored.xyz;
    normal += weight * (vec3((ivec3(stored.w) >> ivec3(0, 8, 16)) & 255) - 127.5);
}

void add_clip(vec4 clip, Bird bird, float weight, inout vec3 position, inout vec3 normal) {
    float place = clip.y * fract(bird.beats * clip.z + clip.w + bird.trait * max(1.0 - clip.z, 0.0));
    float frame = min(floor(place), clip.y - 1.0), share = place - frame;
    add_frame(clip.x + frame, weight * (1.0 - share), position, normal);
    add_frame(clip.x + (frame + 1.0 < clip.y ? frame + 1.0 : 0.0), weight * share, position, normal);
}

// In the model the beak points along +z, the left wing along +x, and the span is 1.
void pose(Bird bird, out vec3 position, out vec3 normal) {
    position = normal = vec3(0.0);
    float gait = min(floor(bird.gait), 4.0), share = smoothstep(0.0, 1.0, bird.gait - gait);
    add_clip(clips[int(gait)], bird, 1.0 - share, position, normal);
    add_clip(clips[int(gait) + 1], bird, share, position, normal);
}

vec3 placed(Bird bird, vec3 position) {
    return bird.position + bird.span * (bird.turn * position);
}
