#include "kernels/cpu/strips.h"

#include "base/memory.h"
#include "kernels/cpu/tiled.h"

/* So many columns of the right operand stay in the L2 cache while the strip's tiles pass them. */
enum { CHUNK_COLUMNS = 128 };

/* A tile's operand runs through the panel's whole depth. */
static char *right_operand(const pivot_panel *panel, const tile_kernels *kernels, size_t column,
                           size_t pivot)
{
    return (char *)panel->packed +
           (column * panel->depth + pivot * kernels->tile_columns) * type_size(panel->type);
}

void cpu_pack_panel(const pivot_panel *panel, uint32_t first_row, strip_view rows,
                    instruction_set isa)
{
    const tile_kernels *kernels = tile_kernels_for(isa, panel->type);
    for (size_t j = 0; j < rows.column_count; j += kernels->tile_columns)
        kernels->pack_right(right_operand(panel, kernels, rows.first_column + j, first_row),
                            (char *)rows.cells + j * type_size(panel->type), rows.stride,
                            STRIP_ROWS);
}

typedef struct {
    const pivot_panel *panel;
    const tile_kernels *kernels;
    strip_view strip;
    size_t height;
    char *left;
    bool finite[MOST_JOINED_STRIPS * STRIP_ROWS];
} strip_product;

static void *cell(const strip_product *p, size_t row, size_t column)
{
    return (char *)p->strip.cells + (row * p->strip.stride + column) * type_size(p->panel->type);
}

static char *left_operand(const strip_product *p, size_t row, size_t pivot)
{
    return p->left +
           (row * p->panel->depth + pivot * p->kernels->tile_rows) * p->kernels->left_word_size;
}

static void pack_left(strip_product *p)
{
    for (size_t i = 0; i < p->height; i += p->kernels->tile_rows)
        p->finite[i] =
            p->kernels->pack_left(left_operand(p, i, 0), cell(p, i, p->panel->first_pivot),
                                  p->strip.stride, 1, p->panel->depth);
}

static void relax_chunk(const strip_product *p, size_t start)
{
    const tile_kernels *kernels = p->kernels;
    for (size_t k = 0; k < p->panel->depth; k += MOST_PIVOTS)
        for (size_t i = 0; i < p->height; i += kernels->tile_rows)
            for (size_t j = start; p->finite[i] && j < start + CHUNK_COLUMNS;
                 j += kernels->tile_columns)
                kernels->relax_tile(cell(p, i, j), p->strip.stride, left_operand(p, i, k),
                                    right_operand(p->panel, kernels, j, k),
                                    MIN(MOST_PIVOTS, p->panel->depth - k));
}

apsp_status cpu_relax_strips(const pivot_panel *panel, strip_view strip, size_t count,
                             void *scratch, instruction_set isa, const work_context *context)
{
    strip_product p = {
        panel, tile_kernels_for(isa, panel->type), strip, count * STRIP_ROWS, scratch, {0}};
    for (size_t done = 0; done < panel->width; done += CHUNK_COLUMNS) {
        TRY(report_progress(context, NULL, 0));
        if (done == 0 || done == panel->depth)
            pack_left(&p);
        relax_chunk(&p, (panel->first_pivot + done) % panel->width);
    }
    return APSP_OK;
}
