/* Works out operations as the parser meets them, and keeps the rules for units in sums. */
#include "expr/parser.h"

#include "base/format.h"

#include <math.h>

Expr operand_expr(Graph *graph, const Operand *operand) {
    return operand->expr ? operand->expr : graph_constant(graph, operand->constant);
}

Expr part_label(FormulaParser *p, const char *name, const char *tex) {
    Graph *written = p->rules->written;
    return written ? graph_variable(written, (GraphVariable){.name = name, .tex = tex}) : NO_EXPR;
}

/* Shows 90° or 5 cm as one symbol, and anything longer as a product. */
static Expr show_unit(FormulaParser *p, const Part *part) {
    Graph *written = p->rules->written;
    if (!written || !part->value.written) return NO_EXPR;
    const ExprNode *node = &written->nodes[part->value.written];
    const bool lone = node->op == OP_VARIABLE, degrees = !strcmp(part->unit.spelling, "deg");
    const char *unit = degrees ? "°" : p->text.text + part->unit_offset;
    Buffer tex = {0};
    if (lone)
        buffer_printf(&tex, "%s%s", written->variables[node->variable].tex, degrees ? "" : "\\,");
    buffer_add(&tex, "\\text{");
    for (size_t i = 0; i < (degrees ? strlen(unit) : part->unit.length); i++) {
        if (unit[i] == '^' && (unit[i + 1] == '2' || unit[i + 1] == '3'))
            buffer_add(&tex, unit[++i] == '2' ? "²" : "³");
        else
            buffer_printf(&tex, "%s%c", unit[i] == '%' ? "\\" : "", unit[i]);
    }
    buffer_add(&tex, "}");
    written->out_of_memory |= tex.failed;
    const Expr label = part_label(p, lone ? "1" : "", buffer_text(&tex));
    buffer_free(&tex);
    return lone ? label : graph_apply(written, OP_MULTIPLY, (Expr[]){part->value.written, label});
}

/* pi - 1deg is 2.14 degrees, which is seldom what was meant. */
static void warn_of_radians(FormulaParser *p, const Part *part) {
    const WrittenUnit *unit = &part->unit;
    if (!part->value.radians || !units_angular(part->value.units) || !units_angular(unit->units) ||
        unit->factor == 1)
        return;
    const int length = (int)unit->length;
    const char *spelling = p->text.text + part->unit_offset;
    diag_warning(p->diag, parser_place(p, part->unit_offset),
                 "this is %.4g %.*s, because the unit applies to all the arithmetic before it",
                 part->value.constant, length, spelling);
    diag_hint(p->diag, "for radians, leave out the unit, or give each term its own, as in "
                       "180deg - 1deg or pi rad - 1deg");
}

bool part_settle(FormulaParser *p, Part *part) {
    if (!part->unit.length) return true;
    Operand *value = &part->value;
    const double number = value->constant;
    warn_of_radians(p, part);
    value->written = show_unit(p, part);
    if (value->expr) {
        Graph *graph = p->rules->graph;
        const Expr size = graph_constant(graph, unit_apply(&part->unit, 1, NULL));
        value->expr = graph_multiply(graph, value->expr, size);
    } else {
        value->constant = unit_apply(&part->unit, number, part->digits);
    }
    value->units = part->unit.units;
    value->has_unit = part->unit_written = true;
    part->unit.length = part->bare_term = 0;
    part->digits = NULL;
    if (value->expr || !isfinite(number)) return true;
    if (!isfinite(value->constant)) {
        diag_error(p->diag, parser_place(p, part->start), "in SI units this is too large a number");
        return diag_hint(p->diag, "numbers reach about 1e308; check the exponent");
    }
    if (number == 0 || (isnormal(number) && isnormal(value->constant))) return true;
    diag_error(p->diag, parser_place(p, part->start), "this comes to too small a number");
    return diag_hint(p->diag, "numbers reach down to about 1e-307; check the exponent, or write 0");
}

static bool is_plain(const Part *part) {
    return !part->value.named && !part->value.has_unit && !part->unit.length;
}

/* Whether the unit of the last operand applies to the result as well. */
static bool unit_spreads(const FormulaParser *p, Op op, const Part *parts) {
    const Part *last = &parts[op_operands(op) - 1];
    if (!last->unit.length || last->value.named) return false;
    if (op == OP_NEGATE) return true;
    if (!is_plain(&parts[0]) || op_precedence(op) < BINDS_SUM) return false;
    if (op_precedence(op) > BINDS_SUM) return true;
    const bool ends_sum =
        p->token.kind != TOKEN_OPERATOR || op_precedence(p->token.op) != BINDS_SUM;
    const bool whole_quantity = parser_in_quantity(p) && p->token.kind == TOKEN_END;
    return ends_sum && (last->unit.dimension != DIM_NONE || whole_quantity); /* x*(1 + 5%) */
}

static size_t find_bare_term(const Part *part) {
    const bool bare = is_plain(part) && part->value.constant != 0 && !part->value.radians;
    return bare ? part->start + 1 : part->bare_term;
}

static bool check_bare_term(FormulaParser *p, const Part *bare, const Part *other) {
    const size_t place = find_bare_term(bare);
    const Units units = other->value.units;
    const bool angular = units_angular(units), named = bare->value.named || other->value.named;
    const bool by_name = angular && other->value.has_unit && parser_in_quantity(p);
    if (!place || !(other->unit_written || by_name) || !units_known(units) ||
        units_dimension(units) == DIM_NONE)
        return true;
    const Location where = parser_place(p, place - 1);
    if (angular || !named)
        diag_error(p->diag, where, "in this sum each term needs a unit of its own");
    else
        diag_warning(p->diag, where, "this term has no unit of its own, so it is in SI units");
    diag_hint(p->diag, "write %s",
              angular ? "its unit after it, as in theta0 + 1deg"
                      : "its unit after it, as in 1 m + 20 cm");
    return named && !angular;
}

static bool check_like_units(FormulaParser *p, const Part *parts, size_t offset) {
    const Units a = parts[0].value.units, b = parts[1].value.units;
    const bool stated = parser_in_quantity(p) || parts[0].unit_written || parts[1].unit_written;
    if (!stated || a.certainty != UNITS_CERTAIN || b.certainty != UNITS_CERTAIN ||
        units_match(a, b))
        return true;
    Buffer first = {0}, second = {0};
    units_write(a, false, &first);
    units_write(b, false, &second);
    diag_error(p->diag, parser_place(p, offset), "the two sides are in different units: %s and %s",
               first.length ? first.data : "none", second.length ? second.data : "none");
    if (first.failed || second.failed) diag_no_memory(p->diag);
    buffer_free(&first);
    buffer_free(&second);
    return diag_hint(p->diag, "add or compare only quantities of one kind");
}

static bool check_sides(FormulaParser *p, Op op, const Part *parts, size_t offset) {
    if (op_precedence(op) == BINDS_SUM &&
        !(check_bare_term(p, &parts[0], &parts[1]) && check_bare_term(p, &parts[1], &parts[0])))
        return false;
    return (op_precedence(op) != BINDS_SUM && op_precedence(op) != BINDS_COMPARISON) ||
           check_like_units(p, parts, offset);
}

static Operand operate(FormulaParser *p, Op op, const Part *parts, size_t offset) {
    Operand result = {.jumps = op == OP_FOLD || op == OP_MOD || op == OP_ATAN || op == OP_ATAN2};
    Units units[3] = {0};
    double x[3] = {0};
    Expr nodes[3] = {0}, written[3] = {0};
    bool constant = true;
    for (size_t i = 0; i < op_operands(op); i++) {
        const Operand *value = &parts[i].value;
        constant &= !value->expr;
        x[i] = value->expr ? NAN : value->constant;
        units[i] = value->units;
        written[i] = value->written;
        result.named |= value->named;
        result.has_unit |= value->has_unit;
        result.radians |= value->radians;
        result.jumps |= value->jumps;
    }
    result.units = op_units(op, units, x);
    if (op == OP_DEGREES || (op >= OP_EXP && op <= OP_TANH))
        result.has_unit = false; /* these give pure numbers */
    result.radians |= op == OP_RADIANS || op == OP_ATAN2 || (op >= OP_ASIN && op <= OP_ATAN);
    if (p->rules->written) result.written = graph_apply(p->rules->written, op, written);
    if (constant) {
        result.constant = op_apply(op, x);
        if (!isfinite(result.constant) && !p->fault) {
            p->fault = op_fault(op, x);
            p->fault_offset = offset;
        }
        return result;
    }
    Graph *graph = p->rules->graph;
    graph->where = parser_place(p, offset);
    for (size_t i = 0; i < op_operands(op); i++) nodes[i] = operand_expr(graph, &parts[i].value);
    result.expr = graph_apply(graph, op, nodes);
    return result;
}

bool part_combine(FormulaParser *p, Op op, Part *parts, size_t offset) {
    const size_t count = op_operands(op);
    const Part *last = &parts[count - 1];
    Part result = {.start = min_size(offset, parts[0].start)};
    if (unit_spreads(p, op, parts)) {
        result.unit = last->unit;
        result.unit_offset = last->unit_offset;
    } else if (op == OP_POWER && last->unit.length) {
        diag_error(p->diag, parser_place(p, last->unit_offset), "a power cannot have a unit");
        return diag_hint(p->diag, "write products with *, as in x^2*m");
    } else {
        for (size_t i = 0; i < count; i++) {
            if (!part_settle(p, &parts[i])) return false;
            result.unit_written |= parts[i].unit_written;
        }
        if (!check_sides(p, op, parts, offset)) return false;
        if (op_precedence(op) == BINDS_SUM)
            result.bare_term = max_size(find_bare_term(&parts[0]), find_bare_term(&parts[1]));
    }
    if (op == OP_NEGATE) result.digits = parts[0].digits;
    result.value = operate(p, op, parts, offset);
    parts[0] = result;
    return !p->rules->graph || graph_check(p->rules->graph, p->text.where, p->diag);
}
