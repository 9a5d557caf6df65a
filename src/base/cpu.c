#include "base/cpu.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

unsigned cpu_detect(void) {
    unsigned flags = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) flags |= CPU_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl"))
        flags |= CPU_AVX512;
#endif
    return flags;
}

size_t cpu_count(void) {
#ifdef __linux__
    cpu_set_t allowed; /* a scheduler or taskset may grant fewer cores than the machine has */
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

double cpu_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
