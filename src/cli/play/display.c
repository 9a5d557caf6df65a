/* SDL2 is loaded here and not linked: with the sound and graphics libraries that it brings, it
 * would slow the start of every command, and have to be installed wherever they run. */
#include "cli/play/display.h"

#include "base/imports.h"
#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define LIBRARY "libSDL2-2.0.0.dylib"
#else
#define LIBRARY "libSDL2-2.0.so.0"
#endif

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(Init) X(Quit) X(GetError) X(SetHint) X(GetCurrentVideoDriver) X(GetDisplayUsableBounds)      \
    X(CreateWindow) X(HideWindow) X(SetWindowTitle) X(SetWindowMinimumSize) X(GetWindowSurface)    \
    X(UpdateWindowSurfaceRects) X(ConvertPixels) X(WaitEventTimeout) X(PushEvent)                  \
    X(CreateSystemCursor) X(GetDefaultCursor) X(SetCursor) X(FreeCursor) X(GetModState)
/* clang-format on */

enum { PATCH_LIMIT = 256 }; /* areas sent to the screen at once */
enum { LEAST_SIDE = 64 };
#define SCREEN_SHARE 0.85 /* the most that a new window takes of either side */

typedef struct Sdl {
#define MEMBER(name) __typeof__(SDL_##name) *(name);
    FUNCTIONS(MEMBER)
#undef MEMBER
} Sdl;

struct Display {
    Sdl sdl;
    SDL_Window *window;
    SDL_Cursor *hand;
    bool shows_hand;
    SDL_Surface *surface; /* between begin and end */
    SDL_Rect patches[PATCH_LIMIT];
    int patch_count;
};

static bool load(Sdl *sdl, Diag *diag) {
#define ROW(name) {"SDL_" #name, offsetof(Sdl, name)},
    static const Import functions[] = {FUNCTIONS(ROW)};
#undef ROW
    const char *cause = import_functions(LIBRARY, functions, COUNT_OF(functions), sdl);
    if (!cause) return true;
    diag_failure(diag, "play needs SDL2, which cannot be loaded: %s", cause);
    return diag_hint(diag, "install it; on Debian and Ubuntu it is libsdl2-2.0-0");
}

static bool refuse_without_display(Diag *diag) {
    diag_failure(diag, "there is no display to open a window on");
    return diag_hint(diag, "run it on a desktop or through ssh -X, or use marey render --draft");
}

/* Spares the user the complaints of each driver that SDL would try. */
static bool may_have_display(void) {
#ifdef __APPLE__
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
#endif
}

static bool start(const Sdl *sdl, Diag *diag) {
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl->SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (sdl->Init(SDL_INIT_VIDEO)) return refuse_without_display(diag);
    /* Failing all else, SDL takes a driver whose windows nobody can see. */
    const char *driver = sdl->GetCurrentVideoDriver();
    if (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev"))
        return refuse_without_display(diag);
    /* X takes patches as they are; by way of OpenGL, each would redraw the whole window. */
    if (!strcmp(driver, "x11")) sdl->SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

static bool open_window(Display *display, Size size, Diag *diag) {
    const Sdl *sdl = &display->sdl;
    SDL_Rect screen;
    if (sdl->GetDisplayUsableBounds(0, &screen)) screen = (SDL_Rect){.w = 1280, .h = 720};
    const double room = fmin((double)screen.w / size.width, (double)screen.h / size.height);
    const double scale = fmin(1, SCREEN_SHARE * room);
    display->window =
        sdl->CreateWindow("Marey", (int)SDL_WINDOWPOS_UNDEFINED, (int)SDL_WINDOWPOS_UNDEFINED,
                          (int)fmax(LEAST_SIDE, round(size.width * scale)),
                          (int)fmax(LEAST_SIDE, round(size.height * scale)), SDL_WINDOW_RESIZABLE);
    if (!display->window) return diag_failure(diag, "cannot open a window: %s", sdl->GetError());
    sdl->SetWindowMinimumSize(display->window, LEAST_SIDE, LEAST_SIDE);
    display->hand = sdl->CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    return true;
}

Display *display_open(Size size, Diag *diag) {
    Display *display = NEW(Display, 1);
    if (!display) {
        diag_no_memory(diag);
    } else if (may_have_display() ? load(&display->sdl, diag) : refuse_without_display(diag)) {
        if (start(&display->sdl, diag) && open_window(display, size, diag)) return display;
        display->sdl.Quit();
    }
    mem_free(display);
    return NULL;
}

/* The window is left for the program's exit to destroy. SDL sends display_wake's message to X on a
 * connection of its own, and one that arrived after the window had gone would be a fatal error. */
void display_close(Display *display) {
    if (!display) return;
    if (display->hand) display->sdl.FreeCursor(display->hand);
    display->sdl.HideWindow(display->window);
    mem_free(display);
}

static int32_t key_of(SDL_Keycode code) {
    switch (code) {
    case SDLK_LEFT: return KEY_LEFT;
    case SDLK_RIGHT: return KEY_RIGHT;
    case SDLK_HOME: return KEY_HOME;
    case SDLK_END: return KEY_END;
    case SDLK_KP_PLUS: return '+';
    case SDLK_KP_MINUS: return '-';
    case SDLK_F1: return KEY_HELP;
    default: return code;
    }
}

static Event event_of(const Sdl *sdl, const SDL_Event *from) {
    switch (from->type) {
    case SDL_QUIT: return (Event){.kind = EVENT_CLOSE};
    case SDL_WINDOWEVENT:
        if (from->window.event != SDL_WINDOWEVENT_EXPOSED &&
            from->window.event != SDL_WINDOWEVENT_SIZE_CHANGED)
            break;
        return (Event){.kind = EVENT_REDRAW};
    case SDL_KEYDOWN:
        /* Ctrl-S is meant for an editor, and the others for the desktop. */
        if (from->key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) break;
        return (Event){.kind = EVENT_KEY,
                       .key = key_of(from->key.keysym.sym),
                       .shift = from->key.keysym.mod & KMOD_SHIFT,
                       .repeat = from->key.repeat};
    case SDL_MOUSEMOTION:
        return (Event){.kind = EVENT_MOVE, .at = {from->motion.x + 0.5, from->motion.y + 0.5}};
    case SDL_MOUSEBUTTONDOWN: {
        const bool plain =
            from->button.button == SDL_BUTTON_LEFT && !(sdl->GetModState() & KMOD_SHIFT);
        return (Event){.kind = plain ? EVENT_PRESS : EVENT_PAN,
                       .at = {from->button.x + 0.5, from->button.y + 0.5}};
    }
    case SDL_MOUSEBUTTONUP:
        return (Event){.kind = EVENT_RELEASE, .at = {from->button.x + 0.5, from->button.y + 0.5}};
    case SDL_MOUSEWHEEL: return (Event){.kind = EVENT_WHEEL, .notches = from->wheel.y};
    default: break;
    }
    return (Event){.kind = EVENT_OTHER};
}

bool display_wait(Display *display, double seconds, Event *event) {
    SDL_Event from;
    if (!display->sdl.WaitEventTimeout(&from, (int)ceil(fmax(seconds, 0) * 1000))) return false;
    *event = event_of(&display->sdl, &from);
    return true;
}

void display_wake(Display *display) { display->sdl.PushEvent(&(SDL_Event){.type = SDL_USEREVENT}); }

void display_set_title(Display *display, const char *title) {
    display->sdl.SetWindowTitle(display->window, title);
}

void display_set_hand(Display *display, bool hand) {
    if (hand == display->shows_hand || !display->hand) return;
    display->shows_hand = hand;
    display->sdl.SetCursor(hand ? display->hand : display->sdl.GetDefaultCursor());
}

bool display_begin(Display *display, Size *size, Diag *diag) {
    display->surface = display->sdl.GetWindowSurface(display->window);
    if (!display->surface)
        return diag_failure(diag, "cannot draw in the window: %s", display->sdl.GetError());
    *size = (Size){display->surface->w, display->surface->h};
    return true;
}

void display_put(Display *display, Window area, const uint8_t *pixels, size_t stride) {
    const SDL_Surface *surface = display->surface;
    uint8_t *corner = (uint8_t *)surface->pixels + (ptrdiff_t)area.y * surface->pitch +
                      (ptrdiff_t)area.x * surface->format->BytesPerPixel;
    display->sdl.ConvertPixels(area.width, area.height, SDL_PIXELFORMAT_RGBA32, pixels, (int)stride,
                               surface->format->format, corner, surface->pitch);
    display->patches[display->patch_count++] = (SDL_Rect){area.x, area.y, area.width, area.height};
    if (display->patch_count == PATCH_LIMIT) display_end(display);
}

/* This fails only if the window has just been resized, and then an event asks for it all again. */
void display_end(Display *display) {
    if (display->patch_count)
        display->sdl.UpdateWindowSurfaceRects(display->window, display->patches,
                                              display->patch_count);
    display->patch_count = 0;
}
