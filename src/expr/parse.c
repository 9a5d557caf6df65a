/* Precedence climbing, straight to stack code, folding constants on the way. */
#include "expr/token.h"

#include "base/geometry.h"
#include "base/spelling.h"

#include <string.h>

typedef enum Precedence {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER
} Precedence;

typedef struct Function {
    const char *name;
    Op op;
} Function;

static const Function FUNCTIONS[] = {
    {"abs", OP_ABS},     {"sign", OP_SIGN},   {"floor", OP_FLOOR}, {"ceil", OP_CEIL},
    {"round", OP_ROUND}, {"fold", OP_FOLD},   {"wrap", OP_FOLD},   {"deg", OP_DEGREES},
    {"rad", OP_RADIANS}, {"sqrt", OP_SQRT},   {"exp", OP_EXP},     {"log", OP_LOG},
    {"ln", OP_LOG},      {"log10", OP_LOG10}, {"sin", OP_SIN},     {"cos", OP_COS},
    {"tan", OP_TAN},     {"asin", OP_ASIN},   {"acos", OP_ACOS},   {"atan", OP_ATAN},
    {"sinh", OP_SINH},   {"cosh", OP_COSH},   {"tanh", OP_TANH},   {"pow", OP_POWER},
    {"mod", OP_MOD},     {"min", OP_MIN},     {"max", OP_MAX},     {"hypot", OP_HYPOT},
    {"atan2", OP_ATAN2}, {"if", OP_IF},       {"clamp", OP_CLAMP},
};

enum { SUBSCRIPT_LIMIT = 1000000000 };

typedef struct Parser {
    Text text;
    const FormulaNames *names;
    Diag *diag;
    bool before_unit; /* a unit may follow */
    Token token;      /* the next one */
    size_t depth, height, room;
    bool has_pi;
    const char *fault; /* why a constant was first not finite */
    size_t fault_offset;
    size_t count;
    Instruction code[FORMULA_LENGTH_LIMIT]; /* each takes a byte of the text or more */
} Parser;

static bool parse_expression(Parser *p, Precedence lowest);

static Location here(const Parser *p) { return text_location(p->text, p->token.start); }
static bool advance(Parser *p) { return token_read(p->text, p->token.end, &p->token, p->diag); }
static bool at(const Parser *p, char c) {
    return p->token.kind == TOKEN_OTHER && p->token.word[0] == c;
}

static const Function *find_function(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (same_word(name, FUNCTIONS[i].name)) return &FUNCTIONS[i];
    return NULL;
}

static bool is_pi(const char *name) { return same_word(name, "pi") || !strcmp(name, "π"); }

static bool too_deep(Parser *p) {
    diag_error(p->diag, here(p), "this formula nests deeper than the limit of %d levels",
               FORMULA_DEPTH_LIMIT);
    return diag_hint(p->diag, "write it with fewer brackets inside each other");
}

static bool push(Parser *p, Instruction operand) {
    if (++p->height > STACK_LIMIT) return too_deep(p);
    p->room = max_size(p->room, p->height);
    p->code[p->count++] = operand;
    return true;
}

static bool push_constant(Parser *p, double value) {
    return push(p, (Instruction){.op = OP_CONSTANT, .constant = value});
}

static const char *name_fault(Op op, const double *x, double result) {
    if ((op == OP_DIVIDE || op == OP_MOD) && x[1] == 0) return "this divides by zero";
    if (isnan(result) || x[0] == 0) return "this has no real value";
    return "the result is too large a number";
}

static void emit(Parser *p, Op op, size_t offset) {
    const size_t operands = op_operands(op);
    p->height -= operands - 1;
    double x[3] = {0};
    for (size_t i = operands; i-- > 0;) {
        const Instruction *operand = &p->code[p->count - operands + i];
        if (operand->op != OP_CONSTANT) {
            p->code[p->count++] = (Instruction){.op = op};
            return;
        }
        x[i] = operand->constant;
    }
    const double result = op_apply(op, x);
    if (!isfinite(result) && !p->fault) {
        p->fault = name_fault(op, x, result);
        p->fault_offset = offset;
    }
    p->count -= operands - 1;
    p->code[p->count - 1].constant = result;
}

static bool between_digits(const Parser *p) {
    const char *c = p->text.text + p->token.start;
    return p->token.start > 0 && is_digit(c[-1]) && is_digit(c[1]);
}

static bool at_decimal_comma(const Parser *p) { return at(p, ',') && between_digits(p); }

/* At the 200 of "1 200". */
static bool at_digit_group(const Parser *p) {
    const char *c = p->text.text + p->token.start;
    return p->token.start > 1 && is_digit(c[-2]) && c[-1] == ' ' && strspn(c, "0123456789") == 3;
}

/* Explains a token that follows a complete value and cannot continue it. */
static bool refuse_leftover(Parser *p) {
    const char *word = p->token.word;
    if (at_decimal_comma(p)) {
        diag_error(p->diag, here(p), "a number cannot hold a comma");
        return diag_hint(p->diag,
                         "use a decimal point, as in 9.81, and no separator between thousands");
    }
    if (at(p, ':') && between_digits(p)) {
        diag_error(p->diag, here(p), "a number cannot hold a colon");
        return diag_hint(p->diag, "write a time in one unit, as in 90 s or 1.5 min");
    }
    if (at(p, ')')) {
        diag_error(p->diag, here(p), "this ')' closes nothing");
        return diag_hint(p->diag, "remove it, or add a '(' before");
    }
    if (at_digit_group(p)) {
        diag_error(p->diag, here(p), "a number cannot hold a space");
        return diag_hint(p->diag, "write no separator between thousands, and products with *");
    }
    if (p->token.kind == TOKEN_NUMBER || p->token.kind == TOKEN_NAME || at(p, '(')) {
        diag_error(p->diag, here(p), "an operator is missing before '%s'", word);
        return diag_hint(p->diag, p->names
                                      ? "write products with *, as in 2*pi; formulas are in SI "
                                        "and take no units, so 90 degrees is rad(90)"
                                      : "write products with *, as in 2*pi, and one unit last");
    }
    diag_error(p->diag, here(p), "'%s' has no meaning here", word);
    if (at(p, '=')) return diag_hint(p->diag, "compare with ==");
    if (at(p, '%')) return diag_hint(p->diag, "for a remainder, write mod(a, b)");
    if (at(p, '?')) return diag_hint(p->diag, "for a choice, write if(condition, a, b)");
    if (!strcmp(word, "°")) return diag_hint(p->diag, "in a formula, 90 degrees is rad(90)");
    return diag_hint(p->diag, "the operators are + - * / ^, < <= > >= == !=, and, or, not");
}

static bool close_bracket(Parser *p, size_t opened) {
    if (at(p, ')')) return advance(p);
    if (p->token.kind != TOKEN_END) return refuse_leftover(p);
    diag_error(p->diag, text_location(p->text, opened), "this '(' is never closed");
    return diag_hint(p->diag, "add a ')'; inside [ ] or { }, quote a formula that holds a comma");
}

static bool refuse_function(Parser *p, const Token *name) {
    Suggestion suggestion = {.word = name->word};
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        suggestion_offer(&suggestion, FUNCTIONS[i].name);
    diag_error(p->diag, text_location(p->text, name->start), "there is no function '%s'",
               name->word);
    if (suggestion.best) return diag_hint(p->diag, "did you mean '%s'?", suggestion.best);
    return diag_hint(p->diag, "for a product, write %s*(...)", name->word);
}

static bool parse_call(Parser *p, const Token *name) {
    const Function *function = find_function(name->word);
    if (!function) return refuse_function(p, name);
    const Op op = function->op;
    const bool takes_more = op == OP_MIN || op == OP_MAX || op == OP_HYPOT;
    const size_t opened = p->token.start, wanted = op_operands(op);
    size_t given = 0;
    bool decimal_comma = false;
    do {
        decimal_comma |= at_decimal_comma(p);
        if (!advance(p) || !parse_expression(p, BINDS_OR)) return false;
        if (++given >= wanted && takes_more) emit(p, op, name->start);
    } while (at(p, ','));
    if (!close_bracket(p, opened)) return false;
    if (takes_more ? given < wanted : given != wanted) {
        static const char *const EXAMPLES[] = {"", "x", "a, b", "a, b, c"};
        diag_error(p->diag, text_location(p->text, name->start), "%s takes %zu%s value%s, not %zu",
                   function->name, wanted, takes_more ? " or more" : "", wanted > 1 ? "s" : "",
                   given);
        if (decimal_comma) return diag_hint(p->diag, "decimals take a point, as in 9.81");
        return diag_hint(p->diag, "write %s(%s)", function->name, EXAMPLES[wanted]);
    }
    if (!takes_more) emit(p, op, name->start);
    return true;
}

static bool parse_subscript(Parser *p, const Token *name, size_t *out) {
    if (!advance(p)) return false;
    const double number = p->token.number;
    if (p->token.kind == TOKEN_NUMBER && number >= 1 && number <= SUBSCRIPT_LIMIT &&
        number == floor(number)) {
        *out = (size_t)number;
        if (!advance(p)) return false;
        if (at(p, ']')) return advance(p);
    }
    diag_error(p->diag, here(p), "'[' takes the number of a run, counting from 1, and then ']'");
    return diag_hint(p->diag, "write %s[2] for the second run", name->word);
}

static bool is_not_finite(const char *name) {
    name += *name == '.';
    return same_word(name, "nan") || same_word(name, "inf") || same_word(name, "infinity");
}

static bool parse_variable(Parser *p, const Token *name) {
    const Location where = text_location(p->text, name->start);
    if (is_not_finite(name->word)) {
        diag_error(p->diag, where, "'%s' is not a finite number", name->word);
        return diag_hint(p->diag, "write an ordinary number, such as 1.5 or 1e9");
    }
    if (find_function(name->word)) {
        diag_error(p->diag, where, "'%s' is a function, and needs brackets", name->word);
        return diag_hint(p->diag, "write %s(...)", name->word);
    }
    if (!p->names) {
        diag_error(p->diag, where, "'%s' is not a number", name->word);
        return diag_hint(p->diag, "write a number or arithmetic, such as 0.5, 1/240 or pi/2");
    }
    size_t subscript = 0;
    if (at(p, '[') && !parse_subscript(p, name, &subscript)) return false;
    const size_t place = p->names->find(p->names->context, name->word, subscript, where, p->diag);
    return place != NO_INDEX && push(p, (Instruction){.op = OP_VARIABLE, .variable = place});
}

static bool parse_name(Parser *p) {
    const Token name = p->token;
    if (!advance(p)) return false;
    if (is_pi(name.word)) {
        p->has_pi = true;
        return push_constant(p, PI);
    }
    if (!strcmp(name.word, "e")) return push_constant(p, M_E);
    return at(p, '(') ? parse_call(p, &name) : parse_variable(p, &name);
}

static bool parse_prefixed(Parser *p) {
    const Op op = p->token.op;
    const size_t offset = p->token.start;
    if (!advance(p) || !parse_expression(p, op == OP_NOT ? BINDS_NOT : BINDS_SIGN)) return false;
    if (op != OP_ADD) emit(p, op == OP_NOT ? OP_NOT : OP_NEGATE, offset);
    return true;
}

static bool parse_operand(Parser *p) {
    const Token *token = &p->token;
    if (token->kind == TOKEN_NUMBER) return push_constant(p, token->number) && advance(p);
    if (token->kind == TOKEN_NAME) return parse_name(p);
    if (token->kind == TOKEN_OPERATOR &&
        (token->op == OP_ADD || token->op == OP_SUBTRACT || token->op == OP_NOT))
        return parse_prefixed(p);
    if (at(p, '(')) {
        const size_t opened = token->start;
        return advance(p) && parse_expression(p, BINDS_OR) && close_bracket(p, opened);
    }
    if (token->kind == TOKEN_END)
        diag_error(p->diag, here(p), "a value is missing at the end");
    else
        diag_error(p->diag, here(p), "a value is missing before '%s'", token->word);
    return diag_hint(p->diag, "write a number%s here", p->names ? " or a name" : "");
}

/* Whether the slash at hand is that of a unit such as "/s". */
static bool starts_unit(const Parser *p) {
    const char *rest = p->text.text + p->token.end;
    rest += space_length(rest);
    return p->before_unit && rest[0] == 's' && !rest[1 + space_length(rest + 1)];
}

static Precedence precedence(const Parser *p) {
    if (p->token.kind != TOKEN_OPERATOR) return BINDS_NOTHING;
    switch (p->token.op) {
    case OP_NOT: return BINDS_NOTHING;
    case OP_OR: return BINDS_OR;
    case OP_AND: return BINDS_AND;
    case OP_ADD:
    case OP_SUBTRACT: return BINDS_SUM;
    case OP_MULTIPLY: return BINDS_PRODUCT;
    case OP_DIVIDE: return starts_unit(p) ? BINDS_NOTHING : BINDS_PRODUCT;
    case OP_POWER: return BINDS_POWER;
    default: return BINDS_COMPARISON;
    }
}

static bool parse_expression(Parser *p, Precedence lowest) {
    if (++p->depth > FORMULA_DEPTH_LIMIT) return too_deep(p);
    if (!parse_operand(p)) return false;
    for (Precedence binds; (binds = precedence(p)) >= lowest;) {
        const Op op = p->token.op;
        const size_t offset = p->token.start;
        /* Powers group from the right, and all else from the left. */
        if (!advance(p) || !parse_expression(p, binds == BINDS_POWER ? binds : binds + 1))
            return false;
        emit(p, op, offset);
        if (binds == BINDS_COMPARISON && precedence(p) == BINDS_COMPARISON) {
            diag_error(p->diag, here(p), "comparisons cannot be chained");
            return diag_hint(p->diag, "write a < b and b < c");
        }
    }
    p->depth--;
    return true;
}

static bool parse(Parser *p) {
    if (!p->text.text) p->text.text = "";
    if (strlen(p->text.text) > FORMULA_LENGTH_LIMIT) {
        diag_error(p->diag, p->text.where, "this formula is longer than the limit of %d bytes",
                   FORMULA_LENGTH_LIMIT);
        return diag_hint(p->diag, "shorten it");
    }
    if (!advance(p) || !parse_expression(p, BINDS_OR)) return false;
    const bool constant = p->count == 1 && p->code[0].op == OP_CONSTANT;
    if (constant && !isfinite(p->code[0].constant)) {
        diag_error(p->diag, text_location(p->text, p->fault_offset), "%s", p->fault);
        return diag_hint(p->diag, "the arithmetic must give a finite number");
    }
    return true;
}

const Formula *formula_compile(Arena *arena, Text text, const FormulaNames *names, Diag *diag) {
    Parser p = {.text = text, .names = names, .diag = diag};
    if (!parse(&p) || (p.token.kind != TOKEN_END && !refuse_leftover(&p))) return NULL;
    const size_t bytes = p.count * sizeof(Instruction);
    Formula *formula = arena_alloc(arena, 1, sizeof(Formula) + bytes);
    if (!formula) {
        diag_no_memory(diag);
        return NULL;
    }
    formula->room = p.room;
    formula->count = p.count;
    memcpy(formula->code, p.code, bytes);
    return formula;
}

static bool could_start_unit(const Parser *p) {
    const Token *token = &p->token;
    switch (token->kind) {
    case TOKEN_NAME: return !is_pi(token->word) && p->text.text[token->end] != '(';
    case TOKEN_NUMBER: return token->number == 1 && p->text.text[token->end] == '/';
    case TOKEN_OPERATOR: return token->op == OP_DIVIDE;
    case TOKEN_OTHER: return at(p, '%') || (unsigned char)token->word[0] >= 0x80;
    default: return true;
    }
}

bool arithmetic_read(Text text, Arithmetic *out, Diag *diag) {
    Parser p = {.text = text, .diag = diag, .before_unit = true};
    if (!parse(&p)) return false;
    if (!could_start_unit(&p)) return refuse_leftover(&p);
    *out = (Arithmetic){p.code[0].constant, p.token.start, p.has_pi};
    return true;
}
