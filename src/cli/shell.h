/* Users' text as words of a POSIX shell. */
#pragma once

#include "base/buffer.h"

/* Whether it needs no quotes. */
bool shell_is_plain(const char *word);
void shell_add_word(Buffer *out, const char *word);
