#include "schema/value.h"

#include "base/format.h"
#include "base/spelling.h"
#include "schema/colour.h"
#include "schema/form.h"
#include "schema/size.h"

#include <string.h>

void number_describe(double number, int digits, Buffer *out) {
    char text[EXACT_SIZE];
    format_text(text, sizeof text, "%.*g", digits, number);
    number = parse_double(text, NULL);
    format_text(text, sizeof text, "%g", number);
    if (parse_double(text, NULL) != number) format_text(text, sizeof text, "%.15g", number);
    const char *exponent = strchr(text, 'e');
    if (!exponent) {
        buffer_add(out, text);
        return;
    }
    buffer_printf(out, "%.*se%s%s", (int)(exponent - text), text, exponent[1] == '-' ? "-" : "",
                  exponent + 2 + strspn(exponent + 2, "0"));
}

void bounds_describe(Bounds bounds, const char *unit, Buffer *out) {
    enum { DIGITS = 10 };
    if (!bounds.limited) return;
    const bool low = isfinite(bounds.low) && bounds.low != bounds.high,
               high = isfinite(bounds.high);
    if (low) {
        buffer_add(out, bounds.above ? "greater than " : high ? "from " : "at least ");
        number_describe(bounds.low, DIGITS, out);
    }
    if (high) {
        if (low)
            buffer_add(out, bounds.above ? " and at most " : " to ");
        else
            buffer_add(out, isfinite(bounds.low) ? "exactly " : "at most ");
        number_describe(bounds.high, DIGITS, out);
    }
    if (*unit && (bounds.low != 0 || high)) buffer_printf(out, " %s", unit);
}

bool bounds_hold(Bounds bounds, double value) {
    return !bounds.limited ||
           ((bounds.above ? value > bounds.low : value >= bounds.low) && value <= bounds.high);
}

static const char *why_outside(Bounds bounds, double value) {
    if (value > bounds.high) return "which is beyond the limit";
    if (value > 0 || bounds.low < 0) return "which is below the limit";
    return bounds_hold(bounds, 0) ? "since it must not be negative" : "since it must be positive";
}

static bool check_bounds(Bounds bounds, const char *unit, const char *name, const Node *node,
                         double value, Diag *diag) {
    if (bounds_hold(bounds, value)) return true;
    Buffer range = {0};
    bounds_describe(bounds, unit, &range);
    diag_error(diag, node->where, "\"%s\" cannot be %.60s, %s", name, node->text,
               why_outside(bounds, value));
    diag_hint(diag, "make it %s", buffer_text(&range));
    buffer_free(&range);
    return false;
}

bool refuse_blank(const char *name, const Node *node, Diag *diag) {
    diag_error(diag, node->where, "\"%s\" has no value", name);
    if (!node->comment) return diag_hint(diag, "give it one, or leave it out for the default");
    return diag_hint(diag, "# starts a comment, so put the value in quotes: \"%.*s\"",
                     (int)min_size(strcspn(node->comment, " \n"), 40), node->comment);
}

bool refuse_word(const char *name, const Node *node, const char *const *words, Diag *diag) {
    Suggestion near = {.word = node->text};
    for (size_t i = 0; words[i]; i++) suggestion_offer(&near, words[i]);
    Buffer list = {0};
    words_list(words, &list);
    diag_error(diag, node->where, "\"%s\" cannot be \"%.60s\"", name, node->text);
    if (near.best)
        diag_hint(diag, "did you mean \"%s\"? It takes %s", near.best, buffer_text(&list));
    else
        diag_hint(diag, "write %s", buffer_text(&list));
    buffer_free(&list);
    return false;
}

bool quantity_try(Text text, Dimension dimension, const Symbols *symbols, Quantity *out,
                  Builder *builder) {
    Diag quiet = {0};
    const bool read = quantity_evaluate(text, dimension, symbols, out, &quiet);
    if (quiet.out_of_memory) builder->exhausted = !diag_no_memory(builder->diag);
    diag_free(&quiet);
    return read;
}

static bool refuse_varying(const char *name, const Node *node, const Symbol *varying, Diag *diag) {
    diag_error(diag, node->where,
               "the runs of a clip share \"%s\", but \"%s\" differs between them", name,
               varying->name.text);
    return diag_hint(diag,
                     "write a number here, or make a clip of each run with marey batch --split");
}

/* Such a parameter has been reported, and each use of it would only repeat that. */
static bool may_name_faulty_parameter(const Symbols *symbols, const char *text) {
    for (size_t i = 0; symbols && i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        if (symbol->kind == SYMBOL_PARAMETER && isnan(symbol->value) &&
            strstr(text, symbol->name.text))
            return true;
    }
    return false;
}

/* A word where a number belongs is more likely a slip for a keyword than a formula. */
static bool read_number(const Field *field, const char *name, const Node *node, NumberScope *scope,
                        double *out, Diag *diag) {
    Suggestion near = {.word = node->text};
    for (size_t i = 0; field->words && field->words[i]; i++)
        suggestion_offer(&near, field->words[i]);
    if (near.best && !symbols_find(scope->symbols, node->text))
        return refuse_word(name, node, field->words, diag);
    Quantity quantity;
    Diag quiet = {0};
    const bool read =
        quantity_evaluate(node_text(node), field->dimension, scope->symbols, &quantity,
                          may_name_faulty_parameter(scope->symbols, node->text) ? &quiet : diag);
    diag_free(&quiet);
    if (!read) return false;
    scope->named += quantity.named;
    scope->varied += quantity.varying != NULL;
    if (quantity.varying && scope->shared)
        return refuse_varying(name, node, quantity.varying, diag);
    *out = quantity.value;
    const char *unit = dimension_unit(field->dimension);
    return check_bounds(field->bounds, unit, name, node, *out, diag) &&
           check_bounds((Bounds)BETWEEN(-NUMBER_LIMIT, NUMBER_LIMIT), unit, name, node, *out, diag);
}

static bool read_real(const Field *field, const char *name, const Node *node, NumberScope *scope,
                      double *out, Diag *diag) {
    double value = 0;
    if (!read_number(field, name, node, scope, &value, diag)) return false;
    *out = value;
    return true;
}

static bool read_integer(const Field *field, const char *name, const Node *node, NumberScope *scope,
                         int32_t *out, Diag *diag) {
    double value = 0;
    if (!read_number(field, name, node, scope, &value, diag) ||
        !check_bounds((Bounds)BETWEEN(-INT32_MAX, INT32_MAX), "", name, node, value, diag))
        return false;
    if (value != floor(value)) {
        diag_error(diag, node->where, "\"%s\" must be a whole number", name);
        return diag_hint(diag, "write %.0f or %.0f", floor(value), ceil(value));
    }
    *out = (int32_t)value;
    return true;
}

/* The first convergent of the continued fraction that gives the value back. */
static Rate nearest_fraction(double value) {
    enum { LARGEST_TERM = 100000000 };
    double frames[2] = {0, 1}, seconds[2] = {1, 0}, rest = value;
    while (fabs(frames[1] - value * seconds[1]) > 1e-14 * frames[1] || frames[1] == 0) {
        const double whole = floor(rest);
        const double more_frames = whole * frames[1] + frames[0];
        const double more_seconds = whole * seconds[1] + seconds[0];
        if (!(more_frames <= LARGEST_TERM && more_seconds <= LARGEST_TERM)) break;
        frames[0] = frames[1], frames[1] = more_frames;
        seconds[0] = seconds[1], seconds[1] = more_seconds;
        rest = 1 / (rest - whole);
    }
    return (Rate){(int32_t)frames[1], (int32_t)seconds[1]};
}

static bool read_rate(const Field *field, const char *name, const Node *node, NumberScope *scope,
                      Rate *out, Diag *diag) {
    static const struct {
        double written;
        int32_t frames;
    } broadcast[] = {{23.976, 24000}, {23.98, 24000}, {29.97, 30000},
                     {47.952, 48000}, {59.94, 60000}, {119.88, 120000}};
    Field number = *field;
    number.dimension = DIM_RATE;
    if (!number.bounds.limited) number.bounds = (Bounds)BETWEEN(0.001, 1000);
    double value = 0;
    if (!read_number(&number, name, node, scope, &value, diag)) return false;
    *out = nearest_fraction(value);
    for (size_t i = 0; i < COUNT_OF(broadcast); i++)
        if (value == broadcast[i].written && !strchr(node->text, '/'))
            *out = (Rate){broadcast[i].frames, 1001};
    return true;
}

static bool read_size(const Field *field, const char *name, const Node *node, Size *out,
                      Diag *diag) {
    Vec2 sides;
    if (!pixels_parse(node->text, &sides)) {
        diag_error(diag, node->where, "\"%s\" cannot be \"%.60s\"", name, node->text);
        if (paper_parse(node->text, &sides))
            return diag_hint(diag, "only a still can be sized as paper; write pixels: 1920x1080");
        return diag_hint(diag,
                         "write width x height in pixels, as 1920x1080, or 720p, 1080p or 4K%s",
                         field->paper ? ", or paper: A1, A4 portrait, letter, 60x40 cm" : "");
    }
    const Bounds bounds = field->bounds.limited ? field->bounds : (Bounds)BETWEEN(1, INT32_MAX);
    if (!check_bounds(bounds, "pixels a side", name, node, fmax(sides.x, sides.y), diag) ||
        !check_bounds(bounds, "pixels a side", name, node, fmin(sides.x, sides.y), diag))
        return false;
    *out = (Size){(int32_t)sides.x, (int32_t)sides.y};
    return true;
}

/* The letter of the escape that double quotes turn into the character at `at`; '?' for any other
 * control character, and 0 for what text may hold. A line break is suspect only inside maths, where
 * it was \nu or \nabla. */
static char escape_behind(const char *at, bool in_maths) {
    static const char controls[] = "\a\b\t\v\f\r\x1B", letters[] = "abtvfre";
    const char *control = strchr(controls, *at);
    if (control) return letters[control - controls];
    if (*at == '\n') return in_maths && at[1] >= 'a' && at[1] <= 'z' && strchr(at, '$') ? 'n' : 0;
    if ((unsigned char)*at < ' ' || *at == 0x7F) return '?';
    if (strncmp(at, "\xC2\x85", 2) == 0) return 'N';
    if (strncmp(at, "\xE2\x80\xA8", 3) == 0) return 'L';
    return strncmp(at, "\xE2\x80\xA9", 3) == 0 ? 'P' : 0;
}

static bool read_text(const char *name, const Node *node, Text *out, Diag *diag) {
    bool in_maths = false;
    for (const char *at = node->text; *at; at++) {
        in_maths ^= *at == '$' && node->n_escape;
        const char letter = escape_behind(at, in_maths);
        if (!letter) continue;
        diag_error(diag, text_location(node_text(node), (size_t)(at - node->text)),
                   "\"%s\" holds a control character", name);
        if (!node->quoted || letter == '?') return diag_hint(diag, "remove it");
        return diag_hint(diag, "double quotes turn \\%c into one; use single quotes around maths",
                         letter);
    }
    if (node->comment) {
        diag_warning(diag, node->where, "\"%s\" ends at \"%.60s\", since # starts a comment", name,
                     node->text);
        diag_hint(diag, "put the whole text in quotes, or a space after the # of a comment");
    }
    *out = node_text(node);
    return true;
}

static bool read_choice(const char *const *choices, const char *name, const Node *node, int *out,
                        Diag *diag) {
    const size_t index = words_find(choices, node->text);
    if (index == NO_INDEX) return refuse_word(name, node, choices, diag);
    *out = (int)index;
    return true;
}

static bool read_bool(const char *name, const Node *node, bool *out, Diag *diag) {
    int index = 0;
    if (!read_choice(WORDS("true", "false"), name, node, &index, diag)) return false;
    *out = index == 0;
    return true;
}

static bool read_varying(const Field *field, const char *name, const Node *node, NumberScope *scope,
                         Varying *out, Diag *diag) {
    Diag quiet = {0};
    Quantity quantity;
    const bool constant =
        quantity_evaluate(node_text(node), DIM_ANY, scope->symbols, &quantity, &quiet) &&
        !(scope->shared && quantity.varying);
    const bool out_of_memory = quiet.out_of_memory;
    diag_free(&quiet);
    if (out_of_memory) return diag_no_memory(diag);
    Varying varying = {.value = NAN};
    if (!read_text(name, node, &varying.text, diag) ||
        (constant && !read_real(field, name, node, scope, &varying.value, diag)))
        return false;
    *out = varying;
    return true;
}

/* "viridis", or "viridis reversed". */
static bool read_palette(const Field *field, const char *name, const Node *node, PaletteSpec *out,
                         Diag *diag) {
    const char *space = strchr(node->text, ' ');
    const bool reversed = space && same_word(space + strspn(space, " "), "reversed");
    char word[64];
    format_text(word, sizeof word, "%.*s", reversed ? (int)(space - node->text) : 60, node->text);
    Node first = *node;
    first.text = word;
    if (!read_choice(field->choices, name, &first, &out->choice, diag)) return false;
    out->reversed = reversed;
    return true;
}

/* YAML reads 'x'' = -x' as x' = -x. */
static void warn_of_halved_primes(const Node *node, Diag *diag) {
    diag_warning(diag, node->where, "in single quotes, two primes are read as one: %.200s",
                 node->text);
    diag_hint(diag, "put a formula that has primes in double quotes");
}

static void warn_of_null(const char *name, const Node *node, Diag *diag) {
    if (node->quoted || node->overridden ||
        (strcmp(node->text, "null") != 0 && strcmp(node->text, "~") != 0))
        return;
    diag_warning(diag, node->where, "\"%s\" is read as the text \"%s\"", name, node->text);
    diag_hint(diag, "for no text, leave the key out; to keep this text, put it in quotes");
}

bool value_read(const Field *field, const char *name, const Node *node, NumberScope *scope,
                void *out, Diag *diag) {
    if (!node->text[0] && field->type != FIELD_TEXT) return refuse_blank(name, node, diag);
    if (node->doubled && (field->type == FIELD_FORMULA || field->type == FIELD_VARYING))
        warn_of_halved_primes(node, diag);
    if (field->type == FIELD_TEXT) warn_of_null(name, node, diag);
    switch (field->type) {
    case FIELD_REAL: return read_real(field, name, node, scope, out, diag);
    case FIELD_INTEGER: return read_integer(field, name, node, scope, out, diag);
    case FIELD_BOOL: return read_bool(name, node, out, diag);
    case FIELD_CHOICE: return read_choice(field->choices, name, node, out, diag);
    case FIELD_COLOUR: return colour_read(name, node_text(node), out, diag);
    case FIELD_SIZE: return read_size(field, name, node, out, diag);
    case FIELD_RATE: return read_rate(field, name, node, scope, out, diag);
    case FIELD_VARYING: return read_varying(field, name, node, scope, out, diag);
    case FIELD_PALETTE: return read_palette(field, name, node, out, diag);
    default: return read_text(name, node, out, diag);
    }
}
