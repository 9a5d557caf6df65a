/* A fork is a sim of a few runs of another. It shares their models and all the probes, but has its
 * own engines and workspace, so it can move by itself, on another thread. */
#include "sim/signals/inputs.h"

Sim *sim_fork(Sim *whole, size_t capacity) {
    Sim *fork = NEW(Sim, 1);
    if (!fork) return NULL;
    *fork = (Sim){.whole = whole, .cpu = whole->cpu, .prepared = true};
    fork->runs = ARENA_NEW(&fork->arena, Run, capacity);
    if (fork->runs && RESERVE(fork->inputs, fork->input_capacity, whole->input_capacity + 1))
        return fork;
    sim_destroy(fork);
    return NULL;
}

size_t sim_place_of(const Sim *sim, size_t index) {
    if (sim->whole == sim) return index;
    size_t place = 0;
    while (place < sim->run_count && sim->runs[place].index != index) place++;
    return place;
}

size_t fork_capacity(const Probe *const *probes, size_t count) {
    size_t capacity = 2; /* each run, and its reference */
    for (size_t p = 0; p < count; p++)
        for (size_t i = 0; i < probes[p]->count; i++)
            capacity += probes[p]->inputs[i].run == NO_INDEX ? 0 : 2;
    return capacity;
}

static size_t add_run(Sim *fork, const Run *run) {
    const size_t place = sim_place_of(fork, run->index);
    if (place < fork->run_count) return place;
    fork->runs[place] = *run;
    fork->runs[place].spec.reference = NO_INDEX;
    return fork->run_count++;
}

void fork_gather(Sim *fork, const Run *run, const Probe *const *probes, size_t count) {
    const Run *all = fork->whole->runs;
    fork->run_count = 0;
    add_run(fork, run);
    for (size_t p = 0; p < count; p++)
        for (size_t i = 0; i < probes[p]->count; i++) {
            const ProbeInput *input = &probes[p]->inputs[i];
            if (input->kind != INPUT_SIGNAL) continue;
            const Run *named = input->run == NO_INDEX ? run : &all[input->run];
            const size_t place = input->run == NO_INDEX ? 0 : add_run(fork, named);
            if (compares_runs(input->index) && named->spec.reference != NO_INDEX)
                fork->runs[place].spec.reference = add_run(fork, &all[named->spec.reference]);
        }
}

Sim *sim_isolate(Sim *sim, size_t run, const Probe *const *probes, size_t count, Diag *diag) {
    Sim *fork = sim_fork(sim, fork_capacity(probes, count));
    if (!fork) return diag_no_memory(diag), NULL;
    fork_gather(fork, &sim->runs[run], probes, count);
    if (sim_build_engines(fork, diag)) return fork;
    sim_destroy(fork);
    return NULL;
}
