/* JSON writes a character beyond U+FFFF as a pair of escapes, \ud83d\ude00, which libyaml refuses.
 * So libyaml is given \U0001F600\a instead: the same length keeps every position right. */
#pragma once

#include "schema/node.h"

/* The text, or a copy with its pairs rewritten. NULL on failure. */
const char *surrogates_join(Builder *builder, const char *text);

/* Mends a scalar read from that copy. In double quotes the padding is dropped. Elsewhere escapes
 * are plain text, and are put back from `original`, where the scalar starts in the real text. */
void surrogates_restore(char *value, bool double_quoted, const char *original);
