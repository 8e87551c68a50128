const vec3 LUSH = vec3(0.062, 0.125, 0.022);
const vec3 DRY = vec3(0.170, 0.205, 0.045);
const vec3 WOODS = vec3(0.025, 0.060, 0.040);
const float MOST_HAZE = 0.42;  // of the ground at the horizon, where the nearest hills take over

// Low mist lies in the shadow of the land as the sun sets.
vec3 ground_mist(vec3 air) {
    return air * mix(vec3(0.22, 0.24, 0.36), vec3(1.0), smoothstep(0.0, 0.35, to_sun.y));
}

vec3 light_on_ground() {
    return light_on(vec3(0.0, 1.0, 0.0), 0.0);
}
