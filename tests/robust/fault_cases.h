/* Small jobs that between them use every system, feature, command and format, for tests that make
 * something fail part-way through each. */
#pragma once

#include "support/temp_dir.h"

typedef struct FaultCase {
    const char *command; /* the program's arguments, parted by spaces; NULL calls the library */
    const char *scene;   /* saved as scene.yaml */
} FaultCase;

extern const FaultCase fault_cases[];
extern const size_t fault_case_count;
enum { FORMAT_CASES = 6 }; /* the first so many write every format */

/* Makes one thing fail in each run, until it has tried them all. */
typedef struct FaultInjector {
    void (*arm)(size_t run); /* runs count from 1 */
    bool (*disarm)(void);    /* whether anything failed */
    const char *message;     /* part of what the user must be told */
    bool may_part_outputs;   /* it can strike between putting one file in place and the next */
} FaultInjector;

/* Requires of each run: that it succeeds with the usual outputs, or fails, says why, and leaves the
 * old ones; and that no other file or descriptor is left. Gives the number of runs. */
size_t inject_faults(const FaultCase *fault_case, const FaultInjector *injector);
