// Bark close up. Needs the sampler `noise`.
uniform sampler2D bark;  // the heights of old and of young bark, and where lichen grows first

const float GIRTHS_PER_REPEAT = 4.775;  // BARK_REPEAT / 2 pi, from flock3d/geometry/scenery.py
const float BARK_TEXEL = 1.0 / 1024.0;

// A factor on its colour. It tilts the normal, and darkens the sky's light in the furrows.
vec3 shade_bark(vec3 position, vec2 uv, inout vec3 normal, out float occlusion) {
    vec2 in_map = uv * vec2(1.0, GIRTHS_PER_REPEAT);
    vec2 right = dFdx(in_map);
    vec2 up = dFdy(in_map);
    // The directions round the limb and along it, from the screen's derivatives.
    float area = right.x * up.y - right.y * up.x;
    vec3 around = (dFdx(position) * up.y - dFdy(position) * right.y) / (area + 1e-20);
    vec3 along = (dFdy(position) * right.x - dFdx(position) * up.x) / (area + 1e-20);
    float age = smoothstep(0.22, 0.8, length(around));  // by its girth

    float stride = max(1.5 * BARK_TEXEL, 0.5 * max(length(right), length(up)));
    vec3 texel = texture(bark, in_map, -1.0).rgb;
    vec2 ages = vec2(age, 1.0 - age);
    float height = dot(texel.rg, ages);
    vec2 slope = vec2(
        dot(texture(bark, in_map + vec2(stride, 0.0), -1.0).rg, ages) - height,
        dot(texture(bark, in_map + vec2(0.0, stride), -1.0).rg, ages) - height
    ) * 0.021 / stride;
    vec3 patches = texture(noise, uv * vec2(1.0, 2.1)).rgb;
    float dampness = texture(noise, uv.yx * vec2(2.1, 1.0)).r;
    float upwardness = normal.y;
    normal = normalize(normal - slope.x * normalize(around + 1e-9) - slope.y * normalize(along + 1e-9));
    occlusion = 0.3 + 1.2 * height;

    vec3 tint = mix(vec3(0.16, 0.15, 0.15), vec3(1.3, 1.38, 1.55), height * (0.45 + 0.8 * height));
    tint *= 0.25 + 1.5 * patches.g;
    // Algae green the wetter top of a limb, and lichens keep to its ridges.
    tint *= mix(vec3(1.0), vec3(0.72, 0.9, 0.6), smoothstep(0.45, 0.7, dampness + 0.1 * upwardness));
    float crust = texel.b + 1.5 * (patches.r - 0.5) + 0.1 * upwardness + 0.45 * (height - 0.5) - 0.12 * age;
    vec3 lichen = vec3(1.3, 1.6, 1.75) * (0.15 + 1.5 * height) * (1.25 - 0.9 * smoothstep(0.6, 0.9, crust) * patches.b);
    return mix(tint, lichen, 0.75 * smoothstep(0.6, 0.69, crust));
}
