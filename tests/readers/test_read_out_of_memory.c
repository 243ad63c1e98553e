/* Fails each of a read's allocations in turn. LeakSanitizer shows that none leaks. */
#include "tests/readers/reading.h"

/* The linker's --wrap fixes the symbols' names. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");

static long allocations_left = -1;

void *failing_malloc(size_t size)
{
    return allocations_left-- == 0 ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return allocations_left-- == 0 ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *block, size_t size)
{
    return allocations_left-- == 0 ? NULL : real_realloc(block, size);
}

static void fail_each_allocation(const char *text, read_options options)
{
    for (long spared = 0, unused = -1; unused < 0; spared++) {
        graph g;
        failure error;
        allocations_left = spared;
        const apsp_status status = read_bytes(text, strlen(text), "", &options, &g, &error);
        unused = allocations_left;
        allocations_left = -1;
        assert_int_equal(status, unused < 0 ? APSP_ERR_MACHINE : APSP_OK);
        graph_free(&g);
    }
}

TEST(every_failed_allocation_is_reported)
{
    static const char *const texts[] = {
        "1 2 3\n2 3 4\n",
        "# from,to\n5,-1\n\"7\",5\n",
        "source,target\na,b\nb,c\n",
        "p sp 2 1\na 1 2 3\n",
        "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 3\n",
        "%%MatrixMarket matrix array real general\n2 2\n0\n1\n2\n0\n",
        "2 1 1\n2 7\n1 7\n",
        "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2 3\n",
        "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 1\n10 20 9 7 3\n",
        "from,to\n007,08\n",
        ("graph [ node [ id 1 label \"a\" ] node [ id 2 ] edge [ source 1 target 2 w 2 ] ]"),
        ("<graphml><key id='k' for='edge' attr.name='w' attr.type='int'/><graph edgedefault="
         "'directed'><node id='a'/><edge source='a' target='a'><data key='k'>1</data></edge>"
         "</graph></graphml>"),
    };
    static const char *const for_igraph[] = {"# a\nb\n",
                                             "dl n=2 format=el1 labels embedded data: a b 3"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        fail_each_allocation(texts[i], (read_options){0});
    for (size_t i = 0; igraph_support_built() && i < COUNT_OF(for_igraph); i++)
        fail_each_allocation(for_igraph[i], (read_options){0});
}

TEST(so_is_one_for_an_encoding)
{
    fail_each_allocation("K\xf6ln Bonn\n", (read_options){.encoding = "cp1252"});
}

TEST(so_is_one_for_a_second_cost)
{
    const read_options options = {.along = "4"};
    fail_each_allocation("5 2 3 4\n2 3 4 0.5\n", options);
    fail_each_allocation("<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 1\n1 2 9 7 3\n", options);
    fail_each_allocation("graph [ node [ id 1 ] edge [ source 1 target 1 w 2 km 3 ] ]",
                         (read_options){.along = "km"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_is_reported),
        cmocka_unit_test(so_is_one_for_an_encoding),
        cmocka_unit_test(so_is_one_for_a_second_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
