#include "systems/data/data.h"

#include "schema/path.h"
#include "systems/data/columns.h"
#include "systems/data/timebase.h"

#include <string.h>

typedef struct DataPoint {
    const double *x, *y;
} DataPoint;

typedef struct DataModel {
    Model model;
    const DataSpec *spec;
    DataColumns columns;
    Timebase timebase;
    DataPoint *points;
} DataModel;

static const char digits[] = "0123456789";

/* Where a heading gives no unit, the names that Marey's own CSV uses keep their meaning. */
static SignalInfo usual_meaning(const char *name) {
    static const struct {
        const char *name, *title, *symbol;
        Dimension dimension;
    } usual[] = {{"x", "Position", NULL, DIM_LENGTH},
                 {"y", "Position", NULL, DIM_LENGTH},
                 {"z", "Position", NULL, DIM_LENGTH},
                 {"vx", "Velocity", NULL, DIM_SPEED},
                 {"vy", "Velocity", NULL, DIM_SPEED},
                 {"speed", "Speed", NULL, DIM_SPEED},
                 {"theta", "Angle", NULL, DIM_ANGLE},
                 {"omega", "Angular velocity", NULL, DIM_ANGULAR_VELOCITY},
                 {"tension", "Tension", NULL, DIM_FORCE},
                 {"kinetic", "Kinetic energy", "K", DIM_ENERGY},
                 {"potential", "Potential energy", "U", DIM_ENERGY},
                 {"energy", "Energy", "E", DIM_ENERGY},
                 {"work", "Work", "W", DIM_ENERGY}};
    const char *dot = strrchr(name, '.'), *stem = dot ? dot + 1 : name;
    const size_t length = strcspn(stem, digits);
    for (size_t i = 0; i < COUNT_OF(usual) && !stem[length + strspn(stem + length, digits)]; i++)
        if (strlen(usual[i].name) == length && strncmp(usual[i].name, stem, length) == 0)
            return (SignalInfo){SIGNAL(name, usual[i].title, usual[i].symbol, usual[i].dimension)};
    return (SignalInfo){.dimension = DIM_ANY};
}

static bool describe_column(const SampleColumn *column, Arena *arena, SignalInfo *out, Diag *diag) {
    *out = usual_meaning(column->name);
    if (column->foreign_unit.text) {
        diag_warning(diag, column->foreign_unit.where,
                     "the unit \"%.40s\" is not known, so \"%s\" is read as plain numbers",
                     column->foreign_unit.text, column->name);
        diag_hint(diag, "to convert them to SI, compute a column, as in columns: {a: 9.81*%s}",
                  column->name);
    }
    if (column->foreign_unit.text ||
        (units_known(column->units) && units_dimension(column->units) != out->dimension))
        *out = (SignalInfo){.dimension = units_dimension(column->units), .units = column->units};
    out->name = column->name;
    if (!out->title) out->title = "";
    if (out->symbol) return true;
    Buffer symbol = {0};
    name_write_tex(column->name, 0, &symbol);
    out->symbol = symbol.failed ? NULL : arena_string(arena, buffer_text(&symbol), symbol.length);
    buffer_free(&symbol);
    return out->symbol || diag_no_memory(diag);
}

/* Where the x stands in x, x2 or bob.x; NO_INDEX for any other name. */
static size_t place_of_x(const char *name) {
    const size_t length = strlen(name);
    if (length > 2 && strcmp(name + length - 2, ".x") == 0) return length - 1;
    return (*name == 'x' || *name == 'X') && !name[1 + strspn(name + 1, digits)] && length < 8
               ? 0
               : NO_INDEX;
}

static const double *partner_of(const DataColumns *columns, const char *name, size_t place) {
    for (size_t i = 0; i < columns->count; i++) {
        const char *other = columns->signals[i].name;
        if (strncmp(other, name, place) == 0 && other[place] == name[place] + 1 &&
            strcmp(other + place + 1, name + place + 1) == 0)
            return columns->signals[i].values;
    }
    return NULL;
}

static bool moves(const double *values, size_t count) {
    double first = NAN;
    for (size_t i = 0; i < count; i++) {
        if (isnan(first)) first = values[i];
        if (fabs(values[i] - first) > 0) return true;
    }
    return false;
}

static bool find_points(DataModel *data, Arena *arena) {
    Figure *figure = &data->model.figure;
    PointInfo *infos = ARENA_NEW(arena, PointInfo, data->columns.count / 2);
    data->points = ARENA_NEW(arena, DataPoint, data->columns.count / 2);
    if (!infos || !data->points) return false;
    figure->points = infos;
    for (size_t i = 0; i < data->columns.count; i++) {
        const SampleColumn *x = &data->columns.signals[i];
        const size_t place = place_of_x(x->name), rows = data->timebase.count;
        const double *y = place == NO_INDEX ? NULL : partner_of(&data->columns, x->name, place);
        if (!y) continue;
        PointInfo *info = &infos[figure->point_count];
        *info =
            (PointInfo){POINT_BOB, .name = place ? arena_string(arena, x->name, place - 1) : NULL};
        if (place && !info->name) return false;
        if (!place) info->number = step_number(x->name + 1);
        if (moves(x->values, rows) || moves(y, rows)) figure->tip = figure->point_count;
        data->points[figure->point_count++] = (DataPoint){x->values, y};
    }
    return true;
}

static const Model *create(const ModelSetup *setup, Arena *arena, Diag *diag) {
    static const double no_state[1];
    const DataSpec *spec = setup->params;
    const DataModel *earlier = (const DataModel *)setup->earlier;
    if (earlier && earlier->spec == spec && !earlier->columns.names_symbols) return &earlier->model;
    DataModel *data = ARENA_NEW(arena, DataModel, 1);
    if (!data) return diag_no_memory(diag), NULL;
    *data = (DataModel){{&data_class, .start = no_state}, .spec = spec};
    if (!columns_make(spec, setup->symbols, arena, &data->columns, diag) ||
        !timebase_create(spec->file.samples, &data->columns.clock, arena, &data->timebase, diag))
        return NULL;
    SignalInfo *infos = ARENA_NEW(arena, SignalInfo, data->columns.count);
    if (!infos || !find_points(data, arena)) return diag_no_memory(diag), NULL;
    for (size_t i = 0; i < data->columns.count; i++)
        if (!describe_column(&data->columns.signals[i], arena, &infos[i], diag)) return NULL;
    data->model.signals = infos;
    data->model.signal_count = data->columns.count;
    return &data->model;
}

static void signal_rates(const Model *model, double *scratch, double t, const double *y, int order,
                         double *out) {
    (void)scratch, (void)y;
    const DataModel *data = (const DataModel *)model;
    Stencil stencil = stencil_at(&data->timebase, t, order);
    for (size_t i = 0; i < data->columns.count; i++)
        out[i] = stencil_apply(&stencil, data->columns.signals[i].values);
}

static void signals(const Model *model, double *scratch, double t, const double *y, double *out) {
    signal_rates(model, scratch, t, y, 0, out);
}

static void place_points(const DataModel *data, double t, int order, Vec2 *out) {
    Stencil stencil = stencil_at(&data->timebase, t, order);
    for (size_t i = 0; i < data->model.figure.point_count; i++) {
        const Vec2 point = {stencil_apply(&stencil, data->points[i].x),
                            stencil_apply(&stencil, data->points[i].y)};
        out[i] = isnan(point.x) || isnan(point.y) ? (Vec2){NAN, NAN} : point;
    }
}

static void pose(const Model *model, double *scratch, double t, const double *y, PoseDetail detail,
                 Pose *out) {
    (void)scratch, (void)y;
    const DataModel *data = (const DataModel *)model;
    place_points(data, t, 0, out->points);
    if (detail < POSE_MOTION) return;
    place_points(data, t, 1, out->velocities);
    place_points(data, t, 2, out->accelerations);
    pose_infer_constraints(out, &model->figure);
}

static double next_sample(const Model *model, double t) {
    return timebase_next(&((const DataModel *)model)->timebase, t);
}

static double end_time(const Model *model, double t, const double *y) {
    (void)t, (void)y;
    const Timebase *timebase = &((const DataModel *)model)->timebase;
    return timebase->times[timebase->count - 1];
}

static void describe(const Model *model, Buffer *out) {
    const DataModel *data = (const DataModel *)model;
    buffer_printf(out, "%zu rows, from %g s to %g s\ncolumns: t", data->timebase.count,
                  data->timebase.times[0], end_time(model, 0, NULL));
    for (size_t i = 0; i < model->signal_count; i++)
        buffer_printf(out, ", %s", model->signals[i].name);
    buffer_add(out, "\n");
}

static const Field column_item = {.type = FIELD_FORMULA};
static const Field data_fields[] = {
    {FIELD("file", FIELD_FILE, DataSpec, file), .file = FILE_TABLE, .required = true,
     .help = "A table with a column `t` or `time`. Every other column is a signal."},
    {FIELD("columns", FIELD_NAMED, DataSpec, columns), .item = &column_item, .names = NAMES_ANY,
     .bounds = BETWEEN(0, 64),
     .help = "New columns, each a heading to rename or a formula of the others: `{theta: Angle, t: "
             "time - 0.4}`."},
};

const ModelClass data_class = {.schema = {"data",
                                          "A table of measured or computed values, played back.",
                                          FIELDS(DataSpec, data_fields)},
                               .create = create,
                               .signals = signals,
                               .signal_rates = signal_rates,
                               .pose = pose,
                               .next_sample = next_sample,
                               .end_time = end_time,
                               .describe = describe};
