#include "cli/play/thread.h"

#include <string.h>

enum { STACK_BYTES = 8 << 20 }; /* as a main thread has; some systems give others far less */

bool thread_start(pthread_t *thread, void *(*body)(void *), void *context, Diag *diag) {
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (!error) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        error = pthread_create(thread, &attributes, body, context);
        pthread_attr_destroy(&attributes);
    }
    return !error || diag_failure(diag, "cannot start a thread: %s", strerror(error));
}
