#include "ode/explicit.h"
#include "sim/engines/simd.h"
#include "sim/engines/stepper.h"

static void complete(LaneWork *work, double *scratch) {
    const SimdWork *simd = (const SimdWork *)work;
    const Model *model = simd->model;
    const double t = simd->steps * work->dt;
    double *y = work->to + RECORD_STATE;
    model->class->derivative(model, scratch, t, y, y + work->size);
    if (!model->has_energy) return;
    const Energy energy = model->class->energy(model, scratch, t, y);
    work->to[RECORD_KINETIC] = energy.kinetic;
    work->to[RECORD_POTENTIAL] = energy.potential;
    work->to[RECORD_WORK] = energy.work;
}

/* As judge_step. */
static bool within_limit(const SimdWork *simd) {
    const double *record = simd->work.to;
    double *monitors = simd->work.monitors;
    double error = fabs(record[RECORD_KINETIC] + record[RECORD_POTENTIAL] -
                        monitors[MONITOR_START_ENERGY] - record[RECORD_WORK]);
    double nothing = 0;
    for (size_t i = 0; i < simd->work.size; i++) {
        nothing += record[RECORD_STATE + i] * 0;
        if (!simd->has_energy) error = lane_max(fabs(record[RECORD_STATE + i]), error);
    }
    monitors[MONITOR_WORST_ERROR] = lane_max(error, monitors[MONITOR_WORST_ERROR]);
    return error + nothing <=
           monitors[MONITOR_ERROR_LIMIT] + ERROR_PER_WORK * lane_max(record[RECORD_WORK], 0);
}

static uint64_t advance(LaneWork *work, double *scratch, uint64_t count) {
    SimdWork *simd = (SimdWork *)work;
    ModelDerivative stage = {simd->model, scratch};
    for (uint64_t ok = 0; ok < count; ok++) {
        double *const from = work->to;
        work->to = work->from, work->from = from;
        explicit_step(work->method, model_derivative, &stage, work->size, simd->steps * work->dt,
                      work->dt, from + RECORD_STATE, from + RECORD_STATE + work->size,
                      scratch + simd->model->scratch, work->to + RECORD_STATE);
        simd->steps++;
        complete(work, scratch);
        if (!within_limit(simd)) return ok;
    }
    return count;
}

const LaneKernel single_kernel = {complete, advance};
