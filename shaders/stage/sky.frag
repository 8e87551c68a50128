#version 330
// The sky, with the sun or the moon and stars, a sheet of high cloud, and the baked cumulus.
#include "generated/frame_uniforms.glsl"
#include "generated/panorama_layout.glsl"
#include "stage/baked.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
uniform sampler2D noise;
uniform sampler2D cloud_shape;           // opacity, thickness, distance
uniform sampler2D cloud_light_positive;  // lit from the right, from above, and from beyond
uniform sampler2D cloud_light_negative;  // from the left, from below, and from the eye's side
uniform vec3 cumulus_sunlight;
uniform vec3 cirrus_sunlight;
uniform float cloud_cover;
in vec3 direction;
in vec2 uv;
out vec4 frag_color;

const float DISC_RADIUS = 0.0052;  // radians

// The Henyey-Greenstein phase function, times pi, since `sunlight` is an irradiance over pi.
float phase(float cosine, float asymmetry) {
    float spread = inversesqrt(1.0 + asymmetry * asymmetry - 2.0 * asymmetry * cosine);
    return 0.25 * (1.0 - asymmetry * asymmetry) * spread * spread * spread;
}

// The sun or the moon, and its aureole.
vec3 disc(vec3 ray, float pixel_angle) {
    float angle = distance(ray, to_light);
    float coverage = clamp(0.5 + (DISC_RADIUS - angle) / pixel_angle, 0.0, 1.0);
    return sunlight * (60.0 * coverage + 0.03 * phase(dot(ray, to_light), 0.92));
}

// One star in each cell of a grid, most of them too faint to see.
vec3 stars(vec3 ray, float pixel_angle) {
    vec3 cell = floor(70.0 * ray);
    vec4 random = hash4(uvec4(ivec3(cell), 7));
    vec3 to_star = normalize(cell + 0.2 + 0.6 * random.xyz);
    float pixels_off = length(cross(to_star, ray)) / max(pixel_angle, 0.0007);
    vec3 color = mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.7), random.x) * 0.45 * pow(random.w, 70.0);
    return color * exp(-3.0 * pixels_off * pixels_off) * smoothstep(0.02, 0.3, ray.y);
}

// Streaks of cirrus, and with more than half cover a dappled sheet that closes into overcast.
vec4 high_cloud(vec3 ray, vec3 sky) {
    float height = max(ray.y, 0.0);
    vec2 overhead = mat2(0.9, 0.43, -0.43, 0.9) * ray.xz / (height + sqrt(height * height + 0.004));
    vec4 broad = texture(noise, 0.11 * overhead + 0.31);
    vec4 streaks = texture(noise, vec2(0.07, 0.42) * overhead + 0.09 * broad.ra);
    vec4 dapples = texture(noise, vec2(0.75, 0.9) * overhead + 0.05 * streaks.r);
    float field = 0.47 * broad.r + 0.3 * streaks.r + 0.13 * streaks.g + 0.07 * dapples.r + 0.045 * dapples.g;
    float cirrus = max(field - 0.6 + 0.2 * min(cloud_cover, 0.6), 0.0) * min(4.0 * cloud_cover, 1.0);
    float sheet = max(0.6 * broad.a + 0.3 * dapples.r + 0.1 * dapples.g - 1.52 + 1.4 * cloud_cover, 0.0);
    float optical_depth = 2.2 * cirrus * cirrus / (height + 0.14) + 18.0 * sheet;

    float cosine = dot(ray, to_light);
    vec3 thin = cirrus_sunlight * (0.45 * phase(cosine, 0.58) + 0.19) + 0.75 * haze_light;
    vec3 color = mix(thin, sky * (1.45 - 1.7 * min(sheet, 0.5)), smoothstep(0.0, 0.2, sheet));
    return vec4(color, (1.0 - exp(-optical_depth)) * smoothstep(0.01, 0.11, ray.y));
}

// Six-way lighting: the light maps of the three nearest axes are blended for the sun's direction.
vec4 cumulus(vec3 ray, vec3 sky) {
    vec2 cloud_uv = vec2(uv.x, (uv.y - HORIZON_V) / (1.0 - HORIZON_V));
    vec3 shape = textureLod(cloud_shape, cloud_uv, 0.0).rgb;
    vec3 positive = textureLod(cloud_light_positive, cloud_uv, 0.0).rgb;
    vec3 negative = textureLod(cloud_light_negative, cloud_uv, 0.0).rgb;
    // With less than half cover, the clouds erode from their edges, which stay soft.
    float erosion = 1.0 - 2.2 * cloud_cover;
    float opacity = decode_opacity(shape.r) * smoothstep(erosion - 0.1, erosion + 0.3, shape.g) * min(20.0 * cloud_cover, 1.0);

    vec3 right = normalize(vec3(-ray.z, 0.0, ray.x) + 1e-9);
    vec3 along = to_light * mat3(right, cross(right, ray), ray);
    float lit = dot(along * along, mix(negative, positive, step(0.0, along)));
    // Light that has scattered many times fills the core, and has lost its direction.
    float diffused = 0.02 + 0.11 * sqrt(lit) + 0.24 * lit;
    float forward = (0.03 + 0.6 * lit) * phase(along.z, 0.3) + 0.14 * lit * lit * phase(along.z, 0.66);
    // A far cloud sees a higher sun, which still reddens it once the sun has set here.
    vec3 sunlit = max(cumulus_sunlight, vec3(0.36, 0.11, 0.14) * lit * cirrus_sunlight);
    // A sun on the horizon reaches only a layer's underside and its thin edges, and leaves the rest a silhouette.
    float underside = negative.g * negative.g * max(1.0 - 1.4 * shape.g, 0.15);
    float reached = mix(underside, 0.34 + 0.52 * positive.g, smoothstep(-0.01, 0.06, to_light.y));
    vec3 color = sunlit * reached * (diffused + forward) + haze_light * (0.36 + 0.4 * positive.g);
    vec3 transmittance = exp(-decode_distance(shape.b) * vec3(0.8e-5, 1.0e-5, 1.3e-5));
    return vec4(mix(sky, color, transmittance), opacity);
}

void main() {
    vec3 ray = normalize(direction);
    float pixel_angle = length(fwidth(ray));
    vec3 sky = sky_color(ray);
    vec3 color = sky + disc(ray, pixel_angle);
#ifdef NIGHT
    color += night * stars(ray, pixel_angle);
#endif
    vec4 high = high_cloud(ray, sky);
    vec4 low = cumulus(ray, sky);
    color = mix(mix(color, high.rgb, high.a), low.rgb, low.a);
    frag_color = vec4(to_dithered_target(color, gl_FragCoord.xy), 1.0);
}
