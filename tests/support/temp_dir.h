/* An empty current folder for each test, removed afterwards. */
#pragma once

#include "support/check.h"

#define IN_TEMP_DIR(test) cmocka_unit_test_setup_teardown(test, temp_dir_enter, temp_dir_leave)

int temp_dir_enter(void **state);
int temp_dir_leave(void **state);

/* How many entries the current folder has, hidden ones included. */
size_t temp_dir_count(void);
/* Whether both files exist, and hold the same bytes. */
bool temp_dir_same(const char *a, const char *b);
void temp_dir_save(const char *path, const char *text);
