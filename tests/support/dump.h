/* Bound values as text, to the last bit and without their locations, so that two can be compared.
 */
#pragma once

#include "scene/scene.h"

/* The member of `parent` that the field names. */
void dump_field(const Field *field, const void *parent, Buffer *out);
void dump_scene(const Scene *scene, Buffer *out);

#define assert_same_scene(a, b) check_same_scene(a, b, __FILE__, __LINE__)
void check_same_scene(const Scene *a, const Scene *b, const char *file, int line);
