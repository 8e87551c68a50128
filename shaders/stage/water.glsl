// Water from above, and its caustics from below. Needs frame_uniforms.glsl, film.glsl and lighting.glsl.
uniform sampler2D noise;
uniform sampler2D reflection;  // the scene mirrored in the plane y = 0, as the target holds colour

// Bright where two drifting noise fields are equal.
float caustics(vec2 xz) {
#ifdef HIGH_EFFECTS
    float difference = texture(noise, xz / 34.0 + 0.011 * time).r - texture(noise, xz.yx / 27.0 - 0.014 * time).r;
    return 0.6 + 2.0 * exp(-28.0 * abs(difference));
#else
    return 1.0;
#endif
}

// The reflection along a ray that a ripple has tilted by a slope.
vec3 reflected_color(vec3 ray, vec2 slope) {
    // Near the horizon a ripple hides its own far side, so the eye sees only the slopes that face it. That also keeps
    // a reflection from parting from the foot of its reeds.
    float tilt = -min(abs(2.0 * dot(slope, ray.xz)), 0.35 * abs(ray.y));
    vec3 tilted = ray + vec3(2.0 * ray.y * slope, tilt).xzy;
    vec4 clip = view_projection * vec4(tilted, 0.0);
    return textureLod(reflection, 0.5 + 0.5 * clip.xy / clip.w, 0.0).rgb;
}

// As the target holds colour.
vec3 water_color(vec2 xz, vec3 ray, vec3 skylight, vec4 haze) {
    vec2 slope = 0.01 * (texture(noise, xz / vec2(75.0, 44.0) + 0.0035 * time, -1.5).rg - 0.5);
    float grazing = 1.0 - abs(ray.y);
    float squared = grazing * grazing;
    // Schlick's approximation near the horizon. From above, real water reflects 0.02, and would hide a dark flock.
    float fresnel = 0.11 + 0.62 * squared * squared * grazing;
    fresnel += 0.75 * smoothstep(0.08, 0.7, abs(ray.y));
    vec3 depths = vec3(0.016, 0.02, 0.016) * (skylight + sunlight * max(to_light.y, 0.0)) * (1.0 - fresnel);
    depths = mix(depths, haze.rgb, haze.a);
    fresnel *= 1.0 - haze.a;
#ifdef HDR
    slope += 0.024 * (texture(noise, xz.yx / vec2(17.0, 29.0) - 0.009 * time, -3.0).ra - 0.5);
    // Wavelets show only near the eye, since a mipmap averages them away.
    slope += 0.03 * (texture(noise, xz / vec2(7.0, 5.0) + 0.02 * time, -1.0).ar - 0.5);
    // Ripples too small to see smear the reflection up and down, most where a breeze ruffles the water.
    float breeze = smoothstep(0.52, 0.68, texture(noise, xz / vec2(700.0, 260.0) + 0.0006 * time, -3.0).r);
    vec3 reflected = vec3(0.0);
    for (int tap = 0; tap < 10; tap++) {
        float offset = 0.1 * (float(tap) - 4.5 + 255.0 * dither(gl_FragCoord.xy));
        // Sideways too, or a flock's specks would be drawn out into threads.
        vec3 aside = 0.0004 * (float((3 * tap + 1) % 5) - 2.0) * vec3(ray.z, 0.0, -ray.x);
        reflected += 0.1 * reflected_color(ray + aside, slope + (0.006 + 0.008 * breeze) * offset * ray.xz);
    }
    // There the ripples that face the eye mirror a higher, bluer part of the sky.
    reflected = mix(reflected, 0.6 * haze_light, 0.55 * breeze);
    return depths + fresnel * reflected;
#else
    vec3 reflected = undo_shoulder(reflected_color(ray, 2.0 * slope));
    float dimming = fresnel * (MID_TONE * fresnel + FILM_TOE) / (MID_TONE + FILM_TOE);  // of a mid-tone, after the contrast
    return apply_shoulder(1.5 * apply_contrast(depths) + dimming * reflected);
#endif
}
