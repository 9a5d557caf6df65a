#include "scene/yaml/yaml.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

static bool is_word_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

/* Whether it needs no quotes, even inside brackets. */
static bool is_plain(const char *text) {
    const size_t length = strlen(text);
    if (!length || !strcmp(text, "null") || text[length - 1] == ' ' ||
        !is_word_character(text[text[0] == '-']))
        return false;
    for (; *text; text++)
        if (!is_word_character(*text) && !strchr(" ._+-*/^", *text)) return false;
    return true;
}

/* The bytes of the character at `at`, if YAML takes it only as an escape; otherwise 0. */
static size_t unprintable(const char *at, unsigned *code) {
    const unsigned char *byte = (const unsigned char *)at;
    *code = byte[0];
    if (byte[0] < ' ' || byte[0] == 0x7F) return 1;
    *code = byte[1];
    if (byte[0] == 0xC2 && byte[1] < 0xA0) return 2;
    if ((byte[0] & 0xF0) != 0xE0) return 0;
    *code = (byte[0] & 0xFu) << 12 | (byte[1] & 0x3Fu) << 6 | (byte[2] & 0x3Fu);
    return *code == 0x2028 || *code == 0x2029 || *code == 0xFEFF || *code >= 0xFFFE ? 3 : 0;
}

static void write_scalar(const char *text, Buffer *out) {
    if (is_plain(text)) {
        buffer_add(out, text);
        return;
    }
    unsigned code;
    bool escapes = strchr(text, '\''); /* doubled in single quotes, a prime would get a warning */
    for (const char *at = text; *at; at++) escapes |= unprintable(at, &code) != 0;
    buffer_add(out, escapes ? "\"" : "'");
    for (const char *at = text; *at;) {
        const size_t length = unprintable(at, &code);
        if (length) {
            buffer_printf(out, "\\u%04X", code);
            at += length;
            continue;
        }
        if (escapes && (*at == '"' || *at == '\\')) buffer_add(out, "\\");
        buffer_append(out, at++, 1);
    }
    buffer_add(out, escapes ? "\"" : "'");
}

void yaml_write_inline(const Node *node, Buffer *out) {
    if (node->kind == NODE_SCALAR) {
        write_scalar(node->text, out);
        return;
    }
    buffer_add(out, node->kind == NODE_LIST ? "[" : "{");
    for (size_t i = 0; i < node->count; i++) {
        if (i) buffer_add(out, ", ");
        if (node->kind == NODE_MAPPING) {
            write_scalar(node->entries[i].key->text, out);
            buffer_add(out, ": ");
        }
        yaml_write_inline(node->kind == NODE_LIST ? node->items[i] : node->entries[i].value, out);
    }
    buffer_add(out, node->kind == NODE_LIST ? "]" : "}");
}

static void write_block(const Node *node, int indent, Buffer *out);

/* Takes the length of the node's texts from `room`, and stops once that has run out. */
static bool might_fit(const Node *node, size_t *room) {
    const size_t length = node->kind == NODE_SCALAR ? strnlen(node->text, *room + 1) : node->count;
    if (length > *room) return false;
    *room -= length;
    for (size_t i = 0; i < node->count; i++)
        if (!might_fit(node->kind == NODE_LIST ? node->items[i] : node->entries[i].value, room))
            return false;
    return true;
}

/* What follows a key's colon or an item's dash: on the same line if it fits there. */
static void write_child(const Node *node, int indent, Buffer *out) {
    const size_t start = out->length;
    buffer_add(out, " ");
    const bool tried = node->kind == NODE_SCALAR || might_fit(node, &(size_t){LINE_WIDTH});
    if (tried) yaml_write_inline(node, out);
    if (node->kind != NODE_SCALAR && !out->failed && (!tried || out->length - start > LINE_WIDTH)) {
        out->length = start;
        buffer_add(out, "\n");
        write_block(node, indent + 2, out);
    } else {
        buffer_add(out, "\n");
    }
}

static void write_block(const Node *node, int indent, Buffer *out) {
    for (size_t i = 0; i < node->count; i++) {
        buffer_printf(out, "%*s", indent, "");
        if (node->kind == NODE_MAPPING) write_scalar(node->entries[i].key->text, out);
        buffer_add(out, node->kind == NODE_MAPPING ? ":" : "-");
        write_child(node->kind == NODE_MAPPING ? node->entries[i].value : node->items[i], indent,
                    out);
    }
}

void yaml_write(const Node *mapping, Buffer *out) { write_block(mapping, 0, out); }
