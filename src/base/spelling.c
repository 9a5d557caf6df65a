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
