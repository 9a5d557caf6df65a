/* FFmpeg's functions, which are called as libav.NAME once libav_load has succeeded.
 *
 * Debian's FFmpeg brings over a hundred libraries, and loading them takes longer than writing a
 * short table or a small still. So they are loaded when a video or a recording needs them. */
#pragma once

#include "base/diag.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>

#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(58, 29, 100)
#include <libavutil/video_hint.h>
#define HAVE_VIDEO_HINT
#define VIDEO_HINT_FUNCTIONS(X) X(av_frame_remove_side_data) X(av_video_hint_create_side_data)
#else
#define VIDEO_HINT_FUNCTIONS(X)
#endif

/* clang-format off */
#define AVUTIL_FUNCTIONS(X)                                                                        \
    X(av_calloc) X(av_channel_layout_default) X(av_dict_count) X(av_dict_free)                     \
    X(av_dict_parse_string) X(av_dict_set) X(av_frame_alloc) X(av_frame_free)                      \
    X(av_frame_get_buffer) X(av_frame_make_writable) X(av_free) X(av_freep) X(av_malloc)           \
    X(av_mallocz) X(av_opt_find) X(av_opt_set) X(av_opt_set_double) X(av_opt_set_int)              \
    X(av_pix_fmt_desc_get) X(av_rescale) X(av_strerror) VIDEO_HINT_FUNCTIONS(X)
#define SWRESAMPLE_FUNCTIONS(X)                                                                    \
    X(swr_alloc_set_opts2) X(swr_convert) X(swr_free) X(swr_init) X(swr_set_matrix)                \
    X(swresample_version)
#define AVCODEC_FUNCTIONS(X)                                                                       \
    X(av_new_packet) X(av_packet_alloc) X(av_packet_free) X(av_packet_free_side_data)              \
    X(av_packet_move_ref) X(av_packet_ref) X(av_packet_rescale_ts) X(av_packet_unref)              \
    X(avcodec_alloc_context3) X(avcodec_find_decoder) X(avcodec_find_encoder_by_name)              \
    X(avcodec_free_context) X(avcodec_open2) X(avcodec_parameters_from_context)                    \
    X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_receive_packet)            \
    X(avcodec_send_frame) X(avcodec_send_packet) X(avcodec_version)
#define AVFORMAT_FUNCTIONS(X)                                                                      \
    X(av_find_input_format) X(av_guess_format) X(av_read_frame) X(av_write_frame)                  \
    X(av_write_trailer) X(avformat_alloc_context) X(avformat_alloc_output_context2)                \
    X(avformat_close_input) X(avformat_free_context) X(avformat_index_get_entry)                   \
    X(avformat_new_stream) X(avformat_open_input) X(avformat_version) X(avformat_write_header)     \
    X(avio_alloc_context) X(avio_context_free) X(avio_flush)
#define LIBAV_FUNCTIONS(X)                                                                         \
    AVUTIL_FUNCTIONS(X) SWRESAMPLE_FUNCTIONS(X) AVCODEC_FUNCTIONS(X) AVFORMAT_FUNCTIONS(X)
/* clang-format on */

typedef struct Libav {
#define MEMBER(name) __typeof__(name) *(name);
    LIBAV_FUNCTIONS(MEMBER)
#undef MEMBER
} Libav;

/* Filled once for the process, and only read after that. */
extern Libav libav;

/* May be called often, and from any thread. */
bool libav_load(Diag *diag);
