/* The grammar, by precedence climbing. */
#include "expr/parser.h"

#include "base/format.h"
#include "base/geometry.h"
#include "expr/formula.h"

enum { SUBSCRIPT_LIMIT = 1000000000 };

static bool parse_expression(FormulaParser *p, Precedence lowest, Part *out);

static bool move_to(FormulaParser *p, size_t offset) {
    if (!token_read(p->text, offset, &p->token, p->diag)) return false;
    if (p->token.start >= p->end) p->token = (Token){TOKEN_END, p->end, p->end, OP_CONSTANT, 0, ""};
    return true;
}

static bool advance(FormulaParser *p) { return move_to(p, p->token.end); }

static Part number_part(FormulaParser *p, const Token *token, const char *shown) {
    Part part = {.value = {.constant = token->number, .units.certainty = UNITS_NUMBER},
                 .start = token->start};
    char tex[NAME_LIMIT + 16];
    if (p->rules->written) {
        format_text(tex, sizeof tex, "\\text{%s}", shown);
        part.value.written = part_label(p, "1", tex);
    }
    return part;
}

static bool close_bracket(FormulaParser *p, size_t opened) {
    if (parser_at(p, ')')) return advance(p);
    if (p->token.kind != TOKEN_END) return refuse_leftover(p);
    diag_error(p->diag, parser_place(p, opened), "this '(' is never closed");
    return diag_hint(p->diag, "add a ')'; inside [ ] or { }, quote a formula that holds a comma");
}

static bool parse_call(FormulaParser *p, const Token *name, Part *out) {
    const Function *function = function_find(name->word);
    if (!function) return refuse_function(p, name);
    const Op op = function->op;
    const size_t opened = p->token.start, wanted = op_operands(op);
    Part parts[4];
    size_t given = 0;
    bool decimal_comma = false;
    do {
        Part *part = &parts[min_size(given, op_takes_more(op) ? 1 : 3)];
        decimal_comma |= parser_at_decimal_comma(p);
        if (!advance(p) || !parse_expression(p, BINDS_OR, part) || !part_settle(p, part))
            return false;
        if (++given >= wanted && op_takes_more(op) && !part_combine(p, op, parts, name->start))
            return false;
    } while (parser_at(p, ','));
    if (!close_bracket(p, opened)) return false;
    if (op_takes_more(op) ? given < wanted : given != wanted) {
        static const char *const EXAMPLES[] = {"", "x", "a, b", "a, b, c"};
        diag_error(p->diag, parser_place(p, name->start), "%s takes %zu%s value%s, not %zu",
                   function->name, wanted, op_takes_more(op) ? " or more" : "",
                   wanted > 1 ? "s" : "", given);
        if (decimal_comma) return diag_hint(p->diag, "decimals take a point, as in 9.81");
        return diag_hint(p->diag, "write %s(%s)%s", function->name, EXAMPLES[wanted],
                         op == OP_MIN || op == OP_MAX
                             ? "; for the extreme of a whole run, add it under \"measures\""
                             : "");
    }
    if (!op_takes_more(op) && !part_combine(p, op, parts, name->start)) return false;
    *out = parts[0];
    out->unit_written = false;
    return true;
}

static bool parse_subscript(FormulaParser *p, NameUse *use) {
    if (!advance(p)) return false;
    const double number = p->token.number;
    if (p->token.kind == TOKEN_NUMBER && number >= 1 && number <= SUBSCRIPT_LIMIT &&
        number == floor(number)) {
        use->subscript = (size_t)number;
        if (!advance(p)) return false;
        if (parser_at(p, ']')) return advance(p);
    }
    diag_error(p->diag, parser_here(p),
               "'[' takes the number of a run, counting from 1, and then ']'");
    return diag_hint(p->diag, "write %s[2] for the second run", use->name);
}

static bool parse_primes(FormulaParser *p, NameUse *use) {
    while (p->token.kind == TOKEN_PRIME) {
        use->order += (unsigned)p->token.number;
        if (!advance(p)) return false;
    }
    if (use->order <= RATE_LIMIT) return true;
    diag_error(p->diag, use->where, "a name takes at most %d primes", RATE_LIMIT);
    return diag_hint(p->diag,
                     "inside single quotes YAML needs each prime doubled, and elsewhere not");
}

static bool parse_variable(FormulaParser *p, Token *name, Part *out) {
    NameUse use = {.name = name->word, .where = parser_place(p, name->start)};
    if (name_is_not_finite(name->word)) {
        diag_error(p->diag, use.where, "'%s' is not a finite number", name->word);
        return diag_hint(p->diag, "write an ordinary number, such as 1.5 or 1e9");
    }
    if (function_find(name->word)) {
        diag_error(p->diag, use.where, "'%s' is a function, and needs brackets", name->word);
        return diag_hint(p->diag, "write %s(...)", name->word);
    }
    use.order = name_strip_rate(name->word);
    if (!parse_primes(p, &use) || (parser_at(p, '[') && !parse_subscript(p, &use)) ||
        !parse_primes(p, &use))
        return false;
    *out = (Part){.start = name->start};
    if (!p->rules->find(p->rules->context, &use, p->rules->depth + p->depth, &out->value, p->diag))
        return false;
    out->value.named = true;
    p->name_count++;
    return true;
}

/* `closed` tells that it ends in a bracket. */
static bool parse_name(FormulaParser *p, Part *out, bool *closed) {
    Token name = p->token;
    if (!advance(p)) return false;
    const bool pi = name_is_pi(name.word);
    if (pi || (!strcmp(name.word, "e") && !parser_knows(p, "e"))) {
        *out =
            (Part){.value = {.constant = pi ? PI : M_E,
                             .units = {.angle = pi, .certainty = pi ? UNITS_LIKELY : UNITS_NUMBER},
                             .written = part_label(p, name.word, pi ? "\\pi " : "e"),
                             .radians = pi},
                   .start = name.start};
        return true;
    }
    *closed = parser_at(p, '(');
    return *closed ? parse_call(p, &name, out) : parse_variable(p, &name, out);
}

/* A unit follows a number, or a bracket that holds no unit. */
static bool parse_unit(FormulaParser *p, bool closed, Part *part) {
    const char *rest = p->text.text + p->token.start;
    const bool slash = *rest == '/';
    if (p->token.kind == TOKEN_END || part->value.has_unit || (part->value.named && !closed) ||
        (p->token.kind == TOKEN_OPERATOR && !(slash && parser_in_quantity(p))))
        return true;
    const UnitContext context = {p->rules->is_name, p->rules->context, parser_in_quantity(p)};
    WrittenUnit unit;
    if (!unit_read(rest, &context, &unit)) return true;
    if (slash && (unit.named || unit.units.time >= 0)) return true;
    const char *after = rest + unit.length + space_length(rest + unit.length);
    if (*rest == '%' && (is_digit(*after) || word_length(after) == 1)) return true; /* 7 % 2 */
    if (unit.doubtful || (unit.named && (!parser_in_quantity(p) || part->value.named)))
        return refuse_named_unit(p, &unit);
    if (!parser_in_quantity(p) && unit.length == 1 && *after == '*') warn_of_half_unit(p);
    part->unit = unit;
    part->unit_offset = p->token.start;
    if (!move_to(p, p->token.start + unit.length)) return false;
    if (p->token.kind != TOKEN_OPERATOR || p->token.op != OP_POWER) return true;
    diag_error(p->diag, parser_here(p), "a unit takes only a small whole power, as in m^2 or s^-1");
    return diag_hint(p->diag, "to raise the number too, put brackets around both");
}

static bool parse_prefixed(FormulaParser *p, Part *out) {
    const Op op = p->token.op;
    const size_t offset = p->token.start;
    if (!advance(p) || !parse_expression(p, op == OP_NOT ? BINDS_NOT : BINDS_SIGN, out))
        return false;
    return op == OP_ADD || part_combine(p, op == OP_NOT ? OP_NOT : OP_NEGATE, out, offset);
}

static bool parse_raised(FormulaParser *p, Part *out) {
    if (p->token.kind != TOKEN_RAISED) return true;
    char shown[EXACT_SIZE];
    const size_t offset = p->token.start;
    Part parts[] = {*out, number_part(p, &p->token, format_exact(shown, p->token.number))};
    if (!advance(p) || !part_combine(p, OP_POWER, parts, offset)) return false;
    *out = parts[0];
    return true;
}

static bool parse_operand(FormulaParser *p, Part *out) {
    const Token *token = &p->token;
    const size_t start = token->start;
    bool closed = parser_at(p, '('), ok;
    if (token->kind == TOKEN_NUMBER) {
        *out = number_part(p, token, token->word);
        out->digits = p->text.text + start;
        ok = advance(p);
    } else if (token->kind == TOKEN_NAME) {
        ok = parse_name(p, out, &closed);
    } else if (closed) {
        ok = advance(p) && parse_expression(p, BINDS_OR, out) && part_settle(p, out) &&
             close_bracket(p, start);
        out->start = start;
        out->digits = NULL;
        out->bare_term = 0;
    } else if (token->kind == TOKEN_OPERATOR &&
               (token->op == OP_ADD || token->op == OP_SUBTRACT || token->op == OP_NOT)) {
        return parse_prefixed(p, out);
    } else {
        if (token->kind == TOKEN_END)
            diag_error(p->diag, parser_here(p), "a value is missing at the end");
        else
            diag_error(p->diag, parser_here(p), "a value is missing before '%s'", token->word);
        diag_hint(p->diag, "write a number%s here", parser_in_quantity(p) ? "" : " or a name");
        return false;
    }
    return ok && parse_raised(p, out) && parse_unit(p, closed, out);
}

static Precedence next_precedence(const FormulaParser *p) {
    return p->token.kind == TOKEN_OPERATOR ? op_precedence(p->token.op) : BINDS_NOTHING;
}

static bool parse_expression(FormulaParser *p, Precedence lowest, Part *out) {
    Part parts[2] = {0};
    *out = parts[0];
    if (++p->depth > FORMULA_DEPTH_LIMIT) {
        diag_error(p->diag, parser_here(p), "this formula nests deeper than the limit of %d levels",
                   FORMULA_DEPTH_LIMIT);
        return diag_hint(p->diag, "write it with fewer brackets inside each other");
    }
    if (!parse_operand(p, &parts[0])) return false;
    for (Precedence binds; (binds = next_precedence(p)) >= lowest;) {
        const Op op = p->token.op;
        const size_t offset = p->token.start;
        /* Powers group from the right, and all else from the left. */
        if (!check_operator(p) || !advance(p) ||
            !parse_expression(p, binds == BINDS_POWER ? binds : binds + 1, &parts[1]) ||
            !part_combine(p, op, parts, offset))
            return false;
        if (binds == BINDS_COMPARISON && next_precedence(p) == BINDS_COMPARISON) {
            diag_error(p->diag, parser_here(p), "comparisons cannot be chained");
            return diag_hint(p->diag, "write a < b and b < c");
        }
    }
    p->depth--;
    *out = parts[0];
    return true;
}

/* YAML keeps a word processor's quotation marks as part of the text. Returns where that starts. */
static size_t skip_quotes(FormulaParser *p) {
    static const char *const PAIRS[][2] = {{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"„", "”"},
                                           {"‚", "‘"}, {"«", "»"}, {"»", "«"}, {"”", "”"},
                                           {"’", "’"}, {"“", "“"}};
    const char *text = p->text.text;
    for (size_t i = 0; (*text & 0x80) && i < COUNT_OF(PAIRS); i++) {
        const size_t opening = strlen(PAIRS[i][0]), closing = strlen(PAIRS[i][1]);
        if (p->end < opening + closing || !starts_with(text, PAIRS[i][0]) ||
            strcmp(text + p->end - closing, PAIRS[i][1]) != 0)
            continue;
        p->end -= closing;
        return opening;
    }
    return 0;
}

bool parse_text(Text text, const ParseRules *rules, Parsed *out, Diag *diag) {
    if (!text.text) text.text = "";
    FormulaParser p = {.text = text, .end = strlen(text.text), .rules = rules, .diag = diag};
    if (p.end > FORMULA_LENGTH_LIMIT) {
        diag_error(diag, text.where, "this formula is longer than the limit of %d bytes",
                   FORMULA_LENGTH_LIMIT);
        return diag_hint(diag, "shorten it, by naming its parts under \"signals\"");
    }
    Part part;
    if (!move_to(&p, skip_quotes(&p)) || !parse_expression(&p, BINDS_OR, &part)) return false;
    if (p.token.kind != TOKEN_END) return refuse_leftover(&p);
    if (!part.value.expr && !isfinite(part.value.constant)) {
        diag_error(diag, parser_place(&p, p.fault_offset), "this %s",
                   p.fault ? p.fault : "has no value");
        return diag_hint(diag, "the arithmetic must give a finite number");
    }
    *out = (Parsed){.name_count = p.name_count, .number = part.value.constant};
    if (!part.value.named) out->unit = part.unit, out->unit_offset = part.unit_offset;
    if (!part_settle(&p, &part)) return false;
    out->value = part.value;
    return true;
}
