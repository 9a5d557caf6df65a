#include "cli/shell.h"

#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,=+@%"

bool shell_is_plain(const char *word) { return *word && !word[strspn(word, PLAIN)]; }

void shell_add_word(Buffer *out, const char *word) {
    if (shell_is_plain(word)) {
        buffer_add(out, word);
        return;
    }
    buffer_add(out, "'");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add(out, "'\\''");
        else if (*word == '\r') /* sbatch refuses a script with a DOS line end anywhere */
            buffer_add(out, "\r''");
        else
            buffer_append(out, word, 1);
    }
    buffer_add(out, "'");
}
