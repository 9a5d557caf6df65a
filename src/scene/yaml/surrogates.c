#include "scene/yaml/surrogates.h"

#include "base/format.h"

#include <stdlib.h>
#include <string.h>

enum { ESCAPE_LENGTH = 6, PAIR_LENGTH = 12 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

/* The number in an escape such as \ud83d, or 0. */
static uint32_t code_unit(const char *at) {
    char digits[5] = "";
    if (strncmp(at, "\\u", 2) != 0) return 0;
    for (size_t i = 0; i < 4 && at[2 + i]; i++) digits[i] = at[2 + i];
    return strspn(digits, hex_digits) == 4 ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

static const char *next_pair(const char *at) {
    for (; (at = strchr(at, '\\')) && at[1]; at += 2)
        if (code_unit(at) >> 10 == 0x36 && code_unit(at + ESCAPE_LENGTH) >> 10 == 0x37) return at;
    return NULL;
}

static void rewrite_pair(const char *pair, char out[PAIR_LENGTH + 1]) {
    const uint32_t code =
        0x10000 + ((code_unit(pair) & 0x3FF) << 10 | (code_unit(pair + ESCAPE_LENGTH) & 0x3FF));
    format_text(out, PAIR_LENGTH + 1, "\\U%08X\\a", code);
}

const char *surrogates_join(Builder *builder, const char *text) {
    const char *pair = next_pair(text);
    if (!pair) return text;
    char *copy = builder_string(builder, text, strlen(text));
    for (; copy && pair; pair = next_pair(pair + PAIR_LENGTH)) {
        char joined[PAIR_LENGTH + 1];
        rewrite_pair(pair, joined);
        memcpy(copy + (pair - text), joined, PAIR_LENGTH);
    }
    return copy;
}

void surrogates_restore(char *value, bool double_quoted, const char *original) {
    if (double_quoted) {
        char *to = value;
        for (const char *from = value; *from; from++)
            if (*from != '\a' || to - value < 4 || (unsigned char)to[-4] < 0xF0) *to++ = *from;
        *to = '\0';
        return;
    }
    for (const char *pair = original; strstr(value, "\\U") && (pair = next_pair(pair));
         pair += PAIR_LENGTH) {
        char joined[PAIR_LENGTH + 1];
        rewrite_pair(pair, joined);
        value = strstr(value, joined);
        if (!value) return;
        memcpy(value, pair, PAIR_LENGTH);
    }
}
