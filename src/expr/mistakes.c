/* What the parser says of text that is not a formula. */
#include "expr/parser.h"

static const char DECIMAL_FIX[] =
    "use a decimal point, as in 9.81, and no separator between thousands";

static const char *before(const FormulaParser *p) { return p->text.text + p->token.start; }

static bool between_digits(const FormulaParser *p) {
    return p->token.start > 0 && is_digit(before(p)[-1]) && is_digit(p->text.text[p->token.end]);
}

/* Whether the token follows a number, and not a name such as x1. `has_point` is of that number. */
static bool after_number(const FormulaParser *p, bool *has_point) {
    size_t start = p->token.start;
    *has_point = false;
    for (; start && (is_digit(p->text.text[start - 1]) || p->text.text[start - 1] == '.'); start--)
        *has_point |= p->text.text[start - 1] == '.';
    const char *previous = p->text.text + start - (start > 0);
    return start < p->token.start && !(start && (letter_length(previous) || *previous == '^'));
}

bool parser_at_decimal_comma(const FormulaParser *p) {
    return parser_at(p, ',') && between_digits(p);
}

bool check_operator(FormulaParser *p) {
    const char *word = p->token.word, *rest = p->text.text + p->token.end;
    bool has_point;
    int power;
    if (!between_digits(p) || !after_number(p, &has_point)) return true;
    const bool power_of_ten = starts_with(rest, "10") &&
                              (rest[2] == '^' || rest[2] == '*' || raised_length(rest + 2, &power));
    if ((!strcmp(word, "·") || !strcmp(word, "⋅") || !strcmp(word, "∙")) && !has_point &&
        !power_of_ten) {
        diag_error(p->diag, parser_here(p),
                   "a raised dot between digits could be a decimal point or a product");
        return diag_hint(p->diag, "write 9.81 for a decimal, or 9*81 for a product");
    }
    if (!strcmp(word, "–") || !strcmp(word, "—")) {
        diag_error(p->diag, parser_here(p), "this looks like a range, but one number is needed");
        return diag_hint(p->diag,
                         "write one value, or for a difference put spaces around the sign");
    }
    return true;
}

/* At the 200 of "1 200". */
static bool at_digit_group(const FormulaParser *p) {
    size_t start = p->token.start;
    while (start && !is_digit(p->text.text[start - 1])) start--;
    return start && start + space_length(p->text.text + start) == p->token.start &&
           strspn(before(p), "0123456789") == 3;
}

static bool refuse_separator(FormulaParser *p, const char *what, const char *fix) {
    diag_error(p->diag, parser_here(p), "a number cannot hold %s", what);
    return diag_hint(p->diag, "%s", fix);
}

/* A word after a value, which is not a unit that may stand there. */
static bool refuse_word(FormulaParser *p) {
    const char *word = p->token.word;
    const bool meant_unit = p->token.kind == TOKEN_NAME && !name_is_pi(word) &&
                            p->text.text[p->token.end] != '(' && !parser_knows(p, word);
    WrittenUnit unit;
    const UnitContext context = {p->rules->is_name, p->rules->context, false};
    if (meant_unit && unit_read(before(p), &context, &unit)) {
        diag_error(p->diag, parser_here(p),
                   "the unit '%.*s' follows a name, or what already has a unit", (int)unit.length,
                   before(p));
        return diag_hint(p->diag,
                         "give a value one unit; after a name that has none, write (name) %.*s",
                         (int)unit.length, before(p));
    }
    if (meant_unit && parser_in_quantity(p)) {
        diag_error(p->diag, parser_here(p), "'%.*s' is not a known unit here",
                   (int)(p->end - p->token.start), before(p));
        return unit_hint(word, p->rules->dimension, p->diag);
    }
    diag_error(p->diag, parser_here(p), "an operator is missing before '%s'", word);
    return diag_hint(p->diag, "write products with *, as in 2*pi; a unit follows only a number");
}

bool refuse_leftover(FormulaParser *p) {
    const char *word = p->token.word;
    const bool after_digit = p->token.start > 0 && is_digit(before(p)[-1]);
    if (parser_at_decimal_comma(p)) return refuse_separator(p, "a comma", DECIMAL_FIX);
    if (parser_at(p, ':') && between_digits(p))
        return refuse_separator(p, "a colon", "write a time in one unit, as in 90 s or 1.5 min");
    if (after_digit && *word == '_')
        return refuse_separator(p, "an underscore",
                                "write it without separators, as in 10000 or 1e4");
    if (after_digit && *word == '.') return refuse_separator(p, "a second point", DECIMAL_FIX);
    if (p->token.kind == TOKEN_PRIME && between_digits(p))
        return refuse_separator(p, "an apostrophe", DECIMAL_FIX);
    if (at_digit_group(p))
        return refuse_separator(p, "a space",
                                "write no separator between thousands, and products with *");
    if (parser_at(p, ')')) {
        diag_error(p->diag, parser_here(p), "this ')' closes nothing");
        return diag_hint(p->diag, "remove it, or add a '(' before");
    }
    if (p->token.kind == TOKEN_PRIME) {
        diag_error(p->diag, parser_here(p), "a prime can follow only a name");
        return diag_hint(p->diag, "name the formula under \"signals\", and put the prime on that");
    }
    if (p->token.kind == TOKEN_NUMBER || p->token.kind == TOKEN_NAME || parser_at(p, '('))
        return refuse_word(p);
    diag_error(p->diag, parser_here(p), "'%s' has no meaning here", word);
    if (parser_at(p, '=')) return diag_hint(p->diag, "compare with ==");
    if (parser_at(p, '%')) return diag_hint(p->diag, "for a remainder, write mod(a, b)");
    if (parser_at(p, '?')) return diag_hint(p->diag, "for a choice, write if(condition, a, b)");
    if (!strcmp(word, "±")) return diag_hint(p->diag, "write one value, without its uncertainty");
    if (!strcmp(word, "°")) return diag_hint(p->diag, "a unit follows only a number, as in 90°");
    return diag_hint(p->diag, "the operators are + - * / ^, < <= > >= == !=, and, or, not");
}

bool refuse_function(FormulaParser *p, const Token *name) {
    static const char *const MEASURES[] = {"mean",  "average", "avg",    "rms",     "final",
                                           "first", "count",   "period", "lyapunov"};
    /* Other programs' names, and functions that are easily written out. */
    static const char *const OTHERS[][2] = {
        {"arcsin", "asin(x)"},
        {"arccos", "acos(x)"},
        {"arctan", "atan(x)"},
        {"arctan2", "atan2(y, x)"},
        {"sine", "sin(x)"},
        {"cosine", "cos(x)"},
        {"sgn", "sign(x)"},
        {"fabs", "abs(x)"},
        {"power", "pow(a, b)"},
        {"degrees", "deg(x)"},
        {"radians", "rad(x)"},
        {"sec", "1/cos(x)"},
        {"csc", "1/sin(x)"},
        {"cot", "1/tan(x)"},
        {"sech", "1/cosh(x)"},
        {"coth", "1/tanh(x)"},
        {"log2", "log(x)/log(2)"},
        {"log1p", "log(1 + x)"},
        {"expm1", "exp(x) - 1"},
        {"exp2", "2^x"},
        {"cbrt", "x^(1/3)"},
        {"sqr", "x^2"},
        {"sinc", "sin(x)/x"},
        {"sind", "sin(rad(x))"},
        {"cosd", "cos(rad(x))"},
        {"tand", "tan(rad(x))"},
        {"diff", "x'"},
        {"asinh", "log(x + sqrt(x^2 + 1))"},
        {"acosh", "log(x + sqrt(x^2 - 1))"},
        {"atanh", "log((1 + x)/(1 - x))/2"},
        {"step", "(x > 0)"},
        {"heaviside", "(x > 0)"},
    };
    const char *word = name->word;
    diag_error(p->diag, parser_place(p, name->start), "there is no function '%s'", word);
    if (parser_knows(p, word))
        return diag_hint(p->diag, "a name takes no argument; for a product, write %s*(...)", word);
    for (size_t i = 0; i < COUNT_OF(MEASURES); i++)
        if (same_word(word, MEASURES[i]))
            return diag_hint(p->diag,
                             "a formula sees one instant; for a number from the whole run, "
                             "add it under \"measures\" and use its name");
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (same_word(word, OTHERS[i][0])) return diag_hint(p->diag, "write %s", OTHERS[i][1]);
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < op_function_count; i++)
        suggestion_offer_name(&suggestion, op_functions[i].name);
    if (suggestion.best) return diag_hint(p->diag, "did you mean '%s'?", suggestion.best);
    Buffer list = {0};
    for (size_t i = 0; i < op_function_count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", op_functions[i].name);
    diag_hint(p->diag, "the functions are %s", buffer_text(&list));
    if (list.failed) diag_no_memory(p->diag);
    buffer_free(&list);
    return false;
}

bool refuse_named_unit(FormulaParser *p, const WrittenUnit *unit) {
    const int length = (int)unit->length;
    if (!unit->named) {
        diag_error(p->diag, parser_here(p), "'%.*s' could be one unit, or divide by a name", length,
                   before(p));
        return diag_hint(p->diag, "write a unit with a negative power, as in kg m^-1, or put "
                                  "spaces around a / that divides by the name");
    }
    diag_error(p->diag, parser_here(p), "'%.*s' could be a unit or a name of this scene", length,
               before(p));
    return diag_hint(p->diag, "for the name, put * before it; for the unit, spell it out, as in "
                              "2 metres, or write the number in SI");
}

void warn_of_half_unit(FormulaParser *p) {
    size_t end = p->token.start;
    while (end && p->text.text[end - 1] == ' ') end--;
    const char *number = p->text.text + end - min_size(end, 3);
    if (p->token.kind != TOKEN_NAME || !(starts_with(number, "1/2") || starts_with(number, "0.5")))
        return;
    diag_warning(p->diag, parser_here(p), "this '%s' is read as a unit, not as a name",
                 p->token.word);
    diag_hint(p->diag, "for a name, define it under \"parameters\" and put * before it; for the "
                       "unit, put brackets around it and its number");
}
