// How feathers and scales take the light. Needs frame_uniforms.glsl and lighting.glsl.

#ifdef SEA
const float BIRD_HAZE_SCALE = 0.45;  // fish get less than they should, to keep a school legible
#else
const float BIRD_HAZE_SCALE = 1.0;
#endif

vec4 bird_haze(vec3 position) {
    return haze_at(position) * vec4(1.0, 1.0, 1.0, BIRD_HAZE_SCALE);
}

// The light that does not come straight from the sun.
vec3 creature_ambient_light(vec3 normal, vec3 to_eye) {
#ifdef SEA
    // Scales are mirrors, so a fish flashes when it turns its flank to the bright surface.
    vec3 reflected = reflect(-to_eye, normal);
    float flash = pow(max(dot(reflected, to_light), 0.0), 12.0);
    return 0.3 * ambient_light(normal) + 0.9 * sky_color(reflected) + 9.0 * sunlight.ggg * flash;
#else
    return ambient_light(normal);
#endif
}

// Against the sun, the loose barbs on a bird's outline scatter it toward the eye, whatever their colour.
float rim_light(vec3 normal, vec3 to_eye) {
    float grazing = 1.0 - abs(dot(normal, to_eye));
    float is_sunward = smoothstep(-0.35, 0.25, dot(normal, to_light));
    return 0.13 * grazing * grazing * grazing * is_sunward * forward_scattering(-to_eye);
}

// Dark feathers show their form by a broad sheen, which takes their hue. It is too faint to see on pale ones.
vec3 sheen_color(vec3 albedo) {
    float luminance = dot(albedo, vec3(0.3, 0.5, 0.2));
    return mix(albedo, vec3(luminance), 0.25) / (luminance + 0.03);
}

float sun_sheen(vec3 normal, vec3 to_eye) {
    float cosine = max(dot(normal, normalize(to_eye + to_light + 1e-6)), 0.0);
    float broad = pow(cosine, 10.0);
    return broad * (0.03 + 0.13 * broad * broad * broad) * smoothstep(0.0, 0.4, dot(normal, to_light));
}

// The reflection is blurred, and the ground's is dark.
vec3 sky_sheen(vec3 normal, vec3 to_eye) {
    vec3 reflected = reflect(-to_eye, normal);
    float grazing = 1.0 - abs(dot(normal, to_eye));
    return (0.1 + 0.3 * grazing * grazing) * smoothstep(-0.4, 0.6, reflected.y) * ambient_light(reflected);
}

// The mean light on what the eye sees of a bird. `rotation` has its left, up and heading.
vec3 far_bird_light(mat3 rotation, vec3 to_eye) {
    // Most of a bird is its wings, and most of a fish its flank.
#ifdef SEA
    vec3 broadside = rotation[0];
#else
    vec3 broadside = rotation[1];
#endif
    vec3 normal = normalize(to_eye + 3.0 * dot(broadside, to_eye) * broadside);
    return 0.8 * direct_light(normal, 0.2) + creature_ambient_light(normal, to_eye);
}
