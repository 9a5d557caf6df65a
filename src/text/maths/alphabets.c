/* Unicode's Mathematical Alphanumeric Symbols: a run of letters for each style. */
#include "text/maths/maths.h"

/* The first character of each run, plain and then bold; 0 where there is no such run. */
typedef struct AlphabetRuns {
    uint32_t latin[2], greek[2], digits[2];
} AlphabetRuns;

static const AlphabetRuns alphabets[] = {
    [ALPHABET_ROMAN] = {{0, 0x1D400}, {0, 0x1D6A8}, {0, 0x1D7CE}},
    [ALPHABET_ITALIC] = {{0x1D434, 0x1D468}, {0x1D6E2, 0x1D71C}, {0, 0x1D7CE}},
    [ALPHABET_SCRIPT] = {{0x1D49C, 0x1D4D0}, {0, 0x1D6A8}, {0, 0x1D7CE}},
    [ALPHABET_FRAKTUR] = {{0x1D504, 0x1D56C}, {0, 0x1D6A8}, {0, 0x1D7CE}},
    [ALPHABET_BLACKBOARD] = {{0x1D538, 0x1D538}, {0, 0x1D6A8}, {0x1D7D8, 0x1D7D8}},
    [ALPHABET_SANS] = {{0x1D5A0, 0x1D5D4}, {0, 0x1D756}, {0x1D7E2, 0x1D7EC}},
    [ALPHABET_SANS_ITALIC] = {{0x1D608, 0x1D63C}, {0x1D6E2, 0x1D790}, {0x1D7E2, 0x1D7EC}},
    [ALPHABET_MONO] = {{0x1D670, 0x1D670}, {0, 0x1D6A8}, {0x1D7F6, 0x1D7F6}},
};

/* Letters that Unicode had before the runs were made, which leave gaps in them. */
static const uint32_t gaps[][2] = {
    {0x1D455, 0x210E}, {0x1D49D, 0x212C}, {0x1D4A0, 0x2130}, {0x1D4A1, 0x2131}, {0x1D4A3, 0x210B},
    {0x1D4A4, 0x2110}, {0x1D4A7, 0x2112}, {0x1D4A8, 0x2133}, {0x1D4AD, 0x211B}, {0x1D4BA, 0x212F},
    {0x1D4BC, 0x210A}, {0x1D4C4, 0x2134}, {0x1D506, 0x212D}, {0x1D50B, 0x210C}, {0x1D50C, 0x2111},
    {0x1D515, 0x211C}, {0x1D51D, 0x2128}, {0x1D53A, 0x2102}, {0x1D53F, 0x210D}, {0x1D545, 0x2115},
    {0x1D547, 0x2119}, {0x1D548, 0x211A}, {0x1D549, 0x211D}, {0x1D551, 0x2124}};

enum {
    NO_PLACE = -1,
    NABLA_PLACE = 25,
    SMALL_GREEK_PLACE = 26,
    DOTLESS_I = 0x131,
    DOTLESS_J = 0x237
};

static int latin_place(uint32_t code) {
    if (code >= 'A' && code <= 'Z') return (int)code - 'A';
    return code >= 'a' && code <= 'z' ? (int)code - 'a' + 26 : NO_PLACE;
}

static int greek_place(uint32_t code) {
    static const uint32_t after_omega[] = {0x2202, 0x3F5, 0x3D1, 0x3F0, 0x3D5, 0x3F1, 0x3D6};
    if (code >= 0x391 && code <= 0x3A9) return (int)code - 0x391;
    if (code >= 0x3B1 && code <= 0x3C9) return (int)code - 0x3B1 + SMALL_GREEK_PLACE;
    for (int i = 0; i < (int)COUNT_OF(after_omega); i++)
        if (code == after_omega[i]) return SMALL_GREEK_PLACE + 25 + i;
    return code == 0x2207 ? NABLA_PLACE : NO_PLACE;
}

/* As in TeX, small Greek letters are italic in every alphabet. Plain roman is the exception, for
 * the sake of units such as μm. */
static Alphabet alphabet_for(uint32_t code, Letters letters) {
    const bool upright = letters.alphabet == ALPHABET_ROMAN && !letters.bold;
    if (greek_place(code) >= SMALL_GREEK_PLACE && !upright) return ALPHABET_ITALIC;
    if (letters.alphabet != ALPHABET_MATHS) return letters.alphabet;
    const bool latin = latin_place(code) != NO_PLACE || code == DOTLESS_I || code == DOTLESS_J;
    return latin ? ALPHABET_ITALIC : ALPHABET_ROMAN;
}

bool character_leans(uint32_t code, Letters letters) {
    const Alphabet alphabet = alphabet_for(code, letters);
    return (alphabet == ALPHABET_ITALIC || alphabet == ALPHABET_SANS_ITALIC) &&
           (latin_place(code) != NO_PLACE || greek_place(code) != NO_PLACE);
}

uint32_t styled_character(uint32_t code, Letters letters) {
    const Alphabet alphabet = alphabet_for(code, letters);
    if (alphabet == ALPHABET_ITALIC && (code == DOTLESS_I || code == DOTLESS_J))
        return code == DOTLESS_I ? 0x1D6A4 : 0x1D6A5;
    const AlphabetRuns *runs = &alphabets[alphabet];
    const uint32_t *run = runs->latin;
    int place = latin_place(code);
    if (place == NO_PLACE) run = runs->greek, place = greek_place(code);
    if (code >= '0' && code <= '9') run = runs->digits, place = (int)code - '0';
    if (place == NO_PLACE || !run[letters.bold]) return code;
    const uint32_t styled = run[letters.bold] + (uint32_t)place;
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i][0] == styled) return gaps[i][1];
    return styled;
}
