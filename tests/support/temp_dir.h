/* An empty current folder for each test, removed afterwards. */
#pragma once

#include "support/check.h"

#define IN_WORKROOM(test) cmocka_unit_test_setup_teardown(test, workroom_enter, workroom_leave)

int workroom_enter(void **state);
int workroom_leave(void **state);

/* How many entries the current folder has, hidden ones included. */
size_t workroom_count(void);
/* Whether both files exist, and hold the same bytes. */
bool workroom_same(const char *a, const char *b);
void workroom_save(const char *path, const char *text);
