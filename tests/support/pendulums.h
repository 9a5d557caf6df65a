/* Pendulums that several tests share. */
#pragma once

#include "support/check.h"
#include "support/sim_fixture.h"

#include <string.h>

/* Two equal links, released from 120 degrees. */
#define HIGH_RELEASE "system: {type: pendulum, links: [{angle: 120deg, count: 2}]}\n"

#define THREE_LINKS                                                                                \
    "system: {type: pendulum, gravity: 9.81, links: [\n"                                           \
    "  {mass: 1, length: 1, angle: 1rad, velocity: 0.3rad/s},\n"                                   \
    "  {mass: 0.5, length: 0.7, angle: -0.5rad, velocity: -1rad/s},\n"                             \
    "  {mass: 2, length: 0.4, angle: 2rad, velocity: 2rad/s}]}\n"

static inline SimFixture trial_of(const char *yaml, const char *const *sets) {
    return trial_start(scene_from_text(yaml, sets));
}

/* The first numbers of run 1's state at t. */
#define assert_state(trial, t, tolerance, ...)                                                     \
    do {                                                                                           \
        const double want[] = {__VA_ARGS__};                                                       \
        trial_seek(trial, t);                                                                      \
        for (size_t at = 0; at < COUNT_OF(want); at++)                                             \
            assert_close(sim_state((trial)->sim, 0)[at], want[at], tolerance);                     \
    } while (0)

/* Of the bits of a run's coordinates and rates at the clock. */
static inline uint64_t state_hash(Sim *sim, size_t run) {
    const double *y = sim_state(sim, run);
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < sim_model(sim, run)->phase; i++) {
        uint64_t bits;
        memcpy(&bits, &y[i], sizeof bits);
        for (int shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 255)) * 0x100000001B3;
    }
    return hash;
}
