/* One sequence for all the tasks of a Schedule, in which each needs only earlier ones.
 *
 * Period p has group p's fronts and panels, and the bulk of group p - 1, which it spreads over one
 * step for each round: the front, some bulk, the panels, more bulk. The panels thus come late
 * enough that their pivot is closed, and early enough to be packed before the next front asks. */
#pragma once

#include "kernels/cuda/schedule.cuh"

using ticket = unsigned long long;

struct Numbering {
    Schedule schedule;
    int lead; /* the bulk tasks between a front and its panels */

    /* Closing a pivot lasts a few waves of the resident blocks. */
    static Numbering of(Schedule schedule, int blocks)
    {
        const int front = schedule.front_count(1),
                  share = schedule.bulk_count(0) / schedule.group_size;
        return {schedule, max(0, min(3 * blocks, (front + share) / 2) - front)};
    }

    __host__ __device__ int period_of(Task task) const
    {
        return (task.round + (task.part == FRONT)) / schedule.group_size + (task.part == BULK);
    }

    __host__ __device__ int task_count(int period) const
    {
        const int rounds = rounds_in(period), crosses = rounds * cross_count(1);
        return period == 0 ? crosses - cross_count(1) + cross_count(0)
                           : crosses + schedule.bulk_count(period - 1);
    }

    __host__ __device__ ticket count() const
    {
        const int groups = schedule.group_count();
        return start_of(groups - 1) + task_count(groups - 1) + task_count(groups);
    }

    __host__ __device__ Task task(ticket number) const
    {
        const int groups = schedule.group_count();
        int period = number < ticket(task_count(0)) ? 0 : 1;
        if (period > 0 && groups > 2)
            period += int(min((number - task_count(0)) / task_count(1), ticket(groups - 2)));
        int index = int(number - start_of(period));
        if (period < groups && index >= task_count(period))
            index -= task_count(period++);
        return period == groups ? schedule.bulk(period - 1, index) : within(period, index);
    }

  private:
    __host__ __device__ int rounds_in(int period) const
    {
        return schedule.last_round(period) - schedule.last_round(period - 1);
    }

    __host__ __device__ int cross_count(int round) const
    {
        return schedule.front_count(round) + schedule.panel_count();
    }

    /* The periods between the first and the last whole group's are all of one length. */
    __host__ __device__ ticket start_of(int period) const
    {
        return period == 0 ? 0 : task_count(0) + ticket(period - 1) * task_count(1);
    }

    __host__ __device__ Task within(int period, int index) const
    {
        const int bulk = period == 0 ? 0 : schedule.bulk_count(period - 1);
        const int share = (bulk + rounds_in(period) - 1) / rounds_in(period);
        for (int round = period * schedule.group_size, done = 0;; round++) {
            const int own = min(share, bulk - done), early = min(lead, own);
            if (index < schedule.front_count(round))
                return schedule.front(round, index);
            index -= schedule.front_count(round);
            if (index >= early && index < early + schedule.panel_count())
                return schedule.panel(round, index - early);
            index -= index < early ? 0 : schedule.panel_count();
            if (index < own)
                return schedule.bulk(period - 1, done + index);
            index -= own;
            done += own;
        }
    }
};
