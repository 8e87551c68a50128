#version 330
// Ray-marches a layer of cumulus, and lights it from six sides, so that any sun is a blend of those. Lengths are in km.
uniform sampler3D noise;   // red is billowy, and the others are smooth; each has a mean of 0.5
uniform sampler2D rays;    // each texel's direction
uniform float base;        // altitude
uniform float depth;       // of the layer
uniform float cover;       // 0.5 fills about half the layer's base
uniform float tile;        // the width of the noise
uniform float extinction;  // per km, in a cloud's core
uniform float clearing;    // the radius within which the clouds thin out, to keep the sky behind the flock clear
uniform vec2 offset;       // chooses the weather
layout(location = 0) out vec4 shape;     // opacity, optical depth, distance
layout(location = 1) out vec4 positive;  // lit from the right, from above, and from beyond
layout(location = 2) out vec4 negative;  // from the left, from below, and from the eye's side

const float EARTH_RADIUS = 6360.0;
const float MAX_PATH = 30.0;

// The distance along a ray from the ground to an altitude.
float distance_to_altitude(vec3 ray, float altitude) {
    float rise = EARTH_RADIUS * ray.y;
    return sqrt(rise * rise + altitude * (2.0 * EARTH_RADIUS + altitude)) - rise;
}

float altitude_of(vec3 point) {
    return point.y + dot(point.xz, point.xz) / (2.0 * EARTH_RADIUS);
}

vec3 to_noise(vec3 point) {
    float meander = 1.7 * sin(0.23 * point.z) + 0.9 * sin(0.11 * point.x);  // hides the tiling
    return vec3(point.x + offset.x + meander, altitude_of(point), point.z + offset.y) / tile;
}

// Positive where clouds grow.
float weather_at(vec3 point) {
    float systems = textureLod(noise, to_noise(point) * vec3(0.12, 0.0, 0.12), 0.0).g - 0.5;
    return cover - 0.5 + 1.1 * systems - 0.4 * (1.0 - smoothstep(0.0, clearing, length(point.xz)));
}

// Positive inside a cloud, which has a flat base and a domed top.
float coarse_field(vec3 point, float weather) {
    float height = (altitude_of(point) - base) / depth;
    float below = 1.0 - min(8.0 * height, 1.0);
    float profile = 0.28 * height * height + 0.25 * below * below + 2.0 * max(height - 0.85, 0.0);
    return weather + 0.55 * (textureLod(noise, to_noise(point), 0.0).r - 0.5) - profile;
}

float billows(vec3 point) {
    return 0.16 * (textureLod(noise, 4.1 * to_noise(point), 0.0).r - 0.55);
}

float wisps(vec3 point) {
    vec4 fine = textureLod(noise, 13.3 * to_noise(point), 0.0);
    return 0.08 * (fine.r - 0.55) + 0.12 * (fine.b - 0.5);
}

float density_of(float field) {
    return extinction * clamp(10.0 * field, 0.0, 1.0);
}

// Three octaves of scattering stand for the light that diffuses through a cloud (Wrenninge et al. 2013).
float light_from(vec3 direction, vec3 point, float weather) {
    vec3 near = point + 0.05 * direction;
    float optical_depth = 0.1 * density_of(coarse_field(near, weather) + billows(near));
    optical_depth += 0.2 * density_of(coarse_field(point + 0.2 * direction, weather));
    optical_depth += 0.5 * density_of(coarse_field(point + 0.55 * direction, weather));
    return dot(exp(-optical_depth * vec3(1.0, 0.3, 0.09)), vec3(0.42, 0.33, 0.25));
}

void main() {
    vec3 ray = texelFetch(rays, ivec2(gl_FragCoord.xy), 0).xyz;
    vec3 right = normalize(vec3(-ray.z, 0.0, ray.x));
    mat3 axes = mat3(right, cross(right, ray), ray);
    float travelled = distance_to_altitude(ray, base);
    float end = min(distance_to_altitude(ray, base + depth), travelled + MAX_PATH);
    float stride = max(0.022, (end - travelled) / 160.0);
    travelled += stride * fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));

    // The light is taken where a ray is first half absorbed, and at a point on each side of that.
    const vec3 LIGHTING_OPACITIES = vec3(0.02, 0.35, 0.72);
    vec3 lit_distances = vec3(0.0);
    float optical_depth = 0.0;
    while (travelled < end && optical_depth < 40.0) {
        vec3 point = ray * travelled;
        float field = coarse_field(point, weather_at(point));
        bvec3 is_reached = greaterThan(vec3(1.0 - exp(-optical_depth)), LIGHTING_OPACITIES);
        float added = stride * density_of(field + billows(point) + wisps(point));
        if (added > 0.0) lit_distances = mix(vec3(travelled), lit_distances, is_reached);
        optical_depth += added;
        travelled += stride * clamp(-18.0 * field, 1.0, 5.0);
    }

    positive = negative = vec4(0.0);
    for (int index = 0; index < 3; index++) {
        vec3 point = ray * lit_distances[index];
        float weather = weather_at(point);
        for (int axis = 0; axis < 3; axis++) {
            positive[axis] += light_from(axes[axis], point, weather) / 3.0;
            negative[axis] += light_from(-axes[axis], point, weather) / 3.0;
        }
    }
    shape = vec4(1.0 - exp(-optical_depth), optical_depth, lit_distances.y, 0.0);
}
