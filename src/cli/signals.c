#include "cli/signals.h"

#include "base/cpu.h"

#include <signal.h>
#include <stdatomic.h>

/* `timeout` and some schedulers send a signal twice at once; a person repeats it later. */
enum { INSISTENT_MILLISECONDS = 1000 };

static atomic_int caught;
static atomic_llong caught_at; /* milliseconds; 0 until then */

static void set_action(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void note_signal(int number) {
    const long long now = (long long)(cpu_clock() * 1000);
    long long first = 0;
    atomic_store(&caught, number);
    if (!atomic_compare_exchange_strong(&caught_at, &first, now) &&
        now - first > INSISTENT_MILLISECONDS)
        signals_finish();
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
