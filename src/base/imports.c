#include "base/imports.h"

#include <dlfcn.h>
#include <string.h>

const char *import_functions(const char *library, const Import *imports, size_t count,
                             void *table) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < count; i++) {
        void *address = handle ? dlsym(handle, imports[i].name) : NULL;
        if (!address) return dlerror();
        memcpy((char *)table + imports[i].offset, &address, sizeof address);
    }
    return NULL;
}
