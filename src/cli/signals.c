#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught;

static void note_signal(int number) { atomic_store(&caught, number); }

static void set_action(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_start(void) {
    set_action(SIGPIPE, SIG_IGN);
    set_action(SIGXFSZ, SIG_IGN);
}

void signals_catch(void) {
    set_action(SIGINT, note_signal);
    set_action(SIGTERM, note_signal);
    struct sigaction hangup;
    const bool under_nohup = !sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler == SIG_IGN;
    if (!under_nohup) set_action(SIGHUP, note_signal);
}

bool signals_interrupted(void) { return atomic_load(&caught) != 0; }

void signals_finish(void) {
    const int number = atomic_load(&caught);
    if (!number) return;
    set_action(number, SIG_DFL);
    raise(number);
}
