/* Numbers the coordinates so that the matrix has a thin envelope, by King's method reversed: from
 * one end of the mechanism, always take next the neighbour that brings in the fewest others.
 *
 * A node is a point or a wheel, and until it is numbered, node i has the coordinates from 2 i. */
#include "systems/mechanism/build.h"

#include <string.h>

typedef enum NodeStage { STAGE_UNSEEN, STAGE_FOUND, STAGE_REACHED, STAGE_WAITING } NodeStage;

typedef struct Ordering {
    const Mechanism *mechanism;
    size_t node_count;
    size_t *starts, *neighbours; /* node i's neighbours lie from starts[i] to starts[i + 1] */
    size_t *unseen;              /* how many of each node's neighbours have not joined the queue */
    NodeStage *stages;
    size_t *queue, queued; /* ends as the order itself */
    size_t *slots;         /* the result */
} Ordering;

static bool is_free(const Ordering *ordering, size_t node) {
    const Mechanism *mechanism = ordering->mechanism;
    return node >= mechanism->point_count || mechanism->points[node].role == ROLE_FREE;
}

/* Counts the edge, or once there is room for them, records it. */
static void join(Ordering *ordering, size_t a, size_t b) {
    if (a == b || !is_free(ordering, a) || !is_free(ordering, b)) return;
    if (ordering->neighbours) {
        ordering->neighbours[ordering->starts[a] + ordering->unseen[a]] = b;
        ordering->neighbours[ordering->starts[b] + ordering->unseen[b]] = a;
    }
    ordering->unseen[a]++;
    ordering->unseen[b]++;
}

static void join_all(Ordering *ordering) {
    const Mechanism *mechanism = ordering->mechanism;
    for (size_t i = 0; i < mechanism->row_count; i++) {
        const MechanismRow *row = &mechanism->rows[i];
        size_t last = NO_INDEX;
        for (size_t k = 0; k < row->count && !row->partner; k++) {
            const size_t node = row->columns[k] / 2;
            if (!is_free(ordering, node)) continue;
            if (last != NO_INDEX) join(ordering, last, node);
            last = node;
        }
    }
    for (size_t i = mechanism->first_member[MEMBER_SPRING];
         i < mechanism->first_member[MEMBER_STRING]; i++) {
        const Member *spring = &mechanism->members[i];
        for (size_t k = 1; k < spring->point_count && ((const StrandSpec *)spring->spec)->mass > 0;
             k++)
            join(ordering, spring->points[k - 1], spring->points[k]);
    }
}

static bool build_graph(Ordering *ordering, Arena *arena) {
    join_all(ordering);
    for (size_t i = 0; i < ordering->node_count; i++) {
        ordering->starts[i + 1] = ordering->starts[i] + ordering->unseen[i];
        ordering->unseen[i] = 0;
    }
    ordering->neighbours = ARENA_NEW(arena, size_t, ordering->starts[ordering->node_count]);
    if (ordering->neighbours) join_all(ordering);
    return ordering->neighbours != NULL;
}

/* Searches breadth first, marking nodes with `stage`, and returns the last that it finds. */
static size_t farthest_from(Ordering *ordering, size_t node, NodeStage stage) {
    size_t *queue = ordering->queue + ordering->queued, count = 1;
    queue[0] = node;
    ordering->stages[node] = stage;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = ordering->starts[queue[i]]; k < ordering->starts[queue[i] + 1]; k++) {
            const size_t neighbour = ordering->neighbours[k];
            if (ordering->stages[neighbour] == stage) continue;
            ordering->stages[neighbour] = stage;
            queue[count++] = neighbour;
        }
    }
    return queue[count - 1];
}

static void enqueue(Ordering *ordering, size_t node) {
    if (ordering->stages[node] == STAGE_WAITING) return;
    ordering->stages[node] = STAGE_WAITING;
    ordering->queue[ordering->queued++] = node;
    for (size_t k = ordering->starts[node]; k < ordering->starts[node + 1]; k++)
        ordering->unseen[ordering->neighbours[k]]--;
}

static void order_component(Ordering *ordering, size_t node) {
    size_t *queue = ordering->queue, next = ordering->queued;
    node = farthest_from(ordering, farthest_from(ordering, node, STAGE_FOUND), STAGE_REACHED);
    for (enqueue(ordering, node); next < ordering->queued; next++) {
        size_t best = next;
        for (size_t i = next + 1; i < ordering->queued && ordering->unseen[queue[best]]; i++)
            if (ordering->unseen[queue[i]] < ordering->unseen[queue[best]]) best = i;
        node = queue[best];
        memmove(queue + next + 1, queue + next, (best - next) * sizeof *queue);
        queue[next] = node;
        for (size_t k = ordering->starts[node]; k < ordering->starts[node + 1]; k++)
            enqueue(ordering, ordering->neighbours[k]);
    }
}

static void assign_slots(Ordering *ordering, Mechanism *mechanism) {
    size_t next = 0;
    for (size_t i = ordering->queued; i-- > 0;) {
        ordering->slots[ordering->queue[i]] = next;
        next += ordering->queue[i] < mechanism->point_count ? 2 : 1;
    }
    mechanism->free = next;
    for (size_t i = 0; i < mechanism->point_count; i++) {
        if (!is_free(ordering, i)) ordering->slots[i] = next, next += 2;
    }
    mechanism->coordinates = next;
}

static size_t renumbered(const Ordering *ordering, size_t coordinate) {
    return ordering->slots[coordinate / 2] + coordinate % 2;
}

static void renumber(const Ordering *ordering, Mechanism *mechanism) {
    for (size_t i = 0; i < mechanism->point_count; i++)
        mechanism->points[i].slot = ordering->slots[i];
    for (size_t i = mechanism->first_member[MEMBER_WHEEL];
         i < mechanism->first_member[MEMBER_SPRING]; i++)
        mechanism->members[i].slot = renumbered(ordering, mechanism->members[i].slot);
    for (size_t i = 0; i < mechanism->mass_count; i++) {
        MassEntry *mass = &mechanism->masses[i];
        const size_t a = renumbered(ordering, mass->row), b = renumbered(ordering, mass->column);
        *mass = (MassEntry){max_size(a, b), min_size(a, b), mass->value};
    }
    for (size_t i = 0; i < mechanism->row_count; i++) {
        MechanismRow *row = &mechanism->rows[i];
        row->lowest = mechanism->free;
        for (size_t k = 0; k < row->count; k++) {
            const size_t column = row->columns[k] = renumbered(ordering, row->columns[k]);
            if (column >= mechanism->free) continue;
            row->lowest = min_size(row->lowest, column);
            row->highest = max_size(row->highest, column);
        }
        row->lowest = min_size(row->lowest, row->highest);
        row->is_link = row->kind == ROW_LENGTH && row->count == 4 &&
                       row->columns[0] < mechanism->free && row->columns[2] < mechanism->free;
    }
}

/* A counting sort by each row's last free column. */
static bool order_rows(MechanismBuilder *builder, Arena *arena) {
    Mechanism *mechanism = builder->mechanism;
    size_t *order = ALLOCATE(builder, size_t, mechanism->row_count);
    size_t *starts = ARENA_NEW(arena, size_t, mechanism->free + 2);
    if (!order || !starts) return false;
    for (size_t i = 0; i < mechanism->row_count; i++) starts[mechanism->rows[i].highest + 1]++;
    for (size_t i = 0; i < mechanism->free; i++) starts[i + 1] += starts[i];
    for (size_t i = 0; i < mechanism->row_count; i++)
        order[starts[mechanism->rows[i].highest]++] = i;
    mechanism->row_order = order;
    return true;
}

bool order_coordinates(MechanismBuilder *builder) {
    Mechanism *mechanism = builder->mechanism;
    const size_t count = mechanism->point_count + mechanism->spec->wheels.count;
    Arena arena = {0};
    Ordering ordering = {.mechanism = mechanism,
                         .node_count = count,
                         .starts = ARENA_NEW(&arena, size_t, count + 1),
                         .unseen = ARENA_NEW(&arena, size_t, count),
                         .stages = ARENA_NEW(&arena, NodeStage, count),
                         .queue = ARENA_NEW(&arena, size_t, count),
                         .slots = ARENA_NEW(&arena, size_t, count)};
    bool ok = ordering.starts && ordering.unseen && ordering.stages && ordering.queue &&
              ordering.slots && build_graph(&ordering, &arena);
    if (ok) {
        for (size_t i = 0; i < count; i++)
            if (is_free(&ordering, i) && ordering.stages[i] == STAGE_UNSEEN)
                order_component(&ordering, i);
        assign_slots(&ordering, mechanism);
        renumber(&ordering, mechanism);
        ok = order_rows(builder, &arena);
    }
    arena_free(&arena);
    return ok || diag_no_memory(builder->diag);
}
