/* The files of a folder. */
#pragma once

#include "base/diag.h"
#include "base/memory.h"

typedef struct FolderListing { /* zeroed is empty */
    const char **paths;
    size_t count, capacity;
    Arena arena;
} FolderListing;

/* For qsort and bsearch, on an array of strings. */
int compare_paths(const void *a, const void *b);

bool is_folder(const char *path);
/* Its entries with one of these extensions that are neither hidden nor folders, in the order of
 * their bytes. Free the listing whatever this returns. */
bool listing_read(FolderListing *listing, const char *folder, const char *const *extensions,
                  size_t extension_count, Diag *diag);
void listing_free(FolderListing *listing);
