/* The names of a mechanism's signals, and the formulas of forces and torques that use them. */
#include "systems/mechanism/build.h"

#include <stdlib.h>
#include <string.h>

typedef struct SignalForm {
    const char *name; /* for a part's, what follows the dot */
    const char *title;
    const char *symbol; /* for a part's, what precedes its name in the subscript */
    Dimension dimension;
    Measurand measurand;
    unsigned order, axis;
    unsigned kinds; /* of the members that have it, as bits */
} SignalForm;

static const SignalForm POINT_FORMS[] = {
    {"x", "Horizontal position", "x_{", DIM_LENGTH, MEASURAND_COORDINATE, .axis = 0},
    {"y", "Height", "y_{", DIM_LENGTH, MEASURAND_COORDINATE, .axis = 1},
    {"vx", "Horizontal velocity", "\\dot{x}_{", DIM_SPEED, MEASURAND_COORDINATE, .order = 1},
    {"vy", "Vertical velocity", "\\dot{y}_{", DIM_SPEED, MEASURAND_COORDINATE, .order = 1,
     .axis = 1},
    {"speed", "Speed", "v_{", DIM_SPEED, MEASURAND_SPEED, .order = 0},
    {"fx", "Horizontal reaction", "R_{x,", DIM_FORCE, MEASURAND_SUPPORT, .axis = 0},
    {"fy", "Vertical reaction", "R_{y,", DIM_FORCE, MEASURAND_SUPPORT, .axis = 1},
};

enum {
    STRETCHED = 1 << MEMBER_ROD | 1 << MEMBER_SPRING | 1 << MEMBER_STRING,
    TURNING = 1 << MEMBER_ROD | 1 << MEMBER_SPRING | 1 << MEMBER_BODY | 1 << MEMBER_WHEEL
};

static const SignalForm MEMBER_FORMS[] = {
    {"angle", "Angle", "\\theta_{", DIM_ANGLE, MEASURAND_ANGLE, .kinds = TURNING},
    {"omega", "Angular velocity", "\\omega_{", DIM_ANGULAR_VELOCITY, MEASURAND_ANGLE, .order = 1,
     .kinds = TURNING},
    {"tension", "Tension", "F_{", DIM_FORCE, MEASURAND_TENSION, .kinds = STRETCHED},
    {"length", "Length", "l_{", DIM_LENGTH, MEASURAND_LENGTH,
     .kinds = STRETCHED | 1 << MEMBER_BODY},
    {"torque", "Torque", "\\tau_{", DIM_TORQUE, MEASURAND_TORQUE, .kinds = 1 << MEMBER_MOTOR},
    {"power", "Power", "P_{", DIM_POWER, MEASURAND_POWER, .kinds = 1 << MEMBER_MOTOR},
};

static const SignalForm WHOLE_FORMS[] = {
    {"center.x", "Centre of mass", "x_{\\mathrm{cm}}", DIM_LENGTH, MEASURAND_CENTRE_X, .order = 0},
    {"center.y", "Centre of mass", "y_{\\mathrm{cm}}", DIM_LENGTH, MEASURAND_CENTRE_Y, .order = 0},
    {"momentum.x", "Momentum", "p_x", DIM_MOMENTUM, MEASURAND_MOMENTUM_X, .order = 1},
    {"momentum.y", "Momentum", "p_y", DIM_MOMENTUM, MEASURAND_MOMENTUM_Y, .order = 1},
    {"angular_momentum", "Angular momentum", "L", DIM_ANGULAR_MOMENTUM, MEASURAND_ANGULAR_MOMENTUM,
     .order = 1},
};

/* Every system has these, so they are not listed, but a force may read them. */
static const SignalForm COMMON_FORMS[] = {
    {"t", .dimension = DIM_TIME, .measurand = MEASURAND_TIME},
    {"kinetic", .dimension = DIM_ENERGY, .measurand = MEASURAND_KINETIC},
    {"potential", .dimension = DIM_ENERGY, .measurand = MEASURAND_POTENTIAL},
    {"energy", .dimension = DIM_ENERGY, .measurand = MEASURAND_ENERGY},
    {"work", .dimension = DIM_ENERGY, .measurand = MEASURAND_WORK},
};

typedef struct NamedSignal {
    const char *name;
    size_t index;
    Location where; /* of its part */
} NamedSignal;

typedef struct SignalLister {
    MechanismBuilder *builder;
    SignalInfo *signals;
    SignalSource *sources;
    NamedSignal *by_name;
    size_t count;
    Buffer tex;
    /* Of the formula that is being compiled. */
    SignalSource inputs[LOAD_INPUT_LIMIT];
    size_t input_count;
} SignalLister;

/* The list */

static SignalInfo *add_signal(SignalLister *lister, const SignalForm *form, Text part,
                              size_t index) {
    Arena *arena = lister->builder->arena;
    SignalInfo *signal = &lister->signals[lister->count];
    *signal = (SignalInfo){SIGNAL(form->name, form->title, form->symbol, form->dimension)};
    if (part.text) {
        buffer_clear(&lister->tex);
        name_write_tex(part.text, 0, &lister->tex);
        signal->name = arena_printf(arena, "%s.%s", part.text, form->name);
        signal->symbol = arena_printf(arena, "%s%s}", form->symbol, buffer_text(&lister->tex));
        if (!signal->name || !signal->symbol || lister->tex.failed) return NULL;
    }
    lister->sources[lister->count] =
        (SignalSource){form->measurand, form->order, index + form->axis};
    lister->by_name[lister->count] = (NamedSignal){signal->name, lister->count, part.where};
    lister->count++;
    return signal;
}

static bool list_point(SignalLister *lister, const MechanismPoint *point) {
    SignalInfo *first = &lister->signals[lister->count];
    for (size_t i = 0; i < COUNT_OF(POINT_FORMS); i++) {
        const SignalForm *form = &POINT_FORMS[i];
        const bool is_reaction = form->measurand == MEASURAND_SUPPORT;
        if (is_reaction && !point->spec) continue;
        SignalInfo *signal =
            add_signal(lister, form, (Text){point->name, point->where}, point->slot);
        if (!signal) return false;
        signal->minor =
            !point->spec || (is_reaction ? !point->supported : point->role == ROLE_FIXED);
    }
    first[0].rate = first[2].name;
    first[1].rate = first[3].name;
    return true;
}

static bool list_member(SignalLister *lister, size_t index) {
    Member *member = &lister->builder->mechanism->members[index];
    for (size_t i = 0; i < COUNT_OF(MEMBER_FORMS); i++) {
        const SignalForm *form = &MEMBER_FORMS[i];
        if (!(form->kinds >> member->kind & 1)) continue;
        SignalInfo *signal = add_signal(lister, form, (Text){member->name, member->where}, index);
        if (!signal) return false;
        if (form->order) signal[-1].rate = signal->name;
        if (i == 0) member->angle_symbol = signal->symbol;
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const NamedSignal *)a)->name, ((const NamedSignal *)b)->name);
}

static bool list_signals(SignalLister *lister) {
    const Mechanism *mechanism = lister->builder->mechanism;
    Diag *diag = lister->builder->diag;
    bool ok = true;
    for (size_t i = 0; ok && i < mechanism->point_count; i++)
        ok = list_point(lister, &mechanism->points[i]);
    for (size_t i = 0; ok && i < mechanism->member_count; i++) ok = list_member(lister, i);
    if (!ok) return diag_no_memory(diag);
    for (size_t i = 0; i < COUNT_OF(WHOLE_FORMS); i++)
        add_signal(lister, &WHOLE_FORMS[i], (Text){0}, 0);

    qsort(lister->by_name, lister->count, sizeof *lister->by_name, compare_names);
    for (size_t i = 1; i < lister->count; i++) {
        const NamedSignal *a = &lister->by_name[i - 1], *b = a + 1;
        if (compare_names(a, b) != 0) continue;
        diag_error(diag, a->where.line > b->where.line ? a->where : b->where,
                   "two signals would be named \"%s\"", a->name);
        return diag_hint(diag, "give this part another name");
    }
    return true;
}

/* Forces and torques */

static bool find_source(const SignalLister *lister, const char *name, SignalSource *source,
                        NameBinding *out) {
    for (size_t i = 0; i < COUNT_OF(COMMON_FORMS); i++) {
        if (strcmp(name, COMMON_FORMS[i].name) != 0) continue;
        *source = (SignalSource){.measurand = COMMON_FORMS[i].measurand};
        out->units = units_of(COMMON_FORMS[i].dimension);
        return true;
    }
    const NamedSignal *found = bsearch(&(NamedSignal){.name = name}, lister->by_name, lister->count,
                                       sizeof *lister->by_name, compare_names);
    if (!found) return false;
    *source = lister->sources[found->index];
    out->units = units_of(lister->signals[found->index].dimension);
    return true;
}

static bool has_rates(Measurand measurand) {
    return measurand == MEASURAND_COORDINATE || measurand == MEASURAND_ANGLE ||
           measurand == MEASURAND_LENGTH ||
           (measurand >= MEASURAND_CENTRE_X && measurand <= MEASURAND_MOMENTUM_Y);
}

static NameAnswer resolve_signal(void *context, const NameUse *use, NameBinding *out, Diag *diag) {
    SignalLister *lister = context;
    SignalSource source;
    if (use->symbol || !find_source(lister, use->name, &source, out)) return NAME_DEFAULT;
    source.order += use->order;
    if (use->subscript) {
        diag_error(diag, use->where, "a force or a torque cannot read another run");
        diag_hint(diag, "remove [%zu]", use->subscript);
        return NAME_REFUSED;
    }
    if (use->order && (source.order > 2 || !has_rates(source.measurand))) {
        diag_error(diag, use->where, "a force or a torque cannot read this rate of \"%s\"",
                   use->name);
        diag_hint(diag, "it can read positions, angles and lengths, and their first two rates");
        return NAME_REFUSED;
    }
    for (out->slot = 0; out->slot < lister->input_count; out->slot++) {
        const SignalSource *known = &lister->inputs[out->slot];
        if (known->measurand == source.measurand && known->order == source.order &&
            known->index == source.index)
            return NAME_BOUND;
    }
    if (lister->input_count == LOAD_INPUT_LIMIT) {
        diag_error(diag, use->where, "a force or a torque can read at most %d signals",
                   LOAD_INPUT_LIMIT);
        diag_hint(diag, "make it depend on fewer parts");
        return NAME_REFUSED;
    }
    lister->inputs[lister->input_count++] = source;
    return NAME_BOUND;
}

static void report_unknown(void *context, const NameUse *use, Suggestion *nearest, Diag *diag) {
    const SignalLister *lister = context;
    for (size_t i = 0; i < lister->count; i++) suggestion_offer(nearest, lister->signals[i].name);
    diag_error(diag, use->where, "the mechanism has no signal \"%s\"", use->name);
    if (nearest->best)
        diag_hint(diag, "did you mean \"%s\"?", nearest->best);
    else
        diag_hint(diag,
                  "its signals are named after its parts, as \"%s\" is; define a constant under "
                  "\"parameters\"",
                  lister->signals[0].name);
}

static bool compile_load(SignalLister *lister, Text text, LoadFormula *out) {
    MechanismBuilder *builder = lister->builder;
    const NameResolver names = {builder->symbols, resolve_signal, report_unknown, lister, NULL};
    lister->input_count = 0;
    const Formula *formula = formula_parse(builder->arena, text, &names, builder->diag);
    SignalSource *inputs = formula ? ALLOCATE(builder, SignalSource, lister->input_count) : NULL;
    if (!inputs) return false;
    memcpy(inputs, lister->inputs, lister->input_count * sizeof *inputs);
    *out = (LoadFormula){formula, inputs, lister->input_count};
    return true;
}

static bool compile_loads(SignalLister *lister) {
    Mechanism *mechanism = lister->builder->mechanism;
    bool ok = true;
    for (size_t i = 0; i < mechanism->spec->points.count; i++) {
        MechanismPoint *point = &mechanism->points[i];
        for (size_t axis = 0; axis < point->spec->force.count; axis++)
            ok &= compile_load(lister, *LIST_ITEM(point->spec->force, Text, axis),
                               &point->force[axis]);
    }
    for (size_t i = mechanism->first_member[MEMBER_MOTOR]; i < mechanism->member_count; i++) {
        Member *motor = &mechanism->members[i];
        const Text torque = ((const MotorSpec *)motor->spec)->torque;
        if (torque.text) ok &= compile_load(lister, torque, &motor->torque);
    }
    return ok;
}

bool build_signals(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    const size_t most = COUNT_OF(POINT_FORMS) * mechanism->point_count +
                        COUNT_OF(MEMBER_FORMS) * mechanism->member_count + COUNT_OF(WHOLE_FORMS);
    SignalLister lister = {.builder = builder,
                           .signals = ALLOCATE(builder, SignalInfo, most),
                           .sources = ALLOCATE(builder, SignalSource, most),
                           .by_name = NEW(NamedSignal, most)};
    const bool ok = lister.signals && lister.sources && lister.by_name
                        ? list_signals(&lister) && compile_loads(&lister)
                        : diag_no_memory(builder->diag);
    mechanism->model.signals = lister.signals;
    mechanism->model.signal_count = lister.count;
    mechanism->sources = lister.sources;
    mem_free(lister.by_name);
    buffer_free(&lister.tex);
    return ok;
}
