/* Where each cell in a lane had got to: the start of the step in which it last reported. */
#include "sim/engines/simd.h"
#include "sim/measures/task.h"

#include <string.h>

/* After it come the cell's reducers, then its state, then its twin's. */
typedef struct CellHeader {
    double steps; /* taken before that step */
    double time;  /* of the report; 0 if nothing is kept */
    TwinState twin;
} CellHeader;

struct CellStates {
    size_t count, bytes;
    size_t size, stride; /* of a state, and the bytes of a cell */
    char *cells;
};

CellStates *cell_states_create(size_t count, size_t bytes) {
    CellStates *states = NEW(CellStates, 1);
    if (states) *states = (CellStates){.count = count, .bytes = bytes};
    return states;
}

void cell_states_destroy(CellStates *states) {
    if (states) mem_free(states->cells);
    mem_free(states);
}

bool cell_states_prepare(CellStates *states, const MeasureJob *job) {
    if (states->cells) return true;
    states->size = job->sim->runs->model->size;
    states->stride = sizeof(CellHeader) + job->measure_count * sizeof(Reducer) +
                     (job->needs_twin ? 2 : 1) * states->size * sizeof(double);
    states->count =
        can_use_lanes(job->sim->runs) ? min_size(states->count, states->bytes / states->stride) : 0;
    return (states->cells = mem_alloc(states->count, states->stride)) != NULL;
}

static CellHeader *header_of(const CellStates *states, const MeasureTask *task) {
    if (task->cell >= states->count || task->fork->runs[task->run].model->size != states->size)
        return NULL;
    return (CellHeader *)(void *)(states->cells + task->cell * states->stride);
}

static double *numbers_of(CellHeader *header, const MeasureTask *task) {
    return (double *)((Reducer *)(header + 1) + task->job->measure_count);
}

/* A task that finished early has fed that step to its reducers, but they are all settled. */
void cell_states_save(CellStates *states, const MeasureTask *task) {
    CellHeader *header = header_of(states, task);
    if (!header) return;
    const Run *runs = task->fork->runs;
    double *y = numbers_of(header, task);
    *header =
        (CellHeader){simd_save(&runs[task->run], y),
                     task->job->cells.times[task->job->cells.time_count - 1], task->twin_state};
    memcpy(header + 1, task->reducers, task->job->measure_count * sizeof(Reducer));
    if (task->twin != NO_INDEX) simd_save(&runs[task->twin], y + states->size);
}

bool cell_states_restore(const CellStates *states, MeasureTask *task) {
    CellHeader *header = header_of(states, task);
    if (!header || !(header->time > 0 && header->time <= task->job->cells.times[0])) return false;
    const Run *runs = task->fork->runs;
    const double *y = numbers_of(header, task);
    task->twin_state = header->twin;
    memcpy(task->reducers, header + 1, task->job->measure_count * sizeof(Reducer));
    simd_resume(&runs[task->run], y, header->steps);
    if (task->twin != NO_INDEX) simd_resume(&runs[task->twin], y + states->size, header->steps);
    return true;
}
