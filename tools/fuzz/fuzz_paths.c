/* Lines of PATH=VALUE, as for --set. The first byte picks the scene that they change. */
#include "support.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    Arena arena = {0};
    Diag diag = {0};
    Document *document = base_document(data[0]);
    /* Arguments, unlike scenes, may hold any bytes. */
    for (char *rest = arena_string(&arena, (const char *)data + 1, size - 1); rest;)
        REQUIRE(document_set(document, "--set", strsep(&rest, "\n"), &diag) || !diag_ok(&diag));
    check_document(document, NULL, &diag);
    settle(true, &diag);
    document_free(document);
    arena_free(&arena);
    return 0;
}
