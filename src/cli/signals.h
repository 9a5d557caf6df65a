/* Signals. Until signals_catch, those that end a program end this one at once. */
#pragma once

#include "base/common.h"

/* Makes a closed pipe or a file size limit fail the write, which can then be cleaned up. */
void signals_start(void);
/* From here on an interrupt is only noted, unless it is repeated a second later. Call it before
 * making a file that needs removing. */
void signals_catch(void);
/* Safe in any thread. */
bool signals_interrupted(void);
/* Dies by the signal that was caught, if any was, so that a calling shell stops too. */
void signals_finish(void);
