/* SubRip and WebVTT. Both read markup in a cue, and end the cue at a blank line. */
#include "output/sink.h"

#include <inttypes.h>
#include <string.h>

typedef struct Dialect {
    const char *header;
    char decimal_mark;
    void (*add_character)(Buffer *out, const char *at);
} Dialect;

static bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

static bool starts_markup(const char *at) {
    switch (*at) {
    case '<': return is_letter(at[1]) || at[1] == '/' || at[1] == '>';
    case '&': return is_letter(at[1]) || at[1] == '#';
    case '{': return at[1] == '\\' || (is_letter(at[1]) && at[2] == ':');
    case '\\': return at[1] == 'n' || at[1] == 'N' || at[1] == 'h';
    case '-': return at[1] == '-' && at[2] == '>';
    default: return false;
    }
}

/* SubRip has no escapes, so an invisible word joiner breaks up what a player would obey. */
static void add_srt_character(Buffer *out, const char *at) {
    buffer_append(out, at, 1);
    if (starts_markup(at)) buffer_add(out, "\u2060");
}

static void add_vtt_character(Buffer *out, const char *at) {
    switch (*at) {
    case '&': buffer_add(out, "&amp;"); break;
    case '<': buffer_add(out, "&lt;"); break;
    case '>': buffer_add(out, "&gt;"); break;
    default: buffer_append(out, at, 1);
    }
}

static int64_t milliseconds(double seconds) { return llround(clamp(seconds, 0, 1e12) * 1000); }

static void add_time(Buffer *out, int64_t ms, char decimal_mark) {
    buffer_printf(out, "%02" PRId64 ":%02d:%02d%c%03d", ms / 3600000, (int)(ms / 60000 % 60),
                  (int)(ms / 1000 % 60), decimal_mark, (int)(ms % 1000));
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t\r\n"); }

static void add_lines(Buffer *out, const char *text, const Dialect *dialect) {
    for (text = skip_blanks(text); *text; text = skip_blanks(text)) {
        for (; *text && *text != '\n' && *text != '\r'; text++) dialect->add_character(out, text);
        buffer_add(out, "\n");
    }
}

static bool write_cues(Sink *sink, const Dialect *dialect, Diag *diag) {
    Buffer out = {0};
    size_t number = 0;
    buffer_add(&out, dialect->header);
    for (size_t i = 0; i < sink->options.cue_count; i++) {
        const Cue *cue = &sink->options.cues[i];
        const int64_t from = milliseconds(cue->from), to = milliseconds(cue->to);
        if (to <= from || !*skip_blanks(cue->text)) continue;
        buffer_printf(&out, "%zu\n", ++number);
        add_time(&out, from, dialect->decimal_mark);
        buffer_add(&out, " --> ");
        add_time(&out, to, dialect->decimal_mark);
        buffer_add(&out, "\n");
        add_lines(&out, cue->text, dialect);
        buffer_add(&out, "\n");
    }
    if (!number) {
        diag_warning(diag, NOWHERE, "\"%s\" is empty, since no caption shows in that clip",
                     sink->path);
        diag_hint(diag,
                  "subtitles come from \"captions\", and from each \"caption\" of the timeline");
    }
    const bool written = sink_write(sink, &out, diag);
    buffer_free(&out);
    return written;
}

static bool srt_finish(Sink *sink, Diag *diag) {
    return write_cues(sink, &(Dialect){"", ',', add_srt_character}, diag);
}

static bool vtt_finish(Sink *sink, Diag *diag) {
    return write_cues(sink, &(Dialect){"WEBVTT\n\n", '.', add_vtt_character}, diag);
}

const SinkClass srt_sink = {sizeof(Sink), .finish = srt_finish};
const SinkClass vtt_sink = {sizeof(Sink), .finish = vtt_finish};
