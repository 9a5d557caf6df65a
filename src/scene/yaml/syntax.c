#include "scene/yaml/syntax.h"

#include <string.h>

static const char *line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') at--;
    return at;
}

static bool line_holds(const char *line, const char *part) {
    return memmem(line, strcspn(line, "\n"), part, strlen(part)) != NULL;
}

static bool says(const SyntaxError *error, const char *words) {
    return strstr(error->problem, words) || strstr(error->context, words);
}

/* Faults that show in the line or the one above, whatever libyaml made of them. */
static bool explain_line(const SyntaxError *error, Diag *diag) {
    const char *line = line_start(error->text, error->found.at);
    const char *above = line > error->text ? line_start(error->text, line - 1) : line;
    const Location where = error->found.where;
    if (memchr(line, '\t', strspn(line, " \t-")) || *error->found.at == '\t') {
        diag_error(diag, where, "a tab is used for indentation");
        diag_hint(diag, "YAML takes only spaces there; replace each tab with spaces");
    } else if (strncmp(line, "```", 3) == 0) {
        diag_error(diag, where, "this is a Markdown fence, which is no part of the scene");
        diag_hint(diag, "remove the lines that start with ```");
    } else if (line_holds(line, ":\xC2\xA0") || line_holds(above, ":\xC2\xA0")) {
        const bool here = line_holds(line, ":\xC2\xA0");
        diag_error(diag, (Location){where.source, where.line - !here, 1},
                   "a colon on this line is followed by a no-break space");
        diag_hint(diag, "type the spaces again");
    } else if (line_holds(line, "“") || line_holds(line, "‘")) {
        diag_error(diag, where, "curly quotes do not quote in YAML");
        diag_hint(diag, "use straight ones: '...'");
    } else {
        return false;
    }
    return true;
}

/* A comment on this line that was surely meant as a value, as in {color: #ff0000}; or NULL. */
static const char *swallowing_comment(const char *line) {
    int open = 0;
    char quote = 0;
    for (const char *at = line; *at && *at != '\n'; at++) {
        const bool starts_word = at == line || strchr(" [{,", at[-1]);
        if (quote) {
            if (*at == quote) quote = 0;
        } else if (starts_word && strchr("'\"", *at)) {
            quote = *at;
        } else if (starts_word && *at == '#') {
            return open > 0 && !strchr(" #\n", at[1]) ? at : NULL;
        } else {
            open += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        }
    }
    return NULL;
}

/* Such a comment takes the closing bracket with it, and libyaml notices only lines later. */
static bool explain_comment(const SyntaxError *error, Diag *diag) {
    Location where = error->found.where;
    for (const char *line = line_start(error->text, error->found.at);; where.line--) {
        const char *comment = swallowing_comment(line);
        if (comment) {
            where.column = 1;
            diag_error(diag, text_location((Text){line, where}, (size_t)(comment - line)),
                       "# starts a comment, which hides the rest of the line");
            diag_hint(diag, "put the value in quotes: \"%.*s\"",
                      (int)min_size(strcspn(comment, " ,]}\n"), 40), comment);
            return true;
        }
        if (line == error->text) return false;
        line = line_start(error->text, line - 1);
    }
}

static void explain_brackets(const SyntaxError *error, Diag *diag) {
    const char closer = says(error, "flow mapping") ? '}' : ']';
    if (*error->found.at && error->found.where.line == error->opened.where.line) {
        diag_error(diag, error->found.where, "a comma or %c was expected here", closer);
        diag_hint(diag,
                  "inside brackets, put text in single quotes if it holds any of , : [ ] { }");
    } else {
        diag_error(diag, error->opened.where, "this %c is not closed, or a comma is missing in it",
                   *error->opened.at);
        diag_hint(diag, "add the %c, or the comma", closer);
    }
}

void syntax_error_report(const SyntaxError *error, Diag *diag) {
    const Location found = error->found.where;
    if (says(error, "escape") || says(error, "hexdecimal")) {
        diag_error(diag, found, "in double quotes a backslash starts an escape, and this is none");
        diag_hint(diag, "use single quotes around maths and paths: '$\\omega$'");
    } else if (says(error, "quoted scalar")) {
        diag_error(diag, error->opened.where, "this quote is never closed");
        diag_hint(diag, "close it; inside single quotes, write an apostrophe twice");
    } else if ((says(error, "flow") && explain_comment(error, diag)) || explain_line(error, diag)) {
        return;
    } else if (says(error, "flow mapping") || says(error, "flow sequence")) {
        explain_brackets(error, diag);
    } else if (says(error, "flow node")) {
        diag_error(diag, found, "a value was expected here");
        diag_hint(diag, "look for a doubled comma, or for a [ or { above that is not closed");
    } else if (says(error, "mapping values are not allowed")) {
        diag_error(diag, found, "a key cannot stand here");
        diag_hint(diag, "put text that holds \": \" in single quotes; otherwise check this line's "
                        "indentation, and that the key above has a colon and a space");
    } else if (says(error, "could not find expected ':'")) {
        diag_error(diag, error->opened.where, "this line has no key");
        diag_hint(diag, "put a colon and a space after the key");
    } else if (says(error, "cannot start any token") || says(error, "alphabetic or numeric")) {
        diag_error(diag, found, "YAML does not allow this character here");
        diag_hint(diag, "put the value in single quotes");
    } else if (says(error, "block mapping") || says(error, "block collection") ||
               says(error, "document start")) {
        const char *line = line_start(error->text, error->found.at);
        const bool first = line + strspn(line, " ") == error->found.at;
        diag_error(diag, found,
                   first ? "this line is not indented like those beside it"
                         : "text goes on after a closing quote or bracket");
        diag_hint(diag, first ? "line up the keys of a mapping, and the dashes of a list"
                              : "put the whole text in single quotes, with each apostrophe twice");
    } else {
        diag_error(diag, found, "this is not YAML: %s", error->problem);
        diag_hint(diag, "check the brackets, quotes and indentation here");
    }
}
