/* A scene file, through binding to the checks of the sim and the view. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Diag diag = {0};
    Document *document = document_parse("scene.yaml", (const char *)data, size, &diag);
    if (document) check_document(document, NULL, &diag);
    const size_t runs = document && diag_ok(&diag) ? scene_count_runs(document, NULL, &diag) : 0;
    if (runs > 1) check_document(document, &(SceneChoice){.split = true, .run = runs - 1}, &diag);
    settle(document != NULL, &diag);
    document_free(document);
    return 0;
}
