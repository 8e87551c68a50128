// The size of a far bird's sprite. Needs frame_uniforms.glsl and bird.glsl.
uniform sampler3D silhouettes;  // see `graphics/silhouettes.py`

const float MAX_FILL = 0.5;  // of its square
const float MAX_SIDE = 6.0;  // pixels; limits a near bird that the triangle budget left without a mesh

// In square wingspans. `view` is in the bird's frame.
float silhouette_area(vec3 view, float gait) {
    view *= view.y < 0.0 ? -1.0 : 1.0;
    vec2 folded = vec2(0.5 + 0.5 * view.z / (abs(view.x) + abs(view.z) + 1e-6), view.y);
    vec3 size = vec3(textureSize(silhouettes, 0));
    return textureLod(silhouettes, (vec3(folded * (size.xy - 1.0), gait) + 0.5) / size, 0.0).r;
}

// In square pixels, at a depth in metres.
float sprite_area(Bird bird, float depth) {
    vec3 to_eye = normalize(eye - bird.position + 1e-7);
    float span = bird.span * focal_length / depth;
    // Away from the middle of the picture, the projection stretches a bird along the radius.
    float stretch = distance(eye, bird.position) / depth;
    return silhouette_area(to_eye * bird.rotation, bird.gait) * span * span * stretch;
}

float sprite_side(float area) {
    return clamp(sqrt(area / MAX_FILL), 1.0, MAX_SIDE);
}
