/* What the pendulum's files share.
 *
 * For n links the state is n angles, from straight down and counter-clockwise, then their n rates,
 * then the work done by damping. A record ends with the sine, cosine and tension of each link. */
#pragma once

#include "systems/pendulum/pendulum.h"

/* The constants are the gravity, then these for each link. */
enum { ROD_LENGTH, ROD_PER_LENGTH, ROD_MASS, ROD_PER_MASS, ROD_DAMPING, ROD_CONSTANTS };

#define GRAVITY(constants) ((constants)[0])
#define ROD_INDEX(link, which) (1 + (link)*ROD_CONSTANTS + (which))
#define ROD(constants, link, which) ((constants)[ROD_INDEX(link, which)])

/* Numbers needed for n links. */
#define STATE_SIZE(n) (2 * (n) + 1)
#define RECORD_SINES(n) (RECORD_STATE + 2 * STATE_SIZE(n))
#define RECORD_SIZE(n) (RECORD_SINES(n) + 3 * (n))
#define SOLVE_SCRATCH(n) (4 * (n))
#define CONSTANT_COUNT(n) (1 + (n)*ROD_CONSTANTS)
#define BLOCK_ROWS(n) (SOLVE_SCRATCH(n) + CONSTANT_COUNT(n) + RECORD_SIZE(n))
#define STEP_SCRATCH(n) (SOLVE_SCRATCH(n) + 3 * (n) + 4 * STATE_SIZE(n))

typedef struct Pendulum {
    Model model;
    bool damped;
    SignalInfo signals[5];
    const PendulumParams *params;
    const char **angle_symbols;
} Pendulum;

static inline size_t link_count(const Model *model) { return model->coordinates; }

/* What kernel.h compiles for one width of vector. */
typedef struct PendulumKernels {
    LaneKernel fused[2]; /* without damping, and with it */
    LaneClass block;
} PendulumKernels;

extern const PendulumKernels pendulum_kernels_1, pendulum_kernels_2, pendulum_kernels_4,
    pendulum_kernels_8;

/* A pendulum's LaneModel has a `bool` for its equations: whether it is damped. */
LaneModel pendulum_lanes(size_t n, bool damped, const double *constants);

/* The squared angular frequency of a normal mode (from 0, the slowest) under unit gravity. */
double pendulum_mode_stiffness(size_t n, const double *constants, size_t mode);
/* That mode's angles, with the largest 1 in size and the first not negative. `scratch` holds 2 n
 * numbers. */
void pendulum_mode_shape(size_t n, const double *constants, size_t mode, double *scratch,
                         double *angles);

/* Fills the constants and the first state from the scene's keys. */
bool pendulum_start(const PendulumParams *params, double *constants, double *y, Diag *diag);

bool pendulum_drag(const Model *model, double *scratch, const double *y, size_t point, Vec2 target,
                   Buffer *settings);
