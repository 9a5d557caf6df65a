#include "model/fault.h"

#include "base/format.h"

#include <stdarg.h>

bool fault_set(ModelFault *fault, Location where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_list(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
    fault->where = where;
    fault->fix[0] = 0;
    return false;
}

bool fault_hint(ModelFault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    format_list(fault->fix, sizeof fault->fix, format, arguments);
    va_end(arguments);
    return false;
}
