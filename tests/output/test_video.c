#include "base/memory.h"
#include "output/decode.h"
#include "output/fixture.h"
#include "output/video/encoders.h"

#include <fcntl.h>
#include <unistd.h>

/* Writes it with stdout and stderr caught, since encoders like to print, and decodes it. */
static Decoded round_trip(const char *path, const TestClip *clip, const char *decoder, Diag *diag) {
    const int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    const int caught = open("printed", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    fflush(NULL);
    dup2(caught, STDOUT_FILENO);
    dup2(caught, STDERR_FILENO);
    const bool written = write_clip(path, clip, diag);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out), close(err), close(caught);
    assert_no_errors(diag);
    assert_true(written);
    Buffer printed = read_whole("printed");
    assert_string_equal(buffer_text(&printed), "");
    buffer_free(&printed);
    return decode(path, decoder);
}

static double luma_psnr(const AVFrame *frame, const TestClip *clip, int64_t index) {
    const Picture drawn = drawn_frame(clip, index, PIXELS_YUV420);
    double sum = 1e-3;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            const int error = frame->data[0][y * frame->linesize[0] + x] -
                              drawn.planes[0][y * drawn.strides[0] + x];
            sum += error * error;
        }
    }
    mem_free(drawn.planes[0]);
    return 10 * log10(255.0 * 255 * frame->width * frame->height / sum);
}

/* Every frame is there, on time, and is the one drawn: its neighbour would be under 33 dB. */
static void assert_faithful(const Decoded *video, const TestClip *clip, double least_psnr) {
    assert_int_equal(video->count, clip->options.frames);
    for (size_t i = 0; i < video->count; i++) {
        assert_close(frame_time(video, i), (double)i / rate_value(clip->options.fps), 6e-4);
        assert_between(luma_psnr(video->frames[i], clip, (int64_t)i), least_psnr, 200);
    }
}

static void mp4_is_what_players_expect(void **diag) {
    const TestClip clip = test_clip(13);
    Decoded video = round_trip("run-12:30 é.mp4", &clip, NULL, *diag);
    const AVCodecParameters *stream = video.stream->codecpar;
    assert_int_equal(stream->codec_id, AV_CODEC_ID_H264);
    assert_int_equal(stream->format, AV_PIX_FMT_YUV420P);
    assert_int_equal(stream->color_space, AVCOL_SPC_BT709);
    assert_int_equal(stream->color_primaries, AVCOL_PRI_BT709);
    assert_int_equal(stream->color_trc, AVCOL_TRC_IEC61966_2_1);
    assert_int_equal(stream->color_range, AVCOL_RANGE_MPEG);
    assert_int_equal(video.frames[0]->chroma_location, AVCHROMA_LOC_LEFT);
    assert_true(find_in_file("run-12:30 é.mp4", "moov") < find_in_file("run-12:30 é.mp4", "mdat"));
    static const int red[] = {63, 102, 240};
    for (int c = 0; c < 3; c++) assert_close(frame_sample(video.frames[12], c, 8, 8), red[c], 1);
    decoded_free(&video);
}

static void every_quality_is_high_profile_and_faithful(void **diag) {
    static const double least[] = {
        [QUALITY_DRAFT] = 38, [QUALITY_STANDARD] = 42, [QUALITY_SMALL] = 38, [QUALITY_MASTER] = 50};
    TestClip clip = test_clip(13);
    for (size_t quality = 0; quality < COUNT_OF(least); quality++) {
        clip.options.quality = quality;
        Decoded video = round_trip("a.mp4", &clip, NULL, *diag);
        assert_string_equal(avcodec_profile_name(AV_CODEC_ID_H264, video.stream->codecpar->profile),
                            "High");
        assert_faithful(&video, &clip, least[quality]);
        decoded_free(&video);
    }
}

static void no_frame_is_lost_and_the_rate_is_exact(void **diag) {
    static const char *const paths[] = {"a.mp4", "a.mov", "a.webm"};
    static const int64_t counts[] = {1, 2, 13};
    for (size_t i = 0; i < COUNT_OF(paths) * COUNT_OF(counts); i++) {
        if (i % 3 == 2 && !encoder_installed("libvpx-vp9")) continue;
        TestClip clip = test_clip(counts[i / 3]);
        clip.options.fps = (Rate){30000, 1001};
        Decoded video = round_trip(paths[i % 3], &clip, NULL, *diag);
        assert_int_equal(video.count, clip.options.frames);
        assert_close(video.seconds, (double)video.count * 1001 / 30000, i % 3 == 2 ? 1e-3 : 1e-9);
        assert_int_equal(av_cmp_q(video.stream->avg_frame_rate, (AVRational){30000, 1001}), 0);
        decoded_free(&video);
    }
}

static void holds_keep_every_frame(void **diag) {
    /* Short, just short, long, across a key frame, and to the end. */
    static const int64_t holds[][2] = {{3, 9}, {2, 26}, {0, 40}, {5, 130}, {100, 140}};
    for (size_t i = 0; i < COUNT_OF(holds) * 2; i++) {
        TestClip clip = test_clip(i / 2 < 3 ? 44 : 140);
        clip.hold_from = holds[i / 2][0];
        clip.hold_to = holds[i / 2][1];
        clip.options.quality = i % 2 ? QUALITY_DRAFT : QUALITY_STANDARD;
        clip.options.threads = 1 + i % 3;
        Decoded video = round_trip("a.mp4", &clip, NULL, *diag);
        assert_faithful(&video, &clip, 38);
        assert_between(video.sizes[clip.hold_to - 1], 1, 40);
        if (i / 2 < 3) assert_int_equal(video.keys[clip.hold_to], i / 2 == 2);
        /* Over 4 s, so it is cut in two; the first of those holds needs a key frame after it. */
        if (video.count > 120) assert_true(video.keys[70] && !video.keys[69]);
        if (i / 2 == 3) assert_true(video.keys[130]);
        decoded_free(&video);
    }
}

static void holds_decode_at_any_size_and_in_any_format(void **diag) {
    static const Size sizes[] = {{48, 48}, {50, 66}, {640, 362}, {1920, 1080}};
    TestClip clip = test_clip(27);
    clip.hold_to = 26;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        clip.options.size = sizes[i];
        clip.options.quality = i % 2 ? QUALITY_STANDARD : QUALITY_MASTER;
        Decoded video = round_trip("a.mp4", &clip, NULL, *diag);
        assert_int_equal(video.count, 27);
        assert_between(luma_psnr(video.frames[25], &clip, 0), 40, 200);
        assert_between(luma_psnr(video.frames[26], &clip, 26), 38, 200);
        decoded_free(&video);
    }
    clip.options.size = (Size){64, 64};
    clip.options.quality = QUALITY_SMALL;
    for (int i = 0; i < 2; i++) {
        Decoded video = round_trip(i ? "a.mov" : "a.mp4", &clip, NULL, *diag);
        assert_int_equal(video.count, 27);
        assert_close(frame_time(&video, 24), 0.8, 1e-9);
        decoded_free(&video);
    }
}

static void chapters_keep_their_names_and_start_on_key_frames(void **diag) {
    static const Cue chapters[] = {{0.2, 0.4, "θ₁ = <b> & \"so\"; #1"}, {0.5, 1, "End"}};
    TestClip clip = test_clip(30);
    clip.options.cues = chapters;
    clip.options.cue_count = COUNT_OF(chapters);
    Decoded video = round_trip("a.mp4", &clip, NULL, *diag);
    assert_faithful(&video, &clip, 42);
    assert_int_equal(video.file->nb_chapters, 3);
    for (size_t i = 0; i < COUNT_OF(chapters); i++) {
        const AVChapter *chapter = video.file->chapters[i + 1];
        assert_close((double)chapter->start * av_q2d(chapter->time_base), chapters[i].from, 1e-3);
        assert_string_equal(av_dict_get(chapter->metadata, "title", NULL, 0)->value,
                            chapters[i].text);
    }
    for (size_t i = 0; i < video.count; i++)
        assert_int_equal(video.keys[i], i == 0 || i == 6 || i == 15);
    decoded_free(&video);
}

static void check_coding(const char *path, Codec codec, const char *encoder, enum AVCodecID id,
                         Diag *diag) {
    if (!encoder_installed(encoder)) skip();
    TestClip clip = test_clip(6);
    clip.options.codec = codec;
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_MASTER; quality++) {
        clip.options.quality = quality;
        Decoded video = round_trip(path, &clip, NULL, diag);
        assert_int_equal(video.stream->codecpar->codec_id, id);
        assert_int_equal(video.stream->codecpar->color_space, AVCOL_SPC_BT709);
        assert_faithful(&video, &clip, 36);
        decoded_free(&video);
    }
}

static void hevc_decodes(void **diag) {
    check_coding("a.mp4", CODEC_HEVC, "libx265", AV_CODEC_ID_HEVC, *diag);
    assert_int_not_equal(find_in_file("a.mp4", "hvc1"), NO_INDEX);
}

static void av1_decodes(void **diag) {
    check_coding("a.mp4", CODEC_AV1, "libaom-av1", AV_CODEC_ID_AV1, *diag);
    check_coding("a.webm", CODEC_AV1, "libaom-av1", AV_CODEC_ID_AV1, *diag);
}

static void vp9_decodes(void **diag) {
    check_coding("a.webm", CODEC_H264, "libvpx-vp9", AV_CODEC_ID_VP9, *diag);
}

/* In frame 5 the half-clear white disc is at (144, 48), and has left (96, 48). */
static void assert_transparent(const AVFrame *frame, double scale) {
    static const int red[] = {63, 102, 240, 255}, disc[] = {235, 128, 128, 128};
    for (int c = 0; c < 4; c++) {
        assert_close(frame_sample(frame, c, 8, 8) / scale, red[c], 2);
        assert_close(frame_sample(frame, c, 144, 48) / scale, disc[c], 3);
    }
    assert_close(frame_sample(frame, 3, 96, 48) / scale, 0, 2);
}

static void mov_keeps_alpha(void **diag) {
    TestClip clip = test_clip(6);
    clip.options.size.width = 161;
    clip.options.transparent = true;
    Decoded video = round_trip("a.mov", &clip, NULL, *diag);
    assert_int_equal(video.stream->codecpar->codec_tag, MKTAG('a', 'p', '4', 'h'));
    assert_int_equal(video.frames[5]->width, 161);
    if (AV_VERSION_MAJOR(avcodec_version()) < 61) assert_reported(*diag, "opaque on Apple silicon");
    assert_transparent(video.frames[5], 16); /* it decodes to 12 bits */
    decoded_free(&video);
}

static void an_opaque_mov_claims_no_alpha(void **diag) {
    const TestClip clip = test_clip(2);
    Decoded video = round_trip("a.mov", &clip, NULL, *diag);
    assert_int_equal(video.stream->codecpar->bits_per_coded_sample, 24);
    assert_close(frame_sample(video.frames[1], 0, 8, 8) / 16.0, 63, 2);
    decoded_free(&video);
}

/* Table A-1 of H.264 for High profile: bits a second at levels 1.1, 1.2, 1.3, 2, 2.1, 2.2 and 3. */
static void the_level_covers_the_bit_rate(void **diag) {
    static const double limits[31] = {[11] = 240e3,  [12] = 480e3,  [13] = 960e3,  [20] = 2500e3,
                                      [21] = 5000e3, [22] = 5000e3, [30] = 12500e3};
    TestClip clip = test_clip(30);
    clip.options.quality = QUALITY_MASTER;
    Decoded calm = round_trip("calm.mp4", &clip, NULL, *diag);
    assert_int_equal(calm.stream->codecpar->level, 11);
    decoded_free(&calm);

    Canvas *canvas = canvas_create((Window){0, 0, 160, 96}, NULL, 0);
    Sink *sink = sink_open(output_format("a.mp4", NULL), "a.mp4", &clip.options, *diag);
    DrawList list = {0};
    for (Hash noise = 0, frame = 0; frame < 30; frame++) {
        draw_begin(&list, 1, (Colour){0, 0, 0, 1});
        for (int i = 0; i < 200; i++) {
            noise = hash_number(noise, 1);
            draw_disc(&list, (Vec2){(double)(noise % 160), (double)(noise / 160 % 96)}, 2,
                      (Colour){1, 1, 1, 1});
        }
        assert_true(canvas_paint(canvas, &list, NULL, 0) && sink_frame(sink, canvas, *diag));
    }
    assert_true(sink_finish(sink, *diag) && sink_commit(sink, *diag));
    Decoded video = decode("a.mp4", NULL);
    double bits = 0;
    for (size_t i = 0; i < video.count; i++) bits += 8.0 * video.sizes[i];
    const AVCodecParameters *stream = video.stream->codecpar;
    assert_between(stream->level, 20, 30);
    assert_between(bits, limits[13], limits[stream->level]);
    assert_int_equal(stream->extradata[3], stream->level);
    decoded_free(&video);
    draw_free(&list);
    sink_destroy(sink);
    canvas_destroy(canvas);
}

static void webm_keeps_alpha(void **diag) {
    if (!encoder_installed("libvpx-vp9")) skip();
    TestClip clip = test_clip(6);
    clip.options.transparent = true;
    Decoded video = round_trip("a.webm", &clip, "libvpx-vp9", *diag);
    assert_transparent(video.frames[5], 1);
    decoded_free(&video);
}

static void bytes_repeat(void **diag) {
    const TestClip clip = test_clip(20);
    assert_true(write_clip("a.mp4", &clip, *diag) && write_clip("b.mp4", &clip, *diag));
    assert_true(temp_dir_same("a.mp4", "b.mp4"));
}

static void a_clip_without_frames_is_no_file(void **diag) {
    const TestClip clip = test_clip(0);
    assert_false(write_clip("a.mp4", &clip, *diag));
    assert_reported(*diag, "has no frames");
    assert_int_equal(temp_dir_count(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(mp4_is_what_players_expect),
        FOLDER_TEST(every_quality_is_high_profile_and_faithful),
        FOLDER_TEST(no_frame_is_lost_and_the_rate_is_exact),
        FOLDER_TEST(holds_keep_every_frame),
        FOLDER_TEST(holds_decode_at_any_size_and_in_any_format),
        FOLDER_TEST(chapters_keep_their_names_and_start_on_key_frames),
        FOLDER_TEST(hevc_decodes),
        FOLDER_TEST(av1_decodes),
        FOLDER_TEST(vp9_decodes),
        FOLDER_TEST(mov_keeps_alpha),
        FOLDER_TEST(an_opaque_mov_claims_no_alpha),
        FOLDER_TEST(the_level_covers_the_bit_rate),
        FOLDER_TEST(webm_keeps_alpha),
        FOLDER_TEST(bytes_repeat),
        FOLDER_TEST(a_clip_without_frames_is_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
