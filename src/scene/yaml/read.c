/* Builds the tree from libyaml's events, so that limits apply before anything large is made. */
#include "scene/yaml/yaml.h"

#include "scene/yaml/collection.h"
#include "scene/yaml/source.h"
#include "scene/yaml/surrogates.h"
#include "scene/yaml/syntax.h"

#include <string.h>
#include <yaml.h>

enum { BYTES_PER_WEIGHT = 32 };

typedef struct Anchor {
    const char *name;
    const Node *node; /* NULL while it is being read */
    size_t weight, height;
} Anchor;

typedef struct YamlReader {
    Builder *builder;
    Diag *diag;
    Text text;
    yaml_parser_t parser;
    yaml_event_t event;
    const char *cursor; /* follows libyaml's marks, which count characters and not bytes */
    size_t line, column;
    YamlItem *pieces; /* the children of every open collection */
    size_t piece_count, piece_capacity;
    Anchor *anchors;
    size_t anchor_count, anchor_capacity;
    size_t weight, deepest;
    bool has_surrogates;
} YamlReader;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool at_line_break(const char *at) {
    return *at == '\n' || strncmp(at, "\xC2\x85", 2) == 0 || strncmp(at, "\xE2\x80\xA8", 3) == 0 ||
           strncmp(at, "\xE2\x80\xA9", 3) == 0;
}

static void step_cursor(YamlReader *reader) {
    const bool broken = at_line_break(reader->cursor);
    reader->line += broken;
    reader->column = broken ? 0 : reader->column + 1;
    do reader->cursor++;
    while (!starts_utf8(*reader->cursor));
}

static YamlPosition cursor_spot(const YamlReader *reader) {
    const Location origin = reader->text.where;
    return (YamlPosition){reader->cursor,
                          {origin.source, origin.line + (uint32_t)reader->line,
                           (reader->line ? 1 : origin.column) + (uint32_t)reader->column}};
}

/* Never goes back. */
static YamlPosition seek(YamlReader *reader, yaml_mark_t mark) {
    while (*reader->cursor && (reader->line < mark.line ||
                               (reader->line == mark.line && reader->column < mark.column)))
        step_cursor(reader);
    return cursor_spot(reader);
}

static YamlPosition seek_afresh(YamlReader *reader, yaml_mark_t mark) {
    reader->cursor = reader->text.text;
    reader->line = reader->column = 0;
    return seek(reader, mark);
}

static bool refuse_syntax(YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR) return diag_no_memory(reader->diag);
    if (parser->error == YAML_READER_ERROR) {
        while (*reader->cursor && reader->cursor < reader->text.text + parser->problem_offset)
            step_cursor(reader);
        diag_error(reader->diag, cursor_spot(reader).where, "there is a control character here");
        return diag_hint(reader->diag, "remove it");
    }
    SyntaxError error = {.text = reader->text.text,
                         .problem = parser->problem ? parser->problem : "",
                         .context = parser->context ? parser->context : ""};
    error.found = seek_afresh(reader, parser->problem_mark);
    error.opened = parser->context ? seek_afresh(reader, parser->context_mark) : error.found;
    syntax_error_report(&error, reader->diag);
    return false;
}

static bool next_event(YamlReader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || refuse_syntax(reader);
}

static bool weigh(YamlReader *reader, size_t weight, size_t depth, Location where) {
    reader->weight += weight;
    reader->deepest = max_size(reader->deepest, depth);
    if (depth > YAML_DEPTH_LIMIT)
        return refuse_yaml_limit(reader->diag, where, "the nesting is deeper", YAML_DEPTH_LIMIT);
    return reader->weight <= YAML_WEIGHT_LIMIT ||
           refuse_yaml_limit(reader->diag, where, "with aliases written out there are more values",
                             YAML_WEIGHT_LIMIT);
}

/* YAML's own types may be named, to no effect. A language's, as in !!python/object, may not. */
static bool is_core_tag(const char *tag) {
    static const char prefix[] = "tag:yaml.org,2002:";
    return !strncmp(tag, prefix, strlen(prefix)) && !strchr(tag, '/');
}

/* Moves from a scalar's anchor, tag, quote or block header to its first character. */
static Location find_content(YamlReader *reader, const char *end) {
    const yaml_scalar_style_t style = reader->event.data.scalar.style;
    while (reader->cursor < end && strchr("&!", *reader->cursor)) {
        while (reader->cursor < end && !strchr(" \n", *reader->cursor)) step_cursor(reader);
        while (reader->cursor < end && strchr(" \n", *reader->cursor)) step_cursor(reader);
    }
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        while (reader->cursor < end && *reader->cursor != '\n') step_cursor(reader);
        while (reader->cursor < end && strchr(" \n", *reader->cursor)) step_cursor(reader);
    } else if (style != YAML_PLAIN_SCALAR_STYLE && reader->cursor < end) {
        step_cursor(reader);
    }
    return cursor_spot(reader).where;
}

static bool follows_digit_and_comma(const YamlReader *reader, const char *at) {
    return at - reader->text.text >= 2 && is_digit(at[0]) && at[-1] == ',' && is_digit(at[-2]);
}

static bool holds_n_escape(const char *at, const char *end) {
    for (; at + 1 < end; at++)
        if (*at == '\\' && *++at == 'n') return true;
    return false;
}

static bool read_scalar(YamlReader *reader, size_t depth, YamlItem *piece) {
    const char *value = (const char *)reader->event.data.scalar.value;
    const yaml_scalar_style_t style = reader->event.data.scalar.style;
    size_t length = reader->event.data.scalar.length;
    if (length > YAML_TEXT_LIMIT)
        return refuse_yaml_limit(reader->diag, piece->start.where, "this value has more bytes",
                                 YAML_TEXT_LIMIT);
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        while (length && value[length - 1] == '\n') length--;

    const size_t line = reader->line, column = reader->column;
    piece->end = seek(reader, reader->event.end_mark).at;
    reader->cursor = piece->start.at, reader->line = line, reader->column = column;
    const Location where = find_content(reader, piece->end);
    char *text = builder_string(reader->builder, value, length);
    if (text && reader->has_surrogates)
        surrogates_restore(text, style == YAML_DOUBLE_QUOTED_SCALAR_STYLE, piece->start.at);
    Node *node = node_scalar(reader->builder, text, where);
    if (!node) return false;
    piece->node = node;
    piece->bare = style == YAML_PLAIN_SCALAR_STYLE;
    node->quoted = !piece->bare;
    node->n_escape =
        style == YAML_DOUBLE_QUOTED_SCALAR_STYLE && holds_n_escape(piece->start.at, piece->end);
    node->doubled = style == YAML_SINGLE_QUOTED_SCALAR_STYLE && strchr(value, '\'');
    node->spaced =
        piece->start.at - reader->text.text >= 2 && !strncmp(piece->start.at - 2, ", ", 2);
    node->glued = piece->bare && follows_digit_and_comma(reader, piece->start.at);
    const char *after = piece->end + strspn(piece->end, " \t");
    if (piece->bare && *after == '#' && !strchr(" \t\n#", after[1])) node->comment = after;
    if (memchr(value, 0, length)) {
        diag_error(reader->diag, where, "this text holds a control character");
        diag_hint(reader->diag, "double quotes turn \\0 into one; use single quotes");
        node->faulty = true;
    }
    return weigh(reader, 1 + length / BYTES_PER_WEIGHT, depth, where);
}

static bool read_alias(YamlReader *reader, size_t depth, YamlItem *piece) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Anchor *anchor = NULL;
    for (size_t i = reader->anchor_count; i-- && !anchor;)
        if (strcmp(reader->anchors[i].name, name) == 0) anchor = &reader->anchors[i];
    if (!anchor) {
        diag_error(reader->diag, piece->start.where, "no anchor &%.60s comes before this", name);
        return diag_hint(reader->diag, "define it first; or if this is text, put it in quotes");
    }
    if (!anchor->node) {
        diag_error(
            reader->diag, piece->start.where,
            "*%.60s is inside its own anchor, a cycle that would pass the nesting limit of %d",
            name, YAML_DEPTH_LIMIT);
        return diag_hint(reader->diag, "use an alias only after its anchor has ended");
    }
    piece->node = anchor->node;
    return weigh(reader, anchor->weight, depth + anchor->height, piece->start.where);
}

static bool read_node(YamlReader *reader, size_t depth, YamlItem *piece);

static bool read_collection(YamlReader *reader, size_t depth, YamlItem *piece) {
    const bool is_list = reader->event.type == YAML_SEQUENCE_START_EVENT;
    const bool bracketed = is_list
                               ? reader->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                               : reader->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    const Location where = piece->start.where;
    const size_t first = reader->piece_count;
    if (!weigh(reader, 1, depth + 1, where)) return false;
    for (;;) {
        if (!next_event(reader)) return false;
        if (reader->event.type == (is_list ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT))
            break;
        if (!is_list && reader->piece_count - first >= 2 * YAML_KEY_LIMIT)
            return refuse_yaml_limit(reader->diag, where, "this mapping has more keys",
                                     YAML_KEY_LIMIT);
        YamlItem child;
        if (!read_node(reader, depth + 1, &child)) return false;
        if (!RESERVE(reader->pieces, reader->piece_capacity, reader->piece_count + 1))
            return diag_no_memory(reader->diag);
        reader->pieces[reader->piece_count++] = child;
    }
    const size_t count = reader->piece_count - first;
    reader->piece_count = first;
    piece->node = collection_make(reader->builder, is_list ? NODE_LIST : NODE_MAPPING, bracketed,
                                  count ? reader->pieces + first : NULL, count, where);
    return piece->node;
}

/* Reads the node that the present event starts. */
static bool read_node(YamlReader *reader, size_t depth, YamlItem *piece) {
    const yaml_event_t *event = &reader->event;
    *piece = (YamlItem){.start = seek(reader, event->start_mark)};
    if (event->type == YAML_ALIAS_EVENT) return read_alias(reader, depth, piece);
    /* Every kind of node starts with its anchor and its tag. */
    const char *name = (const char *)event->data.scalar.anchor;
    const char *tag = (const char *)event->data.scalar.tag;
    if (tag && !is_core_tag(tag)) {
        diag_error(reader->diag, piece->start.where, "scenes have no tag %.60s", tag);
        diag_hint(reader->diag, "remove it; or if this is text, put it in quotes");
    }
    const size_t index = reader->anchor_count, weight = reader->weight, deepest = reader->deepest;
    if (name) {
        if (index == YAML_ANCHOR_LIMIT)
            return refuse_yaml_limit(reader->diag, piece->start.where, "there are more anchors",
                                     YAML_ANCHOR_LIMIT);
        name = builder_string(reader->builder, name, strlen(name));
        if (!name) return false;
        if (!RESERVE(reader->anchors, reader->anchor_capacity, index + 1))
            return diag_no_memory(reader->diag);
        reader->anchors[reader->anchor_count++] = (Anchor){.name = name};
    }
    reader->deepest = depth;
    if (!(event->type == YAML_SCALAR_EVENT ? read_scalar : read_collection)(reader, depth, piece))
        return false;
    if (name)
        reader->anchors[index] =
            (Anchor){name, piece->node, reader->weight - weight, reader->deepest - depth};
    reader->deepest = max_size(reader->deepest, deepest);
    return true;
}

static const Node *read_stream(YamlReader *reader) {
    const Node *root = node_scalar(reader->builder, "", reader->text.where);
    while (root && next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) return root;
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) continue;
        YamlItem piece;
        if (!next_event(reader) || !read_node(reader, 0, &piece)) break;
        if (node_is_blank(root)) {
            root = piece.node;
        } else if (!node_is_blank(piece.node)) {
            diag_error(reader->diag, piece.start.where, "a second document starts here");
            diag_hint(reader->diag, "remove the --- above, or give each scene its own file");
            break;
        }
    }
    return NULL;
}

const Node *yaml_read(Builder *builder, Text text) {
    YamlReader reader = {
        .builder = builder, .diag = builder->diag, .text = text, .cursor = text.text};
    const char *input = surrogates_join(builder, text.text);
    if (!input) return NULL;
    reader.has_surrogates = input != text.text;
    if (!yaml_parser_initialize(&reader.parser)) {
        diag_no_memory(builder->diag);
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)input, strlen(input));
    const Node *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    mem_free(reader.pieces);
    mem_free(reader.anchors);
    return root;
}
