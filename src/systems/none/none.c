#include "systems/none/none.h"

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    (void)setup, (void)arena, (void)diag;
    static const double no_state[1];
    static const Model clock = {.class = &none_class, .start = no_state};
    return &clock;
}

const ModelClass none_class = {
    .schema = {"none", "Only the clock, for text, points and shapes.", .size = sizeof(Origin)},
    .create = create};
