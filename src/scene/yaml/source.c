#include "scene/yaml/source.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SOURCE_BYTES = SOURCE_MEGABYTES << 20,
    EMBEDDING_BYTES = EMBEDDING_MEGABYTES << 20,
    NO_CHARACTER = 0x110000
};

static const char standard_input[] = "<stdin>";

/* `text` is terminated. */
static bool check_size(const char *name, const char *text, size_t length, Location where,
                       Diag *diag) {
    const bool embeds = length > SOURCE_BYTES && strstr(text, "embedded:");
    if (length <= (embeds ? EMBEDDING_BYTES : SOURCE_BYTES)) return true;
    diag_error(diag, where, "\"%s\" is larger than the limit of %d MB", name,
               embeds ? EMBEDDING_MEGABYTES : SOURCE_MEGABYTES);
    return diag_hint(diag, "check that this is the file you meant");
}

bool refuse_file(const char *path, const Location *named, int error, Diag *diag) {
    char reason[CAUSE_SIZE];
    diag_error(diag, named ? *named : NOWHERE, "cannot read \"%s\": %s", path,
               system_error_text(error, reason));
    if (error != ENOENT) return diag_hint(diag, "name a file that you may read");
    return diag_hint(diag, named ? "a file named in a scene is relative to that scene's folder"
                                 : "check the name and the folder");
}

/* Stops just past the limit. Gives 0 or errno. */
static int read_all(int descriptor, Buffer *out) {
    char block[16384];
    while (out->length <= EMBEDDING_BYTES && !out->failed) {
        const ssize_t count = read(descriptor, block, sizeof block);
        if (count <= 0) return count ? errno : 0;
        buffer_append(out, block, (size_t)count);
    }
    return 0;
}

bool source_read(Builder *builder, const char *path, const Location *named, InputFile *out,
                 FileIdentity *identity) {
    struct stat status;
    const bool piped = !named && strcmp(path, "-") == 0;
    if (piped) path = standard_input;
    if (piped ? fstat(STDIN_FILENO, &status) : stat(path, &status))
        return refuse_file(path, named, errno, builder->diag);
    if (named && !S_ISREG(status.st_mode)) {
        diag_error(builder->diag, *named, "\"%s\" is not a regular file", path);
        return diag_hint(builder->diag, "name a YAML file, not a folder, a pipe or a device");
    }
    const int descriptor =
        piped ? STDIN_FILENO
              : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (named ? O_NONBLOCK : 0));
    if (descriptor < 0) return refuse_file(path, named, errno, builder->diag);
    Buffer bytes = {0};
    const int error = read_all(descriptor, &bytes);
    if (!piped) close(descriptor);
    if (error ? !refuse_file(path, named, error, builder->diag)
              : !check_size(path, buffer_text(&bytes), bytes.length, named ? *named : NOWHERE,
                            builder->diag)) {
        buffer_free(&bytes);
        return false;
    }
    if (identity) *identity = (FileIdentity){(uint64_t)status.st_dev, status.st_ino};
    out->length = bytes.length;
    out->bytes = builder_take(builder, &bytes);
    out->path = builder_string(builder, path, strlen(path));
    return out->bytes && out->path;
}

bool source_has_folder(const char *path) {
    return strcmp(path, standard_input) != 0 && strcmp(path, "/dev/stdin") != 0 &&
           strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0;
}

typedef enum TextEncoding { UTF8, UTF16_LITTLE, UTF16_BIG, WINDOWS_1252 } TextEncoding;

typedef struct Bytes {
    const unsigned char *at, *end;
} Bytes;

static uint32_t next_utf8(Bytes *bytes) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint32_t lead = *bytes->at++;
    if (lead < 0x80) return lead;
    if (lead < 0xC0 || lead > 0xF4) return NO_CHARACTER;
    const int extra = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t code = lead & 0x3Fu >> extra;
    for (int i = 0; i < extra; i++) {
        if (bytes->at == bytes->end || starts_utf8((char)*bytes->at)) return NO_CHARACTER;
        code = code << 6 | (*bytes->at++ & 0x3Fu);
    }
    return code < least[extra] ? NO_CHARACTER : code;
}

static uint32_t next_unit(Bytes *bytes, bool big) {
    if (bytes->end - bytes->at < 2) return NO_CHARACTER;
    bytes->at += 2;
    return (uint32_t)bytes->at[big ? -2 : -1] << 8 | bytes->at[big ? -1 : -2];
}

static uint32_t next_utf16(Bytes *bytes, bool big) {
    const uint32_t high = next_unit(bytes, big);
    if (high >> 10 != 0x36) return high;
    const uint32_t low = next_unit(bytes, big);
    return low >> 10 == 0x37 ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : NO_CHARACTER;
}

static uint32_t next_windows(Bytes *bytes) {
    static const uint16_t upper[32] = {
        0x20AC, 0,      0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0,      0x017D, 0,      0,      0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0,      0x017E, 0x0178};
    const uint32_t byte = *bytes->at++;
    return byte >= 0x80 && byte < 0xA0 ? upper[byte - 0x80] : byte;
}

static void add_utf8(Buffer *out, uint32_t code) {
    const size_t extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    unsigned char bytes[4] = {(unsigned char)(extra ? 0xFF80u >> extra | code >> 6 * extra : code)};
    for (size_t i = 1; i <= extra; i++)
        bytes[i] = (unsigned char)(0x80 | (code >> 6 * (extra - i) & 0x3F));
    buffer_append(out, bytes, extra + 1);
}

/* On failure `out` holds the text before the fault. */
static bool transcode(Bytes bytes, TextEncoding encoding, Buffer *out) {
    enum { BYTE_ORDER_MARK = 0xFEFF, DOS_END = 0x1A, NO_BREAK_SPACE = 0xA0 };
    bool indenting = true; /* text copied from a web page is indented with no-break spaces */
    for (uint32_t last = 0; bytes.at < bytes.end;) {
        const unsigned char *start = bytes.at;
        if (!indenting && (encoding == UTF8 || encoding == WINDOWS_1252))
            while (bytes.at + 1 < bytes.end && *bytes.at >= ' ' && *bytes.at < 0x80) bytes.at++;
        if (bytes.at > start) buffer_append(out, start, (size_t)(bytes.at - start));
        uint32_t code = encoding == UTF8           ? next_utf8(&bytes)
                        : encoding == WINDOWS_1252 ? next_windows(&bytes)
                                                   : next_utf16(&bytes, encoding == UTF16_BIG);
        if (!code || code >= NO_CHARACTER || code >> 11 == 0x1B) return false;
        if (indenting && code == NO_BREAK_SPACE) code = ' ';
        indenting = code == '\n' || code == '\r' || (indenting && code == ' ');
        if (!(code == '\n' && last == '\r') && !(code == BYTE_ORDER_MARK && !out->length) &&
            !(code == DOS_END && bytes.at == bytes.end))
            add_utf8(out, code == '\r' ? '\n' : code);
        last = code;
    }
    return true;
}

static TextEncoding guess_encoding(Bytes bytes) {
    if (bytes.end - bytes.at < 2) return UTF8;
    const unsigned first = bytes.at[0], second = bytes.at[1];
    if ((first == 0xFF && second == 0xFE) || (first && !second)) return UTF16_LITTLE;
    return (first == 0xFE && second == 0xFF) || (!first && second) ? UTF16_BIG : UTF8;
}

/* Frees `text`. Its source shares `same` if that holds the same bytes. */
static Source *make_source(Arena *arena, const char *name, Buffer *text, const char *same,
                           Diag *diag) {
    Source *source = text->failed ? NULL : ARENA_NEW(arena, Source, 1);
    if (source)
        *source = (Source){arena_string(arena, name, strlen(name)),
                           same && strcmp(same, buffer_text(text)) == 0
                               ? same
                               : arena_string(arena, buffer_text(text), text->length)};
    buffer_free(text);
    if (source && source->name && source->text) return source;
    diag_no_memory(diag);
    return NULL;
}

static void note_legacy(const Source *source, Diag *diag) {
    const char *at = source->text;
    while (*at && (unsigned char)*at < 0x80) at++;
    diag_warning(
        diag, source_locate(source, (size_t)(at - source->text)),
        "the file is not UTF-8, so its encoding is taken to be Windows-1252 (Western European)");
    diag_hint(diag, "if these letters are wrong, save it as \"CSV UTF-8\"");
}

const Source *source_decode(Arena *arena, const char *name, const char *bytes, size_t length,
                            Legacy legacy, Diag *diag) {
    const Bytes all = {(const unsigned char *)bytes, (const unsigned char *)bytes + length};
    const TextEncoding encoding = guess_encoding(all);
    Buffer text = {0};
    bool decoded = transcode(all, encoding, &text);
    const bool guessed = !decoded && encoding == UTF8 && legacy == LEGACY_WINDOWS_1252;
    if (guessed) {
        buffer_clear(&text);
        decoded = transcode(all, WINDOWS_1252, &text);
    }
    const Source *source = make_source(arena, name, &text, bytes, diag);
    if (source && decoded && guessed) note_legacy(source, diag);
    if (decoded || !source) return source;
    if (encoding == UTF8 && memchr(bytes, 0, length)) {
        diag_error(diag, (Location){source, 0, 0}, "this is not a text file");
        diag_hint(diag, "give a scene as YAML, and save a spreadsheet as CSV");
    } else {
        diag_error(diag, source_locate(source, strlen(source->text)),
                   "the file is neither UTF-8 nor UTF-16");
        diag_hint(diag, "save it with the encoding UTF-8");
    }
    return NULL;
}

const Source *source_of_scene(Builder *builder, const char *name, const char *bytes,
                              size_t length) {
    const char *copy = builder_string(builder, bytes, min_size(length, EMBEDDING_BYTES));
    if (!copy || !check_size(name, copy, length, NOWHERE, builder->diag)) return NULL;
    return source_decode(builder->arena, name, copy, length, LEGACY_REFUSE, builder->diag);
}

const Source *source_of_table(Builder *builder, const InputFile *file) {
    if (!check_size(file->path, "", file->length, NOWHERE, builder->diag)) return NULL;
    return source_decode(builder->arena, file->path, file->bytes, file->length, LEGACY_WINDOWS_1252,
                         builder->diag);
}

const Source *source_argument(Builder *builder, const char *name, const char *text) {
    const size_t length = strlen(text);
    const Bytes all = {(const unsigned char *)text, (const unsigned char *)text + length};
    Buffer copy = {0};
    const bool valid = transcode(all, UTF8, &copy);
    const Source *source = make_source(builder->arena, name, &copy, NULL, builder->diag);
    if (valid || !source) return source;
    diag_error(builder->diag, source_locate(source, strlen(source->text)),
               "the argument is not UTF-8");
    diag_hint(builder->diag, "use a UTF-8 locale, or write the value in the scene");
    return NULL;
}

Location source_locate(const Source *source, size_t offset) {
    Location where = {source, 1, 1};
    for (const char *at = source->text; *at && offset; at++, offset--) {
        where.line += *at == '\n';
        where.column = *at == '\n' ? 1 : where.column + starts_utf8(*at);
    }
    return where;
}
