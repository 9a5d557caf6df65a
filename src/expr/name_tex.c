/* A name as a mathematician would write it. */
#include "expr/symbols.h"

#include "expr/token.h"

static bool is_greek_word(const char *word, size_t length) {
    static const char GREEK[] =
        " alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
        "upsilon phi chi psi omega varphi vartheta varepsilon ell hbar Gamma Delta Theta Lambda Xi "
        "Sigma Upsilon Phi Psi Omega ";
    for (const char *c = GREEK; c[1]; c = strchr(c + 1, ' '))
        if (!strncmp(c + 1, word, length) && c[1 + length] == ' ') return true;
    return false;
}

static void write_word(const char *word, size_t length, Buffer *out) {
    if (length && is_greek_word(word, length)) {
        buffer_printf(out, "\\%.*s", (int)length, word);
    } else if ((length == letter_length(word) && *word != '_') ||
               strspn(word, "0123456789") >= length) {
        buffer_append(out, word, length);
    } else {
        buffer_add(out, "\\text{");
        for (size_t i = 0; i < length; i++)
            buffer_printf(out, "%s%c", word[i] == '_' ? "\\" : "", word[i]);
        buffer_add(out, "}");
    }
}

/* The letters before any digit, dot or underscore. */
static size_t stem_length(const char *name) {
    size_t length = letter_length(name);
    while (length && name[length] != '_' && letter_length(name + length))
        length += letter_length(name + length);
    return length;
}

void name_write_tex(const char *name, unsigned order, Buffer *out) {
    static const char *const ACCENTS[] = {"", "\\dot{", "\\ddot{", "\\dddot{"};
    /* bob.x is the x of bob. */
    const char *dot = strrchr(name, '.'), *last = dot ? dot + 1 : name;
    size_t stem = stem_length(last);
    const char *index = last + stem + (last[stem] == '_' && last[stem + 1]);
    /* Words joined by underscores stay words, and vx is v with the index x. */
    const bool symbol = stem == letter_length(last) || is_greek_word(last, stem);
    if (stem == 2 && strchr("vafpFL", *last) && strchr("xyz", last[1]) && !last[2])
        stem = 1, index = last + 1;
    else if (!stem || (!symbol && strspn(index, "0123456789") < strlen(index)))
        stem = strlen(last), index = "";
    const bool accented = order && order < COUNT_OF(ACCENTS);
    if (accented) buffer_add(out, ACCENTS[order]);
    write_word(last, stem, out);
    if (accented) buffer_add(out, "}");
    const bool owner = dot && !starts_with(name, "integrator.");
    if (*index || owner) {
        buffer_add(out, "_{");
        if (starts_with(index, "\xE2\x82")) { /* lowered digits */
            for (; starts_with(index, "\xE2\x82") && index[2]; index += 3)
                buffer_printf(out, "%d", index[2] & 0xF);
        }
        if (*index) write_word(index, strlen(index), out);
        if (owner && last[stem]) buffer_add(out, ",");
        if (owner) write_word(name, (size_t)(dot - name), out);
        buffer_add(out, "}");
    }
    if (order && !accented) buffer_printf(out, "^{(%u)}", order);
}
