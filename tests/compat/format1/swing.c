/* A tour of libmarey: load a scene, override it, read a signal, draw a frame, and render files.
 *
 *     cc swing.c $(pkg-config --cflags --libs marey) -o swing
 *     ./swing [SCENE]
 *
 * It writes swing.pam, swing.mp4 and swing.png. Ctrl-C cancels it. */
#include <marey/marey.h>

#include <signal.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, READINGS = 5 };

static const char pendulum[] = "title: A swing\n"
                               "system:\n"
                               "  type: pendulum\n"
                               "  gravity: 9.81\n"
                               "  links: [{length: 1, mass: 1, angle: 90deg}]\n";

static volatile sig_atomic_t interrupted;

static void interrupt(int number) { interrupted = number; }

static int follow(void *context, const char *stage, double share) {
    fprintf(context, "%-10s %3.0f%%\r", stage, 100 * share);
    return interrupted;
}

/* Each call forgets the messages of the call before, so print them at once. */
static int succeeded(const MareyScene *scene, MareyStatus status) {
    for (size_t i = 0; i < marey_message_count(scene); i++)
        fputs(marey_message_text(scene, i), stderr);
    return status == MAREY_OK;
}

static int load(MareyScene *scene, const char *path) {
    return succeeded(scene, path ? marey_load_file(scene, path)
                                 : marey_load_string(scene, pendulum, "pendulum")) &&
           succeeded(scene, marey_set(scene, "duration", "2 s")) &&
           succeeded(scene, marey_set(scene, "video.size", "320x180")) &&
           succeeded(scene, marey_check(scene));
}

static int print_signals(MareyScene *scene) {
    printf("signals:");
    for (size_t i = 0; i < marey_signal_count(scene); i++)
        printf(" %s", marey_signal_name(scene, i));
    printf("\n");

    double duration, times[READINGS], kinetic[READINGS];
    if (!succeeded(scene, marey_duration(scene, &duration))) return 0;
    for (int i = 0; i < READINGS; i++) times[i] = duration * i / (READINGS - 1);
    if (!succeeded(scene, marey_read(scene, "kinetic", 0, times, kinetic, READINGS))) return 0;
    for (int i = 0; i < READINGS; i++) printf("t = %.1f s: %.6f J\n", times[i], kinetic[i]);
    return 1;
}

static int save_frame(MareyScene *scene, double t, const char *path) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    if (!succeeded(scene, marey_draw(scene, t, WIDTH, HEIGHT, &pixels[0][0][0], sizeof pixels[0])))
        return 0;
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
                WIDTH, HEIGHT);
        const size_t written = fwrite(pixels, sizeof pixels, 1, file);
        if (fclose(file) == 0 && written == 1) return 1;
    }
    perror(path);
    return 0;
}

static int render_files(MareyScene *scene, double instant) {
    MareyRender *render = marey_render_create();
    if (!render) return 0;
    marey_render_add_output(render, "swing.mp4");
    marey_render_add_output(render, "swing.png");
    marey_render_set_instant(render, instant);
    const MareyStatus status = marey_render(scene, render);
    marey_render_destroy(render);
    return succeeded(scene, status);
}

int main(int argc, char **argv) {
    printf("libmarey %s\n", marey_version());
    MareyScene *scene = marey_create();
    if (!scene) return 1;
    signal(SIGINT, interrupt);
    marey_set_progress(scene, follow, stderr);

    const int done = load(scene, argc > 1 ? argv[1] : NULL) && print_signals(scene) &&
                     save_frame(scene, 1.5, "swing.pam") && render_files(scene, 1.5);
    marey_destroy(scene);
    fprintf(stderr, "%-15s\n", done ? "done" : "stopped");
    return !done;
}
