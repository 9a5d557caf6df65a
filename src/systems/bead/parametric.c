/* A wire given by formulas for x and y. */
#include "base/format.h"
#include "expr/formula.h"
#include "systems/bead/shape.h"

#include <string.h>

enum { FORMULA_PIECES = 32 };

typedef struct Parametric {
    Origin origin;
    Text x, y;
    double from, to;
    bool closed;
    ClosingRule closing;
} Parametric;

static const Field formula_fields[] = {
    {FIELD("x", FIELD_FORMULA, Parametric, x), .fallback = "u",
     .help = "In metres, as a formula in u."},
    {FIELD("y", FIELD_FORMULA, Parametric, y), .required = true,
     .help = "In metres, as a formula in u."},
    {FIELD("from", FIELD_REAL, Parametric, from), .fallback = "0", .dimension = DIM_ANY,
     .bounds = BETWEEN(-1e9, 1e9), .help = "The value of u at its start."},
    {FIELD("to", FIELD_REAL, Parametric, to), .fallback = "1", .dimension = DIM_ANY,
     .bounds = BETWEEN(-1e9, 1e9), .help = "The value of u at its end."},
    {FIELD("closed", FIELD_BOOL, Parametric, closed), AUTO,
     .word_offset = offsetof(Parametric, closing),
     .help = "Whether the bead passes from its end to its start. With `auto` it does if they join "
             "smoothly."},
};

typedef struct Formulas {
    const Formula *x, *y;
    double sense; /* -1 where u falls along the wire */
} Formulas;

static CurvePoint formulas_at(const void *shape, double parameter) {
    const Formulas *formulas = shape;
    const double u = formulas->sense * parameter;
    const Jet x = formula_derivatives(formulas->x, &u), y = formula_derivatives(formulas->y, &u);
    return (CurvePoint){{x.value, y.value},
                        vec_scale((Vec2){x.first, y.first}, formulas->sense),
                        {x.second, y.second}};
}

typedef struct WireConstant {
    const struct WireConstant *next;
    const char *name;
    double value;
} WireConstant;

typedef struct WireNames {
    Wire *wire;
    Arena *arena;
} WireNames;

static NameAnswer resolve(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    const WireNames *names = context;
    if (use->subscript || use->order) {
        diag_error(diag, use->where, "a wire's formula has no \"%s%s\"", use->name,
                   use->subscript ? "[...]" : "'");
        diag_hint(diag, "write it in u and the parameters; the wire does not move");
        return NAME_REFUSED;
    }
    if (!use->symbol && same_word(use->name, "u")) return out->slot = 0, NAME_BOUND;
    if (!use->symbol || (use->symbol->kind != SYMBOL_PARAMETER && use->symbol->kind != SYMBOL_PATH))
        return NAME_DEFAULT;
    WireConstant *constant = ARENA_NEW(names->arena, WireConstant, 1);
    const char *name = arena_string(names->arena, use->name, strlen(use->name));
    if (!constant || !name) return diag_no_memory(diag), NAME_REFUSED;
    *constant = (WireConstant){names->wire->named, name, use->symbol->value};
    names->wire->named = constant;
    return NAME_DEFAULT;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    (void)context;
    diag_error(diag, use->where, "a wire's formula has no \"%s\"", use->name);
    if (nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else
        diag_hint(diag, "write it in u, which runs from \"from\" to \"to\"");
}

static bool settle_closing(const Parametric *spec, Wire *wire, Diag *diag) {
    const WirePoint start = wire_at(wire, 0), end = wire_at(wire, wire->length);
    const double gap = vec_length(vec_sub(end.position, start.position));
    const bool meets = gap <= SAME_PLACE * wire->size;
    const bool joins = meets && runs_on(end.tangent, start.tangent);
    wire->closed = spec->closing == CLOSING_AUTO ? joins : spec->closed;
    if (joins || !wire->closed) return true;
    const Location where = origin_of(&spec->origin, "closed");
    if (meets)
        return report_flaw((Flaw){FLAW_CORNER, 0, start.position}, wire, " where its ends meet",
                           where, diag);
    diag_error(diag, where, "the wire cannot close: its ends are %.3g m apart", gap);
    return diag_hint(diag, "let u run through exactly one period, as with to: 2*pi");
}

static bool build_formula(const void *params, Arena *arena, Wire *out, Diag *diag) {
    const Parametric *spec = params;
    Formulas *formulas = ARENA_NEW(arena, Formulas, 1);
    if (!formulas) return diag_no_memory(diag);
    const NameResolver names = {out->symbols, resolve, report_unknown, &(WireNames){out, arena},
                                "u"};
    const double sense = spec->to < spec->from ? -1 : 1, range = fabs(spec->to - spec->from);
    formulas->x = formula_parse(arena, spec->x, &names, diag);
    formulas->y = formula_parse(arena, spec->y, &names, diag);
    formulas->sense = sense;
    if (range <= SAME_PLACE * fabs(spec->from)) {
        diag_error(diag, origin_of(&spec->origin, "to"), "u starts and ends at %g", spec->to);
        return diag_hint(diag, "make \"to\" differ from \"from\"");
    }
    if (!formulas->x || !formulas->y) return false;

    const WireCurve curve = {formulas_at,      formulas, sense * spec->from,
                             sense * spec->to, NULL,     FORMULA_PIECES};
    Flaw flaw;
    if (measure_wire(curve, arena, out, &flaw)) return settle_closing(spec, out, diag);
    char place[PLACE_SIZE];
    format_text(place, sizeof place, " at u = %.5g", zero_if_tiny(sense * flaw.u, range));
    const char *key = isfinite(flaw.position.x) ? "y" : "x";
    return report_flaw(flaw, out, place, origin_of(&spec->origin, key), diag);
}

const WireShape wire_formula_shape = {{"formula", "Any smooth curve, as x and y in a parameter u.",
                                       FIELDS(Parametric, formula_fields)},
                                      build_formula};

bool wire_constants_match(const Wire *wire, const Symbols *symbols) {
    for (const WireConstant *constant = wire->named; constant; constant = constant->next)
        if (symbols_value(symbols, constant->name) != constant->value) return false;
    return true;
}
