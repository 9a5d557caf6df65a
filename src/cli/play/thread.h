/* Threads that load and render scenes. */
#pragma once

#include "base/diag.h"

#include <pthread.h>

bool thread_start(pthread_t *thread, void *(*body)(void *), void *context, Diag *diag);
