/* Sets rows and columns, centred on the height of a minus sign. */
#include "text/maths/setter.h"

#include <string.h>

#define ROW_HEIGHT 0.84 /* the least, in ems: TeX's strut */
#define ROW_DEPTH 0.36
#define ROW_CLEARANCE 0.1 /* above and below ink that is taller than that */
#define RULE_SPACING 0.2  /* between the lines of a double rule */
#define DASH 0.2

typedef struct MathsColumn {
    char align;
    const char *rules; /* before it: a run of | and : */
    double left, width;
} MathsColumn;

typedef struct TableSetter {
    MathsSetter setter;
    const MathsTable *table;
    double em;
    MathsColumn *columns; /* and one more, for the right edge */
    size_t column_count;
    Piece *cells; /* row by row */
} TableSetter;

static size_t rule_count(const MathsColumn *column) { return strspn(column->rules, "|:"); }

/* A short description repeats, but its rules do not. */
static void describe_columns(TableSetter *t) {
    const char *description = t->table->shape.columns, *at = description;
    bool repeated = false;
    for (size_t i = 0; i <= t->column_count; i++) {
        t->columns[i].rules = repeated ? "" : at;
        at += strspn(at, "|:");
        if (!*at) at = description + strspn(description, "|:"), repeated = true;
        t->columns[i].align = *at++;
    }
}

static void set_cells(TableSetter *t) {
    MathsSetter inner = t->setter;
    if (inner.style < STYLE_SCRIPT || inner.style < t->table->shape.style)
        inner.style = t->table->shape.style;
    t->em = setter_size(inner);
    Piece *piece = t->cells;
    for (const MathsRow *row = t->table->rows; row; row = row->next) {
        MathsColumn *column = t->columns;
        for (const Term *cell = row->cells; cell; cell = cell->next, piece++, column++) {
            *piece = set_box(inner, cell);
            column->width = fmax(column->width, piece->width);
        }
    }
}

static double gap_before(const TableSetter *t, size_t column) {
    const size_t rules = rule_count(&t->columns[column]);
    const double lines = rules ? (double)(rules - 1) * RULE_SPACING : 0;
    const bool edge = !column || column == t->column_count;
    bool ruled = rules > 0;
    for (const MathsRow *row = t->table->rows; row && edge && !ruled; row = row->next)
        ruled = row->rules > 0;
    return t->em * (lines + (!edge ? t->table->shape.gaps[column % 2] : ruled ? 0.5 : 0.1));
}

static void draw_rule(const TableSetter *t, Piece *piece, Vec2 from, Vec2 to, bool dashed) {
    const double length = vec_length(vec_sub(to, from));
    const size_t steps = dashed ? 2 * (size_t)fmin(length / (2 * DASH * t->em), 200) + 1 : 1;
    const Vec2 step = vec_scale(vec_sub(to, from), 1 / (double)steps);
    for (size_t i = 0; i < steps; i += 2) {
        const Vec2 start = vec_step(from, step, (double)i), end = vec_add(start, step);
        glyph_buffer_rule(
            t->setter.glyphs, piece,
            box_grow((Box){start.x, start.y, end.x, end.y}, setter_rule(t->setter) / 2));
    }
}

/* Returns where the row ends. */
static double place_row(const TableSetter *t, Piece *piece, const MathsRow *row,
                        const Piece **cells, double y) {
    const TableShape *shape = &t->table->shape;
    for (unsigned i = 0; i < row->rules; i++) {
        if (i) y += RULE_SPACING * t->em;
        draw_rule(t, piece, (Vec2){0, y}, (Vec2){piece->width, y}, row->dashed);
    }
    if (!row->cells) return y;
    const double clear = shape->leading > 0 ? 0 : ROW_CLEARANCE * t->em;
    double height = ROW_HEIGHT * shape->stretch * t->em, depth = ROW_DEPTH * shape->stretch * t->em;
    size_t count = 0;
    for (const Term *cell = row->cells; cell; cell = cell->next, count++) {
        height = fmax(height, piece_height((*cells)[count]) + clear);
        depth = fmax(depth, piece_depth((*cells)[count]) + clear);
    }
    for (const MathsColumn *column = t->columns; count--; column++, ++*cells) {
        const double share = column->align == 'l' ? 0 : column->align == 'c' ? 0.5 : 1;
        piece_place(t->setter.glyphs, piece, **cells,
                    (Vec2){column->left + share * (column->width - (*cells)->width), y + height});
    }
    const bool last = !row->next || !row->next->cells;
    return y + height + depth + (last ? 0 : (row->gap + shape->leading) * t->em);
}

static void draw_column_rules(const TableSetter *t, Piece *piece, double height) {
    for (size_t i = 0; i <= t->column_count; i++) {
        const MathsColumn *column = &t->columns[i];
        const size_t count = rule_count(column);
        if (!count) continue;
        const double lines = (double)(count - 1) * RULE_SPACING * t->em, gap = gap_before(t, i);
        const double share = !i ? 0 : i == t->column_count ? 1 : 0.5;
        for (size_t k = 0; k < count; k++) {
            const double x =
                column->left - gap + share * (gap - lines) + (double)k * RULE_SPACING * t->em;
            draw_rule(t, piece, (Vec2){x, 0}, (Vec2){x, height}, column->rules[k] == ':');
        }
    }
}

Piece set_table(MathsSetter setter, const MathsTable *table) {
    GlyphBuffer *glyphs = setter.glyphs;
    Piece piece = piece_begin(glyphs);
    size_t cell_count = 0;
    for (const MathsRow *row = table->rows; row; row = row->next)
        for (const Term *cell = row->cells; cell; cell = cell->next) cell_count++;
    TableSetter t = {setter,
                     table,
                     0,
                     ARENA_NEW(&glyphs->arena, MathsColumn, table->column_count + 1),
                     table->column_count,
                     ARENA_NEW(&glyphs->arena, Piece, cell_count)};
    glyphs->failed |= !t.columns || !t.cells;
    if (!t.columns || !t.cells) return piece;
    describe_columns(&t);
    set_cells(&t);
    for (size_t i = 0; i <= t.column_count; i++) {
        t.columns[i].left = piece.width + gap_before(&t, i);
        piece.width = t.columns[i].left + t.columns[i].width;
    }
    double height = 0;
    const Piece *cells = t.cells;
    for (const MathsRow *row = table->rows; row; row = row->next)
        height = place_row(&t, &piece, row, &cells, height);
    draw_column_rules(&t, &piece, height);
    Piece centred = {piece.from, piece.from, piece.width, .ink = BOX_EMPTY};
    piece.ink = box_union(piece.ink, (Box){0, 0, piece.width, height});
    piece_place(glyphs, &centred, piece, (Vec2){0, -height / 2 - MEASURE(setter, AXIS_HEIGHT)});
    return centred;
}
