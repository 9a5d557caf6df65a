#include "cli/play/zoom.h"

/* Design pixels in a metre. The camera's size stays well within its own limits. */
#define LEAST_SCALE 1e-8
#define GREATEST_SCALE 1e12

FrameStretch stretch_between(const Viewport *shown, const Viewport *wanted) {
    const double scale = wanted->scale / shown->scale;
    const Vec2 middle = box_centre(shown->area);
    const Vec2 moved = {shown->centre.x - wanted->centre.x, wanted->centre.y - shown->centre.y};
    return (FrameStretch){
        scale, vec_step(vec_scale(middle, 1 - scale), moved, shown->follows ? 0 : wanted->scale)};
}

void viewport_pan(Viewport *viewport, Vec2 pixels) {
    viewport->centre = vec_step(viewport->centre, (Vec2){-pixels.x, pixels.y}, 1 / viewport->scale);
}

void viewport_zoom(Viewport *viewport, Vec2 pixel, double factor) {
    const Vec2 offset = vec_sub(pixel, box_centre(viewport->area));
    viewport_pan(viewport, vec_scale(offset, -1));
    viewport->scale = clamp(viewport->scale * factor, LEAST_SCALE, GREATEST_SCALE);
    viewport_pan(viewport, offset);
}

/* The most that a distance from the middle may be magnified, with `low` and `high` as its limits.
 */
static double greatest_factor(double distance, double radius, double low, double high) {
    return fmin(distance + radius > high ? high / (distance + radius) : 1,
                distance - radius < low ? low / (distance - radius) : 1);
}

bool viewport_take_in(Viewport *viewport, const DragPreview *preview, Box box) {
    const Vec2 middle = box_centre(viewport->area);
    double factor = 1;
    for (size_t i = 0; i < preview->count; i++) {
        const Vec2 at = vec_sub(preview->strokes[i].to, middle);
        const double radius = preview->strokes[i].width / 2;
        factor = fmin(factor, greatest_factor(at.x, radius, box.x0 - middle.x, box.x1 - middle.x));
        factor = fmin(factor, greatest_factor(at.y, radius, box.y0 - middle.y, box.y1 - middle.y));
    }
    viewport_zoom(viewport, middle, factor);
    return factor < 1;
}

void viewport_add_settings(const Viewport *viewport, Buffer *out) {
    const int decimals = (int)fmax(ceil(log10(viewport->scale)) + 1, 0);
    if (!viewport->follows)
        buffer_printf(out, "camera.center=[%.*f, %.*f]\n", decimals, viewport->centre.x, decimals,
                      viewport->centre.y);
    buffer_printf(out, "camera.width=%.*f\ncamera.height=%.*f\n", decimals,
                  box_width(viewport->area) / viewport->scale, decimals,
                  box_height(viewport->area) / viewport->scale);
}
