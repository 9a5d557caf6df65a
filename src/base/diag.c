#include "base/diag.h"

#include "base/memory.h"

#include <string.h>

enum { EXCERPT_BEFORE = 100, EXCERPT_LENGTH = 160 }; /* characters shown of a very long line */

static bool starts_character(char byte) { return ((unsigned char)byte & 0xC0) != 0x80; }

static const char *skip_characters(const char *text, size_t count) {
    for (; count && *text && *text != '\n' && *text != '\r'; count--) {
        text++;
        while (!starts_character(*text)) text++;
    }
    return text;
}

Location text_location(Text text, size_t offset) {
    Location where = text.where;
    for (size_t i = 0; i < offset && text.text[i]; i++)
        where.column += starts_character(text.text[i]);
    return where;
}

/* The source line, and under it a caret. */
static void write_excerpt(Location where, Buffer *out) {
    const char *line = where.source->text;
    for (uint32_t number = 1; number < where.line; number++) {
        line += strcspn(line, "\r\n");
        if (!*line) return;
        line += line[0] == '\r' && line[1] == '\n' ? 2 : 1;
    }
    const size_t before = where.column ? where.column - 1 : 0;
    const size_t hidden = before > EXCERPT_BEFORE ? before - EXCERPT_BEFORE : 0;
    const char *start = skip_characters(line, hidden);
    const char *caret = skip_characters(start, before - hidden);
    buffer_add(out, "    ");
    buffer_append(out, start, (size_t)(skip_characters(start, EXCERPT_LENGTH) - start));
    buffer_add(out, "\n    ");
    for (const char *c = start; c < caret; c++)
        if (starts_character(*c)) buffer_add(out, *c == '\t' ? "\t" : " ");
    buffer_add(out, "^");
}

static void message_free(Message *message) {
    mem_free(message->file);
    mem_free(message->excerpt);
    mem_free(message->cause);
    mem_free(message->fix);
}

static bool same_text(const char *a, const char *b) { return a && b ? !strcmp(a, b) : a == b; }

static bool is_repeat(const Diag *diag, const Message *message) {
    for (size_t i = 0; i < diag->count; i++) {
        const Message *old = &diag->messages[i];
        if (old->line == message->line && old->column == message->column &&
            same_text(old->cause, message->cause) && same_text(old->file, message->file))
            return true;
    }
    return false;
}

/* Takes the message's strings. `whole` is false if one of them could not be allocated. */
static void keep(Diag *diag, Message message, bool whole) {
    diag->accepts_hint = false;
    if (whole && is_repeat(diag, &message)) {
        message_free(&message);
    } else if (whole && diag->count >= DIAG_LIMIT && message.severity != SEVERITY_FAILURE) {
        diag->omitted++;
        message_free(&message);
    } else if (whole && RESERVE(diag->messages, diag->capacity, diag->count + 1)) {
        diag->messages[diag->count++] = message;
        diag->accepts_hint = true;
    } else {
        diag_no_memory(diag);
        message_free(&message);
    }
}

PRINTF_LIKE(4, 0)
static void record(Diag *diag, Severity severity, Location where, const char *format,
                   va_list arguments) {
    diag->errors += severity == SEVERITY_ERROR;
    diag->failures += severity == SEVERITY_FAILURE;
    Buffer cause = {0}, file = {0}, excerpt = {0};
    buffer_vprintf(&cause, format, arguments);
    if (where.source) buffer_add(&file, where.source->name);
    if (where.source && where.source->text && where.line && diag->count < DIAG_LIMIT)
        write_excerpt(where, &excerpt);
    keep(diag,
         (Message){severity, where.line, where.column, file.data, excerpt.data, cause.data, NULL},
         !cause.failed && !file.failed && !excerpt.failed);
}

#define RECORD(severity, where)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    record(diag, severity, where, format, arguments);                                              \
    va_end(arguments)

bool diag_error(Diag *diag, Location where, const char *format, ...) {
    RECORD(SEVERITY_ERROR, where);
    return false;
}

bool diag_failure(Diag *diag, const char *format, ...) {
    RECORD(SEVERITY_FAILURE, NOWHERE);
    return false;
}

void diag_warning(Diag *diag, Location where, const char *format, ...) {
    RECORD(SEVERITY_WARNING, where);
}

void diag_note(Diag *diag, const char *format, ...) { RECORD(SEVERITY_NOTE, NOWHERE); }

bool diag_no_memory(Diag *diag) {
    diag->out_of_memory = true;
    diag->accepts_hint = false;
    diag->failures++;
    return false;
}

bool diag_hint(Diag *diag, const char *format, ...) {
    if (!diag->accepts_hint) return false;
    diag->accepts_hint = false;
    Buffer fix = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&fix, format, arguments);
    va_end(arguments);
    diag->messages[diag->count - 1].fix = fix.data;
    return false;
}

static char *copy_text(const char *text, bool *whole) {
    char *copy = text ? mem_string(text) : NULL;
    if (text && !copy) *whole = false;
    return copy;
}

void diag_merge(Diag *diag, const Diag *from) {
    for (size_t i = 0; i < from->count; i++) {
        Message copy = from->messages[i];
        bool whole = true;
        copy.file = copy_text(copy.file, &whole);
        copy.excerpt = copy_text(copy.excerpt, &whole);
        copy.cause = copy_text(copy.cause, &whole);
        copy.fix = copy_text(copy.fix, &whole);
        keep(diag, copy, whole);
    }
    diag->accepts_hint = false;
    diag->errors += from->errors;
    diag->failures += from->failures;
    diag->omitted += from->omitted;
    diag->out_of_memory |= from->out_of_memory;
}

static bool stands_before(const Message *a, const Message *b) {
    return a->file && same_text(a->file, b->file) &&
           (a->line != b->line ? a->line < b->line : a->column < b->column);
}

void diag_sort(Diag *diag, size_t first) {
    diag->accepts_hint = false;
    for (size_t i = first + 1; i < diag->count; i++) {
        const Message message = diag->messages[i];
        size_t k = i;
        for (; k > first && stands_before(&message, &diag->messages[k - 1]); k--)
            diag->messages[k] = diag->messages[k - 1];
        diag->messages[k] = message;
    }
}

void diag_free(Diag *diag) {
    for (size_t i = 0; i < diag->count; i++) message_free(&diag->messages[i]);
    mem_free(diag->messages);
    *diag = (Diag){0};
}

/* A scene's control characters must not reach the terminal. */
static void add_printable(Buffer *out, const char *text) {
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        const bool wide = byte == 0xC2 && ((unsigned char)text[1] & 0xE0) == 0x80; /* U+0080-9F */
        const bool control = (byte < ' ' && !strchr("\n\t", byte)) || byte == 0x7F || wide;
        buffer_append(out, control ? "?" : text, 1);
        text += wide;
    }
}

void message_format(const Message *message, Buffer *out) {
    static const char *const names[] = {"note", "warning", "error", "error"};
    add_printable(out, message->file ? message->file : "marey");
    if (message->file && message->line)
        buffer_printf(out, ":%u:%u", message->line, message->column);
    buffer_printf(out, ": %s: ", names[message->severity]);
    add_printable(out, message->cause);
    if (message->excerpt) {
        buffer_add(out, "\n");
        add_printable(out, message->excerpt);
    }
    if (message->fix) {
        buffer_add(out, "\n  fix: ");
        add_printable(out, message->fix);
    }
    buffer_add(out, "\n");
}
