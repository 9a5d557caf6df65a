/* marey play */
#include "cli/play/player.h"
#include "output/file/path.h"

const Option option_loop = {"--loop", .help = "Starts again at the end, in place of pausing."};

#ifdef MAREY_SDL
static bool can_read_again(const char *path, Diag *diag) {
    struct stat status;
    if (!is_standard_stream(path) &&
        (stat(path, &status) || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return true; /* reading it will tell what else is wrong */
    diag_error(diag, NOWHERE, "\"%s\" is a pipe or a device, which play cannot read again", path);
    return diag_hint(diag, "save the scene as a file");
}

static void play(const Arguments *arguments, Console *console) {
    const char *path = arguments->operands[0];
    if (!can_read_again(path, &console->diag)) return;
    const struct timespec read_at = watcher_now();
    Work work;
    if (work_load(&work, arguments, path, NULL, &console->diag) && work.movie->film &&
        work.request.excerpt.at.given && !work.request.excerpt.remembered) {
        diag_error(&console->diag, work.request.excerpt.at.where,
                   "a film's scenes each have their own time");
        diag_hint(&console->diag,
                  "leave out --at, and move through the film with the keys or the bar");
    }
    if (work.movie && diag_ok(&console->diag)) {
        console_flush(console);
        player_run(arguments, &work, read_at, console);
    }
    work_free(&work);
}
#else
static void play(const Arguments *arguments, Console *console) {
    (void)arguments;
    diag_failure(&console->diag, "this Marey was built without SDL2, so it cannot open a window");
    diag_hint(&console->diag, "install SDL2 (libsdl2-dev) and build it again with -DMAREY_SDL=ON");
}
#endif

static Status run_play(const Arguments *arguments) {
    Console console = {.quiet = arguments_has(arguments, &option_quiet)};
    play(arguments, &console);
    return console_finish(&console);
}

const Command play_command = {
    .name = "play",
    .summary = "watch a scene in a window, live as you edit it",
    .description =
        "Plays the frames that render would make, and reloads the scene whenever it is saved. Drag "
        "a bob or the bead to release it from there, and the --set flags for that start are "
        "printed. With --at it opens paused at that instant. H in the window lists the keys.",
    .operand = "SCENE",
    .operand_kind = VALUE_FILE,
    .fewest = 1,
    .most = 1,
    .options = OPTIONS(SCENE_OPTIONS, &option_at, &option_loop, &option_threads, &option_quiet),
    .examples = EXAMPLES("marey play scene.yaml", "marey play scene.yaml --at 12.5",
                         "marey play scene.yaml --loop --duration 5"),
    .run = run_play,
};
