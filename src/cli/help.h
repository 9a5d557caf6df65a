/* Help, written from the tables of commands and options. */
#pragma once

#include "cli/command.h"

void help_overview(Buffer *out);
void help_command(const Command *command, Buffer *out);
