/* Pieces that are compressed apart must join into one stream that zlib reads. */
#include "base/memory.h"
#include "output/image/deflate.h"
#include "support/check.h"

#include <zlib.h>

enum { PARTS = 150, LONGEST = 70000 };

static void parts_of_any_kind_join(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint8_t *plain = NEW(uint8_t, PARTS * LONGEST), *back = NEW(uint8_t, PARTS * LONGEST);
    Deflater *deflater = deflater_create();
    assert_true(plain && back && deflater);
    Buffer packed = {0};
    size_t length = 0;
    for (size_t part = 0; part < PARTS; part++) { /* from flat to pure noise, and tiny to long */
        const size_t size = 1 + random_bits(&seed) % (part % 3 ? 300 : LONGEST);
        const uint64_t values = UINT64_C(1) << random_bits(&seed) % 9;
        for (size_t i = 0; i < size; i++)
            plain[length + i] = (uint8_t)(random_bits(&seed) % values);
        deflater_add(deflater, plain + length, size, &packed);
        length += size;
    }
    buffer_append(&packed, "\3", 2); /* an empty last block */
    z_stream stream = {.next_in = (uint8_t *)packed.data,
                       .avail_in = (unsigned)packed.length,
                       .next_out = back,
                       .avail_out = PARTS * LONGEST};
    assert_int_equal(inflateInit2(&stream, -MAX_WBITS), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(stream.avail_in, 0);
    assert_int_equal(stream.total_out, length);
    assert_memory_equal(back, plain, length);
    assert_true(packed.length < length);
    inflateEnd(&stream);
    buffer_free(&packed);
    deflater_destroy(deflater);
    mem_free(plain);
    mem_free(back);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(parts_of_any_kind_join)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
