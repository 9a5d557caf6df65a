/* The options that several commands share, and what they mean. */
#pragma once

#include "cli/arguments.h"
#include "job/input.h"

extern const Option option_output, option_set, option_size, option_fps, option_duration,
    option_from, option_to, option_at, option_clip_at, option_handout, option_allow,
    option_runs_table, option_every, option_columns, option_draft, option_segments, option_threads,
    option_quiet, option_json;

/* Those that change the scene, and those that choose what to make of it. */
#define SCENE_OPTIONS &option_set, &option_size, &option_fps, &option_duration, &option_allow
#define REQUEST_OPTIONS                                                                            \
    &option_from, &option_to, &option_at, &option_clip_at, &option_every, &option_columns,         \
        &option_draft, &option_segments, &option_handout

/* Reads a scene or a recipe, and applies the SCENE_OPTIONS from left to right. As input_read. */
Input *options_read_scene(const Arguments *arguments, const char *path, Diag *diag);
/* Fills in the outputs, the threads and the REQUEST_OPTIONS, and reports the faults that need no
 * scene. What the request points to is in the arena. */
bool options_request(const Arguments *arguments, Arena *arena, Request *request, Diag *diag);
