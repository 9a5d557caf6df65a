/* Text and its maths as plain Unicode. What a fraction bar or a script groups on the page is put in
 * brackets wherever a line of text would otherwise group it differently. */
#include "text/maths/maths.h"
#include "text/text.h"

#include <glib.h>
#include <string.h>

/* What stands around a term. */
typedef struct Neighbours {
    bool tight;         /* in a script, which has no spaces */
    bool before, after; /* something binds to it more tightly than a slash would */
} Neighbours;

static void write_term(const Term *term, Neighbours around, Buffer *out);

static void add_space(Buffer *out) {
    if (out->length && !strchr(" (", out->data[out->length - 1])) buffer_add(out, " ");
}

static void add_character(Buffer *out, uint32_t code) {
    char text[8];
    if (code) buffer_append(out, text, (size_t)g_unichar_to_utf8(code, text));
}

/* The one term that a group holds, however deep, or else the term itself. */
static const Term *core_of(const Term *term) {
    while (term->kind == TERM_GROUP && term->role != ROLE_OPERATOR && !term->sub && !term->sup) {
        const Term *first = term->body;
        if (first && term_is_spacing(first)) first = term_following(first);
        if (!first || term_following(first)) break;
        term = first;
    }
    return term;
}

static bool wants_space(AtomClass before, AtomClass role, const Term *term) {
    if (before == ROLE_OPEN || (before == ROLE_RELATION && role == ROLE_RELATION)) return false;
    return before == ROLE_BINARY || before == ROLE_RELATION || before == ROLE_PUNCTUATION ||
           role == ROLE_BINARY || role == ROLE_RELATION || role == ROLE_OPERATOR ||
           (before == ROLE_OPERATOR && role == ROLE_ORDINARY &&
            core_of(term)->kind != TERM_FRACTION);
}

static bool separates(const Term *term, AtomClass bracket) {
    enum { DIVISION_SIGN = 0xF7 };
    if (term->role == ROLE_BINARY) return term->code != DIVISION_SIGN;
    return term->role == ROLE_RELATION || term->role == ROLE_PUNCTUATION ||
           (term->role == bracket && term->code != '!') ||
           (term->kind == TERM_GROUP && !term->body && !term->sup);
}

static void write_list(const Term *term, Neighbours around, Buffer *out) {
    const Term *last = NULL;
    for (AtomClass before = ROLE_OPEN; term; term = term->next) {
        Neighbours own = around;
        if (!term_is_spacing(term)) {
            const AtomClass role = term_role(term, before);
            const Term *next = term_following(term);
            if (!around.tight && wants_space(before, role, term)) add_space(out);
            if (last) own.before = !separates(last, ROLE_OPEN);
            if (next) own.after = !separates(next, ROLE_CLOSE);
            before = role;
            last = term;
        }
        write_term(term, own, out);
    }
}

static bool is_number(const Term *list) {
    for (; list; list = list->next)
        if (list->kind != TERM_SYMBOL || list->sub || list->sup || list->code > '9' ||
            !strchr("0123456789.", (int)list->code))
            return false;
    return true;
}

/* Whether it reads as one thing without brackets. */
static bool is_single(const Term *term) {
    term = core_of(term);
    if (term->sup) return false;
    if (term->kind == TERM_GROUP) return term->role == ROLE_OPERATOR || is_number(term->body);
    if (term->kind == TERM_ENCLOSED || term->kind == TERM_ADJUSTED) return is_single(term->body);
    return term->kind == TERM_SYMBOL || term->kind == TERM_ACCENT || term->kind == TERM_FENCED ||
           (term->kind == TERM_WORDS && !strchr(term->text, ' '));
}

static void write_bracketed(const Term *term, bool brackets, bool tight, Buffer *out) {
    if (brackets) buffer_add(out, "(");
    write_term(term, (Neighbours){.tight = tight}, out);
    if (brackets) buffer_add(out, ")");
}

static void write_operand(const Term *term, bool tight, Buffer *out) {
    write_bracketed(term, !is_single(term), tight, out);
}

/* In Unicode's small forms if it has them all, and otherwise after ^ or _. */
static void write_script(const Term *script, bool raised, bool followed, Buffer *out) {
    Buffer plain = {0}, small = {0};
    write_term(script, (Neighbours){.tight = true}, &plain);
    const char *at = buffer_text(&plain);
    for (; *at; at += character_length(at)) {
        const char *form = (raised ? raised_form : lowered_form)(at, character_length(at));
        if (!form) break;
        buffer_add(&small, form);
    }
    if (!*at)
        buffer_add(out, buffer_text(&small));
    else
        buffer_printf(out, is_single(script) && !followed ? "%c%s" : "%c(%s)", raised ? '^' : '_',
                      plain.data);
    out->failed |= plain.failed || small.failed;
    buffer_free(&plain);
    buffer_free(&small);
}

static void write_fraction(const Term *term, Neighbours around, Buffer *out) {
    const bool brackets = around.before || around.after;
    if (brackets) buffer_add(out, "(");
    write_operand(term->body, around.tight, out);
    buffer_add(out, term->amount == 0 ? "; " : "/");
    write_operand(term->other, around.tight, out);
    if (brackets) buffer_add(out, ")");
}

static void write_root(const Term *term, Neighbours around, Buffer *out) {
    const bool brackets = term->other && around.before; /* or the index would read as a power */
    if (brackets) buffer_add(out, "(");
    if (term->other) write_script(term->other, true, true, out);
    buffer_add(out, "√");
    write_bracketed(term->body, around.after || !is_single(term->body), around.tight, out);
    if (brackets) buffer_add(out, ")");
}

static void write_table(const MathsTable *table, Buffer *out) {
    const bool equations = table->shape.style == STYLE_DISPLAY && table->shape.leading > 0;
    for (const MathsRow *row = table->rows; row && row->cells; row = row->next) {
        if (row != table->rows) buffer_add(out, "; ");
        size_t column = 0;
        for (const Term *cell = row->cells; cell; cell = cell->next, column++) {
            if (column && !(equations && column % 2)) buffer_add(out, ", ");
            write_term(cell, (Neighbours){0}, out);
        }
    }
}

static void write_marked(const Term *body, uint32_t mark, bool tight, Buffer *out) {
    write_operand(body, tight, out);
    if (g_unichar_ismark(mark)) add_character(out, mark);
}

static void write_enclosed(const Term *term, Neighbours around, Buffer *out) {
    enum { OVERLINE = 0x305, UNDERLINE = 0x332, SOLIDUS = 0x338 };
    if (term->variant == ENCLOSE_PHASOR) buffer_add(out, "∠");
    if (term->variant >= ENCLOSE_STRIKE)
        write_marked(term->body, SOLIDUS, around.tight, out);
    else if (term->variant <= ENCLOSE_UNDERLINE)
        write_marked(term->body, term->variant == ENCLOSE_OVERLINE ? OVERLINE : UNDERLINE,
                     around.tight, out);
    else
        write_term(term->body, around, out);
}

/* Script, fraktur and blackboard letters mean something else than plain ones. */
static uint32_t plain_character(const Term *term) {
    const Alphabet alphabet = term->letters.alphabet;
    if (alphabet < ALPHABET_SCRIPT || alphabet > ALPHABET_BLACKBOARD || term->code > 'z')
        return term->code;
    return styled_character(term->code, (Letters){alphabet, false});
}

static void write_nucleus(const Term *term, Neighbours around, Buffer *out) {
    switch (term->kind) {
    case TERM_SPACE:
        if (term->amount > 0) add_space(out);
        break;
    case TERM_WORDS: buffer_add(out, term->text); break;
    case TERM_GROUP: write_list(term->body, around, out); break;
    case TERM_FENCED:
        for (const Term *part = term->body; part; part = part->next)
            write_term(part, (Neighbours){.tight = around.tight}, out);
        break;
    case TERM_ACCENT: write_marked(term->body, term->code, around.tight, out); break;
    case TERM_FRACTION: write_fraction(term, around, out); break;
    case TERM_ROOT: write_root(term, around, out); break;
    case TERM_ENCLOSED: write_enclosed(term, around, out); break;
    case TERM_ADJUSTED:
        if (!(term->variant & ADJUST_HIDDEN)) write_term(term->body, around, out);
        break;
    case TERM_CHOICE: write_term(term->body->next, around, out); break;
    case TERM_TABLE: write_table(term->table, out); break;
    case TERM_ARROW:
        add_character(out, term->code);
        if (term->other) write_script(term->other, false, false, out);
        write_script(term->body, true, false, out);
        break;
    default: add_character(out, plain_character(term));
    }
}

static void write_term(const Term *term, Neighbours around, Buffer *out) {
    Neighbours inner = around;
    inner.after |= term->sub || term->sup;
    const bool twice_raised =
        term->sup && term->kind == TERM_GROUP && term->body && core_of(term->body)->sup;
    if (twice_raised) buffer_add(out, "(");
    write_nucleus(term, inner, out);
    if (twice_raised) buffer_add(out, ")");
    const bool followed = around.after && term->role != ROLE_OPERATOR;
    if (term->sub) write_script(term->sub, false, followed && !term->sup, out);
    if (term->sup) write_script(term->sup, true, followed, out);
}

static void write_words(const char *text, size_t from, size_t to, Buffer *out) {
    const size_t joiner = strlen(WORD_JOINER);
    while (from < to) {
        if (strncmp(text + from, WORD_JOINER, joiner) == 0)
            from += joiner;
        else
            buffer_append(out, text + from++, 1);
    }
}

void text_to_plain_with(const TextSetup *setup, const char *text, Buffer *out) {
    Arena arena = {0};
    Diag diag = {0};
    for (size_t at = 0; text[at];) {
        const MarkupSpan span = span_at(text, at);
        const Term *maths = NULL;
        if (span.kind == SPAN_WORDS)
            write_words(text, span.from, span.to, out);
        else if ((maths = maths_parse(&arena, (Text){.text = text}, span, setup, &diag)))
            write_term(maths, (Neighbours){0}, out);
        else
            write_words(text, at, span.next, out);
        at = span.next;
    }
    out->failed |= diag.out_of_memory;
    diag_free(&diag);
    arena_free(&arena);
}

void text_to_plain(const char *text, Buffer *out) {
    text_to_plain_with(&(TextSetup){0}, text, out);
}
