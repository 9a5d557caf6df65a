#include "output/libav_load.h"

#ifdef MAREY_LOAD_LIBAV

#include "base/format.h"
#include "base/imports.h"

#include <pthread.h>

Libav libav;
static char failure[512];

static void import_all(void) {
#define ROW(name) {#name, offsetof(Libav, name)},
    static const Import avutil[] = {AVUTIL_FUNCTIONS(ROW)};
    static const Import swresample[] = {SWRESAMPLE_FUNCTIONS(ROW)};
    static const Import avcodec[] = {AVCODEC_FUNCTIONS(ROW)};
    static const Import avformat[] = {AVFORMAT_FUNCTIONS(ROW)};
#define IMPORT(name, major)                                                                        \
    import_functions("lib" #name ".so." AV_STRINGIFY(major), name, COUNT_OF(name), &libav)
    const char *cause = IMPORT(avutil, LIBAVUTIL_VERSION_MAJOR);
    if (!cause) cause = IMPORT(swresample, LIBSWRESAMPLE_VERSION_MAJOR);
    if (!cause) cause = IMPORT(avcodec, LIBAVCODEC_VERSION_MAJOR);
    if (!cause) cause = IMPORT(avformat, LIBAVFORMAT_VERSION_MAJOR);
    if (cause) format_text(failure, sizeof failure, "%s", cause);
}

bool libav_load(Diag *diag) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, import_all);
    if (!*failure) return true;
    diag_failure(diag, "video and sound need FFmpeg's libraries, which cannot be loaded: %s",
                 failure);
    return diag_hint(diag,
                     "install the FFmpeg that has libavcodec %d, or build Marey again for the one "
                     "that is here",
                     LIBAVCODEC_VERSION_MAJOR);
}

#else /* FFmpeg is linked */

#define ADDRESS(name) name,
Libav libav = {LIBAV_FUNCTIONS(ADDRESS)};

bool libav_load(Diag *diag) {
    (void)diag;
    return true;
}

#endif
