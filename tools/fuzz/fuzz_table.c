/* A CSV table of overrides, and the scenes of its first and last rows. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    Diag diag = {0};
    Table *table = table_parse("table.csv", (const char *)data + 1, size - 1, &diag);
    if (table) {
        Document *document = base_document(data[0]);
        const size_t rows = table_row_count(table);
        REQUIRE(rows > 0);
        check_document(document, &(SceneChoice){.table = table}, &diag);
        if (rows > 1)
            check_document(document, &(SceneChoice){table, rows - 1, .split = true}, &diag);
        document_free(document);
    }
    settle(table != NULL, &diag);
    table_free(table);
    return 0;
}
