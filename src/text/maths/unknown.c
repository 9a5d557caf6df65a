/* What to say of a command that is not known. */
#include "text/maths/parser.h"

#include "base/format.h"
#include "base/spelling.h"

enum { NAME_SIZE = 48 };

typedef struct NearestCommand {
    char typed[NAME_SIZE];
    char misspelt[NAME_SIZE]; /* a command one letter away */
    char prefix[NAME_SIZE];   /* a command that lacks only the last letter */
} NearestCommand;

/* So many names are short that only a long one tells a slip from a command of some package. */
static void consider(void *context, const char *name, size_t length) {
    NearestCommand *nearest = context;
    const size_t typed = strlen(nearest->typed);
    char known[NAME_SIZE];
    format_text(known, sizeof known, "%.*s", (int)length, name);
    if (length >= 3 && length + 1 == typed && !strncmp(nearest->typed, known, length) &&
        nearest->typed[length] != known[length - 1])
        memcpy(nearest->prefix, known, sizeof known);
    Suggestion suggestion = {.word = nearest->typed};
    suggestion_offer(&suggestion, known);
    if (typed >= 4 && suggestion.best && suggestion.distance <= 1 && !*nearest->misspelt)
        memcpy(nearest->misspelt, known, sizeof known);
}

void reject_command(TokenStream *stream, TexToken token) {
    static const char *const refused[][3] = {
        {"\\hline", "must begin a row", "put it after \\\\, within an array"},
        {"\\hdashline", "must begin a row", "put it after \\\\, within an array"},
        {"\\includegraphics", "is not supported", "add a shape of the type \"image\" instead"},
        {"\\reflectbox", "is not supported", "type the mirrored character itself"},
        {"\\mathreflectbox", "is not supported", "type the mirrored character itself"},
        {"\\ce", "is not supported", "write, say, \\mathrm{H_2O}"},
        {"\\eqref", "is not supported", "write the number itself, and give it with \\tag"},
        {"\\ref", "is not supported", "write the number itself, and give it with \\tag"},
        {"\\intertext", "is not supported", "put the words on a line of their own"},
        {"\\multicolumn", "is not supported", "write a cell for each column"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (token_is(token, refused[i][0]))
            stream_fault(stream, token, refused[i][2], "%s %s", refused[i][0], refused[i][1]);

    NearestCommand nearest = {0};
    format_text(nearest.typed, NAME_SIZE, "%.*s", (int)token.length - 1, token.text + 1);
    for (size_t i = 0; i < stream->setup->macro_count; i++) {
        const char *name = stream->setup->macros[i].name.text;
        consider(&nearest, name, strlen(name));
    }
    maths_visit_commands(consider, &nearest);
    char fix[4 * NAME_SIZE] = "define it under \"macros\", or write \\$ for a plain dollar";
    if (*nearest.prefix)
        format_text(fix, sizeof fix, "did you mean \\%s %s? If not, define it under \"macros\"",
                    nearest.prefix, nearest.typed + strlen(nearest.prefix));
    else if (*nearest.misspelt)
        format_text(fix, sizeof fix, "did you mean \\%s? If not, define it under \"macros\"",
                    nearest.misspelt);
    stream_fault(stream, token, fix, "unknown maths command %.*s", TOKEN_TEXT(token));
}
