/* The GPU's order of tasks, played through on the CPU: it needs nvcc, but no GPU. */
#include <csetjmp>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <vector>

extern "C" {
#include <cmocka.h>
}

#include "kernels/cuda/numbering.cuh"

namespace
{

struct Replay {
    Schedule schedule;
    std::vector<int> rounds_applied = std::vector<int>(schedule.tiles * schedule.tiles);

    int &applied(int i, int j)
    {
        const bool mirrored = schedule.symmetric && i > j;
        return rounds_applied[mirrored ? j * schedule.tiles + i : i * schedule.tiles + j];
    }

    void run(Task task)
    {
        assert_false(schedule.symmetric && task.i > task.j);
        assert_int_equal(applied(task.i, task.j), task.first_round);
        for (int round = task.first_round; round <= task.round; round++) {
            const bool own_round = task.i == round || task.j == round;
            assert_int_equal(own_round, task.is_panel());
            assert_true(applied(round, round) > round);
            assert_true(own_round ||
                        (applied(task.i, round) > round && applied(round, task.j) > round));
        }
        applied(task.i, task.j) = task.round + 1 + task.closes_pivot();
    }

    void expect_finished()
    {
        for (int i = 0; i < schedule.tiles; i++)
            for (int j = 0; j < schedule.tiles; j++)
                assert_int_equal(applied(i, j), schedule.rounds);
    }
};

void replay_tickets(Schedule schedule, int blocks)
{
    const Numbering numbering = Numbering::of(schedule, blocks);
    Replay replay{schedule};
    int period = 0, in_period = 0;
    for (ticket number = 0; number < numbering.count(); number++) {
        for (; in_period == numbering.task_count(period); in_period = 0)
            period++;
        const Task task = numbering.task(number);
        assert_int_equal(numbering.period_of(task), period);
        assert_true(task.first_round >= (period - 1) * schedule.group_size);
        replay.run(task);
        in_period++;
    }
    replay.expect_finished();
}

void every_task_needs_only_earlier_ones(void **)
{
    for (int tiles = 1; tiles <= 26; tiles++)
        for (int group_size : {1, 2, 3, 4, 8})
            for (int blocks : {1, 20, 1000})
                for (bool symmetric : {false, true})
                    for (int rounds : {1, (tiles + 1) / 2, tiles})
                        replay_tickets({tiles, rounds, group_size, symmetric}, blocks);
}

} // namespace

int main()
{
    const CMUnitTest tests[] = {cmocka_unit_test(every_task_needs_only_earlier_ones)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
