#include "base/spelling.h"

#include <string.h>

enum { LONGEST = 40 };

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool same_word(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++) b++;
    return !*a && !*b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t m, const char *b, size_t n) {
    size_t d[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            if (!i || !j) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = min_size(min_size(d[i - 1][j], d[i][j - 1]) + 1,
                               d[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1]))
                d[i][j] = min_size(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[m][n];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    const size_t m = strlen(suggestion->word), n = strlen(name);
    if (m > LONGEST || n > LONGEST) return;
    const size_t distance = edit_distance(suggestion->word, m, name, n);
    if (distance > (max_size(m, n) + 1) / 3) return;
    if (suggestion->best && distance >= suggestion->distance) return;
    suggestion->best = name;
    suggestion->distance = distance;
}

/* Whether they agree, but for letter case, in the characters that `counts` picks. */
static bool agree_in(const char *a, const char *b, bool (*counts)(char)) {
    for (;; a++, b++) {
        while (*a && !counts(*a)) a++;
        while (*b && !counts(*b)) b++;
        if (lower(*a) != lower(*b)) return false;
        if (!*a) return true;
    }
}

static bool is_numeral(char c) { return c >= '0' && c <= '9'; }
static bool is_not_joiner(char c) { return c != '_' && c != '.'; }

/* The last part of a dotted name, without its digits: the vx of bob.vx2. */
static size_t last_stem(const char **name) {
    const char *dot = strrchr(*name, '.');
    if (dot) *name = dot + 1;
    return strcspn(*name, "0123456789");
}

void suggestion_offer_name(Suggestion *suggestion, const char *name) {
    const char *a = suggestion->word, *b = name;
    const size_t m = last_stem(&a), n = last_stem(&b);
    if (m > LONGEST || n > LONGEST) return;
    /* One letter tells x from y and dtheta from theta, so it must not be the first that differs. */
    const size_t slips = edit_distance(a, m, b, n);
    const bool swapped =
        m == n && m >= 3 && lower(a[0]) == lower(b[1]) && lower(a[1]) == lower(b[0]);
    const bool slip = min_size(m, n) >= 3 && (lower(*a) == lower(*b) || swapped) &&
                      slips <= (max_size(m, n) >= 8 ? 2U : 1U);
    const bool same_stem = !slips && a != suggestion->word && (a - suggestion->word) > 3;
    if (agree_in(suggestion->word, name, is_not_joiner) ||
        ((slip || same_stem) && agree_in(suggestion->word, name, is_numeral)))
        suggestion_offer(suggestion, name);
}
