#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/readers/reading.h"

enum { EDGES = 5000, FORKS = 20, SECONDS_TO_HANG = 20 };

static atomic_bool stopping;

static bool reads(const char *text)
{
    graph g;
    failure error;
    const apsp_status status = read_bytes(text, strlen(text), "", &(read_options){0}, &g, &error);
    graph_free(&g);
    return status == APSP_OK;
}

static void *keep_reading(void *text)
{
    while (!stopping && reads(text))
        continue;
    return NULL;
}

TEST(a_child_forked_while_another_thread_reads_can_read)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); /* its allocator's own locks do not survive a fork */
#endif
    static char text[32 * (EDGES + 4)];
    char *end = stpcpy(text, "<graphml><graph edgedefault='directed'><node id='a'/>");
    for (int i = 0; i < EDGES; i++)
        end = stpcpy(end, "<edge source='a' target='a'/>");
    stpcpy(end, "</graph></graphml>");
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, keep_reading, text), 0);
    int status = 0;
    for (int i = 0; i < FORKS && status == 0; i++) {
        const pid_t child = fork();
        if (child == 0) {
            alarm(SECONDS_TO_HANG);
            _exit(!reads(text));
        }
        assert_int_equal(waitpid(child, &status, 0), child);
    }
    stopping = true;
    pthread_join(other, NULL);
    assert_int_equal(status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_forked_while_another_thread_reads_can_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
