#include "job/heatmap_parts.h"

#include "base/hash.h"
#include "output/file/file.h"
#include "view/heatmap/heatmap.h"

#include <errno.h>
#include <stdio.h>

#define PART_MARK UINT64_C(0x3170616D74616568) /* "heatmap1" */

enum { HEAD_NUMBERS = 8, HEAD_BYTES = 8 * HEAD_NUMBERS, SHADE_BYTES = 2 };

static HeatmapRows rows_of_part(const HeatmapGrid *grid, size_t part, size_t parts, double t) {
    const size_t first = part * grid->y.count / parts, end = (part + 1) * grid->y.count / parts;
    return (HeatmapRows){first, end - first, .t = t};
}

static size_t file_size(const HeatmapGrid *grid, HeatmapRows rows) {
    return HEAD_BYTES + SHADE_BYTES * rows.count * grid->x.count;
}

/* What a file with these rows, and the shades that `file` holds, starts with. */
static void make_head(const HeatmapGrid *grid, HeatmapRows rows, const uint8_t *file,
                      uint8_t head[HEAD_BYTES]) {
    Hash axes = 0;
    for (size_t i = 0; i < grid->x.count; i++) axes = hash_real(axes, grid->x.values[i]);
    for (size_t i = 0; i < grid->y.count; i++) axes = hash_real(axes, grid->y.values[i]);
    uint64_t time;
    memcpy(&time, &rows.t, sizeof time);
    const Hash shades = hash_bytes(0, file + HEAD_BYTES, file_size(grid, rows) - HEAD_BYTES);
    const uint64_t numbers[HEAD_NUMBERS] = {PART_MARK,     axes,       time,       grid->x.count,
                                            grid->y.count, rows.first, rows.count, shades};
    for (size_t i = 0; i < HEAD_BYTES; i++) head[i] = (uint8_t)(numbers[i / 8] >> 8 * (i % 8));
}

static bool save_rows(Heatmap *heatmap, const HeatmapGrid *grid, HeatmapRows rows, const char *path,
                      const Progress *progress, Diag *diag) {
    const size_t cells = rows.count * grid->x.count;
    ProgressRange range = progress_whole(progress, "mapping");
    const ProgressCallback on_progress = progress_range_callback(&range);
    uint8_t *file = NEW(uint8_t, file_size(grid, rows));
    rows.shades = NEW(Shade, cells);
    bool ok = file && rows.shades ? heatmap_shade_rows(heatmap, &rows, &on_progress, diag)
                                  : diag_no_memory(diag);
    if (file && rows.shades && ok) {
        for (size_t i = 0; i < SHADE_BYTES * cells; i++)
            file[HEAD_BYTES + i] = (uint8_t)(rows.shades[i / SHADE_BYTES] >> 8 * (i % SHADE_BYTES));
        make_head(grid, rows, file, file);
        ok = outfile_save(path, file, file_size(grid, rows), diag);
    }
    mem_free(rows.shades);
    mem_free(file);
    return ok;
}

static const Target *first_picture(const Plan *plan, Diag *diag) {
    for (size_t i = 0; i < plan->count; i++) {
        const OutputKind kind = plan->targets[i].format->kind;
        if (kind == OUTPUT_STILL || kind == OUTPUT_VECTOR) return &plan->targets[i];
    }
    diag_error(diag, NOWHERE, "only a still of a heatmap can be made in parts");
    diag_hint(diag, "write a PNG");
    return NULL;
}

bool heatmap_write_part(Clip *clip, const Request *request, size_t part, size_t parts,
                        const char *path, const Progress *progress, Diag *diag) {
    Movie *movie = movie_of_scene(clip->scene, clip, diag);
    Plan plan = {.movie = movie, .request = request};
    const bool planned = movie && movie_prepare(movie, progress, diag) && plan_make(&plan, diag);
    const Target *target = planned ? first_picture(&plan, diag) : NULL;
    Heatmap *heatmap = view_heatmap(clip->view);
    const HeatmapGrid *grid =
        target && clip_arrange(clip, &target->framing.arrangement, progress, diag)
            ? heatmap_grid(heatmap, target->framing.scale, diag)
            : NULL;
    const bool ok =
        grid && save_rows(heatmap, grid,
                          rows_of_part(grid, part, parts, fmin(target->moment.t, clip->duration)),
                          path, progress, diag);
    plan_free(&plan);
    movie_destroy(movie);
    return ok;
}

/* `file` has room for a byte more than it should hold. */
static bool load_part(const char *path, const HeatmapGrid *grid, HeatmapRows held, uint8_t *file,
                      Diag *diag) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return diag_failure(diag, "cannot read \"%s\": %s", path,
                            system_error_text(errno, (char[CAUSE_SIZE]){0}));
    const size_t size = fread(file, 1, file_size(grid, held) + 1, stream);
    fclose(stream);
    uint8_t head[HEAD_BYTES];
    make_head(grid, held, file, head);
    if (size == file_size(grid, held) && !memcmp(head, file, sizeof head)) return true;
    diag_failure(diag, "\"%s\" is damaged, or is a part of another heatmap", path);
    return diag_hint(diag, "delete it, and run the batch again");
}

static bool read_parts(void *context, const HeatmapGrid *grid, const HeatmapRows *rows,
                       Diag *diag) {
    const HeatmapParts *parts = context;
    const size_t width = grid->x.count;
    bool ok = true;
    for (size_t part = 0; ok && part < parts->count; part++) {
        const HeatmapRows held = rows_of_part(grid, part, parts->count, rows->t);
        const size_t first = max_size(held.first, rows->first);
        const size_t end = min_size(held.first + held.count, rows->first + rows->count);
        if (first >= end) continue;
        uint8_t *file = NEW(uint8_t, file_size(grid, held) + 1);
        if (!file) return diag_no_memory(diag);
        ok = load_part(parts->paths[part], grid, held, file, diag);
        for (size_t cell = first * width; ok && cell < end * width; cell++) {
            const uint8_t *bytes = file + HEAD_BYTES + SHADE_BYTES * (cell - held.first * width);
            rows->shades[cell - rows->first * width] =
                (Shade)min_size(load_little_endian(bytes, SHADE_BYTES), SHADE_FAILED);
        }
        mem_free(file);
    }
    return ok;
}

void heatmap_use_parts(Clip *clip, HeatmapParts *parts) {
    heatmap_set_source(view_heatmap(clip->view), (HeatmapSource){read_parts, parts});
}
