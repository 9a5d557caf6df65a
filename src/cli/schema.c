/* marey schema */
#include "cli/arguments.h"
#include "cli/console.h"
#include "scene/scene.h"

static const Option option_markdown = {
    "--markdown", .help = "Prints the reference of every key instead, as Markdown."};

static Status run_schema(const Arguments *arguments) {
    Buffer text = {0};
    if (arguments_has(arguments, &option_markdown))
        scene_write_reference(&text);
    else
        scene_write_json_schema(&text);
    return console_print(&text);
}

const Command schema_command = {
    .name = "schema",
    .summary = "print the JSON Schema of a scene",
    .description = "Prints the JSON Schema of a scene file, with which an editor can complete and "
                   "check keys as they are typed.",
    .options = OPTIONS(&option_markdown),
    .examples = EXAMPLES("marey schema > marey.schema.json"),
    .run = run_schema,
};
