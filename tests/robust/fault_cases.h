/* Small jobs that between them use every system, feature, command and format, for tests that make
 * something fail part-way through each. */
#pragma once

#include "support/temp_dir.h"

typedef struct Errand {
    const char *command; /* the program's arguments, parted by spaces; NULL calls the library */
    const char *scene;   /* saved as scene.yaml */
} Errand;

extern const Errand errands[];
extern const size_t errand_count;
enum { FORMAT_ERRANDS = 6 }; /* the first so many write every format */

/* Makes one thing fail in each run, until it has tried them all. */
typedef struct Saboteur {
    void (*arm)(size_t run); /* runs count from 1 */
    bool (*disarm)(void);    /* whether anything failed */
    const char *message;     /* part of what the user must be told */
    bool may_part_outputs;   /* it can strike between putting one file in place and the next */
} Saboteur;

/* Requires of each run: that it succeeds with the usual outputs, or fails, says why, and leaves the
 * old ones; and that no other file or descriptor is left. Gives the number of runs. */
size_t errand_sabotage(const Errand *errand, const Saboteur *saboteur);
