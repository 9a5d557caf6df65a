#include "output/file/path.h"

#include "base/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINK_LIMIT = 40 }; /* the kernel's */

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_folder(const char *path, char out[PATH_MAX]) {
    size_t length = (size_t)(path_name(path) - path);
    while (length > 1 && path[length - 1] == '/') length--;
    if (!length) path = ".", length = 1;
    length = min_size(length, PATH_MAX - 1);
    memmove(out, path, length);
    out[length] = '\0';
}

int path_follow(const char *path, char out[PATH_MAX]) {
    if (format_text(out, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
    for (int hops = 0; hops < LINK_LIMIT; hops++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(out, link, sizeof link - 1);
        if (length <= 0) return 0;
        link[length] = '\0';
        const size_t kept = link[0] == '/' ? 0 : (size_t)(path_name(out) - out);
        if (format_text(out + kept, PATH_MAX - kept, "%s", link) >= PATH_MAX - kept)
            return ENAMETOOLONG;
    }
    return ELOOP;
}

/* As realpath, but parts that do not exist are taken as the folders they would become. */
static bool resolve(const char *path, char out[PATH_MAX]) {
    char followed[PATH_MAX], longer[PATH_MAX], *rest = NULL;
    if (path_follow(path, followed) || !realpath(followed[0] == '/' ? "/" : ".", out)) return false;
    for (const char *part = strtok_r(followed, "/", &rest); part;
         part = strtok_r(NULL, "/", &rest)) {
        if (!strcmp(part, "..")) {
            path_folder(out, out);
        } else if (strcmp(part, ".") != 0) {
            if (format_text(longer, PATH_MAX, "%s/%s", out[1] ? out : "", part) >= PATH_MAX)
                return false;
            if (!realpath(longer, out)) memcpy(out, longer, strlen(longer) + 1);
        }
    }
    return true;
}

bool file_identify(const char *path, FileId *id) {
    struct stat status;
    char whole[PATH_MAX];
    if (stat(path, &status) &&
        !(strstr(path, "..") && resolve(path, whole) && !stat(whole, &status)))
        return false;
    *id = (FileId){status.st_dev, status.st_ino};
    return true;
}

bool same_file(const char *a, const char *b) {
    FileId first, second;
    if (file_identify(a, &first) && file_identify(b, &second)) return file_id_equal(first, second);
    char whole_a[PATH_MAX], whole_b[PATH_MAX];
    if (resolve(a, whole_a) && resolve(b, whole_b)) return !strcmp(whole_a, whole_b);
    return !strcmp(a, b);
}
