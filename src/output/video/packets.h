/* A queue of encoded packets. */
#pragma once

#include "output/libav.h"

typedef struct PacketList { /* zeroed is empty */
    AVPacket *first, *last; /* each one's `opaque` points to the next */
} PacketList;

static inline void packet_list_join(PacketList *list, PacketList more) {
    if (!more.first) return;
    if (list->first)
        list->last->opaque = more.first;
    else
        list->first = more.first;
    list->last = more.last;
}

/* Takes the packet. */
static inline void packet_list_push(PacketList *list, AVPacket *packet) {
    packet->opaque = NULL;
    packet_list_join(list, (PacketList){packet, packet});
}

/* NULL if the list is empty. */
static inline AVPacket *packet_list_pop(PacketList *list) {
    AVPacket *packet = list->first;
    if (!packet) return NULL;
    list->first = packet->opaque;
    packet->opaque = NULL;
    return packet;
}

static inline void packet_list_free(PacketList *list) {
    while (list->first) libav.av_packet_free(&(AVPacket *){packet_list_pop(list)});
}
