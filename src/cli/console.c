#include "cli/console.h"

#include "base/cpu.h"
#include "base/geometry.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDEST = 40, BAR_NARROWEST = 8, USUAL_COLUMNS = 80, ESTIMATE_COLUMNS = 25 };
#define REDRAW_SECONDS 0.1
#define ESTIMATE_AFTER_SECONDS 0.5
#define CLEAR_TO_END "\033[K"

void add_time_span(Buffer *out, double seconds) {
    const long whole = lround(clamp(seconds, 0, 1e9));
    if (whole >= 3600)
        buffer_printf(out, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
    else if (whole >= 60)
        buffer_printf(out, "%ld min %02ld s", whole / 60, whole % 60);
    else if (seconds >= 9.95 || seconds == (double)whole)
        buffer_printf(out, "%ld s", whole);
    else
        buffer_printf(out, "%.*f s", seconds < 0.995 ? 2 : 1, seconds);
}

static void hide_bar(Console *console) {
    if (console->bar.rendered) fputs("\r" CLEAR_TO_END, stderr);
    console->bar.rendered = false;
}

/* 0 unless stderr is a terminal that can redraw a line. */
static int terminal_columns(void) {
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && !strcmp(terminal, "dumb"))) return 0;
    struct winsize size;
    return !ioctl(STDERR_FILENO, TIOCGWINSZ, &size) && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

static void add_bar(Buffer *line, const char *label, double share, double spent, int columns) {
    buffer_printf(line, "%s ", label);
    const int width = (int)fmin(BAR_WIDEST, columns - (int)line->length - ESTIMATE_COLUMNS);
    if (width >= BAR_NARROWEST) {
        buffer_add(line, "[");
        for (int i = 0; i < width; i++) buffer_add(line, i + 0.5 < share * width ? "#" : "-");
        buffer_add(line, "] ");
    }
    buffer_printf(line, "%3d%%", (int)(100 * share));
    if (spent < ESTIMATE_AFTER_SECONDS || share <= 0) return;
    buffer_add(line, "  ");
    add_time_span(line, ceil(spent * (1 - share) / share));
    buffer_add(line, " left");
}

void console_progress(Console *console, const char *label, double share) {
    if (console->quiet) return;
    const double now = cpu_clock();
    if (label != console->bar.label || share < console->bar.share) {
        console->bar.label = label;
        console->bar.started = now;
    }
    console->bar.share = share;
    if (now - console->bar.drawn < REDRAW_SECONDS) return;
    console->bar.drawn = now;
    const int columns = terminal_columns();
    if (!columns) return;
    Buffer line = {0};
    add_bar(&line, label, clamp(share, 0, 1), now - console->bar.started, columns);
    /* A line that wrapped could not be drawn over. */
    fprintf(stderr, "\r%.*s" CLEAR_TO_END, columns - 1, buffer_text(&line));
    console->bar.rendered = true;
    buffer_free(&line);
}

static void print_text(Console *console, const Buffer *text) {
    hide_bar(console);
    if (text->failed)
        diag_no_memory(&console->diag);
    else
        fputs(buffer_text(text), stderr);
}

void console_flush(Console *console) {
    Buffer text = {0};
    diag_sort(&console->diag, console->printed);
    for (; console->printed < console->diag.count; console->printed++) {
        const Message *message = &console->diag.messages[console->printed];
        if (!console->quiet || message->severity != SEVERITY_NOTE) message_format(message, &text);
    }
    print_text(console, &text);
    buffer_free(&text);
}

void console_say(Console *console, const Buffer *line) {
    console_flush(console);
    if (!console->quiet) print_text(console, line);
}

void console_write(Console *console, const Buffer *data) {
    console_flush(console);
    if (data->failed) {
        diag_no_memory(&console->diag);
    } else if (fwrite(buffer_text(data), 1, data->length, stdout) < data->length ||
               fflush(stdout)) {
        if (errno == EPIPE) /* the reader has all that it wants, as `head` does */
            console->diag.failures++;
        else
            diag_failure(&console->diag, "cannot write to standard output: %s", strerror(errno));
    }
}

Status console_finish(Console *console) {
    console_flush(console);
    Diag *diag = &console->diag;
    if (diag->omitted) fprintf(stderr, "marey: note: %zu more messages not shown\n", diag->omitted);
    if (diag->out_of_memory) fputs("marey: error: out of memory\n", stderr);
    const Status status = diag->failures ? STATUS_FAILED
                          : diag->errors ? STATUS_BAD_INPUT
                                         : STATUS_DONE;
    diag_free(diag);
    return status;
}

Status console_print(Buffer *data) {
    Console console = {0};
    console_write(&console, data);
    buffer_free(data);
    return console_finish(&console);
}
