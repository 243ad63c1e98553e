#include "io/other_formats.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

#define IN_PYTHON "pass its path to apsp's Python package, or save it as CSV"
#define BY_PANDAS(method) "write .csv and convert it, or use to_pandas()." method " in Python"
#define BY_GIS "write .csv, and join it to the layer in a GIS"
#define AS_CSV "export the edges as CSV"

// clang-format off
enum {
    MATLAB, NPZ, HDF5, GEOPACKAGE, SQLITE, SHAPEFILE, ARROW, PARQUET, XLSX, XLS, ODS, PICKLE, R_DATA,
    STATA, GRAPH_TOOL, OSM_PBF, OTHER_ARCHIVE, COMPACT_RESULT
};

static const other_format formats[] = {
    [MATLAB] = {"a MATLAB file", ".mat",
                "load it with scipy.io.loadmat, and pass the matrix to apsp's Python package",
                "write .csv, which MATLAB's readtable opens"},
    [NPZ] = {"NumPy's or SciPy's NPZ", ".npz",
             "pass its path to apsp's Python package, or save the matrix as .npy or .mtx",
             "a solve's .npy or .bin opens with numpy.load"},
    [HDF5] = {"HDF5 or OMX", ".omx .h5 .hdf5 .hdf",
              "apsp's Python package takes an OMX file's path, or any array that h5py reads",
              "write .csv, or use apsp.write_omx in Python"},
    [GEOPACKAGE] = {"a GeoPackage", ".gpkg",
                    AS_CSV ", as with `ogr2ogr -f CSV`, or pass a GeoDataFrame in Python", BY_GIS},
    [SQLITE] = {"an SQLite database", ".sqlite .sqlite3 .db",
                AS_CSV ", as with `sqlite3 -csv -header`", "write .csv, and import it"},
    [SHAPEFILE] = {"a shapefile", ".shp .shx .dbf",
                   AS_CSV ", as with `ogr2ogr -f CSV`, or pass a GeoDataFrame in Python", BY_GIS},
    [ARROW] = {"a Feather or Arrow table", ".feather .arrow .arrows .ipc", IN_PYTHON,
               BY_PANDAS("to_feather")},
    [PARQUET] = {"a Parquet table", ".parquet .pq", IN_PYTHON, BY_PANDAS("to_parquet")},
    [XLSX] = {"an Excel workbook (xlsx)", ".xlsx .xlsm", IN_PYTHON, BY_PANDAS("to_excel")},
    [XLS] = {"an Excel workbook (xls)", ".xls .xlsb", "save it as CSV", BY_PANDAS("to_excel")},
    [ODS] = {"an OpenDocument spreadsheet (ods)", ".ods", "save it as CSV", BY_PANDAS("to_excel")},
    [PICKLE] = {"a Python pickle", ".pkl .pickle .gpickle",
                "if you trust it, load it in Python and pass the graph to apsp's package",
                BY_PANDAS("to_pickle")},
    [R_DATA] = {"R data", ".rds .rda .rdata", "save the edges with write.csv",
                "write .csv, which read.csv opens"},
    [STATA] = {"a Stata table", ".dta", AS_CSV, BY_PANDAS("to_stata")},
    [GRAPH_TOOL] = {"graph-tool's gt", ".gt", "save it as GraphML", NULL},
    [OSM_PBF] = {"OpenStreetMap's PBF", ".pbf", "make an edge list of it, as with pyrosm", NULL},
    [OTHER_ARCHIVE] = {"a 7z, RAR or compress archive", ".7z .rar .Z", "unpack it", NULL},
    [COMPACT_RESULT] = {"a compact result of apsp", "",
                        "`apsp query` and `apsp export` give its distances", NULL},
    {"an archive or a compressed file", ".zip .tar .tgz .xz .bz2 .zst .lz4 .lzma", NULL,
     "only gzip is written, for a table named .csv.gz or .tsv.gz"},
    {"JSON", ".json .jsonl .geojson", NULL, "write .csv; --json prints the summary"},
    {"a format for graphs", ".graphml .gml .gexf .dot .gv .mtx .gr .tntp .paj .lgl .xml", NULL, NULL},
    {"a document or picture", ".pdf .svg .jpg .jpeg .gif .tif .tiff .html .kml", NULL, NULL},
};
// clang-format on

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    int format;
    size_t offset;
    const char *bytes;
    size_t length;
} signatures[] = {
    {COMPACT_RESULT, 0, MAGIC("APSPHUBS{")},
    {MATLAB, 0, MAGIC("MATLAB 5.0 MAT-file")},
    {MATLAB, 0, MAGIC("MATLAB 7.3 MAT-file")},
    {HDF5, 0, MAGIC("\x89HDF\r\n")},
    {GEOPACKAGE, 64, MAGIC("\0\0\0\0GPKG")},
    {SQLITE, 0, MAGIC("SQLite format 3\0")},
    {SHAPEFILE, 0, MAGIC("\0\0\x27\x0a\0\0\0\0")},
    {ARROW, 0, MAGIC("ARROW1\0")},
    {ARROW, 0, MAGIC("FEA1\0")},
    {ARROW, 0, MAGIC("\xff\xff\xff\xff")},
    {PARQUET, 0, MAGIC("PAR1\x15")},
    {XLS, 0, MAGIC("\xd0\xcf\x11\xe0")},
    {ODS, 30, MAGIC("mimetypeapplication/vnd.oasis.opendocument.spreadsheet")},
    {PICKLE, 0, MAGIC("\x80\x04\x95")},
    {PICKLE, 0, MAGIC("\x80\x05\x95")},
    {R_DATA, 0, MAGIC("X\n\0\0\0")},
    {R_DATA, 4, MAGIC("\nX\n\0\0\0")},
    {STATA, 0, MAGIC("<stata_dta>")},
    {GRAPH_TOOL, 0, MAGIC("\xe2\x9b\xbe gt")},
    {OSM_PBF, 4, MAGIC("\n\tOSMHeader")},
    {OTHER_ARCHIVE, 0, MAGIC("7z\xbc\xaf\x27\x1c")},
    {OTHER_ARCHIVE, 0, MAGIC("Rar!\x1a\x07")},
    {OTHER_ARCHIVE, 0, MAGIC("\x1f\x9d\x90")},
};

/* `name` is `length` bytes long, and `suffixes` are blank-separated. */
static bool ends_in(const char *name, size_t length, const char *suffixes)
{
    for (size_t size; *suffixes; suffixes += size + (suffixes[size] == ' ')) {
        size = strcspn(suffixes, " ");
        if (size <= length && strncasecmp(name + length - size, suffixes, size) == 0)
            return true;
    }
    return false;
}

static const other_format *format_named(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (ends_in(name, length, formats[i].suffixes))
            return &formats[i];
    return NULL;
}

const other_format *other_format_of_file(const char *head, size_t length, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (length >= signatures[i].offset + signatures[i].length &&
            memcmp(head + signatures[i].offset, signatures[i].bytes, signatures[i].length) == 0)
            return &formats[signatures[i].format];
    const other_format *named = format_named(name, strlen(name));
    return named && named->way_in && memchr(head, '\0', length) ? named : NULL;
}

const other_format *other_format_of_archive(const char *member)
{
    const size_t length = strlen(member);
    if (ends_in(member, length, formats[SHAPEFILE].suffixes))
        return &formats[SHAPEFILE];
    if (ends_in(member, length, "/xl/workbook.xml"))
        return &formats[XLSX];
    return ends_in(member, length, "/arr_0.npy /format.npy") ? &formats[NPZ] : NULL;
}

apsp_status check_output_name(const char *path, output_kind kind, failure *error)
{
    static const struct {
        const char *content, *usual, *unfit;
    } outputs[] = {
        [OUTPUT_RESULT] = {"a result file (a NumPy matrix)",
                           ".bin or .npy. The command writes a table as .csv or .tsv, as does "
                           "to_pandas().to_csv() in Python",
                           ".csv .tsv .txt .png .gz"},
        [OUTPUT_COMPACT] = {"a compact result, which only apsp opens", ".bin",
                            ".csv .tsv .txt .png .gz .npy"},
        [OUTPUT_TABLE] = {"a table", ".csv or .tsv", ".npy .png"},
        [OUTPUT_EDGE_LIST] = {"an edge list", ".txt, .csv or .tsv", ".npy .png"},
        [OUTPUT_PICTURE] = {"a PNG picture", ".png", ".csv .tsv .txt .npy .gz"},
    };
    const size_t length = strlen(path), stem = length - (has_suffix(path, ".gz") ? 3 : 0);
    const other_format *promised = format_named(path, stem);
    if (promised)
        return FAIL(error, APSP_ERR_INPUT, "%s: the name promises %s, but the output is %s; %s%s",
                    escape(path).text, promised->title, outputs[kind].content,
                    promised->way_out ? "" : "name it ",
                    promised->way_out ? promised->way_out : outputs[kind].usual);
    if (ends_in(path, length, outputs[kind].unfit) || ends_in(path, stem, outputs[kind].unfit))
        return FAIL(error, APSP_ERR_INPUT,
                    "%s: the name promises another format, but the output is %s; name it %s",
                    escape(path).text, outputs[kind].content, outputs[kind].usual);
    return APSP_OK;
}
