// Two maps of depth as the sun sees it: one of the scenery, and at high quality one of the birds near the camera's
// target. flock3d/graphics/passes/shadow_maps.py draws them.
layout(std140) uniform Shadows {
    mat4 to_scenery_map;  // from the world, to 0 to 1 along each side and in depth
    mat4 to_bird_map;
    vec4 texels;          // the side of one in each map, m; and as a share of the map
};
uniform sampler2DShadow scenery_map;
uniform sampler2DShadow bird_map;

float lit_in(sampler2DShadow map, mat4 to_map, vec3 position, float blur) {
    vec3 place = (to_map * vec4(position, 1.0)).xyz;
    place.z = min(place.z, 1.0);
#ifdef LAVISH
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 way = vec2(tap & 1, tap >> 1) - 0.5;
        lit += 0.25 * textureLod(map, place + vec3(blur * mat2(1.5, 0.7, -0.7, 1.5) * way, 0.0), 0.0);
    }
#else
    float lit = textureLod(map, place, 0.0);
#endif
    vec2 from_middle = abs(place.xy - 0.5);
    return mix(lit, 1.0, smoothstep(0.48, 0.5, max(from_middle.x, from_middle.y)));
}

// A point is looked up a little off its surface, which would otherwise shade itself.
float past_scenery(vec3 position, vec3 off) {
#ifdef SHADED
    return lit_in(scenery_map, to_scenery_map, position + texels.x * off, texels.z);
#else
    return 1.0;
#endif
}

// How much of the sun reaches a surface, from 0 to 1.
float sun_share(vec3 position, vec3 normal) {
    vec3 off = (dot(normal, to_light) < 0.0 ? -2.0 : 2.0) * normal + to_light;
    float share = past_scenery(position, off);
#ifdef LAVISH
    share *= 0.1 + 0.9 * lit_in(bird_map, to_bird_map, position + texels.y * off, texels.w);
#endif
    return share;
}
