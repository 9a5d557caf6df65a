/* What is wrong with a video's options, found before any work. */
#pragma once

#include "output/video/encoders.h"

void video_check(const OutputFormat *format, Coding coding, const OutputOptions *options,
                 Diag *diag);
/* Warns if an MP4 asks more than slide programs are known to decode. */
void video_check_slides(const OutputOptions *options, Diag *diag);
