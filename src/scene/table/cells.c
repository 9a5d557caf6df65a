#include "scene/table/cells.h"

#include "scene/yaml/source.h"

#include <string.h>

static void advance(CellReader *reader, size_t bytes) {
    for (; bytes; bytes--, reader->at++) {
        const bool broken = *reader->at == '\n';
        reader->where.line += broken;
        reader->where.column = broken ? 1 : reader->where.column + starts_utf8(*reader->at);
    }
}

/* The bytes of the space at `at`, be it a tab, a no-break space or one of no width; otherwise 0. */
static size_t space_at(const char *at, char delimiter) {
    static const char *const spaces[] = {
        " ", "\t", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (size_t i = 0; *at != delimiter && i < COUNT_OF(spaces); i++)
        if (strncmp(at, spaces[i], strlen(spaces[i])) == 0) return strlen(spaces[i]);
    return 0;
}

static void skip_spaces(CellReader *reader) {
    for (size_t bytes; (bytes = space_at(reader->at, reader->delimiter));) advance(reader, bytes);
}

static void trim_end(Buffer *text) {
    size_t end = 0;
    for (size_t i = 0; i < text->length;) {
        const size_t space = text->data[i] == '\n' ? 1 : space_at(text->data + i, '\0');
        i += max_size(space, 1);
        if (!space) end = i;
    }
    text->length = end;
    buffer_add(text, "");
}

static bool read_quoted(CellReader *reader, Buffer *text) {
    for (; *reader->at; advance(reader, 1)) {
        if (*reader->at == '"') {
            advance(reader, 1);
            if (*reader->at != '"') return true;
        }
        buffer_append(text, reader->at, 1);
    }
    return false;
}

CellEnd cell_read(CellReader *reader, Buffer *text, Location *where) {
    buffer_clear(text);
    skip_spaces(reader);
    /* ="007" is how text is kept from being taken for a number. */
    if (strncmp(reader->at, "=\"", 2) == 0) advance(reader, 1);
    const bool quoted = *reader->at == '"';
    if (quoted) {
        advance(reader, 1);
        skip_spaces(reader);
    }
    *where = reader->where;
    if (quoted && !read_quoted(reader, text)) return CELL_UNCLOSED;
    const size_t rest = strcspn(reader->at, (char[]){reader->delimiter, '\n', '\0'});
    buffer_append(text, reader->at, rest);
    advance(reader, rest);
    trim_end(text);
    const bool more = *reader->at == reader->delimiter;
    if (*reader->at) advance(reader, 1);
    return more ? CELL_NEXT : CELL_ROW_END;
}
