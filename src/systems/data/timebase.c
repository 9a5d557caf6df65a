#include "systems/data/timebase.h"

#include "expr/units.h"

#include <math.h>

/* Rows are missing where a step is GAP_RATIO times any of the GAP_NEIGHBOURS on each side. */
enum { GAP_RATIO = 5, GAP_NEIGHBOURS = 8, SLOPE_REACH = 2 /* rows */ };

static Location row_location(const Samples *table, size_t row) {
    return (Location){table->source, table->lines[row], 1};
}

static bool refuse_backwards(const Samples *table, const double *times, size_t row, Diag *diag) {
    diag_error(diag, row_location(table, row),
               "time goes backwards in row %zu, from %.10g s to %.10g s", row + 1, times[row - 1],
               times[row]);
    if (times[row] == times[0])
        return diag_hint(diag, "a table holds one run, so give each its own file");
    return diag_hint(diag, "sort the rows by time, or mend this one");
}

static bool check_times(const Samples *table, const SampleColumn *clock, Diag *diag) {
    const double *times = clock->values;
    if (clock->foreign_unit.text || (clock->units.certainty == UNITS_CERTAIN &&
                                     !units_match(clock->units, units_of(DIM_TIME)))) {
        diag_error(diag, clock->heading.where, "the clock's unit is not one of time");
        return diag_hint(
            diag, "use s, ms, us, min or h; or compute the time, as in columns: {t: frame/30}");
    }
    for (size_t row = 0; row < table->row_count; row++) {
        if (row && times[row] < times[row - 1]) return refuse_backwards(table, times, row, diag);
        if (!isnan(times[row])) continue;
        diag_error(diag, row_location(table, row), "row %zu has no time", row + 1);
        return diag_hint(diag, "give it one, or start it with # to have it skipped");
    }
    const double last = times[table->row_count - 1];
    if (last > 0 && last <= 1e9) return true;
    diag_error(diag, row_location(table, table->row_count - 1),
               "the table ends at %.10g s, but a scene runs from 0 to at most 1e9 s", last);
    if (last == times[0]) return diag_hint(diag, "give it two rows or more, at different times");
    return diag_hint(diag, "start its clock at 0: columns: {t: t %c %.15g}",
                     times[0] < 0 ? '+' : '-', fabs(times[0]));
}

static bool rows_are_missing(const double *times, size_t count, size_t row) {
    const double step = times[row + 1] - times[row];
    const size_t first = row - min_size(row, GAP_NEIGHBOURS),
                 end = min_size(row + GAP_NEIGHBOURS + 1, count - 1);
    if (row == 0 || row + 2 == count) return false; /* a solver's steps may grow that fast */
    for (size_t other = first; other < end; other++)
        if (other != row && step <= GAP_RATIO * (times[other + 1] - times[other])) return false;
    return end - first > GAP_NEIGHBOURS;
}

bool timebase_create(const Samples *table, const SampleColumn *clock, Arena *arena, Timebase *out,
                     Diag *diag) {
    if (!check_times(table, clock, diag)) return false;
    const double *times = clock->values;
    const size_t count = table->row_count;
    bool *breaks = ARENA_NEW(arena, bool, count);
    if (!breaks) return diag_no_memory(diag);
    *out = (Timebase){times, breaks, count};
    size_t gaps = 0, first = 0;
    for (size_t row = 0; row < count; row++) {
        const bool missing = row + 1 < count && rows_are_missing(times, count, row);
        breaks[row] = missing || row + 1 == count || times[row + 1] == times[row];
        if (missing && !gaps++) first = row;
    }
    if (gaps) {
        diag_warning(
            diag, row_location(table, first + 1),
            "rows seem to be missing from %.6g s to %.6g s, so that is left as a gap (%zu in all)",
            times[first], times[first + 1], gaps);
        diag_hint(diag, "to bridge a gap, add rows within it");
    }
    const bool shifted_by_scene = clock->heading.where.source != table->source;
    if (times[0] < 0 && !shifted_by_scene) {
        diag_warning(diag, row_location(table, 0), "the rows before t = 0 are not played");
        diag_hint(diag, "to play them, write columns: {t: t + %.15g}", -times[0]);
    }
    if (times[0] > times[count - 1] / 4) {
        diag_warning(diag, row_location(table, 0),
                     "the table starts at %.10g s, and shows nothing until then", times[0]);
        diag_hint(diag, "to start at once, write columns: {t: t - %.15g}", times[0]);
    }
    return true;
}

static size_t rows_until(const Timebase *base, double t) {
    size_t low = 0, high = base->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (base->times[middle] <= t)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double timebase_next(const Timebase *base, double t) {
    const size_t row = rows_until(base, t);
    return row < base->count ? base->times[row] : INFINITY;
}

Stencil stencil_at(const Timebase *base, double t, int order) {
    const double rounding = 1e-13 * fabs(t);
    Stencil stencil = {base, t, order, .row = rows_until(base, t + rounding) - 1};
    stencil.at_row = stencil.row != NO_INDEX && t - base->times[stencil.row] <= rounding;
    return stencil;
}

/* Adds `share` of the slope at a row, as weights of the rows around it. */
static void add_slope(Stencil *stencil, size_t row, double share) {
    const double *times = stencil->base->times;
    const size_t first = max_size(stencil->first + SLOPE_REACH, row) - SLOPE_REACH;
    const size_t end = min_size(stencil->first + stencil->count, row + SLOPE_REACH + 1);
    for (size_t i = first; i < end; i++) {
        if (i == row) continue;
        double above = share, below = times[i] - times[row];
        for (size_t k = first; k < end; k++)
            if (k != i && k != row) above *= times[row] - times[k], below *= times[i] - times[k];
        stencil->weights[i - stencil->first] += above / below;
        stencil->weights[row - stencil->first] -= above / below;
    }
}

static void find_weights(Stencil *stencil) {
    const size_t from = stencil->from;
    const double *times = stencil->base->times;
    const double h = times[from + 1] - times[from], s = (stencil->t - times[from]) / h;
    /* Hermite's basis and its derivatives: for the rise, the first slope and the second. */
    const double basis[3][3] = {
        {s * s * (3 - 2 * s), h * s * (1 - s) * (1 - s), h * s * s * (s - 1)},
        {6 * s * (1 - s) / h, (1 - s) * (1 - 3 * s), s * (3 * s - 2)},
        {(6 - 12 * s) / (h * h), (6 * s - 4) / h, (6 * s - 2) / h}};
    const double *shares = basis[stencil->order];
    for (size_t i = 0; i < STENCIL_ROWS; i++) stencil->weights[i] = 0;
    stencil->weights[from + 1 - stencil->first] = shares[0];
    add_slope(stencil, from, shares[1]);
    add_slope(stencil, from + 1, shares[2]);
}

static bool joins(const Timebase *base, const double *values, size_t row) {
    return !base->breaks[row] && !isnan(values[row]) && !isnan(values[row + 1]);
}

double stencil_apply(Stencil *stencil, const double *values) {
    const Timebase *base = stencil->base;
    size_t from = stencil->row;
    if (from == NO_INDEX) return NAN;
    if (stencil->at_row && !stencil->order) return values[from];
    if (stencil->at_row && from && !joins(base, values, from)) from--;
    if (!joins(base, values, from)) return NAN;
    size_t first = from, last = from + 1;
    while (first && from - first < SLOPE_REACH && joins(base, values, first - 1)) first--;
    while (last - from <= SLOPE_REACH && joins(base, values, last)) last++;
    if (from != stencil->from || first != stencil->first || last + 1 - first != stencil->count) {
        stencil->from = from, stencil->first = first, stencil->count = last + 1 - first;
        find_weights(stencil);
    }
    /* Summed as differences, so that a constant stays exactly that. */
    double change = 0;
    for (size_t i = 0; i < stencil->count; i++)
        change += stencil->weights[i] * (values[first + i] - values[from]);
    return stencil->order ? change : values[from] + change;
}
