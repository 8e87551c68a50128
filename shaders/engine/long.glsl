// Signed 64-bit integers as (low, high) words, in two's complement. OpenGL 4.3 does not guarantee int64_t.
const float TWO_TO_32 = 4294967296.0;

uvec2 long_add(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec2 long_subtract(uvec2 a, uvec2 b) {
    return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x));
}

// Multiplies in 16-bit halves, since Mesa 22 gets umulExtended wrong for some constants.
uvec2 long_multiply(uvec2 a, uvec2 b) {
    uint a_low = a.x & 0xffffu, a_high = a.x >> 16, b_low = b.x & 0xffffu, b_high = b.x >> 16;
    uint first = a_high * b_low + (a_low * b_low >> 16);
    uint second = a_low * b_high + (first & 0xffffu);
    uint carry = a_high * b_high + (first >> 16) + (second >> 16);
    return uvec2(a.x * b.x, carry + a.x * b.y + a.y * b.x);
}

bool long_less(uvec2 a, uvec2 b) {
    return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y);
}

bool long_less_equal(uvec2 a, uvec2 b) {
    return !long_less(b, a);
}

// A shift by 32 or more is undefined, so the bits that cross between the words move in two shifts.
uvec2 long_shift_left(uvec2 a, uvec2 by) {
    uint count = by.x & 31u;
    uint low = a.x << count;
    return by.x < 32u ? uvec2(low, a.y << count | a.x >> 1 >> (31u - count)) : uvec2(0, low);
}

uvec2 long_shift_right(uvec2 a, uvec2 by) {
    uint count = by.x & 31u;
    int high = int(a.y) >> count;
    return by.x < 32u ? uvec2(a.x >> count | a.y << 1 << (31u - count), high) : uvec2(high, high >> 31);
}

uvec2 negated_if(bool is_negative, uvec2 a) {
    return is_negative ? long_subtract(uvec2(0), a) : a;
}

int highest_bit(uvec2 a) {
    return a.y == 0u ? findMSB(a.x) : 32 + findMSB(a.y);
}

// Long division, rounded toward zero. The divisor must be positive.
uvec2 long_quotient(uvec2 a, uvec2 b) {
    bool is_negative = int(a.y) < 0;
    uvec2 rest = negated_if(is_negative, a), quotient = uvec2(0);
    if (rest.y == 0u && b.y == 0u) return negated_if(is_negative, uvec2(rest.x / b.x, 0));
    for (int bit = highest_bit(rest) - highest_bit(b); bit >= 0; bit--) {
        uvec2 multiple = long_shift_left(b, uvec2(bit, 0));
        bool fits = long_less_equal(multiple, rest);
        rest = fits ? long_subtract(rest, multiple) : rest;
        quotient = long_add(long_add(quotient, quotient), uvec2(fits, 0));
    }
    return negated_if(is_negative, quotient);
}

uvec2 to_long(int a) {
    return uvec2(a, a >> 31);
}

uvec2 to_long(float a) {
    float high = floor(abs(a) / TWO_TO_32);
    return negated_if(a < 0.0, uvec2(abs(a) - high * TWO_TO_32, high));
}

int long_to_int(uvec2 a) {
    return int(a.x);
}

float long_to_float(uvec2 a) {
    bool is_negative = int(a.y) < 0;
    vec2 words = vec2(negated_if(is_negative, a));
    float size = words.y * TWO_TO_32 + words.x + ZERO;
    return is_negative ? -size : size;
}
