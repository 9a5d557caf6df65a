#include "cli/play/layer.h"

#include "base/memory.h"

#include <string.h>

bool layer_reset(Layer *layer, Size size) {
    layer_free(layer);
    const size_t stride = (size_t)size.width * RGBA;
    layer->picture = (Picture){.format = PIXELS_RGBA8,
                               .planes = {mem_alloc((size_t)size.height, stride)},
                               .strides = {stride},
                               .dither = true}; /* as a PNG is */
    layer->changed = NEW(bool, tiles_in(size));
    if (!layer->picture.planes[0] || !layer->changed) {
        layer_free(layer);
        return false;
    }
    layer->size = size;
    layer_mark_all(layer);
    return true;
}

void layer_update(Layer *layer, const Canvas *canvas) {
    const uint64_t *versions = canvas_tile_versions(canvas);
    for (size_t i = 0, count = tiles_in(layer->size); i < count; i++)
        layer->changed[i] |= versions[i] > layer->picture.version;
    canvas_export(canvas, &layer->picture);
}

void layer_mark_all(Layer *layer) {
    if (layer->changed) memset(layer->changed, true, tiles_in(layer->size) * sizeof(bool));
}

void layer_free(Layer *layer) {
    mem_free(layer->picture.planes[0]);
    mem_free(layer->changed);
    *layer = (Layer){0};
}
