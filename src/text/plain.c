/* Text and its maths as plain Unicode. */
#include "text/maths/maths.h"
#include "text/text.h"

#include <string.h>

static void write_term(const Term *term, bool tight, Buffer *out);

static void add_space(Buffer *out) {
    if (out->length && out->data[out->length - 1] != ' ') buffer_add(out, " ");
}

static bool wants_space(AtomClass before, AtomClass role) {
    if (before == ROLE_OPEN || (before == ROLE_RELATION && role == ROLE_RELATION)) return false;
    return before == ROLE_BINARY || before == ROLE_RELATION || before == ROLE_PUNCTUATION ||
           role == ROLE_BINARY || role == ROLE_RELATION || role == ROLE_OPERATOR ||
           (before == ROLE_OPERATOR && role == ROLE_ORDINARY);
}

static void write_list(const Term *term, bool tight, Buffer *out) {
    for (AtomClass before = ROLE_OPEN; term; term = term->next) {
        if (term->kind != TERM_SPACE && term->kind != TERM_STYLE) {
            const AtomClass role = term_role(term, before);
            if (!tight && wants_space(before, role)) add_space(out);
            before = role;
        }
        write_term(term, tight, out);
    }
}

static bool is_single(const Term *term) {
    if (term->sup) return false;
    if (term->kind != TERM_GROUP) return term->kind != TERM_FRACTION;
    return term->body && !term->body->next && is_single(term->body);
}

static void write_operand(const Term *term, Buffer *out) {
    if (!is_single(term)) buffer_add(out, "(");
    write_term(term, false, out);
    if (!is_single(term)) buffer_add(out, ")");
}

/* In Unicode's small forms if it has them all, and otherwise after ^ or _. */
static void write_script(const Term *script, bool raised, Buffer *out) {
    Buffer plain = {0}, small = {0};
    write_term(script, true, &plain);
    const char *at = buffer_text(&plain);
    for (; *at; at += character_length(at)) {
        const char *form = (raised ? raised_form : lowered_form)(at, character_length(at));
        if (!form) break;
        buffer_add(&small, form);
    }
    if (!*at)
        buffer_add(out, buffer_text(&small));
    else
        buffer_printf(out, is_single(script) ? "%c%s" : "%c(%s)", raised ? '^' : '_', plain.data);
    out->failed |= plain.failed || small.failed;
    buffer_free(&plain);
    buffer_free(&small);
}

static void write_fraction(const Term *term, Buffer *out) {
    const Term *next = term->next;
    const bool factor = next && (next->role == ROLE_ORDINARY || next->role == ROLE_OPEN ||
                                 next->role == ROLE_OPERATOR || next->role == ROLE_INNER);
    if (factor) buffer_add(out, "(");
    write_operand(term->body, out);
    buffer_add(out, "/");
    write_operand(term->other, out);
    if (factor) buffer_add(out, ")");
}

static void write_nucleus(const Term *term, bool tight, Buffer *out) {
    switch (term->kind) {
    case TERM_SPACE:
        if (term->amount > 0) add_space(out);
        break;
    case TERM_GROUP:
    case TERM_FONT: write_list(term->body, tight, out); break;
    case TERM_ACCENT:
        write_operand(term->body, out);
        buffer_add(out, term->text);
        break;
    case TERM_FRACTION: write_fraction(term, out); break;
    case TERM_ROOT:
        if (term->other) write_script(term->other, true, out);
        buffer_add(out, "√");
        write_operand(term->body, out);
        break;
    case TERM_FENCED:
        buffer_add(out, term->text);
        write_term(term->body, tight, out);
        buffer_add(out, term->closer);
        break;
    default: buffer_add(out, term->text);
    }
}

static void write_term(const Term *term, bool tight, Buffer *out) {
    write_nucleus(term, tight, out);
    if (term->sub) write_script(term->sub, false, out);
    for (size_t i = 0; i < term->primes; i++) buffer_add(out, "′");
    if (term->sup) write_script(term->sup, true, out);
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

void text_to_plain(const char *text, Buffer *out) {
    Arena arena = {0};
    Diag diag = {0};
    for (size_t at = 0; text[at];) {
        const MarkupSpan span = span_at(text, at);
        const Term *maths = NULL;
        if (span.kind == SPAN_WORDS)
            write_words(text, span.from, span.to, out);
        else if ((maths = maths_parse(&arena, (Text){.text = text}, span, &diag)))
            write_term(maths, false, out);
        else
            write_words(text, at, span.next, out);
        at = span.next;
    }
    out->failed |= diag.out_of_memory;
    diag_free(&diag);
    arena_free(&arena);
}
