#include "systems/mechanism/rows.h"

#include "base/maths.h"

static inline void put(double *gradient, size_t index, Vec2 value) {
    gradient[index] = value.x;
    gradient[index + 1] = value.y;
}

/* From the point in one pair of a row's columns to that in another. */
static inline Vec2 between(const double *x, const MechanismRow *row, size_t from, size_t to) {
    return vec_sub(vec_at(x, row->columns[to]), vec_at(x, row->columns[from]));
}

static RowValue measure_length(const Solver *solver, const MechanismRow *row, double *gradient) {
    RowValue out = {0};
    Vec2 before = {0, 0};
    for (size_t i = 0; i + 2 < row->count; i += 2) {
        const Vec2 span = between(solver->q, row, i, i + 2);
        const double length = vec_length(span), inverse = length > 0 ? 1 / length : 0;
        const Vec2 direction = vec_scale(span, inverse);
        const double sideways = vec_cross(direction, between(solver->v, row, i, i + 2));
        out.value += length;
        out.bias += sideways * sideways * inverse;
        put(gradient, i, vec_sub(before, direction));
        before = direction;
    }
    put(gradient, row->count - 2, before);
    return out;
}

/* The columns are those of the point, then of the body's first two. */
static RowValue measure_rivet(const Solver *solver, const MechanismRow *row, double *gradient) {
    const Vec2 axis = row->axis ? (Vec2){0, 1} : (Vec2){1, 0};
    const Vec2 pull = vec_step(vec_scale(axis, -row->place.x), vec_left(axis), row->place.y);
    put(gradient, 0, axis);
    put(gradient, 2, vec_scale(vec_add(axis, pull), -1));
    put(gradient, 4, pull);
    return (RowValue){.value = vec_dot(axis, between(solver->q, row, 2, 0)) +
                               vec_dot(pull, between(solver->q, row, 2, 4))};
}

/* The columns are those of the point, then of the bar's ends. Other rows keep the bar's length. */
static RowValue measure_on_bar(const Solver *solver, const MechanismRow *row, double *gradient) {
    const double inverse = 1 / row->length;
    const Vec2 bar = vec_scale(between(solver->q, row, 2, 4), inverse);
    const Vec2 bar_rate = vec_scale(between(solver->v, row, 2, 4), inverse);
    const Vec2 arm = between(solver->q, row, 2, 0), arm_rate = between(solver->v, row, 2, 0);
    RowValue out = {0};
    Vec2 on_point, on_end;
    if (row->kind == ROW_ACROSS) {
        out.value = vec_cross(bar, arm);
        out.bias = 2 * vec_cross(bar_rate, arm_rate);
        on_point = vec_left(bar);
        on_end = vec_scale(vec_left(arm), -inverse);
    } else { /* as a share of the bar, so that friction divides between its ends */
        const double shrink = 1 / vec_dot(bar, bar); /* 1, except while it is being assembled */
        out.value = shrink * vec_dot(bar, arm);
        out.bias = 2 * (vec_dot(bar_rate, arm_rate) - out.value * vec_dot(bar_rate, bar_rate));
        on_point = vec_scale(bar, shrink);
        on_end = vec_scale(vec_step(arm, bar, -2 * out.value), shrink * inverse);
    }
    put(gradient, 0, on_point);
    put(gradient, 2, vec_scale(vec_add(on_point, on_end), -1));
    put(gradient, 4, on_end);
    return out;
}

double track_nearest(const Track *track, Vec2 point) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; track->wire && i < TRACK_SAMPLES; i++) {
        const Vec2 away = vec_sub(track->samples[i], point);
        if (vec_dot(away, away) < least) least = vec_dot(away, away), best = i;
    }
    return track->length * (double)best / (TRACK_SAMPLES - 1);
}

static Foot find_foot(const Solver *solver, const MechanismRow *row, bool anywhere) {
    const Track *track = row->track;
    const Vec2 point = vec_at(solver->q, row->columns[0]);
    if (track->wire)
        return wire_foot(track->wire, point,
                         anywhere ? track_nearest(track, point) : solver->feet[row->foot]);
    const Vec2 arm = vec_sub(point, track->from);
    return (Foot){.on.tangent = track->tangent,
                  .distance = vec_dot(track->tangent, arm),
                  .offset = vec_cross(track->tangent, arm)};
}

/* Past the end of a wall, a ball touches its corner, and a mere point touches nothing. */
static double pass_wall_end(const Solver *solver, const MechanismRow *row, Foot *foot) {
    const Track *track = row->track;
    const double size = solver->mechanism->size, height = foot->offset;
    if (track->wire && track->wire->closed) return -size;
    const double past = foot->distance - clamp(foot->distance, 0, track->length);
    if (past == 0) return -size;
    if (row->point->radius == 0) return fabs(past);
    const Vec2 tangent = foot->on.tangent;
    const Vec2 away = vec_step(vec_scale(tangent, past), vec_left(tangent), height);
    foot->offset = vec_length(away);
    foot->bending = -1 / foot->offset;
    foot->on.tangent = vec_scale(vec_left(away), foot->bending);
    return -height;
}

static RowValue measure_on_track(Solver *solver, size_t index, double *gradient) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    const bool in_flight =
        row->on_wall && row->kind == ROW_ACROSS && solver->modes[index] < MODE_CLOSED;
    Foot foot = find_foot(solver, row, in_flight);
    if (row->track->wire && isfinite(foot.distance)) solver->feet[row->foot] = foot.distance;
    RowValue out = {.height = foot.offset};
    if (row->on_wall) out.beyond = pass_wall_end(solver, row, &foot);
    const Vec2 tangent = foot.on.tangent, velocity = vec_at(solver->v, row->columns[0]);
    const double along = vec_dot(tangent, velocity);
    if (row->kind == ROW_ACROSS) {
        out.value = foot.offset;
        out.bias = -foot.bending * along * along;
        put(gradient, 0, vec_left(tangent));
        return out;
    }
    out.value = foot.distance + (row->spins ? solver->q[row->columns[2]] : 0);
    out.bias = foot.bending * along * vec_cross(tangent, velocity);
    put(gradient, 0, tangent);
    if (row->spins) gradient[2] = 1;
    return out;
}

Vec2 row_tangent(const Solver *solver, size_t index) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    if (!row->track) return between(solver->q, row, 2, 4);
    return find_foot(solver, row, row->on_wall && solver->modes[index] < MODE_CLOSED).on.tangent;
}

Jet motor_target(const Member *motor, double t) {
    return motor->angle ? formula_derivatives(motor->angle, &t)
                        : (Jet){motor->speed * t, motor->speed, 0};
}

/* Adds a member's angle, whose columns start at `first`, and returns the next column. */
static size_t add_angle(const Solver *solver, const MechanismRow *row, const Member *member,
                        size_t first, double sign, RowValue *out, double *gradient) {
    const double lever = sign * row->length;
    if (member->kind == MEMBER_WHEEL) {
        out->value += sign * fold_angle(solver->q[row->columns[first]] / member->length);
        gradient[first] = lever / member->length;
        return first + 1;
    }
    const Vec2 bar = between(solver->q, row, first, first + 2);
    const Vec2 rate = between(solver->v, row, first, first + 2);
    const double inverse = 1 / vec_dot(bar, bar);
    out->value += sign * maths_atan2(bar.x, -bar.y);
    out->bias -= 2 * lever * vec_dot(bar, rate) * vec_cross(bar, rate) * inverse * inverse;
    put(gradient, first, vec_scale(vec_left(bar), -lever * inverse));
    put(gradient, first + 2, vec_scale(vec_left(bar), lever * inverse));
    return first + 4;
}

static RowValue measure_turn(const Solver *solver, const MechanismRow *row, double *gradient) {
    const Member *motor = row->member;
    const Jet target = motor_target(motor, solver->t);
    RowValue out = {.value = -fold_angle(target.value) - row->target / row->length,
                    .rate = -row->length * target.first,
                    .bias = -row->length * target.second};
    const size_t next = add_angle(solver, row, motor->turns, 0, 1, &out, gradient);
    if (motor->against) add_angle(solver, row, motor->against, next, -1, &out, gradient);
    out.value = row->length * fold_angle(out.value);
    return out;
}

void row_evaluate(Solver *solver, size_t index) {
    const MechanismRow *row = &solver->mechanism->rows[index];
    double *gradient = solver->gradients + row->first;
    RowValue *out = &solver->values[index];
    if (row->kind == ROW_TURN) {
        *out = measure_turn(solver, row, gradient);
        return;
    }
    *out = row->kind == ROW_LENGTH  ? measure_length(solver, row, gradient)
           : row->kind == ROW_RIVET ? measure_rivet(solver, row, gradient)
           : row->track             ? measure_on_track(solver, index, gradient)
                                    : measure_on_bar(solver, row, gradient);
    out->value = row->law == LAW_RUBS ? 0 : row->sign * (out->value - row->target);
    if (row->sign > 0) return;
    out->bias = -out->bias;
    for (size_t i = 0; i < row->count; i++) gradient[i] = -gradient[i];
}

/* As row_evaluate, to the bit, but quicker. */
static inline void evaluate_link(Solver *solver, const MechanismRow *row, RowValue *out) {
    const Vec2 span = between(solver->q, row, 0, 2);
    const double length = vec_length(span), inverse = length > 0 ? row->sign / length : 0;
    const Vec2 direction = vec_scale(span, inverse);
    const double sideways = vec_cross(direction, between(solver->v, row, 0, 2));
    out->value = row->sign * (length - row->target);
    out->bias = sideways * sideways * inverse;
    out->rate = 0;
    put(solver->gradients, row->first, vec_scale(direction, -1));
    put(solver->gradients, row->first + 2, direction);
}

double rows_evaluate(Solver *solver) {
    double worst = 0;
    for (size_t i = 0; i < solver->active_count; i++) {
        const size_t index = solver->active[i];
        const MechanismRow *row = &solver->mechanism->rows[index];
        if (row->is_link)
            evaluate_link(solver, row, &solver->values[index]);
        else
            row_evaluate(solver, index);
        if (solver->modes[index] == MODE_CLOSED)
            worst = larger(worst, fabs(solver->values[index].value));
    }
    return worst;
}
