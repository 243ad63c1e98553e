/* One wrapper, read by libarchive in a single pass: a compressed stream, or a member of a tar or
 * zip archive. Whether that member is the only one is known only after its last byte. */
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>

#include "base/memory.h"
#include "io/other_formats.h"
#include "io/readers/bytes/layer.h"

enum { MOST_LISTED = 12, TAR_BLOCK = 512, ZIP_END_MARK = 0x504b0506, ZIP_END_BYTES = 18 };

typedef struct {
    struct archive *archive;
    const char *kind;
    bool is_tar, is_zip;
    locale_t utf8;           /* libarchive gives names in the locale's encoding, or not at all */
    const char *member;      /* the one asked for, or NULL */
    const other_format *own; /* of an archive that is a format itself, such as a workbook */
    size_t files, fitting;   /* members seen, and those of them that could be meant */
    char listing[MOST_LISTED * 80];
    uint64_t given; /* bytes, to libarchive */
} unpacker;

static la_ssize_t give(struct archive *archive, void *state, const void **bytes)
{
    (void)archive;
    layer *self = state, *below = self->below;
    if (layer_fill(below) != APSP_OK)
        return ARCHIVE_FATAL;
    const span chunk = below->held;
    below->held = span_after(chunk, chunk.length);
    ((unpacker *)self->state)->given += chunk.length;
    *bytes = chunk.text;
    return (la_ssize_t)chunk.length;
}

static apsp_status refuse_damage(layer *self, const char *cause)
{
    const unpacker *u = self->state;
    if (archive_errno(u->archive) == ENOMEM)
        return FAIL(&self->source->error, APSP_ERR_MACHINE, "out of memory: could not unpack %s",
                    self->source->name.text);
    cause = cause ? cause : archive_error_string(u->archive);
    return REFUSE_BYTES(self,
                        "the %s data is truncated or damaged (%s); copy it again, or unpack it",
                        u->kind, escape(cause ? cause : "it ends too soon").text);
}

/* `path` starts with "./". */
static bool is_metadata(const char *path)
{
    const span name = span_of(strrchr(path, '/') + 1);
    return strstr(path, "/__MACOSX/") || span_starts(name, ".") || span_starts(name, "readme") ||
           span_among(span_before(name, '.'), "meta metadata ent license licence copying notice "
                                              "citation changelog authors manifest datapackage "
                                              "thumbs desktop md5sums sha256sums") ||
           span_among(span_of(strrchr(path, '.')), ".md .rst .pdf .htm .html .doc .docx .bib .png "
                                                   ".jpg .md5 .sha256");
}

static bool is_named(const char *path, const char *member)
{
    const size_t length = strlen(path), wanted = strlen(member);
    return wanted <= length && strcmp(path + length - wanted, member) == 0 &&
           (wanted == length || path[length - wanted - 1] == '/');
}

/* Notes a member, and returns whether to read it. */
static bool meet(layer *self, const char *name)
{
    unpacker *u = self->state;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", span_starts(span_of(name), "./") ? "" : "./", name);
    const bool fits = u->member ? is_named(path, u->member) : !is_metadata(path);
    const size_t used = strlen(u->listing);
    if ((fits || !strstr(path, "/__MACOSX/")) && ++u->files <= MOST_LISTED)
        snprintf(u->listing + used, sizeof u->listing - used, "%s%s", used ? ", " : "",
                 quote(path + 2).text);
    if (fits && !u->own)
        u->own = other_format_of_archive(path);
    if (!fits || ++u->fitting > 1 || u->own)
        return false;
    self->source->file_name = escape(strrchr(path, '/') + 1);
    char *whole = self->source->member_name.text;
    snprintf(whole + strlen(whole), sizeof(short_text) - strlen(whole), "%s",
             escape(path + 1).text);
    return true;
}

/* Goes to the member to read, or if there is no further one, to the end. */
static apsp_status advance(layer *self, bool *found)
{
    const unpacker *u = self->state;
    for (struct archive_entry *entry;;) {
        const locale_t before = uselocale(u->utf8);
        const int code = archive_read_next_header(u->archive, &entry);
        const bool read = code == ARCHIVE_OK || code == ARCHIVE_WARN;
        const char *name = read ? archive_entry_pathname(entry) : NULL;
        uselocale(before);
        *found = read && archive_entry_filetype(entry) == AE_IFREG &&
                 (!(u->is_tar || u->is_zip) || meet(self, name ? name : "?"));
        if (*found && archive_entry_is_encrypted(entry))
            return REFUSE_BYTES(self, "the %s archive is encrypted; unpack it", u->kind);
        if (*found || !read)
            return *found || code == ARCHIVE_EOF ? APSP_OK : refuse_damage(self, NULL);
        /* Skipping a zip's member may inflate it, uncounted. Its own faults do not matter. */
        const void *block;
        size_t size;
        for (la_int64_t at;
             u->is_zip && archive_read_data_block(u->archive, &block, &size, &at) == ARCHIVE_OK;)
            TRY(layer_count(self, size));
    }
}

/* libarchive passes over bytes after a bzip2 stream, and lets a tar or zip archive lack its end.
 * Reading on also has the layers below check theirs. */
static apsp_status check_end(layer *self)
{
    const unpacker *u = self->state;
    layer *below = self->below;
    const int64_t taken = archive_filter_bytes(u->archive, -1);
    const uint64_t unused = u->given - (uint64_t)taken;
    const size_t back = MIN(unused, (size_t)(below->held.text - below->buffer));
    uint64_t rest = 0, zip_end = UINT64_MAX;
    uint32_t last_four = 0;
    below->held = (span){below->held.text - back, back};
    do {
        for (; below->held.length > 0; below->held = span_after(below->held, 1), rest++) {
            last_four = last_four << 8 | (unsigned char)below->held.text[0];
            zip_end = last_four == ZIP_END_MARK ? rest + ZIP_END_BYTES : zip_end;
        }
        TRY(layer_fill(below));
    } while (below->held.length > 0);
    if (u->is_zip ? rest <= zip_end
                  : u->is_tar && taken - archive_read_header_position(u->archive) < TAR_BLOCK)
        return refuse_damage(self, "it ends too soon");
    return u->is_zip || u->is_tar || unused + rest == 0 ? APSP_OK
                                                        : refuse_damage(self, "trailing bytes");
}

static apsp_status conclude(layer *self)
{
    const unpacker *u = self->state;
    TRY(check_end(self));
    if (!(u->is_tar || u->is_zip) || (u->fitting == 1 && !u->own))
        return APSP_OK;
    const char *more = u->files > MOST_LISTED ? " and more" : "";
    if (u->own)
        return REFUSE_BYTES(self, "the archive is or holds %s; %s. For --member, it has %s%s",
                            u->own->title, u->own->way_in, u->listing, more);
    return REFUSE_BYTES(
        self, "the archive has %s %s%s; choose with ARCHIVE/NAME or --member%s among %s%s",
        u->fitting ? "several members" : "no member", u->member ? "named " : "",
        u->member ? quote(u->member).text : "that could be the input",
        u->fitting && u->member ? " ./PATH" : "", u->files ? u->listing : "none: it is empty",
        more);
}

static apsp_status yield(layer *self, char *bytes, size_t capacity, size_t *count)
{
    const unpacker *u = self->state;
    const la_ssize_t got = archive_read_data(u->archive, bytes, capacity);
    *count = (size_t)MAX(got, 0);
    if (got != 0)
        return got > 0 ? APSP_OK : refuse_damage(self, NULL);
    bool found;
    TRY(advance(self, &found));
    return conclude(self);
}

static void release(void *state)
{
    unpacker *u = state;
    archive_read_free(u->archive);
    if (u->utf8)
        freelocale(u->utf8);
}

/* A filter that libarchive was built without would run a program, and warns of that. Appending the
 * filter stops libarchive from stacking more of them, whose bytes nothing would count. */
static bool enable(struct archive *archive, const char *kind)
{
    static const struct {
        const char *kind;
        int (*support)(struct archive *);
        int filter;
    } readers[] = {
        {"tar", archive_read_support_format_tar, ARCHIVE_FILTER_NONE},
        {"zip", archive_read_support_format_zip_streamable, ARCHIVE_FILTER_NONE},
        {"xz", archive_read_support_filter_xz, ARCHIVE_FILTER_XZ},
        {"bzip2", archive_read_support_filter_bzip2, ARCHIVE_FILTER_BZIP2},
        {"zstd", archive_read_support_filter_zstd, ARCHIVE_FILTER_ZSTD},
        {"lz4", archive_read_support_filter_lz4, ARCHIVE_FILTER_LZ4},
    };
    size_t i = 0;
    while (strcmp(readers[i].kind, kind) != 0)
        i++;
    return readers[i].support(archive) == ARCHIVE_OK &&
           (readers[i].filter == ARCHIVE_FILTER_NONE ||
            (archive_read_append_filter(archive, readers[i].filter) == ARCHIVE_OK &&
             archive_read_support_format_raw(archive) == ARCHIVE_OK));
}

apsp_status archive_open(layer *self, const char *kind)
{
    byte_source *source = self->source;
    unpacker *u = self->state = allocate(1, sizeof *u, &source->error);
    if (!u)
        return APSP_ERR_MACHINE;
    *u = (unpacker){archive_read_new(), kind, strcmp(kind, "tar") == 0, strcmp(kind, "zip") == 0,
                    .member = source->member};
    self->yield = yield;
    self->release = release;
    if (!u->archive || !enable(u->archive, kind))
        return FAIL(&source->error, APSP_ERR_MACHINE,
                    "%s: libarchive is out of memory, or was built without %s",
                    self->source->name.text, kind);
    if (u->is_tar || u->is_zip) {
        u->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        source->member = NULL; /* an archive within is read for its only member */
    }
    if (archive_read_open(u->archive, self, NULL, give, NULL) != ARCHIVE_OK)
        return refuse_damage(self, "nothing comes out of it");
    bool found;
    TRY(advance(self, &found));
    self->ended = !found;
    return found ? APSP_OK : conclude(self);
}
