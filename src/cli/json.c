#include "cli/json.h"

#include "base/format.h"

#include <math.h>

/* The bytes of the character that starts here; 0 if they are not UTF-8. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xC0 || text[0] >= 0xF8) return 0;
    const size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

void json_add_string(Buffer *out, const char *text) {
    buffer_add(out, "\"");
    while (*text) {
        const size_t length = character_length((const unsigned char *)text);
        if (!length)
            buffer_add(out, "\\ufffd");
        else if (*text == '"' || *text == '\\')
            buffer_printf(out, "\\%c", *text);
        else if (*text == '\n')
            buffer_add(out, "\\n");
        else if ((unsigned char)*text < ' ')
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        else
            buffer_append(out, text, length);
        text += max_size(length, 1);
    }
    buffer_add(out, "\"");
}

void json_add_number(Buffer *out, double value) {
    char digits[EXACT_SIZE];
    buffer_add(out, isfinite(value) ? format_exact(digits, value) : "null");
}

void json_add_strings(Buffer *out, const char *const *texts, size_t count) {
    buffer_add(out, "[");
    for (size_t i = 0; i < count; i++) {
        if (i) buffer_add(out, ", ");
        json_add_string(out, texts[i]);
    }
    buffer_add(out, "]");
}

static void add_messages(Buffer *out, const Diag *diag, Severity lowest, Severity highest) {
    Buffer text = {0};
    const char *separator = "";
    buffer_add(out, "[");
    for (size_t i = 0; i < diag->count; i++) {
        const Message *message = &diag->messages[i];
        if (message->severity < lowest || message->severity > highest) continue;
        buffer_clear(&text);
        message_format(message, &text);
        if (text.failed) break;
        text.data[text.length - 1] = '\0'; /* the last newline */
        buffer_add(out, separator);
        json_add_string(out, text.data);
        separator = ", ";
    }
    buffer_add(out, "]");
    out->failed |= text.failed;
    buffer_free(&text);
}

void json_add_messages(Buffer *out, const Diag *diag) {
    buffer_add(out, "\"notes\": ");
    add_messages(out, diag, SEVERITY_NOTE, SEVERITY_NOTE);
    buffer_add(out, ", \"warnings\": ");
    add_messages(out, diag, SEVERITY_WARNING, SEVERITY_WARNING);
    buffer_add(out, ", \"errors\": ");
    add_messages(out, diag, SEVERITY_ERROR, SEVERITY_FAILURE);
}
