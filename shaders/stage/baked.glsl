// Decoding what a baked panorama stores. Needs panorama_layout.glsl.

// The dead zones hide the ringing that JPEG leaves around an edge.
float decode_opacity(float stored) {
    return clamp(1.1 * stored - 0.05, 0.0, 1.0);
}

// Metres.
float decode_distance(float stored) {
    return MIN_DISTANCE * exp2(stored * log2(MAX_DISTANCE / MIN_DISTANCE));
}
