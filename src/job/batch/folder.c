#include "job/batch/folder.h"

#include "base/spelling.h"
#include "output/file/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static bool is_wanted(const char *name, const char *const *extensions, size_t count) {
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; *name != '.' && dot && i < count; i++)
        if (same_word(dot + 1, extensions[i])) return true;
    return false;
}

int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Returns 0 or an errno. */
static int read_entries(FolderListing *listing, const char *folder, DIR *entries,
                        const char *const *extensions, size_t count) {
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(entries);
        if (!entry) return errno;
        if (!is_wanted(entry->d_name, extensions, count)) continue;
        const char *path = arena_printf(&listing->arena, "%s%s%s", folder, slash, entry->d_name);
        if (!path || !RESERVE(listing->paths, listing->capacity, listing->count + 1)) return ENOMEM;
        if (!is_folder(path)) listing->paths[listing->count++] = path;
    }
}

bool listing_read(FolderListing *listing, const char *folder, const char *const *extensions,
                  size_t extension_count, Diag *diag) {
    *listing = (FolderListing){0};
    DIR *entries = opendir(folder);
    const int error =
        entries ? read_entries(listing, folder, entries, extensions, extension_count) : errno;
    if (entries) closedir(entries);
    if (error == ENOMEM) return diag_no_memory(diag);
    if (error) {
        char cause[CAUSE_SIZE];
        diag_error(diag, NOWHERE, "cannot read the folder \"%s\": %s", folder,
                   system_error_text(error, cause));
        return diag_hint(diag, "check its permissions");
    }
    if (listing->count) qsort(listing->paths, listing->count, sizeof(char *), compare_paths);
    return true;
}

void listing_free(FolderListing *listing) {
    mem_free(listing->paths);
    arena_free(&listing->arena);
    *listing = (FolderListing){0};
}
