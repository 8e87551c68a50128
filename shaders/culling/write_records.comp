#version 430
#include "common/lighting.glsl"
#include "culling/common.glsl"
// Writes the records that `pack` of flock3d/graphics/instances.py does.
uniform int old_places;  // the first word of the roster's places, or -1 if the older has the same order
uniform vec3 period;
uniform float beats_counted;

const int WORDS = 17;
const float MOST_COUNTED = 8.0;

// As `gaits` of flock3d/scene/creatures/creature.py.
float gait_of(float effort, float settling, vec3 heading) {
    float stroke = smoothstep(0.2, 0.8, effort), gait = 1.0 + stroke - (1.0 - stroke) * smoothstep(0.3, 0.8, -heading.y);
    return mix(gait, 3.0, min(settling, 1.0)) + max(settling - 1.0, 0.0);
}

ivec2 shorts(vec3 vector, float number) {
    return ivec2(packSnorm2x16(vector.xy), packSnorm2x16(vec2(vector.z, number)));
}

void main() {
    int at = int(gl_GlobalInvocationID.x), row = first + at;
    if (at >= count) return;
    int rank = table[ranks + row], old = old_places < 0 ? row : roster[old_places + rank];
    ivec4 own = traits[rank];
    vec3 position = VECTOR(table, positions, row), move = position - VECTOR(older, positions, old);
    if (period.x > 0.0) move -= period * roundEven(move / period);
    vec3 heading = VECTOR(table, headings, row), old_heading = VECTOR(older, headings, old);
    float phase = NUMBER(table, wing_phases, row), beats = mod(phase - NUMBER(older, wing_phases, old), beats_counted);
    float gait = gait_of(NUMBER(table, efforts, row), NUMBER(table, settlings, row), heading);
    float old_gait = gait_of(NUMBER(older, efforts, old), NUMBER(older, settlings, old), old_heading);
    ivec4 words[4] = {
        ivec4(floatBitsToInt(position), own.x),
        floatBitsToInt(vec4(move, phase)),
        ivec4(shorts(heading, intBitsToFloat(own.y)), shorts(VECTOR(table, ups, row), gait / MOST_COUNTED)),
        ivec4(shorts(old_heading, beats / MOST_COUNTED), shorts(VECTOR(older, ups, old), old_gait / MOST_COUNTED)),
    };

    int level = level_of(at);
    if (level < LEVELS) {
        // In the order of the rows. Blending and ties in depth depend on it, so an atomic counter would not repeat.
        int place = EARLIER(at / BLOCK, level);
        for (int other = at - at % BLOCK; other < at; other++) place += int(level_of(other) == level);
        place += count + (level > 0 ? room[0] : 0) + (level > 1 ? room[1] : 0);
        for (int word = 0; word < WORDS - 1; word++) records[WORDS * place + word] = words[word / 4][word % 4];
        records[WORDS * place + WORDS - 1] = own.w;
        words[0].w = floatBitsToInt(-intBitsToFloat(own.x));
    }
    for (int word = 0; word < WORDS - 1; word++) records[WORDS * at + word] = words[word / 4][word % 4];
    records[WORDS * at + WORDS - 1] = own.w;
}
