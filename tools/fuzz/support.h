/* What the harnesses share. Each aborts when a promise is broken, as a sanitizer does. */
#pragma once

#include "scene/scene.h"
#include "text/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition, NULL))
_Noreturn void broken(const char *promise, const Diag *diag);

/* The bytes as one text of a scene, in a block of exactly that size. */
typedef struct FuzzInput {
    Source source;
    Text text;
    Arena arena;
    Diag diag;
} FuzzInput;

/* False for bytes that no scene can hold: a NUL, or faulty UTF-8. */
bool is_text(const char *bytes, size_t size);
/* False unless they are text. */
bool sample_open(FuzzInput *sample, const uint8_t *data, size_t size);
void sample_close(FuzzInput *sample);

/* A step that failed must have said why, in messages that can be printed. Empties `diag`. */
void settle(bool succeeded, Diag *diag);

/* One for the whole process, since loading fonts is slow. */
Typesetter *shared_typesetter(void);

/* Loads the scene and checks it as `marey check` does. If it is sound, its recipe must load too. */
void check_document(const Document *document, const SceneChoice *choice, Diag *diag);

/* One of a few scenes that between them have every system, for overrides to work on. */
Document *base_document(size_t which);
