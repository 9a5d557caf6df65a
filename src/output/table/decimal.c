/* Every number strictly between the midpoints to a double's two neighbours reads back as that
 * double. Scaled to 17 digits, those midpoints fit exactly in 128 bits for the magnitudes that
 * signals have, and digits are then dropped while a whole number remains between them. */
#include "output/table/decimal.h"

#include <math.h>
#include <string.h>

#ifdef __SIZEOF_INT128__

typedef unsigned __int128 Wide;

/* digits * 10^exponent */
typedef struct Decimal {
    uint64_t digits;
    int exponent;
} Decimal;

static const double LEAST = 1e-14, MOST = 1e15, LOG10_OF_2 = 0.30102999566398120;

static Decimal shortest(double magnitude) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const uint64_t top = UINT64_C(1) << 52, mantissa = (bits & (top - 1)) | top;
    const int binary = (int)(bits >> 52) - 1023;
    const int power = 16 - (int)floor(binary * LOG10_OF_2);
    Wide fives = 1;
    for (int i = 0; i < power; i++) fives *= 5;

    /* In quarters of the last place: below a power of two, the neighbour is half as far. */
    const int shift = 54 - binary - power;
    const Wide middle = fives * (4 * mantissa);
    uint64_t low = (uint64_t)((middle - (mantissa == top ? fives : 2 * fives)) >> shift) + 1;
    uint64_t high = (uint64_t)((middle + 2 * fives - 1) >> shift);
    uint64_t unit = 1;
    int exponent = -power;
    for (; (low + 9) / 10 <= high / 10; exponent++) {
        low = (low + 9) / 10;
        high /= 10;
        unit *= 10;
    }
    const uint64_t nearest = ((uint64_t)(middle >> (shift - 1)) + unit) / (2 * unit);
    return (Decimal){nearest < low ? low : nearest > high ? high : nearest, exponent};
}

static char *put(char *out, const char *text, int length) {
    memcpy(out, text, (size_t)length);
    return out + length;
}

static char *lay_out(char *out, Decimal decimal) {
    static const char zeros[] = "0000000000000000";
    char text[20], *digits = text + sizeof text;
    for (uint64_t rest = decimal.digits; rest; rest /= 10) *--digits = (char)('0' + rest % 10);
    const int count = (int)(text + sizeof text - digits), whole = count + decimal.exponent;
    if (whole >= count) return put(put(out, digits, count), zeros, whole - count);
    if (whole > 0) return put(put(put(out, digits, whole), ".", 1), digits + whole, count - whole);
    if (whole > -4) return put(put(put(out, "0.", 2), zeros, -whole), digits, count);
    out = put(out, digits, 1);
    if (count > 1) out = put(put(out, ".", 1), digits + 1, count - 1);
    const char exponent[] = {'e', '-', (char)('0' + (1 - whole) / 10),
                             (char)('0' + (1 - whole) % 10)};
    return put(out, exponent, sizeof exponent);
}

#endif

size_t decimal_write(char out[EXACT_SIZE], double value) {
#ifdef __SIZEOF_INT128__
    const double magnitude = fabs(value);
    if (magnitude == 0 || (magnitude >= LEAST && magnitude < MOST)) {
        char *end = signbit(value) ? put(out, "-", 1) : out;
        end = magnitude == 0 ? put(end, "0", 1) : lay_out(end, shortest(magnitude));
        *end = '\0';
        return (size_t)(end - out);
    }
#endif
    return strlen(format_exact(out, value));
}
