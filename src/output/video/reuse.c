/* The index is a box in the MP4: the count of chunks, the sound's four numbers, each one's five
 * numbers, and then a signed byte for each packet. Numbers are 64 bits, little-endian. */
#include "output/video/reuse.h"

#include "base/memory.h"
#include "output/recipe.h"
#include "output/video/h264_units.h"

#include <fcntl.h>
#include <libavutil/intreadwrite.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NUMBER_BYTES = 8, RECORD_BYTES = 5 * NUMBER_BYTES, HEAD_BYTES = 5 * NUMBER_BYTES };
enum { PICTURE_STREAM, SOUND_STREAM };

static Hash digest_packet(Hash digest, const AVPacket *packet, int8_t order) {
    return hash_bytes(hash_number(digest, (uint8_t)order), packet->data, (size_t)packet->size);
}

void sound_record_add_packet(SoundRecord *record, const AVPacket *packet) {
    record->digest = digest_packet(record->digest, packet, 0);
    record->last_duration = (uint64_t)packet->duration;
    record->packet_count++;
}

bool chunk_index_add_chunk(ChunkIndex *index, int64_t first_frame) {
    if (!RESERVE(index->records, index->capacity, index->count + 1)) return false;
    index->records[index->count++] = (ChunkRecord){.first_frame = (uint64_t)first_frame};
    return true;
}

void chunk_index_add_packet(ChunkIndex *index, const AVPacket *packet) {
    if (index->current + 1 < index->count &&
        (uint64_t)packet->pts >= index->records[index->current + 1].first_frame)
        index->current++;
    ChunkRecord *record = &index->records[index->current];
    const int8_t order =
        (int8_t)(packet->pts - (int64_t)(record->first_frame + record->packet_count++));
    record->digest = digest_packet(record->digest, packet, order);
    buffer_append(&index->orders, &order, 1);
}

static void add_number(Buffer *out, uint64_t number) {
    uint8_t bytes[NUMBER_BYTES];
    AV_WL64(bytes, number);
    buffer_append(out, bytes, sizeof bytes);
}

bool chunk_index_write(const ChunkIndex *index, const SoundRecord *sound, OutFile *file) {
    Buffer box = {0};
    add_number(&box, index->count);
    add_number(&box, sound->fingerprint);
    add_number(&box, sound->packet_count);
    add_number(&box, sound->last_duration);
    add_number(&box, sound->digest);
    for (size_t i = 0; i < index->count; i++) {
        const ChunkRecord *record = &index->records[i];
        add_number(&box, record->fingerprint.opening);
        add_number(&box, record->fingerprint.whole);
        add_number(&box, record->first_frame);
        add_number(&box, record->packet_count);
        add_number(&box, record->digest);
    }
    buffer_append(&box, buffer_text(&index->orders), index->orders.length);
    const bool ok = !box.failed && !index->orders.failed;
    if (ok && box.length <= RECIPE_LIMIT)
        mp4_write_box(file, BOX_CHUNK_INDEX, box.data, box.length);
    buffer_free(&box);
    return ok;
}

void chunk_index_free(ChunkIndex *index) {
    mem_free(index->records);
    buffer_free(&index->orders);
    *index = (ChunkIndex){0};
}

struct OldVideo {
    int descriptor;
    int64_t size;
    Buffer box;
    size_t count; /* of chunks */
    Demuxer demuxer;
};

static bool read_index(OldVideo *old) {
    struct stat status;
    if (old->descriptor < 0 || fstat(old->descriptor, &status) ||
        !mp4_read_box(old->descriptor, BOX_CHUNK_INDEX, &old->box) || old->box.length < HEAD_BYTES)
        return false;
    old->size = status.st_size;
    const uint64_t count = AV_RL64(old->box.data);
    if (count > (old->box.length - HEAD_BYTES) / RECORD_BYTES) return false;
    old->count = (size_t)count;
    /* Without the edit list, the demuxer's entries are the file's samples, in order. */
    AVDictionary *options = NULL;
    const bool opened = !libav.av_dict_set(&options, "ignore_editlist", "1", 0) &&
                        !demuxer_open(&old->demuxer, old->descriptor, "mov", &options);
    libav.av_dict_free(&options);
    return opened;
}

OldVideo *old_video_open(const char *path) {
    struct stat status;
    OldVideo *old = !stat(path, &status) && S_ISREG(status.st_mode) ? NEW(OldVideo, 1) : NULL;
    if (!old) return NULL;
    old->descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (read_index(old)) return old;
    old_video_close(old);
    return NULL;
}

void old_video_close(OldVideo *old) {
    if (!old) return;
    demuxer_close(&old->demuxer);
    if (old->descriptor >= 0) close(old->descriptor);
    buffer_free(&old->box);
    mem_free(old);
}

static ChunkRecord record_at(const OldVideo *old, size_t index) {
    const char *at = old->box.data + HEAD_BYTES + index * RECORD_BYTES;
    uint64_t numbers[RECORD_BYTES / NUMBER_BYTES];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) numbers[i] = AV_RL64(at + i * NUMBER_BYTES);
    return (ChunkRecord){{numbers[0], numbers[1]}, numbers[2], numbers[3], numbers[4]};
}

bool old_video_has_opening(const OldVideo *old, Hash opening) {
    for (size_t i = 0; old && i < old->count; i++)
        if (record_at(old, i).fingerprint.opening == opening) return true;
    return false;
}

/* `unread` keeps a damaged file's samples from adding up to more than the file. NULL on failure. */
static AVPacket *read_sample(const OldVideo *old, unsigned stream, uint64_t index,
                             int64_t *unread) {
    const AVFormatContext *file = old->demuxer.context;
    if (stream >= file->nb_streams || index >= INT_MAX) return NULL;
    const AVIndexEntry *entry = libav.avformat_index_get_entry(file->streams[stream], (int)index);
    if (!entry || entry->size <= 0 || entry->size > *unread) return NULL;
    *unread -= entry->size;
    AVPacket *packet = libav.av_packet_alloc();
    if (packet && !libav.av_new_packet(packet, entry->size) &&
        pread(old->descriptor, packet->data, (size_t)packet->size, entry->pos) == packet->size)
        return packet;
    libav.av_packet_free(&packet);
    return NULL;
}

static PacketList read_chunk(const OldVideo *old, const ChunkRecord *record, const int8_t *orders) {
    PacketList packets = {0};
    int64_t unread = old->size;
    Hash digest = 0;
    uint64_t count = 0;
    for (; count < record->packet_count; count++) {
        AVPacket *packet = read_sample(old, PICTURE_STREAM, record->first_frame + count, &unread);
        if (!packet || !h264_restore_start_codes(packet->data, (size_t)packet->size)) {
            libav.av_packet_free(&packet);
            break;
        }
        packet->pts = packet->dts = (int64_t)count + orders[count];
        packet->flags = count ? 0 : AV_PKT_FLAG_KEY;
        digest = digest_packet(digest, packet, orders[count]);
        packet_list_push(&packets, packet);
    }
    if (count < record->packet_count || digest != record->digest) packet_list_free(&packets);
    return packets;
}

PacketList old_video_find(const OldVideo *old, Hash whole) {
    if (!old) return (PacketList){0};
    size_t orders_at = HEAD_BYTES + old->count * RECORD_BYTES;
    for (size_t i = 0; i < old->count; i++) {
        const ChunkRecord record = record_at(old, i);
        if (record.packet_count > old->box.length - orders_at) break;
        if (record.fingerprint.whole == whole)
            return read_chunk(old, &record, (const int8_t *)old->box.data + orders_at);
        orders_at += (size_t)record.packet_count;
    }
    return (PacketList){0};
}

SoundRecord old_video_find_sound(const OldVideo *old, Hash fingerprint) {
    SoundRecord read = {.fingerprint = fingerprint};
    if (!old || !fingerprint) return (SoundRecord){0};
    uint64_t numbers[HEAD_BYTES / NUMBER_BYTES];
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = AV_RL64(old->box.data + i * NUMBER_BYTES);
    const SoundRecord record = {numbers[1], numbers[2], numbers[3], numbers[4]};
    int64_t unread = old->size;
    while (record.fingerprint == fingerprint && read.packet_count < record.packet_count) {
        AVPacket *packet = read_sample(old, SOUND_STREAM, read.packet_count, &unread);
        if (!packet) break;
        sound_record_add_packet(&read, packet);
        libav.av_packet_free(&packet);
    }
    const bool whole = read.packet_count == record.packet_count && read.digest == record.digest;
    return whole ? record : (SoundRecord){0};
}

AVPacket *old_video_sound_packet(const OldVideo *old, uint64_t index) {
    return read_sample(old, SOUND_STREAM, index, &(int64_t){old->size});
}
